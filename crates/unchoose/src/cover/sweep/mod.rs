//! The tuned kernel. It searches a small subtree level by level, many nodes at a time.
//!
//! A depth-first search of such a tree spends its time waiting: for the least degree, and after
//! each branch that the processor guessed wrong. The nodes of a level don't depend on each other,
//! so here they share vector instructions, and hardly anything branches.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod counted;
mod listing;
mod search;
mod table;
mod tree;
mod vector;

use super::tuned::Tuned;
use table::Table;
use tree::Tree;
pub(super) use tree::{MOST_NODES, MOST_OPTIONS};
use vector::Line;

/// It gives up beyond any of these too, which bounds its time and memory.
const MOST_ITEMS: usize = 1 << 16;
const MOST_LINES: usize = 1 << 17;
const MOST_WORK: u64 = 10_000_000;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Sweep {
    is_listing: bool,
    table: Table,
    tree: Tree,
    /// The options of each solution, if the rows carry them.
    sets: Vec<u64>,
    /// The rows of the level above, and of this one.
    parents: Vec<Line>,
    children: Vec<Line>,
    /// The item that each node of those two levels branches on, if any item is counted.
    parents_items: Vec<usize>,
    childrens_items: Vec<usize>,
    /// The words with the options that a batch branches on, and the link of each word's first bit.
    branches: Vec<u64>,
    first_links: Vec<u32>,
    work: u64,
}

/// It gives `None` on a processor that can't run it.
type Kernel = fn(&mut Sweep, &Tuned) -> Option<bool>;

impl Sweep {
    /// The fastest comes first.
    pub const KERNELS: &[Kernel] = &[
        #[cfg(target_arch = "x86_64")]
        avx512::search,
        #[cfg(target_arch = "x86_64")]
        avx2::search,
        |sweep, at| Some(sweep.search_with::<Line>(at)),
    ];

    pub fn new(is_listing: bool) -> Self {
        Self {
            is_listing,
            ..Self::default()
        }
    }

    /// Searches all below `at`, which has a choice and few enough options. Returns whether it
    /// finished.
    pub fn search(&mut self, at: &Tuned) -> bool {
        Self::KERNELS.iter().find_map(|kernel| kernel(self, at)) == Some(true)
    }

    /// Of the latest search, without its root.
    pub fn nodes(&self) -> usize {
        self.tree.nodes
    }

    pub fn solutions(&self) -> usize {
        self.tree.solved.len()
    }

    /// No fewer than the options of all its solutions together.
    pub fn options_listed(&self, at: &Tuned) -> usize {
        (at.depth() + self.tree.levels.len()).saturating_mul(self.solutions())
    }

    /// About the processor cycles that it took.
    pub fn work(&self) -> u64 {
        self.work + self.table.work
    }
}
