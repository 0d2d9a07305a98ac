//! The count on a GPU, through wgpu's Vulkan, Metal and Direct3D 12 back ends.

mod adapter;
mod batch;
mod device;
mod error;
mod recount;
#[cfg(test)]
mod tests;
mod worker;

use std::collections::VecDeque;
use std::time::Instant;

pub use adapter::{Adapter, adapters};
use batch::Batch;
pub use device::Gpu;
pub use error::GpuError;
use recount::Recounter;
use worker::Worker;

use super::CountError;
use super::backend::{Backend, Done, Tasks};
use super::split::{Part, Split, Unit};
use super::task::Task;
use crate::Control;
use crate::engine::jobs::{self, Jobs};

/// One prepares or checks its batch while the other's runs.
const WORKERS: usize = 2;

/// A task that has parts in the current batch, or still to be put into one.
struct OpenTask {
    id: u32,
    waiting: VecDeque<(Unit, Vec<Part>)>,
    /// The numbers of its parts in the batch.
    parts: std::ops::Range<usize>,
    sum: u128,
}

impl Backend for Gpu {
    fn name(&self) -> String {
        self.adapter().to_string()
    }

    fn run(
        &self,
        split: &Split,
        tasks: Tasks,
        control: &Control,
        done: Done,
    ) -> Result<(), CountError> {
        jobs::share(WORKERS, tasks, control, |tasks| {
            self.work(split, tasks, done)
        })
        .map(drop)
    }
}

impl Gpu {
    fn work(&self, split: &Split, tasks: &Jobs<Task>, done: Done) -> Result<(), CountError> {
        let control = &tasks.control;
        let mut worker = Worker::new(self, split)?;
        let mut open = Vec::<OpenTask>::new();
        let mut recounter = Recounter::new(split)?;
        // They wait for the next task that ends, which may be some batches later.
        let mut nodes = 0;
        loop {
            let mut batch = Batch::new(split, worker.most_parts);
            open.iter_mut().for_each(|task| task.add_to(&mut batch));
            while batch.has_room()
                && open.len() < worker.most_parts
                && let Some(Task { id, slices }) = tasks.take()
            {
                let waiting = slices
                    .into_iter()
                    .map(|slice| (slice.unit, slice.parts(split).collect()))
                    .collect();
                let mut task = OpenTask {
                    id,
                    waiting,
                    parts: 0..0,
                    sum: 0,
                };
                task.add_to(&mut batch);
                open.push(task);
            }
            if open.is_empty() {
                return Ok(());
            }
            let started = Instant::now();
            let sums = match worker.sums(&batch, control, &mut nodes)? {
                Some(sums) => recounter
                    .check(&batch, &sums, started.elapsed(), control)
                    .and(Ok(sums))?,
                None => recounter.sums(&batch, control, &mut nodes)?,
            };
            open.retain_mut(|task| {
                task.sum += sums[task.parts.clone()].iter().sum::<u128>();
                if task.waiting.is_empty() {
                    done(task.id, task.sum, std::mem::take(&mut nodes));
                }
                !task.waiting.is_empty()
            });
        }
    }
}

impl OpenTask {
    fn add_to(&mut self, batch: &mut Batch) {
        let first = batch.parts.len();
        while batch.has_room()
            && let Some((unit, parts)) = self.waiting.front_mut()
        {
            batch.take(*unit, parts);
            if parts.is_empty() {
                self.waiting.pop_front();
            }
        }
        self.parts = first..batch.parts.len();
    }
}
