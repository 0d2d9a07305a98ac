//! All the words of a trie in one search, on a grid of any size. It is the reference for Boggle's
//! kernel.
//!
//! A branch of the trie is dropped once all its words are found. It has a loop of its own, since as
//! a [`Problem`](crate::Problem) it takes a tenth to a fifth longer.

use super::trie::{NO_WORD, Trie};
use super::{Grid, Neighbours};
use crate::engine::jobs::{self, Jobs};
use crate::{Control, Stop};

/// Its name among the kernels.
pub(super) const TRIE: &str = "trie";
const STEPS_BETWEEN_CHECKS: u32 = 1 << 14;
/// A thread takes this many starting cells at a time.
const STARTS: usize = 256;
/// Grids with so few bytes in their letters have very many paths with the same text.
const FEW_BYTES: usize = 8;

pub(super) struct TrieSearch<'a> {
    pub trie: &'a Trie,
    pub grid: &'a Grid,
    pub neighbours: Neighbours,
    pub reads_qu: bool,
    pub keeps_paths: bool,
}

/// A word's number, and the cells of its first path if those are kept.
pub(super) type Found = (u32, Vec<usize>);

/// What one thread has done.
struct Scratch {
    /// For each node, its own word and those of its children that still have any to find.
    wanted: Vec<u16>,
    /// Whether the word of each node is found.
    is_found: Vec<bool>,
    used: Vec<bool>,
    found: Vec<Found>,
    steps: u32,
}

impl TrieSearch<'_> {
    /// The words that the grid holds, in order.
    pub fn words(&self, threads: usize, control: &Control) -> Result<Vec<Found>, Stop> {
        let cells = self.grid.codes.len();
        let wanted = self.wanted();
        let work = |firsts: &Jobs<usize>| {
            let mut scratch = Scratch::new(wanted.clone(), cells);
            while let Some(first) = firsts.take() {
                control.report(first as f64 / cells as f64);
                for start in first..cells.min(first + STARTS) {
                    self.search(&mut scratch, start, &firsts.control)?;
                }
            }
            Ok(scratch.found)
        };
        let firsts = (0..cells).step_by(STARTS);
        let mut words = jobs::share(threads.min(firsts.len()), firsts, control, work)?.concat();
        words.sort_unstable();
        words.dedup_by_key(|&mut (word, _)| word);
        Ok(words)
    }

    fn wanted(&self) -> Vec<u16> {
        let Trie {
            labels,
            words,
            first_children,
        } = self.trie;
        let own = words.iter().map(|&word| u16::from(word != NO_WORD));
        let mut wanted: Vec<u16> = own
            .zip(first_children.windows(2))
            .map(|(own, ends)| own + (ends[1] - ends[0]) as u16)
            .collect();
        let mut is_in_grid = [false; 256];
        (0..self.grid.codes.len()).for_each(|cell| {
            self.with_bytes(cell, |bytes| {
                bytes
                    .iter()
                    .for_each(|&byte| is_in_grid[usize::from(byte)] = true)
            })
        });
        if is_in_grid.iter().filter(|&&is_in| is_in).count() <= FEW_BYTES {
            // There it pays to drop the words with other letters beforehand.
            for node in (0..wanted.len()).rev() {
                let is_dead =
                    |&child: &usize| wanted[child] == 0 || !is_in_grid[usize::from(labels[child])];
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

    fn search(&self, scratch: &mut Scratch, start: usize, control: &Control) -> Result<(), Stop> {
        // The trie's nodes along the path, and for each cell its place among them and its untried
        // neighbours.
        let mut nodes = vec![0];
        let mut path = Vec::new();
        let mut next = Some(start);
        loop {
            scratch.steps += 1;
            if scratch.steps == STEPS_BETWEEN_CHECKS {
                scratch.steps = 0;
                control.check()?;
            }
            if let Some(cell) = next {
                let depth = nodes.len();
                if !scratch.used[cell] && self.descend(scratch, cell, &mut nodes).is_some() {
                    scratch.used[cell] = true;
                    path.push((cell, depth, self.grid.around(cell, self.neighbours)));
                    if let Some(word) = scratch.cross_off(&nodes, self.trie) {
                        let cells = path.iter().map(|&(cell, ..)| cell);
                        let cells = self.keeps_paths.then(|| cells.collect());
                        scratch.found.push((word, cells.unwrap_or_default()));
                    }
                } else {
                    nodes.truncate(depth);
                }
            } else if let Some((cell, depth, _)) = path.pop() {
                scratch.used[cell] = false;
                nodes.truncate(depth);
            }
            let Some((.., untried)) = path.last_mut() else {
                return Ok(());
            };
            next = untried.next();
        }
    }

    fn descend(&self, scratch: &Scratch, cell: usize, nodes: &mut Vec<usize>) -> Option<()> {
        self.with_bytes(cell, |bytes| {
            bytes.iter().try_for_each(|&byte| {
                nodes.push(
                    self.trie
                        .child(nodes[nodes.len() - 1], byte)
                        .filter(|&child| scratch.wanted[child] > 0)?,
                );
                Some(())
            })
        })
    }
}

impl Scratch {
    fn new(wanted: Vec<u16>, cells: usize) -> Self {
        Self {
            is_found: vec![false; wanted.len()],
            wanted,
            used: vec![false; cells],
            found: Vec::new(),
            steps: 0,
        }
    }

    /// The word that ends at the last of these nodes, if it is new.
    fn cross_off(&mut self, nodes: &[usize], trie: &Trie) -> Option<u32> {
        let node = nodes[nodes.len() - 1];
        if trie.words[node] == NO_WORD || std::mem::replace(&mut self.is_found[node], true) {
            return None;
        }
        for &node in nodes.iter().rev() {
            self.wanted[node] -= 1;
            if self.wanted[node] > 0 {
                break;
            }
        }
        Some(trie.words[node])
    }
}
