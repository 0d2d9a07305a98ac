//! A problem as numbers: the items of each option, and the options of each item.
//!
//! The primary items come first. A secondary item in one colour is a *shade*, and has a column of
//! its own after those of the items.
//!
//! An item that isn't simply covered once has a *closer*: an added option of that item alone, which
//! stands for "no more". So every choice is an option. Closers come after the user's options.

use super::bits::Word;
use super::ragged::Ragged;
use crate::engine::fingerprint::mixed;

#[derive(Debug)]
pub(super) struct Matrix {
    /// Of each primary item.
    pub bounds: Vec<Bounds>,
    pub items: usize,
    /// Of each of the user's options.
    pub costs: Vec<u64>,
    /// Of each option. Its primary items come first.
    pub entries: Ragged<Entry>,
    /// The options of each item and shade, without those that are ignored.
    pub columns: Ragged<Word>,
}

/// How often a primary item must and may be covered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub fewest: u32,
    pub most: u32,
}

/// An item in an option.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    item: u32,
    /// The column of its shade. No shade has 0, since items come first.
    shade: u32,
}

impl Bounds {
    pub const ONCE: Self = Self { fewest: 1, most: 1 };

    /// Whether several options may share the item, so that they must be counted.
    #[inline(always)]
    pub fn is_counted(self) -> bool {
        self.most > 1
    }

    /// The options that it needs while it has room for so many.
    #[inline(always)]
    pub fn need(self, room: u32) -> u32 {
        room.saturating_sub(self.most - self.fewest)
    }

    /// The same in effect for an item with so many options, and no larger than they need to be.
    fn clamped(self, options: u32) -> Self {
        let fewest = self.fewest.min(options + 1);
        let most = self.most.min(options).max(fewest).max(1);
        Self { fewest, most }
    }
}

impl Entry {
    pub fn new(item: usize, shade: Option<usize>) -> Self {
        Self {
            item: item as u32,
            shade: shade.unwrap_or(0) as u32,
        }
    }

    #[inline(always)]
    pub fn item(self) -> usize {
        self.item as usize
    }

    #[inline(always)]
    pub fn shade(self) -> Option<usize> {
        (self.shade != 0).then_some(self.shade as usize)
    }
}

impl Matrix {
    pub fn new(
        bounds: Vec<Bounds>,
        items: usize,
        shades: usize,
        entries: Ragged<Entry>,
        costs: Vec<u64>,
    ) -> Self {
        let mut matrix = Self {
            bounds,
            items,
            costs,
            entries,
            columns: Ragged::default(),
        };
        matrix.clamp_bounds();
        for item in (0..matrix.primaries()).filter(|&item| matrix.bounds[item] != Bounds::ONCE) {
            matrix.entries.push([Entry::new(item, None)]);
        }
        matrix.columns = matrix.transposed(items + shades);
        matrix
    }

    #[inline(always)]
    pub fn primaries(&self) -> usize {
        self.bounds.len()
    }

    /// The number of the user's options.
    #[inline(always)]
    pub fn options(&self) -> usize {
        self.costs.len()
    }

    #[inline(always)]
    pub fn is_closer(&self, option: usize) -> bool {
        option >= self.options()
    }

    pub fn is_ignored(&self, option: usize) -> bool {
        self.primaries_of(option).next().is_none()
    }

    pub fn cost(&self, option: usize) -> u64 {
        self.costs.get(option).copied().unwrap_or(0)
    }

    pub fn cost_of(&self, options: impl Iterator<Item = usize>) -> u128 {
        options.map(|option| u128::from(self.cost(option))).sum()
    }

    #[inline(always)]
    pub fn primaries_of(&self, option: usize) -> impl Iterator<Item = usize> {
        let primaries = self.primaries();
        let items = self.entries[option].iter().map(|entry| entry.item());
        items.take_while(move |&item| item < primaries)
    }

    /// With its closer, if it has one.
    pub fn options_of(&self, column: usize) -> impl Iterator<Item = usize> {
        self.columns[column].iter().copied().flatten()
    }

    /// The number of the user's options with this item.
    pub fn offers(&self, item: usize) -> usize {
        let options = self.options_of(item);
        options.filter(|&option| !self.is_closer(option)).count()
    }

    /// The same problem, with the user's options in this order.
    pub fn reordered(&self, order: &[usize]) -> Self {
        let mut entries = Ragged::default();
        for &option in order {
            entries.push(self.entries[option].iter().copied());
        }
        let costs = order.iter().map(|&option| self.costs[option]).collect();
        let shades = self.columns.len() - self.items;
        Self::new(self.bounds.clone(), self.items, shades, entries, costs)
    }

    /// Tells problems apart, whatever their names. Checkpoints store it, so it must never change.
    pub fn checksum(&self) -> u64 {
        let mut checksum = self.primaries() as u64;
        let mut add = |high: u32, low: u32| {
            checksum = mixed(checksum ^ (u64::from(high) << 32 | u64::from(low)));
        };
        self.bounds.iter().for_each(|it| add(it.fewest, it.most));
        for (entries, &cost) in self.entries.iter().zip(&self.costs) {
            add(1, entries.len() as u32);
            add((cost >> 32) as u32, cost as u32);
            entries.iter().for_each(|it| add(it.item, it.shade));
        }
        checksum
    }

    fn clamp_bounds(&mut self) {
        let mut offers = vec![0; self.items];
        for entry in &self.entries.values {
            offers[entry.item()] += 1;
        }
        for (bounds, offers) in self.bounds.iter_mut().zip(offers) {
            *bounds = bounds.clamped(offers);
        }
    }

    /// The first pass measures the columns, and the second fills them.
    fn transposed(&self, columns: usize) -> Ragged<Word> {
        let mut latest_word = vec![u32::MAX; columns];
        let mut starts = vec![0; columns + 1];
        self.for_each_one(|column, word| {
            let is_new = std::mem::replace(&mut latest_word[column], word.index) != word.index;
            starts[column + 1] += u32::from(is_new);
        });
        for column in 0..columns {
            starts[column + 1] += starts[column];
        }

        let mut words = vec![Word::default(); starts[columns] as usize];
        let mut ends = starts.clone();
        latest_word.fill(u32::MAX);
        self.for_each_one(|column, word| {
            if std::mem::replace(&mut latest_word[column], word.index) == word.index {
                words[ends[column] as usize - 1].bits |= word.bits;
            } else {
                words[ends[column] as usize] = word;
                ends[column] += 1;
            }
        });
        Ragged::cut(words, starts)
    }

    /// Shows `see` each column of each option that isn't ignored.
    fn for_each_one(&self, mut see: impl FnMut(usize, Word)) {
        for option in (0..self.entries.len()).filter(|&option| !self.is_ignored(option)) {
            for entry in &self.entries[option] {
                see(entry.item(), Word::of(option));
                if let Some(shade) = entry.shade() {
                    see(shade, Word::of(option));
                }
            }
        }
    }
}
