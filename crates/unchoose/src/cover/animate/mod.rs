//! Exact cover for the animation.

mod lesson;

use std::error::Error;
use std::fmt::Display;

use serde_json::json;

use super::{Builder, Cover};
use crate::animation::live::{FieldError, Input, Run};
use crate::animation::{Page, TooLarge};
use lesson::CoverLesson;

const MOST_PRIMARY_ITEMS: usize = 500;
const MOST_OPTIONS: usize = 20_000;

/// The names of the items, the bounds of the primary ones, and the options. It is JSON, since a
/// name may be any text.
type Statement = (
    Vec<String>,
    Vec<[usize; 2]>,
    Vec<Vec<(usize, Option<String>)>>,
);

/// The page that shows the search of [`AlgorithmX`](super::AlgorithmX): the items that are left,
/// and why it picks the one that it does.
///
/// ```
/// let file = unchoose::cover::read("a b c\na b\nb c\nc\na")?;
/// assert!(!unchoose::cover::animate(file.cover(), 1000)?.is_cut());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If it has over 500 primary items or 20,000 options.
pub fn animate<I: Display, C: Display>(
    cover: &Cover<I, C>,
    most_steps: usize,
) -> Result<Page, TooLarge> {
    check_size(cover.primary().len(), cover.options())?;
    let input = Input::default().with("cover", json!(statement(cover)));
    Ok(Page::of_input("cover", input, open, most_steps))
}

pub(crate) fn open(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    Ok(Run::of(input.read("cover", lesson)?, most_steps))
}

fn check_size(primary_items: usize, options: usize) -> Result<(), TooLarge> {
    TooLarge::check(primary_items, MOST_PRIMARY_ITEMS, "primary items")?;
    TooLarge::check(options, MOST_OPTIONS, "options")
}

fn statement<I: Display, C: Display>(cover: &Cover<I, C>) -> Statement {
    let matrix = &cover.matrix;
    let entries = |option: usize| {
        let colours = cover.option(option).map(|(_, it)| it.map(C::to_string));
        let items = matrix.entries[option].iter().map(|entry| entry.item());
        items.zip(colours).collect()
    };
    (
        cover.items.iter().map(I::to_string).collect(),
        matrix
            .bounds
            .iter()
            .map(|it| [it.fewest as usize, it.most as usize])
            .collect(),
        (0..cover.options()).map(entries).collect(),
    )
}

fn lesson(text: &str) -> Result<CoverLesson, Box<dyn Error>> {
    if text.is_empty() {
        return Err("this page has no exact cover; `unchoose animate cover FILE` makes one".into());
    }
    let (names, bounds, options): Statement = serde_json::from_str(text)?;
    check_size(bounds.len(), options.len())?;
    let mut builder = Builder::with_colours();
    for item in 0..names.len() {
        match bounds.get(item) {
            Some(&[fewest, most]) => builder.primary_between(item, fewest..=most)?,
            None => builder.secondary([item])?,
        }
    }
    for entries in options {
        let plain = entries.iter().filter(|(_, colour)| colour.is_none());
        let coloured = entries
            .iter()
            .filter_map(|(item, colour)| Some((*item, colour.clone()?)));
        builder.option_with(plain.map(|&(item, _)| item), coloured, 0)?;
    }
    Ok(CoverLesson::new(builder.build(), names))
}
