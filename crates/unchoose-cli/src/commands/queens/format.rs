//! Boards as text.

use std::collections::BTreeSet;

use anstyle::{Ansi256Color, Style as Paint};
use unchoose::queens::Square;

use crate::output::{self, Framing, push_number};

/// The largest board that is printed square by square.
pub const MAX_DRAWN_SIZE: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Rows of Q and . with a blank line between boards
    Board,
    /// The column of each row's queen, one board a line
    Columns,
    /// An array of boards, each an array of rows
    Json,
    /// One array of rows a line
    Jsonl,
    /// A chessboard for a terminal
    Pretty,
    /// A picture of the board, or a sheet of them
    Svg,
}

impl Format {
    pub fn framing(self) -> Framing {
        match self {
            Self::Board | Self::Pretty => Framing::PARAGRAPHS,
            Self::Json => Framing::JSON,
            Self::Columns | Self::Jsonl | Self::Svg => Framing::LINES,
        }
    }
}

/// Writes the boards of one size, row by row.
pub struct Style {
    format: Format,
    has_colour: bool,
    pub size: usize,
    pub placed: BTreeSet<Square>,
    pub blocked: BTreeSet<Square>,
}

impl Style {
    pub fn new(format: Format, size: usize) -> Self {
        Self { format, has_colour: output::has_colour(), size, placed: BTreeSet::new(), blocked: BTreeSet::new() }
    }

    pub fn board(&self, columns: &[usize], out: &mut Vec<u8>) {
        self.begin(out);
        columns.iter().enumerate().for_each(|(row, &column)| self.row(row, column, out));
        self.end(out);
    }

    pub fn begin(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.format.framing().separator.as_bytes());
        if matches!(self.format, Format::Json | Format::Jsonl) {
            out.push(b'[');
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize, queen: usize, out: &mut Vec<u8>) {
        match self.format {
            Format::Columns => {
                if row > 0 {
                    out.push(b' ');
                }
                push_number(out, queen);
            }
            Format::Json | Format::Jsonl => {
                out.extend_from_slice(if row > 0 { b",\"" } else { b"\"" });
                self.squares(queen, b'"', out);
            }
            Format::Pretty => self.pretty_row(row, queen, out),
            Format::Board | Format::Svg => self.squares(queen, b'\n', out),
        }
    }

    pub fn end(&self, out: &mut Vec<u8>) {
        match self.format {
            Format::Columns => out.push(b'\n'),
            Format::Json => out.push(b']'),
            Format::Jsonl => out.extend_from_slice(b"]\n"),
            Format::Board | Format::Pretty | Format::Svg => (),
        }
    }

    fn squares(&self, queen: usize, then: u8, out: &mut Vec<u8>) {
        let start = out.len();
        out.resize(start + self.size, b'.');
        out[start + queen] = b'Q';
        out.push(then);
    }

    fn pretty_row(&self, row: usize, queen: usize, out: &mut Vec<u8>) {
        for column in 0..self.size {
            let (square, is_dark) = (Square { row, column }, (row + column) % 2 == 1);
            let mark = match column == queen {
                true if self.placed.contains(&square) => "[♛]",
                true => " ♛ ",
                false if self.blocked.contains(&square) => " × ",
                false if is_dark && !self.has_colour => "░░░",
                false => "   ",
            };
            let paint = Ansi256Color(16).on(Ansi256Color(if is_dark { 137 } else { 223 }));
            let paint = if self.has_colour { paint } else { Paint::new() };
            out.extend_from_slice(format!("{paint}{mark}{paint:#}").as_bytes());
        }
        out.push(b'\n');
    }
}
