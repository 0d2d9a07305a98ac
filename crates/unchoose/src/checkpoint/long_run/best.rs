//! A long search for the best solution.
//!
//! A piece that has improved on the best so far saves the numbers of the choices to its solution.
//! Any other saves nothing: it was cut by a solution that is saved, or that is found again.

use std::fmt::Debug;
use std::sync::Mutex;

use super::fold::{decode, encode};
use super::{LongRun, LongRunError, Outcome};
use crate::checkpoint::{Finished, Kind, Sums};
use crate::engine::fingerprint::fingerprint;
use crate::engine::optimise::{Bar, BestOf};
use crate::engine::threads::lock;
use crate::engine::walk::{Visitor, Walk};
use crate::{Best, Optimise, Search, Stop, Verdict};

/// Every process starts with a search of so many nodes. Its solution shows the plan which branches
/// will be cut, and gives every shard a bound. Checkpoints depend on it.
const NODES_TO_WARM_UP: u64 = 200_000;

/// Where a solution stands in a tie. The first wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Known,
    /// It has searched everything to the left of its solution.
    WarmUp,
    Piece(usize),
}

struct Leader<'a, P: Optimise> {
    leading: Mutex<Option<(BestOf<P>, Rank)>>,
    watch: Mutex<Watch<'a, P>>,
}

type Watch<'a, P> = &'a mut (dyn FnMut(&BestOf<P>) + Send);

/// Pauses on each improvement within one piece.
struct Challenger<'a, 'w, P: Optimise> {
    leader: &'a Leader<'w, P>,
    rank: Rank,
    bar: Bar<P::Cost>,
    /// The numbers of the choices to its best solution, and the fingerprint of that one's cost.
    found: Option<(Vec<usize>, u64)>,
}

impl<P> LongRun<P>
where
    P: Optimise<Choice: Clone + Debug + Send + Sync, Cost: Debug> + Debug + Send,
{
    /// The result of [`Search::best`].
    ///
    /// Shards don't learn of each other's solutions, so together they cut less than one run does. A
    /// good solution [to start from](Search::starting_from) makes up for that. The files then
    /// belong to its cost too.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    #[doc = include_str!("../../engine/change.txt")]
    /// # let folder = tempfile::tempdir()?;
    /// let outcome = Search::new(Change::of(6)).checkpoint("change", &folder).best()?;
    /// assert_eq!(outcome.complete().flatten().unwrap().solution.coins, [3, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`count`](Self::count) does. See [`best_so_far`](Self::best_so_far) then.
    pub fn best(&mut self) -> Result<Outcome<Option<BestOf<P>>>, LongRunError> {
        self.best_with(|_| ())
    }

    /// The same, and shows `watch` each better cost, on any thread. That includes what it resumes.
    ///
    /// # Errors
    /// As [`count`](Self::count) does.
    pub fn best_with(
        &mut self,
        mut watch: impl FnMut(&Best<P, P::Cost>) + Send,
    ) -> Result<Outcome<Option<BestOf<P>>>, LongRunError> {
        let leader = Leader {
            leading: Mutex::new(None),
            watch: Mutex::new(&mut watch),
        };
        let outcome = self.challenge(&leader);
        self.so_far = lock(&leader.leading).take().map(|(best, _)| best.solution);
        Ok(outcome?.map(|_| self.best_so_far()))
    }

    /// The best that [`best`](Self::best) has found. After a limit or a shard, it is unproved.
    pub fn best_so_far(&self) -> Option<Best<P, P::Cost>> {
        self.so_far.clone().map(Best::of)
    }

    fn challenge(&self, leader: &Leader<P>) -> Result<Outcome<Sums>, LongRunError> {
        if let Some(known) = &self.known {
            leader.offer(Best::of(known.clone()), Rank::Known);
        }
        self.warm_up(leader)?;
        let bar = leader.bar(Rank::WarmUp);
        let known = format!("{:?} {:?}", P::GOAL, self.known.as_ref().map(P::cost));
        let prunes = |problem: &P| bar.cuts(P::GOAL, || problem.bound());
        let planned = self.plan(Kind::Best, &known, prunes)?;
        let pieces = &planned.pieces.plan.pieces;

        let resuming = |sums: &Sums| {
            for (place, piece) in pieces.iter().enumerate() {
                if let Some(value) = sums.value(piece.number) {
                    leader.offer(self.restore(value)?, Rank::Piece(place));
                }
            }
            Ok(())
        };
        planned.finish(resuming, &|walk, place| {
            let mut challenger = Challenger {
                leader,
                rank: Rank::Piece(place),
                bar: Bar::None,
                found: None,
            };
            walk.walk(&pieces[place], &mut challenger, Challenger::improve)?;
            let value = challenger.found.as_ref().map(encode).transpose()?;
            let value = value.unwrap_or_default();
            Ok(Finished::with_value(pieces[place].number, value))
        })
    }

    fn warm_up(&self, leader: &Leader<P>) -> Result<(), Stop> {
        let mut search = Search::new(self.job.root.clone())
            .max_nodes(NODES_TO_WARM_UP)
            .control(&self.job.limits.control().child());
        match search.best_with(|best| leader.offer(best.clone(), Rank::WarmUp)) {
            Verdict::Unproved(_, stop) if stop != Stop::Nodes => Err(stop),
            _ => Ok(()),
        }
    }

    fn restore(&self, value: &[u8]) -> Result<BestOf<P>, LongRunError> {
        let (mut path, cost): (Vec<usize>, u64) = decode(value)?;
        path.push(0);
        let mut walk = Walk::new(self.job.root.clone());
        let arrived = walk.replay(&path, |_| ()).map(|()| walk.problem());
        let solution = arrived.filter(|it| it.is_solution() && fingerprint(&it.cost()) == cost);
        let changed = "its choices lead to no solution of the saved cost; their order may vary";
        let solution = solution.ok_or_else(|| LongRunError::Value(changed.into()))?;
        Ok(Best::of(solution.clone()))
    }
}

