//! Puzzles in JSON: strings, arrays of rows, or objects that hold one of those.
//!
//! Only the outer brackets are followed here, so that an array of any length is read as a stream.

use std::io::{self, BufRead, Read};

use serde_json::{Deserializer, Value};

use super::line::{Line, Splitter, split_words};
use super::rows::Rows;
use super::source::Source;
use super::{MAX_ENTRY_BYTES, too_long};

/// One more than the cells of the largest puzzle.
const MOST_CELLS: usize = 730;

#[derive(Default)]
pub(super) struct Json {
    depth: usize,
    /// The cells of the array that is open.
    row: Vec<String>,
    /// Whether that array has held other arrays, which makes it a grid or a list.
    has_rows: bool,
    /// How deep the last row was.
    row_depth: usize,
}

/// Whether a line is JSON, rather than a heading such as `[Puzzle]`.
pub(super) fn starts(line: &[u8]) -> bool {
    match line.trim_ascii() {
        [b'[', rest @ ..] => {
            rest.iter().all(|byte| !byte.is_ascii_alphabetic()) || matches!(rest.trim_ascii(), [b'[' | b'{' | b'"', ..])
        }
        [b'{', rest @ ..] => matches!(rest.trim_ascii(), [] | [b'"', ..]),
        _ => false,
    }
}

impl Json {
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// Reads one bracket or value. Returns whether there was any.
    pub fn advance(
        &mut self,
        source: &mut Source<impl Read>,
        splitter: &mut Splitter,
        rows: &mut Rows,
    ) -> io::Result<bool> {
        source.allowance = MAX_ENTRY_BYTES;
        let line = source.line;
        let Some(&next) = source.fill_buf()?.first() else {
            if !self.row.is_empty() {
                rows.add(line, Line::Whole(Err("the JSON ends in the middle of an array".into())));
            }
            return Ok(false);
        };
        match next {
            b'[' | b']' | b',' | b' ' | b'\t' | b'\r' | b'\n' => source.consume(1),
            b'"' | b'{' => match Deserializer::from_reader(&mut *source).into_iter().next() {
                Some(Ok(value)) => self.value(&value, line, splitter, rows),
                Some(Err(error)) if error.is_io() => return Err(error.into()),
                broken => {
                    let cause = broken.and_then(Result::err).filter(|_| source.allowance > 0);
                    let cause = cause.map_or_else(too_long, |cause| format!("bad JSON that starts here: {cause}"));
                    *self = Self { depth: self.depth, ..Self::default() };
                    rows.add(line, Line::Whole(Err(cause)));
                    // An entry a line is the one layout in which the next can be found.
                    if source.line == line {
                        source.take_line()?;
                    }
                }
            },
            _ => {
                let mut word = Vec::new();
                while let Some(&byte) = source.fill_buf()?.first().filter(|byte| !b"[],\"{ \t\r\n".contains(byte)) {
                    word.push(byte);
                    source.consume(1);
                }
                let value = serde_json::from_slice(&word).unwrap_or_else(|_| String::from_utf8_lossy(&word).into());
                self.value(&value, line, splitter, rows);
            }
        }
        match next {
            b'[' => self.open(),
            b']' => self.close(line, splitter, rows),
            _ => (),
        }
        Ok(true)
    }

    fn open(&mut self) {
        (self.depth, self.has_rows) = (self.depth + 1, false);
    }

    fn close(&mut self, line: usize, splitter: &mut Splitter, rows: &mut Rows) {
        if !self.row.is_empty() {
            rows.add(line, splitter.split_fields(&self.row.iter().map(|cell| cell.trim()).collect::<Vec<_>>()));
            self.row.clear();
            self.row_depth = self.depth;
        } else if self.has_rows || self.depth != self.row_depth {
            rows.end();
        }
        (self.depth, self.has_rows) = (self.depth.saturating_sub(1), true);
    }

    fn value(&mut self, value: &Value, line: usize, splitter: &mut Splitter, rows: &mut Rows) {
        match value {
            Value::Array(values) => {
                self.open();
                values.iter().for_each(|value| self.value(value, line, splitter, rows));
                self.close(line, splitter, rows);
            }
            Value::Object(fields) => {
                let before = rows.ready.len();
                let is_answer =
                    |name: &str| ["solution", "solved", "answer"].iter().any(|it| name.to_lowercase().contains(it));
                for (_, value) in fields.iter().filter(|(name, _)| !is_answer(name) || fields.len() == 1) {
                    match value {
                        Value::String(text) => {
                            super::line::whole_puzzle(text).into_iter().for_each(|whole| rows.add(line, whole))
                        }
                        Value::Array(_) | Value::Object(_) => self.value(value, line, splitter, rows),
                        _ => (),
                    }
                }
                if rows.ready.len() == before {
                    rows.add(line, Line::Whole(Err("this object holds no puzzle".into())));
                }
            }
            Value::String(text) if text.chars().count() > 2 => rows.add(line, split_words(text)),
            _ if self.row.len() == MOST_CELLS => (),
            Value::String(text) => self.row.push(text.clone()),
            Value::Null => self.row.push(".".into()),
            other => self.row.push(other.to_string()),
        }
    }
}
