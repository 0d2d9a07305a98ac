//! A count's finished pieces on disk. The file only ever grows, so a crash can harm only its end.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::record::{BadHeader, HEADER_BYTES, Header, RECORD_BYTES, Records, VERSION};
use super::{Entry, Ledger, LedgerError, MAX_PIECES, Shard};
use crate::queens::SizeError;

/// Every piece, and room for a torn end.
const MOST_BYTES: usize = HEADER_BYTES + 2 * RECORD_BYTES * MAX_PIECES as usize;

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
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Saved {
    /// The size of the board.
    pub size: usize,
    /// The share of the count that the file is for.
    pub shard: Shard,
    /// The finished pieces, without a torn last one.
    pub entries: Vec<Entry>,
}

/// Why a checkpoint can't be used. A file that is refused is left as it is.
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
    #[error("the checkpoint is damaged or from a later release: its format is {0}, and this release reads {VERSION}")]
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
        let (header, mut ledger) = (Header { size, shard }, Ledger::new(size)?);
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => CheckpointError::InUse,
            TryLockError::Error(error) => CheckpointError::Unlockable(error),
        })?;
        let mut bytes = read_bytes(&file)?;
        // A crash or a full disk can end a new file anywhere in its header.
        if let Some(unwritten @ [_, ..]) = header.encode().strip_prefix(&bytes[..]) {
            file.write_all(unwritten)?;
            file.sync_all()?;
            sync_folder(path);
            bytes.extend(unwritten);
        }
        let saved = Saved::decode(&bytes)?;
        if (saved.size, saved.shard) != (size, shard) {
            return Err(CheckpointError::OtherCount(saved.size, saved.shard));
        }
        ledger.enter(&saved.entries)?;
        let length = (HEADER_BYTES + RECORD_BYTES * saved.entries.len()) as u64;
        if length < bytes.len() as u64 {
            file.set_len(length)?;
        }
        Ok((Self { file, records: header.records(), length }, ledger))
    }

    /// Adds finished pieces, and waits until the disk has them.
    ///
    /// # Errors
    /// If writing fails. The call can then be repeated.
    pub fn append(&mut self, entries: &[Entry]) -> Result<(), CheckpointError> {
        if !entries.is_empty() {
            let bytes: Vec<u8> = entries.iter().flat_map(|&entry| self.records.encode(entry)).collect();
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.write_all(&bytes)?;
            self.file.sync_data()?;
            self.length += bytes.len() as u64;
        }
        Ok(())
    }
}

impl Saved {
    /// Reads a checkpoint, also one that a count is adding to. A file that ends within its header holds nothing yet.
    ///
    /// # Errors
    /// If the file is damaged, or no checkpoint.
    pub fn read(path: &Path) -> Result<Option<Self>, CheckpointError> {
        let bytes = read_bytes(&File::open(path)?)?;
        (!Header::is_torn(&bytes)).then(|| Self::decode(&bytes)).transpose()
    }

    fn decode(bytes: &[u8]) -> Result<Self, CheckpointError> {
        let header = Header::decode(bytes).map_err(|bad| match bad {
            BadHeader::Foreign => CheckpointError::Foreign,
            BadHeader::Version(version) => CheckpointError::Version(version),
            BadHeader::Damaged => CheckpointError::Damaged(0),
        })?;
        let records = header.records();
        let entries: Vec<_> = bytes[HEADER_BYTES..].chunks(RECORD_BYTES).map_while(|it| records.decode(it)).collect();
        // After a power cut, some file systems show zeros where a write didn't arrive.
        let end = HEADER_BYTES + RECORD_BYTES * entries.len();
        if bytes.len() > MOST_BYTES || bytes.iter().skip(end + RECORD_BYTES).any(|&byte| byte != 0) {
            return Err(CheckpointError::Damaged(end));
        }
        Ok(Self { size: header.size, shard: header.shard, entries })
    }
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
    if let Some(folder) = std::path::absolute(file).ok().as_deref().and_then(Path::parent) {
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
}
