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
use std::ops::{Range, RangeInclusive};

use super::plan::{Plan, Reach};
use super::roots::Roots;
use super::vector::{MOST_LANES, Vector};
use crate::queens::count::split::MAX_COUNT_SIZE;

/// The states in one step. Fewer would stay in the L1 cache, but not pay for the step's set-up.
pub(super) const STEP: usize = 2048;
/// A buffer below `STEP` may gain `STEP` more, and then a vector's worth of junk or padding.
const CAPACITY: usize = 2 * STEP + MOST_LANES;

/// A tag only grows. Before the last so many rows, it is seldom past the wanted columns yet.
const ROWS_THAT_CAN_PASS: usize = 4;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Array([u16; CAPACITY]);

/// The buffers of all rows, one after the other.
#[derive(Default)]
pub(super) struct VectorSearch {
    /// The leaves, and then each row's arrays.
    arrays: Vec<Array>,
    waiting: [usize; MAX_COUNT_SIZE],
    /// The queens placed so far.
    pub nodes: u64,
}

/// Which complete placements matter: those whose `tag & columns` lies in `range`.
pub(super) struct Wanted {
    pub columns: u16,
    pub range: RangeInclusive<u16>,
    /// What turns this colour's columns into black's.
    pub to_black: u16,
}

/// Takes complete placements as their tags, with black's columns, and without the lowest bit.
pub(super) type Sink<'a> = &'a mut dyn FnMut(&[u16]);

/// Row `r` has a tag and `r + 1` masks.
const fn first_array(row: usize) -> usize {
    1 + row * (row + 3) / 2
}

impl Wanted {
    fn is_all(&self) -> bool {
        *self.range.start() == 0
    }
}

