//! About how long the colour split would take, from Knuth's random probes of its searches.
//!
//! It reads no clock, so the same board always gets the same answer from one kernel.

use super::split::{Colour, Part, Split, Unit};
use super::{Counter, Kernel};
use crate::engine::Random;
use crate::queens::bits::Bits;

const PROBES: u64 = 200;
/// Nanoseconds on one core, fitted to the boards of `benches/boards.rs`.
const PER_UNIT: f64 = 500.0;
const PER_PART: f64 = 30.0;
/// A part clears and weighs a table with room for any set of even columns.
const PER_COLUMN_SET: f64 = 0.04;

impl Counter {
    /// On one core. It is within a factor of three on most boards.
    pub(in crate::queens) fn rough_seconds(&self) -> f64 {
        seconds_per_unit(&self.split, Kernel::fastest()) * self.split.units() as f64
    }
}

pub(super) fn seconds_per_unit(split: &Split, kernel: Kernel) -> f64 {
    let per_part = PER_PART + PER_COLUMN_SET * f64::from(split.all_even());
    let mut random = Random::new(0);
    let mut nanoseconds = 0.0;
    for _ in 0..PROBES {
        let Some(unit) = split.unit(random.below(split.units().max(1))) else {
            break;
        };
        let sets = split.column_sets(unit, 1).len();
        if let Some(part) = split.part(unit, random.index(sets.max(1))) {
            let probe = |colour| probe(split, unit, part, colour, &mut random);
            let nodes: f64 = split.colours(unit).map(probe).iter().sum();
            nanoseconds += sets as f64 * (per_part + per_node(kernel) * nodes);
        }
    }
    1e-9 * (PER_UNIT + nanoseconds / PROBES as f64)
}

/// Nanoseconds. That of `neon` is a guess from its lanes.
fn per_node(kernel: Kernel) -> f64 {
    match kernel {
        Kernel::Avx512 => 0.2,
        Kernel::Avx2 => 0.4,
        Kernel::Neon => 0.8,
        Kernel::Portable | Kernel::Plain => 4.0,
    }
}

/// The nodes of a search in which every path is like one random one.
fn probe(split: &Split, unit: Unit, part: Part, colour: Colour, random: &mut Random) -> f64 {
    let mut free = [
        split.all_even(),
        colour.share(part.odd_columns, split.all_odd()),
    ]
    .map(u64::from);
    let (mut rising, mut falling) = (0, 0);
    let mut alike = 1.0;
    let mut nodes = 0.0;
    for row in split.rows(unit, colour) {
        let parity = colour.column_parity(row);
        let shifts = colour.diagonal_shifts(row);
        let squares = u64::from(split.open_squares(colour, row));
        let open = squares & free[parity] & !(rising >> shifts.0 | falling >> shifts.1);
        let choices = open.count_ones() as usize;
        let Some(queen) = Bits(open).nth(random.index(choices.max(1))) else {
            break;
        };
        alike *= choices as f64;
        nodes += alike;
        free[parity] ^= queen;
        rising |= queen << shifts.0;
        falling |= queen << shifts.1;
    }
    nodes
}
