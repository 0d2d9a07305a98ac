//! The count, fold or best solution of any problem, saved in a folder and split into shards.

mod best;
mod error;
mod fold;
mod folder;
mod outcome;
mod pieces;
mod planned;
mod share;

use std::fmt::Debug;
use std::path::Path;

use super::{Entry, Kind, Shard};
use crate::engine::mode::Mode;
use crate::engine::pieces::Effort;
use crate::{Problem, Search};
pub use error::LongRunError;
use folder::Folder;
pub use outcome::Outcome;
pub(crate) use pieces::{Job, Pieces};
use planned::Planned;
use share::Share;

/// A search that saves its work in a folder, and goes on from what it finds there.
///
/// It keeps the search's threads and limits, and covers the whole tree. Limits on nodes and
/// solutions are checked only now and then. Without a [`shard`](Self::shard) it takes in every
/// file of the folder and does whatever is missing, so that is also how shards are merged.
///
/// The variables `UNCHOOSE_FOLDER`, `UNCHOOSE_SHARD` and `UNCHOOSE_SHARD_STEP` give another folder,
/// a shard, and the distance to further shards. That is how `unchoose slurm` runs a program.
///
/// ```
/// use unchoose::checkpoint::{Outcome, Shard};
/// use unchoose::Search;
///
#[doc = include_str!("../../engine/stairs.txt")]
/// # let folder = tempfile::tempdir()?;
/// let stairs = || Search::new(Stairs { steps_left: 10 }).threads(0).checkpoint("stairs", &folder);
/// let shard = Shard::new(0, 2)?;
/// assert_eq!(stairs().shard(shard).count()?, Outcome::ShardDone(shard));
/// assert_eq!(stairs().count()?, Outcome::Complete(89));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LongRun<P> {
    job: Job<P>,
    known: Option<P>,
    so_far: Option<P>,
    folder: Box<Path>,
    shard: Option<Shard>,
}

impl<P, M: Mode<P>> Search<P, (), M>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// Makes it a [`LongRun`] in `folder`, which is created if need be.
    ///
    /// Its files carry `name`, and fingerprints of the problem's `Debug` text and of its tree. So
    /// put into the name what those don't show, such as what a fold computes or a closure captures.
    pub fn checkpoint(self, name: &str, folder: impl AsRef<Path>) -> LongRun<P> {
        let threads = self.mode.threads();
        let (root, limits, known) = self.into_parts();
        let job = Job {
            root,
            name: name.into(),
            limits,
            threads,
            effort: Effort::USUAL,
        };
        LongRun {
            job,
            known,
            so_far: None,
            folder: folder.as_ref().into(),
            shard: None,
        }
    }
}

impl<P> LongRun<P>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// Does only this share, into a file of its own. It needs no contact with the others.
    #[must_use]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If it was stopped, the folder can't be used, or the choices come in no fixed order.
    pub fn count(&self) -> Result<Outcome<u128>, LongRunError> {
        let planned = self.plan(Kind::Count, "", |_| false)?;
        let pieces = &planned.pieces.plan.pieces;
        let outcome = planned.finish(|_| Ok(()), &|walk, place| {
            let piece = &pieces[place];
            let sum = walk.walk(piece, &mut (), |_, _| ())?.solutions.into();
            let piece = piece.number;
            Ok(Entry { piece, sum }.into())
        })?;
        Ok(outcome.map(|sums| sums.entries().map(|entry| entry.sum).sum()))
    }

    /// The files belong to `input` too.
    fn plan(
        &self,
        kind: Kind,
        input: &str,
        prunes: impl Fn(&P) -> bool,
    ) -> Result<Planned<'_, P>, LongRunError> {
        let share = Share::choose(self.shard)?;
        let pieces = Pieces::plan(&self.job, kind, input, prunes)?;
        Ok(Planned {
            folder: Folder::new(&self.folder, pieces.search.clone()),
            pieces,
            share,
        })
    }
}
