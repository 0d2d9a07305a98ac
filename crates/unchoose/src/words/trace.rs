//! One word.

use std::collections::{BTreeSet, HashMap};

use smallvec::SmallVec;

use super::{Grid, Neighbours};
use crate::{Problem, Square};

/// Where each letter of a grid is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct LetterIndex<'a> {
    grid: &'a Grid,
    neighbours: Neighbours,
    cells_of: HashMap<u32, Vec<usize>>,
}

/// Extends a path by a neighbour that holds the word's next letter. Each solution is one path.
///
/// ```
/// use unchoose::Search;
/// use unchoose::words::{Case, Finder, Grid, Neighbours, Trace};
///
/// let grid = Grid::read("AAB", Case::Ignored)?;
/// let finder = Finder::new(&grid, Neighbours::Four);
/// assert_eq!(Search::new(finder.trace("aa")).solutions(Trace::path).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Trace<'a> {
    index: &'a LetterIndex<'a>,
    word: Vec<u32>,
    is_reversed: bool,
    is_hopeless: bool,
    pub(super) path: Vec<usize>,
    pub(super) used: Vec<bool>,
}

impl<'a> LetterIndex<'a> {
    pub fn new(grid: &'a Grid, neighbours: Neighbours) -> Self {
        let mut cells_of = HashMap::<_, Vec<_>>::new();
        grid.codes
            .iter()
            .enumerate()
            .for_each(|(cell, &code)| cells_of.entry(code).or_default().push(cell));
        Self {
            grid,
            neighbours,
            cells_of,
        }
    }

    pub fn trace(&self, word: &str) -> Trace<'_> {
        let mut trace = self.plain_trace(word);
        trace.is_hopeless =
            !self.has_enough_letters(&trace.word) || !self.has_all_pairs(&trace.word);
        let rarity = |&code: &u32| self.cells(code).len();
        trace.is_reversed = trace
            .word
            .iter()
            .rev()
            .map(rarity)
            .lt(trace.word.iter().map(rarity));
        if trace.is_reversed {
            trace.word.reverse();
        }
        trace
    }

    pub fn plain_trace(&self, word: &str) -> Trace<'_> {
        let word = self.grid.codes_of(&self.grid.case.fold(word)).collect();
        let used = vec![false; self.grid.codes.len()];
        Trace {
            index: self,
            word,
            is_reversed: false,
            is_hopeless: false,
            path: Vec::new(),
            used,
        }
    }

    pub fn cells(&self, code: u32) -> &[usize] {
        self.cells_of.get(&code).map_or(&[], Vec::as_slice)
    }

    /// This also rules out a word that is longer than the grid.
    fn has_enough_letters(&self, word: &[u32]) -> bool {
        let mut letters = word.to_vec();
        letters.sort_unstable();
        letters
            .chunk_by(u32::eq)
            .all(|same| same.len() <= self.cells(same[0]).len())
    }

    fn has_all_pairs(&self, word: &[u32]) -> bool {
        let pairs: BTreeSet<(u32, u32)> = word.windows(2).map(|pair| (pair[0], pair[1])).collect();
        pairs.into_iter().all(|(one, next)| {
            let mut around = self
                .cells(one)
                .iter()
                .flat_map(|&cell| self.grid.around(cell, self.neighbours));
            around.any(|cell| self.grid.codes[cell] == next)
        })
    }
}

impl Trace<'_> {
    /// The squares so far, in the word's own direction.
    pub fn path(&self) -> Vec<Square> {
        let path = self.path.iter().map(|&cell| self.index.grid.square(cell));
        if self.is_reversed {
            path.rev().collect()
        } else {
            path.collect()
        }
    }

    /// The word is not yet complete.
    pub(super) fn has_next_letter(&self, cell: usize) -> bool {
        self.index.grid.codes[cell] == self.word[self.path.len()]
    }

    /// Whether a step to this neighbour would bend a path that must be straight.
    pub(super) fn turns_to(&self, cell: usize) -> bool {
        match self.path[..] {
            [.., before, last] if self.index.neighbours == Neighbours::Straight => {
                let [before, last, next] =
                    [before, last, cell].map(|it| self.index.grid.square(it));
                before.row + next.row != 2 * last.row
                    || before.column + next.column != 2 * last.column
            }
            _ => false,
        }
    }
}

impl Problem for Trace<'_> {
    /// A cell's number.
    type Choice = usize;
    type Choices = SmallVec<[usize; 8]>;
    type Undo = usize;

    fn is_solution(&self) -> bool {
        self.path.len() == self.word.len()
    }

    fn choices(&self) -> Self::Choices {
        let LetterIndex {
            grid, neighbours, ..
        } = *self.index;
        match (self.path.last(), self.word.get(self.path.len())) {
            (Some(&last), Some(_)) => grid
                .around(last, neighbours)
                .filter(|&cell| {
                    self.has_next_letter(cell) && !self.used[cell] && !self.turns_to(cell)
                })
                .collect(),
            (None, Some(&first)) if !self.is_hopeless => self.index.cells(first).into(),
            _ => SmallVec::new(),
        }
    }

    fn choose(&mut self, cell: usize) -> usize {
        self.used[cell] = true;
        self.path.push(cell);
        cell
    }

    fn unchoose(&mut self, cell: usize) {
        self.path.pop();
        self.used[cell] = false;
    }
}