impl VectorSearch {
    /// Sends `sink` every wanted placement that grows from the roots.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    pub unsafe fn run<V: Vector>(
        &mut self,
        plan: &Plan,
        roots: &mut Roots,
        wanted: &Wanted,
        sink: Sink,
    ) {
        let Some(top) = plan.rows.len().checked_sub(1) else {
            let leaf = |tag: &u16| (tag ^ wanted.to_black) >> 1;
            return sink(&Vec::from_iter(roots.tags.iter().map(leaf)));
        };
        self.plant(plan, top, roots);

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

    /// Fills the buffer of the `top` row.
    #[inline(always)]
    fn plant(&mut self, plan: &Plan, top: usize, roots: &mut Roots) {
        let planted = roots.tags.len();
        assert!(planted <= STEP);
        let length = self.arrays.len().max(first_array(top + 1));
        self.arrays.resize_with(length, || Array([0; CAPACITY]));
        let (tags, opens) = self.arrays[first_array(top)..].split_at_mut(1);
        tags[0].0[..planted].copy_from_slice(&roots.tags);
        roots.write_open(plan, opens.iter_mut().map(|open| &mut open.0[..]));
        self.waiting[top] = planted;
    }

    /// # Safety
    /// As for [`Self::branch`], but `row` may be 0.
    #[inline(always)]
    unsafe fn step<V: Vector>(&mut self, plan: &Plan, row: usize, wanted: &Wanted, sink: Sink) {
        // SAFETY: passed on from the caller. A constant row lets the compiler unroll over its
        // masks.
        unsafe {
            match row {
                0 => self.finish::<V>(plan, wanted, sink),
                1 => self.branch::<V>(plan, 1, wanted),
                2 => self.branch::<V>(plan, 2, wanted),
                3 => self.branch::<V>(plan, 3, wanted),
                4 => self.branch::<V>(plan, 4, wanted),
                5 => self.branch::<V>(plan, 5, wanted),
                6 => self.branch::<V>(plan, 6, wanted),
                7 => self.branch::<V>(plan, 7, wanted),
                8 => self.branch::<V>(plan, 8, wanted),
                9 => self.branch::<V>(plan, 9, wanted),
                _ => self.branch::<V>(plan, row, wanted),
            }
        }
    }

    /// The newest states of a row, up to a step of them. Lanes past their end get no open square.
    #[inline(always)]
    fn newest<V: Vector>(&mut self, row: usize) -> Range<usize> {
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
    unsafe fn branch<V: Vector>(&mut self, plan: &Plan, row: usize, wanted: &Wanted) {
        let states = self.newest::<V>(row);
        // A copy, which the compiler knows that no store changes.
        let mut reach = [Reach::default(); MAX_COUNT_SIZE];
        let reach = &mut reach[..row];
        reach.copy_from_slice(plan.reach(row));
        let arrays = self.arrays.as_mut_ptr();
        // SAFETY: every access is a vector at an index up to `2 * STEP`, in an array of this row or
        // the next. `kept` never passes `state`, so packing overwrites only what has been read.
        // `later[..row]` is written before it is read.
        unsafe {
            let parents = arrays.add(first_array(row)).cast::<u16>();
            let first_child = arrays.add(first_array(row - 1)).cast::<u16>();
            let mut kept = parents.add(states.start);
            let mut children = first_child.add(self.waiting[row - 1]);
            let tagged = V::splat(plan.tagged_columns(row));
            let columns = V::splat(wanted.columns);
            // Saturating drops only the full mask of 16 columns, with which no other colour fits.
            let past_wanted = V::splat(wanted.range.end().saturating_add(1));
            let mut later = [MaybeUninit::<V>::uninit(); MAX_COUNT_SIZE];
            let mut state = kept;
            while state < parents.add(states.end) {
                let parent = |array: usize| V::load(state.add(array * CAPACITY));
                let tag = parent(0);
                let (queen, untried) = parent(row + 1).split_lowest();
                let child_tag = tag.xor(queen.and(tagged));
                let mut emptiest = queen;
                if row < ROWS_THAT_CAN_PASS {
                    emptiest = emptiest.min(past_wanted.excess_over(child_tag.and(columns)));
                }
                for (index, reach) in reach.iter().enumerate() {
                    let open = parent(index + 1)
                        .without(queen.mul(V::splat(reach.multiplier)))
                        .without(queen.shr(reach.shift));
                    emptiest = emptiest.min(open);
                    later[index].write(open);
                }

                let (unfinished, alive) = untried.nonzero_pair(&mut kept, emptiest, &mut children);
                for (index, open) in later[..row].iter().enumerate() {
                    let array = (index + 1) * CAPACITY;
                    parent(index + 1).store_packed(unfinished, array);
                    open.assume_init().store_packed(alive, array);
                }
                tag.store_packed(unfinished, 0);
                untried.store_packed(unfinished, (row + 1) * CAPACITY);
                child_tag.store_packed(alive, 0);
                state = state.add(V::LANES);
            }
            self.waiting[row] = kept.offset_from_unsigned(parents);
            self.waiting[row - 1] = children.offset_from_unsigned(first_child);
        }
    }

    /// Places the last queen for each of the newest states of row 0.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set, and row 0 must have its arrays.
    #[inline(always)]
    unsafe fn finish<V: Vector>(&mut self, plan: &Plan, wanted: &Wanted, sink: Sink) {
        let states = self.newest::<V>(0);
        // Only a root can come here without an open square.
        let wants_all = wanted.is_all() && plan.rows.len() > 1;
        let arrays = self.arrays.as_mut_ptr();
        // SAFETY: every access is a vector at an index up to `2 * STEP`, in an array of row 0 or
        // that of the leaves.
        let found = unsafe {
            let first_leaf = arrays.cast::<u16>();
            let parents = arrays.add(first_array(0)).cast::<u16>();
            let mut kept = parents.add(states.start);
            let mut leaves = first_leaf;
            let tagged = V::splat(plan.tagged_columns(0));
            let to_black = V::splat(wanted.to_black);
            let columns = V::splat(wanted.columns);
            let lowest = V::splat(*wanted.range.start());
            let width = V::splat(wanted.range.len().try_into().unwrap_or(u16::MAX));
            let mut state = kept;
            while state < parents.add(states.end) {
                let tag = V::load(state);
                let (queen, untried) = V::load(state.add(CAPACITY)).split_lowest();
                let child_tag = tag.xor(queen.and(tagged));
                let leaf = child_tag.xor(to_black).shr(1);
                let unfinished = if wants_all {
                    leaf.store(leaves);
                    leaves = leaves.add(V::LANES);
                    untried.nonzero(&mut kept)
                } else {
                    let room = width.excess_over(child_tag.and(columns).sub(lowest));
                    let (unfinished, in_range) =
                        untried.nonzero_pair(&mut kept, room.min(queen), &mut leaves);
                    leaf.store_packed(in_range, 0);
                    unfinished
                };
                tag.store_packed(unfinished, 0);
                untried.store_packed(unfinished, CAPACITY);
                state = state.add(V::LANES);
            }
            self.waiting[0] = kept.offset_from_unsigned(parents);
            leaves.offset_from_unsigned(first_leaf)
        };
        // Unpacked leaves end with the padding's.
        sink(&self.arrays[0].0[..found.min(states.len())]);
    }
}
