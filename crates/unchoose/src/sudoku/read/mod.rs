//! Puzzles as people store them, read as a stream.
//!
//! ```text
//! a record of text ─▶ line ─▶ grids (gathers their rows) ─▶ placing ─▶ cells ─▶ Entry
//! ```

mod cells;
mod grids;
mod line;
mod long_run;
mod placing;
mod side;
mod square;
mod xml;

use std::io::{self, Read};
use std::str::FromStr;
use std::sync::Arc;

use grids::Grids;
use line::MAX_ENTRY_BYTES;
use xml::Xml;

use super::Grid;
use crate::stream::{Batches, Entry, EntryReader, InputError, Inputs};
use crate::text::{InputFormat, Lines, ReadError, Records};

/// Reads puzzles from UTF-8 text of any length, and tells the formats apart by itself.
///
/// It takes one puzzle a line, grids with or without frames, pencilmarks, CSV, JSON, arrays from
/// code and OpenSudoku's XML. An entry that can't be read is given as such.
///
/// ```
/// let text = "Tiny puzzles\n1.|..\n..|2.\n-----\n.3|..\n..|.4\n";
/// for entry in unchoose::sudoku::Reader::new(text.as_bytes()) {
///     assert_eq!(entry?.puzzle?.to_string(), "1.....2..3.....4");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    /// It owns the lines, but only acts on them once one has started as XML.
    xml_reader: quick_xml::Reader<Lines<R>>,
    xml: Option<Xml>,
    records: Records,
    grids: Grids,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of `input`, which needs no buffer of its own.
    pub fn new(input: R) -> Self {
        Self::with_format(input, InputFormat::Auto)
    }

    /// The same, for input that could be read in two ways.
    pub fn with_format(input: R, format: InputFormat) -> Self {
        let mut xml_reader = quick_xml::Reader::from_reader(Lines::new(input));
        xml_reader.config_mut().allow_dangling_amp = true;
        let records = Records::new(&line::VOCABULARY, format, MAX_ENTRY_BYTES);
        let mut grids = Grids::default();
        grids.format = format;
        Self {
            xml_reader,
            xml: None,
            records,
            grids,
            has_ended: false,
        }
    }

    /// Reads one more record or element. Returns whether there was any.
    fn advance(&mut self) -> io::Result<bool> {
        if let Some(xml) = &mut self.xml {
            return xml.advance(&mut self.xml_reader, &mut self.grids);
        }
        let lines = self.xml_reader.get_mut();
        if self.records.is_between_lines() && lines.peek(MAX_ENTRY_BYTES)?.is_some_and(xml::starts)
        {
            self.xml = Some(Xml::default());
            return Ok(true);
        }
        Ok(self
            .records
            .next(lines)?
            .map(|record| self.grids.add(record))
            .is_some())
    }

    /// The commonest entry by far: a line of 81 digits and dots, perhaps before its solution or a
    /// short note.
    #[inline]
    fn plain_line(&mut self) -> Option<Entry<Grid>> {
        let is_expected = self.grids.expects_whole_lines() && self.records.is_between_lines();
        if self.xml.is_some() || !is_expected || !self.records.wants_first_field() {
            return None;
        }
        let lines = self.xml_reader.get_mut();
        let line = lines.number;
        let (cells, _) = lines
            .buffered()
            .split_first_chunk::<81>()
            .filter(|(cells, _)| cells::are_plain(cells))?;
        let puzzle = cells::plain_puzzle(cells);
        let rest = lines.buffered_line_from(81)?;
        let is_alone = match rest {
            [] => true,
            [b',' | b';' | b':' | b'\t' | b' ', note @ ..] => match after_full_grid(note) {
                Some(note) => is_plain_note(note) && !is_full(cells),
                None => is_plain_note(note),
            },
            _ => false,
        };
        if !is_alone {
            return None;
        }
        lines.skip_buffered_line(81 + rest.len());
        Some(Entry {
            line,
            puzzle: Ok(puzzle),
        })
    }
}

#[inline]
fn after_full_grid(text: &[u8]) -> Option<&[u8]> {
    let (cells, rest) = text.split_first_chunk::<81>()?;
    is_full(cells).then_some(rest)
}

#[inline]
fn is_full(cells: &[u8; 81]) -> bool {
    cells
        .iter()
        .fold(true, |all, byte| all & (b'1'..=b'9').contains(byte))
}

/// Too short for another puzzle, and with too few blanks for the start of one.
#[inline]
fn is_plain_note(note: &[u8]) -> bool {
    note.len() <= 60
        && note
            .iter()
            .filter(|&&byte| cells::is_blank(byte.into()))
            .count()
            <= line::MOST_BLANKS_IN_A_NOTE
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Entry<Grid>>;

    #[inline]
    fn next(&mut self) -> Option<io::Result<Entry<Grid>>> {
        loop {
            if let Some(entry) = self.grids.ready.pop_front() {
                return Some(Ok(entry));
            } else if let Some(entry) = self.plain_line() {
                return Some(Ok(entry));
            } else if self.has_ended {
                return None;
            }
            let advanced = self.advance();
            self.has_ended = !matches!(advanced, Ok(true));
            match advanced {
                Ok(true) => (),
                Ok(false) => self.grids.end(),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl<R: Read> EntryReader for Reader<R> {
    type Puzzle = Grid;
    const NOUN: &str = "puzzle";

    fn bytes_read(&self) -> u64 {
        self.xml_reader.get_ref().bytes_read
    }

    fn is_drained(&self) -> bool {
        self.xml_reader.get_ref().is_drained() && self.grids.ready.is_empty()
    }
}

/// The entries of several inputs, one at a time, each with the name of its input.
///
/// ```
/// use unchoose::{InputFormat, Inputs};
///
/// let mut inputs = Inputs::new(InputFormat::Auto);
/// inputs.push("a.txt", "1.....2..3.....4".as_bytes(), None);
/// for named in unchoose::sudoku::entries(inputs) {
///     let (input, entry) = named?;
///     assert_eq!((&*input, entry.line), ("a.txt", 1));
/// }
/// # Ok::<(), unchoose::InputError>(())
/// ```
pub fn entries(
    inputs: Inputs<'_>,
) -> impl Iterator<Item = Result<(Arc<str>, Entry<Grid>), InputError>> {
    let mut batches = Batches::new(inputs, Reader::with_format);
    let batches = std::iter::from_fn(move || batches.next(1).transpose());
    batches.map(|batch| batch.map(|mut batch| (batch.input, batch.entries.swap_remove(0))))
}

impl FromStr for Grid {
    type Err = ReadError;

    /// Reads one puzzle, in any format that a [`Reader`] takes.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        // Setting a reader up takes longer than solving such a line.
        if let Ok(cells) = text.trim_ascii_end().as_bytes().try_into()
            && cells::are_plain(cells)
        {
            return Ok(cells::plain_puzzle(cells));
        }
        let mut entries = Reader::new(text.as_bytes()).flatten();
        let first = entries
            .next()
            .ok_or(ReadError::new(1, "there is no puzzle"))?
            .puzzle?;
        entries.next().map_or(Ok(first), |second| {
            Err(ReadError::new(second.line, "there is a second puzzle"))
        })
    }
}
