//! Runs a kernel on the processor's threads.

use super::backend::{Backend, Done, Tasks};
use super::lanes::{self, VectorKernel};
use super::split::Split;
use super::task::Task;
use super::{CountError, Kernel, plain};
use crate::Control;
use crate::engine::jobs::{self, Jobs};

pub(super) struct Cpu {
    pub kernel: Kernel,
    pub threads: usize,
}

impl Backend for Cpu {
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

impl Cpu {
    fn work(&self, split: &Split, tasks: &Jobs<Task>, done: Done) -> Result<(), CountError> {
        let mut tuned = VectorKernel::new(self.kernel, split);
        let mut parts = Vec::new();
        while let Some(task) = tasks.take() {
            let mut sum = 0;
            let mut nodes = 0;
            for slice in task.slices {
                parts.clear();
                parts.extend(slice.parts(split));
                for batch in parts.chunks(lanes::batch_size(split)) {
                    tasks.control.check()?;
                    sum += match &mut tuned {
                        Some(tuned) => tuned.sum(split, slice.unit, batch, &mut nodes),
                        None => batch
                            .iter()
                            .map(|&part| plain::sum(split, slice.unit, part, &mut nodes))
                            .sum(),
                    };
                }
            }
            done(task.id, sum, nodes);
        }
        Ok(())
    }
}
