//! An open GPU with the shaders on it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock, mpsc};

use wgpu::{BindingType, BufferBindingType};

use super::{Adapter, GpuError};

pub(super) const SHADER: &str = include_str!("count.wgsl");
/// This leaves a discrete card's worker about a megabyte.
const LARGEST_DIVISOR: u64 = 512;

/// A GPU that is ready to [count](crate::queens::count::Counter::gpu).
///
/// ```no_run
/// use unchoose::queens::count::{Adapter, Counter, Gpu};
///
/// let gpu = Gpu::open(Adapter::choose(None)?)?;
/// assert_eq!(Counter::new(18)?.gpu(gpu).count()?, 666_090_624);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Gpu {
    adapter: Adapter,
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    pub(super) layout: wgpu::BindGroupLayout,
    pub(super) search: wgpu::ComputePipeline,
    pub(super) select: wgpu::ComputePipeline,
    pub(super) multiply: wgpu::ComputePipeline,
    /// The first thing that the driver reported. After it nothing is trusted.
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens an adapter, and compiles the shaders.
    ///
    /// # Errors
    /// If its driver refuses.
    pub fn open(adapter: Adapter) -> Result<Self, GpuError> {
        Self::with_shader(adapter, SHADER)
    }

    pub(super) fn with_shader(adapter: Adapter, shader: &str) -> Result<Self, GpuError> {
        // Otherwise even a small buffer takes a block of 64 MB or more, and a retry with less gains
        // nothing.
        let memory_hints = wgpu::MemoryHints::MemoryUsage;
        let request = wgpu::DeviceDescriptor {
            required_limits: adapter.handle.limits(),
            memory_hints,
            ..Default::default()
        };
        let (device, queue) =
            pollster::block_on(adapter.handle.request_device(&request)).map_err(failed)?;
        let fault = Arc::new(OnceLock::new());
        let on_error = Arc::clone(&fault);
        let on_loss = Arc::clone(&fault);
        device.on_uncaptured_error(Arc::new(move |error| _ = on_error.set(error.to_string())));
        device.set_device_lost_callback(move |_, cause| {
            _ = on_loss.set(
                format!("the device was lost: {cause}")
                    .trim_end_matches([':', ' '])
                    .into(),
            )
        });

        let entry = |binding| {
            let ty = if binding == 0 {
                BufferBindingType::Uniform
            } else {
                BufferBindingType::Storage {
                    read_only: binding <= 2,
                }
            };
            let ty = BindingType::Buffer {
                ty,
                has_dynamic_offset: false,
                min_binding_size: None,
            };
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty,
                count: None,
            }
        };
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &Vec::from_iter((0..7).map(entry)),
        });
        let layouts = wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        };
        let layouts = device.create_pipeline_layout(&layouts);
        let source = wgpu::ShaderSource::Wgsl(shader.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source,
        });
        let [search, select, multiply] = ["search", "select_parts", "multiply"].map(|name| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layouts),
                module: &module,
                entry_point: Some(name),
                // One driver zeroes without a barrier (gfx-rs/wgpu #4591), so the shaders rely on
                // none.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    ..Default::default()
                },
                cache: None,
            })
        });
        let gpu = Self {
            adapter,
            device,
            queue,
            layout,
            search,
            select,
            multiply,
            fault,
        };
        gpu.check().and(Ok(gpu))
    }

    /// What it runs on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    pub(super) fn check(&self) -> Result<(), GpuError> {
        self.fault.get().map_or(Ok(()), |fault| Err(failed(fault)))
    }

    /// Submits commands that fill the first `words` of `buffer`, waits for them, and returns those.
    pub(super) fn read(
        &self,
        commands: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        words: usize,
    ) -> Result<Vec<u32>, GpuError> {
        let slice = buffer.slice(..4 * words as u64);
        let (sender, mapped) = mpsc::channel();
        let submission_index = self.queue.submit([commands.finish()]);
        self.check()?;
        submission_index
            .as_ref()
            .ok_or(failed("it took no more work"))?;
        slice.map_async(wgpu::MapMode::Read, move |outcome| _ = sender.send(outcome));
        self.wait(|| {
            self.device.poll(wgpu::PollType::Wait {
                submission_index,
                timeout: None,
            })
        })?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let words = bytemuck::cast_slice(&slice.get_mapped_range().map_err(failed)?).to_vec();
        buffer.unmap();
        self.check().and(Ok(words))
    }

    /// wgpu's `poll` panics if the device is lost while it waits.
    pub(super) fn wait<T>(
        &self,
        poll: impl FnOnce() -> Result<T, wgpu::PollError>,
    ) -> Result<T, GpuError> {
        let Ok(polled) = catch_unwind(AssertUnwindSafe(poll)) else {
            return Err(failed(
                self.fault.get_or_init(|| "the device was lost".into()),
            ));
        };
        self.check().and(polled.map_err(failed))
    }

    /// What `allocate` makes for a divisor of 1 or, while memory can't be had, of 2, 4 and so on.
    pub(super) fn with_memory<T>(&self, allocate: impl Fn(u64) -> T) -> Result<T, GpuError> {
        let mut divisor = 1;
        loop {
            let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            let allocated = allocate(divisor);
            match pollster::block_on(scope.pop()) {
                None => return self.check().and(Ok(allocated)),
                Some(error) if divisor == LARGEST_DIVISOR => return Err(failed(error)),
                Some(_) => divisor *= 2,
            }
        }
    }
}

fn failed(cause: impl ToString) -> GpuError {
    GpuError::Device(cause.to_string())
}
