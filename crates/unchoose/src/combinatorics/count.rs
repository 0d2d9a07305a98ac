//! Exact counts, by formula where there is one.

use num_bigint::BigUint;

use super::{Kind, Shape, Supply};

impl Shape {
    /// The number of results.
    pub fn count(&self) -> BigUint {
        let length = self.length;
        match (self.kind, &self.supply) {
            _ if self.is_empty() => BigUint::ZERO,
            _ if length == 0 => 1u8.into(),
            (Kind::Permutations, &Supply::Once(items)) => falling(items as u128, length),
            (Kind::Permutations, &Supply::Endless(items)) => num_traits::pow(items.into(), length),
            (Kind::Permutations, Supply::Copies(copies)) => arrangements(copies, length),
            (Kind::Combinations, &Supply::Once(items)) => binomial(items as u128, length),
            (Kind::Combinations, &Supply::Endless(items)) => binomial(items as u128 + length as u128 - 1, length),
            (Kind::Combinations, Supply::Copies(copies)) => {
                // Choosing some is choosing which to leave.
                let length = length.min(self.supply.total() - length);
                let singles = copies.iter().filter(|&&copies| copies == 1).count();
                let ways = ways_of_singles(singles, length, |ways, taken| ways * (singles - taken) / (taken + 1));
                let others = copies.iter().filter(|&&copies| copies > 1);
                others.fold(ways, |ways, &copies| with_one_more_item(&ways, copies)).swap_remove(length)
            }
        }
    }
}

/// `top × (top − 1) × …`, with this many factors. Halving keeps the operands of like size.
fn falling(top: u128, factors: usize) -> BigUint {
    match factors {
        0..=8 => (0..factors as u128).map(|less| top - less).product(),
        _ => falling(top, factors / 2) * falling(top - factors as u128 / 2, factors.div_ceil(2)),
    }
}

fn factorial(number: usize) -> BigUint {
    falling(number as u128, number)
}

fn binomial(items: u128, chosen: usize) -> BigUint {
    let chosen = (chosen as u128).min(items - chosen as u128) as usize;
    falling(items, chosen) / factorial(chosen)
}

/// The number of results of each length up to `length`, from items that come once each.
fn ways_of_singles(singles: usize, length: usize, longer: impl Fn(&BigUint, usize) -> BigUint) -> Vec<BigUint> {
    let mut ways = vec![BigUint::from(1u8)];
    for taken in 0..length {
        ways.push(if taken < singles { longer(&ways[taken], taken) } else { BigUint::ZERO });
    }
    ways
}

/// From the number of combinations of each length, those with up to `copies` of a further item.
pub(super) fn with_one_more_item(ways: &[BigUint], copies: usize) -> Vec<BigUint> {
    let mut window = BigUint::ZERO;
    let slide = |length: usize| {
        window += &ways[length];
        if length > copies {
            window -= &ways[length - copies - 1];
        }
        window.clone()
    };
    (0..ways.len()).map(slide).collect()
}

/// The permutations of this length, of items that have so many copies each.
pub(super) fn arrangements(copies: &[usize], length: usize) -> BigUint {
    let repeated = copies.iter().copied().filter(|&copies| copies > 1);
    let singles = copies.iter().filter(|&&copies| copies == 1).count();
    let mut left = repeated.clone().fold(0, usize::saturating_add);
    if left.saturating_add(singles) == length {
        return factorial(length) / repeated.map(factorial).product::<BigUint>();
    }
    let mut ways = ways_of_singles(singles, length, |ways, taken| ways * (singles - taken));
    for copies in repeated {
        left = left.saturating_sub(copies);
        // Shorter results can't reach the length with the items that are left.
        for length in (length.saturating_sub(left)..=length).rev() {
            let mut places = BigUint::from(1u8);
            for used in 1..=copies.min(length) {
                places = places * (length + 1 - used) / used;
                let more = &places * &ways[length - used];
                ways[length] += more;
            }
        }
    }
    ways.swap_remove(length)
}
