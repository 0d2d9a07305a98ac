//! Counting solutions without visiting them, for a moment or for months.
//!
//! A [`Counter`] splits the board by colour, as ColorSplit and pnqueens do, and searches each colour
//! across vector lanes. Its work falls into numbered *pieces*, which are the same on every machine.
//! A [`Ledger`] holds the sums of those that are done, a [`Checkpoint`] keeps them on disk, and a
//! [`Shard`] is a share of them.

mod backend;
mod checkpoint;
mod counter;
mod cpu;
mod estimate;
#[cfg(feature = "gpu")]
mod gpu;
mod kernel;
mod lanes;
mod ledger;
mod pieces;
mod plain;
mod record;
mod split;

pub use checkpoint::{Checkpoint, CheckpointError, Saved};
pub use counter::{CountError, Counter};
pub use estimate::CountEstimate;
#[cfg(feature = "gpu")]
pub use gpu::{Adapter, Gpu, GpuError, adapters};
pub use kernel::Kernel;
pub use ledger::{Entry, Ledger, LedgerError};
pub use pieces::{MAX_PIECES, Shard, ShardError};
pub use split::MAX_COUNT_SIZE;
