//! What one line of text is.

use super::cells::{self, Written, is_digit_or_blank};
use crate::sudoku::Grid;
use crate::sudoku::grid::SIDES;

/// More cells than this are no row, so they are meant as a whole puzzle.
const LONGEST_ROW: usize = 30;
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];
const PUZZLE_HEADINGS: [&str; 7] = ["puzzle", "quiz", "question", "problem", "sudoku", "board", "grid"];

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
    /// The column that a heading says holds the puzzles.
    column: Option<usize>,
}

impl Splitter {
    pub fn new() -> Self {
        Self { parsers: [None, None, None], column: None }
    }

    pub fn has_later_column(&self) -> bool {
        self.column.is_some_and(|column| column > 0)
    }

    pub fn split(&mut self, text: &str) -> Line {
        let text = text.trim_start_matches('\u{feff}');
        if text.trim_matches(' ').is_empty() {
            return Line::Blank;
        }
        if ["#", "//", "%"].iter().any(|mark| text.trim_start_matches([' ', '\t', '"']).starts_with(mark)) {
            return Line::Ignored;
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
        if let Some(whole) = self.column.and_then(|column| whole_puzzle(fields.get(column)?)) {
            return whole;
        }
        if let Some(whole) = filled.iter().find_map(|field| whole_puzzle(field)) {
            let missing = |column| Line::Whole(Err(format!("column {} should hold a puzzle, but doesn't", column + 1)));
            return self.column.map_or(whole, missing);
        }
        let cells: Option<Vec<Written>> = fields.iter().map(|field| Written::of(field, fields.len())).collect();
        match (cells.filter(|cells| cells.len() >= SIDES[0] && are_cells(cells)), &filled[..]) {
            (_, []) if fields.len() < SIDES[0] => Line::Blank,
            (Some(cells), _) => row_or_whole(cells),
            (None, [only]) => split_words(only),
            (None, _) => {
                let names_puzzles = |field: &&str| {
                    let field = field.to_lowercase();
                    PUZZLE_HEADINGS
                        .iter()
                        .any(|name| field.strip_prefix(name).is_some_and(|rest| ["", "s", "zes"].contains(&rest)))
                };
                self.column = fields.iter().position(names_puzzles).or(self.column);
                let has_only_numbers = filled.iter().all(|field| field.chars().all(is_digit_or_blank));
                if has_only_numbers { split_words(&filled.join(" ")) } else { Line::Text(filled.join(" ")) }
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
    (cells.len() > LONGEST_ROW && !is_frame && are_cells(&cells)).then(|| whole(&cells))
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
