//! Searches that outlast a process, or spread over many machines.
//!
//! The work falls into numbered *pieces*, which are the same everywhere. A checkpoint file keeps
//! the results of those that are done, a [`Shard`] is a share of them, and [`Merged`] adds up the
//! files of shards. [`Search::checkpoint`](crate::Search::checkpoint) gives all this to any
//! problem. The queens counter has pieces of its own, and keeps them in the same way.

mod error;
mod file;
mod header;
mod long_run;
mod merge;
mod record;
mod saving;
mod shard;
mod subject;
mod sums;

pub use error::CheckpointError;
pub(crate) use file::{CheckpointFile, Contents};
pub(crate) use header::Header;
#[cfg(feature = "cover")]
pub(crate) use long_run::{Job, Pieces};
pub use long_run::{LongRun, LongRunError, Outcome};
pub use merge::{MergeError, Merged};
pub(crate) use record::Finished;
pub(crate) use saving::save_while;
pub use shard::{MAX_PIECES, Shard, ShardError};
pub use subject::{Kind, SavedBoard, SavedSearch, Subject};
pub(crate) use sums::Sums;
pub use sums::{Entry, LedgerError};
