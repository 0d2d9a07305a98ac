//! A file of Boggle boards: one on each line, or each as rows.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::grid::{self, GridError, VOCABULARY, letter_count, plain_board};
use super::tiles;
use crate::stream::{Entry, EntryReader};
use crate::text::sheet::{self, Paragraph, Shape};
use crate::text::{InputFormat, Lines, ReadError, Record, Records, Row, Titles};
use crate::words::{Case, Grid, MAX_CELLS, letters};

const MOST_LINE_BYTES: usize = 1 << 24;
/// A line of a square number of letters from here up is a board. One of four is rather a row.
const SMALLEST_LINE: usize = 9;

/// Reads Boggle boards from UTF-8 text of any length.
///
/// A line is a board as for [`Grid::read_boggle`]. Lines that together form one square board are
/// that board.
///
/// ```
/// use unchoose::InputFormat;
/// use unchoose::words::{BoardReader, Case};
///
/// let text = "streaedlp\n\nS T O N\nX E N E\nQu O T X\nH E X X\n";
/// let mut widths = Vec::new();
/// for entry in BoardReader::new(text.as_bytes(), Case::Ignored, InputFormat::Auto) {
///     widths.push(entry?.puzzle?.width());
/// }
/// assert_eq!(widths, [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BoardReader<R> {
    lines: Lines<R>,
    records: Records,
    case: Case,
    format: InputFormat,
    paragraph: Paragraph,
    letters_held: usize,
    /// The rows before a blank line that came too early for a square.
    rows_before_gap: Option<usize>,
    /// From a line such as `4 4` above the paragraph.
    declared_size: Option<[usize; 2]>,
    ready: VecDeque<Entry<Grid>>,
    titles: Titles,
    has_entries: bool,
    has_ended: bool,
}

impl<R: Read> BoardReader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R, case: Case, format: InputFormat) -> Self {
        Self {
            lines: Lines::new(input),
            records: Records::new(&VOCABULARY, format, MOST_LINE_BYTES),
            case,
            format,
            paragraph: Paragraph::default(),
            letters_held: 0,
            rows_before_gap: None,
            declared_size: None,
            ready: VecDeque::new(),
            titles: Titles::default(),
            has_entries: false,
            has_ended: false,
        }
    }

    fn is_board_by_itself(&self, letters: usize) -> bool {
        let is_row = self.format == InputFormat::Grid
            || self
                .declared_size
                .is_some_and(|size| size.contains(&letters));
        !is_row && letters >= SMALLEST_LINE && letters.isqrt().pow(2) == letters
    }

    #[inline]
    fn plain_line(&mut self) -> Option<Entry<Grid>> {
        let is_expected = self.paragraph.rows.is_empty()
            && self.records.is_between_lines()
            && self.records.wants_first_field();
        let text = self
            .lines
            .buffered_line()
            .filter(|text| is_expected && self.is_board_by_itself(text.len()))?;
        let entry = Entry {
            line: self.lines.number,
            puzzle: Ok(plain_board(text, self.case)?),
        };
        self.lines.skip_buffered_line(text.len());
        self.has_entries = true;
        Some(entry)
    }

    fn add(&mut self, row: Row) {
        if row.is_rule() || row.has_comment_mark() {
            return;
        }
        let row = without_notes(row);
        let letters = letter_count(&row);
        let is_spaced = letters > 1 && row.words().nth(letters / 2).is_some();
        let is_joined = row.text.contains('/') && !row.is_caption();
        if row.is_caption() || row.size().is_some() {
            self.end_paragraph();
            self.declared_size = row.size();
        } else if !is_joined && is_prose(&row) {
            self.end_paragraph();
            if row.words().any(is_like_board) || !self.titles.is_remark(&row, self.has_entries) {
                self.refuse(row.fault("this is no board; a comment starts with #"));
            }
        } else if is_joined
            || self.format == InputFormat::Lines
            || !is_spaced && self.is_board_by_itself(letters)
        {
            self.end_paragraph();
            self.push(vec![row]);
        } else {
            self.paragraph.push(row);
            self.letters_held += letters;
            // No square board is larger, so memory stays bounded.
            if self.paragraph.rows.len() > MAX_CELLS.isqrt() + 1
                || self.letters_held > 2 * MAX_CELLS
            {
                self.end_paragraph();
            }
        }
    }

    fn add_blank(&mut self) {
        let height = self.paragraph.rows.len();
        let is_unfinished = self
            .paragraph
            .rows
            .first()
            .is_some_and(|first| (height + 1..SMALLEST_LINE).contains(&letter_count(first)));
        match self.paragraph.ends_at_blank() {
            true if is_unfinished && self.format == InputFormat::Auto => {
                _ = self.rows_before_gap.get_or_insert(height)
            }
            true => self.end_paragraph(),
            false => (),
        }
    }

    fn end_paragraph(&mut self) {
        let mut rows = self.paragraph.take();
        self.letters_held = 0;
        let gap = self.rows_before_gap.take().filter(|_| !is_square(&rows));
        let after_gap = rows.split_off(gap.unwrap_or(rows.len()));
        self.add_rows(rows);
        self.add_rows(after_gap);
    }

    fn add_rows(&mut self, mut rows: Vec<Row>) {
        sheet::drop_labels(&mut rows, Shape::Letters, self.format);
        if self.starts_with_title(&rows) {
            rows.remove(0);
        }
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return;
        };
        let (height, width) = (rows.len(), usual_letter_count(&rows));
        let is_square = is_square(&rows);
        let are_lines_boards =
            width >= SMALLEST_LINE && (!is_square || self.is_board_by_itself(width));
        let is_one_board = match height {
            // A lone array of a few cells is a row whose board is broken.
            1 => !(first.is_entry && first.is_delimited()) || width >= SMALLEST_LINE,
            _ => !are_lines_boards && (is_square || first.line == last.line),
        };
        let line = first.line;
        let what = format!(
            "the {height}×{width} letters from here to line {}",
            last.line
        );
        match self.declared_size.take().filter(|_| height > 1) {
            Some(size) if size == [height, width] || size == [width, height] => self.push(rows),
            Some([one, other]) if !is_square || [one, other] != [height; 2] => {
                self.refuse(ReadError::new(
                    line,
                    format!("{what} stand under the size {one}×{other}"),
                ));
            }
            _ if is_one_board || self.format == InputFormat::Grid => self.push(rows),
            _ if are_lines_boards && !is_square => {
                rows.into_iter().for_each(|row| self.push(vec![row]))
            }
            _ => {
                let readings = [
                    ("a board each", InputFormat::Lines),
                    ("the rows of one board", InputFormat::Grid),
                ];
                self.refuse(ReadError::ambiguous(line, &what, readings));
            }
        }
    }

    /// One word above a whole square is no row of it. Alone, it may name a column.
    fn starts_with_title(&self, rows: &[Row]) -> bool {
        let [first, rest @ ..] = rows else {
            return false;
        };
        let letters = letter_count(first);
        let is_above_square = rest.len() > 2
            && letters != rest.len()
            && rest.iter().all(|row| letter_count(row) == rest.len());
        let is_name = rest.is_empty() && letters != 4 && VOCABULARY.is_name(&first.text);
        !self.has_entries && first.words().count() == 1 && (is_above_square || is_name)
    }

    fn refuse(&mut self, fault: ReadError) {
        self.has_entries = true;
        self.ready.push_back(Entry {
            line: fault.line,
            puzzle: Err(fault),
        });
    }

    fn push(&mut self, rows: Vec<Row>) {
        self.has_entries = true;
        let line = rows[0].line;
        let garbled = rows
            .iter()
            .find(|row| row.is_garbled())
            .map(|row| ReadError::encoding(row.line));
        let at_line = |error: GridError| ReadError::new(line, error);
        let board = garbled.map_or_else(
            || grid::board(rows, self.case, InputFormat::Grid).map_err(at_line),
            Err,
        );
        self.ready.push_back(Entry {
            line,
            puzzle: board,
        });
    }
}

