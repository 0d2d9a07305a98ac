//! One count: where it runs, and the ways to run it.

use std::sync::{Arc, Mutex};

use super::backend::{Backend, Tasks};
use super::cpu::Cpu;
use super::lanes::Shelf;
use super::rotation::{Rotation, RotationSymmetric};
use super::saved_board::{empty_board, saved};
use super::split::Split;
use super::{CheckpointError, CountError, Entry, Kernel, Ledger, Shard, pieces};
use crate::checkpoint::save_while;
use crate::engine::Random;
use crate::engine::threads::lock;
use crate::queens::{Board, SizeError};
use crate::solving::{Settings, settings};
use crate::{Control, Search};

/// Counts the solutions of a board by the colour split.
///
/// ```
/// use unchoose::queens::count::{Counter, Kernel};
///
/// assert_eq!(Counter::new(13)?.threads(2).kernel(Kernel::Portable)?.count()?, 73_712);
/// # Ok::<(), unchoose::queens::count::CountError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Counter {
    board: Board,
    pub(super) split: Split,
    shelf: Arc<Shelf>,
    kernel: Kernel,
    #[cfg(feature = "gpu")]
    gpu: Option<super::Gpu>,
    pub(super) is_unique: bool,
    pub(in crate::queens) settings: Settings,
}

