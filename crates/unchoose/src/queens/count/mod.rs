//! Counting solutions without visiting them, for a moment or for months.
//!
//! A [`Counter`] splits the board by colour, as ColorSplit and pnqueens do, and searches each
//! colour across vector lanes. Its work falls into numbered *pieces*, which are the same on every
//! machine. A [`Ledger`] holds the sums of those that are done, a [`Checkpoint`] keeps them on
//! disk, and a [`Shard`] is a share of them. [`Merged`] adds up the checkpoints of shards.

mod backend;
mod checkpoint;
mod cost;
mod counter;
mod cpu;
mod error;
mod estimate;
#[cfg(feature = "gpu")]
mod gpu;
mod kernel;
mod lanes;
mod ledger;
mod merge;
mod pieces;
mod plain;
mod rotation;
mod saved_board;
mod split;
mod task;

pub use crate::checkpoint::{
    CheckpointError, Entry, LedgerError, MAX_PIECES, MergeError, Shard, ShardError,
};
pub use checkpoint::{Checkpoint, Saved};
pub use counter::Counter;
pub use error::CountError;
#[cfg(feature = "gpu")]
pub use gpu::{Adapter, Gpu, GpuError, adapters};
pub use kernel::Kernel;
pub use ledger::Ledger;
pub use merge::Merged;
pub use split::MAX_COUNT_SIZE;
