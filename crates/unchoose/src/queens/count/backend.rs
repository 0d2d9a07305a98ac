//! What a counter asks of the hardware that does its work.

use super::CountError;
use super::split::{Part, Split, Unit};
use crate::Control;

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

pub(super) type Tasks<'a> = &'a mut (dyn Iterator<Item = Task> + Send);
/// Is given the id, the sum and the nodes of each finished task, in any order.
pub(super) type Done<'a> = &'a (dyn Fn(u32, u128, u64) + Sync);

pub(super) trait Backend {
    /// Sums all the tasks, unless `control` stops it.
    fn run(&self, split: &Split, tasks: Tasks, control: &Control, done: Done) -> Result<(), CountError>;
}

impl Slice {
    pub fn whole(unit: Unit) -> Self {
        Self { unit, first: 0, stride: 1 }
    }

    pub fn parts(self, split: &Split) -> impl Iterator<Item = Part> {
        split.parts(self.unit).skip(self.first).step_by(self.stride)
    }
}
