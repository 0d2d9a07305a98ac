//! Rows of squares, and lines of columns.

use super::Given;
use super::line::{Cell, Line, VOCABULARY, cell, cells, classify, is_numbers};
use crate::queens::Board;
use crate::text::sheet::{self, Paragraph, Shape};
use crate::text::{InputFormat, ReadError, Record, Row, Titles, records, whole_number};

/// The boards so far, each with its first line.
#[derive(Default)]
struct Boards {
    format: InputFormat,
    full: Vec<(usize, Vec<usize>)>,
    unfinished: Option<(usize, Board)>,
}

pub(super) fn read(text: &str, format: InputFormat) -> Result<Given, ReadError> {
    let mut boards = Boards {
        format,
        ..Boards::default()
    };
    let mut paragraph = Paragraph::default();
    let mut titles = Titles::default();
    for record in records(text, &VOCABULARY, format) {
        let ends_boards = match record {
            Record::Row(row) => match classify(row) {
                Line::Ignored => false,
                Line::Row(row) => {
                    paragraph.push(row);
                    false
                }
                Line::Prose(prose) => {
                    let is_in_list = paragraph
                        .rows
                        .last()
                        .is_some_and(|last| is_numbers(last) && !last.is_caption());
                    if !titles.is_remark(&prose, is_in_list) {
                        return Err(prose.fault("a board should be here, but this is none"));
                    }
                    true
                }
            },
            Record::Blank => {
                let is_tall_enough = paragraph
                    .rows
                    .last()
                    .is_some_and(|last| last.width() <= paragraph.rows.len());
                paragraph.ends_at_blank() && is_tall_enough
            }
            Record::End => true,
            Record::Fault(fault) => return Err(fault),
        };
        if ends_boards {
            boards.add(paragraph.take())?;
        }
    }
    boards.add(paragraph.take())?;
    match boards.unfinished {
        None => full_boards(boards.full),
        Some((_, board)) if boards.full.is_empty() => Ok(Given::Board(board)),
        Some((line, _)) => Err(not_alone(line)),
    }
}

pub(super) fn full_boards(boards: Vec<(usize, Vec<usize>)>) -> Result<Given, ReadError> {
    if boards.is_empty() {
        return Err(ReadError::new(
            1,
            "there is no board: write rows of Q, X and ., or a line of columns",
        ));
    }
    for (line, columns) in &boards {
        let size = columns.len();
        if let Some(column) = columns.iter().find(|&&column| column >= size) {
            let cause = format!(
                "column {column} is off the {size}×{size} board, whose columns count from 0"
            );
            return Err(ReadError::new(*line, cause));
        }
    }
    Ok(Given::Full(
        boards.into_iter().map(|(_, columns)| columns).collect(),
    ))
}

impl Boards {
    fn add(&mut self, mut rows: Vec<Row>) -> Result<(), ReadError> {
        // An empty board may be all dashes or delimiters.
        if !rows
            .iter()
            .all(|row| row.is_rule() && row.width() == rows.len())
        {
            sheet::drop_rules(&mut rows, &[]);
        }
        let captions = rows.iter().take_while(|row| is_caption(row, &rows)).count();
        rows.drain(..captions);
        if rows.len() > 1 && rows.iter().all(is_run_of_bits) {
            rows = rows.iter().map(Row::spelled_out).collect();
        }
        if self.format == InputFormat::Lines || are_columns(&rows) {
            sheet::drop_labels(&mut rows, Shape::Any, self.format);
            return self.add_columns(&rows);
        }
        sheet::drop_labels(&mut rows, Shape::Square, self.format);
        let size = size_without_margins(&rows);
        sheet::drop_margins(&mut rows, size);
        if !rows.iter().all(sheet::is_empty) {
            sheet::drop_spacers(&mut rows, size);
        }
        self.add_squares(&rows)
    }

    fn add_columns(&mut self, rows: &[Row]) -> Result<(), ReadError> {
        if let [first, _, ..] = rows
            && self.format == InputFormat::Auto
            && first.is_delimited()
            && !first.is_entry
            && sheet::is_numbered(first)
        {
            let readings = [
                ("a heading", InputFormat::Table),
                ("the first board", InputFormat::Lines),
            ];
            return Err(ReadError::ambiguous(first.line, "this line", readings));
        }
        let (left, right) = sheet::margins(rows);
        for row in rows.iter().filter(|row| !row.is_rule()) {
            let no_column = |cell| row.fault(format!("{cell:?} is not a column's number"));
            let cells = row
                .cells()
                .take(row.width().saturating_sub(right))
                .skip(left);
            let columns = cells.map(|cell| whole_number(cell).ok_or_else(|| no_column(cell)));
            self.full
                .push((row.line, columns.collect::<Result<_, _>>()?));
        }
        Ok(())
    }

