//! The tuned way to keep the lines, for boards on which none has more than 32 open squares.
//!
//! Each line numbers its own squares, so its mask fits a narrow lane, and a board is a few vectors.
//! A table says what each queen leaves open in every line. The loops are plain, and the compiler
//! vectorises them once for each instruction set.

use std::fmt::Debug;
use std::sync::Arc;

use num_traits::{AsPrimitive, WrappingAdd};

use super::open_squares::{Branch, OpenSquares};
use crate::Square;
use crate::processor::up_to_avx512_vbmi2;
use crate::queens::bits::{Bits, Mask};
use crate::queens::board::squares;

/// A line's key holds its number of open squares above its own number, so the least key finds both.
const LINE_BITS: usize = 8;
/// The count of a line that has its queen, or is only padding.
const FILLED: usize = 64;
/// The pressure of a line that loses one of two squares. A queen's total stays within 16 bits.
const FULL_PRESSURE: f32 = 128.0;

trait Lane: Mask + WrappingAdd + AsPrimitive<usize> + From<u16> + Debug + Send + Sync {}

impl Lane for u16 {}
impl Lane for u32 {}

#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
struct PerLine<M, const LINES: usize>([M; LINES]);

/// The rows, and after them the columns.
#[derive(Debug, Clone, Copy)]
struct Open<M, const LINES: usize> {
    masks: PerLine<M, LINES>,
    /// Each line's key, but for its count: its number, and whether it is filled.
    keys: PerLine<M, LINES>,
}

#[derive(Debug)]
struct Tables<M, const LINES: usize> {
    size: usize,
    squares: Vec<Square>,
    /// Each square's place in `squares`, by row and column, and by line and bit.
    by_position: Vec<u16>,
    by_bit: Vec<[u16; 32]>,
    /// The squares that can still hold a queen beside one on each square.
    peaceful: Vec<PerLine<M, LINES>>,
}

#[derive(Debug, Clone)]
struct PackedSquares<M, const LINES: usize> {
    tables: Arc<Tables<M, LINES>>,
    stack: Vec<Open<M, LINES>>,
}

/// The narrowest form that fits a board, if any does.
pub(super) fn fitting(allowed: &[u128]) -> Option<Box<dyn OpenSquares>> {
    fn of_width<M: Lane>(allowed: &[u128]) -> Option<Box<dyn OpenSquares>> {
        Some(match allowed.len() {
            ..=32 => Box::new(PackedSquares::<M, 64>::new(allowed)?),
            33..=64 => Box::new(PackedSquares::<M, 128>::new(allowed)?),
            _ => Box::new(PackedSquares::<M, 256>::new(allowed)?),
        })
    }
    of_width::<u16>(allowed).or_else(|| of_width::<u32>(allowed))
}

fn lane<M: Lane>(value: usize) -> M {
    (value as u16).into()
}

impl<M: Lane, const LINES: usize> PackedSquares<M, LINES> {
    fn new(allowed: &[u128]) -> Option<Self> {
        let size = allowed.len();
        let squares = squares(allowed).collect::<Vec<_>>();
        let mut by_position = vec![0; size * size];
        let mut by_bit = vec![[0; 32]; LINES];
        let mut masks = PerLine([M::zero(); LINES]);
        let mut bits = Vec::new();
        for (square, number) in squares.iter().zip(0..) {
            by_position[square.row * size + square.column] = number;
            for line in [square.row, size + square.column] {
                let bit = Bits(!masks.0[line]).next()?;
                masks.0[line] = masks.0[line] | bit;
                by_bit[line][bit.trailing_zeros() as usize] = number;
                bits.push((line, bit));
            }
        }

        // The rows, the columns and both kinds of diagonal, each as its squares.
        let lines_of = |Square { row, column }| {
            [
                row,
                size + column,
                2 * size + row + column,
                5 * size + row - column,
            ]
        };
        let mut lines = vec![Vec::new(); 6 * size];
        for (number, &square) in squares.iter().enumerate() {
            lines_of(square)
                .into_iter()
                .for_each(|line| lines[line].push(number));
        }
        let peaceful_with = |(number, &square)| {
            let mut peaceful = masks;
            let attacked = lines_of(square)
                .into_iter()
                .flat_map(|line| &lines[line])
                .filter(|&&other| other != number);
            for &(line, bit) in attacked.flat_map(|other| &bits[2 * other..][..2]) {
                peaceful.0[line] = peaceful.0[line] & !bit;
            }
            peaceful
        };
        let peaceful = squares.iter().enumerate().map(peaceful_with).collect();
        let keys = PerLine(std::array::from_fn(|line| {
            lane(if line < 2 * size {
                line
            } else {
                FILLED << LINE_BITS
            })
        }));
        let tables = Arc::new(Tables {
            size,
            squares,
            by_position,
            by_bit,
            peaceful,
        });
        Some(Self {
            tables,
            stack: vec![Open { masks, keys }],
        })
    }

    #[inline(always)]
    fn push_and_propagate(&mut self, queen: Option<Square>) -> Branch {
        let tables = &*self.tables;
        let mut open = self.stack[self.stack.len() - 1];
        if let Some(Square { row, column }) = queen {
            open.place(
                tables,
                tables.by_position[row * tables.size + column].into(),
            );
        }
        let branch = loop {
            let least = open.least_key();
            let line = least % (1 << LINE_BITS);
            match least >> LINE_BITS {
                0 => break Branch::Among(Vec::new()),
                1 => open.place(
                    tables,
                    tables.by_bit[line][open.masks.0[line].trailing_zeros() as usize].into(),
                ),
                FILLED.. => break Branch::Solved,
                fewest => break Branch::Among(open.tightest(tables, fewest)),
            }
        };
        self.stack.push(open);
        branch
    }
}

