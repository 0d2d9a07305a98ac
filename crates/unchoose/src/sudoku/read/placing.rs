//! Where grids lie in a sheet whose empty cells are blank, so that an empty row or column may be a
//! grid's own, a spacer or a margin.
//!
//! Each way to cover the clues with grids is a reading. The best has the most clues in puzzles with
//! exactly one solution, and then the fewest grids. Where the best differ, the grid is refused.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::cells;
use super::side::likely_sides;
use crate::Control;
use crate::sudoku::learning::Learner;
use crate::text::{InputFormat, ReadError, Row, sheet};

/// A larger puzzle may take seconds to solve, so it passes for proper if its givens don't clash.
const LARGEST_SOLVED: usize = 16;

/// The rows of each grid, without their margins.
pub(super) type Placed = Vec<Result<Vec<Row>, ReadError>>;

/// The clues in proper puzzles, and the number of grids.
type Merit = (usize, Reverse<usize>);

/// The columns in which the grids may lie.
struct Strip {
    rows: Vec<Row>,
    side: usize,
    /// For each row, whether the grid that starts there has exactly one solution.
    is_proper: Vec<OnceCell<bool>>,
}

/// The row at which each grid starts, in the topmost and in the lowest of a strip's best readings.
struct Reading {
    merit: Merit,
    starts: [Vec<usize>; 2],
}

/// `None` if no grids cover the clues, or a row seems to be missing.
pub(super) fn place(rows: &[Row], format: InputFormat) -> Option<Placed> {
    match &best_readings(rows, format)[..] {
        [] => None,
        [(strip, reading)] => strip.grids(reading),
        [(smallest, _), .., (largest, _)] => {
            Some(vec![Err(unclear(&rows[0], [smallest.side, largest.side]))])
        }
    }
}

/// The row at which the grid in the middle starts.
pub(super) fn middle_start(rows: &[Row], format: InputFormat) -> Option<usize> {
    let (_, reading) = best_readings(rows, format).pop()?;
    let [topmost, _] = reading.starts;
    topmost.get(topmost.len() / 2).copied()
}

fn best_readings(rows: &[Row], format: InputFormat) -> Vec<(Strip, Reading)> {
    let by_shape = |strip: Strip| strip.best(|_| false).map(|reading| (strip, reading));
    let mut readings = Vec::from_iter(strips(rows, format).into_iter().filter_map(by_shape));
    if matches!(&readings[..], [(strip, only)] if strip.is_forced(only)) {
        return readings;
    }
    for (strip, reading) in &mut readings {
        if let Some(by_solutions) = strip.best(|start| strip.is_proper(start)) {
            *reading = by_solutions;
        }
    }
    // Grids of different sizes are not to be compared by their number.
    let most = readings.iter().map(|(_, it)| it.merit.0).max();
    readings.retain(|(_, reading)| Some(reading.merit.0) == most);
    match readings.iter().position(|(strip, _)| strip.is_all_of(rows)) {
        Some(whole) => vec![readings.swap_remove(whole)],
        None => readings,
    }
}

fn strips(rows: &[Row], format: InputFormat) -> Vec<Strip> {
    let width = sheet::usual_width(rows);
    let (left, right) = sheet::margins(rows);
    let mut sides = likely_sides(rows);
    if format == InputFormat::Grid && sides.contains(&width) {
        sides = vec![width];
    }
    let mut strips = Vec::new();
    for side in sides {
        for start in (width - side).saturating_sub(right)..=left.min(width - side) {
            let cut = |row: &Row| match row.width() == width && side < width {
                true => row.with(row.cells().skip(start).take(side)),
                false => row.clone(),
            };
            strips.push(Strip {
                rows: rows.iter().map(cut).collect(),
                side,
                is_proper: vec![OnceCell::new(); rows.len()],
            });
        }
    }
    strips
}

