//! What one line is to a reader of Sudokus.

use super::cells::{self, Written, is_blank};
use crate::sudoku::Grid;
use crate::sudoku::size::SIDES;
use crate::text::sheet::{self, is_numbered};
use crate::text::{Kind, ReadError, Row, Vocabulary};

/// No line, row in brackets or XML element may be longer than this.
pub(super) const MAX_ENTRY_BYTES: usize = 1 << 16;
/// More cells than this are no row, so they are meant as a whole puzzle.
const LONGEST_ROW: usize = 30;
const SMALLEST_PUZZLE: usize = 16;
pub(super) const MOST_BLANKS_IN_A_NOTE: usize = 8;

pub(super) static VOCABULARY: Vocabulary = Vocabulary {
    wanted: &[
        "puzzle", "quiz", "quizze", "question", "problem", "sudoku", "board", "grid",
    ],
    unwanted: &[
        "solution",
        "solved",
        "answer",
        "final",
        "complete",
        "completed",
    ],
    is_cell: |word| word.chars().count() <= 2 || word.len() < 4 && Written::of(word, 9).is_some(),
    judge,
    names_may_be_data: false,
};

pub(super) enum Line {
    /// A comment, or a part of a frame.
    Ignored,
    /// Words, such as a title.
    Prose,
    /// With one cell in each field.
    Row(Row),
    Puzzles(Vec<Result<Grid, ReadError>>),
}

pub(super) fn classify(row: &Row) -> Line {
    plain(row).unwrap_or_else(|| classify_any(row))
}

/// The commonest lines by far, without the cost of looking for anything else.
fn plain(row: &Row) -> Option<Line> {
    let is_digit = |cell: &str| matches!(cell.as_bytes(), [b'0'..=b'9' | b'.']);
    if let Ok(whole) = row.text.as_bytes().try_into()
        && cells::are_plain(whole)
    {
        return Some(Line::Puzzles(vec![Ok(cells::plain_puzzle(whole))]));
    }
    let cells = if row.text.len() == 9 {
        row.spelled_out()
    } else {
        row.clone()
    };
    (cells.text.len() == 17 && cells.fields().all(is_digit)).then_some(Line::Row(cells))
}

fn classify_any(row: &Row) -> Line {
    let first = row.symbols().next().unwrap_or('.');
    let is_uniform = row
        .symbols()
        .all(|symbol| symbol == first && is_blank(symbol));
    if row.is_rule() && !(is_uniform && row.symbols().count() == 81) {
        return if is_uniform {
            Line::Row(row.spelled_out())
        } else {
            Line::Ignored
        };
    } else if row.has_comment_mark() && !has_hashes_for_blanks(row) {
        return Line::Ignored;
    }
    let whole_line = row;
    let row = without_notes(row);
    let cells = cells_of(&row);
    let is_whole = cells
        .as_ref()
        .is_some_and(|cells| is_count_of_cells(cells.width()))
        && !are_words_puzzles(&row);
    let is_one_word = row.words().nth(1).is_none();
    let puzzles = puzzles_among_words(
        &row,
        if is_whole || is_one_word {
            LONGEST_ROW + 1
        } else {
            SMALLEST_PUZZLE
        },
    );
    match cells {
        _ if !puzzles.is_empty() => Line::Puzzles(puzzles),
        // Our own line for a puzzle without a solution.
        None if row.words().next() == Some("-") && row.is_delimited() => no_puzzle(&row),
        None if row.is_entry || row.text.contains('\0') => no_puzzle(&row),
        // In `Sudoku #12: 4..8…` no comment starts.
        None => match puzzles_among_words(whole_line, LONGEST_ROW + 1) {
            none if none.is_empty() => Line::Prose,
            puzzles => Line::Puzzles(puzzles),
        },
        Some(cells) if sheet::is_empty(&cells) && !row.is_delimited() => no_puzzle(&row),
        Some(cells) if cells.width() <= LONGEST_ROW => Line::Row(cells),
        Some(cells) if is_numbered(&cells) => Line::Prose,
        Some(cells) => Line::Puzzles(vec![cells::puzzle(&[cells])]),
    }
}

