//! The output for a file of puzzles or boards, among which some may be unreadable.

use unchoose::ReadError;

use crate::failure::Failure;
use crate::output::{Framing, List};
use crate::run::Run;

/// What some entries come to. Any thread may make it.
#[derive(Default)]
pub struct Batch {
    pub text: Vec<u8>,
    pub notes: Vec<String>,
    pub entries: usize,
    unreadable: usize,
}

pub struct Entries<'a> {
    run: &'a Run,
    pub list: List<'a>,
    pub count: usize,
    unreadable: usize,
}

impl Batch {
    pub fn note_unreadable(&mut self, input: &str, fault: &ReadError) {
        self.notes.push(format!("{input}: {fault}"));
        self.unreadable += 1;
    }
}

impl<'a> Entries<'a> {
    pub fn new(run: &'a Run, framing: Framing) -> Self {
        Self {
            run,
            list: List::new(run, framing),
            count: 0,
            unreadable: 0,
        }
    }

    pub fn print(&mut self, batch: Batch) -> Result<(), Failure> {
        self.count += batch.entries;
        self.unreadable += batch.unreadable;
        batch.notes.iter().for_each(|note| self.run.note(note));
        self.list.add(batch.text)
    }

    /// Ends the list and has `stats` printed. It fails if any of the entries, called `noun`, was
    /// unreadable.
    pub fn close(self, noun: &str, stats: impl FnOnce(usize)) -> Result<(), Failure> {
        self.list.close()?;
        stats(self.count);
        match self.unreadable {
            0 => Ok(()),
            unreadable => Err(Failure::usage(format!(
                "{unreadable} of {} {noun} could not be read",
                self.count
            ))),
        }
    }
}
