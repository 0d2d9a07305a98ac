//! Follows one walk, and takes the short cuts that its experience favours.

use super::memo::Subtree;
use super::{Equipment, Expedition, Harvest};
use crate::cover::solution::Group;
use crate::cover::sweep::Sweep;
use crate::cover::tuned::Tuned;
use crate::engine::walk::Visitor;

/// A sweep makes one node of the engine dear, so after this much work it pauses for the limits.
const WORK_BETWEEN_PAUSES: u64 = 8_000_000;
/// A sweep's solutions may have so many options together, which bounds their text.
const MOST_OPTIONS_LISTED: usize = 1 << 19;

/// Nobody may move its walk meanwhile.
pub(in crate::cover) struct Explorer<'a> {
    pub expedition: &'a Expedition<'a>,
    /// It is away only while it is dropped.
    equipment: Option<Box<Equipment>>,
    pub harvest: Harvest,
    /// It pauses once the harvest has so many bytes, or solutions.
    pub most_bytes: usize,
    pub most_solutions: u64,
    /// The forks on the path that it has seen from their start.
    forks: Vec<Fork>,
    /// About the processor cycles of its short cuts.
    work: u64,
    work_at_pause: u64,
}

struct Fork {
    depth: usize,
    work_before: u64,
    is_for_memo: bool,
    so_far: Subtree,
}

impl<'a> Explorer<'a> {
    pub(super) fn new(expedition: &'a Expedition<'a>, equipment: Box<Equipment>) -> Self {
        Self {
            expedition,
            equipment: Some(equipment),
            harvest: Harvest::default(),
            most_bytes: usize::MAX,
            most_solutions: u64::MAX,
            forks: Vec::new(),
            work: 0,
            work_at_pause: 0,
        }
    }

    /// Lets the walk be moved.
    pub fn forget_path(&mut self) {
        self.forks.clear();
    }

    fn equipment(&mut self) -> &mut Equipment {
        self.equipment.as_mut().expect("it isn't dropped")
    }

    fn add(&mut self, subtree: &Subtree) {
        self.harvest.solutions += &subtree.solutions;
        self.add_to_fork(subtree);
    }

    fn add_to_fork(&mut self, subtree: &Subtree) {
        if let Some(fork) = self.forks.last_mut() {
            fork.so_far.solutions += &subtree.solutions;
            fork.so_far.nodes += subtree.nodes;
        }
    }

    fn sweep(&mut self, at: &Tuned) -> Option<Subtree> {
        let expedition = self.expedition;
        let Equipment {
            sweep, experience, ..
        } = self.equipment();
        let class = experience.of(at);
        if !class.prefers_sweep(at) {
            return None;
        }
        let is_listing = expedition.memo().is_none();
        let is_short = |sweep: &Sweep| sweep.options_listed(at) <= MOST_OPTIONS_LISTED;
        let has_finished = sweep.search(at) && (!is_listing || is_short(sweep));
        let nodes = if has_finished { sweep.nodes() } else { 0 };
        let solutions = sweep.solutions();
        let group = (has_finished && is_listing && solutions > 0).then(|| sweep.group(at));
        let work = sweep.work();
        class.swept(nodes as f64, work);

        self.work += work;
        self.harvest.nodes += nodes as u64;
        if let Some(group) = group {
            self.harvest.list(group, &expedition.wanted);
        }
        has_finished.then(|| Subtree {
            solutions: solutions.into(),
            nodes: nodes as f64,
        })
    }
}

impl Visitor<Tuned> for Explorer<'_> {
    #[inline]
    fn entered(&mut self, _: &Tuned) -> bool {
        self.harvest.nodes += 1;
        if let Some(fork) = self.forks.last_mut() {
            fork.so_far.nodes += 1.0;
        }
        self.work - self.work_at_pause > WORK_BETWEEN_PAUSES
            || self.harvest.is_full(self.most_bytes, self.most_solutions)
    }

    #[inline(never)]
    fn solved(&mut self, solution: &Tuned) -> bool {
        self.add(&Subtree {
            solutions: 1u32.into(),
            nodes: 0.0,
        });
        if self.expedition.memo().is_none() {
            (self.harvest).list(Group::of_one(solution), &self.expedition.wanted);
        }
        self.harvest.is_full(self.most_bytes, self.most_solutions)
    }

    #[inline(never)]
    fn prunes(&mut self, at: &Tuned) -> bool {
        // The engine may ask twice.
        let is_known = (self.forks.last()).is_some_and(|fork| fork.depth == at.depth());
        if at.degree() < 2 || is_known {
            return false;
        }
        let memo = self.expedition.memo();
        let Equipment {
            experience, keys, ..
        } = self.equipment();
        let class = experience.of(at);
        let memo = memo.filter(|_| class.affords(keys.work()));
        let remembered = memo.and_then(|memo| memo.get(keys.of(at)));
        remembered.iter().for_each(|it| class.remembered(it.nodes));
        self.work += memo.map_or(0, |_| self.equipment().keys.work());
        if let Some(subtree) = remembered {
            self.add(&subtree);
            return true;
        }

        if let Some(subtree) = self.sweep(at) {
            memo.inspect(|memo| memo.insert(self.equipment().keys.of(at), &subtree));
            self.add(&subtree);
            return true;
        }
        self.forks.push(Fork {
            depth: at.depth(),
            work_before: self.work + at.node.work,
            is_for_memo: memo.is_some(),
            so_far: Subtree::default(),
        });
        false
    }

    #[inline(never)]
    fn leaving(&mut self, at: &Tuned) {
        let Some(fork) = self.forks.pop_if(|fork| fork.depth == at.depth()) else {
            return;
        };
        let work = self.work + at.node.work - fork.work_before;
        (self.equipment().experience.of(at)).branched(fork.so_far.nodes, work);
        if let Some(memo) = self.expedition.memo().filter(|_| fork.is_for_memo) {
            memo.insert(self.equipment().keys.of(at), &fork.so_far);
        }
        self.add_to_fork(&fork.so_far);
    }

    fn resuming(&mut self) {
        self.work_at_pause = self.work;
    }
}

impl Drop for Explorer<'_> {
    fn drop(&mut self) {
        self.expedition.take_back(self.equipment.take());
    }
}
