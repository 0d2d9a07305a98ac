//! Word search for the animation.

use serde_json::json;
use unicode_segmentation::UnicodeSegmentation;

use super::{Finder, Grid, Neighbours, Trace};
use crate::animation::{Move, Page, Scene, TooLarge};
use crate::{Problem, Square};

const MOST_CELLS: usize = 2500;
const MOST_WORDS: usize = 50;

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
/// If there are over 2,500 cells or 50 words.
pub fn animate(
    grid: &Grid,
    neighbours: Neighbours,
    words: &[&str],
    most_steps: usize,
) -> Result<Page, TooLarge> {
    TooLarge::check(grid.codes.len(), MOST_CELLS, "cells")?;
    TooLarge::check(words.len(), MOST_WORDS, "words")?;
    let finder = Finder::new(grid, neighbours);
    let letters = Vec::from_iter(grid.letters());
    let at = |cell: usize| Move::new(&letters[cell], [cell]);
    let turned_down = |trace: &Trace| {
        let candidates: Vec<usize> = match trace.path().last() {
            _ if trace.is_solution() => Vec::new(),
            Some(Square { row, column }) => {
                let around = grid.around(row * grid.width + column, neighbours);
                around.filter(|&cell| !trace.turns_to(cell)).collect()
            }
            None => (0..letters.len()).collect(),
        };
        let choices = trace.choices();
        candidates
            .into_iter()
            .filter_map(|cell| Some((choices.binary_search(&cell).err()?, at(cell))))
            .collect()
    };
    let scene = |&word: &&str| {
        let mut scene = Scene::record(
            finder.plain_trace(word),
            most_steps,
            |_, &cell| at(cell),
            turned_down,
        );
        let folded = grid.case.fold(&finder.as_printed(word));
        scene.keys = vec![("word", word.into())];
        scene.setup = json!({
            "letters": letters,
            "width": grid.width,
            "isStraight": neighbours == Neighbours::Straight,
            "word": Vec::from_iter(folded.graphemes(true)),
        });
        scene
    };
    Ok(Page::new(
        "Word search",
        "words",
        words.iter().map(scene).collect(),
    ))
}
