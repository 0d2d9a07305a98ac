//! Aho and Corasick's automaton, which reads each letter of a line once, however many words it
//! looks for. With one word it is the method of Knuth, Morris and Pratt.

use std::ops::Range;

use crate::words::trie::Trie;

pub(super) const ROOT: usize = 0;

/// A state is a node of the trie: the longest start of a word that the letters read so far end in.
pub(super) struct Automaton {
    pub trie: Trie<u32>,
    /// For each node, the next shorter start that it ends in. That is always an earlier node.
    pub fallbacks: Vec<u32>,
    /// From the lowest letter of the words to the highest.
    letters: Range<u32>,
    /// The busy nodes at the top have a row here, with the next state for each of those letters.
    table: Vec<u32>,
}

impl Automaton {
    /// Its table has up to `most_entries`, so that it never costs more than it saves.
    pub fn new(trie: Trie<u32>, most_entries: usize) -> Self {
        let labels = trie.labels[ROOT + 1..].iter().copied();
        let lowest = labels.clone().min().unwrap_or(0);
        let mut automaton = Self {
            fallbacks: vec![ROOT as u32; trie.labels.len()],
            letters: lowest..labels.max().unwrap_or(0) + 1,
            table: Vec::new(),
            trie,
        };
        let rows = most_entries / automaton.letters.len();
        for parent in 0..automaton.fallbacks.len() {
            if parent < rows {
                automaton.add_row(parent);
            }
            let shorter = automaton.fallbacks[parent] as usize;
            for child in automaton.trie.children(parent).filter(|_| parent != ROOT) {
                let letter = automaton.trie.labels[child];
                automaton.fallbacks[child] = automaton.after(shorter, letter) as u32;
            }
        }
        automaton
    }

    #[inline]
    pub fn after(&self, mut node: usize, letter: u32) -> usize {
        while self.letters.contains(&letter) {
            if let Some(&next) = self.table.get(self.entry(node, letter)) {
                return next as usize;
            }
            let children = self.trie.children(node);
            match self.trie.labels[children.clone()].binary_search(&letter) {
                Ok(place) => return children.start + place,
                Err(_) if node == ROOT => break,
                Err(_) => node = self.fallbacks[node] as usize,
            }
        }
        ROOT
    }

    /// A node's row is that of its fallback, but for its own children.
    fn add_row(&mut self, node: usize) {
        let width = self.letters.len();
        if node == ROOT {
            self.table.resize(width, ROOT as u32);
        } else {
            let start = self.fallbacks[node] as usize * width;
            self.table.extend_from_within(start..start + width);
        }
        for child in self.trie.children(node) {
            let entry = self.entry(node, self.trie.labels[child]);
            self.table[entry] = child as u32;
        }
    }

    #[inline]
    fn entry(&self, node: usize, letter: u32) -> usize {
        let column = (letter - self.letters.start) as usize;
        node.saturating_mul(self.letters.len())
            .saturating_add(column)
    }
}
