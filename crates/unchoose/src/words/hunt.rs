//! All the words of a trie in one search, on a grid of any size. It is the reference for Boggle's kernel.
//!
//! It is no [`Problem`](crate::Problem), because its choices depend on what has been found: a branch
//! of the trie is dropped once all its words are.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::trie::{NO_WORD, Trie};
use super::{Grid, Neighbours};
use crate::engine::threads::on_each;
use crate::{Control, Stop};

const STEPS_BETWEEN_CHECKS: u32 = 1 << 14;
/// A thread takes this many starting cells at a time.
const STARTS: usize = 256;
/// Grids with so few bytes in their letters have very many paths with the same text.
const FEW_BYTES: usize = 8;

pub(super) struct Hunt<'a> {
    pub trie: &'a Trie,
    pub grid: &'a Grid,
    pub neighbours: Neighbours,
    pub reads_qu: bool,
}

/// What one thread has done.
struct Hunter {
    /// For each node, its own word and those of its children that still have any to find.
    wanted: Vec<u16>,
    /// Whether the word of each node is found.
    is_found: Vec<bool>,
    used: Vec<bool>,
    found: Vec<u32>,
    steps: u32,
}

impl Hunt<'_> {
    /// The numbers of the words that the grid holds, ascending.
    pub fn words(&self, threads: usize, control: &Control) -> Result<Vec<u32>, Stop> {
        let (cells, wanted, next) = (self.grid.codes.len(), self.wanted(), AtomicUsize::new(0));
        let work = || {
            let (is_found, used) = (vec![false; wanted.len()], vec![false; cells]);
            let mut hunter = Hunter { wanted: wanted.clone(), is_found, used, found: Vec::new(), steps: 0 };
            for first in std::iter::repeat_with(|| next.fetch_add(STARTS, Relaxed)).take_while(|&first| first < cells) {
                control.report(first as f64 / cells as f64);
                (first..cells.min(first + STARTS)).try_for_each(|start| self.search(&mut hunter, start, control))?;
            }
            Ok(hunter.found)
        };
        let threads = crate::engine::threads::resolve(threads).min(cells.div_ceil(STARTS));
        let mut words = on_each(threads, work).into_iter().collect::<Result<Vec<_>, _>>()?.concat();
        words.sort_unstable();
        words.dedup();
        Ok(words)
    }

    fn wanted(&self) -> Vec<u16> {
        let Trie { labels, words, first_children } = self.trie;
        let own = words.iter().map(|&word| u16::from(word != NO_WORD));
        let mut wanted: Vec<u16> =
            own.zip(first_children.windows(2)).map(|(own, ends)| own + (ends[1] - ends[0]) as u16).collect();
        let mut is_in_grid = [false; 256];
        (0..self.grid.codes.len()).for_each(|cell| {
            self.with_bytes(cell, |bytes| bytes.iter().for_each(|&byte| is_in_grid[usize::from(byte)] = true))
        });
        if is_in_grid.iter().filter(|&&is_in| is_in).count() <= FEW_BYTES {
            // There it pays to drop the words with other letters beforehand.
            for node in (0..wanted.len()).rev() {
                let is_dead = |&child: &usize| wanted[child] == 0 || !is_in_grid[usize::from(labels[child])];
                wanted[node] -= self.trie.children(node).filter(is_dead).count() as u16;
            }
        }
        wanted
    }

    fn with_bytes<T>(&self, cell: usize, read: impl FnOnce(&[u8]) -> T) -> T {
        let buffer = &mut [0; 4];
        read(match self.grid.text(self.grid.codes[cell], buffer) {
            "q" if self.reads_qu => b"qu",
            "Q" if self.reads_qu => b"QU",
            letter => letter.as_bytes(),
        })
    }

    fn search(&self, hunter: &mut Hunter, start: usize, control: &Control) -> Result<(), Stop> {
        // The trie's nodes along the path, and for each cell its place among them and its untried neighbours.
        let (mut nodes, mut path) = (vec![0], Vec::new());
        let mut next = Some(start);
        loop {
            hunter.steps += 1;
            if hunter.steps == STEPS_BETWEEN_CHECKS {
                hunter.steps = 0;
                control.check()?;
            }
            if let Some(cell) = next {
                let depth = nodes.len();
                if !hunter.used[cell] && self.descend(hunter, cell, &mut nodes).is_some() {
                    hunter.used[cell] = true;
                    path.push((cell, depth, self.grid.around(cell, self.neighbours)));
                    hunter.collect(&nodes, self.trie);
                } else {
                    nodes.truncate(depth);
                }
            } else if let Some((cell, depth, _)) = path.pop() {
                hunter.used[cell] = false;
                nodes.truncate(depth);
            }
            let Some((.., untried)) = path.last_mut() else { return Ok(()) };
            next = untried.next();
        }
    }

    fn descend(&self, hunter: &Hunter, cell: usize, nodes: &mut Vec<usize>) -> Option<()> {
        self.with_bytes(cell, |bytes| {
            bytes.iter().try_for_each(|&byte| {
                nodes.push(self.trie.child(nodes[nodes.len() - 1], byte).filter(|&child| hunter.wanted[child] > 0)?);
                Some(())
            })
        })
    }
}

impl Hunter {
    fn collect(&mut self, nodes: &[usize], trie: &Trie) {
        let node = nodes[nodes.len() - 1];
        if trie.words[node] != NO_WORD && !std::mem::replace(&mut self.is_found[node], true) {
            self.found.push(trie.words[node]);
            for &node in nodes.iter().rev() {
                self.wanted[node] -= 1;
                if self.wanted[node] > 0 {
                    break;
                }
            }
        }
    }
}
