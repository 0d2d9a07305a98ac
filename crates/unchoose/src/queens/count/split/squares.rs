//! The open squares of a board, by colour, and the sets of lines that they leave to black.

use super::colour::Colour;

/// For black and for white, a mask for each row. Bit `i` is the colour's `i`th square in it.
#[derive(Debug, Clone)]
pub(super) struct OpenSquares([Vec<u16>; 2]);

/// Masks of lines by their number of bits. They start in ascending order.
#[derive(Debug, Clone)]
pub(super) struct LineSets(Vec<Vec<u16>>);

/// Of the rows or the columns of one parity, those where black has an open square, and white.
#[derive(Debug, Clone, Copy)]
pub(super) struct Usable(pub [u16; 2]);

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

impl OpenSquares {
    /// `allowed` has a mask of columns for each row.
    pub fn new(allowed: &[u32]) -> Self {
        Self(COLOURS.map(|colour| {
            let in_row = |(row, columns): (usize, &u32)| {
                mask_of(|square| columns >> (2 * square + colour.column_parity(row)) & 1 == 1)
            };
            allowed.iter().enumerate().map(in_row).collect()
        }))
    }

    pub fn in_row(&self, colour: Colour, row: usize) -> u16 {
        self.0[colour as usize][row]
    }

    pub fn rows(&self, parity: usize) -> Usable {
        Usable(
            self.0.each_ref().map(|rows| {
                mask_of(|line| rows.get(2 * line + parity).is_some_and(|&open| open != 0))
            }),
        )
    }

    pub fn columns(&self, parity: usize) -> Usable {
        Usable(COLOURS.map(|colour| {
            let rows = self.0[colour as usize].iter().enumerate();
            rows.filter(|&(row, _)| colour.column_parity(row) == parity)
                .fold(0, |columns, (_, open)| columns | open)
        }))
    }
}

impl LineSets {
    /// The sets among `all` that black can have, with the rest for white.
    pub fn new(all: u16, Usable([black, white]): Usable) -> Self {
        let mut sets = vec![Vec::new(); all.count_ones() as usize + 1];
        for set in (0..=all).filter(|set| set & !black == 0 && (all ^ set) & !white == 0) {
            sets[set.count_ones() as usize].push(set);
        }
        Self(sets)
    }

    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(u16) -> K) {
        for sets in &mut self.0 {
            sets.sort_by_cached_key(|&set| key(set));
        }
    }

    pub fn with(&self, lines: u32) -> &[u16] {
        self.0.get(lines as usize).map_or(&[], Vec::as_slice)
    }

    pub fn ascending(&self) -> Vec<u16> {
        let mut sets = self.0.concat();
        sets.sort();
        sets
    }
}

/// The mask of all even or of all odd lines.
pub(super) fn all_lines(size: usize, parity: usize) -> u16 {
    ((1u32 << ((size + 1 - parity) / 2)) - 1) as u16
}

/// A mask of odd lines, read from the other side of the board.
pub(super) fn mirror(odd_lines: u16, size: usize) -> u16 {
    (u32::from(odd_lines.reverse_bits()) >> (16 - size / 2)) as u16
}

fn mask_of(has: impl Fn(usize) -> bool) -> u16 {
    (0..16).filter(|&bit| has(bit)).map(|bit| 1 << bit).sum()
}
