//! The solutions that a turn of the board leaves unchanged.

use crate::Problem;
use crate::queens::count::MAX_COUNT_SIZE;
use crate::queens::{Attack, Bits, SizeError, Square};

/// A turn about the board's centre.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// By 180°.
    Half,
    /// By 90°.
    Quarter,
}

/// Places each queen together with its images under a turn, from the middle row outwards.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Symmetric, Turn};
///
/// assert_eq!(Search::new(Symmetric::new(12, Turn::Half)?).count(), Ok(80));
/// assert_eq!(Search::new(Symmetric::new(12, Turn::Quarter)?).count(), Ok(8));
/// # Ok::<(), unchoose::queens::SizeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Symmetric {
    size: usize,
    /// For each square, the lines of a queen there and of its images.
    orbits: Vec<Lines>,
    /// For each row, the squares on which a queen doesn't attack its own images.
    allowed: Vec<u64>,
    taken: Lines,
}

/// Masks of rows, columns, rising diagonals and falling diagonals.
type Lines = [u64; 4];

impl Symmetric {
    /// The search of an empty board of `size` × `size`.
    ///
    /// # Errors
    /// If `size` is above [`MAX_COUNT_SIZE`].
    pub fn new(size: usize, turn: Turn) -> Result<Self, SizeError> {
        SizeError::check(size, MAX_COUNT_SIZE)?;
        let mut search = Self { size, orbits: Vec::new(), allowed: vec![0; size], taken: [0; 4] };
        for square in (0..size * size).map(|number| Square::from((number / size, number % size))) {
            let quarter = |at: &Square| Some(Square { row: at.column, column: size - 1 - at.row });
            let turns = std::iter::successors(Some(square), quarter).take(4);
            let orbit = turns.step_by(if turn == Turn::Half { 2 } else { 1 });
            if orbit.clone().all(|image| Attack::between(square, image).is_none()) {
                search.allowed[square.row] |= 1 << square.column;
            }
            search.orbits.push(orbit.fold([0; 4], |lines, Square { row, column }| {
                union(lines, [row, column, row + column, size - 1 - row + column].map(|line| 1 << line))
            }));
        }
        Ok(search)
    }

    /// The rows above the middle are filled by images.
    fn next_row(&self) -> usize {
        self.size / 2 + (self.taken[0] >> (self.size / 2)).trailing_ones() as usize
    }
}

fn union(one: Lines, other: Lines) -> Lines {
    std::array::from_fn(|kind| one[kind] | other[kind])
}

impl Problem for Symmetric {
    type Choice = u64;
    type Choices = Bits<u64>;
    type Undo = Lines;

    fn is_solution(&self) -> bool {
        self.next_row() == self.size
    }

    /// The queens so far are symmetric, so what holds for a square holds for its images.
    fn choices(&self) -> Bits<u64> {
        let (row, [_, columns, rising, falling]) = (self.next_row(), self.taken);
        let open = |allowed| allowed & !(columns | rising >> row | falling >> (self.size - 1 - row));
        Bits(self.allowed.get(row).map_or(0, open))
    }

    fn choose(&mut self, queen: u64) -> Lines {
        let before = self.taken;
        self.taken = union(before, self.orbits[self.next_row() * self.size + queen.trailing_zeros() as usize]);
        before
    }

    fn unchoose(&mut self, before: Lines) {
        self.taken = before;
    }
}
