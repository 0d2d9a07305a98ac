//! Named texts, to be read one after the other.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;

use crate::{InputFormat, Stop};

pub(crate) type Text<'a> = Box<dyn Read + Send + 'a>;

/// Files, pipes or other UTF-8 texts of any length, whose entries make one stream.
///
/// A limit can't end a read that waits, such as that of an idle pipe. It holds from the next one
/// on.
///
/// ```
/// use unchoose::{InputFormat, Inputs};
///
/// let mut inputs = Inputs::new(InputFormat::Auto).max_entries(1000);
/// inputs.push("the example", "1.....2..3.....4".as_bytes(), Some(16));
/// inputs.push("standard input", std::io::stdin(), None);
/// ```
pub struct Inputs<'a> {
    pub(super) waiting: VecDeque<(Arc<str>, Text<'a>)>,
    pub(super) format: InputFormat,
    pub(super) entries_left: u64,
    pub(super) all_bytes: Option<u64>,
}

/// Why a stream ended early. Every entry before that place has its answer.
///
/// ```
/// # #[cfg(feature = "sudoku")] {
/// use unchoose::{InputFormat, Inputs};
///
/// let mut inputs = Inputs::new(InputFormat::Auto);
/// inputs.push("notes.txt", "# nothing yet".as_bytes(), None);
/// let error = unchoose::sudoku::entries(inputs).next().unwrap().unwrap_err();
/// assert_eq!(error.to_string(), "notes.txt: there is no puzzle");
/// # }
/// ```
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages explain the fields")]
pub enum InputError {
    /// Reading failed.
    #[error("can't read {input}: {cause}")]
    Unreadable { input: Arc<str>, cause: io::Error },
    /// An input has no entry, not even a damaged one.
    #[error("{input}: there is no {wanted}")]
    Empty {
        input: Arc<str>,
        wanted: &'static str,
    },
    /// It was stopped between two entries.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// It was stopped before this entry had its answer.
    #[error("{input}: line {line}: {stop}")]
    StoppedAt {
        input: Arc<str>,
        line: usize,
        stop: Stop,
    },
}

impl<'a> Inputs<'a> {
    /// No input yet. All are to be read in this format.
    pub fn new(format: InputFormat) -> Self {
        Self {
            waiting: VecDeque::new(),
            format,
            entries_left: u64::MAX,
            all_bytes: Some(0),
        }
    }

    /// Ends the stream after this many entries.
    #[must_use]
    pub fn max_entries(self, entries: u64) -> Self {
        Self {
            entries_left: entries,
            ..self
        }
    }

    /// Adds a text. Messages use its `name`. Progress is reported if every text's length in `bytes`
    /// is given.
    pub fn push(&mut self, name: &str, text: impl Read + Send + 'a, bytes: Option<u64>) {
        self.waiting.push_back((name.into(), Box::new(text)));
        self.all_bytes = self
            .all_bytes
            .zip(bytes)
            .map(|(earlier, bytes)| earlier.saturating_add(bytes));
    }
}
