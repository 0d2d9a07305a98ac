//! The states that a search starts from.

use std::iter::zip;

use super::plan::Plan;
use super::quarter::{Placement, square};

/// One value for each root, in each array.
#[derive(Default)]
pub(super) struct Roots {
    pub tags: Vec<u16>,
    odd_columns: Vec<u16>,
    /// Their queens in the plan's placed rows.
    placements: Vec<Placement>,
    /// The diagonals of those.
    rising: Vec<u32>,
    falling: Vec<u32>,
}

impl Roots {
    pub fn clear(&mut self) {
        self.tags.clear();
        self.odd_columns.clear();
        self.placements.clear();
    }

    /// Adds a root for each placement.
    pub fn add(&mut self, tag: u16, odd_columns: u16, placements: &[Placement]) {
        self.placements.extend(placements);
        self.tags.resize(self.placements.len(), tag);
        self.odd_columns.resize(self.placements.len(), odd_columns);
    }

    /// Writes each root's open squares to the array of each row. The compiler vectorises it.
    #[inline(always)]
    pub fn write_open<'a>(&mut self, plan: &Plan, arrays: impl Iterator<Item = &'a mut [u16]>) {
        for diagonals in [&mut self.rising, &mut self.falling] {
            diagonals.clear();
            diagonals.resize(self.placements.len(), 0);
        }
        for (number, row) in plan.placed.iter().enumerate() {
            let diagonals = zip(&mut self.rising, &mut self.falling);
            for (&placement, (rising, falling)) in zip(&self.placements, diagonals) {
                let queen = 1 << square(placement, number);
                *rising |= queen << row.rising;
                *falling |= queen << row.falling;
            }
        }
        for ((number, row), array) in zip(plan.rows.iter().enumerate(), arrays) {
            let even_columns = plan.tagged_columns(number);
            let roots = zip(&self.odd_columns, zip(&self.rising, &self.falling));
            for (open, (odd_columns, (rising, falling))) in zip(array, roots) {
                let attacked = rising >> row.rising | falling >> row.falling;
                *open = row.open & (even_columns | odd_columns) & !attacked as u16;
            }
        }
    }
}
