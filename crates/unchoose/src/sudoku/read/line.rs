//! What one line of text is.

use super::cells::{self, Written, is_digit_or_blank};
use crate::sudoku::Grid;
use crate::sudoku::grid::SIDES;

/// More cells than this are no row, so they are meant as a whole puzzle.
const LONGEST_ROW: usize = 30;
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
const PUZZLE_HEADINGS: [&str; 7] = ["puzzle", "quiz", "question", "problem", "sudoku", "board", "grid"];
pub(super) const SOLUTION_HEADINGS: [&str; 3] = ["solution", "solved", "answer"];

pub(super) enum Line {
    Blank,
    /// A comment, or the frame of a grid.
    Ignored,
    /// Words, such as a title.
    Text(String),
    Row(Vec<Written>),
    Whole(Result<Grid, String>),
}

pub(super) struct Splitter {
    /// One for each of the delimiters, made when it is first needed.
    parsers: [Option<csv_core::Reader>; 3],
    /// The columns that a table's heading names.
    puzzles: Option<usize>,
    solutions: Option<usize>,
}

impl Splitter {
    pub fn new() -> Self {
        Self { parsers: [None, None, None], puzzles: None, solutions: None }
    }

    pub fn has_later_column(&self) -> bool {
        self.puzzles.is_some_and(|column| column > 0) || self.solutions == Some(0)
    }

    pub fn split(&mut self, text: &str) -> Line {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_matches(' ').is_empty() {
            return Line::Blank;
        }
        if ["#", "//", "%", "<!--", "```"]
            .iter()
            .any(|mark| text.trim_start_matches([' ', '\t', '"']).starts_with(mark))
        {
            return Line::Ignored;
        }
        if let Some(row) = text.trim().strip_prefix('|').and_then(|row| row.strip_suffix('|'))
            && let fields = Vec::from_iter(row.split('|').map(str::trim))
            && SIDES.contains(&fields.len())
            && fields.iter().all(|field| field.len() <= 1)
        {
            // A row of a Markdown table, in which a cell may be empty.
            return self.split_fields(&fields);
        }
        let count = |kind: usize| text.bytes().filter(|&byte| byte == DELIMITERS[kind]).count();
        match (0..DELIMITERS.len()).rev().max_by_key(|&kind| count(kind)).filter(|&kind| count(kind) > 0) {
            Some(kind) => {
                let fields = self.fields(kind, text);
                self.split_fields(&fields.iter().map(|field| field.trim()).collect::<Vec<_>>())
            }
            None => split_words(text),
        }
    }

    /// A record of a table, or a row of a spreadsheet or of JSON.
    pub fn split_fields(&mut self, fields: &[&str]) -> Line {
        let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        let named = self.puzzles.and_then(|column| whole_puzzle(fields.get(column)?));
        let mut others =
            fields.iter().enumerate().filter(|&(column, _)| self.puzzles.is_none() && self.solutions != Some(column));
        if let Some(whole) = named.or_else(|| others.find_map(|(_, field)| whole_puzzle(field))) {
            return whole;
        }
        let cells = spreadsheet_row(fields).filter(|cells| cells.len() >= SIDES[0] && are_cells(cells));
        if let Some(cells) = cells {
            return row_or_whole(cells);
        } else if filled.is_empty() {
            return Line::Blank;
        }
        let headed = |names: &[&str]| {
            let is_named = |field: String| {
                field.chars().all(|it| it.is_alphabetic() || " _".contains(it))
                    && names.iter().any(|name| field.starts_with(name))
            };
            fields.iter().position(|field| filled.len() > 1 && is_named(field.to_lowercase()))
        };
        match (headed(&PUZZLE_HEADINGS), headed(&SOLUTION_HEADINGS)) {
            (None, None) if self.puzzles.or(self.solutions).is_some() => {
                let place = self.puzzles.map_or("this record".into(), |column| format!("column {}", column + 1));
                Line::Whole(Err(format!("{place} should hold a puzzle, but doesn't")))
            }
            (None, None) if filled.len() == 1 || filled.iter().all(|field| field.chars().all(is_digit_or_blank)) => {
                split_words(&filled.join(" "))
            }
            (puzzles, solutions) => {
                // "Sudoku of the day, easy" is a title.
                let is_heading = solutions.is_some() || puzzles.is_some_and(|column| !fields[column].contains(' '));
                (self.puzzles, self.solutions) = if is_heading { (puzzles, solutions) } else { (None, None) };
                Line::Text(filled.join(" "))
            }
        }
    }

    fn fields(&mut self, kind: usize, text: &str) -> Vec<String> {
        let parser = self.parsers[kind]
            .get_or_insert_with(|| csv_core::ReaderBuilder::new().delimiter(DELIMITERS[kind]).build());
        parser.reset();
        let (mut bytes, mut ends) = (vec![0; text.len() + 1], vec![0; text.len() + 2]);
        let (_, _, written, fields) = parser.read_record(text.as_bytes(), &mut bytes, &mut ends);
        // Empty input tells the parser that the record ends.
        let (.., last) = parser.read_record(&[], &mut bytes[written..], &mut ends[fields..]);
        let starts = std::iter::once(0).chain(ends.iter().copied());
        starts
            .zip(&ends[..fields + last])
            .map(|(start, &end)| String::from_utf8_lossy(&bytes[start..end]).into())
            .collect()
    }
}

