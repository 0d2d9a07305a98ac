//! The puzzles of all the arguments, as one stream.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unchoose::Control;
use unchoose::sudoku::{Entry, Reader};

use crate::failure::Failure;
use crate::input::{self, InputOptions};

pub struct Puzzles {
    /// The inputs that aren't open yet, last first.
    waiting: Vec<PathBuf>,
    options: InputOptions,
    open: Option<Open>,
    entries_left: u64,
    bytes_done: u64,
    /// Unknown for a pipe.
    all_bytes: Option<u64>,
}

struct Open {
    name: Arc<str>,
    reader: Reader<Box<dyn Read + Send>>,
    has_entries: bool,
}

/// Some entries of one input.
pub struct Batch {
    name: Arc<str>,
    pub entries: Vec<Entry>,
}

impl Puzzles {
    pub fn new(inputs: &[PathBuf], options: &InputOptions, most: u64) -> Result<Self, Failure> {
        let waiting = if inputs.is_empty() { vec!["-".into()] } else { inputs.iter().rev().cloned().collect() };
        let mut all_bytes = Some(0);
        for path in waiting.iter().filter(|path| as_puzzle(path).is_none()) {
            let file =
                (!input::is_stdin(path)).then(|| path.metadata()).transpose().map_err(input::unreadable(path))?;
            all_bytes = all_bytes.zip(file.filter(|file| file.is_file())).map(|(sum, file)| sum + file.len());
        }
        Ok(Self { waiting, options: options.clone(), open: None, entries_left: most, bytes_done: 0, all_bytes })
    }

    /// Up to `size` entries, or fewer if more would mean waiting for input.
    pub fn next_batch(&mut self, size: usize, control: &Control) -> Result<Option<Batch>, Failure> {
        control.check()?;
        while self.entries_left > 0 {
            let Some(Open { name, reader, has_entries }) = &mut self.open else {
                let Some(path) = self.waiting.pop() else { break };
                self.open = Some(Open::new(&path, &self.options)?);
                continue;
            };
            let (size, mut entries) = (self.entries_left.min(size as u64), Vec::with_capacity(size));
            while (entries.len() as u64) < size && (entries.is_empty() || !reader.is_drained()) {
                let Some(entry) = reader.next() else { break };
                entries.push(entry.map_err(input::unreadable(Path::new(&**name)))?);
            }
            let bytes_done = self.bytes_done + reader.bytes_read();
            if !entries.is_empty() {
                // A small file is read at once, which says nothing of the work.
                self.all_bytes
                    .filter(|&all| bytes_done < all)
                    .inspect(|&all| control.report(bytes_done as f64 / all as f64));
                (*has_entries, self.entries_left) = (true, self.entries_left - entries.len() as u64);
                return Ok(Some(Batch { name: name.clone(), entries }));
            }
            let empty = (!*has_entries).then(|| Failure::usage(format!("{name}: there is no puzzle")));
            (self.open, self.bytes_done) = (None, bytes_done);
            empty.map_or(Ok(()), Err)?;
        }
        Ok(None)
    }
}

impl Open {
    fn new(path: &Path, options: &InputOptions) -> Result<Self, Failure> {
        let (name, input): (String, Box<dyn Read + Send>) = match as_puzzle(path) {
            Some(text) => ("the argument".into(), Box::new(Cursor::new(text.to_owned()))),
            None => (input::name(path), Box::new(options.open(path)?)),
        };
        Ok(Self { name: name.into(), reader: Reader::with_format(input, options.format()?), has_entries: false })
    }
}

/// An argument is a puzzle if it names no file, and is a link or mostly cells.
fn as_puzzle(path: &Path) -> Option<&str> {
    let text = path.to_str().filter(|text| text.len() >= 16 && !path.exists())?;
    let has_extension = path
        .extension()
        .and_then(|it| it.to_str())
        .is_some_and(|it| it.len() < 12 && it.starts_with(char::is_lowercase));
    let letters = text.chars().filter(|letter| letter.is_alphabetic() && !"xX".contains(*letter)).count();
    (text.len() >= 256 || text.contains("://") || !has_extension && 4 * letters <= text.len()).then_some(text)
}

impl Batch {
    pub fn place(&self, entry: &Entry) -> String {
        format!("{}: line {}", self.name, entry.line)
    }

    /// What keeps an entry from having a solution, if it is plain to see.
    pub fn fault(&self, entry: &Entry) -> Option<String> {
        match &entry.puzzle {
            Err(fault) => Some(format!("{}: {fault}", self.name)),
            Ok(puzzle) => puzzle.clash().map(|clash| format!("{}: no solution: {clash}", self.place(entry))),
        }
    }
}
