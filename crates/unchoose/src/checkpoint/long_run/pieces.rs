//! Doing the pieces that one checkpoint file still lacks, and saving them.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Mutex;

use super::LongRunError;
use super::error::failed;
use crate::checkpoint::header::NAME_BYTES;
use crate::checkpoint::{
    CheckpointFile, Finished, Header, Kind, SavedSearch, Shard, Subject, Sums, save_while,
};
use crate::engine::fingerprint::fingerprint;
use crate::engine::jobs::{self, Jobs};
use crate::engine::limits::Limits;
use crate::engine::pieces::{self, Effort, PieceWalk, Plan};
use crate::engine::threads::lock;
use crate::{Control, Problem, Stats};

/// A search, as far as a long run needs it.
pub(crate) struct Job<P> {
    pub root: P,
    pub name: String,
    pub limits: Limits,
    pub threads: usize,
    pub effort: Effort,
}

/// A job whose pieces are known.
pub(crate) struct Pieces<'a, P: Problem> {
    pub job: &'a Job<P>,
    pub plan: Plan<P::Choice>,
    pub search: SavedSearch,
    spent: Mutex<Stats>,
}

/// Does the piece at this place in the order of the tree.
pub(crate) type Work<'a, P> =
    &'a (dyn Fn(&mut PieceWalk<P>, usize) -> Result<Finished, LongRunError> + Sync);

impl<'a, P> Pieces<'a, P>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// The files belong to `input` too.
    pub fn plan(
        job: &'a Job<P>,
        kind: Kind,
        input: &str,
        prunes: impl Fn(&P) -> bool,
    ) -> Result<Self, LongRunError> {
        let plan = pieces::plan(job.root.clone(), prunes, job.effort, &job.limits.control())?;
        let name = &job.name[..job.name.floor_char_boundary(NAME_BYTES)];
        let search = SavedSearch {
            name: name.trim_end_matches('\0').into(),
            kind,
            pieces: plan.pieces.len() as u32,
            input: fingerprint(&(&job.name, input, &job.root)),
            tree: plan.fingerprint,
        };
        Ok(Self {
            job,
            plan,
            search,
            spent: Mutex::default(),
        })
    }

    /// Does what `sums` and a shard's file lack of that shard. `resuming` is shown what they hold.
    pub fn finish(
        &self,
        path: &Path,
        shard: Shard,
        mut sums: Sums,
        resuming: impl Fn(&Sums) -> Result<(), LongRunError>,
        work: Work<P>,
    ) -> Result<Sums, LongRunError> {
        let subject = Subject::Search(self.search.clone());
        let file = CheckpointFile::open(path, &Header { subject, shard }, &mut sums);
        let mut file = file.map_err(failed(path))?;
        resuming(&sums)?;
        let pieces = self.plan.pieces.iter().map(|piece| piece.number);
        let is_missing = |&(_, piece): &_| shard.holds(piece) && !sums.has(piece);
        let missing = Vec::from_iter(pieces.enumerate().filter(is_missing).map(|it| it.0));
        let save = |finished: Vec<Finished>| {
            file.append(&finished).map_err(failed(path))?;
            sums.enter_all(finished).map_err(failed(path))
        };
        save_while(&self.job.limits.control(), save, |control, done| {
            self.work_on(&missing, control, work, done)
        })?;
        Ok(sums)
    }

    fn work_on(
        &self,
        missing: &[usize],
        control: &Control,
        work: Work<P>,
        done: &(dyn Fn(Finished) + Sync),
    ) -> Result<(), LongRunError> {
        let Self {
            job, plan, spent, ..
        } = self;
        let limits = &job.limits;
        let progress = limits.control();
        let root = Mutex::new(job.root.clone());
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
        let threads = job.threads.min(missing.len()).max(1);
        jobs::share(threads, missing.iter(), control, on_each_thread).map(drop)
    }
}
