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

use std::ops::{Range, RangeInclusive};

use super::colour::Colour;
use super::squares::{LineSets, OpenSquares, Usable, all_lines, mirror};
use super::weights::Weights;
use crate::queens::{Board, SizeError};

/// The largest board that can be counted: half of its columns fill a 16-bit mask.
pub const MAX_COUNT_SIZE: usize = 32;

/// The work of counting one board, as a numbered list of [`Unit`]s.
#[derive(Debug, Clone)]
pub struct Split {
    size: usize,
    pub(super) open: OpenSquares,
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
    pub(super) even_rows: u16,
    pub(super) odd_rows: u16,
    /// How many row sets this one stands for.
    pub(super) weight: u8,
    /// See [`Weights::class_of_rows`].
    class: u16,
}

/// One set of odd columns for the queens on black squares, within a [`Unit`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    pub(super) odd_columns: u16,
    /// Their place among the unit's [`Split::column_sets`].
    pub(super) rank: u16,
    /// The weight of its column sets, except those that [`Split::most_weight`] lowers.
    pub(super) weight: u8,
}

impl Part {
    pub(super) const MOST_WEIGHT: u16 = 4;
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

    /// The order that [`Self::column_sets`] promises.
    fn order_even_columns(&mut self) {
        let all = self.all_even();
        if self.weights.mirrors_within_units() {
            let mirror = |set| mirror(set, self.size + 1);
            self.columns[0].sort_by_key(|set| (set.cmp(&mirror(set)), set.min(mirror(set))));
        } else if self.weights.weighs_even_columns() {
            self.columns[0].sort_by_key(|set| set.max(all ^ set));
        }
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

    /// The parts of a unit that weigh anything. Their sums add up to the unit's.
    pub fn parts(&self, unit: Unit) -> impl Iterator<Item = Part> {
        let ranks = 0..self.column_sets(unit, 1).len();
        ranks.filter_map(move |rank| self.part(unit, rank))
    }

    /// The part with this rank, if there is one and it weighs anything.
    #[inline]
    pub(super) fn part(&self, unit: Unit, rank: usize) -> Option<Part> {
        let &odd_columns = self.column_sets(unit, 1).get(rank)?;
        let weight = self.weights.of_odd_columns(unit.class, odd_columns);
        (unit.weight > 0 && weight > 0).then_some(Part {
            odd_columns,
            rank: rank as u16,
            weight,
        })
    }

    /// The sets of even or of odd columns that black can have in a unit. Odd ones ascend.
    /// Of even ones, those that weigh most come first, and the [`Self::images`] last.
    pub(super) fn column_sets(&self, unit: Unit, parity: usize) -> &[u16] {
        self.columns[parity].with([unit.even_rows, unit.odd_rows][parity].count_ones())
    }

    /// Those of the even ones that weigh anything.
    pub(super) fn weighty_sets(&self, unit: Unit) -> &[u16] {
        let sets = self.column_sets(unit, 0);
        let weighty = self.weighty_even_columns(unit);
        &sets[..sets.partition_point(|set| weighty.contains(set))]
    }

    /// So many of the last sets of even columns are the mirror images of the first. Their
    /// placements in a part are the images of those in its [`Self::image_rank`].
    pub(super) fn images(&self, unit: Unit) -> usize {
        let sets = self.column_sets(unit, 0);
        let is_lesser = |&set: &u16| set < mirror(set, self.size + 1);
        match self.weights.mirrors_within_units() {
            true => sets.partition_point(is_lesser),
            false => 0,
        }
    }

    /// The rank of the mirror image of a part's columns, on a board that has it.
    pub(super) fn image_rank(&self, unit: Unit, part: Part) -> u16 {
        let image = mirror(part.odd_columns, self.size);
        self.column_sets(unit, 1)
            .partition_point(|&set| set < image) as u16
    }

    /// A whole set of black columns weighs what its part does, but no more than this.
    pub(super) fn most_weight(&self, unit: Unit, even_columns: u16) -> u8 {
        self.weights.most_for_even_columns(unit.class, even_columns)
    }

    /// The masks of even columns that weigh anything. All but the two ends weigh what the part
    /// does.
    pub(super) fn weighty_even_columns(&self, unit: Unit) -> RangeInclusive<u16> {
        let lowest = self.weights.lowest_even_columns(unit.class);
        lowest..=self.all_even() ^ lowest
    }

    /// The rows of one colour's queens: those on odd columns first.
    pub(super) fn rows(&self, unit: Unit, colour: Colour) -> impl Iterator<Item = usize> {
        let on = |parity| self.rows_on(unit, colour, parity);
        on(1).chain(on(0))
    }

    /// The rows where one colour has its queens on even or on odd columns. They go from the centre
    /// outwards, where queens attack most and so prune earliest.
    pub(super) fn rows_on(
        &self,
        unit: Unit,
        colour: Colour,
        parity: usize,
    ) -> impl Iterator<Item = usize> {
        let row_parity = colour.column_parity(parity);
        let rows = self.row_mask(unit, colour, parity);
        let centre = self.size / 2;
        let outwards = (0..self.size).map(move |step| match step % 2 {
            0 => centre + step / 2,
            _ => centre - step.div_ceil(2),
        });
        outwards.filter(move |row| row % 2 == row_parity && rows >> (row / 2) & 1 == 1)
    }

    /// The same rows as a mask.
    pub(super) fn row_mask(&self, unit: Unit, colour: Colour, parity: usize) -> u16 {
        let row_parity = colour.column_parity(parity);
        let black = [unit.even_rows, unit.odd_rows][row_parity];
        colour.share(black, self.all(row_parity))
    }

    pub(super) fn queens(&self, unit: Unit, colour: Colour) -> usize {
        let on = |parity| self.row_mask(unit, colour, parity).count_ones() as usize;
        on(0) + on(1)
    }

    /// The colour with more queens comes first: it has fewer placements, and often none.
    pub(super) fn colours(&self, unit: Unit) -> [Colour; 2] {
        if 2 * self.queens(unit, Colour::Black) < self.size {
            [Colour::White, Colour::Black]
        } else {
            [Colour::Black, Colour::White]
        }
    }

    /// The mask of all even or of all odd lines.
    pub(super) fn all(&self, parity: usize) -> u16 {
        all_lines(self.size, parity)
    }

    pub(super) fn all_even(&self) -> u16 {
        self.all(0)
    }

    pub(super) fn all_odd(&self) -> u16 {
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
