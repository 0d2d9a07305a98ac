//! Letter grids.

use unicode_segmentation::UnicodeSegmentation;

use super::tiles;
use crate::text::sheet::{self, Shape};
use crate::text::{InputFormat, Kind, ReadError, Record, Row, Vocabulary, records};
use crate::words::{Case, Grid, MAX_CELLS, letters};

/// For titles, frames and labels.
const MOST_OTHER_CELLS: usize = 100_000;

pub(super) static VOCABULARY: Vocabulary = Vocabulary {
    wanted: &["board", "grid", "letter"],
    unwanted: &["word", "score"],
    is_cell,
    judge: |row| match row.is_delimited() && row.fields().all(is_cell) || row.text.contains('/') {
        true => Kind::Entry,
        false => Kind::Other,
    },
    names_may_be_data: false,
};

/// Why a text is no grid. Rows count from 0, and lines from 1.
///
/// ```
/// use unchoose::words::{Case, Grid, GridError};
///
/// assert!(matches!(Grid::read("ABC/DE", Case::Ignored), Err(GridError::Ragged { row: 1, .. })));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// It has no letter.
    #[error("the grid has no letters")]
    Empty,
    /// It has over 4,000,000 cells.
    #[error("the grid has more than the limit of {MAX_CELLS} cells")]
    TooLarge,
    /// A row differs from the first in length.
    #[error("row {row} (line {line}) has {letters} letter{}, but row 0 has {width}", if *letters == 1 { "" } else { "s" })]
    #[allow(missing_docs, reason = "the message explains them")]
    Ragged {
        row: usize,
        line: usize,
        letters: usize,
        width: usize,
    },
    /// A cell has no letter, or several.
    #[error("row {row} (line {line}) has {text:?} in the place of one letter")]
    #[allow(missing_docs, reason = "the message explains them")]
    Cell {
        row: usize,
        line: usize,
        text: String,
    },
    /// A Boggle board in one piece has this many letters.
    #[error(
        "a board needs a square number of letters, or rows joined by /, but this one has {0} letters"
    )]
    NotSquare(usize),
    /// Its brackets or its JSON are broken, or it could be read in two ways.
    #[error(transparent)]
    Text(#[from] ReadError),
}

impl Grid {
    /// Reads rows on lines of their own or joined by `/`, JSON, or an array from code. Letters may
    /// stand apart by spaces or punctuation. Blank lines, frames, labels and a title are skipped.
    ///
    /// # Errors
    /// If the rows differ in length, or a cell isn't one letter.
    pub fn read(text: &str, case: Case) -> Result<Self, GridError> {
        Self::read_as(text, case, InputFormat::Auto)
    }

