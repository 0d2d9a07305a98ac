//! Any text as a stream of rows. The form is decided once for each line, or for all that a line's
//! brackets hold.

use std::io::{self, BufRead, Read};

use json_event_parser::LowLevelJsonParser;

use super::nesting::Nesting;
use super::table::Table;
use super::tokens::{Lexer, brackets_start, is_json};
use super::{InputFormat, Lines, ReadError, Record, Row, Vocabulary};

/// Brackets open within so many bytes of a line's start.
const START_BYTES: usize = 256;
/// What parses as JSON for so many bytes is JSON.
const JSON_BYTES: usize = 1 << 16;
/// A string in brackets may be this long even where a line may not, as a picture beside a puzzle
/// is.
const VALUE_BYTES: usize = 1 << 20;
/// An object's records wait for its end, up to so many, so that a broken one is one fault.
const RECORDS_HELD: usize = 1000;

/// The brackets that are being read.
struct Bracketed {
    lexer: Lexer,
    first_line: usize,
    /// That of the last token.
    last_line: usize,
}

pub struct Records {
    vocabulary: &'static Vocabulary,
    format: InputFormat,
    /// Of a line, or of a row in brackets.
    most_bytes: usize,
    table: Table,
    /// From Excel's `sep=;`.
    delimiter: Option<char>,
    bracketed: Option<Bracketed>,
    nesting: Nesting,
    is_after_brackets: bool,
    has_ended: bool,
}

/// The records of a whole text.
pub fn records(
    text: &str,
    vocabulary: &'static Vocabulary,
    format: InputFormat,
) -> impl Iterator<Item = Record> {
    let mut lines = Lines::new(text.as_bytes());
    let mut records = Records::new(vocabulary, format, text.len());
    std::iter::from_fn(move || {
        records
            .next(&mut lines)
            .expect("reading a slice can't fail")
    })
}

impl Records {
    pub fn new(vocabulary: &'static Vocabulary, format: InputFormat, most_bytes: usize) -> Self {
        Self {
            vocabulary,
            format,
            most_bytes,
            table: Table::default(),
            delimiter: None,
            bracketed: None,
            nesting: Nesting::new(vocabulary, format, most_bytes),
            is_after_brackets: false,
            has_ended: false,
        }
    }

    /// Whether the next line is a record by itself, so that a caller may take it past this reader.
    #[inline]
    pub fn is_between_lines(&self) -> bool {
        self.bracketed.is_none()
            && self.nesting.records.is_empty()
            && !self.is_after_brackets
            && !self.has_ended
    }

    pub fn has_heading(&self) -> bool {
        self.table.heading.is_some()
    }

    /// Whether a line's first field is data, as far as any heading says.
    #[inline]
    pub fn wants_first_field(&self) -> bool {
        self.table.wants_first_field(self.format)
    }

    pub fn next(&mut self, lines: &mut Lines<impl Read>) -> io::Result<Option<Record>> {
        loop {
            let is_held = self.nesting.is_in_object() && self.nesting.records.len() < RECORDS_HELD;
            if !is_held && let Some(record) = self.nesting.records.pop_front() {
                return Ok(Some(record));
            } else if self.has_ended {
                return Ok(None);
            }
            match self.bracketed.take() {
                Some(bracketed) => self.read_token(bracketed, lines)?,
                None => self.read_line(lines)?,
            }
        }
    }

    fn read_line(&mut self, lines: &mut Lines<impl Read>) -> io::Result<()> {
        let Some(start) = lines.peek(START_BYTES)? else {
            self.has_ended = true;
            return Ok(());
        };
        if std::mem::take(&mut self.is_after_brackets) {
            let is_punctuation = |byte: &&u8| b" \t,;".contains(byte);
            match start.iter().take_while(is_punctuation).count() {
                all if all == start.len() && all < START_BYTES => lines.skip_line()?,
                some if matches!(start.get(some), Some(b']' | b'}')) => {
                    self.nesting.records.push_back(Record::Fault(ReadError::new(
                        lines.number,
                        "a bracket too many is closed",
                    )));
                    lines.skip_line()?;
                }
                some => lines.consume(some),
            }
        } else if let Some(at) = brackets_start(start) {
            let is_alone = start[..at].trim_ascii().is_empty();
            lines.consume(at);
            let is_json = self.format.is_json() || is_alone && starts_json(lines)?;
            let lexer = if is_json {
                Lexer::Json(LowLevelJsonParser::new())
            } else {
                Lexer::Code {
                    lines_are_rows: !is_alone,
                }
            };
            self.bracketed = Some(Bracketed {
                lexer,
                first_line: lines.number,
                last_line: lines.number,
            });
        } else {
            let number = lines.number;
            let line = lines.peek(self.most_bytes + 1)?.unwrap_or_default();
            if line.len() > self.most_bytes {
                self.nesting
                    .records
                    .push_back(Record::Fault(ReadError::too_long(number, self.most_bytes)));
            } else {
                self.add_line(number, &String::from_utf8_lossy(line));
            }
            lines.skip_line()?;
        }
        Ok(())
    }

