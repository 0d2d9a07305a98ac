//! The most valuable items that fit into a knapsack, by branch and bound on all cores.
//!
//! With a file name as its argument, it also writes an animation of a smaller knapsack.

use std::error::Error;
use std::ops::Range;

use unchoose::animation::{DEFAULT_STEPS, animate_best};
use unchoose::{Goal, Optimise, Problem, Search};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Item {
    pub(crate) weight: u32,
    pub(crate) value: u32,
}

/// Takes one more item, from those after the last. Whatever fits is a solution.
#[derive(Debug, Clone)]
pub(crate) struct Knapsack<'a> {
    /// The most value for its weight first.
    items: &'a [Item],
    pub(crate) taken: Vec<usize>,
    load: Load,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Load {
    /// The first item that may still be taken.
    next: usize,
    room: u32,
    value: u32,
}

pub(crate) struct Fitting<'a> {
    items: &'a [Item],
    untried: Range<usize>,
    room: u32,
}

impl<'a> Problem for Knapsack<'a> {
    type Choice = usize;
    type Choices = Fitting<'a>;
    type Undo = Load;

    fn is_solution(&self) -> bool {
        true
    }

    fn choices(&self) -> Fitting<'a> {
        Fitting {
            items: self.items,
            untried: self.load.next..self.items.len(),
            room: self.load.room,
        }
    }

    fn choose(&mut self, item: usize) -> Load {
        let before = self.load;
        self.load = Load {
            next: item + 1,
            room: before.room - self.items[item].weight,
            value: before.value + self.items[item].value,
        };
        self.taken.push(item);
        before
    }

    fn unchoose(&mut self, before: Load) {
        self.taken.pop();
        self.load = before;
    }
}

impl Optimise for Knapsack<'_> {
    type Cost = u32;
    const GOAL: Goal = Goal::Maximise;

    fn cost(&self) -> u32 {
        self.load.value
    }

    fn bound(&self) -> u32 {
        self.load.value + most_value(&self.items[self.load.next..], self.load.room)
    }
}

impl<'a> Knapsack<'a> {
    pub(crate) fn new(items: &'a [Item], room: u32) -> Self {
        Self {
            items,
            taken: Vec::new(),
            load: Load {
                next: 0,
                room,
                value: 0,
            },
        }
    }
}

impl Iterator for Fitting<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let fits = |&item: &usize| self.items[item].weight <= self.room;
        self.untried.find(fits)
    }
}

/// Dantzig's bound: what would fit if the last item could be cut to size.
pub(crate) fn most_value(items: &[Item], mut room: u32) -> u32 {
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

/// Each is worth its weight and a little more, which makes it hard. The best for its weight is
/// first.
pub(crate) fn random_items(items: usize, seed: u64) -> Vec<Item> {
    let mut random = fastrand::Rng::with_seed(seed);
    let weights = (0..items).map(|_| random.u32(1..=1000));
    let mut items = Vec::from_iter(weights.map(|weight| Item {
        weight,
        value: weight + 100,
    }));
    items.sort_by(|a, b| (b.value * a.weight).cmp(&(a.value * b.weight)));
    items
}

pub(crate) fn half_of(items: &[Item]) -> u32 {
    items.iter().map(|item| item.weight).sum::<u32>() / 2
}

/// The best value by dynamic programming, as a check.
pub(crate) fn best_by_table(items: &[Item], room: u32) -> u32 {
    let mut best_within = vec![0; room as usize + 1];
    for item in items {
        let weight = item.weight as usize;
        for room in (weight..best_within.len()).rev() {
            best_within[room] = best_within[room].max(best_within[room - weight] + item.value);
        }
    }
    best_within[room as usize]
}

fn main() -> Result<(), Box<dyn Error>> {
    let items = random_items(50, 1);
    let room = half_of(&items);
    let best = Search::new(Knapsack::new(&items, room))
        .threads(0)
        .best()
        .proved()?;
    let best = best.ok_or("even an empty knapsack is a solution")?;
    println!("{:?} are worth {}", best.solution.taken, best.cost);
    assert_eq!(best.cost, best_by_table(&items, room));

    if let Some(file) = std::env::args_os().nth(1) {
        let items = random_items(7, 1);
        let label = |_: &Knapsack, &item: &usize| format!("{} kg", items[item].weight);
        let knapsack = Knapsack::new(&items, half_of(&items));
        animate_best("The knapsack", knapsack, DEFAULT_STEPS, label).save(file)?;
    }
    Ok(())
}
