//! Gathers rows into grids, so that a fault in one never makes another read wrongly.
//!
//! A grid is a paragraph, several that add up to its height, or an even share of a long one.

use std::collections::{BTreeSet, VecDeque};

use super::line::{Line, classify, is_small_puzzle};
use super::placing::place;
use super::side::side_of;
use super::square::{has_upright_boxes, square, upright_boxes, wrong_height};
use super::{cells, long_run};
use crate::Entry;
use crate::sudoku::Grid;
use crate::sudoku::size::{LARGEST_SIDE, SIDES, Size};
use crate::text::sheet::{self, Paragraph, Shape};
use crate::text::{InputFormat, ReadError, Record, Row, Titles};

/// A run of this many rows gives up its first grids, so that memory stays bounded.
const ROWS_HELD: usize = 10_000;
/// After its puzzle, SadMan's program saves the player's progress in sections of nine rows.
const PROGRESS_SECTIONS: [&str; 3] = ["[State]", "[PencilMarks]", "[Colours]"];

#[derive(Default)]
pub(super) struct Grids {
    pub format: InputFormat,
    pub ready: VecDeque<Entry<Grid>>,
    /// Earlier paragraphs that make no whole grid yet.
    begun: Vec<Row>,
    paragraph: Paragraph,
    /// The lines among those whose bars show boxes that are higher than wide.
    upright_lines: BTreeSet<usize>,
    titles: Titles,
    is_list_of_lines: bool,
    has_entries: bool,
    progress_rows_left: usize,
}

impl Grids {
    #[inline]
    pub fn expects_whole_lines(&self) -> bool {
        self.is_list_of_lines
            && self.begun.is_empty()
            && self.paragraph.rows.is_empty()
            && self.progress_rows_left == 0
    }

    pub fn add(&mut self, record: Record) {
        match record {
            Record::Row(row) if self.progress_rows_left > 0 && !row.text.starts_with('[') => {
                self.progress_rows_left -= 1
            }
            Record::Row(row) => self.add_line(row),
            Record::Blank if !self.paragraph.ends_at_blank() => (),
            // A second blank line parts grids whose bands stand apart by one.
            Record::Blank
                if self.paragraph.rows.is_empty()
                    && self.begun.len() + 1 >= side_of(&self.begun) =>
            {
                self.end()
            }
            Record::Blank => self.end_paragraph(),
            Record::End => self.end(),
            Record::Fault(fault) => self.add_puzzle(fault.line, Err(fault)),
        }
    }

    pub fn add_puzzle(&mut self, line: usize, puzzle: Result<Grid, ReadError>) {
        self.end();
        self.push(line, puzzle);
        self.is_list_of_lines = true;
    }

    /// No more rows belong to the grid that has begun.
    pub fn end(&mut self) {
        self.end_paragraph();
        self.finish_begun();
    }

    fn add_line(&mut self, row: Row) {
        let is_progress = self.has_rows_or_entries()
            && PROGRESS_SECTIONS
                .iter()
                .any(|name| row.text.eq_ignore_ascii_case(name));
        self.progress_rows_left = if is_progress { 9 } else { 0 };
        match classify(&row) {
            _ if is_progress => self.end(),
            Line::Ignored => (),
            Line::Puzzles(puzzles) => puzzles
                .into_iter()
                .for_each(|puzzle| self.add_puzzle(row.line, puzzle)),
            Line::Row(cells) => {
                if has_upright_boxes(&row, cells.width()) {
                    self.upright_lines.insert(row.line);
                }
                self.paragraph.push(cells);
                if self.begun.len() + self.paragraph.rows.len() >= ROWS_HELD {
                    self.release();
                }
            }
            Line::Prose => self.add_prose(row),
        }
    }

    fn has_rows_or_entries(&self) -> bool {
        self.has_entries || !self.begun.is_empty() || !self.paragraph.rows.is_empty()
    }

    /// Within a grid or a list, words that are no remark stand in the place of a row or a puzzle.
    fn add_prose(&mut self, prose: Row) {
        self.end_paragraph();
        let is_within_grid = !self.begun.iter().all(is_caption);
        if self
            .titles
            .is_remark(&prose, is_within_grid || self.is_list_of_lines)
        {
            self.end();
        } else if is_within_grid {
            self.add_rows(vec![prose]);
        } else {
            self.add_puzzle(
                prose.line,
                Err(prose.fault("this is no puzzle; a comment starts with #")),
            );
        }
    }

    fn end_paragraph(&mut self) {
        let rows = self.paragraph.take();
        // Joined files may have grids of several sizes, with nothing between them.
        let runs = rows.chunk_by(|one, next| one.width() == next.width());
        if rows.first().is_some_and(|first| rows.len() > first.width())
            && runs.clone().nth(1).is_some()
            && runs.clone().all(are_whole_grids)
        {
            return runs.for_each(|run| self.add_paragraph(run.to_vec()));
        }
        self.add_paragraph(rows);
    }

    fn add_paragraph(&mut self, mut rows: Vec<Row>) {
        if !is_empty_band(&rows) {
            sheet::drop_rules(
                &mut rows,
                &self.begun[self.begun.len().saturating_sub(LARGEST_SIDE)..],
            );
        }
        let side = side_of(&rows);
        let width = sheet::usual_width(&rows);
        let is_title = |row: &Row| is_title_among(row, side, width);
        let others = rows.iter().filter(|row| !is_title(row)).count();
        if !self.is_list_of_lines && others.is_multiple_of(Size::of(side).box_height) {
            rows.retain(|row| !is_title(row));
        }
        sheet::drop_labels(&mut rows, Shape::Square, self.format);
        self.add_rows(rows);
    }

