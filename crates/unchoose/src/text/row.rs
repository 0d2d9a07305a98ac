//! One line as fields, words and cells.
//!
//! ```text
//! line     "5";3;;[7 .]
//! fields    5 │ 3 │   │ [7 .]      apart by the delimiter, and perhaps empty
//! words     5   3       7   .      without punctuation
//! cells     5   3   ""  7   .      the words, and the empty fields
//! ```

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::ReadError;
use super::cells::{BETWEEN, Cells, unquoted};

const DELIMITERS: [char; 3] = ['\t', ';', ','];
const COMMENT_MARKS: [&str; 5] = ["#", "//", "%", "<!--", "```"];
const SPREADSHEET_ERRORS: [&str; 7] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub text: String,
    /// Its place in a table or a list makes it data, whatever it says.
    pub is_entry: bool,
}

impl Row {
    pub fn of(line: usize, fields: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut text = String::new();
        for field in fields {
            text += field.as_ref();
            text.push(BETWEEN);
        }
        text.pop();
        Self {
            line,
            text,
            is_entry: false,
        }
    }

    /// Splits at `delimiter` if the line has it, and otherwise at the first one that follows a
    /// field.
    pub fn split(line: usize, text: &str, delimiter: Option<char>) -> Self {
        // Word processors turn three dots into one character.
        let spelled_out = text.contains('…').then(|| text.replace('…', "..."));
        let text = spelled_out.as_deref().unwrap_or(text);
        if let Some(boxes) = boxes(text.trim()) {
            return Self::of(line, boxes.filter(|field| !field.is_empty()).map(str::trim));
        }
        match delimiter
            .filter(|&known| text.contains(known))
            .or_else(|| first_delimiter(text))
        {
            None => Self::of(line, [text.trim()]),
            Some(delimiter) if text.contains('"') => Self::of(line, quoted_fields(text, delimiter)),
            Some(delimiter) => Self::of(line, text.split(delimiter).map(str::trim)),
        }
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text.split([BETWEEN])
    }

    pub fn is_delimited(&self) -> bool {
        self.text.contains(BETWEEN)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> + Clone {
        Cells::of(&self.text)
    }

    /// The characters of its words.
    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.words().flat_map(str::chars)
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    /// The number of empty fields at its end.
    pub fn right_margin(&self) -> usize {
        self.fields()
            .rev()
            .take_while(|field| field.is_empty())
            .count()
    }

    /// The row with other cells.
    pub fn with(&self, cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self {
            is_entry: self.is_entry,
            ..Self::of(self.line, cells)
        }
    }

    /// The row with a cell for each character.
    pub fn spelled_out(&self) -> Self {
        let mut text = String::with_capacity(2 * self.text.len());
        for cell in self.cells() {
            cell.chars()
                .for_each(|symbol| text.extend([symbol, BETWEEN]));
            text.extend(cell.is_empty().then_some(BETWEEN));
        }
        text.pop();
        Self { text, ..*self }
    }

    pub fn has_comment_mark(&self) -> bool {
        let start = self.text.trim_start_matches([BETWEEN, '"']);
        let starts_with_any = |marks: &[&str]| marks.iter().any(|mark| start.starts_with(mark));
        !self.is_entry && starts_with_any(&COMMENT_MARKS) && !starts_with_any(&SPREADSHEET_ERRORS)
    }

    /// Whether it is empty or a line of a frame. It may still be a row, if blanks are written so.
    pub fn is_rule(&self) -> bool {
        let has_dashes = self.text.contains("--");
        let is_mark = |symbol| "-=+*_~#".contains(symbol) || has_dashes && ".:'".contains(symbol);
        !self.is_entry && self.symbols().all(is_mark) && !self.text.contains("..")
    }

    /// Whether it is a count, the size of a square such as `4 4`, or a date, any of which may head
    /// a file.
    pub fn is_caption(&self) -> bool {
        match self.short_numbers()[..] {
            [count] => !count.starts_with('0'),
            [height, width] => height == width,
            [first, second, third] => matches!(
                [first.len(), second.len(), third.len()],
                [4, 2, 2] | [2, 2, 4]
            ),
            _ => false,
        }
    }

    /// The two numbers of a line such as `3 4` or `3x4`.
    pub fn size(&self) -> Option<[usize; 2]> {
        let [height, width] = self.short_numbers()[..] else {
            return None;
        };
        Some([height.parse().ok()?, width.parse().ok()?])
    }

    /// The first four, if it starts with nothing else.
    fn short_numbers(&self) -> Vec<&str> {
        let pieces = self
            .text
            .trim_matches(BETWEEN)
            .split([BETWEEN, ' ', 'x', '×', '-', '/', '.'])
            .take(4);
        let is_short_number = |piece: &str| piece.len() <= 8 && piece.parse::<u32>().is_ok();
        if !self.is_entry && pieces.clone().all(is_short_number) {
            pieces.collect()
        } else {
            Vec::new()
        }
    }

    /// Whether some of its bytes were no text.
    pub fn is_garbled(&self) -> bool {
        self.text.contains([char::REPLACEMENT_CHARACTER, '\0'])
    }

    pub fn fault(&self, cause: impl ToString) -> ReadError {
        if self.is_garbled() {
            ReadError::encoding(self.line)
        } else {
            ReadError::new(self.line, cause)
        }
    }
}

/// The fields of `| a |   | c |` or `[a][ ][c]`.
fn boxes(text: &str) -> Option<impl Iterator<Item = &str>> {
    let is_boxed = text.starts_with('|') && text.trim_end_matches('.').ends_with('|')
        || text.starts_with('[') && text.ends_with(']') && text.contains("][");
    is_boxed.then(|| text.trim_end_matches('.').split(['|', '[', ']']))
}

fn first_delimiter(text: &str) -> Option<char> {
    let start = text.trim_start_matches(|it: char| it.is_whitespace() || DELIMITERS.contains(&it));
    let after_quotes = start
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"'))
        .map_or(start, |(_, rest)| rest);
    let first = |text: &str| text.chars().find(|it| DELIMITERS.contains(it));
    first(after_quotes).or_else(|| first(&text[..text.len() - start.len()]))
}

fn quoted_fields(text: &str, delimiter: char) -> Vec<String> {
    thread_local! {
        /// Building a parser takes far longer than a line does.
        static PARSERS: RefCell<BTreeMap<char, csv_core::Reader>> = const { RefCell::new(BTreeMap::new()) };
    }
    let new_parser = || {
        csv_core::ReaderBuilder::new()
            .delimiter(delimiter as u8)
            .build()
    };
    PARSERS.with_borrow_mut(|parsers| {
        parsed_fields(
            parsers.entry(delimiter).or_insert_with(new_parser),
            text,
            delimiter,
        )
    })
}

fn parsed_fields(parser: &mut csv_core::Reader, text: &str, delimiter: char) -> Vec<String> {
    parser.reset();
    let mut bytes = vec![0; text.len() + 1];
    let mut ends = vec![0; text.matches(delimiter).count() + 2];
    let (_, _, written, fields) = parser.read_record(text.as_bytes(), &mut bytes, &mut ends);
    // Empty input tells the parser that the record ends.
    let (.., last) = parser.read_record(&[], &mut bytes[written..], &mut ends[fields..]);
    let starts = std::iter::once(0).chain(ends.iter().copied());
    let field =
        |(start, &end)| unquoted(String::from_utf8_lossy(&bytes[start..end]).trim()).to_owned();
    starts.zip(&ends[..fields + last]).map(field).collect()
}
