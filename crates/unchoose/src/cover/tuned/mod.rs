//! The tree of [`AlgorithmX`](super::AlgorithmX), on bitsets.
//!
//! The live options are one bitset. A column lists only its words that aren't empty, so memory is
//! in proportion to the problem. Choosing clears bits, and keeps them on a trail for un-choosing.
//!
//! An item's *degree* is its number of ways to go on. A choice is the rank of an option among the
//! live ones of the first item with the least degree.

mod degrees;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::bits::{self, Members, Word, bit};
use super::matrix::Matrix;
use crate::Problem;
use crate::processor::up_to_avx2;
use degrees::Degrees;

/// About what a node costs in processor cycles, before its loops.
const WORK_A_NODE: u64 = 150;

#[derive(Clone)]
pub(super) struct Tuned {
    pub matrix: Arc<Matrix>,
    pub node: Node,
    /// With closers.
    pub chosen: Vec<u32>,
    /// `None` if no item is open.
    pub branch: Option<Branch>,
}

/// What is left of the problem.
#[derive(Clone)]
pub(super) struct Node {
    pub live: Vec<u64>,
    pub live_count: u32,
    /// The primary items that aren't done.
    pub open: Vec<u64>,
    /// How many more options each open item may take.
    pub room: Vec<u32>,
    /// About the processor cycles that it has taken so far.
    pub work: u64,
    trail: Vec<Word>,
    /// Without them, each node counts afresh.
    degrees: Option<Degrees>,
}

/// The item to branch on.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub item: u32,
    pub degree: u32,
    /// A word of its column, and the live options before that. It spares the next choice a search.
    word: u32,
    passed: u32,
}

pub(super) struct Undo {
    trail: u32,
    branch: Option<Branch>,
}

impl Tuned {
    pub fn new(matrix: Arc<Matrix>) -> Self {
        let keeps_degrees = Degrees::are_worth_keeping(&matrix);
        Self::with(matrix, keeps_degrees)
    }

    pub fn with(matrix: Arc<Matrix>, keeps_degrees: bool) -> Self {
        let live = bits::set_of(matrix.entries.len(), |option| !matrix.is_ignored(option));
        let mut node = Node {
            live_count: live.iter().map(|word| word.count_ones()).sum(),
            live,
            open: bits::all_below(matrix.primaries()),
            room: matrix.bounds.iter().map(|bounds| bounds.most).collect(),
            work: 0,
            trail: Vec::new(),
            degrees: None,
        };
        let degrees = (0..matrix.primaries()).map(|item| node.degree(&matrix, item));
        node.degrees = keeps_degrees.then(|| Degrees::new(degrees.collect()));
        Self {
            branch: node.tightest(&matrix),
            chosen: Vec::new(),
            node,
            matrix,
        }
    }

    pub fn depth(&self) -> usize {
        self.chosen.len()
    }

    pub fn degree(&self) -> u32 {
        self.branch.map_or(0, |branch| branch.degree)
    }

    /// The user's options among those chosen, ascending.
    pub fn options(&self) -> Vec<u32> {
        let mut options = self.chosen.clone();
        options.retain(|&option| !self.matrix.is_closer(option as usize));
        options.sort_unstable();
        options
    }

    #[inline(always)]
    pub fn live_options(&self, item: usize) -> impl Iterator<Item = usize> {
        let column = self.matrix.columns[item].iter();
        Members::new(Word::default(), column.map(|word| word.within(&self.node.live)))
    }

    /// Takes a live option as the next one of an open item.
    pub fn take(&mut self, item: usize, option: usize) -> Undo {
        let undo = Undo {
            trail: self.node.trail.len() as u32,
            branch: self.branch,
        };
        self.chosen.push(option as u32);
        up_to_avx2(
            #[inline(always)]
            || {
                self.node.take(&self.matrix, item, option);
                self.branch = self.node.tightest(&self.matrix);
            },
        );
        undo
    }

