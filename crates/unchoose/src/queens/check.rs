//! The rules of the game. The checker shares nothing with the fast searches, so it can judge them.

use std::fmt;

use crate::Square;

/// A line along which a queen attacks.
///
/// ```
/// use unchoose::queens::{Attack, Line};
///
/// let attack = Attack::between((0, 3).into(), (3, 0).into()).unwrap();
/// assert_eq!(attack.line, Line::Rising);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    /// `─`
    Row,
    /// `│`
    Column,
    /// `╲`, on which row − column is the same.
    Falling,
    /// `╱`, on which row + column is the same.
    Rising,
}

/// Two queens that attack each other.
///
/// ```
/// use unchoose::queens::Attack;
///
/// assert!(Attack::between((0, 0).into(), (3, 3).into()).is_some());
/// assert!(Attack::between((0, 0).into(), (1, 2).into()).is_none());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the queens on {first} and {second} attack each other along a {line}")]
pub struct Attack {
    /// The queen that comes first, reading row by row.
    pub first: Square,
    /// The other.
    pub second: Square,
    /// The line that they share.
    pub line: Line,
}

/// Why some columns are not a solution.
///
/// ```
/// use unchoose::queens::{Flaw, check};
///
/// assert_eq!(check(&[1, 3, 0, 4]), Err(Flaw::OffBoard((3, 4).into())));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A queen's column is not below the number of rows.
    #[error("the queen on {0} is off the board")]
    OffBoard(Square),
    /// Two queens attack each other.
    #[error(transparent)]
    Attack(#[from] Attack),
}

/// Checks a solution, in time and memory linear in its size.
///
/// ```
/// use unchoose::queens::check;
///
/// assert!(check(&[1, 3, 0, 2]).is_ok());
/// let flaw = check(&[1, 3, 2, 0]).unwrap_err();
/// let cause = "the queens on 1,3 and 2,2 attack each other along a rising diagonal";
/// assert_eq!(flaw.to_string(), cause);
/// ```
///
/// # Errors
/// The first queen that is off the board or attacked from above.
pub fn check(columns: &[usize]) -> Result<(), Flaw> {
    let size = columns.len();
    let queens = || columns.iter().copied().enumerate().map(Square::from);
    let mut taken = [size, 2 * size, 2 * size].map(|lines| vec![false; lines]);
    for queen in queens() {
        let Square { row, column } = queen;
        if column >= size {
            return Err(Flaw::OffBoard(queen));
        }
        for (taken, line) in taken
            .iter_mut()
            .zip([column, row + column, size + row - column])
        {
            if std::mem::replace(&mut taken[line], true)
                && let Some(attack) = queens().find_map(|earlier| Attack::between(earlier, queen))
            {
                return Err(attack.into());
            }
        }
    }
    Ok(())
}

impl Attack {
    /// How queens on two different squares attack each other, if they do.
    pub fn between(one: Square, other: Square) -> Option<Self> {
        let (first, second) = (one.min(other), one.max(other));
        let line = match (second.row - first.row, first.column.abs_diff(second.column)) {
            (0, 0) => return None,
            (0, _) => Line::Row,
            (_, 0) => Line::Column,
            (down, across) if down != across => return None,
            _ if first.column < second.column => Line::Falling,
            _ => Line::Rising,
        };
        Some(Self {
            first,
            second,
            line,
        })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Falling => "falling diagonal",
            Self::Rising => "rising diagonal",
        })
    }
}
