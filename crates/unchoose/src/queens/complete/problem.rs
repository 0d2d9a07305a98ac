//! The search that always fills the most pressing row or column next.

use super::open_squares::{Branch, OpenSquares};
use super::packed;
use super::plain::PlainSquares;
use crate::engine::Random;
use crate::engine::restarts::Shuffle;
use crate::queens::Board;
use crate::{Problem, Square};

/// Places the next queen in a row or column with the fewest open squares.
///
/// On a crowded board its tree is far smaller than that of a search from the top row down, but its
/// solutions come in no useful order. [`Completer`](super::Completer) runs it for you.
///
/// ```
/// use unchoose::Search;
/// use unchoose::queens::{Board, Completion};
///
/// let mut board = Board::new(4)?;
/// board.block((0, 1))?;
/// let first = Search::new(Completion::new(&board)).first(Completion::columns)?;
/// assert_eq!(first, Some(vec![2, 0, 3, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Completion {
    open: Box<dyn OpenSquares>,
    /// One for the root and one for each choice.
    branches: Vec<Branch>,
    seed: Option<u64>,
}

impl Completion {
    /// The tuned search of `board`.
    pub fn new(board: &Board) -> Self {
        packed::fitting(&board.allowed()).map_or_else(|| Self::plain(board), Self::over)
    }

    /// The plain search, which the tuned one is tested against.
    fn plain(board: &Board) -> Self {
        Self::over(Box::new(PlainSquares::new(&board.allowed())))
    }

    /// The column of the queen in each row. It is empty unless this is a solution.
    pub fn columns(&self) -> Vec<usize> {
        if self.is_solution() {
            self.open.columns()
        } else {
            Vec::new()
        }
    }

    fn over(mut open: Box<dyn OpenSquares>) -> Self {
        Self {
            branches: vec![open.push(None)],
            open,
            seed: None,
        }
    }
}

impl Shuffle for Completion {
    fn shuffled(&self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self.clone()
        }
    }
}

impl PartialEq for Completion {
    fn eq(&self, other: &Self) -> bool {
        *self.open == *other.open && self.branches == other.branches && self.seed == other.seed
    }
}

impl Problem for Completion {
    type Choice = Square;
    type Choices = Vec<Square>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        matches!(self.branches.last(), Some(Branch::Solved))
    }

    fn choices(&self) -> Vec<Square> {
        let Some(Branch::Among(squares)) = self.branches.last() else {
            return Vec::new();
        };
        let mut squares = squares.clone();
        if let Some(seed) = self.seed {
            Random::stream(seed, self.branches.len()).shuffle(&mut squares);
        }
        squares
    }

    fn choose(&mut self, queen: Square) {
        self.branches.push(self.open.push(Some(queen)));
    }

    fn unchoose(&mut self, (): ()) {
        self.branches.pop();
        self.open.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;
    use crate::queens::{check, construct, solutions};

    fn sorted(search: Completion) -> Vec<Vec<usize>> {
        let mut boards = Vec::from_iter(Search::new(search).solutions(Completion::columns));
        boards.sort();
        boards
    }

    fn fits(board: &Board, columns: &[usize]) -> bool {
        let holds_queen = |square: Square| columns[square.row] == square.column;
        check(columns).is_ok()
            && board.placed().all(holds_queen)
            && !board.blocked().any(holds_queen)
    }

    fn random_board(size: usize, random: &mut fastrand::Rng) -> Board {
        let mut board = Board::new(size).unwrap();
        for _ in 0..random.usize(..3).min(size) {
            board
                .place((random.usize(..size), random.usize(..size)))
                .unwrap();
        }
        let blocked_percent = random.u32(..50);
        for square in (0..size * size).filter(|_| random.u32(..100) < blocked_percent) {
            // A square with a queen stays open.
            board.block((square / size, square % size)).ok();
        }
        board
    }

    /// It has a solution. Its first row is open up to the column `first_row`.
    fn sparse_board(size: usize, open_percent: u32, first_row: usize, seed: u64) -> Board {
        let mut board = Board::new(size).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        for (row, queen) in construct(size).unwrap().unwrap().enumerate() {
            for column in (0..size).filter(|&column| column != queen) {
                let is_open = if row == 0 {
                    (2..=first_row).contains(&column)
                } else {
                    random.u32(..100) < open_percent
                };
                if !is_open {
                    board.block((row, column)).unwrap();
                }
            }
        }
        board
    }

    #[test]
    fn both_searches_agree_with_filtering_the_plain_list() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in 0..=10 {
            let all = Vec::from_iter(solutions(size).unwrap());
            for seed in 0..25 {
                let board = random_board(size, &mut random);
                let expected = Vec::from_iter(all.iter().filter(|it| fits(&board, it)).cloned());
                assert_eq!(sorted(Completion::plain(&board)), expected);
                assert_eq!(sorted(Completion::new(&board).shuffled(seed)), expected);
            }
        }
    }

    #[test]
    fn the_tuned_search_agrees_with_the_plain_one_at_every_width_and_in_any_order() {
        let wide = [
            (20, 20, 0),
            (32, 10, 16),
            (33, 9, 17),
            (64, 4, 32),
            (65, 4, 33),
            (128, 2, 20),
        ];
        let small = (4..=10).flat_map(|size| {
            (50..100)
                .step_by(3)
                .map(move |percent| (size, percent, size))
        });
        for (size, open_percent, first_row) in wide.into_iter().chain(small) {
            let board = sparse_board(size, open_percent, first_row, size as u64);
            let expected = sorted(Completion::plain(&board));
            assert!(!expected.is_empty() && expected.iter().all(|columns| fits(&board, columns)));
            assert_eq!(sorted(Completion::new(&board)), expected, "size {size}");
            assert_eq!(
                sorted(Completion::new(&board).shuffled(open_percent.into())),
                expected,
                "size {size}"
            );
        }
    }
}
