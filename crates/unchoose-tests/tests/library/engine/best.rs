#[allow(dead_code, reason = "its `main`")]
#[path = "../../../../unchoose/examples/knapsack.rs"]
mod knapsack;
#[allow(dead_code, reason = "its `main`")]
#[path = "../../../../unchoose/examples/travelling_salesman.rs"]
mod salesman;

use proptest::prelude::*;
use unchoose::{Best, Goal, Optimise, Problem, Search, Stop, Verdict};

use super::model::{Tree, crews, trees};
use crate::seeded;

/// Each step costs 0 or 1, and a solution up to 3 more, so there are many ties. Few nodes are
/// solutions.
#[derive(Debug, Clone, PartialEq)]
pub struct Priced(pub Tree);

impl Problem for Priced {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.0.id().is_multiple_of(23)
    }
    fn choices(&self) -> Self::Choices {
        self.0.choices()
    }
    fn choose(&mut self, child: u64) {
        self.0.choose(child);
    }
    fn unchoose(&mut self, (): ()) {
        self.0.unchoose(());
    }
}

impl Optimise for Priced {
    type Cost = u64;
    const GOAL: Goal = Goal::Minimise;

    fn cost(&self) -> u64 {
        self.bound() + (self.0.id() >> 16) % 4
    }
    fn bound(&self) -> u64 {
        self.0.hashes.iter().map(|hash| hash >> 8 & 1).sum()
    }
}

impl Priced {
    pub fn solutions(&self) -> Vec<Self> {
        Search::new(self.clone()).solutions(Self::clone).collect()
    }

    /// The leftmost of the best, unless the known one is as good.
    pub fn best_by_listing(&self, known: Option<&Self>) -> Option<Best<Self, u64>> {
        let all = known.cloned().into_iter().chain(self.solutions());
        all.min_by_key(Self::cost).map(|solution| Best {
            cost: solution.cost(),
            solution,
        })
    }

    pub fn pick_known(&self, pick: Option<prop::sample::Index>) -> Option<Self> {
        let solutions = self.solutions();
        let pick = pick.filter(|_| !solutions.is_empty());
        pick.map(|pick| pick.get(&solutions).clone())
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_leftmost_of_the_best_outlasts_any_threads_and_stops(
        tree in trees(9),
        crew in crews(),
        known: Option<prop::sample::Index>,
        nodes_a_turn in prop_oneof![1..300u64, Just(u64::MAX)],
    ) {
        let problem = Priced(tree);
        let known = problem.pick_known(known);
        let expected = problem.best_by_listing(known.as_ref());
        let alone = Search::new(problem.clone());
        prop_assert_eq!(known.clone().into_iter().fold(alone, Search::starting_from).best(), Verdict::Proved(expected.clone()));

        let mut search = known.clone().into_iter().fold(crew.search(&problem), Search::starting_from);
        let mut costs = Vec::from_iter(known.as_ref().map(Priced::cost));
        let best = loop {
            search = search.max_nodes(nodes_a_turn);
            let (so_far, stop) = match search.best_with(|best| costs.push(best.solution.cost())) {
                Verdict::Proved(best) => break best,
                Verdict::Unproved(so_far, stop) => (so_far, stop),
            };
            prop_assert_eq!(stop, Stop::Nodes);
            let so_far = so_far.map_or(u64::MAX, |best| best.solution.cost());
            prop_assert!(costs.iter().all(|&cost| so_far <= cost));
        };
        prop_assert!(costs.is_sorted_by(|one, next| one > next));
        prop_assert_eq!(costs.last(), expected.as_ref().map(|best| &best.cost));
        prop_assert_eq!(best, expected);
    }

    #[test]
    fn the_examples_agree_with_dynamic_programming(seed: u64, cities in 2..9usize, items in 0..22usize, crew in crews()) {
        let map = salesman::Map::random(cities, seed);
        let trip = crew.search(&salesman::Trip::new(&map)).best().proved().unwrap().unwrap();
        prop_assert!((trip.cost - map.shortest_by_table()).abs() < 1e-9);

        let items = knapsack::random_items(items, seed);
        let room = knapsack::half_of(&items);
        let knapsack = knapsack::Knapsack::new(&items, room);
        let packed = crew.search(&knapsack).best().proved().unwrap().unwrap();
        prop_assert_eq!(packed.cost, knapsack::best_by_table(&items, room));
        let alone = Search::new(knapsack).best().proved().unwrap().unwrap();
        prop_assert_eq!(packed.solution.taken, alone.solution.taken);
    }
}

#[test]
fn real_threads_find_the_same_trip() {
    let map = salesman::Map::random(14, 2);
    let trip = |threads| {
        let mut search = Search::new(salesman::Trip::new(&map)).threads(threads);
        search.best().proved().unwrap().unwrap().solution.cities
    };
    assert_eq!([trip(2), trip(5)], [trip(1), trip(1)]);
}

#[test]
#[should_panic(expected = "cost is NaN")]
fn a_cost_that_is_no_number_is_not_passed_over() {
    let mut map = salesman::Map::random(5, 1);
    map.distances[3][0] = f64::NAN;
    map.shortest_in.fill(f64::NAN);
    let _ = Search::new(salesman::Trip::new(&map)).best();
}

/// Reaches 12 from 1 in the fewest steps. Only the bound ends its tree.
#[derive(Debug, Clone)]
pub struct Steps(Vec<u64>, [u8; 8000]);

impl Steps {
    pub fn new() -> Self {
        Self(vec![1], [0; _])
    }
}

impl Problem for Steps {
    type Choice = u64;
    type Choices = [u64; 2];
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.0.ends_with(&[12]) && self.1[0] == 0
    }
    fn choices(&self) -> [u64; 2] {
        let last = self.0[self.0.len() - 1];
        [last.wrapping_add(1), last.wrapping_mul(3)]
    }
    fn choose(&mut self, next: u64) {
        self.0.push(next);
    }
    fn unchoose(&mut self, (): ()) {
        self.0.pop();
    }
}

impl Optimise for Steps {
    type Cost = usize;
    const GOAL: Goal = Goal::Minimise;

    fn cost(&self) -> usize {
        self.0.len()
    }
    fn bound(&self) -> usize {
        self.0.len()
    }
}

#[test]
fn no_pause_lets_a_node_escape_its_bound_and_a_large_state_fits_a_small_stack() {
    let run = || {
        for seed in 0..20 {
            let search = Search::new(Steps::new()).threads(2).cut_by_seed(seed);
            let known = Steps(vec![1, 3, 4, 12], [0; _]);
            let mut search = search.starting_from(known.clone()).max_nodes(100);
            let best = search.best().proved().unwrap().unwrap();
            assert_eq!((best.solution.0, search.stats().nodes), (known.0, 15));
        }
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(run).unwrap().join().unwrap();
}
