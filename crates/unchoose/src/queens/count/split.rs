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
//! columns too. Of the boards that the eight symmetries turn into each other only one is counted,
//! with a weight that stands for the rest.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::queens::SizeError;

/// The largest board that can be counted: half of its columns fill a 16-bit mask.
pub const MAX_COUNT_SIZE: usize = 32;

/// The work of counting one board, as a numbered list of [`Unit`]s.
///
/// The numbering depends on the board's size alone.
#[derive(Debug, Clone)]
pub struct Split {
    size: usize,
    /// The masks of even lines and of odd lines, by their number of bits, ascending.
    even_masks: Vec<Vec<u16>>,
    odd_masks: Vec<Vec<u16>>,
    families: Vec<Family>,
    units: u64,
}

/// The units that share one of their two row masks, and run through a range of the other.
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
}

/// One set of odd columns for the queens on black squares, within a [`Unit`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    pub(super) odd_columns: u16,
    /// The weight of its column sets, except those that [`Split::column_weight`] lowers.
    pub(super) weight: u8,
}

/// The colour of a square: black where row + column is even.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    White,
}

impl Split {
    /// Splits the count of a board of `size` × `size`.
    ///
    /// # Errors
    /// If `size` is above [`MAX_COUNT_SIZE`].
    pub fn new(size: usize) -> Result<Self, SizeError> {
        SizeError::check(size, MAX_COUNT_SIZE)?;
        let mut split = Self {
            size,
            even_masks: masks_by_bit_count(size.div_ceil(2)),
            odd_masks: masks_by_bit_count(size / 2),
            families: Vec::new(),
            units: 0,
        };
        for shared in 0..=split.all_odd() {
            let ranks = split.ranks_beside(shared);
            if !ranks.is_empty() {
                let first_unit = split.units;
                let first_rank = ranks.start;
                split.families.push(Family {
                    first_unit,
                    shared,
                    first_rank,
                });
                split.units += ranks.len() as u64;
            }
        }
        Ok(split)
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
        let other = self.partners(shared)[rank];
        Some(if self.is_odd() {
            let weight = weigh(shared.cmp(&self.mirror(shared)));
            Unit {
                even_rows: other,
                odd_rows: shared,
                weight,
            }
        } else {
            let all = self.all_odd();
            let images = [
                (shared, other),
                (other, shared),
                (all ^ shared, all ^ other),
                (all ^ other, all ^ shared),
            ];
            let unchanged = images.iter().filter(|&&image| image == images[0]).count();
            Unit {
                even_rows: shared,
                odd_rows: self.mirror(other),
                weight: 4 / unchanged as u8,
            }
        })
    }

    /// The parts of a unit that weigh anything. Their sums add up to the unit's.
    pub fn parts(&self, unit: Unit) -> impl Iterator<Item = Part> {
        let candidates = self.odd_masks.get(unit.odd_rows.count_ones() as usize);
        candidates
            .into_iter()
            .flatten()
            .filter_map(move |&odd_columns| {
                let mirrored = self.mirror(odd_columns);
                let weight = if self.is_odd() {
                    weigh(odd_columns.cmp(&mirrored)) * weigh(unit.odd_rows.cmp(&odd_columns))
                } else {
                    weigh(unit.even_rows.cmp(&self.class(mirrored)))
                };
                (weight > 0).then_some(Part {
                    odd_columns,
                    weight,
                })
            })
    }

    /// The weight of one whole set of black columns within its unit.
    pub(super) fn column_weight(&self, unit: Unit, part: Part, even_columns: u16) -> u8 {
        if self.is_odd() {
            part.weight
        } else {
            part.weight
                .min(weigh(unit.even_rows.cmp(&self.class(even_columns))))
        }
    }

    /// The masks of even columns that weigh anything. All but the two ends weigh what the part
    /// does.
    pub(super) fn weighty_even_columns(&self, unit: Unit) -> RangeInclusive<u16> {
        let lowest = if self.is_odd() { 0 } else { unit.even_rows };
        lowest..=self.all_even() ^ lowest
    }

