//! Batches of puzzles, answered on all threads.

use super::batch_size::{BatchSize, FEWEST};
use super::batches::{Batches, Entry, EntryBatch, EntryReader};
use super::inputs::{InputError, Text};
use crate::engine::jobs;
use crate::solving::Settings;
use crate::{Control, InputFormat, Stop};

/// An entry of a stream with its answer, as a solver shows it on one of its threads.
///
/// ```
/// # #[cfg(feature = "sudoku")] {
/// use unchoose::sudoku::Solver;
/// use unchoose::{InputError, InputFormat, Inputs};
///
/// let mut inputs = Inputs::new(InputFormat::Auto);
/// inputs.push("today.txt", "1.....2..3.....4\n1.....2..3....4\n".as_bytes(), None);
/// let mut unreadable = Vec::new();
/// Solver::new().solve_stream(
///     inputs,
///     |it, lines: &mut Vec<usize>| lines.extend(it.answer.is_none().then_some(it.entry.line)),
///     |lines| Ok::<_, InputError>(unreadable.extend(lines)),
/// )?;
/// assert_eq!(unreadable, [2]);
/// # }
/// # Ok::<(), unchoose::InputError>(())
/// ```
#[derive(Debug)]
pub struct Answered<'a, P, A> {
    /// The name of its input.
    pub input: &'a str,
    /// The puzzle and its line.
    pub entry: &'a Entry<P>,
    /// `None` just if the entry can't be read.
    pub answer: Option<A>,
}

/// Answers a batch on one thread. If it is stopped, it has pushed the answers before the slow
/// puzzle.
pub(crate) trait Answerer<P, A>:
    FnMut(&[&P], &Control, &mut Vec<A>) -> Result<(), Stop>
{
}

impl<P, A, W: FnMut(&[&P], &Control, &mut Vec<A>) -> Result<(), Stop>> Answerer<P, A> for W {}

/// Has any thread `write` each answer into a batch's output, and gives `consume` those in order.
pub(crate) fn answer_stream<'a, R, A, W, T, E>(
    mut batches: Batches<'a, R, impl Fn(Text<'a>, InputFormat) -> R + Send>,
    settings: &Settings,
    new_answerer: impl Fn() -> W + Sync,
    write: impl Fn(Answered<R::Puzzle, A>, &mut T) + Sync,
    mut consume: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E>
where
    R: EntryReader + Send,
    W: Answerer<R::Puzzle, A>,
    T: Default + Send,
    E: From<InputError> + Send,
{
    let threads = settings.threads();
    let control = settings.control();
    let size = BatchSize::new(threads);
    batches.stop_reading_with(&control);
    let mut next_batch = || {
        if let Some(share) = batches.progress() {
            control.report(share);
        }
        control.check()?;
        let batch = batches.next(size.get());
        // A read fails once the control stops it, and then the stop is the cause.
        batch.map_err(|error| control.check().map_or_else(InputError::from, |()| error))
    };
    let new_answerer = || {
        let mut answerer = new_answerer();
        let size = &size;
        let write = &write;
        move |batch: Result<EntryBatch<_>, InputError>, control: &Control| {
            batch.map(|batch| {
                size.timing(batch.entries.len(), || {
                    answer_batch(&batch, &mut answerer, control, write)
                })
            })
        }
    };
    let batches = std::iter::from_fn(|| next_batch().transpose());
    jobs::in_order(threads, batches, &control, new_answerer, |answered| {
        let (output, outcome) = answered?;
        consume(output)?;
        Ok::<_, E>(outcome?)
    })?;
    control.report(1.0);
    Ok(())
}

fn answer_batch<P, A, T: Default>(
    EntryBatch { input, entries }: &EntryBatch<P>,
    answerer: &mut impl Answerer<P, A>,
    control: &Control,
    write: impl Fn(Answered<P, A>, &mut T),
) -> (T, Result<(), InputError>) {
    let puzzles = Vec::from_iter(
        entries
            .iter()
            .filter_map(|entry| entry.puzzle.as_ref().ok()),
    );
    let mut answers = Vec::with_capacity(puzzles.len());
    let outcome = answerer(&puzzles, control, &mut answers);

    let mut answers = answers.into_iter();
    let mut output = T::default();
    for entry in entries {
        let answer = if entry.puzzle.is_ok() {
            answers.next()
        } else {
            None
        };
        if let Err(stop) = outcome
            && entry.puzzle.is_ok()
            && answer.is_none()
        {
            let input = input.clone();
            let line = entry.line;
            return (output, Err(InputError::StoppedAt { input, line, stop }));
        }
        let answered = Answered {
            input,
            entry,
            answer,
        };
        write(answered, &mut output);
    }
    (output, Ok(()))
}

/// The answers to puzzles that are all in memory.
pub(crate) fn answer_slice<P: Sync, A: Send, W: Answerer<P, A>>(
    puzzles: &[P],
    settings: &Settings,
    new_answerer: impl Fn() -> W + Sync,
) -> Result<Vec<A>, Stop> {
    let threads = if puzzles.len() <= FEWEST {
        1
    } else {
        settings.threads().min(puzzles.len().div_ceil(FEWEST))
    };
    let control = settings.control();
    let size = &BatchSize::new(threads);
    let mut waiting = puzzles;
    let batches = std::iter::from_fn(|| {
        waiting
            .split_off(..size.get().min(waiting.len()))
            .filter(|it| !it.is_empty())
    });
    let new_answerer = || {
        let mut answerer = new_answerer();
        move |batch: &[P], control: &Control| {
            control.check()?;
            let mut answers = Vec::with_capacity(batch.len());
            size.timing(batch.len(), || {
                answerer(&Vec::from_iter(batch), control, &mut answers)
            })
            .and(Ok(answers))
        }
    };
    let mut all = Vec::with_capacity(puzzles.len());
    jobs::in_order(threads, batches, &control, new_answerer, |answers| {
        all.extend(answers?);
        control.report(all.len() as f64 / puzzles.len() as f64);
        Ok::<_, Stop>(())
    })?;
    Ok(all)
}
