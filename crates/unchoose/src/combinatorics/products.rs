//! Factorials and binomials of any size.

use num_bigint::BigUint;

/// `top × (top − 1) × …`, with this many factors.
pub(super) fn falling(top: u128, factors: usize) -> BigUint {
    product(0..factors, &|less| top - less as u128)
}

pub(super) fn factorial(number: usize) -> BigUint {
    falling(number as u128, number)
}

/// The divisor is cancelled prime by prime, so no number is larger than the result.
pub(super) fn binomial(items: u128, chosen: usize) -> BigUint {
    let chosen = (chosen as u128).min(items - chosen as u128) as usize;
    let mut factors = Vec::from_iter((0..chosen as u128).map(|less| items - less));
    for prime in primes_up_to(chosen) {
        // Each power divides at least as many of the factors as of the numbers up to `chosen`.
        let powers = std::iter::successors(Some(prime), |power| power.checked_mul(prime));
        for power in powers.take_while(|&power| power <= chosen) {
            let multiples = factors
                .iter_mut()
                .skip((items % power as u128) as usize)
                .step_by(power);
            multiples
                .take(chosen / power)
                .for_each(|factor| *factor /= prime as u128);
        }
    }
    product(0..chosen, &|at| factors[at])
}

/// About the bits of [`falling`], by Stirling's formula.
pub(super) fn falling_bits(top: f64, factors: f64) -> f64 {
    let shortfall = if factors < top {
        factors + (top - factors) * (-factors / top).ln_1p()
    } else {
        factors
    };
    if factors > 0.0 {
        factors * top.log2() - shortfall * std::f64::consts::LOG2_E
    } else {
        0.0
    }
}

/// Halving keeps the operands of like size.
pub(super) fn product(range: std::ops::Range<usize>, factor: &impl Fn(usize) -> u128) -> BigUint {
    let middle = range.start + range.len() / 2;
    match range.len() {
        0..=8 => range.map(factor).product(),
        _ => product(range.start..middle, factor) * product(middle..range.end, factor),
    }
}

fn primes_up_to(last: usize) -> Vec<usize> {
    let mut is_composite = vec![false; last + 1];
    for number in 2..=last.isqrt() {
        if !is_composite[number] {
            (number * number..=last)
                .step_by(number)
                .for_each(|multiple| is_composite[multiple] = true);
        }
    }
    (2..=last).filter(|&number| !is_composite[number]).collect()
}
