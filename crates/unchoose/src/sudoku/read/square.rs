//! The puzzle that some rows make, or why they make none.

use super::cells;
use crate::sudoku::Grid;
use crate::sudoku::size::{SIDES, Size};
use crate::text::{InputFormat, ReadError, Row, sheet};

pub(super) fn square(rows: &[Row], format: InputFormat) -> Result<Grid, ReadError> {
    let side = rows.len();
    if let Some(row) = rows.iter().find(|row| row.width() != side) {
        return Err(row.fault(format!(
            "this row has {} cells, and needs {side}",
            row.width()
        )));
    }
    let has_heading =
        side > SIDES[0] && rows[0].cells().next() == Some("0") && sheet::is_numbered(&rows[0]);
    if has_heading && format != InputFormat::Grid && !rows[0].is_entry && side != 16 {
        let readings = [
            ("a heading above too few rows", InputFormat::Table),
            ("the first row", InputFormat::Grid),
        ];
        return Err(ReadError::ambiguous(rows[0].line, "this line", readings));
    }
    cells::puzzle(rows)
}

pub(super) fn wrong_height(rows: &[Row], side: usize) -> ReadError {
    let height = rows.len();
    let line = rows[0].line;
    let mut cause = format!("the grid that starts here has {height} rows");
    let empty = rows.iter().filter(|row| sheet::is_empty(row)).count();
    if empty > 0 {
        cause += &format!(", {empty} of them empty");
    }
    cause += &if SIDES.contains(&side) {
        format!(", and needs {side}")
    } else {
        format!(" of {side} cells, and must be square")
    };
    if height == side + 1 && sheet::is_numbered(&rows[0]) {
        cause += "; if its first row is a heading, give --input-format table";
    } else if height > 2 * side {
        cause += &format!(
            "; nothing shows where the grids down to line {} begin",
            rows[height - 1].line
        );
    }
    rows.iter()
        .find(|row| row.is_garbled())
        .map_or(ReadError::new(line, cause), |row| {
            ReadError::encoding(row.line)
        })
}

/// Whether the bars of a row cut it into boxes that are higher than wide.
pub(super) fn has_upright_boxes(row: &Row, side: usize) -> bool {
    let Size {
        box_height,
        box_width,
        ..
    } = Size::of(side);
    if box_height == box_width || !SIDES.contains(&side) {
        return false;
    }
    let is_bar = |symbol| matches!(symbol, '|' | '!' | '│' | '┃' | '║');
    let parts = row.fields().flat_map(|field| field.split(is_bar));
    let cells = parts.map(|part| row.with([part]));
    let mut parts = cells.filter(|part| !sheet::is_empty(part));
    let is_narrow = |part: Row| [part.width(), part.symbols().count()].contains(&box_height);
    parts.clone().count() == box_width && parts.all(is_narrow)
}

pub(super) fn upright_boxes(line: usize, side: usize) -> ReadError {
    let Size {
        box_height,
        box_width,
        ..
    } = Size::of(side);
    let cause = format!(
        "the frame shows boxes of {box_width} rows and {box_height} columns, but a grid of \
         {side}×{side} has {box_height} and {box_width}; swap its rows and columns"
    );
    ReadError::new(line, cause)
}
