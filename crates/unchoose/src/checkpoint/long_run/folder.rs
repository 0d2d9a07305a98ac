//! The folder of a long run: one checkpoint for each shard.

use std::path::{Path, PathBuf};

use super::LongRunError;
use crate::checkpoint::record::Finished;
use crate::checkpoint::{CheckpointError, CheckpointFile, Header, Merged, Shard, Subject, Sums};

pub(super) struct Folder {
    path: PathBuf,
    subject: Subject,
    pieces: u32,
}

pub(super) struct ShardFile {
    path: PathBuf,
    file: CheckpointFile,
}

impl Folder {
    /// The environment's folder goes before the program's.
    pub fn new(path: &Path, subject: Subject, pieces: u32) -> Self {
        let other = std::env::var_os("UNCHOOSE_FOLDER").filter(|other| !other.is_empty());
        Self {
            path: other.map_or(path.into(), PathBuf::from),
            subject,
            pieces,
        }
    }

    pub fn empty_sums(&self) -> Sums {
        Sums::new(self.pieces, self.subject.is_count())
    }

    /// What all its files hold.
    pub fn read(&self) -> Result<Sums, LongRunError> {
        self.create()?;
        let sums_for = |found: &Subject| self.check(found).map(|()| self.empty_sums());
        let merged = Merged::read_into([&self.path], sums_for)?;
        Ok(merged.map_or_else(|| self.empty_sums(), |merged| merged.sums))
    }

    /// Refuses the folder of another run, by one file. A damaged one is for its own shard to
    /// report.
    pub fn check_owner(&self) -> Result<(), LongRunError> {
        self.create()?;
        let found = Subject::read([&self.path]).ok().flatten();
        let checked = found.map_or(Ok(()), |found| self.check(&found));
        checked.map_err(failed(&self.path))
    }

    /// Opens a shard's file, and enters what it holds into `sums`.
    pub fn open(&self, shard: Shard, sums: &mut Sums) -> Result<ShardFile, LongRunError> {
        let path = self.path.join(shard.file_name());
        let subject = self.subject.clone();
        let file = CheckpointFile::open(&path, &Header { subject, shard }, sums);
        let file = file.map_err(failed(&path))?;
        Ok(ShardFile { path, file })
    }

    fn create(&self) -> Result<(), LongRunError> {
        std::fs::create_dir_all(&self.path).map_err(failed(&self.path))
    }

    fn check(&self, found: &Subject) -> Result<(), CheckpointError> {
        if *found == self.subject {
            Ok(())
        } else {
            Err(CheckpointError::OtherSearch(found.unlike(&self.subject)))
        }
    }
}

impl ShardFile {
    pub fn save(&mut self, finished: Vec<Finished>, sums: &mut Sums) -> Result<(), LongRunError> {
        self.file.append(&finished).map_err(failed(&self.path))?;
        sums.enter_all(finished).map_err(failed(&self.path))
    }
}

fn failed<E: Into<CheckpointError>>(path: &Path) -> impl FnOnce(E) -> LongRunError {
    |cause| LongRunError::Checkpoint {
        path: path.into(),
        cause: cause.into(),
    }
}
