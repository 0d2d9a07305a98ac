//! Work, measured in a way that holds on any machine.

use std::ops::{AddAssign, Sub};

/// The work that a search has done.
///
/// ```
/// use unchoose::{Search, Stats};
///
#[doc = include_str!("stairs.txt")]
/// let mut search = Search::new(Stairs { steps_left: 3 });
/// search.count()?;
/// assert_eq!(search.stats(), Stats { nodes: 7, solutions: 3 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Stats {
    /// The nodes visited, the root included.
    pub nodes: u64,
    /// The solutions found.
    pub solutions: u64,
}

impl Stats {
    /// A budget of so many nodes, with any number of solutions among them.
    pub(crate) fn of_nodes(nodes: u64) -> Self {
        Self {
            nodes,
            solutions: u64::MAX,
        }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, more: Self) {
        self.nodes += more.nodes;
        self.solutions += more.solutions;
    }
}

impl Sub for Stats {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            nodes: self.nodes - earlier.nodes,
            solutions: self.solutions - earlier.solutions,
        }
    }
}
