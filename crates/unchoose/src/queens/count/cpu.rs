//! Runs a kernel on the processor's threads.

use std::sync::Mutex;

use super::backend::{Backend, Done, Tasks};
use super::lanes::{self, Lanes};
use super::split::Split;
use super::{CountError, Kernel, plain};
use crate::Control;
use crate::engine::threads::{lock, on_each};

pub(super) struct Cpu {
    pub kernel: Kernel,
    pub threads: usize,
}

impl Backend for Cpu {
    fn run(&self, split: &Split, tasks: Tasks, control: &Control, done: Done) -> Result<(), CountError> {
        let tasks = Mutex::new(tasks.fuse());
        let next_task = || lock(&tasks).next();
        let work = || {
            let (mut lanes, mut parts) = (Lanes::new(self.kernel, split), Vec::new());
            while let Some(task) = next_task() {
                let (mut sum, mut nodes) = (0, 0);
                for slice in task.slices {
                    parts.clear();
                    parts.extend(slice.parts(split));
                    for batch in parts.chunks(lanes::batch_size(split)) {
                        control.check()?;
                        sum += match &mut lanes {
                            Some(lanes) => lanes.sum(split, slice.unit, batch, &mut nodes),
                            None => batch.iter().map(|&part| plain::sum(split, slice.unit, part, &mut nodes)).sum(),
                        };
                    }
                }
                done(task.id, sum, nodes);
            }
            Ok(())
        };
        on_each(self.threads, work).into_iter().collect()
    }
}