    /// One square board, or several full ones below each other.
    fn add_squares(&mut self, rows: &[Row]) -> Result<(), ReadError> {
        let Some(first) = rows.first() else {
            return Ok(());
        };
        let size = first.width();
        let mut queens = Vec::new();
        for row in rows {
            let cells = cells(row)?;
            if cells.len() != size {
                let cause = format!(
                    "this row has {} squares, but the one on line {} has {size}",
                    cells.len(),
                    first.line
                );
                return Err(row.fault(cause));
            }
            queens.extend(only_queen(&cells));
        }
        if queens.len() == rows.len() && rows.len().is_multiple_of(size) {
            self.full.extend(
                queens
                    .chunks(size)
                    .map(|columns| (first.line, columns.to_vec())),
            );
            return Ok(());
        } else if rows.len() != size {
            let height = rows.len();
            return Err(first.fault(format!(
                "the board that starts here has {height} rows of {size} squares, and must be square"
            )));
        }
        self.unfinished
            .replace((first.line, board(rows)?))
            .map_or(Ok(()), |_| Err(not_alone(first.line)))
    }
}

/// Above lines of columns, a number that is neither their size nor their count may be one that is
/// cut short.
fn is_caption(row: &Row, rows: &[Row]) -> bool {
    let Some(last) = rows
        .last()
        .filter(|last| row.is_caption() && last.width() != row.width())
    else {
        return false;
    };
    let is_fitting = |number| number == last.width() || number == rows.len() - 1;
    row.words()
        .next()
        .and_then(whole_number)
        .is_none_or(is_fitting)
        || !is_numbers(last)
        || !are_columns(&rows[1..])
}

fn is_run_of_bits(row: &Row) -> bool {
    row.text.len() > 1 && row.text.bytes().all(|byte| b"01".contains(&byte))
}

/// Whether these are lines of numbers, and not a matrix of ones and zeros under any labels.
fn are_columns(rows: &[Row]) -> bool {
    let body = &rows[usize::from(rows.len() > 1 && sheet::is_numbered(&rows[0]))..];
    let labels = usize::from(body.len() > 2 && sheet::is_indexed(body));
    let is_squares =
        |row: &Row| row.width() > 1 && row.cells().skip(labels).all(|text| cell(text).is_some());
    // Most, so that a mistyped square is reported as one.
    let is_matrix =
        body.len() > 1 && 2 * body.iter().filter(|row| is_squares(row)).count() > body.len();
    !is_matrix && body.iter().any(is_numbers)
}

/// Empty cells at the edges are squares, unless open squares are written in another way.
fn size_without_margins(rows: &[Row]) -> usize {
    let width = sheet::usual_width(rows.iter().take(9));
    let (left, right) = sheet::margins(rows);
    if left + right == 0 {
        return width.min(rows.len());
    }
    let has_gaps = rows
        .iter()
        .any(|row| row.words().count() + left + right < width && !sheet::is_empty(row));
    let marks_open_squares = rows
        .iter()
        .flat_map(Row::words)
        .any(|text| cell(text) == Some(Cell::Open));
    if marks_open_squares && !has_gaps {
        width.saturating_sub(left + right)
    } else {
        width.min(rows.len())
    }
}

fn not_alone(line: usize) -> ReadError {
    ReadError::new(
        line,
        "the board that starts here isn't full, so it must be the only one in its file",
    )
}

fn board(rows: &[Row]) -> Result<Board, ReadError> {
    let mut board = Board::new(rows.len()).map_err(|cause| rows[0].fault(cause))?;
    for (row, written) in rows.iter().enumerate() {
        for (column, cell) in cells(written)?.into_iter().enumerate() {
            let marked = match cell {
                Cell::Open => Ok(()),
                Cell::Queen => board.place((row, column)),
                Cell::Blocked => board.block((row, column)),
                Cell::Unclear(sign) => {
                    return Err(written.fault(format!(
                        "{sign:?} could be an open square or a blocked one: write . or X"
                    )));
                }
            };
            marked.map_err(|cause| written.fault(cause))?;
        }
    }
    Ok(board)
}

/// The column of a row's queen, if there is nothing else in the row.
fn only_queen(cells: &[Cell]) -> Option<usize> {
    let mut marked = cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| matches!(cell, Cell::Queen | Cell::Blocked));
    let (column, &cell) = marked.next()?;
    (cell == Cell::Queen && marked.next().is_none()).then_some(column)
}
