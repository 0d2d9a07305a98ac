//! Results on standard output.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};

use crate::failure::Failure;
use crate::run::Run;

/// What stands around and between the results of a list.
#[derive(Clone, Copy)]
pub struct Framing {
    pub open: &'static str,
    /// Whoever formats a result puts this before it, and the list drops the first one.
    pub separator: &'static str,
    pub close: &'static str,
}

impl Framing {
    pub const LINES: Self = Self { open: "", separator: "", close: "" };
    pub const PARAGRAPHS: Self = Self { open: "", separator: "\n", close: "" };
    pub const JSON: Self = Self { open: "[", separator: ",", close: "]\n" };
}

/// A stream of results. One that was cut short is never closed, so it can't pass for whole JSON.
pub struct List<'a> {
    run: &'a Run,
    framing: Framing,
    is_open: bool,
    to_terminal: bool,
}

impl<'a> List<'a> {
    pub fn new(run: &'a Run, framing: Framing) -> Self {
        Self { run, framing, is_open: false, to_terminal: io::stdout().is_terminal() }
    }

    pub fn write(&mut self, mut results: &[u8]) -> Result<(), Failure> {
        if results.is_empty() {
            return Ok(());
        }
        self.run.writing(self.to_terminal, || {
            if !std::mem::replace(&mut self.is_open, true) {
                write(self.framing.open.as_bytes())?;
                results = &results[self.framing.separator.len()..];
            }
            write(results)
        })
    }

    pub fn close(self) -> Result<(), Failure> {
        let open = if self.is_open { "" } else { self.framing.open };
        self.run.writing(self.to_terminal, || write([open, self.framing.close].concat().as_bytes()))
    }
}

/// Prints a whole answer, with a line end.
pub fn answer(run: &Run, answer: impl Display) -> Result<(), Failure> {
    run.writing(io::stdout().is_terminal(), || write(format!("{answer}\n").as_bytes()))
}

pub fn write(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Failure::failed(format!("can't write the results: {error}")),
    })
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub fn push_number(out: &mut Vec<u8>, number: usize) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}
