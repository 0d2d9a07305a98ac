//! The most valuable items that fit into a knapsack, by branch and bound on all cores.
//!
//! With a file name as its argument, it also writes an animation of a smaller knapsack.

use std::error::Error;

use unchoose::animation::{DEFAULT_STEPS, animate_best};
use unchoose::{Goal, Optimise, Problem, Search};

#[derive(Debug, Clone, Copy)]
pub struct Item {
    pub weight: u32,
    pub value: u32,
}

/// Decides on one item after the other.
#[derive(Debug, Clone)]
pub struct Knapsack {
    /// The most value for its weight first.
    pub items: Vec<Item>,
    /// For each of the first items, whether it is taken.
    pub taken: Vec<bool>,
    pub room: u32,
    value: u32,
}

impl Problem for Knapsack {
    type Choice = bool;
    type Choices = std::iter::Copied<std::slice::Iter<'static, bool>>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.taken.len() == self.items.len()
    }

    fn choices(&self) -> Self::Choices {
        let choices: &[bool] = match self.items.get(self.taken.len()) {
            Some(item) if item.weight <= self.room => &[true, false],
            Some(_) => &[false],
            None => &[],
        };
        choices.iter().copied()
    }

    fn choose(&mut self, is_taken: bool) {
        if is_taken {
            let item = self.items[self.taken.len()];
            self.room -= item.weight;
            self.value += item.value;
        }
        self.taken.push(is_taken);
    }

    fn unchoose(&mut self, (): ()) {
        if self.taken.pop() == Some(true) {
            let item = self.items[self.taken.len()];
            self.room += item.weight;
            self.value -= item.value;
        }
    }
}

impl Optimise for Knapsack {
    type Cost = u32;
    const GOAL: Goal = Goal::Maximise;

    fn cost(&self) -> u32 {
        self.value
    }

    fn bound(&self) -> u32 {
        self.value + most_value(&self.items[self.taken.len()..], self.room)
    }
}

/// Dantzig's bound: what would fit if the last item could be cut to size.
pub fn most_value(items: &[Item], mut room: u32) -> u32 {
    let mut value = 0;
    for item in items {
        if item.weight > room {
            return value + item.value * room / item.weight;
        }
        room -= item.weight;
        value += item.value;
    }
    value
}

impl Knapsack {
    /// Each item is worth its weight and a little more, which makes it hard. Half of all fits.
    pub fn random(items: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let weights = (0..items).map(|_| random.u32(1..=1000));
        let mut items = Vec::from_iter(weights.map(|weight| Item {
            weight,
            value: weight + 100,
        }));
        items.sort_by(|a, b| (b.value * a.weight).cmp(&(a.value * b.weight)));
        Self {
            room: items.iter().map(|item| item.weight).sum::<u32>() / 2,
            items,
            taken: Vec::new(),
            value: 0,
        }
    }

    /// The best value by dynamic programming, as a check.
    pub fn best_by_table(&self) -> u32 {
        let mut best_within = vec![0; self.room as usize + 1];
        for item in &self.items {
            let weight = item.weight as usize;
            for room in (weight..best_within.len()).rev() {
                best_within[room] = best_within[room].max(best_within[room - weight] + item.value);
            }
        }
        best_within[self.room as usize]
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let knapsack = Knapsack::random(50, 1);
    let best = Search::new(knapsack.clone()).threads(0).best()?;
    let best = best.ok_or("even nothing fits")?;
    let taken = best.solution.taken.iter().filter(|&&is_taken| is_taken);
    println!("{} items are worth {}", taken.count(), best.cost);
    assert_eq!(best.cost, knapsack.best_by_table());

    if let Some(file) = std::env::args_os().nth(1) {
        let label = |knapsack: &Knapsack, &is_taken: &bool| {
            let sign = if is_taken { '+' } else { '−' };
            format!("{sign}{}", knapsack.items[knapsack.taken.len()].weight)
        };
        animate_best("The knapsack", Knapsack::random(7, 1), DEFAULT_STEPS, label).save(file)?;
    }
    Ok(())
}
