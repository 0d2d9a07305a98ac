//! The work that a counter hands to its hardware.

use super::split::{Part, Split, Unit};

/// Some parts of one unit: every `stride`-th, from `first` on.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slice {
    pub unit: Unit,
    pub first: usize,
    pub stride: usize,
}

/// Slices whose sums are wanted as one.
pub(super) struct Task {
    pub id: u32,
    pub slices: Vec<Slice>,
}

impl Slice {
    pub fn whole(unit: Unit) -> Self {
        Self {
            unit,
            first: 0,
            stride: 1,
        }
    }

    pub fn parts(self, split: &Split) -> impl Iterator<Item = Part> {
        split.parts(self.unit).skip(self.first).step_by(self.stride)
    }
}
