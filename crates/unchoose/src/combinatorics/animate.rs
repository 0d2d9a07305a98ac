//! Permutations and combinations for the animation.

use std::fmt::Display;

use serde_json::json;

use super::{Combine, Kind, Permute, Selections, Supply};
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
            let numbers = numbered(selections);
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
            let numbers = numbered(selections);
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
        "isOrdered": shape.kind == Kind::Permutations,
    });
    Ok(Page::new(title, "selections", vec![scene]))
}

/// The same question about the items' numbers.
fn numbered<T, K, L>(selections: &Selections<T, K>) -> Selections<usize, L> {
    let mut numbers = 0..;
    selections.map_as(|_| numbers.next().unwrap_or(0))
}
