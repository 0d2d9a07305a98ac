//! The rules of scoring.

use crate::words::letters;

/// The points for a word of so many letters.
pub(super) fn points(letters: usize) -> u32 {
    match letters {
        0..=4 => 1,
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
    /// The sum of its words' points: 1 for up to four letters, then 2, 3 and 5, and 11 from
    /// eight on.
    pub points: u64,
    /// The number of its different words that are long enough.
    pub words: u64,
}

impl Score {
    /// The score of different words that are all long enough.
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
