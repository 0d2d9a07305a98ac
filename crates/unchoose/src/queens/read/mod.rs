//! Boards as people write them: grids, lists of columns, CSPLib's parameter files, and our own
//! pictures.

mod given;
mod grid;
mod line;
mod param;
mod picture;

pub use given::Given;

use crate::text::{InputFormat, ReadError, split_lines};

/// Reads a board in any of these forms, which it tells apart by itself:
///
/// - Rows of `Q` for a queen, `X` for a blocked square and `.` for an open one, or of 1 and 0. The
///   case, punctuation between cells, frames, blank lines, comments and titles make no difference.
/// - Lines of columns, such as `1 3 0 2`.
/// - Either of those as JSON, as a table, or as an array from code.
/// - A CSPLib `.param` file with `n`, and `init` (counted from 0) or `blocks` (counted from 1).
/// - The command's own `pretty` and `svg` pictures.
///
/// ```
/// use unchoose::queens::{Given, read};
///
/// assert_eq!(read(". q . .\n. . . q\nq . . .\n. . q .")?, Given::Full(vec![vec![1, 3, 0, 2]]));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
///
/// # Errors
/// If the text is none of them, or a square is off the board or both placed and blocked.
pub fn read(text: &str) -> Result<Given, ReadError> {
    read_as(text, InputFormat::Auto)
}

/// The same as [`read`], for a text that could be read in two ways.
///
/// ```
/// use unchoose::InputFormat;
/// use unchoose::queens::{Given, read_as};
///
/// assert_eq!(read_as("1 3 0 2", InputFormat::Lines)?, Given::Full(vec![vec![1, 3, 0, 2]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`read`].
pub fn read_as(text: &str, format: InputFormat) -> Result<Given, ReadError> {
    let has_line_with = |start: &str| {
        let starts = |line: &str| {
            line.trim_start()
                .get(..start.len())
                .is_some_and(|it| it.eq_ignore_ascii_case(start))
        };
        split_lines(text).any(|(_, line)| starts(line))
    };
    if has_line_with("letting ") {
        param::read(text).map(Given::Board)
    } else if has_line_with("<svg") {
        picture::read_svg(text)
    } else if text.contains(picture::SHADES) {
        picture::read_pretty(text)
    } else {
        grid::read(text, format)
    }
}
