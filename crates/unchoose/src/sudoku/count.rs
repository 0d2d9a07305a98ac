//! Counts, of which a long one is cut into pieces for all threads.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::batch::BatchSolver;
use super::{Grid, Sudoku};
use crate::engine::jobs::{self, Jobs};
use crate::engine::threads::lock;
use crate::solving::Settings;
use crate::{Control, Problem, Stop};

/// A count this far has taken about as long as cutting the puzzle does.
const LONG_COUNT: u64 = 1 << 14;
const PIECES_A_THREAD: usize = 128;
const MOST_PIECES: usize = 1 << 14;

/// One thread's counter.
pub(super) struct Counter<'a> {
    solver: BatchSolver<'a>,
    settings: &'a Settings,
    /// The one counter of a solver that holds this may start threads of its own.
    turn_to_spread: &'a Mutex<()>,
}

/// What the threads have made of some pieces.
#[derive(Default)]
struct Tally {
    /// The solutions of the pieces that are finished.
    finished: u64,
    /// Those, and the solutions seen in the other pieces.
    seen: u64,
    unfinished: Vec<Sudoku>,
}

impl<'a> Counter<'a> {
    pub fn new(settings: &'a Settings, turn_to_spread: &'a Mutex<()>) -> Self {
        Self {
            solver: BatchSolver::new(settings),
            settings,
            turn_to_spread,
        }
    }

    /// Gives `take` each puzzle's number of solutions, or else at least `limit`.
    pub fn count(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        mut take: impl FnMut(u64),
    ) -> Result<(), Stop> {
        let may_spread = limit > 2 * LONG_COUNT && self.settings.threads() > 1;
        let turn = may_spread.then(|| self.turn_to_spread.try_lock().ok());
        let Some(_turn) = turn.flatten() else {
            return self
                .solver
                .find(puzzles, limit, control, |found| take(found.solutions));
        };

        let mut counts = Vec::with_capacity(puzzles.len());
        let outcome = self.solver.find(puzzles, LONG_COUNT, control, |found| {
            counts.push(found.solutions)
        });
        for (count, puzzle) in counts.into_iter().zip(puzzles) {
            take(match count {
                ..LONG_COUNT => count,
                _ => self.on_all_threads(puzzle, limit, control)?,
            });
        }
        outcome
    }

    /// Each piece stops at a thread's share of the limit. If that settles nothing, the pieces that
    /// got so far are cut again.
    fn on_all_threads(&self, puzzle: &Grid, limit: u64, control: &Control) -> Result<u64, Stop> {
        let settings = self.settings;
        let threads = settings.threads();
        let mut tally = Tally::default();
        tally.unfinished.push(Sudoku::new(puzzle));
        while tally.seen < limit && !tally.unfinished.is_empty() {
            let wanted = MOST_PIECES.min(PIECES_A_THREAD * threads);
            let pieces = cut(std::mem::take(&mut tally.unfinished), wanted, control)?;
            let share = (limit - tally.finished).div_ceil(threads as u64).max(2);
            tally.seen = tally.finished;
            let tally = Mutex::new(&mut tally);
            let work = |pieces: &Jobs<&Sudoku>| {
                let mut solver = BatchSolver::new(settings);
                while let Some(piece) = pieces.take() {
                    solver.find(&[&piece.as_puzzle()], share, &pieces.control, |found| {
                        lock(&tally).add(piece, found.solutions, share)
                    })?;
                    if lock(&tally).seen >= limit {
                        return Err(Stop::Solutions);
                    }
                }
                Ok(())
            };
            // They are lent, since memory that one thread frees for another ends up in shared cache
            // lines.
            match jobs::share(threads, pieces.iter(), control, work) {
                Ok(_) | Err(Stop::Solutions) => (),
                Err(stop) => return Err(stop),
            }
        }
        Ok(tally.seen)
    }
}

impl Tally {
    fn add(&mut self, piece: &Sudoku, solutions: u64, share: u64) {
        self.seen = self.seen.saturating_add(solutions);
        if solutions < share {
            self.finished += solutions;
        } else {
            self.unfinished.push(piece.clone());
        }
    }
}

/// Makes the readable solver's choices, level by level, until there are so many pieces.
fn cut(pieces: Vec<Sudoku>, wanted: usize, control: &Control) -> Result<Vec<Sudoku>, Stop> {
    let mut open = VecDeque::from(pieces);
    let mut full = Vec::new();
    while open.len() + full.len() < wanted
        && let Some(piece) = open.pop_front()
    {
        control.check()?;
        for choice in piece.choices() {
            let mut child = piece.clone();
            child.choose(choice);
            open.push_back(child);
        }
        full.extend(piece.is_solution().then_some(piece));
    }
    full.extend(open);
    Ok(full)
}
