//! Fills a colour's table by trying every pair of placements of its two quarters.
//!
//! The two share no row and no column, so a pair is peaceful if it shares no diagonal. For a vector
//! of the even quarter's [`Bitsets`](super::bitsets::Bitsets), a small table says which placements
//! any two queens of the odd quarter leave. A whole placement then takes two or three look-ups.

use super::bitsets::{Bitsets, Line, Strip};
use super::quarter::{Placement, Quarter};
use super::table::Table;
use super::vector::{MOST_LANES, Vector};

/// Of both quarters together. The odd one has at most half.
pub(super) const MOST_QUEENS: usize = 4 * MOST_PAIRS;
const MOST_PAIRS: usize = 3;
/// The tables for more vectors at a time would not stay in the L1 cache.
const MOST_STRIPS: usize = 3;

/// For each pair of rows, and each byte of a [`Placement`], the placements that it leaves.
type Pairs<V, const STRIPS: usize> = [[[V; STRIPS]; 256]; MOST_PAIRS];

#[derive(Default)]
pub(super) struct Product {
    /// Room for the largest [`Pairs`].
    scratch: Vec<Line>,
    /// The vectors of pairs that it has tried.
    pub steps: u64,
}

/// The table that is wanted.
pub(super) struct Wish<'a> {
    pub odd: &'a Quarter,
    pub even: &'a Bitsets,
    /// The rank of each part's odd columns.
    pub parts: &'a [u16],
    /// So many entries of each part. Those after them may be left wrong.
    pub sets: usize,
}

impl Product {
    /// Fills `table` with the numbers of placements, which stop growing at `u16::MAX`.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    pub unsafe fn fill<V: Vector>(&mut self, wish: &Wish, table: &mut Table) {
        let Wish { odd, even, .. } = wish;
        table.clear(wish.parts.len(), even.lanes());
        let strips = even.strips(wish.sets, V::LANES);
        let placements = |&part: &u16| odd.of_set(part.into()).len();
        self.steps += (strips.len() * wish.parts.iter().map(placements).sum::<usize>()) as u64;
        for strips in strips.chunks(MOST_STRIPS) {
            // SAFETY: passed on from the caller.
            unsafe {
                match (odd.rows.len(), strips.len()) {
                    (..=4, 1) => self.add::<V, 2, 1>(wish, strips, table),
                    (..=4, 2) => self.add::<V, 2, 2>(wish, strips, table),
                    (..=4, _) => self.add::<V, 2, MOST_STRIPS>(wish, strips, table),
                    (_, 1) => self.add::<V, 3, 1>(wish, strips, table),
                    (_, 2) => self.add::<V, 3, 2>(wish, strips, table),
                    (_, _) => self.add::<V, 3, MOST_STRIPS>(wish, strips, table),
                }
            }
        }
        even.add_spills(wish.sets, table);
    }

    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    unsafe fn add<V: Vector, const PAIRS: usize, const STRIPS: usize>(
        &mut self,
        wish: &Wish,
        strips: &[Strip],
        table: &mut Table,
    ) {
        let strips = &strips[..STRIPS];
        let lines = size_of::<Pairs<Line, MOST_STRIPS>>() / size_of::<Line>();
        self.scratch.resize(lines, Line([0; MOST_LANES]));
        // SAFETY: the scratch has the size and alignment of the largest such table, and any bits
        // are a valid vector. `entries` is as long as one. The rest is passed on from the caller.
        unsafe {
            let pairs = &mut *self.scratch.as_mut_ptr().cast::<Pairs<V, STRIPS>>();
            for (place, &strip) in strips.iter().enumerate() {
                prepare(&mut pairs[..PAIRS], place, strip, wish);
            }
            for (&part, entries) in wish.parts.iter().zip(table.parts_mut()) {
                let counts = count::<V, PAIRS, STRIPS>(pairs, wish.odd.of_set(part.into()));
                for (strip, counts) in strips.iter().zip(counts) {
                    let entries = entries[strip.first_lane..][..V::LANES].as_mut_ptr();
                    let so_far = V::load(entries);
                    let room = V::splat(u16::MAX).sub(so_far);
                    so_far.add(counts.min(room)).store(entries);
                }
            }
        }
    }
}

/// Fills one strip's `place` in the tables of pairs.
///
/// # Safety
/// The processor must have `V`'s instruction set.
#[inline(always)]
unsafe fn prepare<V: Vector, const STRIPS: usize>(
    pairs: &mut [[[V; STRIPS]; 256]],
    place: usize,
    strip: Strip,
    Wish { odd, even, .. }: &Wish,
) {
    // SAFETY: each load is from a slice of a vector's length. The rest is passed on from the
    // caller.
    unsafe {
        let load =
            |line: &Line| V::load(line.0[strip.first_lane % MOST_LANES..][..V::LANES].as_ptr());
        let present = load(even.present(strip));
        let mut left = [[present; 16]; 2];
        for (pair, table) in pairs.iter_mut().enumerate() {
            // A row that isn't there has a queen on square 0, which attacks nothing.
            (left[0][0], left[1][0]) = (present, present);
            let mut widths = [1; 2];
            for (half, row) in odd.rows.iter().skip(2 * pair).take(2).enumerate() {
                widths[half] = (u16::BITS - row.open.leading_zeros()) as usize;
                let squares = left[half][..widths[half]].iter_mut();
                for (left, (rising, falling)) in squares.zip(even.attacking(strip, row)) {
                    *left = present.without(load(rising)).without(load(falling));
                }
            }
            for (table, &second) in table.chunks_exact_mut(16).zip(&left[1][..widths[1]]) {
                for (entry, &first) in table.iter_mut().zip(&left[0][..widths[0]]) {
                    entry[place] = first.and(second);
                }
            }
        }
    }
}

/// For each lane, the peaceful pairs of its placements with `placements`: at most 16 × 6!.
///
/// # Safety
/// The processor must have `V`'s instruction set.
#[inline(always)]
unsafe fn count<V: Vector, const PAIRS: usize, const STRIPS: usize>(
    pairs: &Pairs<V, STRIPS>,
    placements: &[Placement],
) -> [V; STRIPS] {
    // SAFETY: passed on from the caller.
    unsafe {
        let mut counts = [V::splat(0); STRIPS];
        for placement in placements {
            let bytes = placement.to_le_bytes().map(usize::from);
            for (strip, counts) in counts.iter_mut().enumerate() {
                let mut left = pairs[0][bytes[0]][strip];
                for pair in 1..PAIRS {
                    left = left.and(pairs[pair][bytes[pair]][strip]);
                }
                *counts = counts.add(left.count_bits());
            }
        }
        counts
    }
}
