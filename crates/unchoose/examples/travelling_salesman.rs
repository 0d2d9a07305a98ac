//! The shortest round trip through some cities, by branch and bound on all cores. Its costs are
//! floats, and its choices borrow the map.
//!
//! With a file name as its argument, it also writes an animation of a smaller trip.

use std::error::Error;

use unchoose::animation::{DEFAULT_STEPS, animate_best};
use unchoose::{Goal, Optimise, Problem, Search};

#[derive(Debug)]
pub(crate) struct Map {
    pub(crate) distances: Vec<Vec<f64>>,
    /// For each city the others, nearest first, so that good trips come early.
    pub(crate) neighbours: Vec<Vec<usize>>,
    /// For each city, the shortest road into it.
    pub(crate) shortest_in: Vec<f64>,
}

/// A trip from city 0.
#[derive(Debug, Clone)]
pub(crate) struct Trip<'a> {
    map: &'a Map,
    pub(crate) cities: Vec<usize>,
    tally: Tally,
}

/// Taking a choice back restores all of it, since subtracting a float would leave rounding behind.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Tally {
    pub(crate) last: usize,
    /// A bit for each city.
    pub(crate) unvisited: u64,
    pub(crate) length: f64,
    /// The shortest roads into the unvisited cities, and into city 0.
    pub(crate) least_to_go: f64,
}

pub(crate) struct Unvisited<'a> {
    neighbours: std::slice::Iter<'a, usize>,
    unvisited: u64,
}

impl<'a> Problem for Trip<'a> {
    type Choice = usize;
    type Choices = Unvisited<'a>;
    type Undo = Tally;

    fn is_solution(&self) -> bool {
        self.tally.unvisited == 0
    }

    fn choices(&self) -> Unvisited<'a> {
        Unvisited {
            neighbours: self.map.neighbours[self.tally.last].iter(),
            unvisited: self.tally.unvisited,
        }
    }

    fn choose(&mut self, city: usize) -> Tally {
        let before = self.tally;
        self.tally = before.on_to(city, self.map);
        self.cities.push(city);
        before
    }

    fn unchoose(&mut self, before: Tally) {
        self.cities.pop();
        self.tally = before;
    }
}

impl Optimise for Trip<'_> {
    type Cost = f64;
    const GOAL: Goal = Goal::Minimise;

    fn cost(&self) -> f64 {
        self.tally.length + self.map.distances[self.tally.last][0]
    }

    fn bound(&self) -> f64 {
        self.tally.length + self.tally.least_to_go
    }
}

impl<'a> Trip<'a> {
    pub(crate) fn new(map: &'a Map) -> Self {
        Self {
            map,
            cities: vec![0],
            tally: Tally::at_start(map),
        }
    }
}

impl Tally {
    pub(crate) fn at_start(map: &Map) -> Self {
        Self {
            last: 0,
            unvisited: (1 << map.distances.len()) - 2,
            length: 0.0,
            least_to_go: map.shortest_in.iter().sum(),
        }
    }

    pub(crate) fn on_to(self, city: usize, map: &Map) -> Self {
        Self {
            last: city,
            unvisited: self.unvisited ^ 1 << city,
            length: self.length + map.distances[self.last][city],
            least_to_go: self.least_to_go - map.shortest_in[city],
        }
    }
}

impl Iterator for Unvisited<'_> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let is_unvisited = |&&city: &&usize| self.unvisited >> city & 1 == 1;
        self.neighbours.find(is_unvisited).copied()
    }
}

impl Map {
    /// Two or more cities, on a grid of 100 by 100.
    pub(crate) fn random(cities: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut coordinate = || f64::from(random.u8(..100));
        let places = Vec::from_iter((0..cities).map(|_| (coordinate(), coordinate())));
        let from =
            |&(x, y): &(f64, f64)| places.iter().map(|to| (x - to.0).hypot(y - to.1)).collect();
        let distances: Vec<Vec<f64>> = places.iter().map(from).collect();
        let nearest_first = |city: usize| {
            let mut others = Vec::from_iter((0..cities).filter(|&other| other != city));
            others.sort_by(|&a, &b| distances[city][a].total_cmp(&distances[city][b]));
            others
        };
        let neighbours = Vec::from_iter((0..cities).map(nearest_first));
        let shortest_in = (0..cities).map(|city| distances[city][neighbours[city][0]]);
        Self {
            shortest_in: shortest_in.collect(),
            distances,
            neighbours,
        }
    }

    /// The length of the shortest trip by Held and Karp's dynamic programming, as a check.
    pub(crate) fn shortest_by_table(&self) -> f64 {
        let cities = self.distances.len();
        // From each city, through each set of cities, back to city 0.
        let mut rest = vec![Vec::from_iter(self.distances.iter().map(|to| to[0]))];
        for set in 1..1usize << cities {
            let shortest_from = |city: usize| {
                let inside = (0..cities).filter(|next| set >> next & 1 == 1);
                let by = |next: usize| self.distances[city][next] + rest[set ^ 1 << next][next];
                inside.map(by).fold(f64::INFINITY, f64::min)
            };
            rest.push((0..cities).map(shortest_from).collect());
        }
        rest[(1 << cities) - 2][0]
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let map = Map::random(15, 1);
    let mut search = Search::new(Trip::new(&map)).threads(0);
    let verdict = search.best_with(|best| println!("{:.2} so far", best.cost));
    let best = verdict.proved()?.ok_or("no trip")?;
    println!(
        "{:.2} is the shortest: {:?}",
        best.cost, best.solution.cities
    );
    assert!((best.cost - map.shortest_by_table()).abs() < 1e-9);

    if let Some(file) = std::env::args_os().nth(1) {
        let map = Map::random(6, 1);
        let label = |_: &Trip, city: &usize| city.to_string();
        animate_best(
            "The travelling salesman",
            Trip::new(&map),
            DEFAULT_STEPS,
            label,
        )
        .save(file)?;
    }
    Ok(())
}
