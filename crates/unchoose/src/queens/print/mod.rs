//! Boards as text and as pictures.

mod digits;
mod style;
mod svg;

use std::io::Write;
use std::time::{Duration, Instant};

pub use style::Format;
pub(super) use style::Style;

use super::Error;
use crate::{Control, Stop};

/// The largest board that is printed square by square.
const MAX_DRAWN_SIZE: usize = 10_000;
const MOST_ON_A_SHEET: usize = 20_000;
const BUFFER_BYTES: usize = 1 << 16;
/// Boards that come more slowly than this are each written at once.
const BUFFER_TIME: Duration = Duration::from_micros(100);

/// Takes boards as they are found, and writes them as a stream of text or as one sheet.
pub(super) struct Printer<'a> {
    style: Style,
    size: usize,
    out: &'a mut dyn Write,
    control: &'a Control,
    buffer: Vec<u8>,
    written_at: Instant,
    is_at_start: bool,
    sheet: Vec<Vec<usize>>,
}

impl<'a> Printer<'a> {
    pub fn new(
        style: Style,
        size: usize,
        out: &'a mut dyn Write,
        control: &'a Control,
    ) -> Result<Self, Error> {
        if size > MAX_DRAWN_SIZE && style.format != Format::Columns {
            return Err(Error::TooLargeToDraw {
                size,
                most: MAX_DRAWN_SIZE,
            });
        }
        Ok(Self {
            style,
            size,
            out,
            control,
            buffer: Vec::new(),
            written_at: Instant::now(),
            is_at_start: true,
            sheet: Vec::new(),
        })
    }

    /// Prints the boards that `search` adds, and returns its outcome.
    pub fn print(
        mut self,
        search: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let outcome = search(&mut self);
        self.flush()?;
        let has_all = matches!(outcome, Ok(()) | Err(Error::Stopped(Stop::Solutions)));
        if has_all && self.style.format == Format::Svg {
            self.out
                .write_all(svg::sheet(&self.sheet, self.size, &self.style).as_bytes())?;
        }
        outcome
    }

    pub fn add_columns(&mut self, columns: &[usize]) -> Result<(), Error> {
        self.add(columns.len(), columns.iter().copied())
    }

    /// Adds one board, which may be too large to hold in memory.
    pub fn add(&mut self, size: usize, columns: impl Iterator<Item = usize>) -> Result<(), Error> {
        if self.style.format == Format::Svg {
            return self.add_to_sheet(columns.collect());
        }
        self.style.begin(&mut self.buffer);
        columns.enumerate().try_for_each(|queen| {
            self.style.row(size, queen.into(), &mut self.buffer);
            if self.buffer.len() >= BUFFER_BYTES {
                self.flush()?;
                // Any smaller board takes only a moment, and is never left half written.
                if size > MAX_DRAWN_SIZE {
                    self.control.check()?;
                }
            }
            Ok::<_, Error>(())
        })?;
        self.style.end(&mut self.buffer);
        if self.written_at.elapsed() >= BUFFER_TIME {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// The way to make text for [`Self::add_text`], unless the boards go on a sheet.
    pub fn text_style(&self) -> Option<Style> {
        (self.style.format != Format::Svg).then(|| self.style.clone())
    }

    pub fn add_text(&mut self, mut text: &[u8]) -> Result<(), Error> {
        if !text.is_empty() && std::mem::take(&mut self.is_at_start) {
            text = &text[self.style.gap().len()..];
        }
        Ok(self.out.write_all(text)?)
    }

    fn add_to_sheet(&mut self, columns: Vec<usize>) -> Result<(), Error> {
        if self.sheet.len() == MOST_ON_A_SHEET {
            return Err(Error::TooManyToDraw {
                most: MOST_ON_A_SHEET,
            });
        }
        self.sheet.push(columns);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        let mut buffer = std::mem::take(&mut self.buffer);
        self.add_text(&buffer)?;
        buffer.clear();
        self.buffer = buffer;
        self.written_at = Instant::now();
        Ok(())
    }
}
