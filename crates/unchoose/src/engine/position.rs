//! A place in a search, which can be saved and resumed from.

use std::fmt::{self, Debug};
use std::str::FromStr;

use super::fingerprint::{COMPARED, fingerprint, varying_choices};
use super::walk::{WIDEST, Walk};
use super::{Problem, limits};

/// Without it, text that was cut short could pass for an earlier position.
const SUFFIX: &str = ";";
/// So many nodes show whether `unchoose` leaves something behind.
const NODES_TO_FIND_SCRATCH: u64 = 1000;

/// Where a search stands: everything before it has been visited, and nothing after it.
///
/// It holds the number of each choice made and how many there were, so it is small, and means the
/// same on any machine with any number of threads. As text it reads `p2:3/8,0/5:…:…;`: the fourth
/// of eight choices was made, and the first of five comes next. Two fingerprints follow, of the
/// choices still to try and of the problem's state. With the `serde` feature it is serialised as
/// that text.
///
/// ```
/// use unchoose::{Search, Stop};
///
#[doc = include_str!("stairs.txt")]
/// let mut today = Search::new(Stairs { steps_left: 10 }).max_solutions(40);
/// assert_eq!(today.count(), Err(Stop::Solutions));
/// let saved = today.position().to_string();
///
/// let mut tomorrow = Search::new(Stairs { steps_left: 10 }).resume(&saved.parse()?)?;
/// assert_eq!(tomorrow.count(), Ok(49));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
pub struct Position {
    /// Each number of the path, with how many choices it is one of.
    steps: Vec<(usize, usize)>,
    /// Text that starts with `p1:` has none.
    prints: Option<Prints>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Prints {
    untried: u64,
    /// 0 stands for any.
    state: u64,
}

/// Why a [`Position`] can't be used.
///
/// ```
/// use unchoose::{Position, PositionError};
///
/// assert_eq!("p1:3/8,0/".parse::<Position>(), Err(PositionError::Unreadable));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// The text isn't one that [`Position`] wrote.
    #[error("this is not a saved position")]
    Unreadable,
    /// The problem's choices aren't the ones that the position was made among.
    #[error(
        "the position belongs to another problem: the choices along its path, or their order, differ"
    )]
    DoesNotFit,
    /// The choices fit, but the problem's `Debug` text differs.
    #[error(
        "the position belongs to another input: the problem's `Debug` text differs. If the input is the same, resume `position.for_any_input()`"
    )]
    OtherInput,
    /// The same state gave its choices in two orders, as a `HashSet` does.
    #[error("a position needs choices in a fixed order, and this problem's order varies")]
    VaryingOrder,
}

impl Position {
    pub(super) fn of<P: Problem<Choice: Debug> + Debug>(walk: &mut Walk<P>) -> Self {
        walk.open();
        let prints = Some(Prints::of(walk));
        let steps = walk.widths();
        Self { steps, prints }
    }

    pub(super) fn enter<P: Problem<Choice: Debug> + Debug>(
        &self,
        walk: &mut Walk<P>,
    ) -> Result<(), PositionError> {
        let root = fingerprint(walk.root());
        let widths = self.replay(walk)?;
        let Some(saved) = self.prints else {
            let fits = self.steps.iter().map(|step| step.1).eq(widths);
            return fits.then_some(()).ok_or(PositionError::DoesNotFit);
        };
        let found = Prints::of(walk);
        if found.untried != saved.untried {
            return Err(PositionError::DoesNotFit);
        }
        if saved.state == 0 || saved.state == found.state {
            return Ok(());
        }
        if !keeps_scratch(walk, root) {
            return Err(PositionError::OtherInput);
        }
        self.replay(walk).map(drop)
    }

