//! Solutions lent to the calling thread, one by one.
//!
//! Copying a whole problem for each would be dear. So a thread notes a *trail*: the choices from
//! one solution to the next, without the dead ends. The calling thread follows it on its own
//! problem.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{Gather, Sink, Slice};
use crate::engine::walk::{Visitor, Walk};
use crate::{Problem, Stop};

/// Limits are checked between trails, so following one should take no longer.
const TIME_TO_FOLLOW: Duration = Duration::from_millis(5);

pub struct Each<V> {
    visit: V,
    /// With one, the run breaks off so long after its first solution.
    patience: Option<Duration>,
    first_found: Option<Instant>,
    /// The most solutions for one trail, at the speed of `visit`.
    trail_solutions: Arc<AtomicUsize>,
}

/// Why a run of [`Each`] ended early.
pub enum Break {
    Stopped(Stop),
    OutOfPatience,
}

pub struct Trails(Arc<AtomicUsize>);

pub enum Mark<C> {
    Choose(C),
    Unchoose,
    Solution,
}

struct Trail<C> {
    marks: Vec<Mark<C>>,
    most_marks: usize,
    solutions_left: usize,
}

impl<V> Each<V> {
    pub fn new(visit: V, patience: Option<Duration>) -> Self {
        Self {
            visit,
            patience,
            first_found: None,
            trail_solutions: Arc::new(1.into()),
        }
    }

    pub fn trails(&self) -> Trails {
        Trails(self.trail_solutions.clone())
    }

    fn fit_trails(&self, solutions: usize, took: Duration) {
        let fitting = solutions as f64 * TIME_TO_FOLLOW.div_duration_f64(took);
        let most = self.trail_solutions.load(Relaxed).max(4 * solutions);
        let fitting = (fitting as usize).clamp(1, most);
        self.trail_solutions.store(fitting, Relaxed);
    }
}

impl<P: Problem, V: FnMut(&P)> Visitor<P> for Each<V> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        (self.visit)(solution);
        if self.patience.is_some() {
            self.first_found.get_or_insert_with(Instant::now);
        }
        false
    }
}

impl<P: Problem, V: FnMut(&P)> Sink<P> for Each<V> {
    type Part = Vec<Mark<P::Choice>>;
    type Error = Break;

    fn end_turn(&mut self) -> Result<(), Break> {
        match self.first_found.zip(self.patience) {
            Some((found, patience)) if found.elapsed() >= patience => Err(Break::OutOfPatience),
            _ => Ok(()),
        }
    }

    fn accept(&mut self, marks: Self::Part, walk: &mut Walk<P>) -> Result<(), Break> {
        if !marks.is_empty() {
            let problem = walk.root();
            let started = Instant::now();
            let mut solutions = 0;
            let mut undos = Vec::new();
            for mark in marks {
                match mark {
                    Mark::Choose(choice) => undos.push(problem.choose(choice)),
                    Mark::Unchoose => problem.unchoose(undos.pop().expect("it was chosen")),
                    Mark::Solution => {
                        self.solved(problem);
                        solutions += 1;
                    }
                }
            }
            undos.into_iter().rev().for_each(|it| problem.unchoose(it));
            self.fit_trails(solutions, started.elapsed());
        }
        self.end_turn()
    }
}

impl<P: Problem<Choice: Clone + Send>> Gather<P> for Trails {
    type Part = Vec<Mark<P::Choice>>;

    fn gather(&self, slice: &mut Slice<P>) -> Self::Part {
        let (_, made) = slice.start.split_last().expect("the root is visited");
        let made = made.iter().filter_map(|step| step.choices.get(step.number));
        let marks = Vec::from_iter(made.map(Mark::Choose));
        // The way from the root should be the smaller share.
        let most_marks = 4 * marks.len() + slice.most_bytes / size_of::<Mark<P::Choice>>();
        let mut trail = Trail {
            marks,
            most_marks,
            solutions_left: self.0.load(Relaxed),
        };
        slice.walk(&mut trail);

        let is_solution = |mark: &Mark<_>| matches!(mark, Mark::Solution);
        let last = trail.marks.iter().rposition(is_solution);
        trail.marks.truncate(last.map_or(0, |last| last + 1));
        trail.marks
    }
}

impl<P: Problem<Choice: Clone>> Visitor<P> for Trail<P::Choice> {
    #[inline(always)]
    fn solved(&mut self, _: &P) -> bool {
        self.marks.push(Mark::Solution);
        self.solutions_left -= 1;
        self.solutions_left == 0 || self.marks.len() >= self.most_marks
    }

    #[inline(always)]
    fn choosing(&mut self, choice: &P::Choice) {
        self.marks.push(Mark::Choose(choice.clone()));
    }

    #[inline(always)]
    fn unchosen(&mut self) {
        let dead_end = self.marks.pop_if(|mark| matches!(mark, Mark::Choose(_)));
        if dead_end.is_none() {
            self.marks.push(Mark::Unchoose);
        }
    }
}

impl From<Stop> for Break {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
