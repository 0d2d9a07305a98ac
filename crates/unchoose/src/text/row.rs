//! One line as fields, words and cells.
//!
//! ```text
//! line     "5";3;;[7 .]
//! fields    5 │ 3 │   │ [7 .]      apart by the delimiter, and perhaps empty
//! words     5   3       7   .      without punctuation
//! cells     5   3   ""  7   .      the words, and the empty fields
//! ```

use super::ReadError;

/// Stands between a row's fields, whatever stood there in the text.
pub(super) const BETWEEN: char = '\u{1f}';
const DELIMITERS: [char; 3] = ['\t', ';', ','];
const COMMENT_MARKS: [&str; 5] = ["#", "//", "%", "<!--", "```"];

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
        Self { line, text, is_entry: false }
    }

    /// Splits at `delimiter` if the line has it, and otherwise at the first one that follows a field.
    pub fn split(line: usize, text: &str, delimiter: Option<char>) -> Self {
        // Word processors turn three dots into one character.
        let spelled_out = text.contains('…').then(|| text.replace('…', "..."));
        let text = spelled_out.as_deref().unwrap_or(text);
        if let Some(boxes) = boxes(text.trim()) {
            return Self::of(line, boxes.filter(|field| !field.is_empty()).map(str::trim));
        }
        match delimiter.filter(|&known| text.contains(known)).or_else(|| first_delimiter(text)) {
            None => Self::of(line, [text.trim()]),
            Some(delimiter) if text.contains('"') => Self::of(line, quoted_fields(text, delimiter)),
            Some(delimiter) => Self::of(line, text.split(delimiter).map(str::trim)),
        }
    }

    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.text.split(BETWEEN)
    }

    pub fn is_delimited(&self) -> bool {
        self.text.contains(BETWEEN)
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        words(&self.text)
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        self.fields().flat_map(|field| field.is_empty().then_some("").into_iter().chain(words(field)))
    }

    /// The characters of its words.
    pub fn symbols(&self) -> impl Iterator<Item = char> + Clone {
        self.words().flat_map(str::chars)
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    /// The row with other cells.
    pub fn with(&self, cells: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self { is_entry: self.is_entry, ..Self::of(self.line, cells) }
    }

    /// The row with a cell for each character.
    pub fn spelled_out(&self) -> Self {
        self.with(self.cells().flat_map(|cell| cell.is_empty().then_some("").into_iter().chain(cell.matches(|_| true))))
    }

    pub fn has_comment_mark(&self) -> bool {
        let start = self.text.trim_start_matches([BETWEEN, '"']);
        !self.is_entry && COMMENT_MARKS.iter().any(|mark| start.starts_with(mark))
    }

    /// Whether it is empty or a line of a frame. It may still be a row, if blanks are written so.
    pub fn is_rule(&self) -> bool {
        let has_dashes = self.text.contains("--");
        let is_mark = |symbol| "-=+*_~#".contains(symbol) || has_dashes && ".:'".contains(symbol);
        !self.is_entry && self.symbols().all(is_mark) && !self.text.contains("..")
    }

    /// Whether it is a count, the size of a square such as `4 4`, or a date, any of which may head a file.
    pub fn is_caption(&self) -> bool {
        match self.short_numbers()[..] {
            [_] => true,
            [height, width] => height == width,
            [first, second, third] => matches!([first.len(), second.len(), third.len()], [4, 2, 2] | [2, 2, 4]),
            _ => false,
        }
    }

    /// The two numbers of a line such as `3 4` or `3x4`.
    pub fn size(&self) -> Option<[usize; 2]> {
        let [height, width] = self.short_numbers()[..] else { return None };
        Some([height.parse().ok()?, width.parse().ok()?])
    }

    /// The first four, if it starts with nothing else.
    fn short_numbers(&self) -> Vec<&str> {
        let pieces = self.text.trim_matches(BETWEEN).split([BETWEEN, ' ', 'x', '×', '-', '/', '.']).take(4);
        let is_short_number = |piece: &str| piece.len() <= 8 && piece.parse::<u32>().is_ok();
        if !self.is_entry && pieces.clone().all(is_short_number) { pieces.collect() } else { Vec::new() }
    }

    /// Whether some of its bytes were no text.
    pub fn is_garbled(&self) -> bool {
        self.text.contains([char::REPLACEMENT_CHARACTER, '\0'])
    }

    pub fn fault(&self, cause: impl ToString) -> ReadError {
        if self.is_garbled() { ReadError::encoding(self.line) } else { ReadError::new(self.line, cause) }
    }
}