impl Strip {
    /// It goes up from the end, with the merit of the best reading of the rows from each one on.
    fn best(&self, is_proper: impl Fn(usize) -> bool) -> Option<Reading> {
        let clues = Vec::from_iter(self.rows.iter().map(|row| row.words().count()));
        let with_grid_at = |start: usize, merits: &[Option<Merit>]| {
            let (proper_clues, Reverse(grids)) = (*merits.get(start + self.side)?)?;
            let own: usize = clues[start..start + self.side].iter().sum();
            let own = if own > 0 && is_proper(start) { own } else { 0 };
            Some((proper_clues + own, Reverse(grids + 1)))
        };
        let with_spacer_at =
            |row: usize, merits: &[Option<Merit>]| merits[row + 1].filter(|_| clues[row] == 0);
        let mut merits = vec![None; clues.len()];
        merits.push(Some(Merit::default()));
        for row in (0..clues.len()).rev() {
            merits[row] = with_grid_at(row, &merits).max(with_spacer_at(row, &merits));
        }

        let merit = merits[0]?;
        let starts = [true, false].map(|is_topmost| {
            let mut starts = Vec::new();
            let mut row = 0;
            while row < clues.len() {
                let may_start = with_grid_at(row, &merits) == merits[row];
                let may_wait = with_spacer_at(row, &merits) == merits[row];
                let does_start = may_start && (is_topmost || !may_wait);
                starts.extend(does_start.then_some(row));
                row += if does_start { self.side } else { 1 };
            }
            starts
        });
        Some(Reading { merit, starts })
    }

    /// Whether the shape leaves no doubt, as in most files, so that nothing needs solving.
    fn is_forced(&self, reading: &Reading) -> bool {
        let [topmost, lowest] = &reading.starts;
        topmost == lowest && (topmost.len() + 1) * self.side > self.rows.len()
    }

    /// Whether the sheet is just one grid. A smaller one would start away from its corner.
    fn is_all_of(&self, rows: &[Row]) -> bool {
        let has_indent = sheet::is_empty(&rows[0]) && sheet::margins(rows).0 > 0;
        rows.len() == self.side && rows[0].width() == self.side && !has_indent
    }

    fn is_proper(&self, start: usize) -> bool {
        *self.is_proper[start].get_or_init(|| {
            let rows = self.grid_at(start);
            let is_square = rows.iter().all(|row| row.width() == self.side);
            let puzzle = is_square.then(|| cells::puzzle(rows).ok()).flatten();
            puzzle.is_some_and(|puzzle| {
                let has_one_solution = || {
                    let found = Learner::new(&puzzle).find(2, &Control::new());
                    found.is_ok_and(|found| found.solutions == 1)
                };
                puzzle.clash().is_none() && (self.side > LARGEST_SOLVED || has_one_solution())
            })
        })
    }

    fn grids(&self, reading: &Reading) -> Option<Placed> {
        let [topmost, lowest] = &reading.starts;
        let grid = |(&start, &other): (&usize, &usize)| match start == other {
            true => Ok(self.grid_at(start).to_vec()),
            false => Err(unclear(&self.rows[start], [self.side; 2])),
        };
        let is_sound = self.is_tidy(topmost) || topmost.iter().all(|&start| self.is_proper(start));
        is_sound.then(|| topmost.iter().zip(lowest).map(grid).collect())
    }

    /// Whether spacers part all the grids or none, or are the only empty rows. Otherwise the grids
    /// may have slid over a row that is missing.
    fn is_tidy(&self, starts: &[usize]) -> bool {
        let touch = |pair: &[usize]| pair[0] + self.side == pair[1];
        let has_empty_row = |&start: &usize| self.grid_at(start).iter().any(sheet::is_empty);
        starts.windows(2).all(touch)
            || !starts.windows(2).any(touch)
            || !starts.iter().any(has_empty_row)
    }

    fn grid_at(&self, start: usize) -> &[Row] {
        &self.rows[start..start + self.side]
    }
}

fn unclear(first: &Row, [side, other]: [usize; 2]) -> ReadError {
    let doubt = if side == other {
        format!("nothing shows which empty rows or columns belong to this grid of {side}×{side}")
    } else {
        format!(
            "with its empty rows and columns, this grid could be {side}×{side} or {other}×{other}"
        )
    };
    first.fault(doubt + "; write 0 in its empty cells")
}
