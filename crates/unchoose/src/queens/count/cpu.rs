//! Runs a kernel on the processor's threads.

use std::sync::Arc;

use super::backend::{Backend, Done, Tasks};
use super::lanes::{Shelf, VectorKernel};
use super::split::Split;
use super::task::Task;
use super::{CountError, Kernel, plain};
use crate::Control;
use crate::engine::jobs::{self, Jobs};

pub(super) struct Cpu<'a> {
    pub kernel: Kernel,
    pub threads: usize,
    pub shelf: &'a Arc<Shelf>,
}

impl Backend for Cpu<'_> {
    fn name(&self) -> String {
        self.kernel.to_string()
    }

    fn run(
        &self,
        split: &Split,
        tasks: Tasks,
        control: &Control,
        done: Done,
    ) -> Result<(), CountError> {
        jobs::share(self.threads, tasks, control, |tasks| {
            self.work(split, tasks, done)
        })
        .map(drop)
    }
}

impl Cpu<'_> {
    fn work(&self, split: &Split, tasks: &Jobs<Task>, done: Done) -> Result<(), CountError> {
        let mut tuned = VectorKernel::new(self.kernel, split, self.shelf.clone());
        let mut parts = Vec::new();
        while let Some(task) = tasks.take() {
            let mut sum = 0;
            let mut nodes = 0;
            for slice in task.slices {
                parts.clear();
                parts.extend(slice.parts(split));
                sum += match &mut tuned {
                    Some(tuned) => tuned.sum(slice.unit, &parts, &tasks.control, &mut nodes)?,
                    None => plain::sum(split, slice.unit, &parts, &tasks.control, &mut nodes)?,
                };
            }
            done(task.id, sum, nodes);
        }
        Ok(())
    }
}
