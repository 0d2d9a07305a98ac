//! Results as text, fast enough that the pipe is the limit.
//!
//! The start of a line is made once for a whole run of results. Short texts are copied as blocks of
//! a fixed size, and the next one overwrites the excess.

use unchoose::Stop;
use unchoose::combinatorics::{BigUint, Selections};

use crate::failure::Failure;

/// Half of what a pipe holds, so that a write seldom waits for the reader.
const BUFFER_BYTES: usize = 1 << 15;
const START_BLOCK: usize = 32;
/// The most that any write reaches past its text.
const SLACK: usize = 64;

pub struct Layout<'a> {
    pub open: &'a str,
    pub separator: &'a str,
    pub close: &'a str,
    pub quotes: bool,
}

pub struct Lines<'a, W> {
    layout: &'a Layout<'a>,
    /// Is given text, and the number of results up to its end.
    write: W,
    written: u64,
}

/// Text that can be put into a line.
trait Piece<'a>: Copy {
    fn new(text: &'a str) -> Self;
    /// Returns where the text ends.
    fn put(self, out: &mut [u8], at: usize) -> usize;
}

/// Up to seven bytes, with their number in the eighth.
#[derive(Clone, Copy)]
struct Short(u64);

impl<'a, W: FnMut(&[u8], u64) -> Result<(), Failure>> Lines<'a, W> {
    pub fn new(layout: &'a Layout, write: W) -> Self {
        Self { layout, write, written: 0 }
    }

    pub fn written(self) -> u64 {
        self.written
    }

    /// The plain way, one result at a time.
    pub fn write_samples(&mut self, selections: &Selections<String>, draws: usize, seed: u64) -> Result<(), Failure> {
        let Layout { open, separator, close, .. } = self.layout;
        selections.map(|item| self.layout.text(item)).samples(seed).take(draws).try_for_each(|items| {
            self.written += 1;
            (self.write)(format!("{open}{}{close}", items.join(separator)).as_bytes(), self.written)
        })
    }

    pub fn write_all(&mut self, selections: &Selections<String>, skip: &BigUint, limit: u64) -> Result<(), Failure> {
        let texts = selections.map(|item| self.layout.text(item) + self.layout.separator);
        let longest = texts.items().iter().map(String::len).fold(self.layout.close.len(), usize::max);
        if longest < size_of::<Short>() {
            self.write_pieces::<Short>(&texts, longest, skip, limit)
        } else {
            self.write_pieces::<&str>(&texts, longest, skip, limit)
        }
    }

    /// Each of the `texts` ends with the separator. At the end of a line that is overwritten.
    fn write_pieces<'t, P: Piece<'t>>(
        &mut self,
        texts: &'t Selections<String>,
        longest: usize,
        skip: &BigUint,
        limit: u64,
    ) -> Result<(), Failure>
    where
        'a: 't,
    {
        let pieces = texts.map(|text| P::new(text));
        let (mut cursor, close) = (pieces.cursor_at(skip), P::new(self.layout.close));
        let last_separator = if texts.shape().length > 0 { self.layout.separator.len() } else { 0 };
        let (mut start, mut ends) = (Vec::from(self.layout.open), vec![self.layout.open.len()]);
        let (mut out, mut at, mut written, mut outcome) = (Vec::new(), 0, 0, Ok(()));
        while outcome.is_ok() && cursor.peek().is_some() {
            ends.truncate(cursor.unchanged() + 1);
            let mut start_len = ends[ends.len() - 1];
            for piece in &cursor.peek().unwrap_or_default()[ends.len() - 1..] {
                start_len = piece.put(with_room(&mut start, start_len + longest), start_len);
                ends.push(start_len);
            }
            let (start, out) =
                (&*with_room(&mut start, start_len), with_room(&mut out, BUFFER_BYTES + start_len + 5 * longest));
            let start_block = &start[..START_BLOCK];
            cursor.for_each_in_run(
                #[inline(always)]
                |result| {
                    let tail = result.last_chunk::<4>().copied();
                    if at >= BUFFER_BYTES || written >= limit {
                        if !self.flush(&out[..at], written, limit, &mut outcome) {
                            return;
                        }
                        at = 0;
                    }
                    let line = &mut out[at..];
                    if start_len <= START_BLOCK {
                        line[..START_BLOCK].copy_from_slice(start_block);
                    } else {
                        put_long(&start[..start_len], line, 0);
                    }
                    let end = match tail {
                        Some([a, b, c, d]) => {
                            let after = a.put(line, start_len);
                            let after = b.put(line, after);
                            let after = c.put(line, after);
                            d.put(line, after)
                        }
                        None => result.iter().fold(start_len, |after, piece| piece.put(line, after)),
                    };
                    at += close.put(line, end - last_separator);
                    written += 1;
                },
            );
        }
        self.flush(&out[..at], written, limit, &mut outcome);
        outcome
    }

    /// Returns whether to go on.
    #[cold]
    #[inline(never)]
    fn flush(&mut self, bytes: &[u8], written: u64, limit: u64, outcome: &mut Result<(), Failure>) -> bool {
        if outcome.is_ok() {
            self.written = written;
            *outcome =
                (self.write)(bytes, written).and(if written < limit { Ok(()) } else { Err(Stop::Solutions.into()) });
        }
        outcome.is_ok()
    }
}

impl Layout<'_> {
    fn text(&self, item: &str) -> String {
        if self.quotes { serde_json::Value::from(item).to_string() } else { item.into() }
    }
}

impl Piece<'_> for Short {
    fn new(text: &str) -> Self {
        let mut bytes = [text.len() as u8; 8];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self(u64::from_le_bytes(bytes))
    }

    #[inline(always)]
    fn put(self, out: &mut [u8], at: usize) -> usize {
        out[at..at + 8].copy_from_slice(&self.0.to_le_bytes());
        at + (self.0 >> 56) as usize
    }
}

impl<'a> Piece<'a> for &'a str {
    fn new(text: &'a str) -> Self {
        text
    }

    fn put(self, out: &mut [u8], at: usize) -> usize {
        put_long(self.as_bytes(), out, at)
    }
}

#[inline(never)]
fn put_long(text: &[u8], out: &mut [u8], at: usize) -> usize {
    out[at..at + text.len()].copy_from_slice(text);
    at + text.len()
}

#[inline(always)]
fn with_room(buffer: &mut Vec<u8>, len: usize) -> &mut [u8] {
    if buffer.len() < len + SLACK {
        buffer.resize(len + SLACK, 0);
    }
    buffer
}
