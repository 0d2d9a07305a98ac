//! From a subset to its place in the order, and back.
//!
//! The subsets that extend a prefix are the prefix itself, then the block of those that go on with
//! the next item, and then those that do without that item. Ranking adds up what it passes, and
//! unranking subtracts it.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive, Zero};

use super::SubsetShape;
use crate::combinatorics::Supply;
use crate::combinatorics::count::choices_by_length;
use crate::combinatorics::products::binomial;
use crate::combinatorics::rank::drop_item;

impl SubsetShape {
    /// How many results come before this one, if it is one.
    pub fn rank(&self, result: &[usize]) -> Option<BigUint> {
        if !self.contains(result) {
            return None;
        }
        let mut rank = BigUint::from(result.len() - self.fewest);
        let mut descent = Descent::new(self);
        for &item in result {
            while descent.item < item {
                rank += descent.block();
                descent.pass();
            }
            descent.take();
        }
        Some(rank)
    }

    /// The result that has `rank` others before it, if there are that many.
    pub fn unrank(&self, rank: &BigUint) -> Option<Vec<usize>> {
        // The first results are the starts of one list.
        let starts = self.most.checked_sub(self.fewest)?;
        let first_of = |length| Vec::from_iter(self.supply.pool().take(length));
        if let Some(rank) = rank.to_usize().filter(|&rank| rank <= starts) {
            return Some(first_of(self.fewest + rank));
        }
        // An early result still starts as those do, so only its end needs big numbers.
        let lengths = std::iter::successors(Some(self.most), |&length| {
            (length > 0).then(|| length.saturating_sub(self.most - length + 1))
        });
        lengths.map(first_of).find_map(|mut start| {
            let (supply, skipped) = self.supply.after(&start);
            let sizes = self.fewest.saturating_sub(start.len())..=self.most - start.len();
            let endings = Self::of(supply, sizes);
            let rank = rank - start.len().saturating_sub(self.fewest);
            let ending = (rank < endings.count()).then(|| endings.unrank_whole(rank))?;
            start.extend(ending.into_iter().map(|item| item + skipped));
            Some(start)
        })
    }

    fn unrank_whole(&self, mut rank: BigUint) -> Vec<usize> {
        let mut descent = Descent::new(self);
        let mut result = Vec::new();
        while result.len() < self.fewest || !rank.is_zero() {
            rank -= u8::from(result.len() >= self.fewest);
            while let Some(rest) = rank.checked_sub(&descent.block()) {
                rank = rest;
                descent.pass();
            }
            result.push(descent.item);
            descent.take();
        }
        result
    }
}

/// Goes through the items, and takes some copies of each.
struct Descent<'a> {
    supply: &'a Supply,
    item: usize,
    copies_left: usize,
    /// How many more items may be taken, and how many must be.
    most: usize,
    fewest: usize,
    /// The ways to go on, the empty one included if that is allowed.
    results: BigUint,
    later: Later,
}

/// The subsets of the items after the current one.
enum Later {
    /// Those with fewer than `most + 1` items, and those with fewer than `fewest`.
    Once([Smaller; 2]),
    /// Their number for each size.
    Copies(Vec<BigUint>),
}

impl<'a> Descent<'a> {
    fn new(shape: &'a SubsetShape) -> Self {
        let later = match &shape.supply {
            Supply::Copies(copies) => {
                let later = copies.get(1..).unwrap_or_default();
                Later::Copies(choices_by_length(later, shape.most).collect())
            }
            once => Later::Once(
                [shape.most + 1, shape.fewest]
                    .map(|size| Smaller::new(once.items().saturating_sub(1), size)),
            ),
        };
        Self {
            supply: &shape.supply,
            item: 0,
            copies_left: shape.supply.copies(0),
            most: shape.most,
            fewest: shape.fewest,
            results: shape.count(),
            later,
        }
    }

    /// The ways to go on with the current item.
    fn block(&self) -> BigUint {
        let without = match &self.later {
            Later::Once([allowed, too_small]) => &allowed.count - &too_small.count,
            Later::Copies(ways) => ways[self.fewest..=self.most].iter().sum(),
        };
        &self.results - without
    }

    fn take(&mut self) {
        self.results = self.block();
        self.most -= 1;
        self.fewest = self.fewest.saturating_sub(1);
        match &mut self.later {
            Later::Once(bounds) => bounds.iter_mut().for_each(Smaller::lower_size),
            Later::Copies(ways) => ways.truncate(self.most + 1),
        }
        self.copies_left -= 1;
        if self.copies_left == 0 {
            self.go_to_next_item();
        }
    }

    fn pass(&mut self) {
        self.results -= self.block();
        self.go_to_next_item();
    }

    fn go_to_next_item(&mut self) {
        self.item += 1;
        self.copies_left = self.supply.copies(self.item);
        match &mut self.later {
            Later::Once(bounds) => bounds.iter_mut().for_each(Smaller::drop_item),
            Later::Copies(ways) => drop_item(ways, self.copies_left),
        }
    }
}

/// The subsets of so many different items that have fewer than `size`.
struct Smaller {
    items: usize,
    size: usize,
    count: BigUint,
    /// The number of those that are largest.
    largest: BigUint,
}

impl Smaller {
    fn new(items: usize, size: usize) -> Self {
        Self {
            items,
            size,
            count: SubsetShape::new(items, ..size).count(),
            largest: binomial(items as u128, size.saturating_sub(1).min(items)),
        }
    }

    fn lower_size(&mut self) {
        let Some(size) = self.size.checked_sub(1) else {
            return;
        };
        self.size = size;
        if size <= self.items {
            self.count -= &self.largest;
            self.largest = &self.largest * size / (self.items - size + 1);
        }
    }

    /// By Pascal's rule each subset of the others is counted twice, but the largest only once.
    fn drop_item(&mut self) {
        if self.items == 0 || self.size == 0 {
            return;
        }
        if self.size <= self.items {
            self.largest = &self.largest * (self.items + 1 - self.size) / self.items;
            self.count += &self.largest;
        }
        self.count >>= 1;
        self.items -= 1;
    }
}
