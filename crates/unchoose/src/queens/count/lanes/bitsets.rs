//! A quarter's placements as bits, so that one instruction tries hundreds of them.
//!
//! Each set of columns has a 16-bit lane, and each of its placements a bit. A set with more goes on
//! in the same lane of another *layer*. If too few of its neighbours do, it *spills* into a lane
//! past the last set's instead.
//!
//! ```text
//!                 set 0      set 1      set 2    ...
//! present         0000111    0011111    0000001      the placements that there are
//! rising 0        0000001    0000000    0000000      those with a queen on this diagonal
//! rising 1        0000100    0010010    0000000
//! ```

use std::iter::zip;

use super::quarter::{Placement, Quarter, square};
use super::row::Row;
use super::table::Table;
use super::vector::MOST_LANES;
use crate::queens::count::MAX_COUNT_SIZE;

const LANE_BITS: usize = u16::BITS as usize;
/// A layer with fewer lanes in use costs more than spilling them.
const FEWEST_LANES: usize = MOST_LANES / 2;

/// One row of the picture above.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Line(pub [u16; MOST_LANES]);

pub(super) struct Bitsets {
    size: usize,
    /// For each layer: those that are present, the rising diagonals, and the falling ones.
    lines: Vec<Line>,
    /// For each layer.
    first_lanes: Vec<usize>,
    /// The first lane that is no set's own.
    first_spill: usize,
    /// The set of that lane and of those after it, ascending.
    spills: Vec<u16>,
}

/// Some neighbouring lanes of one layer.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    layer: usize,
    pub first_lane: usize,
}

impl Bitsets {
    pub fn new(quarter: &Quarter, size: usize) -> Self {
        let first_spill = quarter.sets().next_multiple_of(MOST_LANES);
        let mut bitsets = Self {
            size,
            lines: Vec::new(),
            first_lanes: Vec::new(),
            first_spill,
            spills: Vec::new(),
        };
        let mut spilled = Vec::new();
        for first in (0..quarter.sets()).step_by(MOST_LANES) {
            let sets = first..quarter.sets().min(first + MOST_LANES);
            let lanes_of = |set| quarter.of_set(set).chunks(LANE_BITS);
            let mut lanes = Vec::from_iter(sets.clone().map(lanes_of));
            while lanes.iter().filter(|rest| rest.len() > 0).count() >= FEWEST_LANES {
                let layer = lanes.iter_mut().map(|rest| rest.next().unwrap_or_default());
                bitsets.add_layer(first, &quarter.rows, layer);
            }
            for (set, rest) in sets.zip(lanes) {
                spilled.extend(rest);
                bitsets.spills.resize(spilled.len(), set as u16);
            }
        }
        for (first, layer) in (first_spill..)
            .step_by(MOST_LANES)
            .zip(spilled.chunks(MOST_LANES))
        {
            bitsets.add_layer(first, &quarter.rows, layer.iter().copied());
        }
        bitsets.lines.shrink_to_fit();
        bitsets
    }

    /// How many lanes there are side by side.
    pub fn lanes(&self) -> usize {
        self.first_spill + self.spills.len().next_multiple_of(MOST_LANES)
    }

    /// The strips of this width that hold the placements of the first so many `sets`.
    pub fn strips(&self, sets: usize, width: usize) -> Vec<Strip> {
        let end_of_spills = self.first_spill + self.spills_of(sets).len();
        let mut strips = Vec::with_capacity(self.first_lanes.len() * MOST_LANES / width);
        for (layer, &first) in self.first_lanes.iter().enumerate() {
            let end = if first < self.first_spill {
                sets
            } else {
                end_of_spills
            };
            let starts = (first..end.min(first + MOST_LANES)).step_by(width);
            strips.extend(starts.map(|first_lane| Strip { layer, first_lane }));
        }
        strips
    }

    /// Adds each part's counts in the spills of the first `sets` to those in their own lanes.
    pub fn add_spills(&self, sets: usize, table: &mut Table) {
        let spills = self.spills_of(sets);
        for counts in table.parts_mut() {
            let (own, spilled) = counts.split_at_mut(self.first_spill);
            for (&set, count) in zip(spills, spilled) {
                let own = &mut own[usize::from(set)];
                *own = own.saturating_add(*count);
            }
        }
    }

    fn spills_of(&self, sets: usize) -> &[u16] {
        &self.spills[..self.spills.partition_point(|&set| usize::from(set) < sets)]
    }

    #[inline(always)]
    pub fn present(&self, strip: Strip) -> &Line {
        &self.lines[self.first_line(strip.layer)]
    }

    /// For each square of a row of the colour's other quarter, the placements that attack it along
    /// either diagonal.
    #[inline(always)]
    pub fn attacking(&self, strip: Strip, row: &Row) -> impl Iterator<Item = (&Line, &Line)> {
        let [rising, falling] = self.diagonals(strip.layer, row);
        self.lines[rising..].iter().zip(&self.lines[falling..])
    }

    fn add_layer<'a>(
        &mut self,
        first_lane: usize,
        rows: &[Row],
        lanes: impl Iterator<Item = &'a [Placement]>,
    ) {
        let layer = self.first_lanes.len();
        let present = self.first_line(layer);
        self.first_lanes.push(first_lane);
        let length = self.first_line(layer + 1);
        self.lines.resize(length, Line([0; MOST_LANES]));
        for (lane, placements) in lanes.enumerate() {
            self.lines[present].0[lane] = ((1u32 << placements.len()) - 1) as u16;
            for (number, row) in rows.iter().enumerate() {
                let diagonals = self.diagonals(layer, row);
                for (bit, &placement) in placements.iter().enumerate() {
                    for first in diagonals {
                        self.lines[first + square(placement, number)].0[lane] |= 1 << bit;
                    }
                }
            }
        }
    }

    /// A colour has at most `size` diagonals of each kind.
    #[inline(always)]
    fn first_line(&self, layer: usize) -> usize {
        layer * (1 + 2 * self.size)
    }

    /// The lines of the two diagonals through a row's first square.
    #[inline(always)]
    fn diagonals(&self, layer: usize, row: &Row) -> [usize; 2] {
        let first = self.first_line(layer) + 1;
        let lowest_falling = (MAX_COUNT_SIZE + 1 - self.size) / 2;
        [
            first + row.rising,
            first + self.size + row.falling - lowest_falling,
        ]
    }
}
