//! The readable solver: Knuth's Algorithm X, with colours and multiplicities.

use std::fmt;
use std::sync::Arc;

use super::Cover;
use super::matrix::Matrix;
use crate::{Goal, Optimise, Problem};

/// Takes the item with the fewest ways to go on, and tries each of them.
///
/// It is written to be read. [`Solver`](super::Solver) searches the same tree much faster, and so
/// finds the same solutions in the same order.
///
/// ```
/// use unchoose::Search;
/// use unchoose::cover::{AlgorithmX, read};
///
/// let file = read("a b c\na b\nb c\nc\na")?;
/// let search = Search::new(AlgorithmX::new(file.cover()));
/// assert!(search.solutions(AlgorithmX::options).eq([[0, 2], [1, 3]]));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[derive(Clone)]
pub struct AlgorithmX {
    matrix: Arc<Matrix>,
    chosen: Vec<usize>,
    /// Whether each option may still be chosen.
    is_live: Vec<bool>,
    /// How many more options each primary item may take. With 0 it is done.
    room: Vec<u32>,
}

impl AlgorithmX {
    /// The search of `cover`, with nothing chosen.
    pub fn new<I, C>(cover: &Cover<I, C>) -> Self {
        let matrix = cover.matrix.clone();
        Self {
            chosen: Vec::new(),
            is_live: vec![true; matrix.options()],
            room: matrix.bounds.iter().map(|bounds| bounds.most).collect(),
            matrix,
        }
    }

    /// The numbers of the chosen options, ascending.
    pub fn options(&self) -> Vec<usize> {
        let mut options = self.chosen.clone();
        options.sort_unstable();
        options
    }

    fn live_options(&self, item: usize) -> Vec<usize> {
        let is_live = |&option: &usize| self.is_live.get(option) == Some(&true);
        self.matrix.options_of(item).filter(is_live).collect()
    }

    /// The options that could be an item's next, or `None` for no more. They are taken in
    /// ascending order, so an item that needs three can't start with one of its last two.
    fn ways(&self, item: usize) -> Vec<Option<usize>> {
        let options = self.live_options(item).into_iter().map(Some);
        let mut ways = Vec::from_iter(options.chain([None]));
        let need = self.matrix.bounds[item].need(self.room[item]);
        ways.truncate(ways.len().saturating_sub(need as usize));
        ways
    }

    fn tightest_item(&self) -> Option<usize> {
        let open = (0..self.room.len()).filter(|&item| self.room[item] > 0);
        open.min_by_key(|&item| self.ways(item).len())
    }

    /// Rules out an item's options, but for those that `spares`.
    fn hide(&mut self, item: usize, spares: impl Fn(usize) -> bool) {
        for option in self.live_options(item) {
            self.is_live[option] = spares(option);
        }
    }

    fn take(&mut self, option: usize) {
        let matrix = self.matrix.clone();
        for entry in &matrix.entries[option] {
            if let Some(room) = self.room.get_mut(entry.item()) {
                *room -= 1;
                if *room > 0 {
                    continue;
                }
            }
            let agrees = |other: usize| {
                let mut shades = matrix.entries[other].iter().map(|entry| entry.shade());
                entry.shade().is_some() && shades.any(|shade| shade == entry.shade())
            };
            self.hide(entry.item(), agrees);
        }
        self.chosen.push(option);
    }
}

impl Problem for AlgorithmX {
    /// An option for the tightest item, or `None` if that item takes no more.
    type Choice = Option<usize>;
    type Choices = Vec<Option<usize>>;
    /// All of the state before.
    type Undo = Self;

    fn is_solution(&self) -> bool {
        self.room.iter().all(|&room| room == 0)
    }

    fn choices(&self) -> Self::Choices {
        self.tightest_item().map_or(vec![], |item| self.ways(item))
    }

    fn choose(&mut self, choice: Option<usize>) -> Self {
        let before = self.clone();
        let item = self.tightest_item().expect("a solution has no choices");
        self.hide(item, |other| choice.is_some_and(|option| other > option));
        match choice {
            Some(option) => self.take(option),
            None => self.room[item] = 0,
        }
        before
    }

    fn unchoose(&mut self, before: Self) {
        *self = before;
    }
}

impl Optimise for AlgorithmX {
    type Cost = u128;
    const GOAL: Goal = Goal::Minimise;

    fn cost(&self) -> u128 {
        self.matrix.cost_of(self.chosen.iter().copied())
    }

    /// No cost is negative.
    fn bound(&self) -> u128 {
        self.cost()
    }
}

/// Positions and checkpoints tell problems apart by this.
impl fmt::Debug for AlgorithmX {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checksum = self.matrix.checksum();
        write!(out, "cover {checksum:016x} with {:?}", self.chosen)
    }
}
