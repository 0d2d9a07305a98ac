//! The colour split: how one count falls into units and parts, and what each one weighs.
//!
//! Queens on squares of different colours never share a diagonal. So a solution is a peaceful
//! placement on the black squares, with some rows and columns, together with one on the white
//! squares that has all the others:
//!
//! ```text
//! Q(n) = sum over row sets R and column sets C of  black(R, C) * white(~R, ~C)
//! ```
//!
//! A set of lines is kept as two masks: bit `i` stands for line `2i` in the even mask, and for line
//! `2i + 1` in the odd one. A [`Unit`] fixes black's rows, and a [`Part`] of it fixes black's odd
//! columns too. Of the solutions that the board's symmetries turn into each other only some are
//! counted, with a weight that stands for the rest.
//!
//! Checkpoints depend on the numbering of the units and on all weights.

mod colour;
mod columns;
mod rows;
mod squares;
mod weights;

use std::ops::Range;

use crate::queens::{Board, SizeError};
pub use colour::Colour;
pub use columns::Part;
use squares::{LineSets, OpenSquares, Usable, all_lines, mirror};
use weights::Weights;

/// The largest board that can be counted: half of its columns fill a 16-bit mask.
pub const MAX_COUNT_SIZE: usize = 32;

/// The work of counting one board, as a numbered list of [`Unit`]s.
#[derive(Debug, Clone)]
pub struct Split {
    size: usize,
    open: OpenSquares,
    weights: Weights,
    /// Black's even rows on an odd board. On an even one its odd rows, mirrored.
    partners: LineSets,
    /// Black's even columns, and its odd ones.
    columns: [LineSets; 2],
    families: Vec<Family>,
    units: u64,
}

/// The units that share one of their two row masks, and run through a range of its partners.
#[derive(Debug, Clone, Copy)]
struct Family {
    first_unit: u64,
    shared: u16,
    first_rank: usize,
}

/// One set of rows for the queens on black squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    pub even_rows: u16,
    pub odd_rows: u16,
    /// How many row sets this one stands for.
    pub weight: u8,
    /// See [`Weights::class_of_rows`].
    class: u16,
}

impl Split {
    #[cfg(test)]
    pub fn new(size: usize) -> Result<Self, SizeError> {
        Self::of(&Board::new(size)?)
    }

    /// Splits the count of a board.
    ///
    /// # Errors
    /// If its size is above [`MAX_COUNT_SIZE`].
    pub fn of(board: &Board) -> Result<Self, SizeError> {
        let size = board.size();
        SizeError::check(size, MAX_COUNT_SIZE)?;
        let allowed = Vec::from_iter(board.allowed().into_iter().map(|row| row as u32));
        let open = OpenSquares::new(&allowed);
        let all = [0, 1].map(|parity| all_lines(size, parity));
        let [even_rows, odd_rows] = [0, 1].map(|parity| open.rows(parity));
        let mirrored = Usable(odd_rows.0.map(|rows| mirror(rows, size)));
        let (shared, partners) = match size % 2 {
            0 => (even_rows, mirrored),
            _ => (odd_rows, even_rows),
        };
        let mut split = Self {
            size,
            weights: Weights::of(&allowed),
            partners: LineSets::new(all[0], partners),
            columns: [0, 1].map(|parity| LineSets::new(all[parity], open.columns(parity))),
            open,
            families: Vec::new(),
            units: 0,
        };
        split.order_even_columns();
        for shared in LineSets::new(all[1], shared).ascending() {
            split.add_family(shared);
        }
        Ok(split)
    }

    fn add_family(&mut self, shared: u16) {
        let ranks = self.ranks_beside(shared);
        if !ranks.is_empty() {
            self.families.push(Family {
                first_unit: self.units,
                shared,
                first_rank: ranks.start,
            });
            self.units += ranks.len() as u64;
        }
    }

    /// The length of the board's side.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of units.
    pub fn units(&self) -> u64 {
        self.units
    }

    /// The unit with this number, if there is one.
    pub fn unit(&self, number: u64) -> Option<Unit> {
        if number >= self.units {
            return None;
        }
        let family = self.families[self.families.partition_point(|f| f.first_unit <= number) - 1];
        let shared = family.shared;
        let rank = family.first_rank + (number - family.first_unit) as usize;
        let other = self.partners_of(shared)[rank];
        let (even_rows, odd_rows) = if self.is_odd() {
            (other, shared)
        } else {
            (shared, mirror(other, self.size))
        };
        Some(Unit {
            even_rows,
            odd_rows,
            weight: self.weights.of_rows(even_rows, odd_rows),
            class: self.weights.class_of_rows(even_rows, odd_rows),
        })
    }

    /// The mask of all even or of all odd lines.
    pub fn all(&self, parity: usize) -> u16 {
        all_lines(self.size, parity)
    }

    pub fn all_even(&self) -> u16 {
        self.all(0)
    }

    pub fn all_odd(&self) -> u16 {
        self.all(1)
    }

    fn is_odd(&self) -> bool {
        self.size % 2 == 1
    }

    /// The row masks with as many queens as a solution has beside `shared`.
    fn partners_of(&self, shared: u16) -> &[u16] {
        self.partners
            .with(shared.count_ones() + u32::from(self.is_odd()))
    }

    /// Which partners make a unit with `shared`. With all symmetries, those that weigh anything lie
    /// side by side. Without, the others stay as units that have no parts.
    fn ranks_beside(&self, shared: u16) -> Range<usize> {
        let partners = self.partners_of(shared);
        if !self.weights.has_all_symmetries() {
            0..partners.len()
        } else if self.is_odd() {
            0..partners.len() * usize::from(shared <= mirror(shared, self.size))
        } else {
            let highest = self.all_odd() ^ shared;
            partners.partition_point(|&mask| mask < shared)
                ..partners.partition_point(|&mask| mask <= highest)
        }
    }
}
