//! The quarters that a count has made. Many units share each one.

use std::fmt;
use std::sync::OnceLock;

use super::bitsets::Bitsets;
use super::quarter::Quarter;
use crate::queens::count::colour::Colour;
use crate::queens::count::split::{Split, Unit};

/// The quarters of a larger board would take over 100 MB.
pub const LARGEST_KEPT: usize = 21;
/// Quarters with more queens are large, and serve few units.
pub(super) const MOST_KEPT_QUEENS: usize = 6;

/// For each mask of rows and each colour. All threads of a count share one.
pub struct Shelf(Vec<[Slot; 2]>);

#[derive(Default)]
struct Slot {
    odd: OnceLock<Quarter>,
    even: OnceLock<Bitsets>,
}

impl Shelf {
    pub fn new(split: &Split) -> Self {
        let masks = (0..=split.all_even()).take_while(|_| split.size() <= LARGEST_KEPT);
        Self(masks.map(|_| Default::default()).collect())
    }

    pub(super) fn odd_quarter(&self, split: &Split, unit: Unit, colour: Colour) -> &Quarter {
        let slot = self.slot(split.row_mask(unit, colour, 1), colour);
        let sets = split.column_sets(unit, 1);
        slot.odd
            .get_or_init(|| Quarter::new(split, unit, colour, 1, sets))
    }

    /// Without the [`Split::images`].
    pub(super) fn even_quarter(&self, split: &Split, unit: Unit, colour: Colour) -> &Bitsets {
        let slot = self.slot(split.row_mask(unit, colour, 0), colour);
        let sets = split.column_sets(unit, 0);
        let quarter = || {
            Quarter::new(
                split,
                unit,
                colour,
                0,
                &sets[..sets.len() - split.images(unit)],
            )
        };
        slot.even
            .get_or_init(|| Bitsets::new(&quarter(), split.size()))
    }

    fn slot(&self, rows: u16, colour: Colour) -> &Slot {
        &self.0[usize::from(rows)][colour as usize]
    }
}

impl fmt::Debug for Shelf {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Shelf").finish_non_exhaustive()
    }
}