impl Counter {
    /// A counter for an empty board of `size` × `size`, with the fastest kernel on all cores.
    ///
    /// # Errors
    /// If `size` is above [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn new(size: usize) -> Result<Self, SizeError> {
        Self::for_board(&empty_board(size)?)
    }

    /// The same for any board. One with few open squares is faster by ordinary search, so let
    /// [`Solver::counter`](crate::queens::Solver::counter) choose.
    ///
    /// # Errors
    /// If its size is above [`MAX_COUNT_SIZE`](super::MAX_COUNT_SIZE).
    pub fn for_board(board: &Board) -> Result<Self, SizeError> {
        let split = Split::of(board)?;
        Ok(Self {
            board: board.clone(),
            shelf: Arc::new(Shelf::new(&split)),
            split,
            kernel: Kernel::fastest(),
            #[cfg(feature = "gpu")]
            gpu: None,
            is_unique: false,
            settings: Settings::default(),
        })
    }

    settings!(threads, timeout, control, work);

    /// Counts the classes of solutions that rotations and mirrors turn into each other. Its pieces
    /// stay the same. The board must be empty.
    #[must_use]
    pub fn unique(self) -> Self {
        Self {
            is_unique: true,
            ..self
        }
    }

    /// Runs this kernel.
    ///
    /// # Errors
    /// If it isn't [available](Kernel::available).
    pub fn kernel(self, kernel: Kernel) -> Result<Self, CountError> {
        if kernel.is_available() {
            Ok(Self { kernel, ..self })
        } else {
            Err(CountError::Kernel(kernel))
        }
    }

    /// Runs on a GPU, in the place of any kernel and threads. Its pieces have the same sums. The
    /// board must be empty.
    #[cfg(feature = "gpu")]
    #[must_use]
    pub fn gpu(self, gpu: super::Gpu) -> Self {
        Self {
            gpu: Some(gpu),
            ..self
        }
    }

    /// The board that it counts.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// A name for its files: `queens-20`, with a checksum after it unless the board is empty.
    pub fn name(&self) -> String {
        let size = self.size();
        if self.board.is_empty() {
            return format!("queens-{size}");
        }
        let checksum = crc32fast::hash(&saved(&self.board).masks());
        format!("queens-{size}-{checksum:08x}")
    }

    /// The size of the board.
    pub fn size(&self) -> usize {
        self.split.size()
    }

    /// The number of pieces that the work falls into.
    pub fn pieces(&self) -> u32 {
        pieces::count(&self.split)
    }

    /// The number of solutions.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn count(&self) -> Result<u128, CountError> {
        let total = Mutex::new(0);
        let all: Vec<u32> = (0..self.pieces()).collect();
        let add = |entry: Entry| *lock(&total) += entry.sum;
        self.settings
            .call(|control| self.sum_pieces(&all, control, &add))?;
        self.answer(*lock(&total))
    }

    /// The result of [`count`](Self::count), if `ledger` has every piece.
    ///
    /// # Errors
    /// If the ledger is for another board, or it was stopped.
    pub fn total(&self, ledger: &Ledger) -> Result<Option<u128>, CountError> {
        self.check_board(ledger)?;
        ledger
            .total()
            .map(|solutions| self.answer(solutions))
            .transpose()
    }

    /// Does the pieces of `shard` that `ledger` lacks, and enters them. Progress is the share of
    /// those.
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
        self.check_board(ledger)?;
        let missing: Vec<u32> = ledger.missing(shard).collect();
        let enter_and_save = |entries: Vec<Entry>| {
            ledger.enter(&entries)?;
            Ok(save(&entries)?)
        };
        save_while(&self.settings.control(), enter_and_save, |control, done| {
            self.sum_pieces(&missing, control, done)
        })
    }

    /// Does `pieces` random pieces of `ledger` again, or all that it has, and returns how many.
    ///
    /// With [`Kernel::Plain`] this shares no search with the kernel that made the ledger.
    ///
    /// # Errors
    /// If a sum differs, or it was stopped.
    pub fn audit(&self, ledger: &Ledger, pieces: usize, seed: u64) -> Result<usize, CountError> {
        self.check_board(ledger)?;
        let mut chosen: Vec<u32> = ledger.entries().map(|entry| entry.piece).collect();
        Random::new(seed).shuffle(&mut chosen);
        chosen.truncate(pieces);
        let again = Mutex::new(Vec::new());
        let counted = self.sum_pieces(&chosen, &self.settings.control(), &|entry| {
            lock(&again).push(entry)
        });
        ledger.clone().enter(&lock(&again))?;
        counted.and(Ok(chosen.len()))
    }

    /// The `solutions`, or the number of their classes.
    ///
    /// By Burnside's lemma that is the mean number that each of the eight symmetries leaves
    /// unchanged. A mirror leaves none, since a queen would attack its own image.
    pub(super) fn answer(&self, solutions: u128) -> Result<u128, CountError> {
        self.check_options()?;
        if !self.is_unique || self.size() <= 1 {
            return Ok(solutions);
        }
        let unchanged = |rotation| -> Result<u128, CountError> {
            let problem = RotationSymmetric::new(self.size(), rotation)?;
            let search = Search::new(problem).control(&self.settings.control().child());
            Ok(search.threads(self.settings.threads).count()?.into())
        };
        Ok((solutions + unchanged(Rotation::Half)? + 2 * unchanged(Rotation::Quarter)?) / 8)
    }

    pub(super) fn is_on_gpu(&self) -> bool {
        #[cfg(feature = "gpu")]
        return self.gpu.is_some();
        #[cfg(not(feature = "gpu"))]
        false
    }

    fn check_options(&self) -> Result<(), CountError> {
        match self.board.is_empty() {
            false if self.is_unique => Err(CountError::NotEmpty("counting symmetry classes")),
            false if self.is_on_gpu() => Err(CountError::NotEmpty("counting on a GPU")),
            _ => Ok(()),
        }
    }

    fn check_board(&self, ledger: &Ledger) -> Result<(), CountError> {
        if ledger.board == self.board {
            Ok(())
        } else {
            Err(CountError::OtherLedger(ledger.size()))
        }
    }

    fn sum_pieces(
        &self,
        pieces: &[u32],
        control: &Control,
        done: &(dyn Fn(Entry) + Sync),
    ) -> Result<(), CountError> {
        let finished = Mutex::new(0.0);
        let order = pieces::working_order(&self.split, pieces);
        let mut tasks = order.iter().map(|&piece| pieces::task(&self.split, piece));
        self.run(&mut tasks, control, &|piece, sum| {
            done(Entry { piece, sum });
            let mut finished = lock(&finished);
            *finished += 1.0;
            self.settings
                .control
                .report(*finished / pieces.len() as f64);
        })
    }

    /// Gives `done` the id and the sum of each task, and records the work.
    pub(super) fn run(
        &self,
        tasks: Tasks,
        control: &Control,
        done: &(dyn Fn(u32, u128) + Sync),
    ) -> Result<(), CountError> {
        self.check_options()?;
        let threads = self.settings.threads().min(self.pieces().max(1) as usize);
        let backend: &dyn Backend = &Cpu {
            kernel: self.kernel,
            threads,
            shelf: &self.shelf,
        };
        #[cfg(feature = "gpu")]
        let backend = self.gpu.as_ref().map_or(backend, |gpu| gpu);

        let name = backend.name();
        self.settings.record_nodes(&name, 0);
        backend.run(&self.split, tasks, control, &|id, sum, nodes| {
            self.settings.record_nodes(&name, nodes);
            done(id, sum);
        })
    }
}
