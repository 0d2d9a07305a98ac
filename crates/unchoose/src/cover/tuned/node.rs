//! What is left of the problem at a node.
//!
//! The live options are one bitset. A column lists only its words that aren't empty, so memory is
//! in proportion to the problem. Choosing clears bits, and keeps them on a trail for un-choosing.

use super::Branch;
use super::degrees::Degrees;
use crate::cover::bits::{self, Word, bit};
use crate::cover::matrix::Matrix;

/// About what a node costs in processor cycles, before its loops.
const WORK_A_NODE: u64 = 150;

#[derive(Clone)]
pub(in crate::cover) struct Node {
    pub live: Vec<u64>,
    pub live_count: u32,
    /// The primary items that aren't done.
    pub open: Vec<u64>,
    open_count: usize,
    /// How many chosen options have each secondary item. Only the first has to hide others.
    sharers: Vec<u32>,
    /// How many more options each open item may take.
    pub room: Vec<u32>,
    /// About the processor cycles that it has taken so far.
    pub work: u64,
    pub(super) trail: Vec<Word>,
    /// Without them, each node counts afresh.
    degrees: Option<Degrees>,
}

impl Node {
    pub(super) fn new(matrix: &Matrix, keeps_degrees: bool) -> Self {
        let live = bits::set_of(matrix.entries.len(), |option| !matrix.is_ignored(option));
        let mut node = Self {
            live_count: live.iter().map(|word| word.count_ones()).sum(),
            live,
            open: bits::all_below(matrix.primaries()),
            room: matrix.bounds.iter().map(|bounds| bounds.most).collect(),
            open_count: matrix.primaries(),
            sharers: vec![0; matrix.items - matrix.primaries()],
            work: 0,
            trail: Vec::new(),
            degrees: None,
        };
        let degrees = (0..matrix.primaries()).map(|item| node.degree(matrix, item));
        node.degrees = keeps_degrees.then(|| Degrees::new(degrees.collect()));
        node
    }

    /// Returns whether any live option `is_out`.
    #[inline(always)]
    pub(super) fn rule_out(&mut self, matrix: &Matrix, is_out: impl Fn(usize) -> bool) -> bool {
        let before = self.trail.len();
        for index in 0..self.live.len() {
            let live = Word::at(index, self.live[index]);
            let out = live.fold(0, |out, it| out | u64::from(is_out(it)) << (it % 64));
            self.hide(live.with(out));
        }
        self.count_out(matrix, before);
        self.trail.len() > before
    }

    /// It is 0 or less at a dead end.
    #[inline(always)]
    pub(super) fn degree(&self, matrix: &Matrix, item: usize) -> i32 {
        let column = matrix.columns[item].iter();
        let options: u32 = column.map(|word| word.within(&self.live).len()).sum();
        options as i32 - self.owed(matrix, item)
    }

    /// How many of an item's last options, its closer among them, can't be its next.
    #[inline(always)]
    fn owed(&self, matrix: &Matrix, item: usize) -> i32 {
        match matrix.bounds[item] {
            bounds if bounds.is_counted() => bounds.need(self.room[item]) as i32,
            _ => 0,
        }
    }

    #[inline(always)]
    pub(super) fn tightest(&mut self, matrix: &Matrix) -> Option<Branch> {
        if let Some(degrees) = &mut self.degrees {
            let (item, degree) = degrees.least()?;
            return Some(Branch::new(item, degree));
        }
        let mut least = u64::MAX;
        let mut words = 0;
        for item in bits::members(&self.open) {
            let degree = self.degree(matrix, item);
            words += matrix.columns[item].len() as u64 + 4;
            if degree <= 0 {
                least = item as u64;
                break;
            }
            least = least.min((degree as u64) << 32 | item as u64);
        }
        self.work += 2 * words;
        (least != u64::MAX).then(|| Branch::new(least as u32 as usize, (least >> 32) as i32))
    }

