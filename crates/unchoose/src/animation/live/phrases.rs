//! Parts of sentences.

use std::fmt::Display;

use super::Tally;
use crate::{Problem, Search, Square};

/// A few milliseconds.
const QUICK_NODES: u64 = 200_000;

/// Such as "1 queen" or "14,200 solutions".
pub fn counted(count: usize, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as "2, 5 and 7".
pub fn listed(things: impl IntoIterator<Item: Display>, and: &str) -> String {
    let things = Vec::from_iter(things.into_iter().map(|thing| thing.to_string()));
    match &things[..] {
        [others @ .., last] if !others.is_empty() => format!("{} {and} {last}", others.join(", ")),
        _ => things.concat(),
    }
}

pub fn place(Square { row, column }: Square) -> String {
    format!("row {row}, column {column}")
}

/// For a phrase that starts a sentence, and is none of the user's text.
pub fn capitalised(mut phrase: String) -> String {
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    phrase
}

/// What a search has come to once it has tried everything.
pub fn verdict(solutions: usize) -> String {
    match solutions {
        0 => "Every choice has been tried, and there is no solution.".into(),
        _ => format!(
            "Every choice has been tried: the search found {}.",
            counted(solutions, "solution")
        ),
    }
}

/// The same for a search with a mistake. It names the count of the `right` search, if that is quick.
pub fn mistaken_verdict(tally: &Tally, right: impl Problem) -> String {
    let reported = counted(tally.solutions(), "solution");
    let wrong = match tally.wrong_solutions {
        0 => String::new(),
        wrong => format!(", with {}", counted(wrong, "wrong one")),
    };
    let truth = match Search::new(right).max_nodes(QUICK_NODES).count() {
        Ok(count) => format!(" Right code finds {}.", counted(count as usize, "solution")),
        Err(_) => String::new(),
    };
    format!("With its mistake, the search has reported {reported}{wrong}.{truth}")
}
