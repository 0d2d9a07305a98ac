//! One board as text.

use std::collections::BTreeSet;

use anstyle::Ansi256Color;

use super::digits::push_number;
use crate::Square;
use crate::queens::Board;

const BLACK: Ansi256Color = Ansi256Color(16);
const DARK: Ansi256Color = Ansi256Color(137);
const LIGHT: Ansi256Color = Ansi256Color(223);

/// The printed forms of boards. [`read`](crate::queens::read) takes each back, for boards of one
/// size above 0.
///
/// ```
/// use unchoose::queens::{Format, Solver};
///
/// let mut text = Vec::new();
/// Solver::new(4).write_any(Format::Rows, &mut text)?;
/// assert_eq!(text, b".Q..\n...Q\nQ...\n..Q.\n");
/// # Ok::<(), unchoose::queens::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `Q` and `.`, with a blank line between boards.
    Rows,
    /// `1 3 0 2`, one board a line. It is the only format above size 10,000.
    Columns,
    /// A JSON array of rows, one board a line.
    JsonLines,
    /// A chessboard for a terminal. A placed queen is `[♛]`, and a blocked square `×`.
    Pretty,
    /// The same in ANSI colours.
    Coloured,
    /// One picture, of up to 20,000 boards.
    Svg,
}

/// Writes boards row by row.
#[derive(Clone)]
pub(in crate::queens) struct Style {
    pub(super) format: Format,
    pub(super) placed: BTreeSet<Square>,
    pub(super) blocked: BTreeSet<Square>,
}

impl Style {
    /// Pictures show the placed and blocked squares of `marks`.
    pub fn new(format: Format, marks: Option<&Board>) -> Self {
        let placed = marks.into_iter().flat_map(Board::placed).collect();
        let blocked = marks.into_iter().flat_map(Board::blocked).collect();
        Self {
            format,
            placed,
            blocked,
        }
    }

    pub fn board(&self, columns: &[usize], out: &mut Vec<u8>) {
        self.begin(out);
        for (row, &column) in columns.iter().enumerate() {
            self.row(columns.len(), Square { row, column }, out);
        }
        self.end(out);
    }

    /// What stands between boards. Each begins with it, and the printer drops the first.
    pub(super) fn gap(&self) -> &'static [u8] {
        if matches!(self.format, Format::Columns | Format::JsonLines) {
            b""
        } else {
            b"\n"
        }
    }

    pub(super) fn begin(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.gap());
        if self.format == Format::JsonLines {
            out.push(b'[');
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, size: usize, queen: Square, out: &mut Vec<u8>) {
        match self.format {
            Format::Columns => {
                if queen.row > 0 {
                    out.push(b' ');
                }
                push_number(out, queen.column);
            }
            Format::JsonLines => {
                out.extend_from_slice(if queen.row > 0 { b",\"" } else { b"\"" });
                push_squares(size, queen, b'"', out);
            }
            Format::Pretty | Format::Coloured => self.pretty_row(size, queen, out),
            Format::Rows | Format::Svg => push_squares(size, queen, b'\n', out),
        }
    }

    pub(super) fn end(&self, out: &mut Vec<u8>) {
        match self.format {
            Format::Columns => out.push(b'\n'),
            Format::JsonLines => out.extend_from_slice(b"]\n"),
            Format::Rows | Format::Pretty | Format::Coloured | Format::Svg => (),
        }
    }

    fn pretty_row(&self, size: usize, queen: Square, out: &mut Vec<u8>) {
        let has_colour = self.format == Format::Coloured;
        for square in (0..size).map(|column| Square { column, ..queen }) {
            let is_dark = (square.row + square.column) % 2 == 1;
            let mark = match square == queen {
                true if self.placed.contains(&square) => "[♛]",
                true => " ♛ ",
                false if self.blocked.contains(&square) => " × ",
                false if is_dark && !has_colour => "░░░",
                false => "   ",
            };
            let paint = if has_colour {
                BLACK.on(if is_dark { DARK } else { LIGHT })
            } else {
                anstyle::Style::new()
            };
            out.extend_from_slice(format!("{paint}{mark}{paint:#}").as_bytes());
        }
        out.push(b'\n');
    }
}

fn push_squares(size: usize, queen: Square, then: u8, out: &mut Vec<u8>) {
    let start = out.len();
    out.resize(start + size, b'.');
    out[start + queen.column] = b'Q';
    out.push(then);
}
