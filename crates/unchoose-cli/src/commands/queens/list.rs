//! Where the boards that are found go: into a stream of text, onto a sheet, or only into a count.

use std::time::{Duration, Instant};

use unchoose::queens::{Board, Queens};
use unchoose::{Search, Stop};

use super::format::{Format, MAX_DRAWN_SIZE, Style};
use super::{Args, svg};
use crate::failure::{Failure, finished};
use crate::output::{self, List};
use crate::run::Run;

pub const ANY_HINT: &str =
    "hint: boards come in order, and the first can take very long. --any, without --method, finds one much sooner.";
const BUFFER_BYTES: usize = 1 << 16;
/// Boards that come more slowly than this are each written at once.
const BUFFER_TIME: Duration = Duration::from_micros(100);

pub struct Boards<'a> {
    args: &'a Args,
    run: &'a Run,
    style: Style,
    list: List<'a>,
    buffer: Vec<u8>,
    written_at: Instant,
    sheet: Vec<Vec<usize>>,
    found: u64,
}

impl<'a> Boards<'a> {
    pub fn new(args: &'a Args, run: &'a Run, size: usize) -> Result<Self, Failure> {
        if size > MAX_DRAWN_SIZE && args.format != Format::Columns && !args.count {
            let cause = format!("a board of size {size} is too large to draw (the limit is {MAX_DRAWN_SIZE})");
            return Err(Failure::usage(format!("{cause}; use --format columns")));
        }
        let (style, list) = (Style::new(args.format, size), List::new(run, args.format.framing()));
        Ok(Self { args, run, style, list, buffer: Vec::new(), written_at: Instant::now(), sheet: Vec::new(), found: 0 })
    }

    /// Pictures show this board's placed and blocked squares.
    pub fn on(mut self, board: &Board) -> Self {
        self.style.placed = board.placed().collect();
        self.style.blocked = board.blocked().collect();
        self
    }

    pub fn has_room(&self) -> Result<(), Failure> {
        if self.found < self.args.most() { Ok(()) } else { Err(Stop::Solutions.into()) }
    }

    /// Adds one board, which may be too large to hold in memory.
    pub fn add(&mut self, columns: impl IntoIterator<Item = usize>) -> Result<(), Failure> {
        self.has_room()?;
        self.found += 1;
        if self.args.count {
            return self.has_room();
        }
        if self.args.format == Format::Svg {
            self.sheet.push(columns.into_iter().collect());
            svg::check_room(&self.sheet)?;
        } else {
            self.style.begin(&mut self.buffer);
            columns.into_iter().enumerate().try_for_each(|(row, column)| {
                self.style.row(row, column, &mut self.buffer);
                if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
            })?;
            self.style.end(&mut self.buffer);
            if self.written_at.elapsed() >= BUFFER_TIME {
                self.flush()?;
            }
        }
        self.has_room()
    }

    /// Adds the solutions of a search, whose threads also format them.
    pub fn add_all<P: Queens + Clone + Send>(&mut self, search: &mut Search<P>) -> Result<(), Failure> {
        let threads = self.run.threads;
        if self.args.format == Format::Svg {
            let read = |found: &P, batch: &mut Vec<_>| batch.push(found.columns().to_vec());
            let add = |batch: Vec<_>| batch.into_iter().try_for_each(|columns| self.add(columns));
            return search.threads(threads).for_each_batch(read, add);
        }
        let write = |found: &P, batch: &mut Vec<u8>| self.style.board(found.columns(), batch);
        let outcome = search.threads(threads).for_each_batch(write, |batch| self.list.write(&batch));
        self.found = search.stats().solutions;
        outcome
    }

    /// Ends the output of a search that had this outcome.
    pub fn close(mut self, outcome: Result<(), Failure>) -> Result<(), Failure> {
        self.flush()?;
        if self.args.count {
            return finished(outcome).and_then(|_| output::answer(self.run, self.found));
        }
        if finished(outcome)? && self.found == 0 && !self.run.has_notes() {
            self.run.note("no solution");
        }
        if self.args.format == Format::Svg {
            return output::answer(self.run, svg::sheet(&self.sheet, &self.style));
        }
        self.list.close()
    }

    fn flush(&mut self) -> Result<(), Failure> {
        let written = self.list.write(&self.buffer);
        self.buffer.clear();
        self.written_at = Instant::now();
        written
    }
}
