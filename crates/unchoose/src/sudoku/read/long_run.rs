//! Where to cut a run of rows that is too long to hold.

use super::placing::place;
use super::square::square;
use crate::text::{InputFormat, Row, sheet};

/// So many grids in a row keep the rules only if they are cut at the right rows.
const GRIDS_JUDGED: usize = 40;

/// A row at which a grid starts.
pub(super) fn cut(rows: &[Row], side: usize, format: InputFormat) -> usize {
    start_of_a_placed_grid(rows, side, format)
        .unwrap_or_else(|| start_of_a_counted_grid(rows, side, format))
}

/// For a run that has empty rows. More of those stand for the rest of its last grid.
fn start_of_a_placed_grid(rows: &[Row], side: usize, format: InputFormat) -> Option<usize> {
    let empty = rows.iter().find(|row| sheet::is_empty(row))?;
    let padded = [rows, &vec![empty.clone(); side]].concat();
    let grids = place(&padded, format)?;
    let line = grids[grids.len() / 2..].iter().flatten().next()?[0].line;
    Some(rows.partition_point(|row| row.line < line)).filter(|&start| start > 0)
}

fn start_of_a_counted_grid(rows: &[Row], side: usize, format: InputFormat) -> usize {
    let whole_grids = |count: usize| count / side * side;
    let judged = whole_grids(rows.len().saturating_sub((GRIDS_JUDGED + 1) * side));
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
    let shifted = starts
        .filter(|&start| start < rows.len())
        .find(keeps_the_rules)
        .filter(|&start| start > judged);
    shifted.unwrap_or(whole_grids(rows.len() / 4))
}