/// The fields as cells. One that is no cell, among digits, still leaves the line a row, with a fault.
fn spreadsheet_row(fields: &[&str]) -> Option<Vec<Written>> {
    let cells: Vec<Option<Written>> = fields.iter().map(|field| Written::of(field, fields.len())).collect();
    let digits = cells.iter().filter(|cell| matches!(cell, Some(Written::Symbol('1'..='9')))).count();
    let most_faults = usize::from(digits >= 2 && fields.len() >= 9);
    let or_faulty = |cell: &Option<Written>| cell.unwrap_or(Written::Symbol(char::REPLACEMENT_CHARACTER));
    (cells.iter().filter(|cell| cell.is_none()).count() <= most_faults).then(|| cells.iter().map(or_faulty).collect())
}

/// A line without delimiters, or one field.
pub(super) fn split_words(text: &str) -> Line {
    let text = text.split('#').next().unwrap_or_default().replace('…', "...");
    if let Some(whole) = text.split(|it: char| it.is_whitespace() || ":\"'".contains(it)).find_map(long_word) {
        return whole;
    }
    if is_date(text.trim()) {
        return Line::Text(text);
    }
    let is_gap = |symbol: char| symbol.is_whitespace() || matches!(symbol, '|' | '!' | '/' | '"' | '\'' | '─'..='╿');
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let symbols: Vec<char> = words.concat().chars().collect();
    let is_dashed_row = symbols.iter().all(|&symbol| symbol == '-') && SIDES.contains(&symbols.len());
    let is_frame =
        !symbols.iter().any(|symbol| symbol.is_alphanumeric()) && symbols.iter().any(|&it| "-=+".contains(it));
    if symbols.is_empty() || is_frame && !is_dashed_row {
        return Line::Ignored;
    }

    let is_a_word_a_cell = SIDES.iter().any(|side| [*side, side * side].contains(&words.len()));
    // Nine words of nine digits are the rows of a full grid, unless they are all "any digit".
    let are_full_rows = words.len().pow(2) == symbols.len() && words.iter().any(|word| !word.as_bytes().is_sorted());
    let cells: Option<Vec<Written>> = words.iter().map(|word| Written::of(word, words.len())).collect();
    let is_evenly_spaced = words.iter().all(|word| word.len() == words[0].len());
    match cells.filter(|cells| is_a_word_a_cell && !are_full_rows && are_cells(cells)) {
        Some(cells) => row_or_whole(cells),
        None => {
            let cells: Vec<Written> = symbols.into_iter().map(Written::Symbol).collect();
            let has_letters = cells.iter().any(|cell| matches!(cell, Written::Symbol(it) if !is_digit_or_blank(*it)));
            let is_row = are_cells(&cells) && (is_evenly_spaced || !has_letters);
            if is_row { row_or_whole(cells) } else { Line::Text(text.trim().into()) }
        }
    }
}

pub(super) fn whole_puzzle(field: &str) -> Option<Line> {
    let line = (field.len() >= 16).then(|| split_words(field))?;
    match line {
        Line::Row(cells) if cells.len() == 16 && super::rows::is_small_puzzle(&cells) => Some(whole(&cells)),
        Line::Whole(_) => Some(line),
        _ => None,
    }
}

fn is_date(text: &str) -> bool {
    let parts = text.split(['-', '/', '.']).map(|part| part.parse::<u16>().is_ok().then_some(part.len()));
    text.len() == 10 && matches!(parts.collect::<Option<Vec<_>>>().as_deref(), Some([4, 2, 2] | [2, 2, 4]))
}

/// A puzzle as one word. Whatever else is on its line is a name or a comment.
fn long_word(word: &str) -> Option<Line> {
    let is_long =
        word.len() > LONGEST_ROW && word.chars().any(|it| !"-=+*|_".contains(it) && !('─'..='╿').contains(&it));
    let cells: Vec<Written> =
        is_long.then_some(word)?.chars().filter(|it| !"|/".contains(*it)).map(Written::Symbol).collect();
    let is_frame = word.contains("---") && !word.chars().any(char::is_alphanumeric);
    // This is a puzzle with blanks of an unknown kind, rather than a title.
    let has_odd_blanks = cells.len() == 81 && word.chars().all(char::is_alphanumeric);
    (cells.len() > LONGEST_ROW && !is_frame && (are_cells(&cells) || has_odd_blanks)).then(|| whole(&cells))
}

/// Whether these are meant as cells, even if a few are mistyped, rather than as words.
fn are_cells(cells: &[Written]) -> bool {
    let symbols = cells.iter().filter_map(|cell| if let Written::Symbol(symbol) = cell { Some(*symbol) } else { None });
    let strangers = symbols.clone().filter(|&symbol| !is_digit_or_blank(symbol));
    let is_large = cells.len() >= 200 || (14..=27).contains(&cells.len());
    let has_one_case = !(strangers.clone().any(char::is_lowercase) && strangers.clone().any(char::is_uppercase));
    let strangers = strangers.filter(|symbol| !(is_large && has_one_case && symbol.is_ascii_alphabetic()));
    4 * strangers.count() <= symbols.count()
}

fn row_or_whole(cells: Vec<Written>) -> Line {
    if cells.len() > LONGEST_ROW && cells.iter().any(|&cell| cell != Written::Nothing) {
        whole(&cells)
    } else {
        Line::Row(cells)
    }
}

fn whole(cells: &[Written]) -> Line {
    Line::Whole(cells::grid(cells).map_err(|(_, cause)| cause))
}
