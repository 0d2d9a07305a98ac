//! The adapters of this machine, and the choice among them.

use std::fmt;

use wgpu::DeviceType;

use super::GpuError;

/// A GPU, or a driver that imitates one on the processor.
///
/// ```no_run
/// let adapter = unchoose::queens::count::Adapter::choose(Some("nvidia"))?;
/// assert!(!adapter.is_software());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Adapter {
    pub(super) handle: wgpu::Adapter,
    info: wgpu::AdapterInfo,
}

/// Every adapter that can run compute shaders, best first.
///
/// ```no_run
/// for adapter in unchoose::queens::count::adapters() {
///     println!("{adapter}");
/// }
/// ```
pub fn adapters() -> Vec<Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let handles =
        pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY)).into_iter();
    let computes = |handle: &wgpu::Adapter| {
        handle
            .get_downlevel_capabilities()
            .flags
            .contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
    };
    let mut adapters: Vec<Adapter> = handles
        .filter(computes)
        .map(|handle| Adapter {
            info: handle.get_info(),
            handle,
        })
        .collect();
    adapters.sort_by_key(|adapter| (adapter.is_software(), !adapter.is_discrete()));
    adapters
}

impl Adapter {
    /// The best real GPU, or the one that `wanted` names: by its number among the [`adapters`], by
    /// a part of its name, or as `software`. Nothing but that word chooses a software adapter.
    ///
    /// # Errors
    /// If there is none.
    pub fn choose(wanted: Option<&str>) -> Result<Self, GpuError> {
        let adapters = adapters();
        let name = wanted.unwrap_or_default().to_lowercase();
        let number = name
            .parse::<usize>()
            .ok()
            .filter(|&number| number < adapters.len());
        let fits = |&(at, adapter): &(usize, &Self)| match (name.as_str(), number) {
            ("software", _) => adapter.is_software(),
            _ if adapter.is_software() => false,
            (_, Some(number)) => at == number,
            _ => adapter.to_string().to_lowercase().contains(&name),
        };
        let chosen = adapters
            .iter()
            .enumerate()
            .find(fits)
            .map(|(_, adapter)| adapter.clone());
        chosen.ok_or_else(|| GpuError::NoAdapter {
            wanted: wanted.map(String::from),
            found: adapters.iter().map(Self::to_string).collect(),
        })
    }

    /// Whether it runs on the processor. Its speed then says nothing about a GPU's.
    pub fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }

    pub(super) fn is_discrete(&self) -> bool {
        self.info.device_type == DeviceType::DiscreteGpu
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} ({}, {})",
            self.info.name,
            self.info.backend,
            if self.is_software() {
                "software"
            } else {
                "GPU"
            }
        )
    }
}
