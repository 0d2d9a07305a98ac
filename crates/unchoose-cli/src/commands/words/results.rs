//! The words that were found, as text.

use serde_json::{Value, json};
use unchoose::Square;

use crate::output::Framing;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// One result a line
    Line,
    /// The same lines, and then the grid with the words marked
    Grid,
    /// A JSON array of the results
    Json,
    /// One JSON value a line
    Jsonl,
}

impl Format {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub fn framing(self) -> Framing {
        match self {
            Self::Json => Framing::JsonArray,
            Self::Line | Self::Grid | Self::Jsonl => Framing::Plain,
        }
    }

    /// For a word that was asked for.
    pub fn verdict(self, word: &str, path: Option<&[Square]>) -> String {
        match path {
            _ if self.is_json() => {
                let found = path.is_some();
                json!({ "word": word, "found": found, "path": path.map(path_json) }).to_string()
            }
            Some(path) => format!("{word}\ttrue\t{}", path_text(path)),
            None => format!("{word}\tfalse"),
        }
    }

    /// For a word of a dictionary.
    pub fn found_word(self, word: &str, path: Option<&[Square]>) -> String {
        match (path, self.is_json()) {
            (Some(path), true) => json!({ "word": word, "path": path_json(path) }).to_string(),
            (Some(path), false) => format!("{word}\t{}", path_text(path)),
            (None, true) => json!(word).to_string(),
            (None, false) => word.into(),
        }
    }
}

fn path_text(path: &[Square]) -> String {
    Vec::from_iter(path.iter().map(Square::to_string)).join(" ")
}

fn path_json(path: &[Square]) -> Value {
    let pairs = path.iter().map(|square| json!([square.row, square.column]));
    pairs.collect()
}
