//! Doing the pieces that a long run still lacks, and saving them.

use std::fmt::Debug;
use std::sync::Mutex;

use super::folder::Folder;
use super::share::{self, Share};
use super::{LongRun, LongRunError, Outcome};
use crate::checkpoint::record::Finished;
use crate::checkpoint::{Shard, Sums, save_while};
use crate::engine::jobs::{self, Jobs};
use crate::engine::pieces::{PieceWalk, Plan};
use crate::engine::threads::lock;
use crate::{Control, Problem, Stats};

/// A long run whose pieces are known.
pub(super) struct Planned<'a, P: Problem> {
    pub run: &'a LongRun<P>,
    pub plan: Plan<P::Choice>,
    pub folder: Folder,
    pub share: Share,
}

/// Does the piece at this place in the order of the tree.
type Work<'a, P> = &'a (dyn Fn(&mut PieceWalk<P>, usize) -> Result<Finished, LongRunError> + Sync);

impl<P> Planned<'_, P>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// Does what is missing of its share. `resuming` is shown what is saved.
    pub fn finish(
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