    /// The rows of one colour's queens: those on odd columns first, each kind from the centre
    /// outwards, where queens attack most and so prune earliest.
    pub(super) fn rows(&self, unit: Unit, colour: Colour) -> impl Iterator<Item = usize> {
        let is_black =
            move |row: usize| [unit.even_rows, unit.odd_rows][row % 2] >> (row / 2) & 1 == 1;
        let centre = self.size / 2;
        let rows = (0..self.size)
            .map(move |step| {
                if step % 2 == 0 {
                    centre + step / 2
                } else {
                    centre - step.div_ceil(2)
                }
            })
            .filter(move |&row| is_black(row) == (colour == Colour::Black));
        let on_odd_columns = rows
            .clone()
            .filter(move |&row| colour.column_parity(row) == 1);
        on_odd_columns.chain(rows.filter(move |&row| colour.column_parity(row) == 0))
    }

    /// The colour with more queens comes first: it has fewer placements, and often none.
    pub(super) fn colours(&self, unit: Unit) -> [Colour; 2] {
        let black_queens = (unit.even_rows.count_ones() + unit.odd_rows.count_ones()) as usize;
        if 2 * black_queens < self.size {
            [Colour::White, Colour::Black]
        } else {
            [Colour::Black, Colour::White]
        }
    }

    pub(super) fn all_even(&self) -> u16 {
        low_bits(self.size.div_ceil(2))
    }

    pub(super) fn all_odd(&self) -> u16 {
        low_bits(self.size / 2)
    }

    fn is_odd(&self) -> bool {
        self.size % 2 == 1
    }

    /// The row masks with as many queens as a solution has beside `shared`.
    fn partners(&self, shared: u16) -> &[u16] {
        &self.even_masks[shared.count_ones() as usize + self.size % 2]
    }

    /// Which partners make, with `shared`, the least of a row set's mirror images.
    fn ranks_beside(&self, shared: u16) -> std::ops::Range<usize> {
        let partners = self.partners(shared);
        if self.is_odd() {
            0..if shared <= self.mirror(shared) {
                partners.len()
            } else {
                0
            }
        } else {
            let highest = self.all_odd() ^ shared;
            partners.partition_point(|&mask| mask < shared)
                ..partners.partition_point(|&mask| mask <= highest)
        }
    }

    /// A mask of odd lines, read from the other side of the board.
    fn mirror(&self, odd_lines: u16) -> u16 {
        (u32::from(odd_lines.reverse_bits()) >> (16 - self.size / 2)) as u16
    }

    /// What a mask has in common with its complement, which mirroring an even board turns it into.
    fn class(&self, mask: u16) -> u16 {
        mask.min(mask ^ self.all_odd())
    }
}

impl Colour {
    /// 1 if this colour's squares in `row` are on odd columns, 0 if on even ones.
    pub(super) fn column_parity(self, row: usize) -> usize {
        (row + self as usize) % 2
    }

    /// From a mask of this colour's squares in `row` to the masks of their rising and their falling
    /// diagonals. One colour has every second diagonal, so their numbers halve.
    pub(super) fn diagonal_shifts(self, row: usize) -> (usize, usize) {
        let parity = self.column_parity(row);
        ((parity + row) / 2, (parity + MAX_COUNT_SIZE - row) / 2)
    }
}

/// Of two images the lesser counts for both, and one that is its own image counts once.
fn weigh(against_image: Ordering) -> u8 {
    match against_image {
        Ordering::Less => 2,
        Ordering::Equal => 1,
        Ordering::Greater => 0,
    }
}

fn low_bits(count: usize) -> u16 {
    ((1u32 << count) - 1) as u16
}

fn masks_by_bit_count(width: usize) -> Vec<Vec<u16>> {
    let mut masks = vec![Vec::new(); width + 1];
    for mask in 0..=low_bits(width) {
        masks[mask.count_ones() as usize].push(mask);
    }
    masks
}