    fn add_line(&mut self, number: usize, text: &str) {
        let mut add = |row| {
            let row = self.table.pass(row, self.vocabulary, self.format);
            self.nesting
                .records
                .push_back(row.map_or(Record::End, Record::Row));
        };
        if let Some(delimiter) = declared_delimiter(text) {
            self.delimiter = Some(delimiter);
        } else if text.chars().all(|it| it.is_whitespace() && it != '\t') {
            self.nesting.records.push_back(Record::Blank);
        } else if text.starts_with(char::is_alphabetic) && text.trim_end().ends_with(" =") {
            // A declaration, whose brackets open on the next line.
            self.nesting.records.push_back(Record::End);
        } else if is_latex(text) {
            let rows = text
                .split(r"\\")
                .map(without_commands)
                .filter(|row| !row.trim().is_empty());
            rows.for_each(|row| add(Row::of(number, row.split('&').map(str::trim))));
        } else {
            add(Row::split(number, text, self.delimiter));
        }
    }

    fn read_token(
        &mut self,
        mut bracketed: Bracketed,
        lines: &mut Lines<impl Read>,
    ) -> io::Result<()> {
        let most_bytes = self.most_bytes.max(VALUE_BYTES);
        let mut is_ending = false;
        let fault = loop {
            let (taken, token) = match bracketed.lexer.next(lines.buffered(), is_ending) {
                Ok(lexed) => lexed,
                Err(_) if is_ending && lines.buffered().trim_ascii().is_empty() => {
                    break format!(
                        "the text is cut short: the brackets of line {} aren't closed",
                        bracketed.first_line
                    );
                }
                Err(cause) => break cause,
            };
            let before_token = &lines.buffered()[..taken];
            let line_ends = memchr::memchr_iter(b'\n', before_token).count();
            let added = token.map(|token| self.nesting.add(lines.number + line_ends, token));
            lines.consume(taken);
            match added {
                Some(Ok(())) => {
                    bracketed.last_line = lines.number;
                    self.is_after_brackets = !self.nesting.is_open();
                    self.bracketed = self.nesting.is_open().then_some(bracketed);
                    return Ok(());
                }
                Some(Err(cause)) => break cause,
                None if taken > 0 => (),
                None if lines.buffered().len() > most_bytes => {
                    break ReadError::too_long(0, most_bytes).cause;
                }
                None if is_ending => break "the text is cut short".into(),
                None => is_ending = !lines.refill_for_retry()?,
            }
        };
        self.give_up(&bracketed, fault, lines)
    }

    /// With an entry on each line the next can be found. In any other layout nothing more is read.
    fn give_up(
        &mut self,
        bracketed: &Bracketed,
        mut cause: String,
        lines: &mut Lines<impl Read>,
    ) -> io::Result<()> {
        if self.nesting.is_in_object() {
            self.nesting.records.clear();
        }
        self.nesting.abandon();
        if bracketed.last_line > bracketed.first_line {
            self.has_ended = true;
            cause += "; nothing after this line is read";
        } else if lines.number == bracketed.first_line {
            lines.skip_line()?;
        }
        self.nesting
            .records
            .push_back(Record::Fault(ReadError::new(bracketed.last_line, cause)));
        Ok(())
    }
}

fn starts_json(lines: &mut Lines<impl Read>) -> io::Result<bool> {
    loop {
        let start = &lines.buffered()[..lines.buffered().len().min(JSON_BYTES)];
        match is_json(start) {
            Some(is_json) => return Ok(is_json),
            None if start.len() == JSON_BYTES || !lines.refill_for_retry()? => return Ok(true),
            None => (),
        }
    }
}

/// Excel's `sep=;`.
pub fn declared_delimiter(line: &str) -> Option<char> {
    let declared = line.trim_matches('"').strip_prefix("sep=")?;
    declared.chars().next().filter(|it| {
        it.is_ascii() && !it.is_alphanumeric() && declared.trim_matches(*it).is_empty()
    })
}

fn is_latex(line: &str) -> bool {
    let has_many_cells = line.matches('&').nth(2).is_some() && !line.contains("://");
    let starts_with_command = line
        .trim_start_matches([' ', '$'])
        .strip_prefix('\\')
        .is_some_and(|it| it.starts_with(char::is_alphabetic));
    starts_with_command || line.contains('&') && line.contains(r"\\") || has_many_cells
}

/// Drops `\hline` and `\textbf`, and `\begin{array}{|c|c|}` with its arguments.
fn without_commands(text: &str) -> String {
    let mut pieces = text.split('\\');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for command in pieces {
        let mut rest = command.trim_start_matches(char::is_alphabetic);
        if ["begin", "end", "cline"]
            .iter()
            .any(|name| command.starts_with(name))
        {
            rest = rest.rsplit_once('}').map_or(rest, |(_, after)| after);
        }
        kept += rest;
    }
    kept.replace('$', "")
}
