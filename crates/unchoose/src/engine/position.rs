//! A place in a search, which can be saved and resumed from.

use std::fmt;
use std::str::FromStr;

use super::Problem;
use super::walk::Walk;

/// Choices are counted no further than this, so that a node may have endlessly many.
const WIDEST: usize = 1 << 20;
const PREFIX: &str = "p1:";
/// Without it, text that was cut short could pass for an earlier position.
const SUFFIX: &str = ";";

/// Where a search stands: everything before it has been visited, and nothing after it.
///
/// It holds the number of each choice made and how many there were, so it is small, and means the
/// same on any machine with any number of threads. As text it reads `p1:3/8,0/5;`: the fourth of
/// eight choices was made, and the first of five comes next. With the `serde` feature it is
/// serialised as that text.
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
    path: Vec<usize>,
    widths: Vec<usize>,
}

/// Why a [`Position`] can't be used.
///
/// ```
/// use unchoose::{Position, PositionError};
///
/// assert_eq!("p1:3/8,0/".parse::<Position>(), Err(PositionError::Unreadable));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The text isn't one that [`Position`] wrote.
    #[error("this is not a saved position")]
    Unreadable,
    /// The problem's choices aren't the ones that the position was made among.
    #[error("the position belongs to another problem: the choices along its path differ")]
    DoesNotFit,
}

impl Position {
    /// Takes `walk` to `path`, and measures the tree on the way.
    pub(super) fn reach<P: Problem>(walk: &mut Walk<P>, path: Vec<usize>) -> Option<Self> {
        let mut widths = Vec::with_capacity(path.len());
        walk.replay(&path, |problem| {
            widths.push(problem.choices().into_iter().take(WIDEST).count())
        })?;
        Some(Self { path, widths })
    }

    pub(super) fn enter<P: Problem>(&self, walk: &mut Walk<P>) -> Result<(), PositionError> {
        let fits = Self::reach(walk, self.path.clone()).as_ref() == Some(self);
        if fits {
            Ok(())
        } else {
            Err(PositionError::DoesNotFit)
        }
    }

    /// The share of the tree that lies before this position, if siblings had equal subtrees.
    ///
    /// It is a rough measure of progress, but a later position never has a smaller one.
    pub fn fraction(&self) -> f64 {
        let steps = self.path.iter().zip(&self.widths).rev();
        steps.fold(0.0, |within, (&number, &width)| {
            ((number as f64 + within) / width.max(1) as f64).min(1.0)
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(PREFIX)?;
        for (depth, (number, width)) in self.path.iter().zip(&self.widths).enumerate() {
            write!(out, "{}{number}/{width}", if depth == 0 { "" } else { "," })?;
        }
        out.write_str(SUFFIX)
    }
}

impl FromStr for Position {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let step = |step: &str| {
            let (number, width) = step.split_once('/')?;
            Some((number.parse::<usize>().ok()?, width.parse::<usize>().ok()?))
        };
        let steps = text
            .trim()
            .strip_prefix(PREFIX)
            .and_then(|text| text.strip_suffix(SUFFIX));
        let steps = steps.and_then(|steps| steps.split_terminator(',').map(step).collect());
        let (path, widths) = steps.ok_or(PositionError::Unreadable)?;
        Ok(Self { path, widths })
    }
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
