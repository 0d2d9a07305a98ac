//! A trie in three flat arrays, level by level, so that the busy top stays in the cache.

use std::ops::Range;

/// Node 0 is the root. The children of a node follow each other, and those of the next node follow
/// them.
#[derive(Debug, Clone)]
pub(super) struct Trie<L = u8> {
    /// The byte or letter that leads to each node.
    pub labels: Vec<L>,
    /// Each node's first child, and one more entry for the end.
    pub first_children: Vec<u32>,
    /// The number of the word that ends at each node, or [`NO_WORD`].
    pub words: Vec<u32>,
}

pub(super) const NO_WORD: u32 = u32::MAX;

impl<L: Copy + Default + Eq + 'static> Trie<L> {
    /// The trie of sorted and different keys, each with the number of its word.
    pub fn new<'a>(keys: impl Iterator<Item = (u32, &'a [L])> + Clone) -> Self {
        // A key needs new nodes only after the start that it shares with the key before it.
        let mut previous: &[L] = &[];
        let keys = keys.map(move |(word, key)| {
            let shared = std::mem::replace(&mut previous, key)
                .iter()
                .zip(key)
                .take_while(|(one, other)| one == other);
            (word, key, shared.count())
        });
        let mut next_free = Vec::new();
        for (_, key, shared) in keys.clone() {
            next_free.resize(next_free.len().max(key.len() + 1), 0);
            next_free[shared..key.len()]
                .iter_mut()
                .for_each(|width| *width += 1);
        }
        let mut nodes = 1;
        next_free
            .iter_mut()
            .for_each(|width| nodes += std::mem::replace(width, nodes));

        let count = nodes as usize;
        let end = nodes;
        let mut trie = Self {
            labels: vec![L::default(); count],
            first_children: vec![end; count + 1],
            words: vec![NO_WORD; count],
        };
        trie.first_children[0] = 1;
        for (word, key, shared) in keys {
            for depth in shared..key.len() {
                let node = next_free[depth] as usize;
                next_free[depth] += 1;
                trie.labels[node] = key[depth];
                trie.first_children[node] = next_free[depth + 1];
                trie.words[node] = if depth + 1 == key.len() {
                    word
                } else {
                    NO_WORD
                };
            }
        }
        trie
    }

    pub fn children(&self, node: usize) -> Range<usize> {
        self.first_children[node] as usize..self.first_children[node + 1] as usize
    }

    pub fn child(&self, node: usize, label: L) -> Option<usize> {
        self.children(node)
            .find(|&child| self.labels[child] == label)
    }
}
