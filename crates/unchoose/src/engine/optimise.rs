//! What a problem adds for the search of its best solution, and what that search gives.

use super::{Problem, Stop};

/// A [`Problem`] whose solutions have a cost, for branch and bound:
/// [`Search::best`](crate::Search::best).
///
/// ```
/// use unchoose::{Goal, Optimise, Problem, Search};
///
/// /// Pays an amount with the fewest coins of 4, 3 and 1.
/// #[derive(Clone)]
/// struct Change {
///     owed: u32,
///     coins: Vec<u32>,
/// }
/// # impl Problem for Change {
/// #     type Choice = u32;
/// #     type Choices = Vec<u32>;
/// #     type Undo = ();
/// #     fn is_solution(&self) -> bool { self.owed == 0 }
/// #     fn choices(&self) -> Vec<u32> { [4, 3, 1].into_iter().filter(|&coin| coin <= self.owed).collect() }
/// #     fn choose(&mut self, coin: u32) { self.owed -= coin; self.coins.push(coin) }
/// #     fn unchoose(&mut self, (): ()) { self.owed += self.coins.pop().unwrap() }
/// # }
///
/// impl Optimise for Change {
///     type Cost = usize;
///     const GOAL: Goal = Goal::Minimise;
///
///     fn cost(&self) -> usize {
///         self.coins.len()
///     }
///     fn bound(&self) -> usize {
///         self.coins.len() + self.owed.div_ceil(4) as usize
///     }
/// }
///
/// let best = Search::new(Change { owed: 10, coins: vec![] }).best().proved()?.unwrap();
/// assert_eq!((best.cost, best.solution.coins), (3, vec![4, 3, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Optimise: Problem + Clone {
    /// An integer or a float, or anything else that compares, such as a tuple of them.
    type Cost: Copy + PartialOrd + Send;

    /// Whether less is better, or more. It is the problem's to say, since its bound depends on it.
    const GOAL: Goal;

    /// The cost of the current state, which is a solution. It must not be NaN.
    fn cost(&self) -> Self::Cost;

    /// A cost that no solution below this node is better than. Any node may be asked.
    ///
    /// The closer it is, the more is cut. One that is too pessimistic cuts the best solution.
    fn bound(&self) -> Self::Cost;
}

/// Which costs are the better ones.
///
/// ```
/// assert!(unchoose::Goal::Maximise.prefers(2.5, 1.0));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// The lower.
    Minimise,
    /// The higher.
    Maximise,
}

impl Goal {
    /// Whether `one` is better than `other`.
    #[inline(always)]
    pub fn prefers<C: PartialOrd>(self, one: C, other: C) -> bool {
        match self {
            Self::Minimise => one < other,
            Self::Maximise => one > other,
        }
    }

    /// Whether `one` is better than `other`, or equal.
    #[inline(always)]
    pub(super) fn matches<C: PartialOrd>(self, one: C, other: C) -> bool {
        match self {
            Self::Minimise => one <= other,
            Self::Maximise => one >= other,
        }
    }
}

/// A solution that is the best, or the best so far.
///
/// ```
/// use unchoose::{Best, Search};
///
#[doc = include_str!("change.txt")]
/// let Best { cost, solution } = Search::new(Change::of(6)).best().proved()?.unwrap();
/// assert_eq!((cost, solution.coins), (2, vec![3, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Best<P, C> {
    /// Its cost.
    pub cost: C,
    /// The problem in that state.
    pub solution: P,
}

pub(crate) type BestOf<P> = Best<P, <P as Optimise>::Cost>;

impl<P: Optimise> BestOf<P> {
    pub(crate) fn of(solution: P) -> Self {
        let cost = solution.cost();
        assert!(
            cost.partial_cmp(&cost).is_some(),
            "a solution's cost is NaN"
        );
        Self { cost, solution }
    }
}

/// How a search for the best solution has ended. `None` means that it has found no solution.
///
/// It is no `Result`, since an error that holds a solution would be tied to what the problem
/// borrows.
///
/// ```
/// use unchoose::{Search, Stop, Verdict};
///
#[doc = include_str!("change.txt")]
/// let verdict = Search::new(Change::of(6)).max_nodes(4).best();
/// assert!(matches!(verdict, Verdict::Unproved(_, Stop::Nodes)));
/// assert_eq!(verdict.so_far().unwrap().solution.coins, [4, 1, 1]);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub enum Verdict<P, C> {
    /// The search has finished, so there is no better one.
    Proved(Option<Best<P, C>>),
    /// A limit has stopped it, so there may be.
    Unproved(Option<Best<P, C>>, Stop),
}

impl<P, C> Verdict<P, C> {
    /// The best solution.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn proved(self) -> Result<Option<Best<P, C>>, Stop> {
        match self {
            Self::Proved(best) => Ok(best),
            Self::Unproved(_, stop) => Err(stop),
        }
    }

    /// The best solution that was found, proved or not.
    pub fn so_far(self) -> Option<Best<P, C>> {
        let (Self::Proved(best) | Self::Unproved(best, _)) = self;
        best
    }
}

/// What a cost must get past to be of use.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Bar<C> {
    None,
    /// A solution with this cost comes earlier in the tree, so it wins a tie.
    Beat(C),
    /// One with this cost may come later.
    Match(C),
}

impl<C: Copy + PartialOrd> Bar<C> {
    /// It is asked for the cost only if there is a bar. A NaN is never cut.
    #[inline(always)]
    pub fn cuts(self, goal: Goal, cost: impl FnOnce() -> C) -> bool {
        let (Self::Beat(bar) | Self::Match(bar)) = self else {
            return false;
        };
        let cost = cost();
        goal.matches(bar, cost) && (matches!(self, Self::Beat(_)) || goal.prefers(bar, cost))
    }

    /// The one of two bars that cuts more.
    #[must_use]
    pub fn and(self, goal: Goal, other: Self) -> Self {
        match other {
            Self::Beat(cost) | Self::Match(cost) if !self.cuts(goal, || cost) => other,
            _ => self,
        }
    }
}
