//! Backtracking across vector lanes: no branch depends on a single state.
//!
//! A state is a partial placement: a tag, and the open squares of each row still to fill. The
//! states that are to fill the same row wait in one buffer, as a structure of arrays:
//!
//! ```text
//!            state 0   state 1   state 2  ...
//! tag        part|Ce   part|Ce   part|Ce       which part, and the even columns taken
//! open[0]    0010110   0100010   0000101       the last row
//! open[1]    1000100   0001000   0110000
//! open[2]    0100001   1010010   0001000       this buffer's row
//! ```
//!
//! A step gives each state a queen on its lowest open square. The states with squares left are
//! packed back, and the children in which no row is closed are packed into the next buffer.

use std::mem::MaybeUninit;
use std::ops::RangeInclusive;

use super::plan::{Plan, Reach};
use super::vector::Vector;
use crate::queens::count::split::MAX_COUNT_SIZE;

/// The states in one step: enough to pay for its set-up, and few enough to stay in the L1 cache.
pub(super) const STEP: usize = 512;
/// A buffer below `STEP` may gain `STEP` more, and then a vector's worth of junk or padding.
const CAPACITY: usize = 2 * STEP + 32;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Array([u16; CAPACITY]);

/// The buffers of all rows, one after the other.
pub(super) struct VectorSearch {
    arrays: Vec<Array>,
    waiting: [usize; MAX_COUNT_SIZE],
    leaves: Array,
    /// The queens placed so far.
    pub nodes: u64,
}

/// Which complete placements matter: those whose `tag & columns` lies in `range`.
pub(super) struct Wanted {
    pub columns: u16,
    pub range: RangeInclusive<u16>,
}

/// Takes complete placements as their tags without the lowest bit, which the others imply.
pub(super) trait Sink {
    fn take(&mut self, leaves: &[u16]);
}

/// Row `r` has a tag and `r + 1` masks.
const fn first_array(row: usize) -> usize {
    row * (row + 3) / 2
}

impl VectorSearch {
    pub fn new(most_rows: usize) -> Self {
        let empty = Array([0; CAPACITY]);
        Self {
            arrays: vec![empty; first_array(most_rows)],
            waiting: [0; MAX_COUNT_SIZE],
            leaves: empty,
            nodes: 0,
        }
    }

