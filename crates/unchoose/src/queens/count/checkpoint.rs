//! A count's finished pieces on disk. The file only ever grows, so a crash can harm only the last
//! append.
//!
//! The pages of that append reach the disk in any order, and one that didn't reads as zeros. Each
//! record stands alone, so those that were lost are simply done again. That also makes two writers
//! harmless.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::record::{
    BadHeader, HEADER_BYTES, Header, RECORD_BYTES, Records, VERSION, is_in_lost_sector,
};
use super::{Entry, Ledger, LedgerError, MAX_PIECES, Shard};
use crate::queens::SizeError;

/// Every piece, and room for lost pages and for pieces that two writers have both done.
const MOST_BYTES: usize = HEADER_BYTES + 4 * RECORD_BYTES * MAX_PIECES as usize;

/// A checkpoint file that this process alone may add to.
///
/// ```
/// use unchoose::queens::count::{Checkpoint, Counter, Shard};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("q12.ckpt");
/// let (mut file, mut ledger) = Checkpoint::open(&path, 12, Shard::WHOLE)?;
/// Counter::new(12)?.resume(Shard::WHOLE, &mut ledger, |entries| file.append(entries))?;
/// assert_eq!(ledger.total(), Some(14_200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Checkpoint {
    file: File,
    records: Records,
    /// Where the last whole record ends.
    length: u64,
}

/// What a checkpoint holds.
///
/// ```
/// use unchoose::queens::count::{Checkpoint, Saved, Shard};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("q12.ckpt");
/// Checkpoint::open(&path, 12, "3/4".parse()?)?;
/// let saved = Saved::read(&path)?.unwrap();
/// assert_eq!((saved.size, saved.shard), (12, Shard::new(3, 4)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    /// The size of the board.
    pub size: usize,
    /// The share of the count that the file is for.
    pub shard: Shard,
    /// The finished pieces, without those that a crash has torn or lost.
    pub entries: Vec<Entry>,
}

/// Why a checkpoint can't be used. A file that is refused is left as it is.
///
/// ```
/// use unchoose::queens::count::{Checkpoint, CheckpointError, Shard};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("q12.ckpt");
/// Checkpoint::open(&path, 12, Shard::WHOLE)?;
/// let other = Checkpoint::open(&path, 13, Shard::WHOLE);
/// assert!(matches!(other, Err(CheckpointError::OtherCount(12, _))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// Reading or writing failed. What was saved before is still there.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The board is too large to count.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// Another process has it open.
    #[error("another process is using this checkpoint")]
    InUse,
    /// The file system has no locks, so two processes could spoil each other's work.
    #[error("the checkpoint can't be locked ({0}); put it on a file system with flock")]
    Unlockable(io::Error),
    /// It is some other file.
    #[error("this is not a checkpoint")]
    Foreign,
    /// It names a format that this release doesn't know.
    #[error(
        "the checkpoint is damaged or from a later release: its format is {0}, and this release reads {VERSION}"
    )]
    Version(u32),
    /// The header or record that starts at this byte fails its checksum.
    #[error("the checkpoint is damaged at byte {0}")]
    Damaged(usize),
    /// It is for this size and shard.
    #[error("the checkpoint belongs to another count: size {0}, shard {1}")]
    OtherCount(usize, Shard),
    /// Its records can't all be true.
    #[error("the checkpoint is damaged: {0}")]
    Inconsistent(#[from] LedgerError),
}

impl Checkpoint {
    /// Opens or creates the checkpoint of a count, and returns it with what it holds.
    ///
    /// # Errors
    /// If the file is in use, damaged, for another count, or no checkpoint.
    pub fn open(path: &Path, size: usize, shard: Shard) -> Result<(Self, Ledger), CheckpointError> {
        let header = Header { size, shard };
        let mut ledger = Ledger::new(size)?;
        let mut file = open_alone(path)?;
        let mut bytes = read_bytes(&file)?;
        if header.is_unwritten_in(&bytes) {
            file.rewind()?;
            file.write_all(&header.encode())?;
            file.sync_all()?;
            sync_folder(path);
            bytes.splice(..HEADER_BYTES.min(bytes.len()), header.encode());
        }
        let (saved, length) = Saved::decode(&bytes)?;
        if (saved.size, saved.shard) != (size, shard) {
            return Err(CheckpointError::OtherCount(saved.size, saved.shard));
        }
        ledger.enter(&saved.entries)?;
        if length < bytes.len() as u64 {
            file.set_len(length)?;
        }
        Ok((
            Self {
                file,
                records: header.records(),
                length,
            },
            ledger,
        ))
    }

