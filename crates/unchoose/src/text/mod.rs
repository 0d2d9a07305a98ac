//! What all readers of users' text share. It knows no problem.
//!
//! ```text
//!            ┌─ a plain line ─────────────────────────▶ row ─▶ table ─┐
//! lines ─▶ records                                                    ├─▶ Record ─▶ a problem's reader
//!            └─ JSON, or an array from code ─▶ tokens ─▶ nesting ─────┘             (with `sheet` for grids)
//! ```
//!
//! Nothing here skips a line as a title or a comment: only a problem knows what could be its data.

mod cells;
mod format;
mod level;
mod lines;
mod nesting;
mod records;
mod row;
pub(crate) mod sheet;
mod table;
mod titles;
mod tokens;

pub(crate) use cells::{unquoted, whole_number};
pub use format::InputFormat;
pub(crate) use lines::{Lines, split_lines};
pub(crate) use records::{Record, Records, declared_delimiter, records};
pub(crate) use row::Row;
pub(crate) use table::{Kind, MOST_TITLES, Vocabulary};
pub(crate) use titles::Titles;
pub(crate) use tokens::flat_array;

/// Why a text, or one entry of it, can't be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// Where the fault is, counted from 1.
    pub line: usize,
    /// What it is.
    pub cause: String,
}

impl ReadError {
    pub(crate) fn new(line: usize, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }

    /// Bytes that are no text in the encoding that they were read in.
    pub fn encoding(line: usize) -> Self {
        Self::new(line, "this is not UTF-8 text; name its encoding, as in --encoding windows-1252 or utf-16le")
    }

    pub(crate) fn too_long(line: usize, most_bytes: usize) -> Self {
        Self::new(line, format!("this entry is longer than the limit of {most_bytes} bytes"))
    }

    /// Names two readings, each with the format that chooses it.
    pub(crate) fn ambiguous(line: usize, what: &str, readings: [(&str, InputFormat); 2]) -> Self {
        let [one, other] = readings.map(|(reading, format)| format!("{reading} (--input-format {})", format.name()));
        Self::new(line, format!("{what} could be {one} or {other}"))
    }
}
