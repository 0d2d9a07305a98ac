//! One thread's share of the work: it gives each puzzle of a batch to the solver that suits it.

use std::time::Duration;

use super::Grid;
use super::found::Found;
use super::lanes::VectorSolver;
use super::learning::{LEARNING, Learner};
use crate::solving::Settings;
use crate::{Control, Stats, Stop, processor};

const LAST_TURN: Duration = Duration::from_millis(50);

pub(super) struct BatchSolver<'a> {
    vectors: VectorSolver,
    settings: &'a Settings,
}

impl<'a> BatchSolver<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            vectors: VectorSolver::default(),
            settings,
        }
    }

    /// Gives `take` up to `limit` solutions of each puzzle, in order. After a stop it has had all
    /// those before the first puzzle that is unfinished.
    pub fn find(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        mut take: impl FnMut(Found),
    ) -> Result<(), Stop> {
        // One size at a time, so that no puzzle waits for a later one in the lanes.
        for alike in puzzles.chunk_by(|one, next| one.digits().len() == next.digits().len()) {
            if alike[0].side() == 9 {
                self.in_lanes(alike, limit, control, &mut take)?;
            } else {
                self.by_learning(alike, limit, control, &mut take)?;
            }
        }
        Ok(())
    }

    fn in_lanes(
        &mut self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        take: &mut impl FnMut(Found),
    ) -> Result<(), Stop> {
        let (results, outcome) = self.vectors.find(puzzles, limit, control);
        let nodes = std::mem::take(&mut self.vectors.guesses);
        let solutions = results
            .iter()
            .flatten()
            .map(|found| found.solutions.min(limit))
            .sum();
        self.settings
            .record(processor::name_up_to_avx512(), Stats { nodes, solutions });

        // One that the lanes handed back has waited all the same, so it still gets a turn.
        let control = if outcome.is_ok() {
            control.clone()
        } else {
            Control::new().timeout(LAST_TURN)
        };
        for (found, &puzzle) in results.into_iter().zip(puzzles) {
            match found {
                Some(found) => take(found),
                None => self
                    .by_learning(&[puzzle], limit, &control, take)
                    .or_else(|stop| outcome.and(Err(stop)))?,
            }
        }
        outcome
    }

    fn by_learning(
        &self,
        puzzles: &[&Grid],
        limit: u64,
        control: &Control,
        take: &mut impl FnMut(Found),
    ) -> Result<(), Stop> {
        let mut stats = Stats::default();
        let outcome = puzzles.iter().try_for_each(|puzzle| {
            let mut learner = Learner::new(puzzle);
            let found = learner.find(limit, control);
            stats += learner.stats;
            found.map(&mut *take)
        });
        self.settings.record(LEARNING, stats);
        outcome
    }
}
