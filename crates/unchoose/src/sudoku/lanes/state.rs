//! One 9×9 puzzle as bits: for each digit and band of three rows, the cells where it can still be.
//!
//! ```text
//! bit   29 ..... 20 19 ..... 10 9 ...... 0
//!       0 third row 0 second row 0 first row      the spare bits stop a subtraction's borrow
//! ```

use crate::sudoku::Grid;

/// The first cell of each row, the spare bit after each row, and all the cells.
pub(super) const ROW_STARTS: u32 = 1 | 1 << 10 | 1 << 20;
pub(super) const SPARES: u32 = ROW_STARTS << 9;
pub(super) const CELLS: u32 = SPARES - ROW_STARTS;
pub(super) const ROW: u32 = 0x1FF;

/// Three words for each digit, and three more for the cells that have just one candidate.
pub(super) const WORDS: usize = 30;
pub(super) const NAKED: usize = 27;
pub(super) type State = [u32; WORDS];

const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);

/// The state of a puzzle of 9×9.
#[inline(always)]
pub(super) fn of(puzzle: &Grid) -> State {
    let mut state = [0; WORDS];
    for (band, digits) in puzzle.digits.as_chunks::<27>().0.iter().enumerate().take(3) {
        // Each plane holds one bit of every cell's digit.
        let mut planes = [0; 4];
        for (row, digits) in digits.as_chunks::<9>().0.iter().enumerate() {
            let [eight @ .., ninth] = *digits;
            for (bit, plane) in planes.iter_mut().enumerate() {
                let gathered = (u64::from_le_bytes(eight) >> bit & LOW_BITS)
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56;
                *plane |= (gathered as u32 | u32::from(ninth >> bit & 1) << 8) << (10 * row);
            }
        }
        let given = planes.iter().fold(0, |given, plane| given | plane);
        for digit in 1..=9 {
            let matching = |cells, bit: usize| {
                cells
                    & if digit >> bit & 1 == 1 {
                        planes[bit]
                    } else {
                        !planes[bit]
                    }
            };
            state[3 * (digit - 1) + band] = (0..4).fold(given, matching) | CELLS & !given;
        }
        state[NAKED + band] = given;
    }
    if puzzle.extras.is_some() {
        for (cell, digit) in (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit))) {
            state[3 * digit + cell / 27] &=
                !((!puzzle.allowed(cell) >> digit & 1) << (cell % 27 + cell % 27 / 9));
        }
    }
    state
}

/// The digits of a state in which each cell has one candidate.
#[inline(always)]
pub(super) fn digits(state: &State) -> [u8; 81] {
    let mut digits = [0; 81];
    for (band, digits) in digits.as_chunks_mut::<27>().0.iter_mut().enumerate() {
        let mut planes = [0; 4];
        for (bit, plane) in planes.iter_mut().enumerate() {
            for digit in 1..=9 {
                *plane |= if digit >> bit & 1 == 1 {
                    state[3 * (digit - 1) + band]
                } else {
                    0
                };
            }
        }
        for (row, digits) in digits.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let mut eight = 0;
            let mut ninth = 0;
            for (bit, plane) in planes.iter().enumerate() {
                eight |= SPREAD[usize::from((plane >> (10 * row)) as u8)] << bit;
                ninth |= (plane >> (10 * row + 8) & 1) << bit;
            }
            digits[..8].copy_from_slice(&eight.to_le_bytes());
            digits[8] = ninth as u8;
        }
    }
    digits
}

/// Each bit of a byte as a byte of its own.
static SPREAD: [u64; 256] = {
    let mut spread = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        spread[bits] = spread[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    spread
};
