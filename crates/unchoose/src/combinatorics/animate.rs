//! Permutations, combinations and subsets for the animation.

use std::fmt::Display;

use serde_json::json;

use super::{Combine, Gather, Kind, Permute, Selections, Subsets, Supply};
use crate::animation::{Move, Page, Scene, TooLarge};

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
/// If there are over 100 items, or as many in a result.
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
    let labels: Vec<String> = selections.items().iter().map(T::to_string).collect();
    let chosen = |item: usize| Move::new(&labels[item], [item]);
    let keep_all = |_: &[usize]| true;
    let used_up = |prefix: &[usize]| {
        let is_used_up = |&item: &usize| {
            prefix.iter().filter(|&&used| used == item).count() == shape.supply.copies(item)
        };
        let used_up = (0..labels.len())
            .filter(is_used_up)
            .filter(|_| prefix.len() < shape.length);
        used_up
            .enumerate()
            .map(|(earlier, item)| (item - earlier, chosen(item)))
            .collect()
    };
    let (title, mut scene) = match shape.kind {
        Kind::Permutations => {
            let numbers = selections.numbered();
            let chosen = |search: &Permute<_, _>, &choice: &usize| chosen(search.item(choice));
            let problem = Permute::new(&numbers, keep_all);
            (
                "Permutations",
                Scene::record(problem, most_steps, chosen, |search| {
                    used_up(search.chosen())
                }),
            )
        }
        Kind::Combinations => {
            let numbers = selections.numbered();
            let problem = Combine::new(&numbers, keep_all);
            (
                "Combinations",
                Scene::record(problem, most_steps, |_, &item| chosen(item), |_| Vec::new()),
            )
        }
    };
    let copies = (!matches!(shape.supply, Supply::Endless(_))).then(|| shape.supply.all_copies());
    scene.setup = json!({
        "items": labels,
        "copies": copies,
        "length": shape.length,
        "kind": title.to_lowercase(),
    });
    Ok(Page::new(title, "selections", vec![scene]))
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
/// If there are over 100 items.
pub fn animate_subsets<T: Display>(
    subsets: &Subsets<T>,
    most_steps: usize,
) -> Result<Page, TooLarge> {
    TooLarge::check(subsets.supply().total(), MOST_ITEMS, "items")?;
    let labels: Vec<String> = subsets.items().iter().map(T::to_string).collect();
    let numbers = subsets.numbered();
    let mut scene = Scene::record(
        Gather::new(&numbers, |_| true),
        most_steps,
        |_, &item| Move::new(&labels[item], [item]),
        |_| Vec::new(),
    );
    scene.setup = json!({
        "items": labels,
        "copies": subsets.supply().all_copies(),
        "length": subsets.shape().most,
        "fewest": subsets.shape().fewest,
        "kind": "subsets",
    });
    Ok(Page::new("Subsets", "selections", vec![scene]))
}