    /// The same as [`read`](Self::read), for a text that could be read in two ways.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_as(text: &str, case: Case, format: InputFormat) -> Result<Self, GridError> {
        from_rows(rows(text, format)?, case, format)
    }

    /// A grid of exactly these cells. Nothing is skipped, so any letter, digit or sign may be one.
    ///
    /// ```
    /// use unchoose::words::{Case, Grid};
    ///
    /// let grid = Grid::from_cells([["1", "2"], ["/", " "]], Case::Ignored)?;
    /// assert!(grid.letters().eq(["1", "2", "/", " "]));
    /// # Ok::<(), unchoose::words::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length, or a cell isn't one letter.
    pub fn from_cells(
        rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
        case: Case,
    ) -> Result<Self, GridError> {
        let mut grid = Self::new(0, case, Vec::new());
        for (row, cells) in rows.into_iter().enumerate() {
            grid.add_row(row, row + 1, cells, false)?;
        }
        grid.finished()
    }

    /// The same from a text for each row, of which every letter is a cell.
    ///
    /// ```
    /// use unchoose::words::{Case, Grid};
    ///
    /// assert_eq!(Grid::from_lines(["a b", "123"], Case::Ignored)?.width(), 3);
    /// # Ok::<(), unchoose::words::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If the rows differ in length.
    pub fn from_lines(
        rows: impl IntoIterator<Item: AsRef<str>>,
        case: Case,
    ) -> Result<Self, GridError> {
        let mut grid = Self::new(0, case, Vec::new());
        for (row, text) in rows.into_iter().enumerate() {
            grid.add_row(row, row + 1, [text], true)?;
        }
        grid.finished()
    }

    fn add_row(
        &mut self,
        row: usize,
        line: usize,
        cells: impl IntoIterator<Item: AsRef<str>>,
        is_one_word: bool,
    ) -> Result<(), GridError> {
        let start = self.codes.len();
        for cell in cells {
            let text = self.case.fold(cell.as_ref());
            if !is_one_word && letters::count(&text) != 1 {
                let text = text.chars().take(40).collect();
                return Err(GridError::Cell { row, line, text });
            }
            text.graphemes(true).for_each(|letter| self.push(letter));
            self.note_as_written(cell.as_ref());
        }
        let letters = self.codes.len() - start;
        if row == 0 {
            self.width = letters;
        } else if letters != self.width {
            return Err(GridError::Ragged {
                row,
                line,
                letters,
                width: self.width,
            });
        }
        Ok(())
    }

    fn finished(self) -> Result<Self, GridError> {
        match self.codes.len() {
            0 => Err(GridError::Empty),
            1..=MAX_CELLS => Ok(self),
            _ => Err(GridError::TooLarge),
        }
    }

    /// Reads a Boggle board: a grid, or a square number of letters. The `q` cell may be written
    /// `qu`. Another tile of two letters stands apart, or is written as in `ABTh`. Only
    /// [`Boggle`](crate::words::Boggle) knows such tiles.
    ///
    /// # Errors
    /// If it is neither.
    pub fn read_boggle(text: &str, case: Case) -> Result<Self, GridError> {
        let format = InputFormat::Auto;
        plain_board(text.as_bytes(), case)
            .map_or_else(|| board(rows(text, format)?, case, format), Ok)
    }
}

/// The commonest Boggle board by far: a square number of ASCII letters.
#[inline]
pub(super) fn plain_board(text: &[u8], case: Case) -> Option<Grid> {
    let side = text.len().isqrt();
    let code = |&byte: &u8| {
        u32::from(if case == Case::Ignored {
            byte.to_ascii_lowercase()
        } else {
            byte
        })
    };
    let is_plain = (1..=64).contains(&side)
        && side * side == text.len()
        && text.iter().all(u8::is_ascii_alphabetic);
    is_plain.then(|| Grid::new(side, case, text.iter().map(code).collect()))
}

/// A Boggle board. One that is all on one line without a `/` must be square.
pub(super) fn board(rows: Vec<Row>, case: Case, format: InputFormat) -> Result<Grid, GridError> {
    let must_be_square = matches!(&rows[..], [only] if !only.text.contains('/'));
    let read = |rows| {
        let mut grid = from_rows(rows, case, format)?;
        if must_be_square {
            grid.width = grid.codes.len().isqrt();
            if grid.width.pow(2) != grid.codes.len() {
                return Err(GridError::NotSquare(grid.codes.len()));
            }
        }
        Ok(grid)
    };
    let tiled = Vec::from_iter(rows.iter().map(tiles::joined));
    let has_tiles = tiled.iter().any(tiles::has_any);
    let with_tiles = || read(tiled).map(|grid| tiles::spelled_out(&grid));
    let is_likely = |grid: &Grid| {
        let is_usual = |letter: String| letters::count(&letter) == 1 || tiles::is_usual(&letter);
        grid.width == grid.height() || grid.width > 1 && grid.letters().all(is_usual)
    };
    match read(rows) {
        // With a tile in each row, the letters make a rectangle too.
        Ok(grid) if has_tiles => Ok(with_tiles().ok().filter(is_likely).unwrap_or(grid)),
        Ok(grid) => Ok(grid),
        Err(error) => with_tiles().or(Err(error)),
    }
}

pub(super) fn letter_count(row: &Row) -> usize {
    row.words().map(letters::count).sum()
}

/// Whether a line is words rather than cells.
pub(super) fn is_prose(row: &Row, rows_are_spaced: bool) -> bool {
    let words = row.words().count();
    let long_words = row.words().filter(|word| !is_cell(word)).count();
    let stands_out = words > 1 || rows_are_spaced || row.text.ends_with(':');
    !row.is_entry && long_words > 0 && 2 * long_words >= words && stands_out
}

