//! Solutions as text.

use super::solution::Group;
use crate::processor::up_to_avx2;

/// A number with its separator fits in so many bytes, with one more for their length.
const CELL: usize = 16;

/// How [`Solver::write`](super::Solver::write) prints a solution.
///
/// ```
/// use unchoose::cover::{Format, Solver, read};
///
/// let file = read("a b\na\nb")?;
/// let mut text = Vec::new();
/// Solver::new(file.cover()).write(Format::Json, &mut text)?;
/// assert_eq!(text, b"[0,1]\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub enum Format<'a> {
    /// A line with the numbers of its options, ascending.
    Numbers,
    /// The same as a JSON array.
    Json,
    /// A blank line, and then a line for each option: its text from this list, which has one for
    /// every option.
    Options(&'a [&'a str]),
}

impl Format<'_> {
    /// The text of one solution, which has these options.
    ///
    /// ```
    /// assert_eq!(unchoose::cover::Format::Numbers.text(&[3, 14]), "3 14\n");
    /// ```
    ///
    /// # Panics
    /// If [`Options`](Self::Options) lacks the text of an option.
    pub fn text(self, options: &[usize]) -> String {
        let numbers = || Vec::from_iter(options.iter().map(usize::to_string));
        match self {
            Self::Numbers => format!("{}\n", numbers().join(" ")),
            Self::Json => format!("[{}]\n", numbers().join(",")),
            Self::Options(lines) => {
                let lines = options.iter().flat_map(|&option| [lines[option], "\n"]);
                ["\n"].into_iter().chain(lines).collect()
            }
        }
    }
}

pub(super) struct Printer<'a> {
    format: Format<'a>,
    /// Copying a fixed length is faster than copying the right one.
    cells: Vec<[u8; CELL]>,
    /// On average, and rounded up.
    pub bytes_an_option: usize,
}

impl<'a> Printer<'a> {
    pub fn new(format: Format<'a>, options: usize) -> Self {
        let cells: Vec<_> = match format {
            Format::Numbers => (0..options).map(|number| cell(number, b' ')).collect(),
            Format::Json => (0..options).map(|number| cell(number, b',')).collect(),
            Format::Options(_) => Vec::new(),
        };
        let bytes: usize = match format {
            Format::Numbers | Format::Json => cells.iter().map(length).sum(),
            Format::Options(lines) => lines.iter().map(|line| line.len() + 1).sum(),
        };
        Self {
            format,
            cells,
            bytes_an_option: 1 + bytes / options.max(1),
        }
    }

    pub fn print(&self, group: &Group, text: &mut Vec<u8>) {
        match self.format {
            Format::Numbers => up_to_avx2(
                #[inline(always)]
                || self.print_numbers(group, b"", b' ', b"\n", text),
            ),
            Format::Json => up_to_avx2(
                #[inline(always)]
                || self.print_numbers(group, b"[", b',', b"]\n", text),
            ),
            Format::Options(lines) => group.solutions().for_each(|solution| {
                text.push(b'\n');
                for option in solution.options() {
                    text.extend(lines[option].as_bytes());
                    text.push(b'\n');
                }
            }),
        }
    }

    /// A line starts as a copy of what it shares with the one before.
    #[inline(always)]
    fn print_numbers(
        &self,
        group: &Group,
        open: &[u8],
        separator: u8,
        close: &[u8],
        text: &mut Vec<u8>,
    ) {
        let widest = self.cells.last().map_or(0, length);
        let frames = group.len() * (open.len() + close.len());
        let mut start = text.len();
        text.resize(start + group.total_size() * widest + frames + CELL, 0);
        text[start..][..open.len()].copy_from_slice(open);

        // The length of the latest line after so many numbers.
        let mut lengths = vec![open.len(); group.options() + 1];
        let mut earlier = None;
        let mut earlier_start = start;
        let buffer = text.as_mut_slice();
        for solution in group.solutions() {
            let (shared, others) = solution.after_shared(earlier);
            let mut end = lengths[shared];
            buffer.copy_within(earlier_start..earlier_start + end, start);
            // That separator may have become the end of the earlier line.
            if shared > 0 {
                buffer[start + end - 1] = separator;
            }
            let mut numbers = shared;
            for option in others {
                let cell = &self.cells[option];
                buffer[start + end..][..CELL].copy_from_slice(cell);
                end += length(cell);
                numbers += 1;
                lengths[numbers] = end;
            }
            end -= usize::from(numbers > 0);
            buffer[start + end..][..close.len()].copy_from_slice(close);
            earlier = Some(solution);
            earlier_start = start;
            start += end + close.len();
        }
        text.truncate(start);
    }
}

fn cell(number: usize, separator: u8) -> [u8; CELL] {
    let digits = number.max(1).ilog10() as usize + 1;
    let mut cell = [separator; CELL];
    let mut rest = number;
    for digit in cell[..digits].iter_mut().rev() {
        *digit = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    cell[CELL - 1] = digits as u8 + 1;
    cell
}

#[inline(always)]
fn length(cell: &[u8; CELL]) -> usize {
    cell[CELL - 1].into()
}