/// Without a comment at its end, or the numbers beside a board that is one word.
fn without_notes(mut row: Row) -> Row {
    row.text
        .truncate(row.text.find(" # ").unwrap_or(row.text.len()));
    let lettered = Vec::from_iter(
        row.words()
            .filter(|word| word.contains(char::is_alphabetic))
            .take(2),
    );
    match lettered[..] {
        [board] if is_like_board(board) => row.with([board]),
        _ => row,
    }
}

/// Whether it has more letters than a title's words have, or nine that aren't written as
/// `Challenge` is.
fn is_like_board(word: &str) -> bool {
    let letters = word.matches(char::is_alphabetic).count();
    let is_capitalised = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    letters == SMALLEST_LINE && !is_capitalised || letters >= 15
}

/// Whether these are words, and not the rows of one board, of which one may be damaged or missing.
fn is_prose(row: &Row) -> bool {
    let words = row.words().count();
    let is_row = |word: &str, width| letters::count(word) == width;
    let are_rows_of =
        |width| row.words().filter(|word| is_row(word, width)).count() >= (words - 1).max(2);
    let are_rows = words > 1 && [words - 1, words, words + 1].into_iter().any(are_rows_of);
    grid::is_prose(row, false) && !are_rows
}

/// With or without tiles.
fn is_square(rows: &[Row]) -> bool {
    let fits_as_tiles = |row: &Row| letter_count(&tiles::joined(row)) == rows.len();
    usual_letter_count(rows) == rows.len() || rows.iter().all(fits_as_tiles)
}

/// The median, which a few faulty rows don't change.
fn usual_letter_count(rows: &[Row]) -> usize {
    let mut counts = Vec::from_iter(rows.iter().map(letter_count));
    *counts.select_nth_unstable((rows.len() - 1) / 2).1
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Entry<Grid>>;

    fn next(&mut self) -> Option<io::Result<Entry<Grid>>> {
        loop {
            if let Some(entry) = self.ready.pop_front().or_else(|| self.plain_line()) {
                return Some(Ok(entry));
            } else if self.has_ended {
                return None;
            }
            let record = self.records.next(&mut self.lines);
            self.has_ended = !matches!(record, Ok(Some(_)));
            match record {
                Ok(Some(Record::Row(row))) => self.add(row),
                Ok(Some(Record::Blank)) => self.add_blank(),
                Ok(Some(Record::Fault(fault))) => {
                    self.end_paragraph();
                    self.refuse(fault);
                }
                Ok(_) => self.end_paragraph(),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl<R: Read> EntryReader for BoardReader<R> {
    type Puzzle = Grid;
    const NOUN: &str = "board";

    fn bytes_read(&self) -> u64 {
        self.lines.bytes_read
    }

    fn is_drained(&self) -> bool {
        self.lines.is_drained() && self.ready.is_empty()
    }
}
