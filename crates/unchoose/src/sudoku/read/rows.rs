//! Gathers rows into grids, so that a fault in one grid never reaches the next.
//!
//! Rows with no blank line between them make a *paragraph*. A grid is one paragraph, several that
//! add up to its height, or an even share of a long one.

use std::collections::VecDeque;

use super::cells::{self, Written, is_blank};
use super::line::Line;
use super::{BadEntry, Entry};
use crate::sudoku::Grid;
use crate::sudoku::grid::SIDES;

/// A paragraph of this many rows gives up its first grids, so that memory stays bounded.
const ROWS_HELD: usize = 10_000;
/// So many grids in a row keep the rules only if they are cut at the right rows.
const GRIDS_JUDGED: usize = 40;

struct Row {
    line: usize,
    cells: Vec<Written>,
}

#[derive(Default)]
pub(super) struct Rows {
    pub ready: VecDeque<Entry>,
    /// Earlier paragraphs that make less than a grid.
    begun: Vec<Row>,
    paragraph: Vec<Row>,
    has_entries: bool,
    is_list_of_lines: bool,
    /// The letters of the title above the first puzzle, which may come again above the others.
    title: Option<String>,
}

impl Rows {
    pub fn expects_whole_lines(&self) -> bool {
        self.is_list_of_lines && self.begun.is_empty() && self.paragraph.is_empty()
    }

    pub fn add(&mut self, number: usize, line: Line) {
        match line {
            Line::Ignored => (),
            Line::Blank => self.end_paragraph(),
            Line::Row(cells) if cells.len() <= 3 && self.is_between_grids() => {
                self.add(number, Line::Text(String::new()))
            }
            Line::Row(cells) => {
                self.paragraph.push(Row { line: number, cells });
                if self.paragraph.len() >= ROWS_HELD {
                    self.release();
                }
            }
            Line::Text(text) => {
                self.end_above_puzzle();
                let title: String =
                    text.split_whitespace().take(1).flat_map(str::chars).filter(|it| it.is_alphabetic()).collect();
                if !self.has_entries {
                    self.title = Some(title);
                } else if self.is_list_of_lines && self.title != Some(title) {
                    self.push(number, Err((number, "this is no puzzle; a comment starts with #".into())));
                }
            }
            Line::Whole(puzzle) => {
                self.end_above_puzzle();
                self.push(number, puzzle.map_err(|cause| (number, cause)));
                self.is_list_of_lines = true;
            }
        }
    }

    /// No more rows belong to the grid that has begun.
    pub fn end(&mut self) {
        self.end_paragraph();
        let rows = std::mem::take(&mut self.begun);
        self.finish(rows);
    }

    /// Gives up the start of a very long paragraph. If a row too few or too many has shifted the
    /// grids at its end, all that is held becomes one faulty entry, so that none is misread.
    fn release(&mut self) {
        let side = side_of(&self.paragraph);
        self.drop_title(side);
        let mut filler = fillers(&self.paragraph).into_iter();
        self.paragraph.retain(|_| filler.next() == Some(false));
        let whole_grids = |rows: usize| rows / side * side;
        let judged = whole_grids(self.paragraph.len().saturating_sub((GRIDS_JUDGED + 1) * side));
        let keeps_the_rules = |&start: &usize| {
            let mut grids = self.paragraph[start..].chunks_exact(side).take(GRIDS_JUDGED);
            grids.all(|rows| grid(rows).is_ok_and(|grid| grid.clash().is_none()))
        };
        // The smallest shifts come first, since one by a whole band may keep the rules too.
        let starts = (0..side).flat_map(|shift| [judged + shift, judged + side - 1 - shift]);
        let shifted =
            starts.filter(|&start| start < self.paragraph.len()).find(keeps_the_rules).filter(|&start| start > judged);
        let later = self.paragraph.split_off(shifted.unwrap_or(whole_grids(self.paragraph.len() / 4)));
        self.end();
        self.paragraph = later;
    }

    /// A short number there is the next grid's title.
    fn is_between_grids(&self) -> bool {
        let is_whole = || height(&self.paragraph).is_multiple_of(side_of(&self.paragraph));
        !self.is_list_of_lines && self.begun.is_empty() && is_whole()
    }

    /// A lone number at the top, such as the count of the puzzles, is a title.
    fn end_above_puzzle(&mut self) {
        if !self.has_entries && self.begun.len() + self.paragraph.len() == 1 {
            self.begun.retain(|row| row.cells.len() > 8);
            self.paragraph.retain(|row| row.cells.len() > 8);
        }
        self.end();
    }

    fn end_paragraph(&mut self) {
        if self.paragraph.is_empty() {
            return;
        }
        let side = side_of(&self.paragraph);
        self.drop_title(side);
        if height(&self.begun) + height(&self.paragraph) > side {
            let begun = std::mem::take(&mut self.begun);
            self.finish(begun);
        }
        self.begun.append(&mut self.paragraph);
        if height(&self.begun) >= side_of(&self.begun) {
            let rows = std::mem::take(&mut self.begun);
            self.finish(rows);
        }
    }

    /// A line of digits above a grid, such as a year, is its title if the grid is whole without it.
    fn drop_title(&mut self, side: usize) {
        let is_misfit = |row: &Row| {
            row.cells.len() != side && self.paragraph.iter().filter(|it| it.cells.len() == side).count() > 1
        };
        if matches!(&self.begun[..], [only] if is_misfit(only)) && !self.is_list_of_lines {
            self.begun.clear();
        }
        // Where the paragraph's end isn't known yet, a near miss is rather a faulty row.
        let is_far_off = self.paragraph[0].cells.len().abs_diff(side) > 1 && !self.has_entries;
        let is_one_over = height(&self.paragraph) % side == 1 || self.paragraph.len() >= ROWS_HELD / 2 && is_far_off;
        if is_one_over && !are_small_puzzles(&self.paragraph) && is_misfit(&self.paragraph[0]) {
            self.paragraph.remove(0);
        }
    }

