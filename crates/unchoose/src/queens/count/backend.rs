//! What a counter asks of the hardware that does its work.

use super::CountError;
use super::split::Split;
use super::task::Task;
use crate::Control;

pub(super) type Tasks<'a> = &'a mut (dyn Iterator<Item = Task> + Send);
/// Is given the id, the sum and the nodes of each finished task, in any order.
pub(super) type Done<'a> = &'a (dyn Fn(u32, u128, u64) + Sync);

pub(super) trait Backend {
    fn name(&self) -> String;

    /// Sums all the tasks, unless `control` stops it.
    fn run(
        &self,
        split: &Split,
        tasks: Tasks,
        control: &Control,
        done: Done,
    ) -> Result<(), CountError>;
}