    /// Sends `sink` every placement that grows from the roots, which have these tags and odd
    /// columns.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    pub unsafe fn run<V: Vector>(
        &mut self,
        plan: &Plan,
        tags: &[u16],
        odd_columns: &[u16],
        wanted: &Wanted,
        sink: &mut impl Sink,
    ) {
        let Some(top) = plan.rows.checked_sub(1) else {
            let tags = tags
                .iter()
                .filter(|&tag| wanted.range.contains(&(tag & wanted.columns)));
            return tags.for_each(|tag| sink.take(&[tag >> 1]));
        };
        assert!(tags.len() <= STEP);
        let (tag, open) = self.arrays[first_array(top)..first_array(top + 1)].split_at_mut(1);
        tag[0].0[..tags.len()].copy_from_slice(tags);
        for (row, open) in open.iter_mut().enumerate() {
            if row < plan.even_column_rows {
                open.0[..tags.len()].fill(wanted.columns);
            } else {
                open.0[..tags.len()].copy_from_slice(odd_columns);
            }
        }
        self.waiting[top] = tags.len();

        // Rows above `draining` are empty for good. Those below it wait for a full step.
        for draining in (0..=top).rev() {
            let mut row = draining;
            loop {
                if row > 0 && self.waiting[row - 1] >= STEP {
                    row -= 1;
                } else if self.waiting[row] >= if row == draining { 1 } else { STEP } {
                    // SAFETY: the next row holds under `STEP` states, and the arrays up to `top`
                    // exist.
                    unsafe { self.step::<V>(plan, row, wanted, sink) };
                } else if row < draining {
                    row += 1;
                } else {
                    break;
                }
            }
        }
    }

    /// # Safety
    /// As for [`Self::branch`], but `row` may be 0.
    #[inline(always)]
    unsafe fn step<V: Vector>(
        &mut self,
        plan: &Plan,
        row: usize,
        wanted: &Wanted,
        sink: &mut impl Sink,
    ) {
        // SAFETY: passed on from the caller. A constant row lets the compiler unroll over its
        // masks.
        unsafe {
            match row {
                0 => self.finish::<V>(plan, wanted, sink),
                1 => self.branch::<V>(plan, 1),
                2 => self.branch::<V>(plan, 2),
                3 => self.branch::<V>(plan, 3),
                4 => self.branch::<V>(plan, 4),
                5 => self.branch::<V>(plan, 5),
                6 => self.branch::<V>(plan, 6),
                7 => self.branch::<V>(plan, 7),
                _ => self.branch::<V>(plan, row),
            }
        }
    }

    /// The newest states of a row, up to a step of them. Lanes past their end get no open square.
    #[inline(always)]
    fn newest<V: Vector>(&mut self, row: usize) -> std::ops::Range<usize> {
        let end = self.waiting[row];
        self.arrays[first_array(row) + row + 1].0[end..end + V::LANES].fill(0);
        let states = end.saturating_sub(STEP).next_multiple_of(V::LANES)..end;
        self.nodes += states.len() as u64;
        states
    }

    /// Places one queen for each of the newest states of `row`.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set, `row` must be above 0 and have its arrays,
    /// and the row below it must hold under `STEP` states.
    #[inline(always)]
    unsafe fn branch<V: Vector>(&mut self, plan: &Plan, row: usize) {
        let states = self.newest::<V>(row);
        let reach: &[Reach] = &plan.reach[row][..row];
        let mut kept = states.start;
        let mut children = self.waiting[row - 1];
        let arrays = self.arrays.as_mut_ptr();
        // SAFETY: every access is a vector at an index below `2 * STEP`, in an array of this row or
        // the next. `kept` never passes `state`, so packing overwrites only what has been read.
        // `later[..row]` is written before it is read.
        unsafe {
            let parent = |array: usize, at: usize| {
                arrays.add(first_array(row) + array).cast::<u16>().add(at)
            };
            let child = |array: usize, at: usize| {
                arrays
                    .add(first_array(row - 1) + array)
                    .cast::<u16>()
                    .add(at)
            };
            let zero = V::splat(0);
            let tagged = V::splat(if row < plan.even_column_rows {
                u16::MAX
            } else {
                0
            });
            let mut later = [MaybeUninit::<V>::uninit(); MAX_COUNT_SIZE];
            for state in states.step_by(V::LANES) {
                let tag = V::load(parent(0, state));
                let open = V::load(parent(row + 1, state));
                let queen = open.and(zero.sub(open));
                let untried = open.xor(queen);
                let (unfinished, unfinished_count) = untried.above(zero);
                tag.store_packed(unfinished, parent(0, kept));
                untried.store_packed(unfinished, parent(row + 1, kept));

                let mut emptiest = queen;
                for (index, reach) in reach.iter().enumerate() {
                    let open = V::load(parent(index + 1, state));
                    open.store_packed(unfinished, parent(index + 1, kept));
                    let open = open
                        .without(queen.mul(V::splat(reach.multiplier)))
                        .without(queen.shr(reach.shift));
                    emptiest = emptiest.min(open);
                    later[index].write(open);
                }
                let (alive, alive_count) = emptiest.above(zero);
                tag.xor(queen.and(tagged))
                    .store_packed(alive, child(0, children));
                for (index, open) in later[..row].iter().enumerate() {
                    open.assume_init()
                        .store_packed(alive, child(index + 1, children));
                }
                kept += unfinished_count;
                children += alive_count;
            }
        }
        self.waiting[row] = kept;
        self.waiting[row - 1] = children;
    }

    /// Places the last queen for each of the newest states of row 0.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    unsafe fn finish<V: Vector>(&mut self, plan: &Plan, wanted: &Wanted, sink: &mut impl Sink) {
        let states = self.newest::<V>(0);
        let mut kept = states.start;
        let mut found = 0;
        let [tags, opens, ..] = &mut self.arrays[..] else {
            unreachable!("`newest` found both")
        };
        let tags = tags.0.as_mut_ptr();
        let opens = opens.0.as_mut_ptr();
        let leaves = self.leaves.0.as_mut_ptr();
        // SAFETY: every access is a vector at an index below `2 * STEP`.
        unsafe {
            let zero = V::splat(0);
            let tagged = V::splat(if plan.even_column_rows > 0 {
                u16::MAX
            } else {
                0
            });
            let columns = V::splat(wanted.columns);
            let lowest = V::splat(*wanted.range.start());
            // Saturating drops only the full mask of 16 columns, with which no other colour fits.
            let width = V::splat((wanted.range.end() - wanted.range.start()).saturating_add(1));
            for state in states.step_by(V::LANES) {
                let tag = V::load(tags.add(state));
                let open = V::load(opens.add(state));
                let queen = open.and(zero.sub(open));
                let untried = open.xor(queen);
                let (unfinished, unfinished_count) = untried.above(zero);
                tag.store_packed(unfinished, tags.add(kept));
                untried.store_packed(unfinished, opens.add(kept));
                kept += unfinished_count;

                let leaf = tag.xor(queen.and(tagged));
                let offset = leaf.and(columns).sub(lowest);
                let (weighty, weighty_count) = width.sub(offset.min(width)).min(queen).above(zero);
                leaf.shr(1).store_packed(weighty, leaves.add(found));
                found += weighty_count;
            }
        }
        self.waiting[0] = kept;
        sink.take(&self.leaves.0[..found]);
    }
}
