//! The quarters that a count has made. Many units share each one.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::bitsets::Bitsets;
use super::quarter::Quarter;
use crate::queens::count::split::{Colour, Split, Unit};

/// The quarters of a larger board would take several hundred megabytes.
pub const LARGEST_KEPT: usize = 21;
/// Quarters with more queens are large, and serve few units.
const MOST_KEPT_QUEENS: u32 = 6;

/// For each mask of rows and each colour. All threads of a count share one.
pub struct Shelf(Vec<[Slot; 2]>);

#[derive(Default)]
struct Slot {
    odd: OnceLock<Arc<Quarter>>,
    even: OnceLock<Arc<Bitsets>>,
}

/// A colour's two quarters in one unit. The even one is without the [`Split::images`].
pub(super) struct Factors {
    pub odd: Arc<Quarter>,
    pub even: Arc<Bitsets>,
}

impl Shelf {
    pub fn new(split: &Split) -> Self {
        let masks = (0..=split.all_even()).take_while(|_| split.size() <= LARGEST_KEPT);
        Self(masks.map(|_| Default::default()).collect())
    }

    /// Those that aren't kept are made anew.
    pub(super) fn factors(&self, split: &Split, unit: Unit, colour: Colour) -> Factors {
        let bitsets = |sets: &[u16]| {
            let sets = &sets[..sets.len() - split.images(unit)];
            let quarter = Quarter::new(split, unit, colour, 0, sets);
            Arc::new(Bitsets::new(&quarter, split.size()))
        };
        let even = match self.slot(split.row_mask(unit, colour, 0), colour) {
            Some(slot) => slot
                .even
                .get_or_init(|| bitsets(split.column_sets(unit, 0)))
                .clone(),
            None => bitsets(split.weighty_sets(unit)),
        };
        let odd = self.kept_odd_quarter(split, unit, colour).cloned();
        let odd = odd.unwrap_or_else(|| odd_quarter(split, unit, colour));
        Factors { odd, even }
    }

    pub(super) fn kept_odd_quarter(
        &self,
        split: &Split,
        unit: Unit,
        colour: Colour,
    ) -> Option<&Arc<Quarter>> {
        let slot = self.slot(split.row_mask(unit, colour, 1), colour)?;
        Some(slot.odd.get_or_init(|| odd_quarter(split, unit, colour)))
    }

    fn slot(&self, rows: u16, colour: Colour) -> Option<&Slot> {
        let slots = self.0.get(usize::from(rows))?;
        (rows.count_ones() <= MOST_KEPT_QUEENS).then_some(&slots[colour as usize])
    }
}

fn odd_quarter(split: &Split, unit: Unit, colour: Colour) -> Arc<Quarter> {
    let sets = split.column_sets(unit, 1);
    Arc::new(Quarter::new(split, unit, colour, 1, sets))
}

impl fmt::Debug for Shelf {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Shelf").finish_non_exhaustive()
    }
}
