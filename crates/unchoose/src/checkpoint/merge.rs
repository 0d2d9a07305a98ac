//! The checkpoints of one run, added up.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::{CheckpointError, Contents, LedgerError, Subject, Sums};

/// What some checkpoints of one long run hold together. It needs no problem to read them.
///
/// ```
/// use unchoose::Search;
/// use unchoose::checkpoint::{Merged, Shard};
///
#[doc = include_str!("../engine/stairs.txt")]
/// # let folder = tempfile::tempdir()?;
/// let stairs = || Search::new(Stairs { steps_left: 10 }).checkpoint("stairs", &folder);
/// stairs().shard(Shard::new(0, 2)?).count()?;
/// assert_eq!(Merged::read([&folder])?.unwrap().unfinished_shards(2), [1]);
/// stairs().shard(Shard::new(1, 2)?).count()?;
/// assert_eq!(Merged::read([&folder])?.unwrap().total(), Some(89));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Merged {
    /// What they belong to.
    pub subject: Subject,
    /// The K of each file's shard `I/K`.
    pub shard_counts: BTreeSet<u32>,
    pub(crate) sums: Sums,
}

/// Why checkpoints can't be added up.
///
/// ```
/// use unchoose::checkpoint::{MergeError, Merged};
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
    /// A file belongs to the count of another size.
    #[error("{}: it counts size {size}, and the files before it {earlier}", path.display())]
    OtherSize {
        path: PathBuf,
        size: usize,
        earlier: usize,
    },
    /// A file belongs to another problem or input.
    #[error("{}: it belongs to {found}, and the files before it to {earlier}", path.display())]
    OtherSubject {
        path: PathBuf,
        found: String,
        earlier: String,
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
    /// If any can't be read, or they don't belong together. The files of a [`Subject::Board`] are
    /// for `queens::count::Merged`.
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Option<Self>, MergeError> {
        Self::read_into(paths, |subject| match subject {
            Subject::Search(search) => Ok(Sums::of_search(search)),
            Subject::Board(_) => Err(CheckpointError::OtherSearch(subject.to_string())),
        })
    }

    /// How many pieces the run has.
    pub fn pieces(&self) -> usize {
        self.sums.pieces() as usize
    }

    /// How many of them are done.
    pub fn done(&self) -> usize {
        self.sums.entries().count()
    }

    /// The numbers of the shards, `of` so many, that lack a piece.
    pub fn unfinished_shards(&self, of: u32) -> Vec<u32> {
        self.sums.unfinished_shards(of)
    }

    /// The number of solutions, if it is a [`Kind::Count`](super::Kind::Count) and every piece is
    /// done.
    pub fn total(&self) -> Option<u128> {
        self.sums.total()
    }

    /// `sums_for` gives the empty sums of the first file's subject.
    pub(crate) fn read_into(
        paths: impl IntoIterator<Item: AsRef<Path>>,
        sums_for: impl Fn(&Subject) -> Result<Sums, CheckpointError>,
    ) -> Result<Option<Self>, MergeError> {
        let mut merged = None;
        for file in read_all(paths)? {
            let (path, contents) = file?;
            let subject = &contents.header.subject;
            let merged = match &mut merged {
                Some(merged) => merged,
                None => merged.insert(Self {
                    sums: sums_for(subject).map_err(refused(&path))?,
                    subject: subject.clone(),
                    shard_counts: BTreeSet::new(),
                }),
            };
            merged.add(path, contents)?;
        }
        Ok(merged)
    }

    fn add(&mut self, path: PathBuf, contents: Contents) -> Result<(), MergeError> {
        let Contents { header, finished } = contents;
        match (&header.subject, &self.subject) {
            (found, earlier) if found == earlier => {
                self.shard_counts.insert(header.shard.of());
                let entered = self.sums.enter_all(finished);
                entered.map_err(|cause| MergeError::Ledger { path, cause })
            }
            (Subject::Board(found), Subject::Board(earlier)) if found.size != earlier.size => {
                Err(MergeError::OtherSize {
                    path,
                    size: found.size,
                    earlier: earlier.size,
                })
            }
            (found, earlier) => Err(MergeError::OtherSubject {
                path,
                found: found.unlike(earlier),
                earlier: earlier.to_string(),
            }),
        }
    }
}

impl Subject {
    /// That of the first of these checkpoints, or of those in these folders, that holds anything.
    ///
    /// # Errors
    /// If that one can't be read.
    pub fn read(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Option<Self>, MergeError> {
        let first = read_all(paths)?.next().transpose()?;
        Ok(first.map(|(_, contents)| contents.header.subject))
    }
}

/// Reads one file at a time, and leaves out those that hold nothing yet.
fn read_all(
    paths: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<impl Iterator<Item = Result<(PathBuf, Contents), MergeError>>, MergeError> {
    let mut files = Vec::new();
    for path in paths {
        files.extend(checkpoints_at(path.as_ref())?);
    }
    Ok(files.into_iter().filter_map(|path| {
        let contents = Contents::read(&path).map_err(refused(&path)).transpose()?;
        Some(contents.map(|contents| (path, contents)))
    }))
}

fn refused(path: &Path) -> impl FnOnce(CheckpointError) -> MergeError {
    let path = path.into();
    |cause| MergeError::Checkpoint { path, cause }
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
