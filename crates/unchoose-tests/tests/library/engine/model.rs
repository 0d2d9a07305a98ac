//! Random trees, what plain recursion finds in them, and the ways to run a search.

use proptest::prelude::*;
use unchoose::{Parallel, Problem, Search};

/// A tree whose shape and solutions follow from a hash of the path. Any node can be a solution.
#[derive(Debug, Clone, PartialEq)]
pub struct Tree {
    pub hashes: Vec<u64>,
    pub depth: usize,
    pub width: u64,
}

impl Tree {
    pub fn id(&self) -> u64 {
        *self.hashes.last().unwrap()
    }
}

impl Problem for Tree {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.id().is_multiple_of(3)
    }
    fn choices(&self) -> Self::Choices {
        0..if self.hashes.len() > self.depth {
            0
        } else {
            (self.id() >> 32) % (self.width + 1)
        }
    }
    fn choose(&mut self, child: u64) {
        self.hashes
            .push(fastrand::Rng::with_seed(self.id().wrapping_add(child)).u64(..));
    }
    fn unchoose(&mut self, (): ()) {
        self.hashes.pop();
    }
}

/// Every node in order, and whether it is a solution.
fn model(tree: &mut Tree, nodes: &mut Vec<(u64, bool)>) {
    nodes.push((tree.id(), tree.is_solution()));
    for choice in tree.choices() {
        tree.choose(choice);
        model(tree, nodes);
        tree.unchoose(());
    }
}

pub fn expected(tree: &Tree, most_nodes: usize) -> (Vec<u64>, usize) {
    let mut nodes = Vec::new();
    model(&mut tree.clone(), &mut nodes);
    nodes.truncate(most_nodes);
    (
        nodes
            .iter()
            .filter(|node| node.1)
            .map(|node| node.0)
            .collect(),
        nodes.len(),
    )
}

/// Bushy trees, and thin ones that are deeper than one dive of the engine.
pub fn trees(bushy_depth: usize) -> impl Strategy<Value = Tree> {
    let shapes = prop_oneof![
        (0..=bushy_depth, 0..=6u64),
        (Just(8 * bushy_depth), Just(2))
    ];
    (any::<u64>(), shapes).prop_map(|(seed, (depth, width))| Tree {
        hashes: vec![seed],
        depth,
        width,
    })
}

pub fn big_tree() -> Tree {
    Tree {
        hashes: vec![5 << 32],
        depth: 11,
        width: 6,
    }
}

/// Real threads hardly get to cut a small tree, so most cases are cut by a seed.
#[derive(Debug, Clone, Copy)]
pub struct Crew {
    pub threads: usize,
    pub seed: Option<u64>,
}

pub fn crews() -> impl Strategy<Value = Crew> {
    let seeds = prop::option::weighted(0.8, any::<u64>());
    (1..=5usize, seeds).prop_map(|(threads, seed)| Crew { threads, seed })
}

impl Crew {
    pub fn on<P>(self, search: Search<P>) -> Parallel<P>
    where
        P: Problem<Choice: Clone + Send + Sync> + Clone + Send,
    {
        let search = search.threads(self.threads);
        self.seed.into_iter().fold(search, Search::cut_by_seed)
    }

    pub fn search<P>(self, problem: &P) -> Parallel<P>
    where
        P: Problem<Choice: Clone + Send + Sync> + Clone + Send,
    {
        self.on(Search::new(problem.clone()))
    }
}

/// A hash of a list, and its length. Joining two is associative, and doesn't commute.
pub type Digest = (u64, u32);

pub fn join((one, before): Digest, (other, after): Digest) -> Digest {
    let shifted = one.wrapping_mul(31u64.wrapping_pow(after));
    (shifted.wrapping_add(other), before + after)
}

pub fn digest(ids: &[u64]) -> Digest {
    ids.iter().map(|&id| (id, 1)).fold((0, 0), join)
}
