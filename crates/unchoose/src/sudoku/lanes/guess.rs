//! What a lane does when deduction is stuck.

use super::propagate::Boards;
use super::state::{CELLS, NAKED, ROW, ROW_STARTS, State};

/// Comparing more saves fewer guesses than it costs.
const CELLS_COMPARED: usize = 8;

/// For each bit of a band, the cells of its row and box, and those of its column, twice over.
static PEERS: [(u64, u64); 32] = {
    let mut peers = [(0, 0); 32];
    let mut bit = 0;
    while bit < 30 {
        let column = bit % 10;
        let near = ROW << (bit - column) | (7 * ROW_STARTS) << (column / 3 * 3);
        let column = ROW_STARTS << column;
        peers[bit] = (near as u64 * (1 << 32 | 1), column as u64 * (1 << 32 | 1));
        bit += 1;
    }
    peers
};

/// Gives a cell its first candidate, and writes to `other` the state in which it has the rest.
#[inline(always)]
pub(super) fn guess(boards: &mut Boards, lane: usize, other: &mut State) {
    let pairs = boards.pairs.each_ref().map(|pairs| pairs.0[lane]);
    let open = boards
        .settled
        .each_ref()
        .map(|settled| CELLS & !settled.0[lane]);
    let (band, bit) = if pairs == [0; 3] {
        fewest_candidates(boards, lane, open)
    } else {
        best_linked(pairs, open)
    };

    let band = band % 3;
    let cell = 1 << bit;
    for (word, other) in other.iter_mut().enumerate() {
        *other = boards.word(word, lane);
    }
    let mut first = cell;
    for digit in 0..9 {
        let word = boards.word(3 * digit + band, lane);
        other[3 * digit + band] = word & !first;
        first &= !word;
    }
    other[NAKED + band] = boards.word(NAKED + band, lane) | pairs[band] & cell;
    // As a naked cell it goes to the first digit that has it, which then takes it from the others.
    *boards.word_mut(NAKED + band, lane) |= cell;
}

/// The cell with two candidates that sees the most others like it, and so starts the longest
/// chains.
#[inline(always)]
fn best_linked(pairs: [u32; 3], open: [u32; 3]) -> (usize, u32) {
    let mut best = 0;
    let mut left = u128::from(pairs[0]) | u128::from(pairs[1]) << 32 | u128::from(pairs[2]) << 64;
    let both: [u64; 5] =
        std::array::from_fn(|band| u64::from(pairs[band % 3]) << 32 | u64::from(open[band % 3]));
    for _ in 0..CELLS_COMPARED {
        let cell = left.trailing_zeros();
        let band = cell as usize / 32 % 4 % 3;
        let (near, column) = PEERS[cell as usize % 32];
        let links = (both[band] & near).count_ones()
            + (both[band + 1] & column | (both[band + 2] & column) << 1).count_ones();
        best = best.max(links << 7 | cell);
        left &= left - 1;
        if left == 0 {
            break;
        }
    }
    (best as usize >> 5 & 3, best & 31)
}

#[cold]
fn fewest_candidates(boards: &Boards, lane: usize, open: [u32; 3]) -> (usize, u32) {
    let cells = (0..3).flat_map(|band| {
        (0..30)
            .filter(move |bit| open[band] >> bit & 1 == 1)
            .map(move |bit| (band, bit))
    });
    let candidates = |&(band, bit): &(usize, u32)| {
        (0..9)
            .map(|digit| boards.word(3 * digit + band, lane) >> bit & 1)
            .sum::<u32>()
    };
    cells
        .min_by_key(candidates)
        .expect("a stuck puzzle has an open cell")
}
