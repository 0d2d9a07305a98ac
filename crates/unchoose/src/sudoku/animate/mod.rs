//! Sudoku for the animation.

mod lesson;
mod reasons;

use super::Grid;
use super::grid::USUAL_SYMBOLS;
use super::size::ones;
use crate::animation::live::{FieldError, Input, Offer, Run};
use crate::animation::{Page, TooLarge};
use lesson::SudokuLesson;

const MOST_PUZZLES: usize = 50;

/// The page that shows the readable solver on each of these puzzles.
///
/// ```
/// let page = unchoose::sudoku::animate(&["1.....2..3.....4".parse()?], 1000)?;
/// assert!(!page.is_cut());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there are over 50.
pub fn animate(puzzles: &[Grid], most_steps: usize) -> Result<Page, TooLarge> {
    TooLarge::check(puzzles.len(), MOST_PUZZLES, "puzzles")?;
    let named = |(puzzle, number): (&Grid, usize)| {
        (
            number.to_string(),
            Input::default().with("puzzle", text(puzzle)),
        )
    };
    let offer = Offer {
        problem: "sudoku",
        inputs: puzzles.iter().zip(1..).map(named).collect(),
        most_steps,
    };
    let run = |puzzle| Run::of(SudokuLesson::new(puzzle), most_steps);
    Ok(Page::live(offer, puzzles.iter().map(run)))
}

pub(crate) fn open(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    let puzzle = input.read("puzzle", str::parse)?;
    Ok(Run::of(SudokuLesson::new(&puzzle), most_steps))
}

/// The plainest text that is read as the same puzzle, pencilmarks and all.
fn text(puzzle: &Grid) -> String {
    let cells = || 0..puzzle.digits().len();
    let is_the_same = |text: &String| {
        text.parse().is_ok_and(|read: Grid| {
            read.digits() == puzzle.digits()
                && cells().all(|it| read.allowed(it) == puzzle.allowed(it))
        })
    };
    let symbol = |digit: usize| char::from(USUAL_SYMBOLS[digit]);
    let as_word = |cell: usize| {
        let ends_a_row = (cell + 1).is_multiple_of(puzzle.side());
        ones(puzzle.allowed(cell))
            .map(symbol)
            .chain([if ends_a_row { '\n' } else { ' ' }])
    };
    let as_places = |cell| {
        let is_allowed = move |digit: usize| puzzle.allowed(cell) >> digit & 1 == 1;
        (0..puzzle.side()).map(move |digit| {
            if is_allowed(digit) {
                symbol(digit)
            } else {
                '.'
            }
        })
    };
    let plainer = [puzzle.to_string(), cells().flat_map(as_word).collect()];
    let found = plainer.into_iter().find(is_the_same);
    found.unwrap_or_else(|| cells().flat_map(as_places).collect())
}
