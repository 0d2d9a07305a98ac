//! Follows one walk, and takes the short cuts that its experience favours.

use super::forks::{Fork, Forks, Tally};
use super::memo::{Memo, Subtree};
use super::{Equipment, Expedition, Harvest};
use crate::cover::solution::Group;
use crate::cover::tuned::Tuned;
use crate::engine::walk::Visitor;

/// A sweep makes one node of the engine dear, so after this much work it pauses for the limits.
const WORK_BETWEEN_PAUSES: u64 = 8_000_000;

/// It must see every node from its first on, or be told of them by [`join`](Self::join).
pub(in crate::cover) struct Explorer<'a> {
    pub expedition: &'a Expedition<'a>,
    pub harvest: Harvest,
    /// It pauses once the harvest has so many bytes, or solutions.
    pub most_bytes: usize,
    pub most_solutions: u64,
    /// It is away only while it is dropped.
    equipment: Option<Box<Equipment>>,
    forks: Forks,
    /// About processor cycles: what the problem had taken at the latest node, and those since the
    /// latest pause.
    problems_work: Option<u64>,
    work_since_pause: u64,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(expedition: &'a Expedition<'a>, equipment: Box<Equipment>) -> Self {
        Self {
            expedition,
            harvest: Harvest::default(),
            most_bytes: usize::MAX,
            most_solutions: u64::MAX,
            equipment: Some(equipment),
            forks: Forks::default(),
            problems_work: None,
            work_since_pause: 0,
        }
    }

    /// `has_finished` says that nothing is left below the nodes that it has seen.
    pub fn into_harvest(mut self, has_finished: bool) -> Harvest {
        if has_finished {
            let (forks, learn) = self.forks_and_learning();
            forks.finish(learn);
        }
        self.harvest.forks = std::mem::take(&mut self.forks);
        std::mem::take(&mut self.harvest)
    }

    /// Takes over the forks of the harvest that comes next in the tree.
    pub(super) fn join(&mut self, next: &mut Harvest) {
        let (forks, learn) = self.forks_and_learning();
        forks.join(std::mem::take(&mut next.forks), learn);
        self.problems_work = None;
    }

    /// The forks, and what to do with one that is finished.
    #[inline]
    fn forks_and_learning(&mut self) -> (&mut Forks, impl FnMut(&Fork)) {
        let memo = self.expedition.memo();
        let experience = &mut self
            .equipment
            .as_mut()
            .expect("it isn't dropped")
            .experience;
        let learn = move |fork: &Fork| {
            let Tally { subtree, work } = &fork.tally;
            experience
                .of(fork.live_options)
                .branched(subtree.nodes, *work);
            if let Some(memo) = memo.filter(|_| !fork.key.is_empty()) {
                memo.insert(&fork.key, subtree);
            }
        };
        (&mut self.forks, learn)
    }

    fn equipment(&mut self) -> &mut Equipment {
        self.equipment.as_mut().expect("it isn't dropped")
    }

    fn spend(&mut self, work: u64) {
        self.work_since_pause += work;
        self.forks.current().work += work;
        self.equipment().experience.spend(work);
    }

    fn add(&mut self, subtree: &Subtree) {
        self.harvest.solutions += &subtree.solutions;
        self.forks.current().subtree.add(subtree);
    }

    /// The memo and this node's key, if it is worth asking.
    fn memo_for(&mut self, at: &Tuned) -> Option<(&'a Memo, Vec<u64>)> {
        let memo = self.expedition.memo()?;
        let keys = &self.expedition.keys;
        let experience = &mut self.equipment().experience;
        experience
            .affords(at.node.live_count, keys.work())
            .then(|| {
                self.spend(keys.work());
                (memo, keys.of(at))
            })
    }

    fn sweep(&mut self, at: &Tuned) -> Option<Subtree> {
        let wanted = &self.expedition.wanted;
        let Equipment { sweep, experience } = self.equipment();
        let class = experience.of(at.node.live_count);
        if !class.prefers_sweep(at.node.live_count) {
            return None;
        }
        let is_done = sweep.search(at) && sweep.options_listed(at) <= wanted.most_options_at_once();
        let nodes = if is_done { sweep.nodes() } else { 0 };
        let solutions = sweep.solutions();
        let group = (is_done && wanted.is_list() && solutions > 0).then(|| sweep.group(at));
        let work = sweep.work();
        class.swept(nodes as f64, work);

        self.spend(work);
        self.harvest.nodes += nodes as u64;
        if let Some(group) = group {
            self.harvest.list(group, wanted);
        }
        is_done.then(|| Subtree {
            solutions: solutions.into(),
            nodes: nodes as f64,
        })
    }

    fn is_full(&self) -> bool {
        self.harvest.is_full(self.most_bytes, self.most_solutions)
    }
}

impl Visitor<Tuned> for Explorer<'_> {
    #[inline(never)]
    fn entered(&mut self, at: &Tuned) -> bool {
        let (forks, learn) = self.forks_and_learning();
        forks.come_to(at.depth(), learn);
        self.harvest.nodes += 1;
        self.forks.current().subtree.nodes += 1.0;
        let before = self.problems_work.replace(at.node.work);
        self.spend(before.map_or(0, |before| at.node.work - before));
        self.work_since_pause > WORK_BETWEEN_PAUSES || self.is_full()
    }

    #[inline(never)]
    fn solved(&mut self, solution: &Tuned) -> bool {
        self.add(&Subtree {
            solutions: 1u32.into(),
            nodes: 0.0,
        });
        let wanted = &self.expedition.wanted;
        if wanted.is_list() {
            self.harvest.list(Group::of_one(solution), wanted);
        }
        self.is_full()
    }

    #[inline(never)]
    fn prunes(&mut self, at: &Tuned) -> bool {
        // The engine may ask twice.
        if at.degree() < 2 || self.forks.has_one_at(at.depth()) {
            return false;
        }
        let live_options = at.node.live_count;
        let asked = self.memo_for(at);
        if let Some(subtree) = asked.as_ref().and_then(|(memo, key)| memo.get(key)) {
            (self.equipment().experience.of(live_options)).remembered(subtree.nodes);
            self.add(&subtree);
            return true;
        }
        if let Some(subtree) = self.sweep(at) {
            if let Some((memo, key)) = &asked {
                memo.insert(key, &subtree);
            }
            self.add(&subtree);
            return true;
        }
        self.forks.open(Fork {
            depth: at.depth(),
            live_options,
            key: asked.map_or(Vec::new(), |(_, key)| key),
            tally: Tally::default(),
        });
        false
    }

    fn resuming(&mut self) {
        self.work_since_pause = 0;
    }
}

impl Drop for Explorer<'_> {
    fn drop(&mut self) {
        self.expedition.take_back(self.equipment.take());
    }
}
