//! One set of buffers on the GPU, and the dispatches that sum a batch in it.

use std::time::{Duration, Instant};

use wgpu::{Buffer, BufferUsages};

use super::batch::{Batch, PLAN_WORDS};
use super::{Gpu, GpuError};
use crate::Control;
use crate::queens::count::CountError;
use crate::queens::count::split::{Split, Unit};

/// These are the shader's constants of the same names.
const LANES: u32 = 64;
const STACK: u32 = 800;
const STEPS_BETWEEN_LOOKS: u32 = 16;
/// The size of its `Paused`.
const PAUSED_BYTES: u64 = 20 * (STACK + LANES) as u64 + 16;
/// The counters of its `Status`: those of one dispatch, and all.
const DISPATCH_WORDS: usize = 6;
const STATUS_WORDS: usize = 8;

/// Short enough for a desktop to stay smooth. Watchdogs wait two seconds or more.
const DISPATCH_TIME: Duration = Duration::from_millis(20);
/// Below the 65,535 iterations after which Mesa's lavapipe ends loops, and few enough for 32-bit
/// counts.
const MOST_STEPS: u32 = 1 << 14;
/// A part's number has 16 bits.
const MOST_PARTS: u64 = u16::MAX as u64;

pub(super) struct Worker<'a> {
    gpu: &'a Gpu,
    split: &'a Split,
    pub most_parts: usize,
    groups: u32,
    /// Of the next dispatch. It is fitted to the GPU's speed.
    pub steps: u32,
    pub stack_limit: u32,
    job: Buffer,
    plans: Buffer,
    parts: Buffer,
    status: Buffer,
    results: Buffer,
    readable: Buffer,
    bindings: wgpu::BindGroup,
}

/// What the dispatches of a batch have reported.
#[derive(Default)]
struct Tally {
    overflows: u64,
    leaves: u64,
    nodes: u64,
    /// Only its low 32 bits are right.
    opened: u64,
}

