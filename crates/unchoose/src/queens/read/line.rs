//! What one line is to a reader of boards.

use crate::text::{Kind, ReadError, Row, Vocabulary, sheet, whole_number};

/// Of a long line, so many words or symbols show its kind.
const JUDGED: usize = 100;

pub(super) static VOCABULARY: Vocabulary = Vocabulary {
    wanted: &["board", "grid", "queen", "solution"],
    unwanted: &[],
    is_cell: |text| text.chars().nth(1).is_none() || truth(text).is_some(),
    judge: |row| match row.width() {
        _ if is_prose(row) => Kind::Other,
        1 => Kind::RowOfGrid,
        _ => Kind::Entry,
    },
    names_may_be_data: false,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Queen,
    Blocked,
    /// A sign that some use for an open square and some for a blocked one.
    Unclear(char),
}

pub(super) enum Line {
    /// A comment, or a lone bracket.
    Ignored,
    /// Words, such as a title.
    Prose(Row),
    /// With one square or column in each cell.
    Row(Row),
}

pub(super) fn classify(row: Row) -> Line {
    if !sheet::is_empty(&row) && row.words().all(|word| truth(word).is_some()) {
        return Line::Row(row.with(row.words().filter_map(truth)));
    }
    let is_punctuation = sheet::is_empty(&row) && !row.is_delimited() && !row.is_entry;
    let has_label =
        row.words().next().and_then(whole_number).is_some() && row.words().nth(1).is_some();
    if is_punctuation || is_comment(&row) {
        Line::Ignored
    } else if is_prose(&row) {
        Line::Prose(row)
    } else if has_label || is_numbers(&row) {
        Line::Row(row)
    } else {
        Line::Row(row.spelled_out())
    }
}

/// Whether most of its words are numbers. `[]` has the columns of the board of size 0.
pub(super) fn is_numbers(row: &Row) -> bool {
    let words = row.words().take(JUDGED);
    row.text == "[]"
        || row.is_caption()
        || 2 * words.clone().filter_map(whole_number).count() > words.count()
}

/// The square that a boolean stands for.
fn truth(word: &str) -> Option<&'static str> {
    [("true", "Q"), ("false", ".")]
        .into_iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
        .map(|(_, square)| square)
}

/// `# . Q .` is no comment, but a row.
fn is_comment(row: &Row) -> bool {
    row.has_comment_mark()
        && !(row.text.starts_with('#') && row.symbols().all(|symbol| "#Qq♛♕".contains(symbol)))
}

/// Words that can't be a damaged row or line of columns.
fn is_prose(row: &Row) -> bool {
    let is_word = |word: &str| {
        word.contains(['=', ':']) || word.chars().filter(|it| it.is_alphabetic()).count() > 1
    };
    row.text == "{}"
        || row.words().take(JUDGED).any(is_word) && !is_mostly_squares(row) && !is_numbers(row)
}

fn is_mostly_squares(row: &Row) -> bool {
    let symbols = row.symbols().take(JUDGED);
    let words = row.words().take(JUDGED);
    let squares = symbols
        .clone()
        .filter_map(|symbol| cell(symbol.encode_utf8(&mut [0; 4])))
        .count();
    let lone_squares = words.clone().filter_map(cell).count();
    2 * squares > symbols.count() || lone_squares > words.count().div_ceil(2)
}

pub(super) fn cell(text: &str) -> Option<Cell> {
    match text {
        "" | "." | "·" | "_" | "-" => Some(Cell::Open),
        "Q" | "q" | "♛" | "♕" => Some(Cell::Queen),
        "X" | "x" | "×" => Some(Cell::Blocked),
        "#" | "*" | "+" | "o" | "O" => text.parse().ok().map(Cell::Unclear),
        _ => [Cell::Open, Cell::Queen].get(whole_number(text)?).copied(),
    }
}

pub(super) fn cells(row: &Row) -> Result<Vec<Cell>, ReadError> {
    let no_square = |text: &str| {
        row.fault(format!("'{text}' is no square: write Q for a queen, X for a blocked square and . for an open one"))
    };
    row.cells()
        .map(|text| cell(text).ok_or_else(|| no_square(text)))
        .collect()
}
