//! The size that rows are meant to have.

use super::cells::{Written, is_blank};
use crate::sudoku::Grid;
use crate::sudoku::size::{LARGEST_SIDE, SIDES};
use crate::text::{Row, sheet};

/// The usual width, without a spreadsheet's margins. Where those leave a choice, the number of rows
/// decides, and then the digits.
pub(super) fn side_of(rows: &[Row]) -> usize {
    match likely_sides(rows)[..] {
        [] => sheet::usual_width(rows).max(1),
        [side] => side,
        ref sides => {
            let filled = rows.iter().filter(|row| !sheet::is_empty(row)).count();
            let is_whole = |&side: &usize| [rows.len(), filled].contains(&side);
            sides.iter().copied().find(is_whole).unwrap_or(sides[0])
        }
    }
}

/// The sides that fit between the margins, rising. Of several, those that suit the digits.
pub(super) fn likely_sides(rows: &[Row]) -> Vec<usize> {
    let width = sheet::usual_width(rows);
    let (left, right) = sheet::margins(rows);
    let fits = |&side: &usize| side <= width && side + left + right >= width;
    let mut sides = Vec::from_iter(SIDES.into_iter().filter(fits));
    if sides.len() > 1 {
        let largest = largest_digit(rows);
        let is_likely = |&side: &usize| is_usual(largest, side) || side == width;
        if sides.iter().any(is_likely) {
            sides.retain(is_likely);
        }
    }
    sides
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
