//! How often a random result uses each item, when some have several copies.
//!
//! This is Boltzmann sampling. Each item draws its number of uses `u` by itself, with the weight
//! `xᵘ` in a combination and `xᵘ / u!` in a permutation. Among the tries that add up to the length,
//! every result is then equally likely, whatever `x` is. So `x` is fitted to make that length the
//! mean, and the other tries are dropped.
//!
//! The weights are floats, so "equally" holds to their rounding. They take only operations that
//! IEEE 754 defines exactly, so a seed gives the same draws everywhere.

use std::collections::BTreeMap;

use super::Kind;
use crate::engine::Random;

/// Weights below this share of the largest are beyond what 64 random bits could choose.
const NEGLIGIBLE: f64 = 1e-20;
const FITTING_STEPS: usize = 48;

pub(super) struct Uses {
    /// The items that have one copy. They draw their number together, as one group.
    pub singles: Vec<usize>,
    /// The singles, and the other items by their copies. The widest choice comes first.
    groups: Vec<Group>,
    length: usize,
}

struct Group {
    /// `None` stands for all singles.
    members: Vec<Option<usize>>,
    weights: Weights,
}

/// The weights of `fewest` uses and more, of which the largest is 1.
struct Weights {
    fewest: usize,
    each: Vec<f64>,
    running_sums: Vec<f64>,
}

impl Uses {
    /// There must be at least `length` copies in all.
    pub fn new(kind: Kind, copies: &[usize], length: usize) -> Self {
        let singles = Vec::from_iter((0..copies.len()).filter(|&item| copies[item] == 1));
        let mut repeated = BTreeMap::<usize, Vec<Option<usize>>>::new();
        for (item, &copies) in copies.iter().enumerate().filter(|&(_, &copies)| copies > 1) {
            repeated
                .entry(copies.min(length))
                .or_default()
                .push(Some(item));
        }
        let weights_at = |x: f64| {
            let of_singles = |uses: usize| x * (singles.len() - uses) as f64 / (uses + 1) as f64;
            let of_one_item = |uses: usize| {
                if kind == Kind::Combinations {
                    x
                } else {
                    x / (uses + 1) as f64
                }
            };
            let mut all = vec![Weights::new(singles.len().min(length), of_singles)];
            all.extend(repeated.keys().map(|&most| Weights::new(most, of_one_item)));
            all
        };
        let members = || std::iter::once(&[None][..]).chain(repeated.values().map(Vec::as_slice));
        let mean_at = |x| {
            weights_at(x)
                .iter()
                .zip(members())
                .map(|(it, all)| it.mean() * all.len() as f64)
                .sum()
        };
        let groups = weights_at(fit(mean_at, length as f64))
            .into_iter()
            .zip(members());
        let mut groups = Vec::from_iter(groups.map(|(weights, members)| Group {
            members: members.to_vec(),
            weights,
        }));
        groups.sort_by(|one, other| other.weights.total().total_cmp(&one.weights.total()));
        Self {
            singles,
            groups,
            length,
        }
    }

    /// The number of singles in a result, and each of its other items as often as it is used.
    pub fn draw(&self, random: &mut Random) -> (usize, Vec<usize>) {
        let mut uses = Vec::new();
        while !self.try_once(&mut uses, random) {}
        let singles = uses
            .iter()
            .find(|(member, _)| member.is_none())
            .map_or(0, |&(_, uses)| uses);
        let others = uses
            .into_iter()
            .filter_map(|(member, uses)| Some(std::iter::repeat_n(member?, uses)));
        (singles, others.flatten().collect())
    }

    /// The first member takes what the others leave, with its chance to draw that.
    fn try_once(&self, uses: &mut Vec<(Option<usize>, usize)>, random: &mut Random) -> bool {
        let all = self
            .groups
            .iter()
            .flat_map(|group| group.members.iter().map(|&member| (member, &group.weights)));
        uses.clear();
        uses.extend(
            all.skip(1)
                .map(|(member, weights)| (member, weights.draw(random)))
                .filter(|&(_, uses)| uses > 0),
        );
        let Some(left) = self
            .length
            .checked_sub(uses.iter().map(|&(_, uses)| uses).sum())
        else {
            return false;
        };
        uses.push((self.groups[0].members[0], left));
        random.fraction() < self.groups[0].weights.of(left)
    }
}

/// Where a rising function is nearest to `wanted`.
fn fit(function: impl Fn(f64) -> f64, wanted: f64) -> f64 {
    let (mut low, mut high) = (1e-30f64, 1e30f64);
    for _ in 0..FITTING_STEPS {
        let middle = (low * high).sqrt();
        if function(middle) < wanted {
            low = middle
        } else {
            high = middle
        }
    }
    high
}

impl Weights {
    /// For up to `most` uses. `growth` is the next weight over this one, and never rises.
    fn new(most: usize, growth: impl Fn(usize) -> f64) -> Self {
        let peak = (0..most).find(|&uses| growth(uses) <= 1.0).unwrap_or(most);
        let scaled = |weight: &mut f64, factor: f64| {
            *weight *= factor;
            (*weight >= NEGLIGIBLE).then_some(*weight)
        };
        let mut each = Vec::from_iter(
            (0..peak)
                .rev()
                .map(|uses| 1.0 / growth(uses))
                .scan(1.0, scaled),
        );
        let fewest = peak - each.len();
        each.reverse();
        each.push(1.0);
        each.extend((peak..most).map(&growth).scan(1.0, scaled));
        let add = |sum: &mut f64, weight: &f64| {
            *sum += weight;
            Some(*sum)
        };
        Self {
            fewest,
            running_sums: each.iter().scan(0.0, add).collect(),
            each,
        }
    }

    fn of(&self, uses: usize) -> f64 {
        uses.checked_sub(self.fewest)
            .and_then(|at| self.each.get(at))
            .copied()
            .unwrap_or(0.0)
    }

    fn total(&self) -> f64 {
        self.running_sums[self.each.len() - 1]
    }

    fn mean(&self) -> f64 {
        let moments = self
            .each
            .iter()
            .enumerate()
            .map(|(more, weight)| more as f64 * weight);
        self.fewest as f64 + moments.sum::<f64>() / self.total()
    }

    fn draw(&self, random: &mut Random) -> usize {
        let point = random.fraction() * self.total();
        self.fewest + self.running_sums[..self.each.len() - 1].partition_point(|&sum| sum <= point)
    }
}
