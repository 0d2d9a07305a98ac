//! All that the page shows of one step.

use std::fmt::Display;

use serde_json::{Value, json};

use super::phrases::counted;

/// The search just after one step, in the problem's own words.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Frame {
    /// What has happened, and why.
    pub sentence: String,
    /// The lines of the pseudocode that have run.
    pub lit: Vec<&'static str>,
    /// What the method keeps in memory.
    pub state: Vec<Row>,
    /// What the player's picture draws.
    pub picture: Value,
}

/// Some tiles, and what they stand for.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    /// What they stand for.
    pub name: String,
    /// From the left.
    pub tiles: Vec<Tile>,
}

/// One value of a [`Row`].
#[derive(Debug, Clone, PartialEq)]
pub struct Tile {
    /// The value.
    pub text: String,
    /// How it is drawn.
    pub look: Look,
    /// A count, in small print.
    pub note: String,
}

/// How a [`Tile`] is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// As most are.
    Plain,
    /// A place that is still to be filled.
    Empty,
    /// A bit that is set, or a place that is filled.
    Set,
    /// It is no longer to be had.
    Used,
    /// This step has chosen it.
    Now,
    /// It is why this step has failed.
    Bad,
    /// It is part of a solution.
    Solution,
}

impl Frame {
    /// As the player reads it.
    pub fn to_json(&self) -> Value {
        json!({
            "sentence": self.sentence,
            "lit": self.lit,
            "state": Row::all_to_json(&self.state),
            "picture": self.picture,
        })
    }
}

impl Row {
    pub(crate) fn new(name: impl Into<String>, tiles: impl IntoIterator<Item = Tile>) -> Self {
        Self {
            name: name.into(),
            tiles: Vec::from_iter(tiles),
        }
    }

    /// A picture that is nothing but rows.
    pub(crate) fn shelves(rows: &[Self]) -> Value {
        json!({ "shelves": Self::all_to_json(rows) })
    }

    fn all_to_json(rows: &[Self]) -> Value {
        let tile = |Tile { text, look, note }: &Tile| {
            let look = format!("{look:?}").to_lowercase();
            json!({ "text": text, "look": look, "note": note })
        };
        let row = |row: &Self| {
            let tiles = Vec::from_iter(row.tiles.iter().map(tile));
            json!({ "name": row.name, "tiles": tiles })
        };
        rows.iter().map(row).collect()
    }
}

impl Tile {
    pub(crate) fn new(text: impl Display, look: Look) -> Self {
        Self {
            text: text.to_string(),
            look,
            note: String::new(),
        }
    }

    /// The mark for so many tiles that are left out, if any are.
    pub(crate) fn others(count: usize) -> Option<Self> {
        (count > 0).then(|| Self::new(format!("and {}", counted(count, "other")), Look::Empty))
    }

    pub(crate) fn noted(self, note: impl Display) -> Self {
        let note = note.to_string();
        Self { note, ..self }
    }
}

impl Look {
    /// This look if it applies, and otherwise the plain one.
    pub(crate) fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::Plain }
    }
}
