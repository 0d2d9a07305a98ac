//! Knuth's text format, as in his programs DLX1, DLX2, DLX3 and DLX5.

mod lines;
mod syntax;

use super::Cover;
use crate::ReadError;
use crate::text::split_lines;
use lines::Reader;
use syntax::{is_blank, is_comment};

/// A problem, with the text that it was read from.
///
/// ```
/// let file = unchoose::cover::read("| a comment\na b\n\n b  a |3 \n")?;
/// assert_eq!(file.cover().primary(), ["a", "b"]);
/// assert_eq!((file.options()[0], file.line(0)), ("b  a |3", 4));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct File<'a> {
    cover: Cover<&'a str, &'a str>,
    options: Vec<&'a str>,
    lines: Vec<usize>,
}

impl<'a> File<'a> {
    /// The problem.
    pub fn cover(&self) -> &Cover<&'a str, &'a str> {
        &self.cover
    }

    /// Each option as it is written.
    pub fn options(&self) -> &[&'a str] {
        &self.options
    }

    /// The line of an option, counted from 1.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn line(&self, option: usize) -> usize {
        self.lines[option]
    }
}

/// Reads a problem. Its first line names the primary items, then `|` and the secondary ones. Each
/// later line is an option.
///
/// ```
/// let file = unchoose::cover::read(
///     "| Tea once, cake twice, and fruit one to three times.
///      tea 2|cake 1:3|fruit | plate cup
///      | The cup is red in this option, which costs 5.
///      tea cup:red |5
///      cake plate
///      cake fruit cup:red",
/// )?;
/// assert_eq!(file.cover().options(), 3);
/// # Ok::<(), unchoose::ReadError>(())
/// ```
///
/// # Errors
/// The first fault, with its line.
pub fn read(text: &str) -> Result<File<'_>, ReadError> {
    let mut lines = split_lines(text).map(|(number, line)| (number, line.trim()));
    let (first, header) = (lines.find(|(_, line)| !is_blank(line) && !is_comment(line)))
        .ok_or_else(|| ReadError::new(1, "there is no line that names the items"))?;
    let mut reader = Reader::new(first, header);
    reader.declare().map_err(|it| ReadError::new(first, it))?;

    let mut options = Vec::new();
    let mut numbers = Vec::new();
    for (number, line) in lines {
        let at_line = |cause| ReadError::new(number, cause);
        if reader.is_option(line).map_err(at_line)? {
            reader.add(line, options.is_empty()).map_err(at_line)?;
            options.push(line);
            numbers.push(number);
        }
    }
    Ok(File {
        cover: reader.builder.build(),
        options,
        lines: numbers,
    })
}
