//! A test for the classic mistake: an `unchoose` that leaves something behind.

use std::fmt::Debug;

use super::{Observer, Problem, Search};

/// A choice that wasn't fully taken back.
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
#[error("unchoose did not undo the last of the choices [{}]\nbefore: {before}\n after: {after}", choices.join(", "))]
pub struct UndoMistake {
    /// The choices from the root, ending with the one at fault.
    pub choices: Vec<String>,
    /// The problem before that choice.
    pub before: String,
    /// The problem after it was taken back.
    pub after: String,
}

/// Searches up to `nodes` nodes, and checks that each `unchoose` restores the state exactly.
///
/// ```
/// use unchoose::check_undo;
///
#[doc = include_str!("stairs.txt")]
/// assert_eq!(check_undo(Stairs { steps_left: 10 }, 1000), Ok(()));
/// ```
///
/// # Errors
/// The first choice after which the state differs.
pub fn check_undo<P>(problem: P, nodes: u64) -> Result<(), UndoMistake>
where
    P: Problem<Choice: Debug> + Clone + PartialEq + Debug,
{
    let mut search = Search::new(problem).observe(Checker {
        made: Vec::new(),
        mistake: None,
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
    Ok(())
}

struct Checker<P> {
    made: Vec<(P, String)>,
    mistake: Option<UndoMistake>,
}

impl<P: Problem<Choice: Debug> + Clone + PartialEq + Debug> Observer<P> for Checker<P> {
    fn choosing(&mut self, problem: &P, choice: &P::Choice) {
        self.made.push((problem.clone(), format!("{choice:?}")));
    }

    fn unchosen(&mut self, problem: &P) {
        if let Some((before, _)) = self.made.last().filter(|(before, _)| before != problem) {
            self.mistake.get_or_insert_with(|| UndoMistake {
                choices: self.made.iter().map(|(_, choice)| choice.clone()).collect(),
                before: format!("{before:?}"),
                after: format!("{problem:?}"),
            });
        }
        self.made.pop();
    }
}