    /// Takes `walk` along the path. Returns the widths that it met, if they are all there is to
    /// compare.
    fn replay<P: Problem<Choice: Debug>>(
        &self,
        walk: &mut Walk<P>,
    ) -> Result<Vec<usize>, PositionError> {
        let path = Vec::from_iter(self.steps.iter().map(|step| step.0));
        let mut widths = Vec::new();
        let mut is_varying = false;
        let arrived = walk.replay(&path, |problem| {
            is_varying = is_varying || varying_choices(problem).is_some();
            if self.prints.is_none() {
                widths.push(problem.choices().into_iter().take(WIDEST).count());
            }
        });
        if is_varying {
            return Err(PositionError::VaryingOrder);
        }
        arrived.and(Some(widths)).ok_or(PositionError::DoesNotFit)
    }

    /// The same position, for a problem whose `Debug` text has changed although its input hasn't:
    /// by a renamed field or a counter, say. Its choices must still fit.
    ///
    /// ```
    /// use unchoose::{PositionError, Search};
    ///
    #[doc = include_str!("stairs.txt")]
    /// let position = Search::new(Stairs { steps_left: 4 }).position();
    /// let resume = |position| Search::new(Stairs { steps_left: 5 }).resume(&position).err();
    /// assert_eq!(resume(position.clone()), Some(PositionError::OtherInput));
    /// assert_eq!(resume(position.for_any_input()), None);
    /// ```
    #[must_use]
    pub fn for_any_input(mut self) -> Self {
        self.prints = self.prints.map(|prints| Prints { state: 0, ..prints });
        self
    }

    /// The share of the tree that lies before this position, if siblings had equal subtrees.
    ///
    /// It is a rough measure of progress, but a later position never has a smaller one.
    pub fn fraction(&self) -> f64 {
        limits::fraction(&self.steps)
    }
}

impl Prints {
    fn of<P: Problem<Choice: Debug> + Debug>(walk: &mut Walk<P>) -> Self {
        let levels = walk.levels();
        let untried = Vec::from_iter(levels.map(|(_, it)| fingerprint(it.peek(COMPARED))));
        Self {
            untried: fingerprint(&untried),
            state: fingerprint(walk.problem()),
        }
    }

    fn read(untried: &str, state: &str) -> Option<Self> {
        Some(Self {
            untried: u64::from_str_radix(untried, 16).ok()?,
            state: u64::from_str_radix(state, 16).ok()?,
        })
    }
}

/// Whether the problem keeps something, such as a counter, that `unchoose` doesn't restore. Its
/// state then depends on the way there, and says nothing of the input.
fn keeps_scratch<P: Problem + Debug>(walk: &mut Walk<P>, root: u64) -> bool {
    let stats = walk.stats;
    walk.root();
    walk.advance_by(NODES_TO_FIND_SCRATCH, &mut ());
    walk.stats = stats;
    fingerprint(walk.root()) != root
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.steps.iter();
        let steps = Vec::from_iter(steps.map(|(number, width)| format!("{number}/{width}")));
        let steps = steps.join(",");
        match self.prints {
            None => write!(out, "p1:{steps}{SUFFIX}"),
            Some(Prints { untried, state }) => {
                write!(out, "p2:{steps}:{untried:016x}:{state:016x}{SUFFIX}")
            }
        }
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        read(text).ok_or(PositionError::Unreadable)
    }
}

fn read(text: &str) -> Option<Position> {
    let fields = Vec::from_iter(text.trim().strip_suffix(SUFFIX)?.split(':'));
    let (steps, prints) = match fields[..] {
        ["p1", steps] => (steps, None),
        ["p2", steps, untried, state] => (steps, Some(Prints::read(untried, state)?)),
        _ => return None,
    };
    let step = |step: &str| {
        let (number, width) = step.split_once('/')?;
        Some((number.parse().ok()?, width.parse().ok()?))
    };
    let steps = steps
        .split_terminator(',')
        .map(step)
        .collect::<Option<_>>()?;
    Some(Position { steps, prints })
}

impl From<Position> for String {
    fn from(position: Position) -> Self {
        position.to_string()
    }
}

impl TryFrom<String> for Position {
    type Error = PositionError;

    fn try_from(text: String) -> Result<Self, PositionError> {
        text.parse()
    }
}
