//! Words in straight lines, in time that is linear in the grid. [`Trace`](super::Trace) is the
//! plain version.

mod automaton;
mod lines;

use std::borrow::Cow;
use std::ops::Range;

use automaton::{Automaton, ROOT};
pub(super) use lines::Placement;
use lines::{Direction, Placements};

use super::grid::IN_NO_CELL;
use super::trie::{NO_WORD, Trie};
use super::{Dictionary, Grid};
use crate::engine::jobs::{self, Jobs};
use crate::{Control, Stop};

/// Its name among the kernels.
pub(super) const LINES: &str = "lines";
/// A printed puzzle leaves these out of a phrase.
pub(super) const GAPS: [char; 5] = [' ', '\u{a0}', '-', '\'', '’'];
const NOWHERE: u32 = u32::MAX;

/// A word of a dictionary that a grid holds, and the first place where it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit {
    pub word: u32,
    pub placement: Placement,
    pub letters: usize,
}

/// The gaps that are not among the grid's letters.
pub(super) fn gaps_of(grid: &Grid) -> Vec<char> {
    let is_no_letter = |&gap: &char| !grid.codes.contains(&gap.into());
    GAPS.into_iter().filter(is_no_letter).collect()
}

/// A word as the grid would have it. One of nothing but gaps stays, and so is nowhere.
pub(super) fn closed_up<'a>(word: &'a str, gaps: &[char]) -> Cow<'a, str> {
    if word.contains(gaps) && !word.trim_matches(gaps).is_empty() {
        word.replace(gaps, "").into()
    } else {
        word.into()
    }
}

/// Every placement of one word, in order. `starts` are the cells with its first letter, ascending.
pub(super) fn placements(
    grid: &Grid,
    word: &[u32],
    starts: &[usize],
    control: &Control,
) -> Result<impl Iterator<Item = Placement>, Stop> {
    let mut found = Placements::none_in(grid);
    if word.contains(&IN_NO_CELL) {
        return Ok(found.in_order());
    }
    let automaton = Automaton::new(Trie::new([(0, word)].into_iter()), starts.len());
    // One letter is the same in all directions.
    for direction in Direction::all(grid).take(if word.len() > 1 { 8 } else { 1 }) {
        control.check()?;
        let mut is_read = vec![false; grid.codes.len()];
        let mut read_from = |&start: &usize| {
            let mut node = ROOT;
            for cell in direction.cells_from(start) {
                if std::mem::replace(&mut is_read[cell], true) {
                    break;
                }
                node = automaton.after(node, grid.codes[cell]);
                if node == ROOT {
                    break;
                } else if automaton.trie.words[node] != NO_WORD {
                    found.insert(direction.ending_at(cell, word.len()));
                }
            }
        };
        if direction.is_forward() {
            starts.iter().for_each(&mut read_from);
        } else {
            starts.iter().rev().for_each(&mut read_from);
        }
    }
    Ok(found.in_order())
}

/// The words of a dictionary that a grid holds, in order.
pub(super) fn hits(
    grid: &Grid,
    dictionary: &Dictionary,
    threads: usize,
    control: &Control,
) -> Result<Vec<Hit>, Stop> {
    let mut letters = Vec::new();
    let mut words = Vec::new();
    let gaps = gaps_of(grid);
    for (word, key) in dictionary.keys() {
        let start = letters.len();
        letters.extend(grid.codes_of(&closed_up(key, &gaps)));
        if letters[start..].contains(&IN_NO_CELL) {
            letters.truncate(start);
        } else {
            words.push((word, start..letters.len()));
        }
    }
    // Gaps and letters of several characters upset the dictionary's order.
    let key = |(_, range): &(u32, Range<usize>)| &letters[range.clone()];
    words.sort_by_key(key);
    let spellings = Vec::from_iter(words.chunk_by(|one, next| key(one) == key(next)));
    let keys = (0..).zip(spellings.iter().map(|alike| key(&alike[0])));
    control.check()?;
    let automaton = Automaton::new(Trie::new(keys), grid.codes.len());

    let work = |directions: &Jobs<Direction>| {
        let mut hits = Vec::new();
        while let Some(direction) = directions.take() {
            let ends = first_ends(grid, &automaton, direction, &directions.control)?;
            for (&key, end) in automaton.trie.words.iter().zip(ends) {
                if key != NO_WORD && end != NOWHERE {
                    hits.extend(spellings[key as usize].iter().map(|(word, range)| Hit {
                        word: *word,
                        placement: direction.ending_at(end as usize, range.len()),
                        letters: range.len(),
                    }));
                }
            }
        }
        Ok(hits)
    };
    let directions = Direction::all(grid);
    let mut hits = jobs::share(threads.min(directions.len()), directions, control, work)?.concat();
    hits.sort_unstable();
    hits.dedup_by_key(|hit| hit.word);
    Ok(hits)
}

/// For each node, the first cell at which its letters end.
fn first_ends(
    grid: &Grid,
    automaton: &Automaton,
    direction: Direction,
    control: &Control,
) -> Result<Vec<u32>, Stop> {
    let mut ends = vec![NOWHERE; automaton.fallbacks.len()];
    for start in direction.line_starts() {
        control.check()?;
        let mut node = ROOT;
        for cell in direction.cells_from(start) {
            node = automaton.after(node, grid.codes[cell]);
            ends[node] = ends[node].min(cell as u32);
        }
    }
    // Wherever a node's letters end, so do those of its fallback.
    for (node, &fallback) in automaton.fallbacks.iter().enumerate().rev() {
        ends[fallback as usize] = ends[fallback as usize].min(ends[node]);
    }
    Ok(ends)
}
