//! Adds up the subtree of each fork, also where several threads have walked parts of it.
//!
//! A fork is finished when the walk comes to a node that is no deeper. What a slice of the tree
//! can't finish, the calling thread [joins](Forks::join) to what came before.

use super::memo::Subtree;

/// The keys of open forks may take so many words together.
const MOST_KEY_WORDS: usize = 1 << 23;

#[derive(Default)]
pub(super) struct Forks {
    /// The nodes that are below forks of earlier slices, in stretches. Each has the depth of its
    /// first node, which is less than that of any before.
    loose: Vec<(usize, Tally)>,
    open: Vec<Fork>,
    key_words: usize,
}

pub(super) struct Fork {
    pub depth: usize,
    pub live_options: u32,
    /// Empty unless it is for the memo.
    pub key: Vec<u64>,
    pub tally: Tally,
}

#[derive(Default)]
pub(super) struct Tally {
    pub subtree: Subtree,
    /// About the processor cycles that it has taken.
    pub work: u64,
}

impl Forks {
    /// Shows `finished` each fork that ends before a node at this depth.
    #[inline]
    pub fn come_to(&mut self, depth: usize, mut finished: impl FnMut(&Fork)) {
        while let Some(fork) = self.open.pop_if(|fork| fork.depth >= depth) {
            finished(&fork);
            self.key_words -= fork.key.len();
            self.current().add(&fork.tally);
        }
        if self.open.is_empty() && self.loose.last().is_none_or(|&(last, _)| depth < last) {
            self.loose.push((depth, Tally::default()));
        }
    }

    /// What the latest node belongs to.
    #[inline]
    pub fn current(&mut self) -> &mut Tally {
        match (self.open.last_mut(), self.loose.last_mut()) {
            (Some(Fork { tally, .. }), _) | (None, Some((_, tally))) => tally,
            (None, None) => unreachable!("the walk has come to a node"),
        }
    }

    pub fn has_one_at(&self, depth: usize) -> bool {
        self.open.last().is_some_and(|fork| fork.depth == depth)
    }

    pub fn open(&mut self, mut fork: Fork) {
        if self.key_words > MOST_KEY_WORDS {
            fork.key = Vec::new();
        }
        self.key_words += fork.key.len();
        self.open.push(fork);
    }

    /// Goes on with those of the slice that comes next in the tree.
    pub fn join(&mut self, next: Self, mut finished: impl FnMut(&Fork)) {
        for (depth, tally) in next.loose {
            self.come_to(depth, &mut finished);
            self.current().add(&tally);
        }
        next.open.into_iter().for_each(|fork| self.open(fork));
    }

    /// Finishes all that it has opened itself.
    pub fn finish(&mut self, finished: impl FnMut(&Fork)) {
        if let Some(first) = self.open.first() {
            self.come_to(first.depth, finished);
        }
    }
}

impl Tally {
    fn add(&mut self, more: &Self) {
        self.subtree.add(&more.subtree);
        self.work += more.work;
    }
}