fn judge(row: &Row) -> Kind {
    let row = Row {
        is_entry: false,
        ..row.clone()
    };
    let is_one_word = row.words().nth(1).is_none();
    match classify(&row) {
        // A column of ids or ratings may have 81 numbers too.
        Line::Puzzles(all) if row.fields().all(VOCABULARY.is_cell) => {
            if all
                .iter()
                .flatten()
                .any(|puzzle| puzzle.digits().contains(&0))
            {
                Kind::Entry
            } else {
                Kind::Other
            }
        }
        Line::Puzzles(_) => Kind::Entry,
        Line::Row(cells) if is_one_word && (is_small_puzzle(&cells) || is_cut_puzzle(&cells)) => {
            Kind::Entry
        }
        Line::Row(cells) if SIDES.contains(&cells.width()) && !row.is_caption() => Kind::RowOfGrid,
        _ => Kind::Other,
    }
}

/// Sixteen cells with no digit above 4 are a whole 4×4 puzzle, rather than a row of 16×16.
pub(super) fn is_small_puzzle(cells: &Row) -> bool {
    cells.width() == SMALLEST_PUZZLE
        && cells
            .symbols()
            .all(|it| is_blank(it) || ('1'..='4').contains(&it))
}

/// No id or date has so many blanks. It may have some zeros, but few dots.
fn is_cut_puzzle(cells: &Row) -> bool {
    let dots = cells.symbols().filter(|&symbol| symbol == '.').count();
    let is_too_blank = 2 * count_blanks(cells) > cells.width() || dots > MOST_BLANKS_IN_A_NOTE;
    cells.width() > SMALLEST_PUZZLE && !SIDES.contains(&cells.width()) && is_too_blank
}

fn count_blanks(cells: &Row) -> usize {
    cells.symbols().filter(|&symbol| is_blank(symbol)).count()
}

fn no_puzzle(row: &Row) -> Line {
    Line::Puzzles(vec![Err(
        row.fault("a puzzle should be here, but this is none")
    )])
}

fn has_hashes_for_blanks(row: &Row) -> bool {
    row.text.trim_start_matches('#').matches('#').count() > 2
        && row.symbols().all(|it| it == '#' || it.is_ascii_digit())
}

/// Without a comment at its end, and HoDoKu's `+` before a placed digit. A link falls into its
/// parts.
fn without_notes(row: &Row) -> Row {
    let mut text = row.text.clone();
    if text.contains("://") || text.starts_with("www.") {
        text = text.replace(['/', '?', '#', '&'], " ");
    } else if !has_hashes_for_blanks(row) {
        text.truncate(text.find('#').or(text.find(" //")).unwrap_or(text.len()));
    }
    // The `+` of an exponent stays.
    if !text.contains(['E', 'e']) || text.contains(':') {
        let mut before_digits = text.split('+').skip(1);
        if before_digits.all(|rest| rest.starts_with(|it: char| it.is_ascii_digit())) {
            text = text.replace('+', "");
        }
    }
    Row { text, ..*row }
}

/// The puzzles that are written as one word each. Whatever else is on their line is a name or a
/// comment.
fn puzzles_among_words(row: &Row, shortest: usize) -> Vec<Result<Grid, ReadError>> {
    let mut found = Vec::new();
    for word in row
        .text
        .split(|it: char| it.is_whitespace() || it.is_control() || ":=,;\"'()[]{}<>".contains(it))
    {
        // Bars and slashes either part a puzzle's rows, or set it apart from its name.
        let pieces = word.split(['|', '/']);
        match pieces.clone().any(|piece| piece.len() > LONGEST_ROW) {
            true => found.extend(pieces.map(String::from)),
            false => found.push(pieces.collect()),
        }
    }
    let found = found
        .iter()
        .filter(|word| word.len() >= shortest)
        .map(|word| row.with([word]).spelled_out());
    let mut found = Vec::from_iter(
        found.filter(|cells| cells.width() >= shortest && is_meant_as_puzzle(cells)),
    );
    // Beside a puzzle, a far shorter word is its id, and a full grid its solution.
    let longest = found.iter().map(Row::width).max().unwrap_or(0);
    found.retain(|cells| 4 * cells.width() > 3 * longest || is_cut_puzzle(cells));
    // A full grid in hexadecimal has a 0 in each row.
    let most_zeros = if longest > 81 { longest.isqrt() } else { 0 };
    let has_blanks = |cells: &Row| count_blanks(cells) > most_zeros;
    if found.iter().any(has_blanks) {
        found.retain(has_blanks);
    }
    found
        .into_iter()
        .map(|cells| cells::puzzle(&[cells]))
        .collect()
}

