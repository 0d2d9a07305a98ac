//! A unit's sets of columns: the odd ones make its parts, and the even ones each part's entries.

use std::ops::RangeInclusive;

use super::squares::mirror;
use super::{Split, Unit};

/// One set of odd columns for the queens on black squares, within a [`Unit`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    pub odd_columns: u16,
    /// Their place among the unit's [`Split::column_sets`].
    pub rank: u16,
    /// The weight of its column sets, except those that [`Split::most_weight`] lowers.
    pub weight: u8,
}

impl Part {
    pub const MOST_WEIGHT: u16 = 4;
}

impl Split {
    /// The parts of a unit that weigh anything. Their sums add up to the unit's.
    pub fn parts(&self, unit: Unit) -> impl Iterator<Item = Part> {
        let sets = self.column_sets(unit, 1).iter().zip(0..);
        sets.filter_map(move |(&odd_columns, rank)| self.weighed(unit, odd_columns, rank))
    }

    /// The part with this rank, if there is one and it weighs anything.
    pub fn part(&self, unit: Unit, rank: usize) -> Option<Part> {
        self.weighed(unit, *self.column_sets(unit, 1).get(rank)?, rank as u16)
    }

    #[inline]
    fn weighed(&self, unit: Unit, odd_columns: u16, rank: u16) -> Option<Part> {
        let weight = self.weights.of_odd_columns(unit.class, odd_columns);
        (unit.weight > 0 && weight > 0).then_some(Part {
            odd_columns,
            rank,
            weight,
        })
    }

    /// The sets of even or of odd columns that black can have in a unit. Odd ones ascend.
    /// Of even ones, those that weigh most come first, and the [`Self::images`] last.
    pub fn column_sets(&self, unit: Unit, parity: usize) -> &[u16] {
        self.columns[parity].with([unit.even_rows, unit.odd_rows][parity].count_ones())
    }

    /// Those of the even ones that weigh anything.
    pub fn weighty_sets(&self, unit: Unit) -> &[u16] {
        let sets = self.column_sets(unit, 0);
        let weighty = self.weighty_even_columns(unit);
        &sets[..sets.partition_point(|set| weighty.contains(set))]
    }

    /// So many of the last sets of even columns are the mirror images of the first. Their
    /// placements in a part are the images of those in its [`Self::image_rank`].
    pub fn images(&self, unit: Unit) -> usize {
        let sets = self.column_sets(unit, 0);
        let is_lesser = |&set: &u16| set < mirror(set, self.size + 1);
        match self.weights.mirrors_within_units() {
            true => sets.partition_point(is_lesser),
            false => 0,
        }
    }

    /// The rank of the mirror image of a part's columns, on a board that has it.
    pub fn image_rank(&self, unit: Unit, part: Part) -> u16 {
        let image = mirror(part.odd_columns, self.size);
        self.column_sets(unit, 1)
            .partition_point(|&set| set < image) as u16
    }

    /// A whole set of black columns weighs what its part does, but no more than this.
    pub fn most_weight(&self, unit: Unit, even_columns: u16) -> u8 {
        self.weights.most_for_even_columns(unit.class, even_columns)
    }

    /// The masks of even columns that weigh anything. All but the two ends weigh what the part
    /// does.
    pub fn weighty_even_columns(&self, unit: Unit) -> RangeInclusive<u16> {
        let lowest = self.weights.lowest_even_columns(unit.class);
        lowest..=self.all_even() ^ lowest
    }

    /// The order that [`Self::column_sets`] promises.
    pub(super) fn order_even_columns(&mut self) {
        let all = self.all_even();
        if self.weights.mirrors_within_units() {
            let mirror = |set| mirror(set, self.size + 1);
            self.columns[0].sort_by_key(|set| (set.cmp(&mirror(set)), set.min(mirror(set))));
        } else if self.weights.weighs_even_columns() {
            self.columns[0].sort_by_key(|set| set.max(all ^ set));
        }
    }
}
