//! The eight rotations and mirror images of a board, and the classes of solutions that they make.

use super::{Board, Queens, SizeError};
use crate::Problem;

/// The eight images of a solution, itself first. Some are equal if it is symmetric.
fn images(columns: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let mut transposed = vec![0; columns.len()];
    for (row, &column) in columns.iter().enumerate() {
        if let Some(place) = transposed.get_mut(column) {
            *place = row;
        }
    }
    let last = columns.len().saturating_sub(1);
    let and_upside_down = |board: Vec<usize>| [board.clone(), board.into_iter().rev().collect()];
    let and_mirrored = move |board: Vec<usize>| {
        [
            board.clone(),
            board.iter().map(|&at| last.abs_diff(at)).collect(),
        ]
    };
    [columns.to_vec(), transposed]
        .into_iter()
        .flat_map(and_mirrored)
        .flat_map(and_upside_down)
}

/// Whether a solution comes first among its [`images`].
fn is_smallest(columns: &[usize]) -> bool {
    images(columns).all(|image| columns <= &image[..])
}

/// Keeps, of a search of an empty board, the smallest solution of each class.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Bitmask, Unique};
///
/// let queens = Unique::new(8, Bitmask::<u32>::new)?;
/// assert_eq!(Search::new(queens).count(), Ok(12));
/// # Ok::<(), unchoose::queens::SizeError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unique<P>(P);

impl<P: Queens> Unique<P> {
    /// Searches a board of `size` × `size` with the problem that `method` makes.
    ///
    /// # Errors
    /// If the size is too large for a [`Board`] or for the method.
    #[expect(
        clippy::missing_panics_doc,
        reason = "it blocks only empty squares of the board"
    )]
    pub fn new(
        size: usize,
        method: impl FnOnce(&Board) -> Result<P, SizeError>,
    ) -> Result<Self, SizeError> {
        let mut board = Board::new(size)?;
        // With its first queen in the right half, a board has a smaller mirror image.
        for column in size.div_ceil(2)..size {
            board
                .block((0, column))
                .expect("the square is on the board, and empty");
        }
        method(&board).map(Self)
    }
}

impl<P: Queens> Problem for Unique<P> {
    type Choice = P::Choice;
    type Choices = P::Choices;
    type Undo = P::Undo;

    fn is_solution(&self) -> bool {
        self.0.is_solution() && is_smallest(self.0.columns())
    }

    fn choices(&self) -> P::Choices {
        self.0.choices()
    }

    fn choose(&mut self, choice: P::Choice) -> P::Undo {
        self.0.choose(choice)
    }

    fn unchoose(&mut self, undo: P::Undo) {
        self.0.unchoose(undo);
    }
}

impl<P: Queens> Queens for Unique<P> {
    fn columns(&self) -> &[usize] {
        self.0.columns()
    }
}
