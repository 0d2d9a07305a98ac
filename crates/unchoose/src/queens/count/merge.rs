//! The checkpoints of one count, added up.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::{CheckpointError, Ledger, LedgerError, Saved};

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

/// Why checkpoints can't be added up.
///
/// ```
/// use unchoose::queens::count::{MergeError, Merged};
///
/// assert!(matches!(Merged::read(["no such file"]), Err(MergeError::Checkpoint { .. })));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum MergeError {
    /// A folder can't be listed.
    #[error("can't read {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    /// A file is unreadable, damaged, or no checkpoint.
    #[error("{}: {cause}", path.display())]
    Checkpoint {
        path: PathBuf,
        cause: CheckpointError,
    },
    /// A file belongs to another count.
    #[error("{}: it counts size {size}, and the files before it {earlier}", path.display())]
    OtherSize {
        path: PathBuf,
        size: usize,
        earlier: usize,
    },
    /// A file contradicts an earlier one.
    #[error("{}: {cause}", path.display())]
    Ledger { path: PathBuf, cause: LedgerError },
}

impl Merged {
    /// Reads checkpoints in any order, and the `.ckpt` files of folders. `None` if none holds
    /// anything yet.
    ///
    /// # Errors
    /// If any can't be read, or they don't belong together.
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Option<Self>, MergeError> {
        let mut merged = None;
        for path in paths {
            for file in checkpoints_at(path.as_ref())? {
                merged = Self::add(merged, file)?;
            }
        }
        Ok(merged)
    }

    fn add(merged: Option<Self>, path: PathBuf) -> Result<Option<Self>, MergeError> {
        let refused = |cause| MergeError::Checkpoint {
            path: path.clone(),
            cause,
        };
        let Some(saved) = Saved::read(&path).map_err(refused)? else {
            return Ok(merged);
        };
        let mut merged = merged
            .map_or_else(|| Self::empty(saved.size), Ok)
            .map_err(refused)?;
        if saved.size != merged.ledger.size() {
            return Err(MergeError::OtherSize {
                path,
                size: saved.size,
                earlier: merged.ledger.size(),
            });
        }
        merged
            .ledger
            .enter(&saved.entries)
            .map_err(|cause| MergeError::Ledger { path, cause })?;
        merged.shard_counts.insert(saved.shard.of());
        Ok(Some(merged))
    }

    fn empty(size: usize) -> Result<Self, CheckpointError> {
        Ok(Self {
            ledger: Ledger::new(size)?,
            shard_counts: BTreeSet::new(),
        })
    }
}

fn checkpoints_at(path: &Path) -> Result<BTreeSet<PathBuf>, MergeError> {
    if !path.is_dir() {
        return Ok([path.into()].into());
    }
    let files = path
        .read_dir()
        .and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut files: BTreeSet<PathBuf> = files.map_err(|cause| MergeError::Folder {
        path: path.into(),
        cause,
    })?;
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "ckpt")
    });
    Ok(files)
}
