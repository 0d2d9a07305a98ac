//! Boards as people write them: grids, lists of columns, JSON, and CSPLib's parameter files.

mod grid;
mod json;
mod param;

use super::Board;

/// What a text holds.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Given {
    /// A board to be filled.
    Board(Board),
    /// One or more boards of any size with a queen in each row, as their columns: they only need a
    /// [`check`](super::check).
    Full(Vec<Vec<usize>>),
}

/// Why a text is no board.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// Reads a board in any of these forms, which it tells apart by itself:
///
/// - Rows of `Q` for a queen, `X` for a blocked square and `.` for an open one. The case, spaces or
///   commas between cells, blank lines, lines that start with `#` and a title make no difference.
/// - Lines of columns, such as `1 3 0 2`.
/// - Either of those as JSON arrays.
/// - A CSPLib `.param` file with `n`, and `init` (counted from 0) or `blocks` (counted from 1).
///
/// ```
/// use unchoose::queens::{Given, read};
///
/// assert_eq!(read(". q . .\n. . . q\nq . . .\n. . q .")?, Given::Full(vec![vec![1, 3, 0, 2]]));
/// # Ok::<(), unchoose::queens::ReadError>(())
/// ```
///
/// # Errors
/// If the text is none of them, or a square is off the board or both placed and blocked.
pub fn read(text: &str) -> Result<Given, ReadError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let starts = |prefix| {
        let has_prefix =
            |line: &str| line.trim_start().get(..str::len(prefix)).is_some_and(|it| it.eq_ignore_ascii_case(prefix));
        text.lines().position(has_prefix)
    };
    match (starts("letting "), starts("[")) {
        (Some(_), _) => param::read(&text).map(Given::Board),
        (None, Some(line)) => json::read(&text, line),
        (None, None) => grid::read(&text),
    }
}

fn error(line: usize, cause: impl ToString) -> ReadError {
    ReadError { line, cause: cause.to_string() }
}
