//! The solutions of a sweep, whole and in the order of a depth-first search.
//!
//! A solution climbs to the root to pick up its options. But where a row has room to spare, it
//! carries them down instead, which is cheaper if solutions are many.

use super::Sweep;
use super::tree::{option, parent};
use crate::cover::bits::Word;
use crate::cover::solution::Group;
use crate::cover::tuned::Tuned;

/// Numbers the options that a solution may have: those chosen above the sweep, and its table's.
pub(super) struct Numbering {
    /// The matrix's numbers of them, ascending.
    options: Vec<u32>,
    /// The set of those chosen above.
    pub chosen: Vec<u64>,
    /// The bit of each of the table's options. A closer has none.
    pub bits: Vec<Word>,
}

impl Numbering {
    pub fn new(at: &Tuned, live: &[u32]) -> Self {
        let above = at.options();
        let mut options = Vec::with_capacity(above.len() + live.len());
        let mut chosen = vec![0; Group::words_for(above.len() + live.len())];
        let mut bits = Vec::with_capacity(live.len() + 1);
        let mut above = above.into_iter().peekable();
        for &option in live.iter().chain(&[u32::MAX]) {
            while let Some(earlier) = above.next_if(|&earlier| earlier < option) {
                let word = Word::of(options.len());
                chosen[word.index as usize] |= word.bits;
                options.push(earlier);
            }
            if at.matrix.is_closer(option as usize) {
                bits.push(Word::default());
            } else {
                bits.push(Word::of(options.len()));
                options.push(option);
            }
        }
        chosen.truncate(Group::words_for(options.len()));
        Self {
            options,
            chosen,
            bits,
        }
    }
}

impl Sweep {
    /// The solutions of the latest search, which was listing and started `at` this node.
    pub fn group(&mut self, at: &Tuned) -> Group {
        let numbering = self.table.carried.take().unwrap_or_else(|| {
            let numbering = Numbering::new(at, &self.table.options);
            self.climb(&numbering);
            numbering
        });
        let sets = std::mem::take(&mut self.sets);
        let has_order = self.tree.has_solutions_in_one_level();
        let group = Group::new(numbering.options, sets);
        if has_order {
            return group;
        }
        self.work += 8 * self.tree.nodes as u64;
        group.ordered_by(&self.tree.ranks())
    }

    /// All climb together, a level at a time, so that none waits for memory.
    fn climb(&mut self, numbering: &Numbering) {
        let words = numbering.chosen.len();
        self.sets = numbering.chosen.repeat(self.solutions());
        let mut places = self.tree.solved.clone();
        for level in self.tree.levels.iter().rev() {
            let links = &self.tree.links[level.links..];
            let sets = self.sets[level.solved * words..].chunks_exact_mut(words);
            for (place, set) in places[level.solved..].iter_mut().zip(sets) {
                let link = links[*place as usize];
                let chosen = numbering.bits[option(link)];
                set[chosen.index as usize] |= chosen.bits;
                *place = parent(link) as u32;
            }
            self.work += 5 * (places.len() - level.solved) as u64;
        }
        self.work += (10 * numbering.options.len() + 3 * self.sets.len()) as u64;
    }
}
