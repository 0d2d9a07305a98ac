//! The shape of a sweep's tree, level by level, and each level from left to right.
//!
//! A node is known by its *place* in its level. Its *link* is the place of its parent, and in the
//! low bits the option that leads from there.

use super::vector::Vector;

pub(in crate::cover) const MOST_NODES: usize = 1 << 16;
pub(in crate::cover) const MOST_OPTIONS: usize = 1 << OPTION_BITS;
const OPTION_BITS: u32 = 13;

/// Its levels start below the root, and end with an empty one.
#[derive(Default)]
pub(super) struct Tree {
    pub nodes: usize,
    /// The places of the solutions.
    pub solved: Vec<u32>,
    pub levels: Vec<Level>,
    /// It has room to spare after the last node.
    pub links: Vec<u32>,
}

/// Where one level's links and solutions start.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub links: usize,
    pub solved: usize,
}

/// Adds nodes to a tree. It is a value of its own so that it stays in registers.
pub(super) struct Shoots<'a> {
    links: &'a mut [u32],
    pub nodes: usize,
}

#[inline(always)]
pub(super) fn link(parent: usize, option: usize) -> u32 {
    (parent << OPTION_BITS | option) as u32
}

#[inline(always)]
pub(super) fn parent(link: u32) -> usize {
    (link >> OPTION_BITS) as usize
}

#[inline(always)]
pub(super) fn option(link: u32) -> usize {
    link as usize % MOST_OPTIONS
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes = 0;
        self.solved.clear();
        self.levels.clear();
        self.links.resize(MOST_NODES + 64, 0);
    }

    #[inline(always)]
    pub fn shoots(&mut self) -> Shoots<'_> {
        Shoots {
            links: &mut self.links,
            nodes: self.nodes,
        }
    }

    pub fn has_solutions_in_one_level(&self) -> bool {
        let is_at_an_end = |level: &Level| level.solved == 0 || level.solved == self.solved.len();
        self.levels.iter().all(is_at_an_end)
    }

    /// For each solution, how many a depth-first search finds before it.
    pub fn ranks(&self) -> Vec<u32> {
        // The root is node 0, and each link leads to the next node.
        let first_nodes = self.levels.iter().map(|level| level.links + 1);
        let first_parents = Vec::from_iter([0].into_iter().chain(first_nodes));
        let mut solved = Vec::with_capacity(self.solved.len());
        for (level, next) in self.levels.iter().zip(&self.levels[1..]) {
            let places = self.solved[level.solved..next.solved].iter();
            solved.extend(places.map(|place| place + level.links as u32 + 1));
        }
        let families = || {
            let ends = self.levels.iter().zip(&self.levels[1..]);
            ends.map(|(level, next)| level.links..next.links)
                .zip(&first_parents)
        };

        // First the solutions below each node, and then the rank of its next one.
        let mut numbers = vec![0; self.nodes + 1];
        solved.iter().for_each(|&node| numbers[node as usize] = 1);
        for (links, &first_parent) in families().rev() {
            let (above, children) = numbers.split_at_mut(links.start + 1);
            for (&link, below) in self.links[links].iter().zip(children) {
                above[first_parent + parent(link)] += *below;
            }
        }
        numbers[0] = 0;
        for (links, &first_parent) in families() {
            let (above, children) = numbers.split_at_mut(links.start + 1);
            for (&link, number) in self.links[links].iter().zip(children) {
                let next = &mut above[first_parent + parent(link)];
                let below = std::mem::replace(number, *next);
                *next += below;
            }
        }
        solved.iter().map(|&node| numbers[node as usize]).collect()
    }
}

impl Shoots<'_> {
    /// Adds a node for each of these options. `first` is the link of their word's lowest bit.
    /// `None` if the tree is too large.
    #[inline(always)]
    pub fn add<V: Vector>(&mut self, first: u32, options: u64) -> Option<()> {
        let room = self.links.get_mut(self.nodes..self.nodes + 64)?;
        V::list_bits(options, first, room.try_into().ok()?);
        self.nodes += options.count_ones() as usize;
        Some(())
    }
}
