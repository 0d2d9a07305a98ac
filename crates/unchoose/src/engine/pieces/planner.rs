//! Where to cut. Checkpoints depend on every step of this, and on its constants.
//!
//! First it halves the heaviest piece again and again, by seeded probes, so the cuts go deep just
//! where a lopsided tree is heavy. But probes can miss a large subtree behind a narrow gap. So it
//! then cuts the shallowest pieces, whatever they seem to weigh.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Debug;

use super::plan::Plan;
use super::probe::{Probe, meets_varying_order};
use crate::engine::walk::Walk;
use crate::engine::{Control, Problem, Random, Stop};

/// The pieces by weight double from the fewest, while probing is a small share of the tree's nodes.
const FEWEST_BY_WEIGHT: usize = 512;
const MOST_BY_WEIGHT: usize = 32_768;
/// Where cuts go this deep the tree is lopsided, and probes make it seem so many times too small.
const LOPSIDED_DEPTH: usize = 24;
const LOPSIDED_SHORTFALL: f64 = 256.0;
const PROBES: usize = 16;
/// The pieces that are added by level: for a small tree, a usual one, and a huge one.
const FEWEST_BY_LEVEL: f64 = 4096.0;
const USUAL_BY_LEVEL: f64 = 65_536.0;
const MOST_BY_LEVEL: f64 = 262_144.0;
/// It bounds the planning of a very deep or wide tree.
const MOST_STEPS: usize = 1 << 26;
/// Sums of weights stay finite.
const HEAVIEST: f64 = 1e100;
/// So many probes check the order of the choices.
const PROBES_OF_ORDER: u32 = 64;

/// How much planning a tree is worth.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    share_to_probe: f64,
    most_steps_by_weight: usize,
    /// Of a small tree.
    nodes_a_piece: f64,
}

impl Effort {
    pub const USUAL: Self = Self {
        share_to_probe: 1.0 / 8.0,
        most_steps_by_weight: MOST_STEPS,
        nodes_a_piece: 16.0,
    };

    /// For a search that does small subtrees far faster than a probe walks them.
    #[cfg(feature = "cover")]
    pub const WITH_SHORT_CUTS: Self = Self {
        share_to_probe: 1.0 / 512.0,
        most_steps_by_weight: 1 << 22,
        nodes_a_piece: 131_072.0,
    };
}

pub(crate) enum PlanError {
    Stopped(Stop),
    VaryingOrder,
    /// The root has more choices than can be listed.
    TooWide,
}

struct Planner<'a, P: Problem, F> {
    plan: Plan<P::Choice>,
    walk: Walk<P>,
    prunes: F,
    effort: Effort,
    control: &'a Control,
    random: Random,
    steps: usize,
    /// The pieces that may be cut, by the bits of their weights.
    heaviest: BinaryHeap<(u64, Reverse<usize>)>,
}

/// Cuts the tree of `root`, but not below a node that it `prunes`.
pub(crate) fn plan<P: Problem<Choice: Clone + Debug>>(
    mut root: P,
    prunes: impl Fn(&P) -> bool,
    effort: Effort,
    control: &Control,
) -> Result<Plan<P::Choice>, PlanError> {
    let plan = Plan::whole(&root).ok_or(PlanError::TooWide)?;
    let mut random = Random::new(0);
    for _ in 0..PROBES_OF_ORDER {
        control.check()?;
        if meets_varying_order(&mut root, &mut random, &prunes) {
            return Err(PlanError::VaryingOrder);
        }
    }
    let mut planner = Planner {
        plan,
        walk: Walk::new(root),
        prunes,
        effort,
        control,
        random: Random::new(0),
        steps: 0,
        heaviest: [(0, Reverse(0))].into(),
    };
    let nodes = planner.cut_by_weight()?;
    planner.cut_by_level(pieces_by_level(nodes, effort))?;
    Ok(planner.plan.numbered())
}