impl<M: Lane, const LINES: usize> Open<M, LINES> {
    #[inline(always)]
    fn place(&mut self, tables: &Tables<M, LINES>, number: usize) {
        let Square { row, column } = tables.squares[number];
        let peaceful = &tables.peaceful[number];
        let own_lines: [M; 2] = [lane(row), lane(tables.size + column)];
        for line in 0..LINES {
            self.masks.0[line] = self.masks.0[line] & peaceful.0[line];
            // A store to one lane would stall the next load of its vector.
            let key = self.keys.0[line];
            self.keys.0[line] = if (key == own_lines[0]) | (key == own_lines[1]) {
                lane(FILLED << LINE_BITS)
            } else {
                key
            };
        }
    }

    #[inline(always)]
    fn key(&self, line: usize) -> M {
        lane::<M>(self.masks.0[line].count_ones() as usize) << LINE_BITS | self.keys.0[line]
    }

    #[inline(always)]
    fn least_key(&self) -> usize {
        let mut least = M::max_value();
        for line in 0..LINES {
            least = least.min(self.key(line));
        }
        least.as_()
    }

    /// Of the lines with the `fewest` squares, the one whose queens press hardest on the other
    /// lines, and so leave the smallest trees. Its gentlest square comes first.
    #[inline(always)]
    fn tightest(&self, tables: &Tables<M, LINES>, fewest: usize) -> Vec<Square> {
        let mut weights = PerLine([M::zero(); LINES]);
        let mut is_candidate = [0; LINES];
        for (line, is_candidate) in is_candidate.iter_mut().enumerate() {
            let count = self.key(line) >> LINE_BITS;
            weights.0[line] = weight(count);
            *is_candidate = u8::from(count == lane(fewest));
        }
        let mut best = (f32::INFINITY, [(0, 0); 32]);
        let mut pressures = [(0, 0); 32];
        for (group, &flags) in is_candidate.as_chunks().0.iter().enumerate() {
            for flag in Bits(u64::from_le_bytes(flags)) {
                let line = 8 * group + flag.trailing_zeros() as usize / 8;
                let mut tree = 0.0;
                for (bit, slot) in Bits(self.masks.0[line]).zip(&mut pressures) {
                    let number = tables.by_bit[line][bit.trailing_zeros() as usize];
                    *slot = (
                        self.pressure(&tables.peaceful[usize::from(number)], &weights),
                        number,
                    );
                    tree += tree_left(slot.0);
                }
                if tree < best.0 {
                    best = (tree, pressures);
                }
            }
        }
        let squares = &mut best.1[..fewest];
        squares.sort_unstable();
        squares
            .iter()
            .map(|&(_, number)| tables.squares[usize::from(number)])
            .collect()
    }

    /// The weights of the lines from which a queen takes a square.
    #[inline(always)]
    fn pressure(&self, peaceful: &PerLine<M, LINES>, weights: &PerLine<M, LINES>) -> u16 {
        let mut pressure = M::zero();
        for line in 0..LINES {
            let is_hit = self.masks.0[line] & !peaceful.0[line] != M::zero();
            pressure = pressure.wrapping_add(&if is_hit { weights.0[line] } else { M::zero() });
        }
        pressure.as_() as u16
    }
}

/// About `log2(count / (count - 1))²` of the full pressure: a line's loss matters more the fewer it
/// has.
#[inline(always)]
fn weight<M: Lane>(count: M) -> M {
    let step = |most, weight| {
        if count <= lane(most) {
            lane(weight)
        } else {
            M::zero()
        }
    };
    step(2, 84) + step(3, 22) + step(4, 9) + step(5, 5) + step(6, 4) + step(32, 4)
}

/// About `2^-pressure`, straight from the bits of a float.
#[inline(always)]
fn tree_left(pressure: u16) -> f32 {
    const UNIT: u32 = (1 << 23) / FULL_PRESSURE as u32;
    f32::from_bits(1e30f32.to_bits().saturating_sub(u32::from(pressure) * UNIT))
}

impl<M: Lane, const LINES: usize> OpenSquares for PackedSquares<M, LINES> {
    fn push(&mut self, queen: Option<Square>) -> Branch {
        up_to_avx512_vbmi2(
            #[inline(always)]
            || self.push_and_propagate(queen),
        )
    }

    fn pop(&mut self) {
        self.stack.pop();
    }

    fn columns(&self) -> Vec<usize> {
        let tables = &*self.tables;
        let open = &self.stack[self.stack.len() - 1];
        let first =
            |row: usize| tables.by_bit[row].get(open.masks.0[row].trailing_zeros() as usize);
        (0..tables.size)
            .filter_map(first)
            .map(|&number| tables.squares[usize::from(number)].column)
            .collect()
    }

    fn masks(&self) -> Vec<u128> {
        self.stack[self.stack.len() - 1]
            .masks
            .0
            .iter()
            .map(|mask| mask.as_() as u128)
            .collect()
    }

    fn boxed_clone(&self) -> Box<dyn OpenSquares> {
        Box::new(self.clone())
    }
}
