//! The search for solutions that cost less than a limit, which may fall meanwhile.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::prices::{Prices, SCALE};
use super::taxes::taxes;
use crate::cover::bits;
use crate::cover::matrix::Matrix;
use crate::cover::reordered::Reordered;
use crate::cover::tuned;
use crate::engine::threads::lock;
use crate::processor::up_to_avx2;
use crate::{Control, Goal, Optimise, Problem, Stop};

#[derive(Clone)]
pub(super) struct Cheapest {
    /// Its options are in the order of their surcharges, so that the promising ones come first.
    search: Reordered,
    prices: Prices,
    limit: Arc<Limit>,
    node: Node,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    cost: u128,
    /// No solution below it that keeps to the limit costs less.
    bound: u128,
    is_dead: bool,
}

/// The cost that solutions must be below. Threads read it without a lock where it fits a word.
pub(super) struct Limit {
    small: AtomicU64,
    large: Mutex<u128>,
}

/// It names its option, since another thread may have ruled out others.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    item: u32,
    option: u32,
}

impl Limit {
    pub fn set_below(&self, cost: u128) {
        *lock(&self.large) = cost;
        self.small
            .store(cost.try_into().unwrap_or(u64::MAX), Relaxed);
    }

    fn get(&self) -> u128 {
        match self.small.load(Relaxed) {
            u64::MAX => *lock(&self.large),
            small => small.into(),
        }
    }
}

impl Cheapest {
    pub fn new(matrix: &Matrix, control: &Control) -> Result<Self, Stop> {
        let mut prices = Prices::new(matrix, &taxes(matrix, control)?);
        let search = Reordered::new(matrix, prices.sort(matrix));
        let node = Node {
            cost: 0,
            bound: whole(prices.raise(&search.tuned)),
            is_dead: false,
        };
        let limit = Limit {
            small: u64::MAX.into(),
            large: u128::MAX.into(),
        };
        Ok(Self {
            search,
            prices,
            limit: limit.into(),
            node,
        })
    }

    pub fn limit(&self) -> Arc<Limit> {
        self.limit.clone()
    }

    pub fn options(&self) -> Vec<usize> {
        self.search.options()
    }

    /// Raises the bound, and rules out the options that would take it to the limit.
    #[inline(always)]
    fn price(&mut self, limit: u128) {
        let to_pay = self.prices.raise(&self.search.tuned);
        let node = &mut self.node;
        node.bound = node.bound.max(node.cost + whole(to_pay));
        if node.bound < limit {
            let to_spare = SCALE * (limit - 1 - node.cost) as i128 - to_pay;
            (self.search.tuned).rule_out(|option| self.prices.surcharges[option] > to_spare);
        }
    }
}

impl Problem for Cheapest {
    type Choice = Choice;
    type Choices = Vec<Choice>;
    type Undo = (Node, Option<(tuned::Undo, usize)>);

    fn is_solution(&self) -> bool {
        !self.node.is_dead && self.search.tuned.is_solution()
    }

    fn choices(&self) -> Vec<Choice> {
        let Some(branch) = self.search.tuned.branch.filter(|_| !self.node.is_dead) else {
            return Vec::new();
        };
        let options = self.search.tuned.live_options(branch.item as usize);
        let choice = |option| Choice {
            item: branch.item,
            option: option as u32,
        };
        let mut choices = Vec::with_capacity(branch.degree as usize);
        choices.extend(options.take(branch.degree as usize).map(choice));
        choices
    }

    fn choose(&mut self, Choice { item, option }: Choice) -> Self::Undo {
        let before = self.node;
        let limit = self.limit.get();
        let option = option as usize;
        let node = &mut self.node;
        node.cost += u128::from(self.search.tuned.matrix.cost(option));
        node.bound = node.bound.max(node.cost);
        node.is_dead |= node.bound >= limit || !bits::has(&self.search.tuned.node.live, option);
        if node.is_dead {
            return (before, None);
        }
        let undo = (
            self.search.tuned.take(item as usize, option),
            self.prices.mark(),
        );
        if limit < u128::MAX && self.search.tuned.degree() > 0 {
            up_to_avx2(
                #[inline(always)]
                || self.price(limit),
            );
            self.node.is_dead = self.node.bound >= limit;
        }
        (before, Some(undo))
    }

    fn unchoose(&mut self, (before, undo): Self::Undo) {
        self.node = before;
        if let Some((undo, mark)) = undo {
            self.prices.go_back_to(mark);
            self.search.tuned.unchoose(undo);
        }
    }
}

impl Optimise for Cheapest {
    type Cost = u128;
    const GOAL: Goal = Goal::Minimise;

    fn cost(&self) -> u128 {
        self.node.cost
    }

    fn bound(&self) -> u128 {
        self.node.bound
    }
}

/// The least whole cost that an amount allows.
fn whole(amount: i128) -> u128 {
    (amount.max(0) as u128).div_ceil(SCALE as u128)
}
