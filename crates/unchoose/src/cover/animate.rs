//! Exact cover for the animation.

use std::fmt::Display;

use serde_json::{Value, json};

use super::Cover;
use super::tuned::Tuned;
use crate::animation::{Move, Page, Scene, TooLarge};

const MOST_PRIMARY_ITEMS: usize = 500;
const MOST_OPTIONS: usize = 20_000;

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
    TooLarge::check(cover.primary().len(), MOST_PRIMARY_ITEMS, "primary items")?;
    TooLarge::check(cover.options(), MOST_OPTIONS, "options")?;
    let matrix = &cover.matrix;
    let entries = |option: usize| -> Value {
        let colours = cover.option(option).map(|(_, it)| it.map(C::to_string));
        let items = matrix.entries[option].iter().map(|entry| entry.item());
        items.zip(colours).map(|entry| json!(entry)).collect()
    };
    let mut scene = record(Tuned::new(matrix.clone()), most_steps);
    scene.setup = json!({
        "items": Vec::from_iter(cover.items.iter().map(I::to_string)),
        "bounds": Vec::from_iter(matrix.bounds.iter().map(|it| [it.fewest, it.most])),
        "options": Vec::from_iter((0..cover.options()).map(entries)),
    });
    Ok(Page::new("Exact cover", "cover", vec![scene]))
}

/// The data of a choice is its item, that item's degree, and its option unless it is "no more".
/// That of a dead end is the item that can't go on.
fn record(root: Tuned, most_steps: usize) -> Scene {
    let chosen = |at: &Tuned, &rank: &u32| {
        let item = at.branch.expect("it has this choice").item as usize;
        let degree = at.degree() as usize;
        match at.live_options(item).nth(rank as usize) {
            Some(option) if !at.matrix.is_closer(option) => {
                Move::new(option, [item, degree, option])
            }
            _ => Move::new("–", [item, degree]),
        }
    };
    let dead_end = |at: &Tuned| {
        let stuck = at.branch.filter(|branch| branch.degree == 0);
        Vec::from_iter(stuck.map(|branch| (0, Move::new("", [branch.item as usize]))))
    };
    Scene::record(root, most_steps, chosen, dead_end)
}
