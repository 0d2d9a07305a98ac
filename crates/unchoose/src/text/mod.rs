//! What all readers of users' text share. It knows no problem.
//!
//! ```text
//!            ┌─ a plain line ──▶ row ────▶ table ───┐
//! lines ─▶ records                                  ├─▶ Record ─▶ a problem's reader
//!            └─ JSON or code ──▶ tokens ─▶ nesting ─┘             (with `sheet` for grids)
//! ```
//!
//! Nothing here skips a line as a title or a comment: only a problem knows what could be its data.

mod cells;
mod error;
mod format;
mod level;
mod lines;
mod nesting;
mod record;
mod records;
mod row;
pub(crate) mod sheet;
mod table;
mod titles;
mod tokens;

pub(crate) use cells::{unquoted, whole_number};
pub use error::ReadError;
pub use format::InputFormat;
pub(crate) use lines::{Lines, split_lines};
pub(crate) use record::Record;
pub(crate) use records::{Records, declared_delimiter, records};
pub(crate) use row::Row;
pub(crate) use table::{Kind, MOST_TITLES, Vocabulary};
pub(crate) use titles::Titles;
pub(crate) use tokens::flat_array;
