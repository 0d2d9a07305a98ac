//! What a lane does when deduction is stuck.

use super::propagate::Boards;
use super::state::{CELLS, NAKED, ROW, ROW_STARTS, State};

/// For each bit of a band, the cells of its row and box, and those of its column.
const PEERS: [(u32, u32); 32] = {
    let mut peers = [(0, 0); 32];
    let mut bit = 0;
    while bit < 30 {
        let column = bit % 10;
        peers[bit] = (ROW << (bit - column) | (7 * ROW_STARTS) << (column / 3 * 3), ROW_STARTS << column);
        bit += 1;
    }
    peers
};

/// Gives a cell its first candidate, and returns the state in which it has the others.
#[inline(always)]
pub(super) fn guess(boards: &mut Boards, lane: usize) -> State {
    let pairs = boards.pairs.each_ref().map(|pairs| pairs.0[lane]);
    let open = boards.settled.each_ref().map(|settled| CELLS & !settled.0[lane]);
    let (band, bit) = if pairs == [0; 3] { fewest_candidates(boards, lane, open) } else { best_linked(pairs, open) };

    let mut candidates = 0u32;
    for digit in 0..9 {
        candidates |= (boards.word(3 * digit + band, lane) >> bit & 1) << digit;
    }
    let (digit, cell) = (candidates.trailing_zeros() as usize, 1 << bit);
    let mut other = boards.get(lane);
    other[3 * digit + band] &= !cell;
    other[NAKED + band] |= pairs[band] & cell;
    // As a naked cell it goes to the first digit that has it, which then takes it from the others.
    *boards.word_mut(NAKED + band, lane) |= cell;
    other
}

/// The cell with two candidates that sees the most others like it, and so starts the longest chains.
#[inline(always)]
fn best_linked(pairs: [u32; 3], open: [u32; 3]) -> (usize, u32) {
    let mut best = 0;
    for band in 0..3 {
        let both = |band: usize| u64::from(pairs[band]) << 32 | u64::from(open[band]);
        let (own, [one, other]) = (both(band), [both((band + 1) % 3), both((band + 2) % 3)]);
        let mut left = pairs[band];
        while left != 0 {
            let bit = left.trailing_zeros();
            left &= left - 1;
            let (near, column) = PEERS[bit as usize % 32];
            let [near, column] = [near, column].map(|cells| u64::from(cells) << 32 | u64::from(cells));
            let links = (own & near).count_ones() + (one & column | (other & column) << 1).count_ones();
            best = best.max(links << 7 | (band as u32) << 5 | bit);
        }
    }
    (best as usize >> 5 & 3, best & 31)
}

#[cold]
fn fewest_candidates(boards: &Boards, lane: usize, open: [u32; 3]) -> (usize, u32) {
    let cells =
        (0..3).flat_map(|band| (0..30).filter(move |bit| open[band] >> bit & 1 == 1).map(move |bit| (band, bit)));
    let candidates =
        |&(band, bit): &(usize, u32)| (0..9).map(|digit| boards.word(3 * digit + band, lane) >> bit & 1).sum::<u32>();
    cells.min_by_key(candidates).expect("a stuck puzzle has an open cell")
}