/// A number from 0 up, also as spreadsheets and NumPy write it: `5.0`, `5.` or `5.0e+00`.
pub fn whole_number(cell: &str) -> Option<usize> {
    let float = || {
        let number: f64 = cell.parse().ok().filter(|_| cell.starts_with(|it: char| it.is_ascii_digit()))?;
        (cell.get(1..)?.contains('.') && number.fract() == 0.0 && number < 1e15).then_some(number as usize)
    };
    cell.parse().ok().or_else(float)
}

/// Tells a remark in a list of entries from a line that stands in the place of an entry.
#[derive(Default)]
pub struct Titles {
    /// The letters of the last title's first word. Later entries may have titles like it.
    start: Option<String>,
}

impl Titles {
    pub fn is_remark(&mut self, prose: &Row, is_within_list: bool) -> bool {
        let start: String = prose.words().take(1).flat_map(str::chars).filter(|it| it.is_alphabetic()).collect();
        let is_sentence = prose.text.contains(": ") || prose.text.trim_end_matches(BETWEEN).ends_with(['.', ':']);
        let is_like_title = self.start.as_ref() == Some(&start);
        if !is_within_list {
            self.start = Some(start);
        }
        !prose.is_entry && (!is_within_list || is_sentence || is_like_title)
    }
}

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let is_punctuation = |symbol: char| {
        matches!(symbol, BETWEEN | ',' | ';' | '|' | '"' | '[' | ']' | '{' | '}' | '(' | ')' | '─'..='╿')
            || symbol.is_whitespace()
    };
    text.split(is_punctuation).map(unquoted).filter(|word| !word.is_empty())
}

/// A lone apostrophe stays.
pub fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// The fields of `| a |   | c |` or `[a][ ][c]`.
fn boxes(text: &str) -> Option<impl Iterator<Item = &str>> {
    let is_boxed = text.starts_with('|') && text.trim_end_matches('.').ends_with('|')
        || text.starts_with('[') && text.ends_with(']') && text.contains("][");
    is_boxed.then(|| text.trim_end_matches('.').split(['|', '[', ']']))
}

fn first_delimiter(text: &str) -> Option<char> {
    let start = text.trim_start_matches(|it: char| it.is_whitespace() || DELIMITERS.contains(&it));
    let after_quotes = start.strip_prefix('"').and_then(|rest| rest.split_once('"')).map_or(start, |(_, rest)| rest);
    let first = |text: &str| text.chars().find(|it| DELIMITERS.contains(it));
    first(after_quotes).or_else(|| first(&text[..text.len() - start.len()]))
}

fn quoted_fields(text: &str, delimiter: char) -> Vec<String> {
    let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
    let mut bytes = vec![0; text.len() + 1];
    let mut ends = vec![0; text.matches(delimiter).count() + 2];
    let (_, _, written, fields) = parser.read_record(text.as_bytes(), &mut bytes, &mut ends);
    // Empty input tells the parser that the record ends.
    let (.., last) = parser.read_record(&[], &mut bytes[written..], &mut ends[fields..]);
    let starts = std::iter::once(0).chain(ends.iter().copied());
    let field = |(start, &end)| unquoted(String::from_utf8_lossy(&bytes[start..end]).trim()).to_owned();
    starts.zip(&ends[..fields + last]).map(field).collect()
}
