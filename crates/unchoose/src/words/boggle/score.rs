//! The rules of scoring.

use crate::words::letters;

/// The points for a word of so many letters.
pub(super) fn points(letters: usize) -> u32 {
    match letters {
        0..=2 => 0,
        3 | 4 => 1,
        5 => 2,
        6 => 3,
        7 => 5,
        _ => 11,
    }
}

/// What a board is worth.
///
/// ```
/// use unchoose::words::Score;
///
/// assert_eq!(Score::of(&["tie", "quite"]), Score { points: 3, words: 2 });
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    /// The sum of its words' points: 1 for three or four letters, then 2, 3 and 5, and 11 from
    /// eight on.
    pub points: u64,
    /// The number of its different words of three letters or more.
    pub words: u64,
}

impl Score {
    /// The score of different words that all have three letters or more.
    pub fn of(words: &[&str]) -> Self {
        Self {
            points: words
                .iter()
                .map(|word| u64::from(points(letters::count(word))))
                .sum(),
            words: words.len() as u64,
        }
    }
}
