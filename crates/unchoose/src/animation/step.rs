//! A step of a search as one number, which `player/trace.js` reads.
//!
//! ```text
//! bits   31 … 4     3          2 … 0
//!        subject    is wrong   kind
//! ```

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Choose,
    Reject,
    Solution,
    Unchoose,
    /// A node works out its choices.
    Look,
    DeadEnd,
    /// A bound rules out a subtree.
    Cut,
    /// The search is over. No limit counts this step.
    End,
}

impl Kind {
    pub const COUNT: usize = Self::End as usize + 1;

    /// `subject` is the choice in a live search, and the number of a note in a recorded one.
    pub fn code(self, subject: usize, is_wrong: bool) -> u32 {
        (subject as u32) << 4 | u32::from(is_wrong) << 3 | self as u32
    }
}