    /// Takes `option` as the next one of `item`.
    #[inline(always)]
    pub(super) fn take(&mut self, matrix: &Matrix, item: usize, option: usize) {
        self.work += WORK_A_NODE;
        for item in matrix.primaries_of(option) {
            self.cover(matrix, item, option);
        }
        // Nobody asks which options a solution has left.
        if self.open_count == 0 {
            return;
        }
        let before = self.trail.len();
        if matrix.bounds[item].is_counted() {
            self.hide_before(&matrix.columns[item], option);
        }
        self.hide(Word::of(option));
        for entry in &matrix.entries[option] {
            let item = entry.item();
            let is_done = match item.checked_sub(matrix.primaries()) {
                None => !bits::has(&self.open, item),
                Some(secondary) => {
                    self.sharers[secondary] += 1;
                    self.sharers[secondary] == 1
                }
            };
            if is_done {
                let spared = entry
                    .shade()
                    .map_or(&[][..], |shade| &matrix.columns[shade]);
                self.hide_except(&matrix.columns[item], spared);
            }
        }
        self.count_out(matrix, before);
    }

    /// Takes the options on the trail from this place on out of the counts.
    #[inline(always)]
    fn count_out(&mut self, matrix: &Matrix, start: usize) {
        for &word in &self.trail[start..] {
            self.live_count -= word.len();
            if let Some(degrees) = &mut self.degrees {
                self.work += degrees.remove(matrix, word);
            }
        }
    }

    #[inline(always)]
    pub(super) fn give_back(&mut self, matrix: &Matrix, option: usize, trail: usize) {
        for word in self.trail.drain(trail..) {
            self.live[word.index as usize] |= word.bits;
            self.live_count += word.len();
            if let Some(degrees) = &mut self.degrees {
                degrees.restore(matrix, word);
            }
        }
        if self.open_count > 0 {
            let items = matrix.entries[option].iter().map(|entry| entry.item());
            let secondary = items.filter_map(|item| item.checked_sub(matrix.primaries()));
            secondary.for_each(|secondary| self.sharers[secondary] -= 1);
        }
        for item in matrix.primaries_of(option) {
            if !bits::has(&self.open, item) {
                self.open_count += 1;
                self.open[item / 64] |= bit(item);
                self.degrees.iter_mut().for_each(|it| it.reopen(item));
            } else {
                self.set_room(matrix, item, self.room[item] + 1);
            }
        }
    }

    /// Counts `option` for a primary item.
    #[inline(always)]
    fn cover(&mut self, matrix: &Matrix, item: usize, option: usize) {
        if self.room[item] == 1 || matrix.is_closer(option) {
            self.open_count -= 1;
            self.open[item / 64] &= !bit(item);
            self.degrees.iter_mut().for_each(|it| it.close(item));
        } else {
            self.set_room(matrix, item, self.room[item] - 1);
        }
    }

    #[inline(always)]
    fn set_room(&mut self, matrix: &Matrix, item: usize, room: u32) {
        let owed = self.owed(matrix, item);
        self.room[item] = room;
        let change = owed - self.owed(matrix, item);
        self.degrees.iter_mut().for_each(|it| it.add(item, change));
    }

    #[inline(always)]
    fn hide(&mut self, options: Word) {
        let hidden = options.within(&self.live);
        if hidden.bits != 0 {
            self.live[hidden.index as usize] ^= hidden.bits;
            self.trail.push(hidden);
        }
    }

    /// `spared` is a part of `column`.
    #[inline(always)]
    fn hide_except(&mut self, column: &[Word], mut spared: &[Word]) {
        self.work += 6 * column.len() as u64;
        for &word in column {
            match spared {
                [first, later @ ..] if first.index == word.index => {
                    self.hide(word.with(word.bits & !first.bits));
                    spared = later;
                }
                _ => self.hide(word),
            }
        }
    }

    #[inline(always)]
    fn hide_before(&mut self, column: &[Word], option: usize) {
        for &word in column {
            if word.index as usize == option / 64 {
                return self.hide(word.with(word.bits & (bit(option) - 1)));
            }
            self.hide(word);
        }
    }
}
