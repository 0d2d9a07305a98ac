//! Puzzles in JSON: strings, arrays of rows, or objects that hold one of those.
//!
//! Only the outer brackets are followed here, so that an array of any length is read as a stream.

use std::io::{self, BufRead, Read};

use serde_json::{Deserializer, Value};

use super::line::{Line, SOLUTION_HEADINGS, Splitter, split_words, whole_puzzle};
use super::rows::Rows;
use super::source::Source;

/// An object is read whole, and may hold a list of thousands of puzzles.
const MOST_VALUE_BYTES: usize = 1 << 20;
/// One more than the cells of the largest puzzle.
const MOST_CELLS: usize = 730;

#[derive(Default)]
pub(super) struct Json {
    depth: usize,
    /// The cells of the array that is open.
    row: Vec<String>,
    /// Whether that array has held other arrays, which makes it a grid or a list.
    has_rows: bool,
    /// Whether it has held a whole puzzle, which makes each of its values an entry.
    is_list: bool,
    /// How deep the last row was.
    row_depth: usize,
}

/// Where the JSON of a line starts, if it has any. `[Puzzle]` is a heading, and `board = [` is JSON.
pub(super) fn start(line: &[u8]) -> Option<usize> {
    let is_name = |byte: &&u8| byte.is_ascii_alphabetic() || b" _:".contains(byte);
    let assigned = line.iter().take_while(is_name).count();
    let start = if line.get(assigned) == Some(&b'=') { assigned + 1 } else { 0 };
    let is_json = match line[start..].trim_ascii() {
        [b'[', rest @ ..] => {
            rest.iter().all(|byte| !byte.is_ascii_alphabetic()) || matches!(rest.trim_ascii(), [b'[' | b'{' | b'"', ..])
        }
        [b'{', rest @ ..] => matches!(rest.trim_ascii(), [] | [b'"', ..]),
        _ => false,
    };
    is_json.then_some(start)
}

/// Whether a field of an object is worth reading, rather than a name, a rating or a list of tags.
fn holds_puzzle(value: &Value) -> bool {
    let is_row = |value: &Value| match value {
        Value::Array(cells) => cells.len() >= 4,
        Value::String(text) => matches!(split_words(text), Line::Row(_)),
        _ => false,
    };
    match value {
        Value::String(text) => whole_puzzle(text).is_some(),
        Value::Array(values) => {
            values.len() >= 81 || values.iter().filter(|it| is_row(it)).count() >= 3 || values.iter().any(holds_puzzle)
        }
        Value::Object(fields) => fields.values().any(holds_puzzle),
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
        source.allowance = MOST_VALUE_BYTES;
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
                    let too_long = format!("this JSON value is longer than the limit of {MOST_VALUE_BYTES} bytes");
                    let cause = cause.map_or(too_long, |cause| format!("bad JSON that starts here: {cause}"));
                    *self = Self { depth: self.depth, ..Self::default() };
                    // An entry a line is the one layout in which the next can be found.
                    if source.line > line + 1 {
                        rows.add(line, Line::Whole(Err(cause + "; nothing after it can be read")));
                        return Ok(false);
                    }
                    rows.add(line, Line::Whole(Err(cause)));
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
                // Python writes its strings in single quotes.
                let value = serde_json::from_slice(&word)
                    .unwrap_or_else(|_| String::from_utf8_lossy(&word).trim_matches('\'').into());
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
        (self.depth, self.has_rows, self.is_list) = (self.depth + 1, false, false);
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
        let no_puzzle = || Line::Whole(Err("this value is no puzzle".into()));
        match value {
            Value::Array(values) => {
                self.open();
                values.iter().for_each(|value| self.value(value, line, splitter, rows));
                self.close(line, splitter, rows);
            }
            Value::Object(fields) => {
                let before = rows.ready.len();
                let is_answer = |name: &str| SOLUTION_HEADINGS.iter().any(|it| name.to_lowercase().contains(it));
                for (_, value) in
                    fields.iter().filter(|(name, value)| (!is_answer(name) || fields.len() == 1) && holds_puzzle(value))
                {
                    match value.as_str().and_then(whole_puzzle) {
                        Some(whole) => rows.add(line, whole),
                        None => self.value(value, line, splitter, rows),
                    }
                }
                if rows.ready.len() == before {
                    rows.add(line, Line::Whole(Err("this object holds no puzzle".into())));
                }
            }
            Value::String(text) if text.chars().count() > 2 => {
                let read = split_words(text);
                self.row.drain(..).for_each(|_| rows.add(line, no_puzzle()));
                self.is_list |= matches!(read, Line::Whole(_));
                rows.add(line, if matches!(read, Line::Text(_)) { no_puzzle() } else { read });
            }
            _ if self.is_list => rows.add(line, no_puzzle()),
            _ if self.row.len() == MOST_CELLS => (),
            Value::String(text) => self.row.push(text.clone()),
            Value::Null => self.row.push(".".into()),
            other => self.row.push(other.to_string()),
        }
    }
}
