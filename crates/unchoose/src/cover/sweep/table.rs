//! What is left of a problem at one node, renumbered into short bitsets.
//!
//! A node below it is a row of words, filled up to whole lines:
//!
//! ```text
//! | live options | open items | the room of each counted item | maybe the options not chosen |
//! ```
//!
//! Choosing an option is an `and` with that option's *mask*, which is such a row too.

use super::listing::Numbering;
use super::vector::{Line, Vector, WORDS, word, word_mut};
use super::{MOST_ITEMS, MOST_LINES};
use crate::cover::bits::{self, Word, bit};
use crate::cover::matrix::{Bounds, Matrix};
use crate::cover::ragged::Ragged;
use crate::cover::tuned::Tuned;

const UNUSED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Table {
    /// The matrix's numbers of its options.
    pub options: Vec<u32>,
    /// The number of open items. They have the first columns, in their order.
    pub items: usize,
    pub counted: Vec<Counted>,
    /// If the rows carry their chosen options.
    pub carried: Option<Numbering>,
    /// The words of a set of options, and its lines.
    pub words: usize,
    pub column_lines: usize,
    /// The words of a row that the search reads, and all its lines.
    pub width: usize,
    pub lines: usize,
    pub root: Vec<Line>,
    pub columns: Vec<Line>,
    /// The words of the open items' columns that aren't empty.
    pub item_words: Ragged<Word>,
    /// Most options of a large table are never chosen, so a mask is made when it is first needed.
    pub masks: Vec<Line>,
    has_mask: Vec<bool>,
    pub has_all_masks: bool,
    /// Its number of each of the matrix's columns, and the other way round.
    places: Vec<u32>,
    placed: Vec<u32>,
    /// About the processor cycles that it has taken.
    pub work: u64,
}

/// An item that may take several more options.
#[derive(Clone, Copy)]
pub(super) struct Counted {
    pub item: usize,
    pub bounds: Bounds,
    pub closer: usize,
    /// The word of a row that holds its room.
    pub room: usize,
}

impl Table {
    /// Returns the lines of a row, unless it would be too large.
    #[inline(always)]
    pub fn set_up(&mut self, at: &Tuned, is_listing: bool) -> Option<usize> {
        for column in self.placed.drain(..) {
            self.places[column as usize] = UNUSED;
        }
        self.places.resize(at.matrix.columns.len(), UNUSED);
        self.options.clear();
        for option in bits::members(&at.node.live) {
            self.options.push(option as u32);
        }
        self.words = self.options.len().div_ceil(64);
        self.column_lines = self.words.div_ceil(WORDS);
        for item in bits::members(&at.node.open) {
            self.place(item);
        }
        self.items = self.placed.len();
        self.work = (500 + 2 * at.node.live.len() + (20 + self.words) * self.items) as u64;
        (self.items < MOST_ITEMS).then_some(())?;

        self.fill_columns(&at.matrix)?;
        self.item_words.clear();
        for column in self.columns.chunks(self.column_lines).take(self.items) {
            let words = (0..self.words).map(|index| Word::at(index, word(column, index)));
            self.item_words.push(words.filter(|word| word.bits != 0));
        }
        self.set_up_root(at, is_listing);
        self.has_mask.clear();
        self.has_mask.resize(self.options.len(), false);
        self.has_all_masks = false;
        grow(&mut self.masks, self.options.len() * self.lines)?;
        Some(self.lines)
    }

    #[inline(always)]
    pub fn column(&self, place: usize) -> &[Line] {
        &self.columns[place * self.column_lines..][..self.column_lines]
    }

    #[inline(always)]
    pub fn mask(&self, option: usize) -> &[Line] {
        &self.masks[option * self.lines..][..self.lines]
    }