impl<P: Problem<Choice: Clone + Debug>, F: Fn(&P) -> bool> Planner<'_, P, F> {
    /// Returns about how many nodes the tree has.
    fn cut_by_weight(&mut self) -> Result<f64, Stop> {
        let mut wanted = FEWEST_BY_WEIGHT;
        loop {
            self.halve_heaviest(wanted)?;
            let nodes = self.likely_nodes();
            if wanted == MOST_BY_WEIGHT || self.steps as f64 > self.effort.share_to_probe * nodes {
                return Ok(nodes);
            }
            wanted *= 2;
        }
    }

    fn halve_heaviest(&mut self, wanted: usize) -> Result<(), Stop> {
        while self.plan.pieces.len() < wanted
            && self.may_go_on(self.effort.most_steps_by_weight)?
            && let Some((_, Reverse(near))) = self.heaviest.pop()
        {
            while self.plan.pieces[near].choices.len() == 1 && self.deepen(near) {}
            if self.plan.pieces[near].choices.len() > 1 {
                let far = self.plan.halve(near);
                self.weigh(near);
                self.weigh(far);
            }
        }
        Ok(())
    }

    /// Makes so many more pieces, of the shallowest.
    fn cut_by_level(&mut self, more: usize) -> Result<(), Stop> {
        let weighed = self.plan.pieces.len();
        let mut shallowest = BinaryHeap::from_iter((0..weighed).map(|it| self.level_of(it)));
        while self.plan.pieces.len() < weighed + more
            && self.may_go_on(MOST_STEPS)?
            && let Some((_, choices, Reverse(piece))) = shallowest.pop()
        {
            if choices > 1 {
                let far = self.plan.halve(piece);
                shallowest.extend([self.level_of(piece), self.level_of(far)]);
            } else if self.deepen(piece) {
                shallowest.push(self.level_of(piece));
            }
        }
        Ok(())
    }

    /// The shallowest piece is the greatest, and then the widest.
    fn level_of(&self, piece: usize) -> (Reverse<usize>, usize, Reverse<usize>) {
        let it = &self.plan.pieces[piece];
        (Reverse(it.depth), it.choices.len(), Reverse(piece))
    }

    fn deepen(&mut self, piece: usize) -> bool {
        let deepened = self.plan.deepen(piece, &mut self.walk, &self.prunes);
        let piece = &self.plan.pieces[piece];
        self.steps += piece.depth + piece.choices.len();
        deepened.is_some()
    }

    fn weigh(&mut self, piece: usize) {
        let choices = self.plan.pieces[piece].choices.clone();
        let place = self.plan.place(self.plan.pieces[piece].fork, choices.start);
        self.walk.seek(&place);
        self.steps += place.len();
        let listed = &place[place.len() - 1].choices.from(choices.start)[..choices.len()];
        let problem = self.walk.problem_mut();
        let mut nodes = 0.0;
        let mut solutions = 0.0;
        // Spread over the choices, since random ones may all be dead ends.
        let first = self.random.index(listed.len());
        for number in 0..PROBES {
            let spread = (first + number * listed.len() / PROBES) % listed.len();
            let undo = problem.choose(listed[spread].clone());
            let probe = Probe::of(problem, &mut self.random, &self.prunes);
            problem.unchoose(undo);
            self.steps += probe.steps;
            nodes += probe.nodes;
            solutions += probe.solutions;
        }
        let weight = (nodes / PROBES as f64 * listed.len() as f64).min(HEAVIEST);
        self.plan.note([weight, solutions].map(f64::to_bits));
        self.plan.pieces[piece].weight = weight;
        self.heaviest.push((weight.to_bits(), Reverse(piece)));
    }

    fn likely_nodes(&self) -> f64 {
        let pieces = &self.plan.pieces;
        let weight: f64 = pieces.iter().map(|piece| piece.weight).sum();
        if pieces.iter().any(|piece| piece.depth > LOPSIDED_DEPTH) {
            weight * LOPSIDED_SHORTFALL
        } else {
            weight
        }
    }

    fn may_go_on(&self, most_steps: usize) -> Result<bool, Stop> {
        self.control.check().map(|()| self.steps < most_steps)
    }
}

/// In a huge tree, planning is an ever smaller share of the work.
fn pieces_by_level(nodes: f64, effort: Effort) -> usize {
    let small = (nodes / effort.nodes_a_piece).clamp(FEWEST_BY_LEVEL, USUAL_BY_LEVEL);
    let huge = (nodes.sqrt() / 4.0).min(MOST_BY_LEVEL);
    small.max(huge) as usize
}

impl From<Stop> for PlanError {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
