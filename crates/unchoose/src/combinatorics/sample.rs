//! Uniform draws, in time and memory that follow the length of a result rather than the number of
//! results.

use std::collections::{HashMap, HashSet};

use super::uses::Uses;
use super::{Kind, Shape, Supply};
use crate::engine::Random;

/// So many repeats don't happen while only a small share of the results is drawn.
const REPEATS_BY_CHANCE: usize = 16;

/// Endless draws of item numbers, or none if there is no result.
pub(super) fn draws(shape: Shape, seed: u64) -> impl Iterator<Item = Vec<usize>> {
    let mut random = Random::new(seed);
    let has_results = !shape.is_empty();
    let uses = match &shape.supply {
        Supply::Copies(copies) if has_results => Some(Uses::new(shape.kind, copies, shape.length)),
        _ => None,
    };
    let mut draw = move || {
        let items = shape.supply.items();
        let length = shape.length;
        let mut result = match (&uses, &shape.supply, shape.kind) {
            (Some(uses), ..) => of_copies(uses, &mut random),
            (_, Supply::Endless(_), Kind::Permutations) => {
                (0..length).map(|_| random.index(items)).collect()
            }
            (_, Supply::Endless(_), Kind::Combinations) => with_repeats(items, length, &mut random),
            _ => different(items, length, &mut random),
        };
        match shape.kind {
            Kind::Combinations => result.sort_unstable(),
            Kind::Permutations if uses.is_some() => random.shuffle(&mut result),
            Kind::Permutations => (),
        }
        result
    };
    std::iter::from_fn(move || has_results.then(&mut draw))
}

/// Each result once, in a uniformly random order.
///
/// Repeated `draws` are dropped until they outnumber the others. By then most results are drawn, so
/// it takes little longer to list `all`, and to shuffle the rest.
pub(super) fn without_repeats<A: IntoIterator<Item = Vec<usize>>>(
    mut draws: impl Iterator<Item = Vec<usize>>,
    all: impl Fn() -> A,
    seed: u64,
) -> impl Iterator<Item = Vec<usize>> {
    let mut drawn = HashSet::new();
    let mut repeats = 0;
    let mut rest = None;
    std::iter::from_fn(move || {
        while repeats <= drawn.len() + REPEATS_BY_CHANCE {
            let draw = draws.next()?;
            if drawn.insert(draw.clone()) {
                return Some(draw);
            }
            repeats += 1;
        }
        let shuffled_rest = || {
            let mut rest = Vec::from_iter(all().into_iter().filter(|it| !drawn.contains(it)));
            Random::stream(seed, 0).shuffle(&mut rest);
            rest
        };
        rest.get_or_insert_with(shuffled_rest).pop()
    })
}

/// The first `length` steps of a shuffle of `0..items`.
fn different(items: usize, length: usize, random: &mut Random) -> Vec<usize> {
    if length > items / 8 {
        let mut all = Vec::from_iter(0..items);
        (0..length).for_each(|place| all.swap(place, place + random.index(items - place)));
        all.truncate(length);
        return all;
    }
    // The same steps, holding only the places that have changed.
    let mut moved = HashMap::with_capacity(length);
    let step = |place: usize| {
        let other = place + random.index(items - place);
        let displaced = moved.remove(&place).unwrap_or(place);
        if other == place {
            displaced
        } else {
            moved.insert(other, displaced).unwrap_or(other)
        }
    };
    (0..length).map(step).collect()
}

/// Stars and bars: each of the chosen places is an item's number, plus the stars before it.
fn with_repeats(items: usize, length: usize, random: &mut Random) -> Vec<usize> {
    let mut places = different(
        items.saturating_add(length).saturating_sub(1),
        length,
        random,
    );
    places.sort_unstable();
    places
        .into_iter()
        .enumerate()
        .map(|(stars, place)| place - stars)
        .collect()
}

fn of_copies(uses: &Uses, random: &mut Random) -> Vec<usize> {
    let (singles, mut result) = uses.draw(random);
    let chosen = different(uses.singles.len(), singles, random);
    result.extend(chosen.into_iter().map(|number| uses.singles[number]));
    result
}
