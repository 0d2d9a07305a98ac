//! Sudoku for the animation.

use serde_json::json;

use super::{Grid, Sudoku};
use crate::Problem;
use crate::animation::{Move, Page, Scene, TooLarge};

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
    let scene = |(puzzle, number): (&Grid, usize)| {
        let symbols = String::from_utf8_lossy(puzzle.symbols());
        let chosen = |search: &Sudoku, &(cell, digit): &(usize, u8)| {
            let digit = usize::from(digit);
            let candidates = search.candidates(cell).count_ones() as usize;
            Move::new(
                &symbols[digit - 1..digit],
                [cell, candidates, search.choices().len()],
            )
        };
        let mut scene = Scene::record(Sudoku::new(puzzle), most_steps, chosen, dead_end);
        let allowed: Vec<u32> = (0..puzzle.digits().len())
            .map(|cell| puzzle.allowed(cell))
            .collect();
        scene.keys = vec![("puzzle", number.to_string())];
        scene.setup = json!({
            "givens": puzzle.to_string(),
            "symbols": symbols,
            "allowed": allowed,
            "box": puzzle.box_shape(),
        });
        scene
    };
    Ok(Page::new(
        "Sudoku",
        "sudoku",
        puzzles.iter().zip(1..).map(scene).collect(),
    ))
}

/// Its data is a cell without a candidate, or nothing if it is a digit that has no place.
fn dead_end(search: &Sudoku) -> Vec<(usize, Move)> {
    if search.is_solution() || !search.choices().is_empty() {
        return Vec::new();
    }
    let digits = search.grid().digits;
    let cell = (0..digits.len()).find(|&cell| digits[cell] == 0 && search.candidates(cell) == 0);
    vec![(0, Move::new("", Vec::from_iter(cell)))]
}
