//! Where to cut a run of rows that is too long to hold.

use super::placing::middle_start;
use super::square::square;
use crate::text::{InputFormat, Row, sheet};

/// So many grids in a row keep the rules only if they are cut at the right rows.
const GRIDS_JUDGED: usize = 40;

/// A row at which a grid starts.
pub(super) fn cut(rows: &[Row], side: usize, format: InputFormat) -> usize {
    let early = rows.len() / 4 / side * side;
    match start_of_a_late_grid(rows, side, format) {
        Some(start) if start.is_multiple_of(side) => early,
        Some(shifted) => shifted,
        None => start_of_a_placed_grid(rows, side, format).unwrap_or(early),
    }
}

/// For a run that has spacers. More of those stand for the rest of its last grid.
fn start_of_a_placed_grid(rows: &[Row], side: usize, format: InputFormat) -> Option<usize> {
    let empty = rows.iter().find(|row| sheet::is_empty(row))?;
    let padded = [rows, &vec![empty.clone(); side]].concat();
    middle_start(&padded, format).filter(|start| (1..rows.len()).contains(start))
}

/// For grids with nothing between them.
fn start_of_a_late_grid(rows: &[Row], side: usize, format: InputFormat) -> Option<usize> {
    let judged = rows.len().saturating_sub((GRIDS_JUDGED + 1) * side) / side * side;
    let keeps_the_rules = |&start: &usize| {
        let mut grids = rows[start..].chunks_exact(side).take(GRIDS_JUDGED);
        grids.all(|rows| {
            let mut rows = rows.to_vec();
            sheet::drop_margins(&mut rows, side);
            square(&rows, format).is_ok_and(|grid| grid.clash().is_none())
        })
    };
    // The smallest shifts come first, since one by a whole band may keep the rules too.
    let starts = (0..side).flat_map(|shift| [judged + shift, judged + side - 1 - shift]);
    starts
        .filter(|&start| start < rows.len())
        .find(keeps_the_rules)
}
