//! One count: where it runs, and the ways to run it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::backend::{Backend, Done, Tasks};
use super::cpu::Cpu;
use super::split::Split;
use super::{CheckpointError, Entry, Kernel, Ledger, LedgerError, Shard, pieces};
use crate::engine::Random;
use crate::engine::threads::{self, lock};
use crate::queens::SizeError;
use crate::{Control, Stop};

const SAVE_EVERY: Duration = Duration::from_secs(1);

/// Counts the solutions of an empty board.
///
/// ```
/// use unchoose::queens::count::{Counter, Kernel};
///
/// assert_eq!(Counter::new(13)?.threads(2).kernel(Kernel::Portable)?.count()?, 73_712);
/// # Ok::<(), unchoose::queens::count::CountError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Counter {
    pub(super) split: Split,
    kernel: Kernel,
    #[cfg(feature = "gpu")]
    gpu: Option<super::Gpu>,
    pub(in crate::queens) threads: usize,
    pub(in crate::queens) control: Control,
    nodes: Arc<Mutex<u128>>,
}

/// Why a count has no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// Its control stopped it.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The board is too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// The kernel needs another processor.
    #[error("this processor can't run the {0} kernel")]
    Kernel(Kernel),
    /// The ledger is for the board of this size.
    #[error("the ledger belongs to the count of size {0}")]
    OtherLedger(usize),
    /// The GPU failed.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    Gpu(#[from] super::GpuError),
    /// Sums disagree.
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    /// A checkpoint can't be read or written.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
}

impl Counter {
    /// A counter for a board of `size` × `size`, with the fastest kernel on all cores.
    ///
    /// # Errors
    /// If `size` is above [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn new(size: usize) -> Result<Self, SizeError> {
        Ok(Self {
            split: Split::new(size)?,
            kernel: Kernel::fastest(),
            #[cfg(feature = "gpu")]
            gpu: None,
            threads: 0,
            control: Control::new(),
            nodes: Arc::default(),
        })
    }

    /// Runs on this many threads. 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Runs this kernel.
    ///
    /// # Errors
    /// If it isn't [available](Kernel::available).
    pub fn kernel(self, kernel: Kernel) -> Result<Self, CountError> {
        let kernel = Kernel::available().find(|&available| available == kernel).ok_or(CountError::Kernel(kernel))?;
        Ok(Self { kernel, ..self })
    }

    /// Runs on a GPU, in the place of any kernel and threads. Its pieces have the same sums.
    #[cfg(feature = "gpu")]
    #[must_use]
    pub fn gpu(self, gpu: super::Gpu) -> Self {
        Self { gpu: Some(gpu), ..self }
    }

    /// Stops when `control` says so, and reports progress to it.
    #[must_use]
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.split.size()
    }

    /// The number of pieces that the work falls into.
    pub fn pieces(&self) -> u32 {
        pieces::count(&self.split)
    }

    /// The queens that it and its clones have placed. The number depends on the kernel.
    pub fn nodes(&self) -> u128 {
        *lock(&self.nodes)
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn count(&self) -> Result<u128, CountError> {
        let total = Mutex::new(0);
        let all: Vec<u32> = (0..self.pieces()).collect();
        self.sum_pieces(&all, &self.control, &|entry| *lock(&total) += entry.sum)?;
        Ok(*lock(&total))
    }

    /// Does the pieces of `shard` that `ledger` lacks, and enters them. Progress is the share of those.
    ///
    /// `save` is given the newly finished pieces every second, and once more at the end, also when
    /// the count is stopped. See [`Checkpoint`](super::Checkpoint) for an example.
    ///
    /// # Errors
    /// If it was stopped, or `save` failed. The ledger has what was finished until then.
    pub fn resume(
        &self,
        shard: Shard,
        ledger: &mut Ledger,
        mut save: impl FnMut(&[Entry]) -> Result<(), CheckpointError> + Send,
    ) -> Result<(), CountError> {
        self.check_size(ledger)?;
        let missing: Vec<u32> = ledger.missing(shard).collect();
        let (fresh, control) = (Mutex::new(Vec::new()), self.control.child());
        let mut save_fresh = || -> Result<(), CountError> {
            let entries = std::mem::take(&mut *lock(&fresh));
            ledger.enter(&entries)?;
            Ok(save(&entries)?)
        };
        let counted = thread::scope(|scope| -> Result<_, CountError> {
            let (running, ended) = mpsc::channel::<()>();
            let (save_fresh, control) = (&mut save_fresh, &control);
            let saver = scope.spawn(move || -> Result<(), CountError> {
                let _stopping = threads::OnDrop(|| control.cancel());
                while ended.recv_timeout(SAVE_EVERY) == Err(RecvTimeoutError::Timeout) {
                    save_fresh()?;
                }
                Ok(())
            });
            let counted = self.sum_pieces(&missing, control, &|entry| lock(&fresh).push(entry));
            drop(running);
            threads::join(vec![saver]).into_iter().collect::<Result<(), _>>()?;
            Ok(counted)
        })?;
        save_fresh().and(counted)
    }

    /// Does `pieces` random pieces of `ledger` again, or all that it has, and returns how many.
    ///
    /// With [`Kernel::Plain`] this shares no search with the kernel that made the ledger.
    ///
    /// # Errors
    /// If a sum differs, or it was stopped.
    pub fn audit(&self, ledger: &Ledger, pieces: usize, seed: u64) -> Result<usize, CountError> {
        self.check_size(ledger)?;
        let mut chosen: Vec<u32> = ledger.entries().map(|entry| entry.piece).collect();
        Random::new(seed).shuffle(&mut chosen);
        chosen.truncate(pieces);
        let again = Mutex::new(Vec::new());
        let counted = self.sum_pieces(&chosen, &self.control, &|entry| lock(&again).push(entry));
        ledger.clone().enter(&lock(&again))?;
        counted.and(Ok(chosen.len()))
    }

    pub(super) fn is_on_gpu(&self) -> bool {
        #[cfg(feature = "gpu")]
        return self.gpu.is_some();
        #[cfg(not(feature = "gpu"))]
        false
    }

    fn check_size(&self, ledger: &Ledger) -> Result<(), CountError> {
        if ledger.size() == self.size() { Ok(()) } else { Err(CountError::OtherLedger(ledger.size())) }
    }

    fn sum_pieces(&self, pieces: &[u32], control: &Control, done: &(dyn Fn(Entry) + Sync)) -> Result<(), CountError> {
        let finished = Mutex::new(0.0);
        self.run(&mut pieces.iter().map(|&piece| pieces::task(&self.split, piece)), control, &|piece, sum, nodes| {
            *lock(&self.nodes) += u128::from(nodes);
            done(Entry { piece, sum });
            let mut finished = lock(&finished);
            *finished += 1.0;
            self.control.report(*finished / pieces.len() as f64);
        })
    }

    pub(super) fn run(&self, tasks: Tasks, control: &Control, done: Done) -> Result<(), CountError> {
        #[cfg(feature = "gpu")]
        if let Some(gpu) = &self.gpu {
            return gpu.run(&self.split, tasks, control, done);
        }
        let threads = threads::resolve(self.threads).min(self.pieces().max(1) as usize);
        Cpu { kernel: self.kernel, threads }.run(&self.split, tasks, control, done)
    }
}