impl<P: Optimise> Leader<'_, P> {
    fn offer(&self, best: BestOf<P>, rank: Rank) {
        let mut leader = lock(&self.leading);
        if !bar_for(leader.as_ref(), rank).cuts(P::GOAL, || best.cost) {
            let is_better = |(other, _): &(BestOf<P>, _)| P::GOAL.prefers(best.cost, other.cost);
            if leader.as_ref().is_none_or(is_better) {
                lock(&self.watch)(&best);
            }
            *leader = Some((best, rank));
        }
    }

    fn bar(&self, rank: Rank) -> Bar<P::Cost> {
        bar_for(lock(&self.leading).as_ref(), rank)
    }
}

fn bar_for<P: Optimise>(leader: Option<&(BestOf<P>, Rank)>, rank: Rank) -> Bar<P::Cost> {
    match leader {
        None => Bar::None,
        Some((best, leading)) if *leading <= rank => Bar::Beat(best.cost),
        Some((best, _)) => Bar::Match(best.cost),
    }
}

impl<P: Optimise<Cost: Debug>> Challenger<'_, '_, P> {
    fn improve(&mut self, walk: &Walk<P>) {
        let best = Best::of(walk.problem().clone());
        self.found = Some((walk.numbers().collect(), fingerprint(&best.cost)));
        self.leader.offer(best, self.rank);
    }
}

impl<P: Optimise> Visitor<P> for Challenger<'_, '_, P> {
    #[inline(always)]
    fn solved(&mut self, solution: &P) -> bool {
        !self.bar.cuts(P::GOAL, || solution.cost())
    }

    #[inline(always)]
    fn prunes(&mut self, problem: &P) -> bool {
        self.bar.cuts(P::GOAL, || problem.bound())
    }

    fn resuming(&mut self) {
        self.bar = self.leader.bar(self.rank);
    }
}