    fn add_rows(&mut self, mut rows: Vec<Row>) {
        if rows.is_empty() {
            return;
        }
        let side = side_of(if rows.len() > self.begun.len() {
            &rows
        } else {
            &self.begun
        });
        if rows.len() + 1 >= side && self.begun.len() + rows.len() != side {
            self.finish_begun();
        }
        let is_over = rows.len() > side;
        self.begun.append(&mut rows);
        if is_over || self.begun.len().is_multiple_of(side) {
            self.finish_begun();
        }
    }

    /// Gives up the start of a very long run. If a row too few or too many has shifted the grids at
    /// its end, all that is held becomes one faulty entry, so that none is misread.
    fn release(&mut self) {
        let mut rows = std::mem::take(&mut self.begun);
        rows.append(&mut self.paragraph.rows);
        sheet::drop_rules(&mut rows, &[]);
        let side = side_of(&rows);
        let width = sheet::usual_width(&rows);
        rows.retain(|row| self.is_list_of_lines || !is_title_among(row, side, width));
        self.paragraph.rows = rows.split_off(long_run::cut(&rows, side, self.format));
        self.begun = rows;
        self.finish_begun();
    }

    fn finish_begun(&mut self) {
        let rows = std::mem::take(&mut self.begun);
        if rows.is_empty() {
            return;
        }
        let side = side_of(&rows);
        let is_no_grid = rows.len() < SIDES[0] - 1
            || self.is_list_of_lines && !SIDES.contains(&side) && rows.len() != side;
        if self.format == InputFormat::Lines
            || is_no_grid
            || self.format != InputFormat::Grid && are_small_puzzles(&rows)
        {
            return self.finish_lines(&rows);
        }
        self.is_list_of_lines = false;
        let has_gaps = sheet::margins(&rows) != (0, 0) || rows.iter().any(sheet::is_empty);
        if !has_gaps && rows.len().is_multiple_of(side) {
            return rows.chunks(side).for_each(|rows| self.push_square(rows));
        }
        let grids = place(&rows, self.format);
        for grid in grids.unwrap_or_else(|| vec![Err(wrong_height(&rows, side))]) {
            match grid {
                Ok(rows) => self.push_square(&rows),
                Err(fault) => self.push(fault.line, Err(fault)),
            }
        }
    }

    /// Each row is a whole puzzle, or should be.
    fn finish_lines(&mut self, rows: &[Row]) {
        let is_title = |row: &&Row| is_caption(row) && (rows.len() == 1 || row.width() != SIDES[0]);
        let titles = if self.is_list_of_lines {
            0
        } else {
            rows.iter().take_while(is_title).count()
        };
        for row in rows[titles..].iter().filter(|row| !sheet::is_empty(row)) {
            self.push(row.line, cells::puzzle(std::slice::from_ref(row)));
            self.is_list_of_lines = true;
        }
    }

    fn push_square(&mut self, rows: &[Row]) {
        let line = rows[0].line;
        let puzzle = if rows
            .iter()
            .all(|row| self.upright_lines.contains(&row.line))
        {
            Err(upright_boxes(line, rows.len()))
        } else {
            square(rows, self.format)
        };
        self.push(line, puzzle);
    }

    fn push(&mut self, line: usize, puzzle: Result<Grid, ReadError>) {
        self.upright_lines = self.upright_lines.split_off(&line);
        self.has_entries = true;
        self.ready.push_back(Entry { line, puzzle });
    }
}

fn are_whole_grids(rows: &[Row]) -> bool {
    let side = rows[0].width();
    SIDES.contains(&side) && rows.len().is_multiple_of(side)
}

/// Such as three rows of nine dashes, between blank lines.
fn is_empty_band(rows: &[Row]) -> bool {
    let side = rows.first().map_or(0, Row::width);
    SIDES.contains(&side)
        && rows.len() == Size::of(side).box_height
        && rows
            .iter()
            .all(|row| row.text == rows[0].text && !sheet::is_empty(row) && row.width() == side)
}

/// The rows of the grid have `side` cells, or `width` with their margins.
fn is_title_among(row: &Row, side: usize, width: usize) -> bool {
    let is_sparse_row = || SIDES.contains(&row.width()) && row.cells().any(str::is_empty);
    ![side, width].contains(&row.width()) && is_caption(row) && !is_sparse_row()
}

/// A short number or a date may be a title.
fn is_caption(cells: &Row) -> bool {
    !cells.is_entry
        && (cells.width() < SIDES[0]
            || cells
                .with([String::from_iter(cells.symbols())])
                .is_caption())
}

fn are_small_puzzles(rows: &[Row]) -> bool {
    let small = rows.iter().filter(|row| is_small_puzzle(row));
    let has_digit = |row: &&Row| row.symbols().any(|symbol| ('1'..='4').contains(&symbol));
    // A sparse grid of 16×16 has many such rows too, but they are mostly blank.
    2 * small.clone().count() >= rows.len()
        && (rows.len() != 16 || small.filter(has_digit).count() >= 14)
}
