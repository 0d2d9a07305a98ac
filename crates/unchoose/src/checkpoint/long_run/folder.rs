//! The folder of a long run: one checkpoint for each shard.

use std::path::{Path, PathBuf};

use super::LongRunError;
use super::error::failed;
use crate::checkpoint::{CheckpointError, Merged, SavedSearch, Shard, Subject, Sums};

pub(super) struct Folder {
    path: PathBuf,
    search: SavedSearch,
}

impl Folder {
    /// The environment's folder goes before the program's.
    pub fn new(path: &Path, search: SavedSearch) -> Self {
        let other = std::env::var_os("UNCHOOSE_FOLDER").filter(|other| !other.is_empty());
        Self {
            path: other.map_or(path.into(), PathBuf::from),
            search,
        }
    }

    /// What all its files hold.
    pub fn read(&self) -> Result<Sums, LongRunError> {
        self.create()?;
        let empty = || Sums::of_search(&self.search);
        let merged = Merged::read_into([&self.path], |found| self.check(found).map(|()| empty()))?;
        Ok(merged.map_or_else(empty, |merged| merged.sums))
    }

    /// Refuses the folder of another run, by one file. A damaged one is for its own shard to
    /// report.
    pub fn check_owner(&self) -> Result<(), LongRunError> {
        self.create()?;
        let found = Subject::read([&self.path]).ok().flatten();
        let checked = found.map_or(Ok(()), |found| self.check(&found));
        checked.map_err(failed(&self.path))
    }

    pub fn file_of(&self, shard: Shard) -> PathBuf {
        self.path.join(shard.file_name())
    }

    fn create(&self) -> Result<(), LongRunError> {
        std::fs::create_dir_all(&self.path).map_err(failed(&self.path))
    }

    fn check(&self, found: &Subject) -> Result<(), CheckpointError> {
        let own = Subject::Search(self.search.clone());
        if *found == own {
            Ok(())
        } else {
            Err(CheckpointError::OtherSearch(found.unlike(&own)))
        }
    }
}
