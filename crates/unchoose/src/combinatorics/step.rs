//! From one result's item numbers to the next one's.

use super::{Kind, Shape, Supply};

#[derive(Debug, Clone)]
pub(super) struct Stepper {
    /// The result. For permutations of a limited supply, the unused items follow it in order.
    pub numbers: Vec<usize>,
    length: usize,
    items: usize,
    rule: Rule,
}

#[derive(Debug, Clone)]
enum Rule {
    Rearrange,
    /// Count up like an odometer. The places to the right start again from 0, or from the new item.
    Odometer(Kind),
    /// The places to the right are filled from the pool, in which each item starts at
    /// `starts[item]`.
    Refill {
        pool: Vec<usize>,
        starts: Vec<usize>,
    },
}

impl Stepper {
    /// Starts at one of the results of `shape`.
    pub fn new(shape: &Shape, mut numbers: Vec<usize>) -> Self {
        let rule = match (shape.kind, &shape.supply) {
            (kind, Supply::Endless(_)) => Rule::Odometer(kind),
            (Kind::Permutations, supply) => {
                let mut unused = supply.all_copies();
                numbers.iter().for_each(|&item| unused[item] -= 1);
                numbers.extend(Supply::Copies(unused).pool());
                Rule::Rearrange
            }
            (Kind::Combinations, supply) => {
                let pool: Vec<usize> = supply.pool().collect();
                let starts = (0..=supply.items())
                    .map(|item| pool.partition_point(|&other| other < item))
                    .collect();
                Rule::Refill { pool, starts }
            }
        };
        Self {
            numbers,
            length: shape.length,
            items: shape.supply.items(),
            rule,
        }
    }

    /// Goes to the next result, if there is one, and returns the first place that changed.
    #[inline]
    pub fn step(&mut self) -> Option<usize> {
        let numbers = &mut self.numbers[..];
        match &self.rule {
            Rule::Rearrange => rearrange(numbers, self.length),
            Rule::Odometer(kind) => {
                let place = numbers.iter().rposition(|&item| item + 1 < self.items)?;
                numbers[place] += 1;
                let lowest = if *kind == Kind::Combinations {
                    numbers[place]
                } else {
                    0
                };
                numbers[place + 1..].fill(lowest);
                Some(place)
            }
            Rule::Refill { pool, starts } => {
                let from = |place: usize| starts[numbers[place] + 1];
                let place = (0..self.length)
                    .rfind(|&place| from(place) + (self.length - place) <= pool.len())?;
                let next = &pool[from(place)..];
                numbers[place..]
                    .iter_mut()
                    .zip(next)
                    .for_each(|(number, &item)| *number = item);
                Some(place)
            }
        }
    }
}

/// The classic step: raise the last place that can be raised, and sort what follows it.
#[inline]
fn rearrange(numbers: &mut [usize], length: usize) -> Option<usize> {
    let (result, unused) = numbers.split_at_mut(length);
    let last = result.last_mut()?;
    let larger = unused.partition_point(|item| item <= last);
    if let Some(larger) = unused.get_mut(larger) {
        std::mem::swap(last, larger);
        return Some(length - 1);
    }
    let place = result.windows(2).rposition(|pair| pair[0] < pair[1])?;
    unused.reverse();
    let (start, rest) = numbers.split_at_mut(place + 1);
    let larger = rest.iter().rposition(|&item| item > start[place])?;
    std::mem::swap(&mut start[place], &mut rest[larger]);
    rest.reverse();
    Some(place)
}
