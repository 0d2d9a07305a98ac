//! The items on offer, in words and as a picture.

use serde_json::Value;

use crate::animation::live::phrases::counted;
use crate::animation::live::{Event, Frame, Look, Row, Setup, Tile};
use crate::combinatorics::{Selections, Subsets, Supply};

pub struct Shelf {
    pub labels: Vec<String>,
    pub supply: Supply,
    /// The sizes of a result.
    pub fewest: usize,
    pub most: usize,
    pub has_no_result: bool,
}

impl Shelf {
    pub fn of(selections: &Selections<String>) -> Self {
        let shape = selections.shape();
        Self {
            labels: selections.items().into(),
            supply: shape.supply.clone(),
            fewest: shape.length,
            most: shape.length,
            has_no_result: shape.is_empty(),
        }
    }

    pub fn of_subsets(subsets: &Subsets<String>) -> Self {
        let shape = subsets.shape();
        Self {
            labels: subsets.items().into(),
            supply: subsets.supply().clone(),
            fewest: shape.fewest,
            most: shape.most,
            has_no_result: shape.is_empty(),
        }
    }

    pub fn is_endless(&self) -> bool {
        matches!(self.supply, Supply::Endless(_))
    }

    pub fn setup(&self, code: &[&'static str]) -> Setup {
        Setup {
            code: code.into(),
            depth: self.most,
            view: "selection",
            scenery: Value::Null,
        }
    }

    /// Items in a sentence. Quotes keep those of several words apart.
    pub fn spell(&self, items: &[usize]) -> String {
        let needs_quotes = |label: &String| label.is_empty() || label.contains(char::is_whitespace);
        let spelled = |&item: &usize| match &self.labels[item] {
            label if needs_quotes(label) => format!("“{label}”"),
            label => label.clone(),
        };
        // Unless each is isolated, items that are written from the right would also be listed so.
        let isolated = |text: String| match text.chars().any(is_from_the_right) {
            true => format!("\u{2068}{text}\u{2069}"),
            false => text,
        };
        Vec::from_iter(items.iter().map(spelled).map(isolated)).join(" ")
    }

    pub fn places(&self) -> String {
        counted(self.most, "place")
    }

    pub fn put(&self, item: usize, place: usize) -> String {
        format!("Put {} in place {place}.", self.spell(&[item]))
    }

    pub fn filled(&self, chosen: &[usize]) -> String {
        match chosen {
            [] => "With no place to fill, the empty list is the one result.".into(),
            _ => format!("Every place is filled: {}.", self.spell(chosen)),
        }
    }

    pub fn listed(&self, chosen: &[usize], last: usize) -> String {
        format!(
            "Everything that starts with {} is listed, so {} is taken back.",
            self.spell(&[chosen, &[last]].concat()),
            self.spell(&[last])
        )
    }

    pub fn obstacle(&self) -> Option<Frame> {
        let cause = match self.fewest {
            fewest if fewest > self.supply.total() => {
                format!(
                    "A result needs more than the {} here",
                    counted(self.supply.total(), "item")
                )
            }
            _ => "No size is allowed".into(),
        };
        self.has_no_result.then(|| Frame {
            sentence: format!("{cause}, so there is no solution."),
            picture: self.picture(Event::Start, &[], |item| self.supply.copies(item)),
            ..Frame::default()
        })
    }

    /// `left` is how often an item can still be chosen.
    pub fn picture(&self, event: Event, chosen: &[usize], left: impl Fn(usize) -> usize) -> Value {
        let offered = |(item, label): (usize, &String)| {
            let look = match event {
                Event::Reject(it) if it == item => Look::Bad,
                _ => Look::Used.when(left(item) == 0),
            };
            let tile = Tile::new(label, look);
            match self.supply.copies(item) {
                1 => tile,
                _ if self.is_endless() => tile.noted("×∞"),
                _ => tile.noted(format!("×{}", left(item))),
            }
        };
        let place = |place| {
            let look = match event {
                Event::Solution => Look::Solution,
                Event::Choose(_) => Look::Now.when(place + 1 == chosen.len()),
                _ => Look::Plain,
            };
            let filled = chosen
                .get(place)
                .map(|&item| Tile::new(&self.labels[item], look));
            filled.unwrap_or(Tile::new("", Look::Empty))
        };
        let rows = [
            Row::new("The items", self.labels.iter().enumerate().map(offered)),
            Row::new("The result so far", (0..self.most).map(place)),
        ];
        Row::shelves(&rows)
    }
}

/// Whether it is in one of the ranges that Unicode keeps for scripts such as Hebrew and Arabic.
fn is_from_the_right(letter: char) -> bool {
    matches!(
        u32::from(letter),
        0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfeff | 0x10800..=0x10fff | 0x1e800..=0x1efff
    )
}
