//! Numbered lines. Each may end in LF, CRLF or CR, and start with a byte-order mark, as joined
//! files do.

use std::io::{self, BufRead, ErrorKind, Read};

const FIRST_BUFFER_BYTES: usize = 1 << 17;
/// With this much of an unfinished line at hand, as in JSON on one line, there is work to do.
const PLENTY_BYTES: usize = 1 << 12;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The lines of a whole text.
pub fn split_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches(BYTE_ORDER_MARK)))
}

/// The lines of a stream. Its buffer grows only with the longest one that is asked for.
pub struct Lines<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The line that the next byte is on.
    pub number: usize,
    /// A line feed next would only finish the line end that has been counted.
    is_after_return: bool,
    pub bytes_read: u64,
    /// As a `BufRead`, it gives only this many more bytes. That bounds a parser's memory.
    pub allowance: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let buffer = Vec::new();
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            number: 1,
            is_after_return: false,
            bytes_read: 0,
            allowance: 0,
        }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether going on may mean waiting for input.
    #[inline]
    pub fn is_drained(&self) -> bool {
        // A full read is a sign of a file, for which no wait is long.
        let rest = self.buffered();
        self.end < self.buffer.len()
            && rest.len() < PLENTY_BYTES
            && line_end(rest.trim_ascii_start()).is_none()
    }

    /// The rest of the line, or its first `most` bytes. `None` at the end of the input.
    pub fn peek(&mut self, most: usize) -> io::Result<Option<&[u8]>> {
        let mut searched = 0;
        loop {
            let rest = self.buffered();
            if self.is_after_return && rest.starts_with(b"\n") {
                self.consume(1);
            } else if rest.starts_with(BYTE_ORDER_MARK.as_bytes()) {
                self.consume(BYTE_ORDER_MARK.len());
                searched = 0;
            } else if let Some(end) = line_end(&rest[searched..rest.len().min(most)]) {
                return Ok(Some(&self.buffered()[..searched + end]));
            } else {
                searched = rest.len().min(most);
                if searched == most || !self.refill()? {
                    return Ok((searched > 0).then(|| &self.buffered()[..searched]));
                }
            }
        }
    }

    /// Drops the rest of the line, however long, and its end.
    pub fn skip_line(&mut self) -> io::Result<()> {
        loop {
            if let Some(end) = line_end(self.buffered()) {
                self.skip_buffered_line(end);
                return Ok(());
            }
            self.start = self.end;
            if !self.refill()? {
                return Ok(());
            }
        }
    }

    /// The next line, if all of it is at hand. With [`Self::skip_buffered_line`] it makes a fast
    /// path.
    #[inline]
    pub fn buffered_line(&self) -> Option<&[u8]> {
        self.buffered_line_from(0)
    }

    /// The same without its first bytes, which are known to hold no line end.
    #[inline]
    pub fn buffered_line_from(&self, start: usize) -> Option<&[u8]> {
        let rest = &self.buffered()[start..];
        line_end(rest).map(|end| &rest[..end])
    }

    #[inline]
    pub fn skip_buffered_line(&mut self, len: usize) {
        let ending = &self.buffer[self.start + len..self.end];
        self.is_after_return = ending == b"\r";
        self.start += len + if ending.starts_with(b"\r\n") { 2 } else { 1 };
        self.number += 1;
    }

    /// For a parser that starts again on what is buffered. A long wait doubles that, so that its
    /// time stays linear.
    pub fn refill_for_retry(&mut self) -> io::Result<bool> {
        let before = self.buffered().len();
        while self.refill()? && before > PLENTY_BYTES && self.buffered().len() < 2 * before {}
        Ok(self.buffered().len() > before)
    }

    /// Returns whether there was more input.
    fn refill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= std::mem::take(&mut self.start);
        }
        if self.end == self.buffer.len() {
            self.buffer.resize(FIRST_BUFFER_BYTES.max(2 * self.end), 0);
        }
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => (),
                Err(error) => return Err(error),
                Ok(len) => {
                    self.end += len;
                    self.bytes_read += len as u64;
                    return Ok(len > 0);
                }
            }
        }
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', bytes)
}

impl<R: Read> Read for Lines<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R: Read> BufRead for Lines<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.buffered().is_empty() {
            self.refill()?;
        }
        Ok(&self.buffered()[..self.allowance.min(self.end - self.start)])
    }

    fn consume(&mut self, len: usize) {
        for &byte in &self.buffer[self.start..self.start + len] {
            self.number += usize::from(byte == b'\r' || byte == b'\n' && !self.is_after_return);
            self.is_after_return = byte == b'\r';
        }
        self.start += len;
        self.allowance = self.allowance.saturating_sub(len);
    }
}
