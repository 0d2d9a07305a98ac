//! What a text is read as, one at a time.

use super::{ReadError, Row};

#[derive(Debug, PartialEq, Eq)]
pub enum Record {
    /// An empty array is the row `[]`, and an object without data `{}`.
    Row(Row),
    Blank,
    /// Brackets show that no grid goes on across this place.
    End,
    Fault(ReadError),
}
