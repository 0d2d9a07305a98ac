//! The input, in a buffer of bounded size, with its line numbers.

use std::io::{self, BufRead, ErrorKind, Read};

use super::MAX_ENTRY_BYTES;

const BUFFER_BYTES: usize = 2 * MAX_ENTRY_BYTES;

pub(super) struct Source<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// The line that the next byte is on.
    pub line: usize,
    /// A line feed next would only finish the line end that has been counted.
    is_after_return: bool,
    /// The rest of an overlong line is still to be dropped.
    is_in_long_line: bool,
    pub bytes_read: u64,
    /// As a `BufRead`, it gives only this many more bytes. That bounds a parser's memory.
    pub allowance: usize,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        let buffer = vec![0; BUFFER_BYTES];
        Self {
            input,
            buffer,
            start: 0,
            end: 0,
            line: 1,
            is_after_return: false,
            is_in_long_line: false,
            bytes_read: 0,
            allowance: 0,
        }
    }

    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Whether no whole line is buffered.
    pub fn is_drained(&self) -> bool {
        // A full read is a sign of a file, for which no wait is long.
        self.end < BUFFER_BYTES && memchr::memrchr2(b'\n', b'\r', self.buffered()).is_none()
    }

    /// The next line without its end, or the start of one that is too long.
    pub fn peek_line(&mut self) -> io::Result<&[u8]> {
        let mut searched = 0;
        loop {
            if self.is_after_return && !self.buffered().is_empty() {
                self.start += usize::from(self.buffered()[0] == b'\n');
                self.is_after_return = false;
            }
            if self.bytes_read == self.end as u64 && self.start == 0 && self.buffer.starts_with("\u{feff}".as_bytes()) {
                (self.start, searched) = (3, 0);
            }
            let end = memchr::memchr2(b'\n', b'\r', &self.buffered()[searched..]).map(|end| searched + end);
            searched = self.buffered().len();
            match end {
                Some(end) if std::mem::take(&mut self.is_in_long_line) => {
                    self.skip_line(end);
                    (self.line, searched) = (self.line - 1, 0);
                    continue;
                }
                Some(end) => return Ok(&self.buffered()[..end]),
                None if self.is_in_long_line => (self.start, searched) = (self.end, 0),
                None => (),
            }
            if searched > MAX_ENTRY_BYTES || !self.refill()? {
                return Ok(self.buffered());
            }
        }
    }

    pub fn take_line(&mut self) -> io::Result<Option<&[u8]>> {
        let len = self.peek_line()?.len();
        let line = self.start..self.start + len;
        if len < self.buffered().len() {
            self.skip_line(len);
        } else if len > 0 {
            (self.start, self.line, self.is_in_long_line) = (self.end, self.line + 1, len > MAX_ENTRY_BYTES);
        } else {
            return Ok(None);
        }
        Ok(Some(&self.buffer[line]))
    }

    /// Drops a buffered line of this length, and its end.
    #[inline]
    pub fn skip_line(&mut self, len: usize) {
        let ending = &self.buffered()[len..];
        let (is_after_return, ending) = (ending == b"\r", if ending.starts_with(b"\r\n") { 2 } else { 1 });
        (self.start, self.line, self.is_after_return) = (self.start + len + ending, self.line + 1, is_after_return);
    }

    /// Returns whether there was more input.
    fn refill(&mut self) -> io::Result<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => (),
                Err(error) => return Err(error),
                Ok(len) => {
                    (self.end, self.bytes_read) = (self.end + len, self.bytes_read + len as u64);
                    return Ok(len > 0);
                }
            }
        }
    }
}

impl<R: Read> Read for Source<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}

impl<R: Read> BufRead for Source<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.buffered().is_empty() {
            self.refill()?;
        }
        Ok(&self.buffered()[..self.allowance.min(self.end - self.start)])
    }

    fn consume(&mut self, len: usize) {
        self.line += self.buffered()[..len].iter().filter(|&&byte| byte == b'\n').count();
        (self.start, self.allowance) = (self.start + len, self.allowance.saturating_sub(len));
    }
}
