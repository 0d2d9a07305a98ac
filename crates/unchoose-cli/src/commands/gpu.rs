//! `unchoose adapters`, and `--gpu`. Only a build with the `gpu` feature has either.

use unchoose::queens::count::Counter;

use crate::failure::Failure;

pub const EXAMPLES: &str = "\
Examples:
  unchoose adapters
  unchoose queens 22 --count --gpu --adapter 1";

#[cfg(feature = "gpu")]
pub fn list() -> Result<(), Failure> {
    let adapters = unchoose::queens::count::adapters();
    if adapters.is_empty() {
        return Err(Failure::failed(
            "no adapter was found: counting on a GPU needs a Vulkan, Metal or Direct3D 12 driver",
        ));
    }
    let line = |(number, adapter): (usize, &unchoose::queens::count::Adapter)| {
        format!(
            "{}\t{adapter}\n",
            if adapter.is_software() {
                "software".into()
            } else {
                number.to_string()
            }
        )
    };
    crate::output::write(
        adapters
            .iter()
            .enumerate()
            .map(line)
            .collect::<String>()
            .as_bytes(),
    )
}

/// The counter on a GPU, and that GPU's name.
#[cfg(feature = "gpu")]
pub fn attach(counter: Counter, adapter: Option<&str>) -> Result<(Counter, String), Failure> {
    use unchoose::queens::count::{Adapter, Gpu};

    // The library turns this panic of wgpu's into an error, which says all that is needed.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic
            .payload_as_str()
            .is_some_and(|message| message.starts_with("Error in Device::poll"))
        {
            report(panic);
        }
    }));
    let hint = |error| {
        Failure::failed(format!(
            "{error}. A software adapter is used only with --adapter software"
        ))
    };
    let gpu = Gpu::open(Adapter::choose(adapter).map_err(hint)?).map_err(Failure::failed)?;
    let name = gpu.adapter().to_string();
    Ok((counter.gpu(gpu), name))
}

#[cfg(not(feature = "gpu"))]
const NO_FEATURE: &str =
    "this program was built without GPU support; build it with `--features gpu`";

#[cfg(not(feature = "gpu"))]
pub fn list() -> Result<(), Failure> {
    Err(Failure::failed(NO_FEATURE))
}

#[cfg(not(feature = "gpu"))]
pub fn attach(_: Counter, _: Option<&str>) -> Result<(Counter, String), Failure> {
    Err(Failure::failed(NO_FEATURE))
}
