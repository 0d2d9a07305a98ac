//! The checkpoints of one count, added up.

use std::collections::BTreeSet;
use std::path::Path;

use super::saved_board::board_of;
use super::{Ledger, MergeError};
use crate::checkpoint::{self, Subject};

/// What some checkpoints of one count hold together.
///
/// ```
/// use unchoose::queens::count::{Checkpoint, Counter, Merged, Shard};
///
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// for index in [0, 2] {
///     let shard = Shard::new(index, 3)?;
///     let path = folder.join(format!("{index}.ckpt"));
///     let (mut file, mut ledger) = Checkpoint::open(&path, 12, shard)?;
///     Counter::new(12)?.resume(shard, &mut ledger, |entries| file.append(entries))?;
/// }
/// let merged = Merged::read([folder])?.unwrap();
/// assert_eq!(merged.ledger.total(), None);
/// assert_eq!(merged.ledger.unfinished_shards(3), [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Merged {
    /// Their pieces.
    pub ledger: Ledger,
    /// The K of each file's shard `I/K`.
    pub shard_counts: BTreeSet<u32>,
}

impl Merged {
    /// Reads checkpoints in any order, and the `.ckpt` files of folders. `None` if none holds
    /// anything yet.
    ///
    /// # Errors
    /// If any can't be read, or they don't belong together.
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Option<Self>, MergeError> {
        let sums_for = |subject: &Subject| Ok(Ledger::for_board(&board_of(subject)?)?.sums);
        let merged = checkpoint::Merged::read_into(paths, sums_for)?;
        Ok(merged.and_then(|merged| {
            // `sums_for` has made sure of it.
            let board = board_of(&merged.subject).ok()?;
            let sums = merged.sums;
            Some(Self {
                ledger: Ledger { board, sums },
                shard_counts: merged.shard_counts,
            })
        }))
    }
}
