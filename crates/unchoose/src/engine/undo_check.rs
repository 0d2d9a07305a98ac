//! A test for the classic mistake, an `unchoose` that leaves something behind, and for choices
//! whose order varies.

use std::fmt::{self, Debug};

use super::fingerprint::varying_choices;
use super::{Observer, Problem, Search};

/// A choice that wasn't fully taken back, or a node whose choices come in no fixed order.
///
/// ```
/// use unchoose::{UndoMistake, check_undo};
///
#[doc = include_str!("stairs.txt")]
/// if let Err(UndoMistake { choices, .. }) = check_undo(Stairs { steps_left: 10 }, 1000) {
///     panic!("the last of {choices:?} was not taken back");
/// }
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct UndoMistake {
    /// The choices from the root, ending with the one at fault.
    pub choices: Vec<String>,
    /// The problem before that choice, or one order of the next choices.
    pub before: String,
    /// The problem after it was taken back, or another order.
    pub after: String,
    /// Whether it is only the order. Such a problem can be searched, but not saved.
    pub is_varying_order: bool,
}

impl fmt::Display for UndoMistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { before, after, .. } = self;
        let choices = self.choices.join(", ");
        if self.is_varying_order {
            writeln!(out, "the choices after [{choices}] come in no fixed order")?;
            writeln!(out, "first: {before}\n then: {after}")?;
            write!(out, "positions and checkpoints need one, so sort them")
        } else {
            writeln!(
                out,
                "unchoose did not undo the last of the choices [{choices}]"
            )?;
            write!(out, "before: {before}\n after: {after}")
        }
    }
}

/// Searches up to `nodes` nodes, and checks that each `unchoose` restores the state exactly, and
/// that each state gives its choices in a fixed order.
///
/// ```
/// use unchoose::check_undo;
///
#[doc = include_str!("stairs.txt")]
/// assert_eq!(check_undo(Stairs { steps_left: 10 }, 1000), Ok(()));
/// ```
///
/// # Errors
/// The first choice after which the state differs, or else the first node whose order varies.
pub fn check_undo<P>(problem: P, nodes: u64) -> Result<(), UndoMistake>
where
    P: Problem<Choice: Debug> + Clone + PartialEq + Debug,
{
    let mut search = Search::new(problem).observe(Checker {
        made: Vec::new(),
        mistake: None,
        varying: None,
    });
    // One node at a time, since a search that goes on from a wrong state may well panic.
    for _ in 0..nodes {
        search.allow_nodes(1);
        let finished = search.count().is_ok();
        if let Some(mistake) = search.observer().mistake.take() {
            return Err(mistake);
        }
        if finished {
            break;
        }
    }
    search.into_observer().varying.map_or(Ok(()), Err)
}

struct Checker<P> {
    made: Vec<(P, String)>,
    mistake: Option<UndoMistake>,
    varying: Option<UndoMistake>,
}

impl<P> Checker<P> {
    fn describe(&self, before: impl Debug, after: impl Debug) -> UndoMistake {
        UndoMistake {
            choices: self.made.iter().map(|(_, choice)| choice.clone()).collect(),
            before: format!("{before:?}"),
            after: format!("{after:?}"),
            is_varying_order: false,
        }
    }
}

impl<P: Problem<Choice: Debug> + Clone + PartialEq + Debug> Observer<P> for Checker<P> {
    fn choosing(&mut self, problem: &P, choice: &P::Choice) {
        self.made.push((problem.clone(), format!("{choice:?}")));
    }

    fn entered(&mut self, problem: &P) {
        if self.mistake.is_none()
            && self.varying.is_none()
            && let Some([one, other]) = varying_choices(problem)
        {
            self.varying = Some(UndoMistake {
                is_varying_order: true,
                ..self.describe(one, other)
            });
        }
    }

    fn unchosen(&mut self, problem: &P) {
        if self.mistake.is_none()
            && let Some((before, _)) = self.made.last().filter(|(before, _)| before != problem)
        {
            self.mistake = Some(self.describe(before, problem));
        }
        self.made.pop();
    }
}
