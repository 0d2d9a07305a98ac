//! The planner's random walks. Unlike those of an estimate they end in any tree, and never change.

use std::fmt::Debug;

use crate::engine::fingerprint::{COMPARED, fingerprint, varying_choices};
use crate::engine::{Problem, Random};

const DEEPEST: usize = 10_000;
/// A choice is drawn from so many of the first, and others are counted only so far.
const MOST_DRAWN: usize = 256;
const MOST_COUNTED: usize = 4096;
/// Passing over so many choices counts as much as a node.
const CHOICES_A_STEP: usize = 32;

/// What one walk suggests of the tree below a node, by Knuth's method.
#[derive(Default)]
pub(super) struct Probe {
    pub nodes: f64,
    pub solutions: f64,
    /// The work that it took.
    pub steps: usize,
}

struct Draw<C> {
    choice: Option<C>,
    width: usize,
    passed_over: usize,
}

impl Probe {
    pub fn of<P: Problem>(
        problem: &mut P,
        random: &mut Random,
        prunes: impl Fn(&P) -> bool,
    ) -> Self {
        let mut probe = Self::default();
        let mut alike = 1.0;
        let mut undos = Vec::new();
        loop {
            probe.nodes += alike;
            if problem.is_solution() {
                probe.solutions += alike;
            }
            if undos.len() == DEEPEST || prunes(problem) {
                break;
            }
            let draw = Draw::from(problem, random);
            probe.steps += 1 + draw.passed_over / CHOICES_A_STEP;
            let Some(choice) = draw.choice else {
                break;
            };
            undos.push(problem.choose(choice));
            alike *= draw.width as f64;
        }
        undos.into_iter().rev().for_each(|it| problem.unchoose(it));
        probe
    }
}

impl<C> Draw<C> {
    fn from<P: Problem<Choice = C>>(problem: &P, random: &mut Random) -> Self {
        let mut choices = problem.choices().into_iter();
        let (width, counted) = match choices.size_hint() {
            (fewest, Some(most)) if fewest == most => (most, 0),
            _ => {
                let others = std::mem::replace(&mut choices, problem.choices().into_iter());
                let counted = others.take(MOST_COUNTED).count();
                (counted, counted)
            }
        };
        let number = random.index(width.clamp(1, MOST_DRAWN));
        Self {
            choice: choices.nth(number),
            width,
            passed_over: counted + number,
        }
    }
}

/// Whether a node on a random walk gives other choices when it is asked again, be it at once or
/// after one of them has been taken back.
pub(super) fn meets_varying_order<P: Problem<Choice: Debug>>(
    problem: &mut P,
    random: &mut Random,
    prunes: impl Fn(&P) -> bool,
) -> bool {
    let print = |node: &P| fingerprint(&Vec::from_iter(node.choices().into_iter().take(COMPARED)));
    let mut is_varying = false;
    let mut made = Vec::new();
    while !is_varying && made.len() < DEEPEST && !prunes(problem) {
        is_varying = varying_choices(problem).is_some();
        let Some(choice) = Draw::from(problem, random).choice else {
            break;
        };
        made.push((print(problem), problem.choose(choice)));
    }
    for (before, undo) in made.into_iter().rev() {
        problem.unchoose(undo);
        is_varying |= print(problem) != before;
    }
    is_varying
}
