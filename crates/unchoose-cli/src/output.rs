//! Results on standard output.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::failure::Failure;
use crate::run::Run;

/// How the results that are written make one text.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    /// They are left as they are.
    Plain,
    /// Each starts with a blank line, and the first of those is dropped.
    Paragraphs,
    /// Each is a line of JSON, and together they become one array.
    JsonArray,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ListFormat {
    /// One result a line
    Line,
    /// A JSON array of the results
    Json,
    /// One JSON value a line
    Jsonl,
}

impl ListFormat {
    pub fn is_json(self) -> bool {
        self != Self::Line
    }

    pub fn framing(self) -> Framing {
        if self == Self::Json {
            Framing::JsonArray
        } else {
            Framing::Plain
        }
    }
}

/// A stream of results. One that was cut short is never closed, so it can't pass for whole JSON.
pub struct List<'a> {
    run: &'a Run,
    framing: Framing,
    is_at_start: bool,
    /// What must come before any more of an array: its bracket, a comma, or nothing inside a value.
    pending: &'static [u8],
    to_terminal: bool,
}

impl<'a> List<'a> {
    pub fn new(run: &'a Run, framing: Framing) -> Self {
        Self {
            run,
            framing,
            is_at_start: true,
            pending: b"[",
            to_terminal: io::stdout().is_terminal(),
        }
    }

    pub fn add(&mut self, results: impl AsRef<[u8]>) -> Result<(), Failure> {
        self.write_all(results.as_ref()).map_err(Failure::unwritten)
    }

    pub fn close(self) -> Result<(), Failure> {
        let end = match self.framing {
            Framing::JsonArray if self.is_at_start => "[]\n",
            Framing::JsonArray => "]\n",
            Framing::Plain | Framing::Paragraphs => "",
        };
        self.run.writing(self.to_terminal, || write(end.as_bytes()))
    }

    /// JSON has no line end inside a value, so each stands between two.
    fn joined_by_commas(&mut self, lines: &[u8]) -> Vec<u8> {
        let whole_values = lines.strip_suffix(b"\n");
        let mut joined = Vec::from(self.pending);
        joined.extend(
            whole_values
                .unwrap_or(lines)
                .iter()
                .map(|&byte| if byte == b'\n' { b',' } else { byte }),
        );
        self.pending = if whole_values.is_some() { b"," } else { b"" };
        joined
    }
}

impl Write for List<'_> {
    fn write(&mut self, results: &[u8]) -> io::Result<usize> {
        if results.is_empty() {
            return Ok(0);
        }
        let framed = match self.framing {
            Framing::JsonArray => &self.joined_by_commas(results),
            Framing::Paragraphs if self.is_at_start => &results[1..],
            Framing::Plain | Framing::Paragraphs => results,
        };
        self.is_at_start = false;
        self.run.writing(self.to_terminal, || write_now(framed))?;
        Ok(results.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints a whole answer, with a line end.
pub fn answer(run: &Run, answer: impl Display) -> Result<(), Failure> {
    run.writing(io::stdout().is_terminal(), || {
        write(format!("{answer}\n").as_bytes())
    })
}

pub fn write(bytes: &[u8]) -> Result<(), Failure> {
    write_now(bytes).map_err(Failure::unwritten)
}

fn write_now(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes)?;
    out.flush()
}

pub fn push_line(text: &mut Vec<u8>, line: impl Display) {
    // Writing to memory can't fail.
    let _ = writeln!(text, "{line}");
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}
