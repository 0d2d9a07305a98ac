//! Permutations, combinations and subsets for the animation.

mod items;
mod ordered;
mod shelf;
mod unordered;

use std::fmt::Display;

use super::{Combine, Gather, Kind, Permute, Selections, Subsets, Supply, subsets};
use crate::animation::live::{FieldError, Input, Run};
use crate::animation::{Page, TooLarge};
use ordered::OrderedLesson;
use shelf::Shelf;
use unordered::UnorderedLesson;

const MOST_ITEMS: usize = 100;

/// The page that shows how these selections are made.
///
/// ```
/// use unchoose::combinatorics::{animate, permutations};
///
/// assert!(!animate(&permutations(["a", "b", "c"]), 1000)?.is_cut());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there are over 100 items, as many in a result, or 100,000 bytes of them.
pub fn animate<T: Display, K>(
    selections: &Selections<T, K>,
    most_steps: usize,
) -> Result<Page, TooLarge> {
    let shape = selections.shape();
    TooLarge::check(
        selections.items().len().max(shape.length),
        MOST_ITEMS,
        "items",
    )?;
    let is_endless = matches!(shape.supply, Supply::Endless(_));
    let takes_all = shape.kind == Kind::Permutations && shape.length == shape.supply.total();
    let length = (!takes_all).then(|| shape.length.to_string());
    let input = Input::default()
        .with("items", items::write(selections.items(), &shape.supply)?)
        .with("k", length.unwrap_or_default())
        .with("repeat", if is_endless { "yes" } else { "" });
    Ok(match shape.kind {
        Kind::Permutations => Page::of_input("permutations", input, open_permutations, most_steps),
        Kind::Combinations => Page::of_input("combinations", input, open_combinations, most_steps),
    })
}

/// The page that shows how these subsets are made.
///
/// ```
/// use unchoose::combinatorics::{animate_subsets, subsets};
///
/// assert!(!animate_subsets(&subsets(["a", "b", "c"]), 1000)?.is_cut());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there are over 100 items, or 100,000 bytes of them.
pub fn animate_subsets<T: Display>(
    subsets: &Subsets<T>,
    most_steps: usize,
) -> Result<Page, TooLarge> {
    let shape = subsets.shape();
    let total = subsets.supply().total();
    TooLarge::check(total, MOST_ITEMS, "items")?;
    let fewest = (shape.fewest > 0).then(|| shape.fewest.to_string());
    let most = (shape.most < total).then(|| shape.most.to_string());
    let input = Input::default()
        .with("items", items::write(subsets.items(), subsets.supply())?)
        .with("min", fewest.unwrap_or_default())
        .with("max", most.unwrap_or_default());
    Ok(Page::of_input("subsets", input, open_subsets, most_steps))
}

pub(crate) fn open_permutations(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    let selections = selections(input, Kind::Permutations)?;
    let lacks_undo = input.is_on("mistake", "undo")?;
    let shelf = Shelf::of(&selections);
    let numbers = selections.numbered();
    Ok(Run::lending(
        move |borrow| {
            let permute = Permute::new(&numbers, keep_all as Keep);
            borrow(&OrderedLesson {
                shelf: &shelf,
                numbers: &numbers,
                permute,
                lacks_undo,
            });
        },
        most_steps,
    ))
}

pub(crate) fn open_combinations(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    let selections = selections(input, Kind::Combinations)?;
    let shelf = Shelf::of(&selections);
    let numbers = selections.numbered();
    Ok(Run::lending(
        move |borrow| {
            let search = Combine::new(&numbers, keep_all as Keep);
            borrow(&UnorderedLesson {
                shelf: &shelf,
                search,
            });
        },
        most_steps,
    ))
}

pub(crate) fn open_subsets(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    let items = input.read("items", items::read)?;
    check_items(items.len())?;
    let fewest = input.number("min")?.unwrap_or(0);
    let most = input.number("max")?.unwrap_or(usize::MAX);
    let subsets = subsets(items).sizes(fewest..=most).distinct();
    let shelf = Shelf::of_subsets(&subsets);
    let numbers = subsets.numbered();
    Ok(Run::lending(
        move |borrow| {
            let search = Gather::new(&numbers, keep_all as Keep);
            borrow(&UnorderedLesson {
                shelf: &shelf,
                search,
            });
        },
        most_steps,
    ))
}

fn selections(input: &Input, kind: Kind) -> Result<Selections<String>, FieldError> {
    let items = input.read("items", items::read)?;
    let all = (kind == Kind::Permutations).then_some(items.len());
    let missing = FieldError::new("k", "combinations need the number of items to choose");
    let given = input.number("k")?;
    let length = given.or(all).ok_or(missing)?;
    let mut selections = Selections::new(kind, items, length).distinct();
    if input.is_on("repeat", "yes")? {
        selections = selections.repeating();
    }
    check_items(selections.items().len())?;
    let field = if given.is_some() { "k" } else { "items" };
    TooLarge::check(length, MOST_ITEMS, "items in a result")
        .map_err(|cause| FieldError::new(field, cause))?;
    Ok(selections)
}

fn check_items(items: usize) -> Result<(), FieldError> {
    TooLarge::check(items, MOST_ITEMS, "items").map_err(|cause| FieldError::new("items", cause))
}

type Keep = fn(&[usize]) -> bool;

fn keep_all(_: &[usize]) -> bool {
    true
}
