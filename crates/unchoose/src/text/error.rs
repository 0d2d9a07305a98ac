//! A fault in a text.

use super::InputFormat;

/// Why a text, or one entry of it, can't be read.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// let error = unchoose::queens::read("Q..\n..\n...").unwrap_err();
/// assert_eq!(error.line, 2);
/// # }
/// ```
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
        Self {
            line,
            cause: cause.to_string(),
        }
    }

    /// Bytes that are no text in the encoding that they were read in.
    pub fn encoding(line: usize) -> Self {
        Self::new(
            line,
            "this is not UTF-8 text; name its encoding, as in --encoding windows-1252 or utf-16le",
        )
    }

    pub(crate) fn too_long(line: usize, most_bytes: usize) -> Self {
        Self::new(
            line,
            format!("this entry is longer than the limit of {most_bytes} bytes"),
        )
    }

    /// Names two readings, each with the format that chooses it.
    pub(crate) fn ambiguous(line: usize, what: &str, readings: [(&str, InputFormat); 2]) -> Self {
        let [one, other] = readings
            .map(|(reading, format)| format!("{reading} (--input-format {})", format.name()));
        Self::new(line, format!("{what} could be {one} or {other}"))
    }
}
