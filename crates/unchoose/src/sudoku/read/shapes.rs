//! The size that rows are meant to have, and the texts that would pass for a grid of another shape.

use super::cells::{self, Written, is_blank};
use crate::sudoku::size::{LARGEST_SIDE, SIDES, Size};
use crate::sudoku::{Answer, Grid, solve};
use crate::text::{ReadError, Row, sheet};

/// The usual width, without a spreadsheet's margins. Where those leave a choice, the number of rows
/// decides, and then the digits.
pub(super) fn side_of(rows: &[Row]) -> usize {
    let width = sheet::usual_width(rows).max(1);
    let (left, right) = sheet::margins(rows);
    let fits = |&side: &usize| side <= width && side + left + right >= width;
    match Vec::from_iter(SIDES.into_iter().filter(fits))[..] {
        [] => width,
        [side] => side,
        ref sides => {
            let largest = largest_digit(rows);
            let filled = Vec::from_iter((0..rows.len()).filter(|&at| !sheet::is_empty(&rows[at])));
            let extent = filled.last().map_or(0, |last| last + 1 - filled[0]);
            let heights = [rows.len(), filled.len(), extent];
            let merit = |&side: &usize| {
                let is_whole = heights.iter().any(|height| height.is_multiple_of(side));
                let is_usual = is_usual(largest, side);
                (
                    largest <= side,
                    is_whole,
                    is_usual,
                    side == rows.len(),
                    side == largest,
                )
            };
            sides.iter().copied().max_by_key(merit).unwrap_or(width)
        }
    }
}

/// A puzzle with one solution lacks at most one of its digits.
fn is_usual(largest_digit: usize, side: usize) -> bool {
    (side - 1..=side).contains(&largest_digit)
}

/// `A` is 10 beside digits, and 1 without them.
fn largest_digit(rows: &[Row]) -> usize {
    let value = |word| match Written::of(word, LARGEST_SIDE)? {
        Written::Symbol(symbol) => symbol.to_digit(36).filter(|_| !is_blank(symbol)),
        Written::Marks(_) => None,
    };
    let values = rows.iter().flat_map(Row::words).filter_map(value);
    let largest = values.clone().max().unwrap_or(0) as usize;
    match values.min() {
        Some(10..) => largest - 9,
        _ => largest,
    }
}

/// In a spreadsheet, a grid of 8×8 beside an empty row and an empty column looks just like one of
/// 9×9 that has no 9. It is taken for the smaller one if that is the better puzzle.
pub(super) fn without_edges(rows: &[Row], whole: &Grid) -> Option<Grid> {
    let [first, .., last] = rows else { return None };
    let mut inner = match whole.side() {
        9 if sheet::is_empty(first) => rows[1..].to_vec(),
        9 if sheet::is_empty(last) => rows[..8].to_vec(),
        _ => return None,
    };
    sheet::drop_margins(&mut inner, 8);
    let inner = cells::puzzle(&inner).ok()?;
    let is_better = match solve(&inner) {
        Answer::None => false,
        Answer::Unique(_) => true,
        Answer::Multiple(_) => whole.clash().is_some(),
    };
    is_better.then_some(inner)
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

/// Refuses smaller grids that stand side by side, and together happen to be square.
pub(super) fn check_is_one(puzzle: &Grid) -> Result<(), String> {
    let side = puzzle.side();
    let largest = puzzle.digits().iter().copied().max().unwrap_or(0).into();
    let is_part =
        |&part: &usize| part < side && side.is_multiple_of(part) && is_usual(largest, part);
    match SIDES.into_iter().find(is_part) {
        Some(part) if puzzle.clash().is_some() => Err(format!(
            "these {side}×{side} cells have no digit above {part}; if they are several grids of \
             {part}×{part}, give each its own lines"
        )),
        _ => Ok(()),
    }
}