    /// Adds finished pieces, and waits until the disk has them.
    ///
    /// # Errors
    /// If writing fails. The call can then be repeated.
    pub fn append(&mut self, entries: &[Entry]) -> Result<(), CheckpointError> {
        if !entries.is_empty() {
            let bytes: Vec<u8> = entries
                .iter()
                .flat_map(|&entry| self.records.encode(entry))
                .collect();
            // Where a lock holds on one node only, another writer may have added to the file.
            let records = self
                .file
                .metadata()?
                .len()
                .saturating_sub(HEADER_BYTES as u64)
                / RECORD_BYTES as u64;
            self.length = self
                .length
                .max(HEADER_BYTES as u64 + records * RECORD_BYTES as u64);
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.write_all(&bytes)?;
            self.file.sync_data()?;
            self.length += bytes.len() as u64;
        }
        Ok(())
    }
}

impl Saved {
    /// Reads a checkpoint, also one that a count is adding to. One whose header is unfinished holds
    /// nothing yet.
    ///
    /// # Errors
    /// If the file is damaged, or no checkpoint.
    pub fn read(path: &Path) -> Result<Option<Self>, CheckpointError> {
        let bytes = read_bytes(&File::open(path)?)?;
        (!Header::is_torn(&bytes))
            .then(|| Ok(Self::decode(&bytes)?.0))
            .transpose()
    }

    /// Also gives the place at which the last whole record ends.
    fn decode(bytes: &[u8]) -> Result<(Self, u64), CheckpointError> {
        let header = Header::decode(bytes).map_err(|bad| match bad {
            BadHeader::Foreign => CheckpointError::Foreign,
            BadHeader::Version(version) => CheckpointError::Version(version),
            BadHeader::Damaged => CheckpointError::Damaged(0),
        })?;
        let records = header.records();
        let written = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
        let mut entries = Vec::new();
        let mut length = HEADER_BYTES;
        for (start, record) in (HEADER_BYTES..)
            .step_by(RECORD_BYTES)
            .zip(bytes[HEADER_BYTES..].chunks(RECORD_BYTES))
        {
            let end = start + RECORD_BYTES;
            match records.decode(record) {
                _ if end > MOST_BYTES => return Err(CheckpointError::Damaged(start)),
                Some(entry) => {
                    entries.push(entry);
                    length = end;
                }
                None if end > written || is_in_lost_sector(start, record) => (),
                None => return Err(CheckpointError::Damaged(start)),
            }
        }
        Ok((
            Self {
                size: header.size,
                shard: header.shard,
                entries,
            },
            length as u64,
        ))
    }
}

#[cfg(not(windows))]
fn open_alone(path: &Path) -> Result<File, CheckpointError> {
    let file = for_writing().open(path)?;
    file.try_lock().map_err(|error| match error {
        std::fs::TryLockError::WouldBlock => CheckpointError::InUse,
        std::fs::TryLockError::Error(error) => CheckpointError::Unlockable(error),
    })?;
    Ok(file)
}

/// A lock on Windows would keep readers out too. So the file is shared for all but writing instead.
#[cfg(windows)]
fn open_alone(path: &Path) -> Result<File, CheckpointError> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    for_writing()
        .share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE)
        .open(path)
        .map_err(|error| {
            if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) {
                CheckpointError::InUse
            } else {
                error.into()
            }
        })
}

fn for_writing() -> OpenOptions {
    File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .clone()
}

fn read_bytes(file: &File) -> Result<Vec<u8>, CheckpointError> {
    if !file.metadata()?.is_file() {
        return Err(CheckpointError::Foreign);
    }
    let mut bytes = Vec::new();
    file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Makes a new file's name survive a power cut, on the systems that can sync a folder.
fn sync_folder(file: &Path) {
    if let Some(folder) = std::path::absolute(file)
        .ok()
        .as_deref()
        .and_then(Path::parent)
    {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::queens::count::Counter;

    #[test]
    fn two_writers_without_a_lock_leave_the_right_total() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let open = || {
            let (checkpoint, ledger) = Checkpoint::open(file.path(), 11, Shard::WHOLE).unwrap();
            checkpoint.file.unlock().unwrap();
            (checkpoint, ledger)
        };
        let [(mut one, mut ledger), (mut other, _)] = [open(), open()];
        Counter::new(11)
            .unwrap()
            .resume(Shard::WHOLE, &mut ledger, |_| Ok(()))
            .unwrap();
        let entries = Vec::from_iter(ledger.entries());
        for (forwards, backwards) in entries
            .chunks(7)
            .zip(entries.rchunks(5))
            .take(entries.len() / 10)
        {
            one.append(forwards).unwrap();
            other.append(backwards).unwrap();
        }
        assert_eq!(open().1.total(), Some(2680));
    }
}
