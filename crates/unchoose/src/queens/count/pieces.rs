//! How units are dealt into pieces. Checkpoints depend on it.

use super::lanes::LARGEST_KEPT;
use super::split::Split;
use super::task::{Slice, Task};
use crate::checkpoint::MAX_PIECES;

/// All quarters of a smaller board fit the L2 cache together.
const SMALLEST_PAST_CACHE: usize = 15;

pub(super) fn count(split: &Split) -> u32 {
    split.units().min(MAX_PIECES.into()) as u32
}

/// The units are shuffled and dealt out like cards, so any run of pieces is a fair sample of the
/// work.
pub(super) fn task(split: &Split, piece: u32) -> Task {
    let places = (u64::from(piece)..split.units()).step_by(count(split) as usize);
    let units = places.filter_map(|place| split.unit(shuffle(place, split.units())));
    Task {
        id: piece,
        slices: units.map(Slice::whole).collect(),
    }
}

/// On a small board, units that share their quarters are done together, while those are in the
/// cache. Such blocks are still shuffled, or progress would be uneven. No sum depends on it.
pub(super) fn working_order(split: &Split, pieces: &[u32]) -> Vec<u32> {
    let place = |&piece: &u32| {
        let unit = split.unit(shuffle(piece.into(), split.units()))?;
        let block = u32::from(unit.even_rows) / 16 * 16 + unit.odd_rows.count_ones();
        Some((shuffle(block.into(), 1 << 16), unit.odd_rows))
    };
    let mut order = pieces.to_vec();
    if (SMALLEST_PAST_CACHE..=LARGEST_KEPT).contains(&split.size()) {
        order.sort_by_cached_key(place);
    }
    order
}

/// A fixed permutation of `0..len`: one of the next power of two, repeated until it lands in range.
pub(super) fn shuffle(mut place: u64, len: u64) -> u64 {
    let bits = len.next_power_of_two().ilog2();
    loop {
        for _ in 0..3 {
            place = place.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1) & ((1 << bits) - 1);
            place ^= place >> (bits / 2 + 1);
        }
        if place < len {
            return place;
        }
    }
}