    fn finish(&mut self, mut rows: Vec<Row>) {
        let side = side_of(&rows);
        let mut filler = fillers(&rows).into_iter();
        rows.retain(|_| filler.next() == Some(false));
        // Empty rows of a spreadsheet count only if the grid needs just those.
        let with_cells = rows.iter().filter(|row| !is_empty(row)).count();
        if rows.len() != side && with_cells.is_multiple_of(side) {
            rows.retain(|row| !is_empty(row));
        } else if !rows.len().is_multiple_of(side)
            && let Some(inside) = inside_grids(&rows, side)
        {
            let mut inside = inside.into_iter();
            rows.retain(|_| inside.next() == Some(true));
        }
        if rows.is_empty() {
            return;
        }
        if are_small_puzzles(&rows) || self.is_list_of_lines && rows.len() < side {
            for Row { line, cells } in rows.iter().filter(|row| !is_empty(row)) {
                self.push(*line, cells::grid(cells).map_err(|(_, cause)| (*line, cause)));
            }
            self.is_list_of_lines = true;
            return;
        }
        self.is_list_of_lines = false;
        if rows.len().is_multiple_of(side) {
            rows.chunks(side).for_each(|rows| self.push(rows[0].line, grid(rows)));
        } else {
            let empty = if with_cells < rows.len() {
                format!(", {} of them empty", rows.len() - with_cells)
            } else {
                String::new()
            };
            let cause = format!("the grid that starts here has {} rows{empty}, and needs {side}", rows.len());
            self.push(rows[0].line, Err((rows[0].line, cause)));
        }
    }

    fn push(&mut self, line: usize, puzzle: Result<Grid, (usize, String)>) {
        self.has_entries = true;
        self.ready.push_back(Entry { line, puzzle: puzzle.map_err(|(line, cause)| BadEntry { line, cause }) });
    }
}

/// The size of grid that is nearest to the median width.
fn side_of(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
    SIDES.into_iter().min_by_key(|side| side.abs_diff(width)).unwrap_or(9)
}

fn height(rows: &[Row]) -> usize {
    fillers(rows).into_iter().filter(|&is_filler| !is_filler).count()
}

fn is_empty(row: &Row) -> bool {
    row.cells.iter().all(|&cell| cell == Written::Nothing)
}

/// Which rows are none. A line of dashes or of bare delimiters is a row only where others have such blanks too.
fn fillers(rows: &[Row]) -> Vec<bool> {
    let is_all = |row: &Row, blank| row.cells.iter().all(|&cell| cell == blank);
    let is_unused = |&blank: &Written| !rows.iter().any(|row| !is_all(row, blank) && row.cells.contains(&blank));
    let unused: Vec<Written> = [Written::Nothing, Written::Symbol('-')].into_iter().filter(is_unused).collect();
    rows.iter().map(|row| unused.iter().any(|&blank| is_all(row, blank))).collect()
}

/// Which rows lie in a grid, if each grid's first and last rows have cells, and so show where it is.
fn inside_grids(rows: &[Row], side: usize) -> Option<Vec<bool>> {
    let mut inside = Vec::new();
    while let Some(row) = rows.get(inside.len()) {
        if is_empty(row) {
            inside.push(false);
        } else {
            rows.get(inside.len() + side - 1).filter(|last| !is_empty(last))?;
            inside.resize(inside.len() + side, true);
        }
    }
    Some(inside)
}

/// Sixteen cells with no digit above 4 are a whole 4×4 puzzle, rather than a row of 16×16.
pub(super) fn is_small_puzzle(cells: &[Written]) -> bool {
    let is_small = |cell: &Written| !matches!(*cell, Written::Symbol(symbol) if !is_blank(symbol) && !('1'..='4').contains(&symbol));
    cells.len() == 16 && cells.iter().all(is_small)
}

fn are_small_puzzles(rows: &[Row]) -> bool {
    let has_digit = |row: &Row| row.cells.iter().any(|cell| matches!(cell, Written::Symbol('1'..='4')));
    let small = rows.iter().filter(|row| is_small_puzzle(&row.cells));
    // A sparse grid of 16×16 has many such rows too, but they are mostly blank.
    2 * small.clone().count() >= rows.len() && (rows.len() != 16 || small.filter(|row| has_digit(row)).count() >= 14)
}

fn grid(rows: &[Row]) -> Result<Grid, (usize, String)> {
    let side = rows.len();
    // A spreadsheet may have empty columns on either side.
    let margin =
        |cells: &mut dyn Iterator<Item = &Written>| cells.take_while(|&&cell| cell == Written::Nothing).count();
    let left = rows.iter().map(|row| margin(&mut row.cells.iter())).min().unwrap_or(0);
    let right = rows.iter().map(|row| margin(&mut row.cells.iter().rev())).min().unwrap_or(0);
    let mut cells = Vec::with_capacity(side * side);
    for Row { line, cells: row } in rows {
        let start = match row.len().checked_sub(side) {
            Some(0) => 0,
            Some(extra) if row.len() == rows[0].cells.len() && left == 0 && right >= extra => 0,
            Some(extra) if row.len() == rows[0].cells.len() && left >= extra && right == 0 => extra,
            Some(extra) if row.len() == rows[0].cells.len() && left + right == extra => left,
            _ => return Err((*line, format!("this row has {} cells, and needs {side}", row.len()))),
        };
        cells.extend(&row[start..start + side]);
    }
    cells::grid(&cells).map_err(|(cell, cause)| (rows[cell / side].line, cause))
}
