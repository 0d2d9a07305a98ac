//! Exact counts, by formula where there is one.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::products::{binomial, factorial, falling, falling_bits};
use super::{Kind, Shape, Supply};

impl Shape {
    /// The number of results. Ask [`count_digits`](Self::count_digits) first if it might not fit in
    /// memory.
    pub fn count(&self) -> BigUint {
        let length = self.length;
        match (self.kind, &self.supply) {
            _ if self.is_empty() => BigUint::ZERO,
            _ if length == 0 => 1u8.into(),
            (Kind::Permutations, &Supply::Once(items)) => falling(items as u128, length),
            (Kind::Permutations, &Supply::Endless(items)) => num_traits::pow(items.into(), length),
            (Kind::Permutations, Supply::Copies(copies)) => arrangements(copies, length),
            (Kind::Combinations, &Supply::Once(items)) => binomial(items as u128, length),
            (Kind::Combinations, &Supply::Endless(items)) => {
                binomial(items as u128 + length as u128 - 1, length)
            }
            // Choosing some is choosing which to leave.
            (Kind::Combinations, Supply::Copies(copies)) => {
                choices(copies, length.min(self.supply.total() - length))
            }
        }
    }

    /// About the number of digits of the [count](Self::count), at once. With repeated items it may
    /// have fewer.
    pub fn count_digits(&self) -> f64 {
        let items = self.supply.items() as f64;
        let total = self.supply.total() as f64;
        let length = self.length as f64;
        let binomial_bits = |chosen: f64, left: f64| {
            let fewer = chosen.min(left);
            falling_bits(chosen + left, fewer) - falling_bits(fewer, fewer)
        };
        let (if_endless, if_different) = match self.kind {
            _ if self.is_empty() || self.length == 0 => return 1.0,
            Kind::Permutations => (length * items.log2(), falling_bits(total, length)),
            Kind::Combinations => (
                binomial_bits(length, items - 1.0),
                binomial_bits(length, total - length),
            ),
        };
        let is_endless = matches!(self.supply, Supply::Endless(_));
        std::f64::consts::LOG10_2
            * if is_endless {
                if_endless
            } else {
                if_endless.min(if_different)
            }
    }
}

/// The items that come once have a formula. Only the repeated ones need a step for each length.
struct Mix {
    singles: usize,
    repeated: Vec<usize>,
    /// The fewest and the most places of a result that repeated items can fill.
    fewest: usize,
    most: usize,
}

impl Mix {
    fn new(copies: &[usize], length: usize) -> Self {
        let singles = copies.iter().filter(|&&copies| copies == 1).count();
        let repeated = Vec::from_iter(copies.iter().copied().filter(|&copies| copies > 1));
        let most = repeated
            .iter()
            .copied()
            .fold(0, usize::saturating_add)
            .min(length);
        Self {
            singles,
            repeated,
            fewest: length.saturating_sub(singles),
            most,
        }
    }
}

/// The combinations of this length, of items that have so many copies each.
fn choices(copies: &[usize], length: usize) -> BigUint {
    let Mix {
        singles,
        repeated,
        fewest,
        most,
    } = Mix::new(copies, length);
    let mut of_singles = binomial(singles as u128, length - fewest);
    let mut total = BigUint::ZERO;
    for (filled, of_repeated) in choices_by_length(&repeated, most).enumerate().skip(fewest) {
        total += of_repeated * &of_singles;
        let left = length - filled;
        of_singles = of_singles * left / (singles - left + 1);
    }
    total
}

/// The numbers of combinations of each length up to `longest`: the coefficients `aₜ` of `∏ (1 − xᵖ)
/// / (1 − x)`, where `p` is an item's copies plus 1. The derivative of its logarithm gives
///
/// ```text
/// t aₜ = items × (aₜ₋₁ + aₜ₋₂ + …) − sum over the items of  p × (aₜ₋ₚ + aₜ₋₂ₚ + …)
/// ```
pub(super) fn choices_by_length(
    copies: &[usize],
    longest: usize,
) -> impl Iterator<Item = BigUint> + use<> {
    let items = copies.len();
    // For each `p`: its items, and the sums of the coefficients by their remainder.
    let mut periods = BTreeMap::<usize, (usize, Vec<BigUint>)>::new();
    for &copies in copies.iter().filter(|&&copies| copies < longest) {
        periods
            .entry(copies + 1)
            .or_insert_with(|| (0, vec![BigUint::ZERO; copies + 1]))
            .0 += 1;
    }
    let mut sum = BigUint::ZERO;
    (0..=longest).map(move |length| {
        let excess = periods.iter().map(|(period, (items, sums))| {
            &sums[length % period] * (*period as u128 * *items as u128)
        });
        let ways = if length == 0 {
            1u8.into()
        } else {
            (&sum * items - excess.sum::<BigUint>()) / length
        };
        periods
            .iter_mut()
            .for_each(|(period, (_, sums))| sums[length % period] += &ways);
        sum += &ways;
        ways
    })
}

/// The permutations of this length, of items that have so many copies each.
pub(super) fn arrangements(copies: &[usize], length: usize) -> BigUint {
    let Mix {
        singles,
        repeated,
        fewest,
        most,
    } = Mix::new(copies, length);
    if copies.iter().copied().fold(0, usize::saturating_add) == length {
        return factorial(length) / repeated.into_iter().map(factorial).product::<BigUint>();
    }
    // The ways to place the singles, which leave the other places to the repeated items.
    let mut of_singles =
        binomial(length as u128, fewest) * falling(singles as u128, length - fewest);
    let mut total = BigUint::ZERO;
    for (filled, of_repeated) in arrangements_by_length(&repeated, fewest, most)
        .into_iter()
        .enumerate()
        .skip(fewest)
    {
        total += of_repeated * &of_singles;
        let left = length - filled;
        of_singles = of_singles * left / (filled + 1) / (singles - left + 1);
    }
    total
}

/// The numbers of permutations of each length up to `longest`. Those below `shortest` are left
/// unfinished.
fn arrangements_by_length(copies: &[usize], shortest: usize, longest: usize) -> Vec<BigUint> {
    // The first item has one way for each length, at no cost. So that is the one with most copies.
    let mut copies = copies.to_vec();
    copies.sort_unstable();
    let most_copies = copies.pop().unwrap_or(0);
    let mut ways = Vec::from_iter((0..=longest).map(|length| BigUint::from(length <= most_copies)));
    let mut left = copies.iter().copied().fold(0, usize::saturating_add);
    for copies in copies.into_iter().rev() {
        left = left.saturating_sub(copies);
        // Shorter results can't reach a wanted length with the items that are left.
        for length in (shortest.saturating_sub(left)..=longest).rev() {
            let mut places = BigUint::from(1u8);
            for used in 1..=copies.min(length) {
                places = places * (length + 1 - used) / used;
                let more = &places * &ways[length - used];
                ways[length] += more;
            }
        }
    }
    ways
}
