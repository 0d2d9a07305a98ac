//! From a result to its place in the order, and back.
//!
//! The results that share a prefix fall into blocks, one for each item that can come next. Ranking
//! adds up the blocks that it passes, and unranking subtracts them.

use std::collections::HashMap;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::count::{arrangements, choices_by_length};
use super::{Kind, Shape, Supply};

impl Shape {
    /// How many results come before this one, if it is one.
    pub fn rank(&self, result: &[usize]) -> Option<BigUint> {
        if !self.contains(result) {
            return None;
        }
        let mut rank = BigUint::ZERO;
        match (self.kind, &self.supply) {
            (Kind::Permutations, &Supply::Endless(items)) => {
                result.iter().for_each(|&item| rank = &rank * items + item)
            }
            (Kind::Permutations, &Supply::Once(items)) => {
                let mut used = Vec::new();
                for &item in result {
                    let smaller = used.partition_point(|&used| used < item);
                    rank = rank * (items - used.len()) + (item - smaller);
                    used.insert(smaller, item);
                }
            }
            _ => drop(self.descend(|place, item, block| {
                if item != result[place] {
                    rank += block;
                }
                item == result[place]
            })),
        }
        Some(rank)
    }

    /// The result that has `rank` others before it, if there are that many.
    pub fn unrank(&self, rank: &BigUint) -> Option<Vec<usize>> {
        if self.is_empty() {
            return None;
        }
        // An early result starts as the first does, so only its end needs big numbers.
        let first: Vec<usize> = self.supply.pool().take(self.length).collect();
        let lengths = std::iter::successors(Some(0), |&length| {
            (length < self.length).then(|| self.length.min(2 * length + 1))
        });
        let mut endings = lengths.map(|length| {
            (
                &first[..self.length - length],
                self.after(&first[..self.length - length]),
            )
        });
        let (start, (ending, skipped)) = endings.find(|(_, (ending, _))| *rank < ending.count())?;
        let ending = ending
            .unrank_whole(rank.clone())
            .into_iter()
            .map(|item| item + skipped);
        Some(start.iter().copied().chain(ending).collect())
    }

    /// The ways to go on from a start of the first result, and the number of the first item in
    /// them.
    fn after(&self, start: &[usize]) -> (Self, usize) {
        let (supply, skipped) = self.supply.after(start);
        (
            Self {
                kind: self.kind,
                supply,
                length: self.length - start.len(),
            },
            skipped,
        )
    }

    fn unrank_whole(&self, mut rank: BigUint) -> Vec<usize> {
        match (self.kind, &self.supply) {
            (Kind::Permutations, &Supply::Endless(items)) => digits(rank, self.length, |_| items),
            (Kind::Permutations, &Supply::Once(items)) => {
                let mut pool: Vec<usize> = (0..items).collect();
                for (place, digit) in digits(rank, self.length, |place| items - place)
                    .into_iter()
                    .enumerate()
                {
                    pool[place..=place + digit].rotate_right(1);
                }
                pool[..self.length].to_vec()
            }
            _ => self.descend(|_, _, block| {
                let is_inside = rank < *block;
                if !is_inside {
                    rank -= block;
                }
                is_inside
            }),
        }
    }

    /// Builds a result. `takes` is offered each place, item and block in turn, until it takes one.
    fn descend(&self, takes: impl FnMut(usize, usize, &BigUint) -> bool) -> Vec<usize> {
        match self.kind {
            Kind::Permutations => self.descend_permutations(takes),
            Kind::Combinations => self.descend_combinations(takes),
        }
    }

    fn descend_permutations(
        &self,
        mut takes: impl FnMut(usize, usize, &BigUint) -> bool,
    ) -> Vec<usize> {
        let mut copies = self.supply.all_copies();
        let mut results = self.count();
        let uses_all = self.length == self.supply.total();
        let next_item = |place: usize| {
            let places_left = self.length - place;
            // Items with as many copies left have blocks of one size.
            let mut blocks = HashMap::new();
            (0..copies.len()).find(|&item| {
                let Some(fewer) = copies[item].checked_sub(1) else {
                    return false;
                };
                copies[item] = fewer;
                let block = blocks.entry(fewer).or_insert_with(|| {
                    if uses_all {
                        &results * (fewer + 1) / places_left
                    } else {
                        arrangements(&copies, places_left - 1)
                    }
                });
                let is_taken = takes(place, item, block);
                if is_taken {
                    results = block.clone()
                } else {
                    copies[item] += 1
                }
                is_taken
            })
        };
        (0..self.length).map_while(next_item).collect()
    }

    fn descend_combinations(
        &self,
        mut takes: impl FnMut(usize, usize, &BigUint) -> bool,
    ) -> Vec<usize> {
        // With copies, `ways[length]` counts the combinations of the items after the current one.
        let mut ways = Vec::new();
        if let Supply::Copies(copies) = &self.supply {
            ways.extend(choices_by_length(
                copies.get(1..).unwrap_or_default(),
                self.length,
            ));
        }
        let mut result = Vec::new();
        let mut results = self.count();
        let mut item = 0;
        let mut used = 0;
        while result.len() < self.length {
            let places = self.length - result.len();
            let items = self.supply.items() - item;
            let block = match self.supply {
                Supply::Once(_) => &results * places / items,
                Supply::Endless(_) => &results * places / (items + places - 1),
                Supply::Copies(_) => &results - &ways[places],
            };
            if takes(result.len(), item, &block) {
                result.push(item);
                results = block;
                used += 1;
                if used < self.supply.copies(item) {
                    continue;
                }
            } else {
                results -= block;
            }
            item += 1;
            used = 0;
            ways.truncate(places + 1);
            drop_item(&mut ways, self.supply.copies(item));
        }
        result
    }
}

/// From the numbers of combinations of each length, makes those without one item that has so many
/// copies.
pub(super) fn drop_item(ways: &mut [BigUint], copies: usize) {
    // The ways with the item: one for each of the last `copies` lengths without it.
    let mut with_item = BigUint::ZERO;
    for length in 0..ways.len() {
        ways[length] -= &with_item;
        with_item += &ways[length];
        if length >= copies {
            with_item -= &ways[length - copies];
        }
    }
}

/// The digits of `number`, each place with its own base.
fn digits(mut number: BigUint, places: usize, base: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut digits = vec![0; places];
    for (place, digit) in digits.iter_mut().enumerate().rev() {
        let remainder;
        (number, remainder) = number.div_rem(&base(place).into());
        *digit = remainder.to_usize().expect("a digit is below its base");
    }
    digits
}
