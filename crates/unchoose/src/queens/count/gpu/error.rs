//! The ways that a GPU fails.

/// Why a GPU gave no sum.
///
/// ```no_run
/// use unchoose::queens::count::{Adapter, GpuError};
///
/// if let Err(GpuError::NoAdapter { found, .. }) = Adapter::choose(None) {
///     println!("no GPU among {found:?}");
/// }
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// No adapter fits what was asked for.
    #[error(
        "no GPU was found{}; the adapters here are: {}",
        wanted.as_ref().map_or(String::new(), |name| format!(" for {name:?}")),
        if found.is_empty() { "none".into() } else { found.join(", ") }
    )]
    NoAdapter {
        /// The name that was given.
        wanted: Option<String>,
        /// The adapters that there are.
        found: Vec<String>,
    },
    /// The driver reported an error, or lost the device.
    #[error("the GPU failed: {0}")]
    Device(String),
    /// A shader's own checks showed that it left work undone.
    #[error("the GPU or its driver left some work undone, so its sums were dropped")]
    CutShort,
    /// The processor did some of the work again, and found another sum.
    #[error(
        "the GPU or its driver is faulty: it found {on_gpu} where the processor finds {on_processor}. \
             That batch was dropped; check what was saved before it with an audit"
    )]
    Disputed {
        /// The GPU's sum.
        on_gpu: u128,
        /// The processor's sum for the same part.
        on_processor: u128,
    },
}
