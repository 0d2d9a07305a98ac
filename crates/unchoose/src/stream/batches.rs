//! The entries of all inputs, some at a time.

use std::io;
use std::sync::Arc;

use super::inputs::{InputError, Inputs, Text};
use crate::{InputFormat, ReadError};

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
pub(crate) struct Batch<P> {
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

    /// Up to `size` entries, or fewer if more could mean waiting for input.
    pub fn next(&mut self, size: usize) -> Result<Option<Batch<R::Puzzle>>, InputError> {
        let size = self.inputs.entries_left.min(size as u64) as usize;
        while size > 0
            && let Some(mut open) = self.open.take().or_else(|| self.open_next())
        {
            let input = open.name.clone();
            let entries = open.read(size)?;
            if !entries.is_empty() {
                self.inputs.entries_left -= entries.len() as u64;
                self.open = Some(Open {
                    has_entries: true,
                    ..open
                });
                return Ok(Some(Batch { input, entries }));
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
        })
    }
}

impl<R: EntryReader> Open<R> {
    fn read(&mut self, size: usize) -> Result<Vec<Entry<R::Puzzle>>, InputError> {
        let last_byte = self.reader.bytes_read() + BATCH_BYTES;
        let mut entries = Vec::with_capacity(size);
        while let Some(entry) = self.reader.next() {
            entries.push(entry.map_err(|cause| InputError::Unreadable {
                input: self.name.clone(),
                cause,
            })?);
            if entries.len() == size
                || self.reader.is_drained()
                || self.reader.bytes_read() >= last_byte
            {
                break;
            }
        }
        Ok(entries)
    }
}
