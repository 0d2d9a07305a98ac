//! Word search for the animation.

mod lesson;

use serde_json::json;

use super::written::MOST_CELLS;
use super::{Case, Finder, Grid, Neighbours, letters};
use crate::animation::live::{FieldError, Input, Offer, Run};
use crate::animation::{Page, TooLarge};
use lesson::{Task, WordLesson};

const MOST_WORDS: usize = 50;

const MOVES: [(&str, Neighbours); 3] = [
    ("sides", Neighbours::Four),
    ("diagonal", Neighbours::Eight),
    ("straight", Neighbours::Straight),
];

/// The page that shows the search for each of these words, from its first letter and without
/// pruning.
///
/// ```
/// use unchoose::words::{Case, Grid, Neighbours, animate};
///
/// let grid = Grid::read("ABCE/SFCS/ADEE", Case::Ignored)?;
/// assert!(!animate(&grid, Neighbours::Four, &["see"], 1000)?.is_cut());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there are over 2,500 cells, 50 words, or 2,500 letters in a word.
pub fn animate(
    grid: &Grid,
    neighbours: Neighbours,
    words: &[&str],
    most_steps: usize,
) -> Result<Page, TooLarge> {
    TooLarge::check(grid.codes.len(), MOST_CELLS, "cells")?;
    TooLarge::check(words.len(), MOST_WORDS, "words")?;
    words.iter().try_for_each(|word| check_length(word))?;
    let moves = MOVES.iter().find(|&&(_, it)| it == neighbours);
    let input = Input::default()
        .with("grid", text(grid))
        .with("moves", moves.map_or("", |(name, _)| name))
        .with(
            "case",
            if grid.case == Case::Sensitive {
                "sensitive"
            } else {
                ""
            },
        );
    let named = |&word: &&str| (word.into(), input.clone().with("word", word));
    let inputs = Vec::from_iter(words.iter().map(named));
    let runs = Vec::from_iter(inputs.iter().flat_map(|(_, input)| open(input, most_steps)));
    let offer = Offer {
        problem: "words",
        inputs,
        most_steps,
    };
    Ok(Page::live(offer, runs))
}

pub(crate) fn open(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    let case = input.option("case", &[("sensitive", Case::Sensitive)])?;
    let grid = input.read("grid", |text| {
        Grid::read(text, case.unwrap_or(Case::Ignored))
    })?;
    TooLarge::check(grid.codes.len(), MOST_CELLS, "cells")
        .map_err(|cause| FieldError::new("grid", cause))?;
    let neighbours = input.option("moves", &MOVES)?.unwrap_or(Neighbours::Four);
    let word = input.read("word", |text| match text.trim() {
        "" => Err("give a word to look for"),
        word => Ok(word.to_owned()),
    })?;
    check_length(&word).map_err(|cause| FieldError::new("word", cause))?;
    let task = Task::new(grid, neighbours, &word, input.is_on("mistake", "undo")?);
    Ok(Run::lending(
        move |borrow| {
            let finder = Finder::new(&task.grid, neighbours);
            let trace = finder.plain_trace(&word);
            borrow(&WordLesson { task: &task, trace });
        },
        most_steps,
    ))
}

fn check_length(word: &str) -> Result<(), TooLarge> {
    TooLarge::check(letters::count(word), MOST_CELLS, "letters in a word")
}

/// Rows joined by `/`, unless a letter would then be taken for something else.
fn text(grid: &Grid) -> String {
    let letters = grid.as_written();
    let rows = Vec::from_iter(letters.chunks(grid.width));
    let plain = Vec::from_iter(rows.iter().map(|row| row.concat())).join("/");
    match Grid::read(&plain, grid.case) {
        Ok(read) if read == *grid => plain,
        _ => json!(rows).to_string(),
    }
}
