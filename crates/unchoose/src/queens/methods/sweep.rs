//! The tuned way to list an empty board. It is tested against [`Bitmask`].

use std::cell::RefCell;

use super::bitmask::Masks;
use super::{Bitmask, Queens};
use crate::Problem;
use crate::queens::{Board, SizeError};

/// The last rows, which are filled in one sweep. Their columns fit one 64-bit number.
const SWEPT_ROWS: usize = 11;
const COLUMN_BITS: usize = 5;

/// [`Bitmask`] for the top rows. Below them, one choice is a whole way to finish the board.
///
/// Backtracking spends most of its time on branches that the processor guesses wrong. A sweep has
/// none: it gives every partial board its next queen, writes both results down, and keeps only the
/// live ones by where it writes next. The few endings that it finds are then sorted.
#[derive(Debug, Clone)]
pub struct RowSweep {
    top: Bitmask<u32>,
    size: usize,
    /// All the columns, once an ending is chosen.
    finished: Vec<usize>,
    /// Kept from sweep to sweep: fresh memory would cost more than the search.
    scratch: RefCell<[Vec<Partial>; 2]>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Partial {
    columns: u32,
    falling: u32,
    rising: u32,
    untried: u32,
    ending: u64,
}

impl RowSweep {
    /// The largest board that it takes.
    pub const MAX_SIZE: usize = 1 << COLUMN_BITS;

    /// The search of an empty board of `size` × `size`.
    ///
    /// # Errors
    /// If `size` is above [`Self::MAX_SIZE`].
    pub fn new(size: usize) -> Result<Self, SizeError> {
        SizeError::check(size, Self::MAX_SIZE)?;
        Ok(Self {
            top: Bitmask::new(&Board::new(size)?)?,
            size,
            finished: Vec::new(),
            scratch: RefCell::default(),
        })
    }

    fn rows_left(&self) -> usize {
        self.size - self.columns().len()
    }

    fn endings(&self) -> Vec<u64> {
        let whole_row = u32::MAX >> (Self::MAX_SIZE - self.size);
        let Masks {
            columns,
            falling,
            rising,
        } = self.top.attacked();
        let [mut boards, mut next] = self.scratch.take();
        boards.resize(boards.len().max(1), Partial::default());
        boards[0] = Partial {
            columns,
            falling,
            rising,
            untried: self.top.choices().0,
            ending: 0,
        };
        let mut live = usize::from(boards[0].untried != 0);
        let mut endings = Vec::new();
        while live > 0 {
            next.resize(next.len().max(2 * live), Partial::default());
            let room = &mut next[..];
            let mut kept = 0;
            for &board in &boards[..live] {
                let queen = board.untried & board.untried.wrapping_neg();
                room[kept] = Partial {
                    untried: board.untried ^ queen,
                    ..board
                };
                kept += usize::from(board.untried != queen);

                let columns = board.columns | queen;
                let falling = (board.falling | queen) << 1;
                let rising = (board.rising | queen) >> 1;
                let untried = whole_row & !(columns | falling | rising);
                let ending = board.ending << COLUMN_BITS | u64::from(queen.trailing_zeros());
                room[kept] = Partial {
                    columns,
                    falling,
                    rising,
                    untried,
                    ending,
                };
                kept += usize::from(untried != 0);
                if columns == whole_row {
                    endings.push(ending);
                }
            }
            live = kept;
            std::mem::swap(&mut boards, &mut next);
        }
        self.scratch.replace([boards, next]);
        endings.sort_unstable();
        endings
    }
}

impl Problem for RowSweep {
    /// A queen's bit in the top rows, and below them an ending.
    type Choice = u64;
    type Choices = Vec<u64>;
    type Undo = Option<Masks<u32>>;

    fn is_solution(&self) -> bool {
        self.rows_left() == 0
    }

    fn choices(&self) -> Vec<u64> {
        match self.rows_left() {
            0 => Vec::new(),
            1..=SWEPT_ROWS => self.endings(),
            _ => self.top.choices().map(u64::from).collect(),
        }
    }

    fn choose(&mut self, choice: u64) -> Self::Undo {
        let rows = self.rows_left();
        if rows > SWEPT_ROWS {
            return Some(self.top.choose(choice as u32));
        }
        self.finished.extend(self.top.columns());
        self.finished.extend(
            (0..rows)
                .rev()
                .map(|row| (choice >> (row * COLUMN_BITS)) as usize % Self::MAX_SIZE),
        );
        None
    }

    fn unchoose(&mut self, undo: Self::Undo) {
        match undo {
            Some(before) => self.top.unchoose(before),
            None => self.finished.clear(),
        }
    }
}

impl Queens for RowSweep {
    fn columns(&self) -> &[usize] {
        if self.finished.is_empty() {
            self.top.columns()
        } else {
            &self.finished
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;
    use crate::queens::{construct, solutions};

    fn list(sweep: RowSweep) -> impl Iterator<Item = Vec<usize>> {
        Search::new(sweep).solutions(|found| found.columns().to_vec())
    }

    #[test]
    fn it_agrees_with_the_bitmask_search() {
        for size in 0..=13 {
            assert!(
                list(RowSweep::new(size).unwrap()).eq(solutions(size).unwrap()),
                "size {size}"
            );
        }
        for size in [17, 25, 27] {
            assert!(
                list(RowSweep::new(size).unwrap())
                    .take(5)
                    .eq(solutions(size).unwrap().take(5)),
                "size {size}"
            );
        }
        assert!(
            list(RowSweep::new(25).unwrap())
                .next()
                .unwrap()
                .starts_with(&[0, 2, 4, 1, 3, 8, 10, 12, 14, 18])
        );
    }

    #[test]
    fn it_finishes_the_widest_board() {
        let solution: Vec<usize> = construct(32).unwrap().unwrap().collect();
        let mut sweep = RowSweep::new(32).unwrap();
        for column in &solution[..20] {
            sweep.choose(1 << column);
        }
        assert!(list(sweep).any(|columns| columns == solution));
    }
}
