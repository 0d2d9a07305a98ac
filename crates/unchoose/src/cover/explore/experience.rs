//! What one thread has learnt of a problem: where a sweep pays, and where the memo does.
//!
//! Nodes with about as many live options are taken to be alike. No answer depends on any of this,
//! and no order does. Work is counted in about processor cycles, so that it needs no clock.

use crate::cover::sweep::{MOST_NODES, MOST_OPTIONS};

/// Below so many nodes, no sweep earns back its table.
const FEWEST_NODES: f64 = 6.0;
/// The way that seems worse, and a memo that saves nothing, may each waste this share of the work.
const SHARE_TO_EXPLORE: f64 = 1.0 / 32.0;
/// How much dearer the worse way is taken to be, at least and at most.
const LEAST_LOSS: f64 = 0.1;
const GREATEST_LOSS: f64 = 30.0;
/// The weight of what is known, against that of one more subtree.
const SHORT_MEMORY: f64 = 0.8;
const LONG_MEMORY: f64 = 0.99;
/// What the memo may cost in each class without paying its way: at first, and of all work since.
const FIRST_ALLOWANCE: f64 = 1e6;
const SHARE_ALLOWED: f64 = 1.0 / 1024.0;
/// No way to visit a node costs less.
const LEAST_WORK_A_NODE: f64 = 30.0;

#[derive(Default)]
pub(super) struct Experience {
    classes: Vec<Class>,
    spent: f64,
}

/// What is known of the subtrees of nodes that are alike.
#[derive(Clone, Default)]
pub(super) struct Class {
    branching: Way,
    sweeping: Way,
    /// The work that the memo has saved or been granted, less what it has cost.
    credit: f64,
}

#[derive(Clone, Default)]
struct Way {
    recent: Sums,
    lasting: Sums,
    spent: f64,
}

/// Old subtrees fade from them.
#[derive(Clone, Default)]
struct Sums {
    subtrees: f64,
    nodes: f64,
    work: f64,
}

impl Experience {
    /// There are eight classes for each doubling.
    pub fn of(&mut self, live_options: u32) -> &mut Class {
        let class = ((live_options as f32).to_bits() - 1f32.to_bits()) as usize >> 20;
        if class >= self.classes.len() {
            self.classes.resize(class + 1, Class::default());
        }
        &mut self.classes[class]
    }

    pub fn spend(&mut self, work: u64) {
        self.spent += work as f64;
    }

    /// Whether the memo may be asked at this cost, which is then booked.
    pub fn affords(&mut self, live_options: u32, work: u64) -> bool {
        let allowance = FIRST_ALLOWANCE + SHARE_ALLOWED * self.spent;
        let credit = &mut self.of(live_options).credit;
        let affords = *credit + allowance > 0.0;
        *credit -= if affords { work as f64 } else { 0.0 };
        affords
    }
}

impl Class {
    pub fn prefers_sweep(&self, live_options: u32) -> bool {
        let Self {
            branching,
            sweeping,
            ..
        } = self;
        let usual_nodes = branching.recent.nodes / branching.recent.subtrees;
        let fits = (FEWEST_NODES..MOST_NODES as f64).contains(&usual_nodes);
        if !fits || live_options as usize > MOST_OPTIONS {
            false
        } else if sweeping.work_a_node() < branching.work_a_node() {
            !branching.is_due(sweeping)
        } else {
            sweeping.is_due(branching)
        }
    }

    /// `nodes` includes those that the memo stood for.
    pub fn branched(&mut self, nodes: f64, work: u64) {
        self.branching.add(nodes, work as f64);
        self.credit += SHARE_TO_EXPLORE * work as f64;
    }

    /// A sweep that gave up has done no nodes.
    pub fn swept(&mut self, nodes: f64, work: u64) {
        self.sweeping.add(nodes, work as f64);
        self.credit += SHARE_TO_EXPLORE * work as f64;
    }

    pub fn remembered(&mut self, nodes: f64) {
        self.credit += LEAST_WORK_A_NODE * nodes;
    }
}

impl Way {
    /// The more hopeful figure counts, since a way that seems worse has few chances to recover.
    fn work_a_node(&self) -> f64 {
        (self.recent.work / self.recent.nodes).min(self.lasting.work / self.lasting.nodes)
    }

    /// Whether to try it again, though another way seems better. The less it loses, the more often.
    fn is_due(&self, better: &Self) -> bool {
        let loss = (self.work_a_node() / better.work_a_node() - 1.0).min(GREATEST_LOSS);
        self.spent * loss.max(LEAST_LOSS) < SHARE_TO_EXPLORE * better.spent
    }

    fn add(&mut self, nodes: f64, work: f64) {
        self.recent.add(SHORT_MEMORY, nodes, work);
        self.lasting.add(LONG_MEMORY, nodes, work);
        self.spent += work;
    }
}

impl Sums {
    fn add(&mut self, memory: f64, nodes: f64, work: f64) {
        self.subtrees = memory * self.subtrees + 1.0;
        self.nodes = memory * self.nodes + nodes;
        self.work = memory * self.work + work;
    }
}