/// Near a usual length a few digits suffice, and otherwise most symbols must be cells.
fn is_meant_as_puzzle(cells: &Row) -> bool {
    let width = cells.width();
    let plain = cells
        .symbols()
        .filter(|&it| it.is_ascii_digit() || is_blank(it))
        .count();
    width.abs_diff(81) <= 2 && plain > 8
        || width > 40 && 2 * plain >= width
        || are_cells(cells, width == 144 || width >= 200)
}

/// Four puzzles of 4×4 have the cells of one of 8×8, but no row of that is as long as they are.
fn are_words_puzzles(row: &Row) -> bool {
    let words = row.words().count();
    let is_small = |word: &str| word.chars().count() == SMALLEST_PUZZLE;
    words != SMALLEST_PUZZLE && row.words().all(is_small)
}

fn is_count_of_cells(count: usize) -> bool {
    cells::side_of_marks(count).is_some()
        || SIDES
            .iter()
            .any(|&side| count == side || count == side * side)
}

/// The line as cells, with either a word or a character for each, if it is meant as cells.
fn cells_of(row: &Row) -> Option<Row> {
    let row = Row {
        text: row.text.replace(['/', '!'], " "),
        ..*row
    };
    let spelled_out = row.spelled_out();
    let words = row.width();
    let symbols = spelled_out.width();
    let first_len = row.words().next().map_or(0, str::len);
    let is_even = row.words().all(|word| word.len() == first_len);
    let has_empty_cells = || row.cells().any(str::is_empty);
    let is_candidates = |word: &str| {
        word.as_bytes().is_sorted() && matches!(Written::of(word, words), Some(Written::Marks(_)))
    };
    let are_groups = match is_count_of_cells(words) {
        // Nine words of nine digits are the rows of a full grid, unless they are all candidates.
        true => is_even && words * words == symbols && !row.words().all(is_candidates),
        false => is_count_of_cells(symbols) && (is_even && !has_empty_cells() || symbols <= 9),
    };
    let cell_words = row
        .words()
        .filter(|word| Written::of(word, words).is_some())
        .count();
    let is_a_word_a_cell = words > 3 && !are_groups && 2 * cell_words > row.words().count();
    let cells = if is_a_word_a_cell { row } else { spelled_out };
    let is_up_to_l = |symbol: char| ('A'..='L').contains(&symbol.to_ascii_uppercase());
    let is_large = matches!(cells.width(), 16 | 25 | 144 | 200..)
        || cells.width() == 12 && cells.symbols().all(|it| is_up_to_l(it) || is_blank(it))
        || cells.width() > 9 && !cells.symbols().all(char::is_alphabetic);
    are_cells(&cells, is_large && (is_even || is_a_word_a_cell)).then_some(cells)
}

/// Whether these are meant as cells rather than as words, even with a few mistyped, or with a blank
/// unknown to us.
fn are_cells(cells: &Row, may_be_letters: bool) -> bool {
    let width = cells.width();
    let is_plain = |word: &&str| match Written::of(word, width) {
        Some(Written::Symbol(symbol)) => {
            symbol.is_ascii_digit() || is_blank(symbol) || word.len() > 1 && word.is_ascii()
        }
        marks => marks.is_some(),
    };
    let mut strangers = Vec::from_iter(cells.words().filter(|word| !is_plain(word)));
    let has = |is_of_case: fn(char) -> bool| strangers.iter().any(|word| word.contains(is_of_case));
    if may_be_letters && !(has(char::is_lowercase) && has(char::is_uppercase)) {
        strangers
            .retain(|word| !matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic()));
    }
    strangers.sort_unstable();
    let unknown_blanks = strangers
        .chunk_by(PartialEq::eq)
        .map(<[_]>::len)
        .filter(|&count| count > 2)
        .max();
    4 * (strangers.len() - unknown_blanks.unwrap_or(0)) <= cells.words().count()
}
