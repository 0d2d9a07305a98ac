//! One round of deduction for all lanes at once. It has no branch and no table, so the compiler
//! turns each loop over the lanes into vector instructions.

use super::state::{CELLS, NAKED, ROW, ROW_STARTS, SPARES, State, WORDS};

pub(super) const LANES: usize = 16;

/// One word of every lane.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Vector(pub [u32; LANES]);

#[derive(Clone, Default)]
pub(super) struct Boards {
    words: [Vector; WORDS],
    /// The cells that are some digit's only place in their row.
    pub settled: [Vector; 3],
    /// The cells with just two candidates.
    pub pairs: [Vector; 3],
}

/// The lanes that need attention after a round, one bit each.
pub(super) struct Verdicts {
    pub dead: u32,
    pub solved: u32,
    pub stuck: u32,
    /// No cell waits to be settled, though another round might still find something.
    pub slow: u32,
}

impl Boards {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> State {
        std::array::from_fn(|word| self.word(word, lane))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, state: &State) {
        for (vector, &word) in self.words.iter_mut().zip(state) {
            vector.0[lane % LANES] = word;
        }
        self.settled
            .iter_mut()
            .for_each(|settled| settled.0[lane % LANES] = 0);
    }

    #[inline(always)]
    pub fn word(&self, word: usize, lane: usize) -> u32 {
        self.words[word].0[lane % LANES]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, word: usize, lane: usize) -> &mut u32 {
        &mut self.words[word].0[lane % LANES]
    }

    #[inline(always)]
    pub fn propagate(&mut self) -> Verdicts {
        let (candidates, naked) = self.words.split_at_mut(NAKED);
        let (candidates, _) = candidates.as_chunks_mut::<3>();
        let none = [Vector::default(); 3];

        // Each digit loses the cells that earlier digits have settled, and draws its own
        // conclusions.
        let mut settled = none;
        let mut singles = [none; 9];
        let mut least = Vector([u32::MAX; LANES]);
        for (words, singles) in candidates.iter_mut().zip(&mut singles) {
            for lane in 0..LANES {
                let open = |band: usize| words[band].0[lane] & !settled[band].0[lane];
                let placed = |band: usize| place_naked(open(band), naked[band].0[lane]);
                let locked = lock_stacks(lock_bands([placed(0), placed(1), placed(2)]));
                for (band, word) in locked.into_iter().enumerate() {
                    words[band].0[lane] = word;
                    singles[band].0[lane] = alone_in_row(word);
                    settled[band].0[lane] |= singles[band].0[lane];
                    least.0[lane] = least.0[lane].min(word);
                }
            }
        }

        // Backwards, each loses those of the later digits. Then the candidates of each cell are
        // counted.
        let [mut uncovered, mut unsettled, mut news, mut waiting] = [Vector::default(); 4];
        for band in 0..3 {
            for lane in 0..LANES {
                let mut later = 0;
                let mut once = 0;
                let mut twice = 0;
                let mut thrice = 0;
                for digit in (0..9).rev() {
                    let word = candidates[digit][band].0[lane] & !later;
                    candidates[digit][band].0[lane] = word;
                    later |= singles[digit][band].0[lane];
                    (once, twice, thrice) =
                        (once | word, twice | once & word, thrice | twice & word);
                }
                naked[band].0[lane] = once & !twice;
                self.pairs[band].0[lane] = twice & !thrice;
                uncovered.0[lane] |= CELLS & !once;
                unsettled.0[lane] |= CELLS & !later;
                news.0[lane] |= (once & !twice) & !self.settled[band].0[lane];
                waiting.0[lane] |= (once & !twice) & !later;
                self.settled[band].0[lane] = later;
            }
        }
        let dead = zeros(least) | !zeros(uncovered);
        let is_open = !zeros(unsettled) & !dead;
        Verdicts {
            dead,
            solved: zeros(unsettled) & !dead,
            stuck: zeros(news) & is_open,
            slow: zeros(waiting) & is_open,
        }
    }
}

#[inline(always)]
fn zeros(vector: Vector) -> u32 {
    let mut lanes = 0;
    for lane in 0..LANES {
        lanes |= u32::from(vector.0[lane] == 0) << lane;
    }
    lanes
}

/// The rows whose spare bit is set.
#[inline(always)]
fn flagged_rows(flags: u32) -> u32 {
    (flags & SPARES).wrapping_sub((flags & SPARES) >> 9)
}

/// In a row where the digit is some cell's only candidate, it keeps just the first such cell.
#[inline(always)]
fn place_naked(word: u32, naked: u32) -> u32 {
    let less_one = (word & naked | SPARES).wrapping_sub(ROW_STARTS);
    word & (!flagged_rows(less_one) | naked & !less_one)
}

#[inline(always)]
fn alone_in_row(word: u32) -> u32 {
    let without_lowest = word & (word | SPARES).wrapping_sub(ROW_STARTS);
    word & !flagged_rows(without_lowest.wrapping_add(CELLS))
}

/// Within a band, a digit takes each row in another box. The three bands are worked out in one
/// word.
#[inline(always)]
fn lock_bands([top, middle, bottom]: [u32; 3]) -> [u32; 3] {
    const TRIADS: u32 = 0o111 * ROW_STARTS;
    let present = (top | top >> 1 | top >> 2) & TRIADS
        | (middle << 1 | middle | middle >> 1) & TRIADS << 1
        | (bottom << 2 | bottom << 1 | bottom) & TRIADS << 2;
    let kept = matchable(present, 3, 0o077 * ROW_STARTS);
    let cells = |triads: u32| ((triads & TRIADS) << 3).wrapping_sub(triads & TRIADS);
    [
        top & cells(kept),
        middle & cells(kept >> 1),
        bottom & cells(kept >> 2),
    ]
}

/// Within a stack, a digit takes each band in another column.
#[inline(always)]
fn lock_stacks([top, middle, bottom]: [u32; 3]) -> [u32; 3] {
    let present = (top | top >> 10 | top >> 20) & ROW
        | (middle << 10 | middle | middle >> 10) & ROW << 10
        | (bottom << 20 | bottom << 10 | bottom) & ROW << 20;
    let kept = matchable(present, 1, 0o333 * ROW_STARTS);
    let cells = |columns: u32| (columns & ROW).wrapping_mul(ROW_STARTS);
    [
        top & cells(kept),
        middle & cells(kept >> 10),
        bottom & cells(kept >> 20),
    ]
}

/// Keeps the entries of 3×3 matrices that are part of a permutation: those for which the other two
/// rows can take the other two columns. Columns are `step` bits apart, and `first_two` marks
/// theirs.
#[inline(always)]
fn matchable(entries: u32, step: u32, first_two: u32) -> u32 {
    let next_column =
        |entries: u32| entries >> step & first_two | entries << (2 * step) & CELLS & !first_two;
    let next_row = |entries: u32| entries >> 10 | entries << 20 & CELLS;
    let one_on = next_column(entries);
    let two_on = next_column(next_column(entries));
    entries & next_row(one_on & next_row(two_on) | two_on & next_row(one_on))
}