fn is_cell(text: &str) -> bool {
    text.graphemes(true).nth(1).is_none() || tiles::is_usual(text)
}

fn rows(text: &str, format: InputFormat) -> Result<Vec<Row>, GridError> {
    let mut rows = Vec::new();
    let mut cells = 0;
    let mut has_ended = false;
    for record in records(text, &VOCABULARY, format) {
        match record {
            Record::Row(row) if has_ended && row.is_entry => {
                return Err(row.fault("a second grid starts here").into());
            }
            Record::Row(row) => {
                cells += letter_count(&row).max(1);
                if cells > MAX_CELLS + MOST_OTHER_CELLS {
                    return Err(GridError::TooLarge);
                }
                rows.extend((!sheet::is_empty(&row) || row.is_entry).then_some(row));
            }
            Record::End => has_ended = rows.last().is_some_and(|row| row.is_entry),
            Record::Blank => (),
            Record::Fault(fault) => return Err(fault.into()),
        }
    }
    Ok(rows)
}

fn from_rows(mut rows: Vec<Row>, case: Case, format: InputFormat) -> Result<Grid, GridError> {
    let is_spaced = drop_all_but_rows(&mut rows, format);
    let (margin, _) = sheet::margins(&rows);
    let mut grid = Grid::new(0, case, Vec::new());
    for (number, row) in rows.iter().enumerate() {
        let filled = row.width() - row.right_margin();
        let is_one_word = filled == margin + 1 && !is_spaced;
        // An empty cell is a fault: without it, letters would touch that don't.
        let cells = row.cells().take(filled).skip(margin);
        grid.add_row(number, row.line, cells, is_one_word)?;
    }
    grid.finished()
}

/// Leaves a row of the grid in each of `rows`, and returns whether their letters stand apart.
fn drop_all_but_rows(rows: &mut Vec<Row>, format: InputFormat) -> bool {
    let is_spaced = drop_titles_and_frames(rows);
    if let [only] = &rows[..] {
        let are_words_rows =
            !only.text.contains('/') && only.words().all(|word| letters::count(word) > 1);
        let pieces = if are_words_rows {
            Vec::from_iter(only.words())
        } else {
            Vec::from_iter(only.text.split('/'))
        };
        *rows = pieces
            .into_iter()
            .map(|piece| only.with([piece]))
            .filter(|row| !sheet::is_empty(row))
            .collect();
        return false;
    }
    sheet::drop_labels(rows, Shape::Letters, format);
    is_spaced
}

/// The last row shows what the others look like. Returns whether its letters stand apart.
fn drop_titles_and_frames(rows: &mut Vec<Row>) -> bool {
    let Some(last) = rows
        .iter()
        .rfind(|row| !row.is_rule() && !row.has_comment_mark())
    else {
        return false;
    };
    let width = letter_count(last);
    let words = last.words().count();
    let is_joined = last.text.contains('/');
    let is_spaced = words > 1 && !is_joined;
    let is_like_last = |row: &Row| letter_count(row) == width && row.words().count() == words;
    let is_far_from_last = |row: &Row| letter_count(row).abs_diff(width) > 1;

    // `#` and `-` may be letters, so a line that has the shape of a row is one.
    let is_comment =
        |row: &Row| row.has_comment_mark() && (is_far_from_last(row) || is_prose(row, is_spaced));
    rows.retain(|row| is_like_last(row) || !row.is_rule() && !is_comment(row));

    let height = rows.len() - 1;
    let has_signs = |row: &Row| {
        row.text.contains([':', '=']) || row.words().any(|word| word.parse::<u64>().is_ok())
    };
    let is_title = |row: &&Row| match row.size() {
        Some(size) => size == [height, width] || !is_like_last(row),
        None if row.is_caption() => !is_like_last(row),
        None => is_prose(row, is_spaced) && (is_joined || is_far_from_last(row) || has_signs(row)),
    };
    let titles = rows[..height].iter().take_while(is_title).count();
    rows.drain(..titles);
    is_spaced
}
