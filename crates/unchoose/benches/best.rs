//! Branch and bound on the engine against the same search written by hand, and on two threads.

#[allow(dead_code, reason = "its `main`")]
#[path = "../examples/knapsack.rs"]
mod knapsack;
#[allow(dead_code, reason = "its `main`")]
#[path = "../examples/travelling_salesman.rs"]
mod salesman;
mod support;

use std::hint::black_box;

use knapsack::{Item, Knapsack, most_value};
use salesman::{Map, Tally, Trip};
use support::race;
use unchoose::{Optimise, Search};

struct SalesmanByHand<'a> {
    map: &'a Map,
    cities: Vec<usize>,
    best: f64,
    best_cities: Vec<usize>,
    nodes: u64,
}

impl SalesmanByHand<'_> {
    fn search(&mut self, tally: Tally) {
        self.nodes += 1;
        if tally.unvisited == 0 {
            let cost = tally.length + self.map.distances[tally.last][0];
            if cost < self.best {
                self.best = cost;
                self.best_cities.clone_from(&self.cities);
            }
            return;
        }
        if tally.length + tally.least_to_go >= self.best {
            return;
        }
        for &city in &self.map.neighbours[tally.last] {
            if tally.unvisited >> city & 1 == 1 {
                self.cities.push(city);
                self.search(tally.on_to(city, self.map));
                self.cities.pop();
            }
        }
    }
}

struct KnapsackByHand<'a> {
    items: &'a [Item],
    taken: Vec<usize>,
    best: u32,
    best_taken: Vec<usize>,
    nodes: u64,
}

impl KnapsackByHand<'_> {
    fn search(&mut self, next: usize, room: u32, value: u32) {
        self.nodes += 1;
        if value > self.best {
            self.best = value;
            self.best_taken.clone_from(&self.taken);
        }
        if value + most_value(&self.items[next..], room) <= self.best {
            return;
        }
        for (item, number) in self.items[next..].iter().zip(next..) {
            if item.weight <= room {
                self.taken.push(number);
                self.search(number + 1, room - item.weight, value + item.value);
                self.taken.pop();
            }
        }
    }
}

/// `by_hand` gives the best cost and its nodes, and the engine must have the same of both.
fn race_all<P>(title: &str, problem: &P, by_hand: impl Fn() -> (P::Cost, u64))
where
    P: Optimise<Choice: Clone + Send + Sync> + Send,
{
    let (cost, nodes) = by_hand();
    let on_threads = |threads| {
        let mut search = Search::new(black_box(problem.clone())).threads(threads);
        assert!(search.best().proved().unwrap().unwrap().cost == cost);
        search.stats().nodes
    };
    let engine = || {
        let mut search = Search::new(black_box(problem.clone()));
        assert!(search.best().proved().unwrap().unwrap().cost == cost);
        search.stats().nodes
    };
    let two_threads = || {
        on_threads(2);
        nodes
    };
    race(
        &format!("{title}, {nodes} nodes"),
        nodes,
        &[
            ("hand-written", &|| by_hand().1),
            ("engine", &engine),
            ("engine, threads(1)", &|| on_threads(1)),
            ("engine, threads(2)", &two_threads),
        ],
    );
}

fn main() {
    let map = &Map::random(22, 1);
    race_all("a trip through 22 cities", &Trip::new(map), || {
        let mut search = SalesmanByHand {
            map: black_box(map),
            cities: vec![0],
            best: f64::INFINITY,
            best_cities: Vec::new(),
            nodes: 0,
        };
        search.search(Tally::at_start(map));
        (search.best, search.nodes)
    });

    let items = &knapsack::random_items(120, 8);
    let room = knapsack::half_of(items);
    let best = knapsack::best_by_table(items, room);
    race_all(
        "a knapsack of 120 items",
        &Knapsack::new(items, room),
        || {
            let mut search = KnapsackByHand {
                items: black_box(items),
                taken: Vec::new(),
                best: 0,
                best_taken: Vec::new(),
                nodes: 0,
            };
            search.search(0, room, 0);
            assert_eq!(search.best, best);
            (best, search.nodes)
        },
    );
}
