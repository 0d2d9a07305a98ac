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
    pub fn framing(self) -> Framing {
        if self == Self::Json { Framing::JSON } else { Framing::LINES }
    }

    /// One result, in whichever of its two forms is wanted.
    pub fn entry(self, line: impl FnOnce() -> String, json: impl FnOnce() -> serde_json::Value) -> String {
        match self {
            Self::Line => line() + "\n",
            Self::Json => format!(",{}", json()),
            Self::Jsonl => format!("{}\n", json()),
        }
    }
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

/// Writes a number below 10⁸ with no branch: its halves, quarters and digits split side by side.
#[inline(always)]
pub fn push_number(out: &mut Vec<u8>, number: usize) {
    debug_assert!(number < 100_000_000);
    let halves = (number / 10_000) as u64 | ((number % 10_000) as u64) << 32;
    let hundreds = (halves * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (halves - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    let digits = tens | (pairs - 10 * tens) << 8;
    let leading_zeros = (digits | 1 << 56).trailing_zeros() / 8;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * leading_zeros)).to_le_bytes());
    out.truncate(out.len() - leading_zeros as usize);
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_read_as_the_standard_library_writes_them() {
        for number in (0..20_000).chain((0..100_000_000).step_by(9973)).chain([9_999_999, 10_000_000, 99_999_999]) {
            let mut out = b"x".to_vec();
            super::push_number(&mut out, number);
            assert_eq!(String::from_utf8(out).unwrap(), format!("x{number}"));
        }
    }
}
