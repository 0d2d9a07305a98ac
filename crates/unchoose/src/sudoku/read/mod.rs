//! Puzzles as people store them, read as a stream.
//!
//! ```text
//! source ─ text, json or xml ─▶ line ─▶ rows (gathers the rows of a grid) ─▶ cells ─▶ Entry
//! ```

mod cells;
mod json;
mod line;
mod rows;
mod source;
mod xml;

use std::io::{self, BufRead, Read};
use std::str::FromStr;

use line::{Line, Splitter};
use rows::Rows;
use source::Source;

use super::Grid;

/// No line or XML element may be longer than this. A JSON object may have 1 MiB.
pub const MAX_ENTRY_BYTES: usize = 1 << 16;

/// One puzzle of a file, or what stands in the place of one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The puzzle, or why it can't be read.
    pub puzzle: Result<Grid, BadEntry>,
}

/// Text that should be a puzzle, but isn't.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadEntry {
    /// Where the fault is, counted from 1.
    pub line: usize,
    /// What it is.
    pub cause: String,
}

/// Reads puzzles from UTF-8 text of any length, and tells the formats apart by itself.
///
/// It takes one puzzle a line, grids with or without frames, pencilmarks, CSV, JSON and OpenSudoku's
/// XML. An entry that can't be read is given as such, and costs none of the others.
///
/// ```
/// let text = "Tiny puzzles\n1.|..\n..|2.\n-----\n.3|..\n..|.4\n";
/// for entry in unchoose::sudoku::Reader::new(text.as_bytes()) {
///     assert_eq!(entry?.puzzle?.to_string(), "1.....2..3.....4");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    /// It only acts on the source once a line has started with `<`.
    xml: quick_xml::Reader<Source<R>>,
    is_xml: bool,
    json: json::Json,
    splitter: Splitter,
    rows: Rows,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        let (xml, rows) = (xml::reader(Source::new(input)), Rows::default());
        Self { xml, is_xml: false, json: json::Json::default(), splitter: Splitter::new(), rows, has_ended: false }
    }

    /// The number of bytes that it has taken from the input.
    pub fn bytes_read(&self) -> u64 {
        self.xml.get_ref().bytes_read
    }

    /// Whether the next entry may have to wait for more input.
    pub fn is_drained(&self) -> bool {
        self.xml.get_ref().is_drained() && self.rows.ready.is_empty()
    }

    /// Reads one more line or element. Returns whether there was any.
    fn advance(&mut self) -> io::Result<bool> {
        if self.is_xml {
            return xml::advance(&mut self.xml, &mut self.rows);
        }
        let source = self.xml.get_mut();
        let (number, start) = (source.line, source.peek_line()?);
        let (json, is_xml) = (json::start(start), xml::starts(start));
        if self.json.is_open() || json.is_some() {
            source.consume(json.filter(|_| !self.json.is_open()).unwrap_or(0));
            return self.json.advance(source, &mut self.splitter, &mut self.rows);
        }
        self.is_xml = is_xml;
        if !self.is_xml {
            let line = match source.take_line()? {
                None => return Ok(false),
                Some(text) if text.len() > MAX_ENTRY_BYTES => Line::Whole(Err(too_long())),
                Some(text) => self.splitter.split(&String::from_utf8_lossy(text)),
            };
            self.rows.add(number, line);
        }
        Ok(true)
    }

    /// The commonest entry by far: a line that starts with 81 digits and dots.
    #[inline]
    fn plain_line(&mut self) -> Option<Entry> {
        if self.is_xml || self.json.is_open() || !self.rows.expects_whole_lines() || self.splitter.has_later_column() {
            return None;
        }
        let (line, (start, rest)) = (self.xml.get_ref().line, self.xml.get_ref().buffered().split_first_chunk::<81>()?);
        let is_plain = start.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')));
        if !is_plain || !matches!(rest.first()?, b'\n' | b'\r' | b',' | b';' | b':' | b'\t' | b' ') {
            return None;
        }
        let (digits, end) = (start.map(|byte| byte.saturating_sub(b'0')), memchr::memchr2(b'\n', b'\r', rest)?);
        if 81 + end > MAX_ENTRY_BYTES {
            return None;
        }
        self.xml.get_mut().skip_line(81 + end);
        Some(Entry { line, puzzle: Ok(Grid { digits: digits.into(), extras: None }) })
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Entry>;

    #[inline]
    fn next(&mut self) -> Option<io::Result<Entry>> {
        loop {
            if let Some(entry) = self.rows.ready.pop_front().or_else(|| self.plain_line()) {
                return Some(Ok(entry));
            }
            if self.has_ended {
                return None;
            }
            let advanced = self.advance();
            self.has_ended = !matches!(advanced, Ok(true));
            match advanced {
                Ok(true) => (),
                Ok(false) => self.rows.end(),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl FromStr for Grid {
    type Err = BadEntry;

    /// Reads one puzzle, in any format that a [`Reader`] takes.
    fn from_str(text: &str) -> Result<Self, BadEntry> {
        let mut entries = Reader::new(text.as_bytes()).flatten();
        let first = entries.next().ok_or(BadEntry { line: 1, cause: "there is no puzzle".into() })?.puzzle?;
        entries
            .next()
            .map_or(Ok(first), |Entry { line, .. }| Err(BadEntry { line, cause: "there is a second puzzle".into() }))
    }
}

fn too_long() -> String {
    format!("this entry is longer than the limit of {MAX_ENTRY_BYTES} bytes")
}