    #[inline(always)]
    pub fn prepare_masks<V: Vector>(
        &mut self,
        matrix: &Matrix,
        options: impl Iterator<Item = usize>,
    ) {
        for option in options {
            if !self.has_mask[option] {
                self.has_mask[option] = true;
                self.make_mask::<V>(matrix, option);
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, column: usize) -> usize {
        if self.places[column] == UNUSED {
            self.places[column] = self.placed.len() as u32;
            self.placed.push(column as u32);
        }
        self.places[column] as usize
    }

    #[inline(always)]
    fn fill_columns(&mut self, matrix: &Matrix) -> Option<()> {
        self.columns.clear();
        grow(&mut self.columns, self.items * self.column_lines)?;
        for option in 0..self.options.len() {
            let entries = &matrix.entries[self.options[option] as usize];
            self.work += 10 + 8 * entries.len() as u64;
            for entry in entries {
                self.add(entry.item(), option)?;
                if let Some(shade) = entry.shade() {
                    self.add(shade, option)?;
                }
            }
        }
        self.work += 4 * self.columns.len() as u64;
        Some(())
    }

    #[inline(always)]
    fn add(&mut self, column: usize, option: usize) -> Option<()> {
        let start = self.place(column) * self.column_lines;
        if start >= self.columns.len() {
            grow(&mut self.columns, start + 16 * self.column_lines)?;
        }
        *word_mut(&mut self.columns, WORDS * start + option / 64) |= bit(option);
        Some(())
    }

    fn set_up_root(&mut self, at: &Tuned, is_listing: bool) {
        let mut root = bits::all_below(self.options.len());
        root.extend(bits::all_below(self.items));
        self.counted.clear();
        for (item, &number) in self.placed[..self.items].iter().enumerate() {
            let bounds = at.matrix.bounds[number as usize];
            if bounds.is_counted() {
                let closer = self.item_words[item].iter().copied().flatten().last();
                self.counted.push(Counted {
                    item,
                    bounds,
                    closer: closer.expect("an open item's closer is live"),
                    room: root.len(),
                });
                root.push(at.node.room[number as usize].into());
            }
        }
        self.width = root.len();
        let has_room = self.width + (at.depth() + self.options.len()).div_ceil(64) <= WORDS;
        self.carried = (is_listing && has_room).then(|| Numbering::new(at, &self.options));
        if let Some(carried) = &self.carried {
            root.extend(carried.chosen.iter().map(|chosen| !chosen));
            self.work += 10 * (at.depth() + self.options.len()) as u64;
        }
        self.lines = root.len().div_ceil(WORDS);
        root.resize(WORDS * self.lines, 0);
        self.root.clear();
        (self.root).extend(root.as_chunks().0.iter().copied().map(Line));
    }

    #[inline(always)]
    fn make_mask<V: Vector>(&mut self, matrix: &Matrix, option: usize) {
        let number = self.options[option] as usize;
        let entries = &matrix.entries[number];
        let is_counted = |item: usize| matrix.bounds.get(item).is_some_and(|it| it.is_counted());
        let clashes = |item: usize| !is_counted(item) || matrix.is_closer(number);
        let start = |column: usize| self.places[column] as usize * self.column_lines;
        let mask = &mut self.masks[option * self.lines..][..self.lines];
        mask.fill(Line([u64::MAX; WORDS]));
        for entry in entries.iter().filter(|entry| clashes(entry.item())) {
            let column = &self.columns[start(entry.item())..][..self.column_lines];
            let spared = entry.shade().map(|shade| &self.columns[start(shade)..]);
            for (line, (live, column)) in mask.iter_mut().zip(column).enumerate() {
                let mut hidden = V::load(column);
                if let Some(spared) = spared {
                    hidden = hidden.and_not(V::load(&spared[line]));
                }
                *live = V::load(live).and_not(hidden).store();
            }
        }
        for item in matrix.primaries_of(number).filter(|&item| clashes(item)) {
            let item = self.places[item] as usize;
            *word_mut(mask, self.words + item / 64) &= !bit(item);
        }
        *word_mut(mask, option / 64) &= !bit(option);
        if let Some(chosen) = self.carried.as_ref().map(|carried| carried.bits[option]) {
            *word_mut(mask, self.width + chosen.index as usize) &= !chosen.bits;
        }
        self.work += (40 + self.lines + entries.len() * (10 + 4 * self.column_lines)) as u64;
    }
}

/// Makes it at least so long, unless that is too much.
#[inline(always)]
pub(super) fn grow(lines: &mut Vec<Line>, length: usize) -> Option<()> {
    (length <= MOST_LINES).then(|| lines.resize(length.max(lines.len()), Line::default()))
}
