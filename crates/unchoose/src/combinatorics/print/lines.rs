//! The tuned printer. The start of a line is made once for a whole run of results, and only the end
//! for each.

use num_bigint::BigUint;

use super::buffer::{Buffer, Padded, Pen, Piece, Short};
use crate::Stop;
use crate::combinatorics::generator::{Generator, TAIL};
use crate::combinatorics::{Selections, Subsets};

/// Half of what a pipe holds, so that a write seldom waits for the reader.
const BUFFER_BYTES: usize = 1 << 15;

#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub open: String,
    pub separator: String,
    pub close: String,
}

/// Takes the text of so many lines.
pub(super) type Flush<'a, E> = &'a mut dyn FnMut(&[u8], u64) -> Result<(), E>;

/// What lines are made of.
struct Pieces<'a, P> {
    open: &'a [u8],
    /// Each has the separator at its end.
    items: Selections<P>,
    /// The length of the separator after a line's last item, which is taken back.
    last_separator: usize,
    close: P,
    /// No item or `close` is longer.
    longest: usize,
}

/// The start of a line: the places that all results of a run share.
struct Start {
    buffer: Buffer,
    /// Where the opening bracket ends, and each place.
    ends: Vec<usize>,
}

/// Flushes the results after `skip`, and fails with [`Stop::Solutions`] after `limit` of them.
pub(super) fn write<E: From<Stop>>(
    texts: &Selections<String>,
    layout: &Layout,
    skip: &BigUint,
    limit: u64,
    flush: Flush<E>,
) -> Result<(), E> {
    let texts = texts.map(|text| format!("{text}{}", layout.separator));
    let open = layout.open.as_bytes();
    let last_separator = if texts.shape.length > 0 {
        layout.separator.len()
    } else {
        0
    };
    let longest = texts
        .items
        .iter()
        .map(String::len)
        .fold(layout.close.len(), usize::max);
    if longest <= Short::MOST_BYTES {
        let items = texts.map(|text| Short::new(text));
        Pieces {
            open,
            items,
            last_separator,
            close: Short::new(&layout.close),
            longest,
        }
        .write(skip, limit, flush)
    } else {
        let items = texts.map(String::as_bytes);
        Pieces {
            open,
            items,
            last_separator,
            close: layout.close.as_bytes(),
            longest,
        }
        .write(skip, limit, flush)
    }
}

/// The same for subsets. Each line starts as the one before it does.
pub(super) fn write_subsets<E: From<Stop>>(
    texts: &Subsets<String>,
    layout: &Layout,
    skip: &BigUint,
    limit: u64,
    flush: Flush<E>,
) -> Result<(), E> {
    let texts = texts.map(|text| format!("{text}{}", layout.separator));
    let longest = texts.items().iter().map(String::len).max().unwrap_or(0);
    let close = layout.close.as_bytes();
    let mut cursor = texts.map(String::as_bytes).cursor_at(skip);
    let mut start = Start::new(layout.open.as_bytes());
    flush_all(limit, flush, |text, most_lines| {
        let mut lines = 0;
        while text.text().len() < BUFFER_BYTES
            && lines < most_lines
            && let Some((subset, unchanged)) = cursor.advance_from()
        {
            start.update(subset, unchanged, longest);
            let start = start.buffer.padded();
            text.append(start.len() + close.len(), |pen| {
                pen.put(start);
                pen.take_back(layout.separator.len() * subset.len().min(1));
                pen.put(close);
            });
            lines += 1;
        }
        lines
    })
}

/// `fill` appends up to so many lines, and returns their number.
#[inline(always)]
fn flush_all<E: From<Stop>>(
    limit: u64,
    flush: Flush<E>,
    mut fill: impl FnMut(&mut Buffer, u64) -> u64,
) -> Result<(), E> {
    let mut text = Buffer::default();
    let mut lines_left = limit;
    while lines_left > 0 {
        let lines = fill(&mut text, lines_left);
        if lines == 0 {
            return Ok(());
        }
        flush(text.text(), lines)?;
        text.truncate(0);
        lines_left -= lines;
    }
    Err(Stop::Solutions.into())
}

impl<P: Piece> Pieces<'_, P> {
    fn write<E: From<Stop>>(&self, skip: &BigUint, limit: u64, flush: Flush<E>) -> Result<(), E> {
        let mut generator = Generator::new(self.items.shape.clone(), self.items.items(), skip);
        let mut start = Start::new(self.open);
        flush_all(limit, flush, |text, most_lines| {
            self.fill(text, &mut generator, &mut start, most_lines)
        })
    }

    /// Appends about [`BUFFER_BYTES`] of lines, and returns their number.
    fn fill(
        &self,
        text: &mut Buffer,
        generator: &mut Generator<P, &[P]>,
        start: &mut Start,
        most_lines: u64,
    ) -> u64 {
        let mut lines = 0;
        while text.text().len() < BUFFER_BYTES
            && lines < most_lines
            && let Some(run) = generator.peek()
        {
            start.update(run.start, run.unchanged, self.longest);
            let start = start.buffer.padded();
            let line_bytes = start.len() + (TAIL + 1) * self.longest;
            let mut wanted = run
                .results
                .min((most_lines - lines).try_into().unwrap_or(usize::MAX));
            if wanted * line_bytes > BUFFER_BYTES {
                wanted = BUFFER_BYTES.div_ceil(line_bytes);
            }
            text.append(
                wanted * line_bytes,
                #[inline(always)]
                |pen| {
                    generator.for_each_in_run(
                        wanted,
                        #[inline(always)]
                        |result| self.put_line(pen, start, result),
                    );
                },
            );
            lines += wanted as u64;
        }
        lines
    }

    #[inline(always)]
    fn put_line(&self, pen: &mut Pen, start: Padded, result: &[P]) {
        let tail = result.last_chunk::<TAIL>().copied();
        pen.put(start);
        match tail {
            Some(tail) => tail.into_iter().for_each(|item| pen.put(item)),
            None => result.iter().for_each(|&item| pen.put(item)),
        }
        pen.take_back(self.last_separator);
        pen.put(self.close);
    }
}

impl Start {
    fn new(open: &[u8]) -> Self {
        let mut buffer = Buffer::default();
        buffer.append(open.len(), |pen| pen.put(open));
        Self {
            buffer,
            ends: vec![open.len()],
        }
    }

    /// Rewrites all but the first `unchanged` of the places.
    #[inline(always)]
    fn update(&mut self, places: &[impl Piece], unchanged: usize, longest: usize) {
        self.ends.truncate(unchanged + 1);
        let kept = self.ends.len() - 1;
        self.buffer.truncate(self.ends[kept]);
        for &item in &places[kept..] {
            self.buffer.append(longest, |pen| pen.put(item));
            self.ends.push(self.buffer.text().len());
        }
    }
}
