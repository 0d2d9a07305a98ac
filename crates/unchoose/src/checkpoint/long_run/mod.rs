//! The count, fold or best solution of any problem, saved in a folder and split into shards.

mod best;
mod error;
mod fold;
mod folder;
mod outcome;
mod share;

use std::fmt::Debug;
use std::path::Path;
use std::sync::Mutex;

use super::header::NAME_BYTES;
use super::record::Finished;
use super::{Entry, Kind, SavedSearch, Shard, Subject, Sums, save_while};
use crate::engine::fingerprint::fingerprint;
use crate::engine::jobs::{self, Jobs};
use crate::engine::limits::Limits;
use crate::engine::mode::Mode;
use crate::engine::pieces::{self, PieceWalk, Plan};
use crate::engine::threads::lock;
use crate::{Control, Problem, Search, Stats};
pub use error::LongRunError;
use folder::Folder;
pub use outcome::Outcome;
use share::Share;

/// A search that saves its work in a folder, and goes on from what it finds there.
///
/// It keeps the search's threads and limits, and covers the whole tree. Limits on nodes and
/// solutions are checked only now and then. Without a
/// [`shard`](Self::shard) it takes in every file of the folder and does whatever is missing, so
/// that is also how shards are merged.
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
    root: P,
    known: Option<P>,
    so_far: Option<P>,
    limits: Limits,
    threads: usize,
    name: String,
    folder: Box<Path>,
    shard: Option<Shard>,
}

/// A long run whose pieces are known.
struct Planned<'a, P: Problem> {
    run: &'a LongRun<P>,
    plan: Plan<P::Choice>,
    folder: Folder,
    share: Share,
}

/// Does the piece at this place in the order of the tree.
type Work<'a, P> = &'a (dyn Fn(&mut PieceWalk<P>, usize) -> Result<Finished, LongRunError> + Sync);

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
        LongRun {
            root,
            known,
            so_far: None,
            limits,
            threads,
            name: name.into(),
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
        let pieces = &planned.plan.pieces;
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
        let plan = pieces::plan(self.root.clone(), prunes, &self.limits.control())?;
        let name = &self.name[..self.name.floor_char_boundary(NAME_BYTES)];
        let subject = Subject::Search(SavedSearch {
            name: name.trim_end_matches('\0').into(),
            kind,
            pieces: plan.pieces.len() as u32,
            input: fingerprint(&(&self.name, input, &self.root)),
            tree: plan.fingerprint,
        });
        Ok(Planned {
            run: self,
            folder: Folder::new(&self.folder, subject, plan.pieces.len() as u32),
            plan,
            share,
        })
    }
}

impl<P> Planned<'_, P>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// Does what is missing of its share. `resuming` is shown what is saved.
    fn finish(
        &self,
        resuming: impl Fn(&Sums) -> Result<(), LongRunError>,
        work: Work<P>,
    ) -> Result<Outcome<Sums>, LongRunError> {
        let spent = Mutex::new(Stats::default());
        let finish = |shard, mut sums: Sums| {
            let mut file = self.folder.open(shard, &mut sums)?;
            resuming(&sums)?;
            let pieces = self.plan.pieces.iter().map(|piece| piece.number);
            let is_missing = |&(_, piece): &_| shard.holds(piece) && !sums.has(piece);
            let missing = Vec::from_iter(pieces.enumerate().filter(is_missing).map(|it| it.0));
            let save = |finished| file.save(finished, &mut sums);
            save_while(&self.run.limits.control(), save, |control, done| {
                self.work_on(&missing, &spent, control, work, done)
            })?;
            Ok::<_, LongRunError>(sums)
        };
        let outcome = match self.share {
            Share::Whole => {
                let mut sums = self.folder.read()?;
                if sums.missing(Shard::WHOLE).next().is_some() {
                    sums = finish(Shard::WHOLE, sums)?;
                } else {
                    resuming(&sums)?;
                }
                Outcome::Complete(sums)
            }
            Share::Shards { first, step } => {
                self.folder.check_owner()?;
                for shard in share::shards(first, step) {
                    finish(shard, self.folder.empty_sums())?;
                }
                Outcome::ShardDone(first)
            }
        };
        self.run.limits.control().report(1.0);
        Ok(outcome)
    }

    fn work_on(
        &self,
        missing: &[usize],
        spent: &Mutex<Stats>,
        control: &Control,
        work: Work<P>,
        done: &(dyn Fn(Finished) + Sync),
    ) -> Result<(), LongRunError> {
        let Self { run, plan, .. } = self;
        let limits = &run.limits;
        let progress = limits.control();
        let root = Mutex::new(run.root.clone());
        let finished = Mutex::new(0.0);
        let on_each_thread = |jobs: &Jobs<&usize>| {
            let check = |more| {
                let mut spent = lock(spent);
                *spent += more;
                limits.left(*spent).and(jobs.control.check())
            };
            let mut walk = PieceWalk::new(plan, lock(&root).clone(), &check);
            while let Some(&place) = jobs.take() {
                done(work(&mut walk, place)?);
                let mut finished = lock(&finished);
                *finished += 1.0;
                progress.report(*finished / missing.len() as f64);
            }
            Ok(())
        };
        let threads = run.threads.min(missing.len()).max(1);
        jobs::share(threads, missing.iter(), control, on_each_thread).map(drop)
    }
}
