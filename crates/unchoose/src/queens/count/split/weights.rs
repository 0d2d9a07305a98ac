//! Which of the solutions that a board's symmetries turn into each other are counted, and for how
//! many each one stands. Checkpoints depend on it.
//!
//! Mirrors and the half turn keep rows as rows, so only the least of a row set's images is counted.
//! The other symmetries swap rows with columns. For them each has a *class*, which no mirror
//! changes, and a solution is counted if its rows have the lesser.

use std::cmp::Ordering;

use super::squares::{all_lines, mirror};

/// The symmetries that leave a board's open squares as they are.
#[derive(Debug, Clone)]
pub(super) struct Weights {
    size: usize,
    flips_rows: bool,
    flips_columns: bool,
    turns_half: bool,
    /// A quarter turn, or a mirror along a diagonal.
    transposes: bool,
    /// Each mask of odd lines, read from the other side of the board.
    mirrored: Vec<u16>,
}

impl Weights {
    /// `allowed` has a mask of columns for each row.
    pub fn of(allowed: &[u32]) -> Self {
        let size = allowed.len();
        let is_open = |(row, column): (usize, usize)| allowed[row] >> column & 1 == 1;
        let keeps = |image: &dyn Fn(usize, usize) -> (usize, usize)| {
            let mut squares = (0..size * size).map(|square| (square / size, square % size));
            squares.all(|(row, column)| is_open((row, column)) == is_open(image(row, column)))
        };
        let flip = |line: usize| size - 1 - line;
        Self {
            size,
            flips_rows: keeps(&|row, column| (flip(row), column)),
            flips_columns: keeps(&|row, column| (row, flip(column))),
            turns_half: keeps(&|row, column| (flip(row), flip(column))),
            transposes: keeps(&|row, column| (column, row))
                || keeps(&|row, column| (flip(column), flip(row)))
                || keeps(&|row, column| (column, flip(row))),
            mirrored: Vec::from_iter((0..=all_lines(size, 1)).map(|mask| mirror(mask, size))),
        }
    }

    pub fn has_all_symmetries(&self) -> bool {
        self.flips_rows && self.transposes
    }

    /// How many sets of rows this one stands for.
    pub fn of_rows(&self, even_rows: u16, odd_rows: u16) -> u8 {
        let mirrored = self.mirror(odd_rows);
        if self.is_odd() {
            return weigh_if(self.flips_rows || self.turns_half, odd_rows.cmp(&mirrored));
        }
        // A mirror swaps the colours of an even board.
        let all = all_lines(self.size, 1);
        let images = [
            (true, (even_rows, mirrored)),
            (self.turns_half, (mirrored, even_rows)),
            (self.flips_columns, (all ^ even_rows, all ^ mirrored)),
            (self.flips_rows, (all ^ mirrored, all ^ even_rows)),
        ];
        let kept = images.iter().filter(|(is_kept, _)| *is_kept);
        let orders = kept.map(|(_, image)| (even_rows, mirrored).cmp(image));
        if orders.clone().any(Ordering::is_gt) {
            return 0;
        }
        (orders.clone().count() / orders.filter(|order| order.is_eq()).count()) as u8
    }

    /// That of the odd rows on an odd board, and on an even one the lesser of both masks' classes.
    pub fn class_of_rows(&self, even_rows: u16, odd_rows: u16) -> u16 {
        let of_odd_rows = self.class(self.mirror(odd_rows));
        if self.is_odd() {
            of_odd_rows
        } else {
            of_odd_rows.min(self.class(even_rows))
        }
    }

    /// An odd board's mirror of the columns changes no row and no colour.
    pub fn mirrors_within_units(&self) -> bool {
        self.is_odd() && self.flips_columns
    }

    #[inline]
    pub fn of_odd_columns(&self, class_of_rows: u16, odd_columns: u16) -> u8 {
        let mirrored = self.mirror(odd_columns);
        weigh_if(self.mirrors_within_units(), odd_columns.cmp(&mirrored))
            * weigh_if(self.transposes, class_of_rows.cmp(&self.class(mirrored)))
    }

    pub fn most_for_even_columns(&self, class_of_rows: u16, even_columns: u16) -> u8 {
        if self.weighs_even_columns() {
            weigh(class_of_rows.cmp(&self.class(even_columns)))
        } else {
            u8::MAX
        }
    }

    /// Below it even columns weigh nothing, as they do above its complement.
    pub fn lowest_even_columns(&self, class_of_rows: u16) -> u16 {
        if self.weighs_even_columns() {
            class_of_rows
        } else {
            0
        }
    }

    pub fn weighs_even_columns(&self) -> bool {
        self.transposes && !self.is_odd()
    }

    /// What a mask has in common with the one that mirroring the board makes of it.
    fn class(&self, mask: u16) -> u16 {
        mask.min(if self.is_odd() {
            self.mirror(mask)
        } else {
            mask ^ all_lines(self.size, 1)
        })
    }

    fn mirror(&self, odd_lines: u16) -> u16 {
        self.mirrored[usize::from(odd_lines)]
    }

    fn is_odd(&self) -> bool {
        self.size % 2 == 1
    }
}

/// Of two images the lesser counts for both, and one that is its own image counts once.
fn weigh(against_image: Ordering) -> u8 {
    (1 - against_image as i8) as u8
}

fn weigh_if(has_image: bool, against_image: Ordering) -> u8 {
    if has_image { weigh(against_image) } else { 1 }
}
