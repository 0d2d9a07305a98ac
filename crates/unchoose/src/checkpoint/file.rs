//! A run's finished pieces on disk. The file only ever grows, so a crash can harm only the last
//! append.
//!
//! The pages of that append reach the disk in any order, and one that didn't reads as zeros. Each
//! piece stands alone, so those that were lost are simply done again. That also makes two writers
//! harmless.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::header::MOST_HEADER_BYTES;
use super::record::{Finished, RECORD_BYTES, Records};
use super::{CheckpointError, Header, Sums};

/// How much is read of a file without a header, in search of a record.
const MOST_BYTES_UNNAMED: usize = 1 << 27;

/// A checkpoint that this process alone may add to.
#[derive(Debug)]
pub(crate) struct CheckpointFile {
    file: File,
    records: Records,
    /// Where the last whole record ends.
    length: u64,
}

pub(crate) struct Contents {
    pub header: Header,
    pub finished: Vec<Finished>,
}

impl CheckpointFile {
    /// Opens or creates the file, and enters what it holds into `sums`.
    pub fn open(path: &Path, header: &Header, sums: &mut Sums) -> Result<Self, CheckpointError> {
        let records = header.records();
        let mut file = open_alone(path)?;
        let mut bytes = read_bytes(&file)?;
        if header.is_unwritten_in(&bytes) {
            file.rewind()?;
            file.write_all(&header.encode())?;
            file.sync_all()?;
            sync_folder(path);
            file.rewind()?;
            bytes = read_bytes(&file)?;
        }
        let found = Header::decode(&bytes)?;
        if found != *header {
            return Err(CheckpointError::other(found, header));
        }
        let (finished, length) = records.read(&bytes)?;
        sums.enter_all(finished)?;
        if length < bytes.len() {
            file.set_len(length as u64)?;
        }
        Ok(Self {
            file,
            records,
            length: length as u64,
        })
    }

    /// Adds finished pieces, and waits until the disk has them. A call that fails can be repeated.
    pub fn append(&mut self, finished: &[Finished]) -> Result<(), CheckpointError> {
        if finished.is_empty() {
            return Ok(());
        }
        let mut bytes = Vec::new();
        for piece in finished {
            self.records.write(piece, &mut bytes);
        }
        // Where a lock holds on one node only, another writer may have added to the file.
        let start = self.records.start as u64;
        let records = self.file.metadata()?.len().saturating_sub(start) / RECORD_BYTES as u64;
        self.length = self.length.max(start + records * RECORD_BYTES as u64);
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(&bytes)?;
        self.file.sync_data()?;
        self.length += bytes.len() as u64;
        Ok(())
    }

    #[cfg(all(test, unix))]
    pub fn unlock(&self) {
        self.file.unlock().unwrap();
    }
}

impl Contents {
    /// Reads a checkpoint, also one that a run is adding to. One whose header is unfinished holds
    /// nothing yet.
    pub fn read(path: &Path) -> Result<Option<Self>, CheckpointError> {
        let bytes = read_bytes(&File::open(path)?)?;
        if Header::is_torn(&bytes) {
            return Ok(None);
        }
        let header = Header::decode(&bytes)?;
        let (finished, _) = header.records().read(&bytes)?;
        Ok(Some(Self { header, finished }))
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
    file.take(MOST_HEADER_BYTES as u64)
        .read_to_end(&mut bytes)?;
    let most = Header::decode(&bytes).map_or(MOST_BYTES_UNNAMED, |it| it.records().most_bytes());
    file.take(most as u64).read_to_end(&mut bytes)?;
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