    /// Hides some live options too, until the latest choice is taken back.
    #[inline(always)]
    pub fn rule_out(&mut self, is_out: impl Fn(usize) -> bool) {
        let node = &mut self.node;
        let before = node.trail.len();
        for index in 0..node.live.len() {
            let live = Word::at(index, node.live[index]);
            let out = live.fold(0, |out, it| out | u64::from(is_out(it)) << (it % 64));
            node.hide(live.with(out));
        }
        if node.trail.len() > before {
            node.count_out(&self.matrix, before);
            self.branch = node.tightest(&self.matrix);
        }
    }
}

impl Problem for Tuned {
    type Choice = u32;
    type Choices = Range<u32>;
    type Undo = Undo;

    fn is_solution(&self) -> bool {
        self.branch.is_none()
    }

    fn choices(&self) -> Range<u32> {
        0..self.degree()
    }

    fn choose(&mut self, rank: u32) -> Undo {
        let branch = self.branch.as_mut().expect("a solution has no choices");
        let option = branch.option(&self.matrix, &self.node.live, rank);
        let item = branch.item as usize;
        self.take(item, option)
    }

    fn unchoose(&mut self, Undo { trail, branch }: Undo) {
        let option = self.chosen.pop().expect("it was chosen");
        self.branch = branch;
        up_to_avx2(
            #[inline(always)]
            || (self.node).give_back(&self.matrix, option as usize, trail as usize),
        );
    }
}

/// Checkpoints tell problems apart by this.
impl fmt::Debug for Tuned {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cover {:016x}", self.matrix.checksum())
    }
}

impl Branch {
    fn new(item: usize, degree: i32) -> Self {
        Self {
            item: item as u32,
            degree: degree.max(0) as u32,
            word: 0,
            passed: 0,
        }
    }

    #[inline(always)]
    fn option(&mut self, matrix: &Matrix, live: &[u64], rank: u32) -> usize {
        if rank < self.passed {
            self.word = 0;
            self.passed = 0;
        }
        let column = &matrix.columns[self.item as usize];
        loop {
            let mut options = column[self.word as usize].within(live);
            if rank < self.passed + options.len() {
                let option = options.nth((rank - self.passed) as usize);
                return option.expect("the word has so many");
            }
            self.passed += options.len();
            self.word += 1;
        }
    }
}

impl Node {
    /// It is 0 or less at a dead end.
    #[inline(always)]
    fn degree(&self, matrix: &Matrix, item: usize) -> i32 {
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
    fn tightest(&mut self, matrix: &Matrix) -> Option<Branch> {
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
    fn take(&mut self, matrix: &Matrix, item: usize, option: usize) {
        let before = self.trail.len();
        if matrix.bounds[item].is_counted() {
            self.hide_before(&matrix.columns[item], option);
        }
        self.hide(Word::of(option));
        for entry in &matrix.entries[option] {
            let column = &matrix.columns[entry.item()];
            if let Some(shade) = entry.shade() {
                self.hide_except(column, &matrix.columns[shade]);
            } else if entry.item() >= matrix.primaries() || self.cover(matrix, entry.item(), option)
            {
                self.hide_except(column, &[]);
            }
        }
        self.work += WORK_A_NODE;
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
    fn give_back(&mut self, matrix: &Matrix, option: usize, trail: usize) {
        for word in self.trail.drain(trail..) {
            self.live[word.index as usize] |= word.bits;
            self.live_count += word.len();
            if let Some(degrees) = &mut self.degrees {
                degrees.restore(matrix, word);
            }
        }
        for item in matrix.primaries_of(option) {
            if !bits::has(&self.open, item) {
                self.open[item / 64] |= bit(item);
                self.degrees.iter_mut().for_each(|it| it.reopen(item));
            } else {
                self.set_room(matrix, item, self.room[item] + 1);
            }
        }
    }

    /// Counts `option` for a primary item, and returns whether that closes the item.
    #[inline(always)]
    fn cover(&mut self, matrix: &Matrix, item: usize, option: usize) -> bool {
        let closes = self.room[item] == 1 || matrix.is_closer(option);
        if closes {
            self.open[item / 64] &= !bit(item);
            self.degrees.iter_mut().for_each(|it| it.close(item));
        } else {
            self.set_room(matrix, item, self.room[item] - 1);
        }
        closes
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