impl<'a> Worker<'a> {
    pub fn new(gpu: &'a Gpu, split: &'a Split) -> Result<Self, GpuError> {
        let (groups, table_bytes) = match gpu.adapter() {
            adapter if adapter.is_software() => (8, 1 << 20),
            adapter if adapter.is_discrete() => (2048, 512 << 20),
            _ => (512, 128 << 20),
        };
        let limits = gpu.device.limits();
        let largest = limits
            .max_storage_buffer_binding_size
            .min(limits.max_buffer_size);
        let most_groups = u64::from(limits.max_compute_workgroups_per_dimension);
        let part_bytes = 8 * u64::from(entries(split));
        let plan_bytes = 8 * PLAN_WORDS as u64;
        let buffer = |size, usage| {
            let usage = usage | BufferUsages::COPY_DST;
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let (most_parts, groups, job, storage, readable) = gpu.with_memory(|divisor| {
            let fitting_parts = largest.min(table_bytes) / part_bytes.max(plan_bytes);
            let most_parts = (fitting_parts.min(most_groups).min(MOST_PARTS) / divisor).max(1);
            let groups = ((largest / PAUSED_BYTES).min(most_groups).min(groups) / divisor).max(1);
            let status_bytes = 4 * STATUS_WORDS as u64;
            let sizes = [
                most_parts * plan_bytes,
                most_parts * 16,
                most_parts * part_bytes,
                groups * PAUSED_BYTES,
                status_bytes + most_parts * 4,
                most_parts * 16,
            ];
            let storage =
                sizes.map(|size| buffer(size, BufferUsages::STORAGE | BufferUsages::COPY_SRC));
            let readable = buffer(status_bytes + most_parts * 16, BufferUsages::MAP_READ);
            (
                most_parts,
                groups,
                buffer(48, BufferUsages::UNIFORM),
                storage,
                readable,
            )
        })?;
        let bound = std::iter::once(&job).chain(&storage).zip(0..);
        let entries: Vec<_> = bound
            .map(|(buffer, binding)| wgpu::BindGroupEntry {
                binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &gpu.layout,
            entries: &entries,
        });
        let [plans, parts, _, _, status, results] = storage;
        gpu.check()?;
        let most_parts = most_parts as usize;
        let groups = groups as u32;
        let steps = 16 * STEPS_BETWEEN_LOOKS;
        Ok(Self {
            gpu,
            split,
            most_parts,
            groups,
            steps,
            stack_limit: STACK,
            job,
            plans,
            parts,
            status,
            results,
            readable,
            bindings,
        })
    }

    /// The sum of each of the batch's parts, or `None` if a stack or a table entry overflowed.
    pub fn sums(
        &mut self,
        batch: &Batch,
        control: &Control,
        nodes: &mut u64,
    ) -> Result<Option<Vec<u128>>, CountError> {
        let parts = batch.parts.len() as u32;
        let mut tally = Tally::default();
        if parts == 0 {
            return Ok(Some(Vec::new()));
        }
        self.gpu.queue.write_buffer(
            &self.plans,
            0,
            bytemuck::cast_slice(batch.plans.as_flattened()),
        );
        self.gpu
            .queue
            .write_buffer(&self.parts, 0, bytemuck::cast_slice(&batch.parts));
        self.gpu
            .queue
            .write_buffer(&self.status, 0, &[0; 4 * STATUS_WORDS]);
        self.search(parts, 0, control, &mut tally)?;
        self.dispatch(&self.gpu.select, parts, 0, &mut tally)?;
        self.search(parts, 1, control, &mut tally)?;
        let (_, results) = self.dispatch(&self.gpu.multiply, parts, parts, &mut tally)?;
        *nodes += tally.nodes;
        if tally.overflows > 0 {
            return Ok(None);
        } else if tally.opened as u32 != tally.nodes as u32 {
            return Err(GpuError::CutShort.into());
        }

        let wide = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        let results = results.as_chunks::<4>().0;
        // Every placement that a search reached must be in a table.
        if results
            .iter()
            .map(|&[.., low, high]| u128::from(wide(low, high)))
            .sum::<u128>()
            != tally.leaves.into()
        {
            return Err(GpuError::CutShort.into());
        }
        let weighed = |((unit, _), &[low, high, ..]): ((Unit, _), &[u32; 4])| {
            u128::from(unit.weight) * u128::from(wide(low, high))
        };
        Ok(Some(batch.each_part().zip(results).map(weighed).collect()))
    }

    /// Searches one colour of all parts, in as many short dispatches as that takes.
    fn search(
        &mut self,
        parts: u32,
        phase: u32,
        control: &Control,
        tally: &mut Tally,
    ) -> Result<(), CountError> {
        let split = self.split;
        let size = self.split.size() as u32;
        self.gpu
            .queue
            .write_buffer(&self.status, 4 * DISPATCH_WORDS as u64, &[0; 4]);
        // A larger part fills the lanes by itself within a few steps.
        let root_mask = (1 << (size.saturating_sub(19) / 2).min(4)) - 1;
        loop {
            control.check()?;
            let board = [
                split.all_even().into(),
                split.all_odd().into(),
                1 - size % 2,
                entries(split),
            ];
            let job = [
                &board[..],
                &[parts, phase, self.steps, root_mask, self.stack_limit],
            ]
            .concat();
            self.gpu
                .queue
                .write_buffer(&self.job, 0, bytemuck::cast_slice(&job));
            let started = Instant::now();
            let (busy_groups, _) = self.dispatch(&self.gpu.search, self.groups, 0, tally)?;
            if busy_groups == 0 {
                return Ok(());
            }
            // A dispatch in which some groups were idle says nothing of how long a full one may be.
            let most_growth = if busy_groups == u64::from(self.groups) {
                2.0
            } else {
                1.0
            };
            let fitting = f64::from(self.steps)
                * DISPATCH_TIME
                    .div_duration_f64(started.elapsed())
                    .min(most_growth);
            self.steps = (fitting as u32)
                .clamp(1, MOST_STEPS)
                .next_multiple_of(STEPS_BETWEEN_LOOKS);
        }
    }

    /// Runs a shader, and returns the number of groups with work left, and the results of so many
    /// parts.
    fn dispatch(
        &self,
        shader: &wgpu::ComputePipeline,
        groups: u32,
        parts: u32,
        tally: &mut Tally,
    ) -> Result<(u64, Vec<u32>), GpuError> {
        let mut commands = self.gpu.device.create_command_encoder(&Default::default());
        let status_bytes = 4 * DISPATCH_WORDS as u64;
        commands.clear_buffer(&self.status, 0, Some(status_bytes));
        let mut pass = commands.begin_compute_pass(&Default::default());
        pass.set_pipeline(shader);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(groups, 1, 1);
        drop(pass);
        commands.copy_buffer_to_buffer(&self.status, 0, &self.readable, 0, status_bytes);
        commands.copy_buffer_to_buffer(
            &self.results,
            0,
            &self.readable,
            status_bytes,
            16 * u64::from(parts),
        );

        let mut status = self.gpu.read(
            commands,
            &self.readable,
            DISPATCH_WORDS + 4 * parts as usize,
        )?;
        let results = status.split_off(DISPATCH_WORDS);
        let [finished, unfinished_work, overflows, leaves, nodes, opened] =
            std::array::from_fn(|word| u64::from(status[word]));
        if finished != u64::from(groups * LANES) {
            return Err(GpuError::CutShort);
        }
        tally.overflows += overflows;
        tally.leaves += leaves;
        tally.nodes += nodes;
        tally.opened += opened;
        Ok((unfinished_work, results))
    }
}

/// The entries of one colour's table.
fn entries(split: &Split) -> u32 {
    u32::from(split.all_even()) / 2 + 1
}
