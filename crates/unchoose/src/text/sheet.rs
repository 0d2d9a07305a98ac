//! Rows as grids, and what people and spreadsheets put around those: gaps, frames, margins and
//! labels.

use super::{InputFormat, Row};

/// Rows that belong together. Blank lines part them only where there are more than between others.
#[derive(Default)]
pub struct Paragraph {
    pub rows: Vec<Row>,
    blank_lines: usize,
    usual_blank_lines: usize,
}

impl Paragraph {
    pub fn push(&mut self, row: Row) {
        let blank_lines = std::mem::take(&mut self.blank_lines);
        self.usual_blank_lines = match &self.rows[..] {
            [] => usize::MAX,
            // The gap under a caption says nothing of that between rows.
            [first] if first.width() != row.width() => usize::MAX,
            _ => self.usual_blank_lines.min(blank_lines),
        };
        self.rows.push(row);
    }

    /// Takes a blank line, and returns whether that ends the paragraph.
    pub fn ends_at_blank(&mut self) -> bool {
        self.blank_lines += 1;
        self.blank_lines > self.usual_blank_lines
    }

    pub fn take(&mut self) -> Vec<Row> {
        std::mem::take(&mut self.rows)
    }
}

/// The median, which a few faulty rows don't change.
pub fn usual_width<'a>(rows: impl IntoIterator<Item = &'a Row>) -> usize {
    let mut widths: Vec<usize> = rows.into_iter().map(Row::width).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

pub fn is_empty(row: &Row) -> bool {
    row.words().next().is_none()
}

/// Drops frames. A line of dashes or of bare delimiters is a row only where others, here or
/// `above`, have such cells.
pub fn drop_rules(rows: &mut Vec<Row>, above: &[Row]) {
    if !rows.iter().any(Row::is_rule) {
        return;
    }
    let others = || above.iter().chain(rows.iter().filter(|row| !row.is_rule()));
    let width = usual_width(others());
    let is_used = |mark: &&str| {
        others().any(|row| row.cells().any(|cell| cell == *mark) && row.width() == width)
    };
    let marks = Vec::from_iter(
        ["", "-", "_", "*", "#", "+", "=", "~"]
            .into_iter()
            .filter(is_used),
    );
    rows.retain(|row| {
        !row.is_rule() || row.width() == width && row.cells().all(|cell| marks.contains(&cell))
    });
}

/// Drops empty rows that lie between square grids, if it can tell those from the grids' own.
pub fn drop_spacers(rows: &mut Vec<Row>, side: usize) {
    let filled = rows.iter().filter(|row| !is_empty(row)).count();
    let are_grids_whole = || {
        rows.split(is_empty)
            .all(|run| run.len().is_multiple_of(side))
    };
    let may_be_own = rows.len().is_multiple_of(side) && !are_grids_whole();
    if rows.len() != side && filled.is_multiple_of(side) && !may_be_own {
        return rows.retain(|row| !is_empty(row));
    } else if side == 0 || rows.len().is_multiple_of(side) {
        return;
    }
    // A grid shows where it is if its first and last rows have cells.
    let mut is_inside = Vec::new();
    while let Some(row) = rows.get(is_inside.len()) {
        if is_empty(row) {
            is_inside.push(false);
        } else if rows.get(is_inside.len() + side - 1).is_none_or(is_empty) {
            return;
        } else {
            is_inside.resize(is_inside.len() + side, true);
        }
    }
    let mut is_inside = is_inside.into_iter();
    rows.retain(|_| is_inside.next() == Some(true));
}

/// The columns on the left and on the right that are empty in every row.
pub fn margins(rows: &[Row]) -> (usize, usize) {
    let left = rows
        .iter()
        .map(|row| row.cells().take_while(|cell| cell.is_empty()).count());
    let right = rows.iter().map(Row::right_margin);
    (left.min().unwrap_or(0), right.min().unwrap_or(0))
}

/// Cuts equally wide rows to `width`, if their margins show where.
pub fn drop_margins(rows: &mut [Row], width: usize) {
    let extra = rows.first().map_or(0, Row::width).saturating_sub(width);
    if extra == 0 || rows.iter().any(|row| row.width() != width + extra) {
        return;
    }
    let start = match margins(rows) {
        (0, right) if right >= extra => 0,
        (left, 0) if left >= extra => extra,
        (left, right) if left + right == extra => left,
        _ => return,
    };
    rows.iter_mut()
        .for_each(|row| *row = row.with(row.cells().skip(start).take(width)));
}

/// Which labels a grid can spare by its shape alone.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// Those without which it is square.
    Square,
    /// Numbers beside letters.
    Letters,
    /// None: it may have any width and any cells.
    Any,
}

/// Drops a heading that numbers the columns, and a first column that numbers the rows.
pub fn drop_labels(rows: &mut Vec<Row>, shape: Shape, format: InputFormat) {
    if rows.len() < 2 || matches!(format, InputFormat::Grid | InputFormat::Lines) {
        return;
    }
    let width = usual_width(rows.iter().take(9));
    let first = &rows[0];
    let body = &rows[1..];
    let has_corner = first.cells().next() == Some("") || first.width() + 1 == width;
    let has_both =
        has_corner && first.words().count() + 1 == width && is_numbered(first) && is_indexed(body);
    if has_both || is_numbered(first) && (format.has_heading() || shape.can_spare_row(rows, width))
    {
        rows.remove(0);
    }
    if has_both || rows.len() > 1 && is_indexed(rows) && shape.can_spare_column(rows, width) {
        rows.iter_mut()
            .for_each(|row| *row = row.with(row.cells().skip(1)));
    }
}

impl Shape {
    fn can_spare_row(self, rows: &[Row], width: usize) -> bool {
        match self {
            // A first row of 1 to 9 is too likely a part of the puzzle to go by a count of the
            // rows.
            Self::Square => {
                width > 1 && rows.len() % width == 1 && rows[0].words().next() != Some("1")
            }
            Self::Letters => {
                rows[0].words().any(is_number)
                    && !rows[1..].iter().flat_map(Row::words).any(is_number)
            }
            Self::Any => false,
        }
    }

    fn can_spare_column(self, rows: &[Row], width: usize) -> bool {
        let mut other_cells = rows.iter().flat_map(|row| row.cells().skip(1));
        match self {
            Self::Square => width == rows.len() + 1 && width > 4,
            Self::Letters => {
                width > 1 && rows[0].words().next() == Some("0") && !other_cells.any(is_number)
            }
            Self::Any => false,
        }
    }
}

/// Whether the first column numbers the rows.
pub fn is_indexed(rows: &[Row]) -> bool {
    counts_up(
        rows.iter()
            .map(|row| row.cells().next().unwrap_or_default()),
    )
}

/// Whether a row is 0, 1, 2 and so on, or starts so with 1 or A.
pub fn is_numbered(row: &Row) -> bool {
    counts_up(row.words())
}

fn is_number(cell: &str) -> bool {
    cell.parse::<usize>().is_ok()
}

fn counts_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_run = |first: usize| {
        labels
            .clone()
            .zip(first..)
            .all(|(label, number)| label.parse() == Ok(number))
    };
    let is_alphabet = |first: u32| {
        labels
            .clone()
            .zip(first..)
            .all(|(label, code)| label.chars().map(u32::from).eq([code]))
    };
    labels.clone().next().is_some()
        && (is_run(0) || is_run(1) || is_alphabet('A'.into()) || is_alphabet('a'.into()))
}
