//! A count that outlasts a process, or spreads over many machines.
//!
//! Its pieces are cut from the tree of [`Tuned`], which no short cut changes. So checkpoints depend
//! on which item that tree branches on, on its `Debug` text, and on nothing else of the solver.

use std::path::Path;

use num_bigint::BigUint;

use super::Solver;
use super::explore::{Expedition, Memo, Wanted};
use super::tuned::Tuned;
use crate::checkpoint::{Finished, Job, Kind, LongRunError, Merged, Outcome, Pieces, Shard, Sums};
use crate::engine::limits::Limits;
use crate::engine::pieces::{Effort, PieceWalk};

impl Solver {
    /// What its checkpoints call this problem: a checksum of all but the names in it.
    pub fn name(&self) -> String {
        format!("cover-{:016x}", self.matrix.checksum())
    }

    /// Counts one shard, or with [`Shard::WHOLE`] everything. It saves its work in `file` every
    /// second, and goes on from what it finds there. The limit on solutions doesn't apply.
    ///
    /// ```
    /// use unchoose::checkpoint::{Merged, Shard};
    /// use unchoose::cover::{Solver, read, total};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let solver = Solver::new(read("a b\na\nb\na b")?.cover());
    /// for (shard, file) in [("0/2", "one.ckpt"), ("1/2", "other.ckpt")] {
    ///     solver.count_in(folder.path().join(file), shard.parse()?)?;
    /// }
    /// assert_eq!(total(&Merged::read([&folder])?.unwrap()), Some(2u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it was stopped, or the file can't be used or belongs to other work.
    pub fn count_in(
        &self,
        file: impl AsRef<Path>,
        shard: Shard,
    ) -> Result<Outcome<BigUint>, LongRunError> {
        let mut outcome = Outcome::ShardDone(shard);
        self.count_shards([(shard, file)], |sums| {
            if shard == Shard::WHOLE {
                outcome = Outcome::Complete(sum(sums));
            }
        })?;
        Ok(outcome)
    }

    /// The same for several shards in turn, each with its file. They share one plan and one memo.
    ///
    /// # Errors
    /// As for [`count_in`](Self::count_in).
    pub fn count_each_in(
        &self,
        shards: impl IntoIterator<Item = (Shard, impl AsRef<Path>)>,
    ) -> Result<(), LongRunError> {
        self.count_shards(shards, |_| ())
    }

    fn count_shards(
        &self,
        shards: impl IntoIterator<Item = (Shard, impl AsRef<Path>)>,
        mut see: impl FnMut(&Sums),
    ) -> Result<(), LongRunError> {
        let shards = Vec::from_iter(shards);
        let shards = shards.iter().map(|(shard, file)| (*shard, file.as_ref()));
        self.count_paths(&Vec::from_iter(shards), &mut see)
    }

    /// It is not generic, so that the engine is compiled for it only once.
    fn count_paths(
        &self,
        shards: &[(Shard, &Path)],
        see: &mut dyn FnMut(&Sums),
    ) -> Result<(), LongRunError> {
        self.settings.call(|control| {
            let mut limits = Limits::none();
            limits.control = Some(control.clone());
            let job = Job {
                root: self.root(),
                name: self.name(),
                limits,
                threads: self.settings.threads(),
                effort: Effort::WITH_SHORT_CUTS,
            };
            let pieces = Pieces::plan(&job, Kind::LargeCount, "", |_| false)?;
            let expedition = Expedition::new(&job.root, Wanted::Count(Memo::new(self.memory)));
            let plan = &pieces.plan;
            let count = |walk: &mut PieceWalk<Tuned>, place: usize| {
                let piece = &plan.pieces[place];
                let mut explorer = expedition.explorer();
                let walked = walk.walk(piece, &mut explorer, |_, _| ());
                let harvest = explorer.into_harvest(walked.is_ok());
                self.record(harvest.nodes, &harvest.solutions);
                walked?;
                Ok(Finished::with_value(
                    piece.number,
                    bytes(&harvest.solutions),
                ))
            };
            for &(shard, file) in shards {
                let sums = Sums::of_search(&pieces.search);
                see(&pieces.finish(file, shard, sums, |_| Ok(()), &count)?);
            }
            Ok(())
        })
    }
}

/// The number of solutions, if these are the checkpoints of a [`Solver`] and every piece is done.
/// [`Solver::count_in`] has an example.
pub fn total(merged: &Merged) -> Option<BigUint> {
    let is_whole = merged.subject.kind() == Kind::LargeCount && merged.done() == merged.pieces();
    is_whole.then(|| sum(&merged.sums))
}

fn sum(sums: &Sums) -> BigUint {
    let values = sums.entries().filter_map(|entry| sums.value(entry.piece));
    values.map(BigUint::from_bytes_le).sum()
}

/// Little-endian, and none for 0.
fn bytes(count: &BigUint) -> Vec<u8> {
    let mut bytes = count.to_bytes_le();
    bytes.pop_if(|byte| *byte == 0);
    bytes
}
