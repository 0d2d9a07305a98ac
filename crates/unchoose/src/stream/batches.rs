//! The entries of all inputs, some at a time.

use std::io::{self, Read};
use std::sync::Arc;

use super::inputs::{InputError, Inputs, Text};
use crate::{Control, InputFormat, ReadError};

/// A batch ends after so much input, which bounds the memory when entries are large.
const BATCH_BYTES: u64 = 1 << 18;

/// One puzzle or board of a file, or what stands in the place of one.
///
/// ```
/// # #[cfg(feature = "sudoku")] {
/// let text = "# two puzzles\n1.....2..3.....4\n1.....2..3....4\n";
/// let entries: Vec<_> = unchoose::sudoku::Reader::new(text.as_bytes()).flatten().collect();
/// assert!(entries[0].line == 2 && entries[0].puzzle.is_ok());
/// assert!(entries[1].line == 3 && entries[1].puzzle.is_err());
/// # }
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry<P> {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The puzzle, or why it can't be read.
    pub puzzle: Result<P, ReadError>,
}

/// A problem's reader of one input.
pub(crate) trait EntryReader: Iterator<Item = io::Result<Entry<Self::Puzzle>>> {
    type Puzzle;
    /// What a message calls an entry.
    const NOUN: &str;

    fn bytes_read(&self) -> u64;

    /// Whether the next entry may have to wait for more input.
    fn is_drained(&self) -> bool;
}

/// One or more entries of one input.
pub(crate) struct EntryBatch<P> {
    pub input: Arc<str>,
    pub entries: Vec<Entry<P>>,
}

pub(crate) struct Batches<'a, R, F> {
    inputs: Inputs<'a>,
    new_reader: F,
    open: Option<Open<R>>,
    bytes_closed: u64,
}

struct Open<R> {
    name: Arc<str>,
    reader: R,
    has_entries: bool,
    /// It waits until the entries before it are given.
    failure: Option<io::Error>,
}

impl<'a, R: EntryReader, F: Fn(Text<'a>, InputFormat) -> R> Batches<'a, R, F> {
    pub fn new(inputs: Inputs<'a>, new_reader: F) -> Self {
        Self {
            inputs,
            new_reader,
            open: None,
            bytes_closed: 0,
        }
    }

    /// Makes every read fail once `control` says stop, since a reader may skip lines without end.
    pub fn stop_reading_with(&mut self, control: &Control) {
        for (_, text) in &mut self.inputs.waiting {
            let inner = std::mem::replace(text, Box::new(io::empty()));
            *text = Box::new(Stoppable {
                inner,
                control: control.clone(),
            });
        }
    }

    /// Up to `size` entries, or fewer if more could mean waiting for input.
    pub fn next(&mut self, size: usize) -> Result<Option<EntryBatch<R::Puzzle>>, InputError> {
        let size = self.inputs.entries_left.min(size as u64) as usize;
        while size > 0
            && let Some(mut open) = self.open.take().or_else(|| self.open_next())
        {
            let input = open.name.clone();
            let entries = open.read(size);
            if !entries.is_empty() {
                self.inputs.entries_left -= entries.len() as u64;
                self.open = Some(Open {
                    has_entries: true,
                    ..open
                });
                return Ok(Some(EntryBatch { input, entries }));
            }
            if let Some(cause) = open.failure {
                return Err(InputError::Unreadable { input, cause });
            }
            self.bytes_closed += open.reader.bytes_read();
            if !open.has_entries {
                return Err(InputError::Empty {
                    input,
                    wanted: R::NOUN,
                });
            }
        }
        Ok(None)
    }

    /// The share that has been read. A small file is read at once, which says nothing of the work.
    pub fn progress(&self) -> Option<f64> {
        let read = self.bytes_closed
            + self
                .open
                .as_ref()
                .map_or(0, |open| open.reader.bytes_read());
        let all = self.inputs.all_bytes.filter(|&all| read < all)?;
        Some(read as f64 / all as f64)
    }

    fn open_next(&mut self) -> Option<Open<R>> {
        let (name, text) = self.inputs.waiting.pop_front()?;
        Some(Open {
            name,
            reader: (self.new_reader)(text, self.inputs.format),
            has_entries: false,
            failure: None,
        })
    }
}

impl<R: EntryReader> Open<R> {
    fn read(&mut self, size: usize) -> Vec<Entry<R::Puzzle>> {
        let last_byte = self.reader.bytes_read() + BATCH_BYTES;
        let mut entries = Vec::with_capacity(size);
        while self.failure.is_none()
            && let Some(entry) = self.reader.next()
        {
            match entry {
                Ok(entry) => entries.push(entry),
                Err(error) => self.failure = Some(error),
            }
            if entries.len() == size
                || self.reader.is_drained()
                || self.reader.bytes_read() >= last_byte
            {
                break;
            }
        }
        entries
    }
}

struct Stoppable<'a> {
    inner: Text<'a>,
    control: Control,
}

impl Read for Stoppable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.control.check().map_err(io::Error::other)?;
        self.inner.read(buffer)
    }
}
