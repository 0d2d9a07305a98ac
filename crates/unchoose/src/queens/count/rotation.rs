//! The solutions that a rotation of the board leaves unchanged.

use super::MAX_COUNT_SIZE;
use crate::queens::bits::Bits;
use crate::queens::{Attack, SizeError};
use crate::{Problem, Square};

/// A rotation about the board's centre.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Rotation {
    /// By 180°.
    Half,
    /// By 90°.
    Quarter,
}

/// Places each queen together with its images under a rotation, from the middle row outwards.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct RotationSymmetric {
    size: usize,
    /// For each square, the lines of a queen there and of its images.
    orbits: Vec<Lines>,
    /// For each row, the squares on which a queen doesn't attack its own images.
    allowed: Vec<u64>,
    taken: Lines,
}

/// Masks of rows, columns, rising diagonals and falling diagonals.
type Lines = [u64; 4];

impl RotationSymmetric {
    /// The search of an empty board of `size` × `size`.
    pub fn new(size: usize, rotation: Rotation) -> Result<Self, SizeError> {
        SizeError::check(size, MAX_COUNT_SIZE)?;
        let mut search = Self {
            size,
            orbits: Vec::new(),
            allowed: vec![0; size],
            taken: [0; 4],
        };
        for square in (0..size * size).map(|number| Square::from((number / size, number % size))) {
            let quarter = |at: &Square| {
                Some(Square {
                    row: at.column,
                    column: size - 1 - at.row,
                })
            };
            let images = std::iter::successors(Some(square), quarter).take(4);
            let orbit = images.step_by(if rotation == Rotation::Half { 2 } else { 1 });
            if orbit
                .clone()
                .all(|image| Attack::between(square, image).is_none())
            {
                search.allowed[square.row] |= 1 << square.column;
            }
            search
                .orbits
                .push(orbit.fold([0; 4], |lines, Square { row, column }| {
                    union(
                        lines,
                        [row, column, row + column, size - 1 - row + column].map(|line| 1 << line),
                    )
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

impl Problem for RotationSymmetric {
    type Choice = u64;
    type Choices = Bits<u64>;
    type Undo = Lines;

    fn is_solution(&self) -> bool {
        self.next_row() == self.size
    }

    /// The queens so far are symmetric, so what holds for a square holds for its images.
    fn choices(&self) -> Bits<u64> {
        let row = self.next_row();
        let [_, columns, rising, falling] = self.taken;
        let open =
            |allowed| allowed & !(columns | rising >> row | falling >> (self.size - 1 - row));
        Bits(self.allowed.get(row).map_or(0, open))
    }

    fn choose(&mut self, queen: u64) -> Lines {
        let before = self.taken;
        self.taken = union(
            before,
            self.orbits[self.next_row() * self.size + queen.trailing_zeros() as usize],
        );
        before
    }

    fn unchoose(&mut self, before: Lines) {
        self.taken = before;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Search, check_undo};

    /// OEIS A032522 and A033148, for sizes from 0.
    const HALF: [u64; 20] = [
        1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18_104, 44_184,
    ];
    const QUARTER: [u64; 22] = [
        1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704,
    ];

    #[test]
    fn the_counts_are_the_published_ones() {
        for (rotation, counts) in [
            (Rotation::Half, &HALF[..]),
            (Rotation::Quarter, &QUARTER[..]),
        ] {
            for (size, &count) in counts.iter().enumerate() {
                let problem = RotationSymmetric::new(size, rotation).unwrap();
                check_undo(problem.clone(), 500).unwrap();
                assert_eq!(
                    Search::new(problem).count(),
                    Ok(count),
                    "{rotation:?} at size {size}"
                );
            }
        }
    }
}
