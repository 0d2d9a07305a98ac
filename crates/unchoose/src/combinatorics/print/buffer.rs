//! Text that is put together from short pieces.
//!
//! A copy of a fixed size is one instruction. So each piece is copied as a whole block, and the
//! next one overwrites the excess.

/// The most that any copy reaches past its text.
pub(super) const BLOCK: usize = 32;

/// Text that a [`Pen`] can write.
pub(super) trait Piece: Copy {
    /// Copies it to the start of `out`, which has a [`BLOCK`] to spare, and returns its length.
    fn copy_to(self, out: &mut [u8]) -> usize;
}

/// Up to seven bytes, with their number in the eighth.
#[derive(Clone, Copy)]
pub(super) struct Short(u64);

/// A text of any length, with its first block at hand.
#[derive(Clone, Copy)]
pub(super) struct Padded<'a> {
    text: &'a [u8],
    block: &'a [u8; BLOCK],
}

/// A growing text, with room after it.
#[derive(Default)]
pub(super) struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

/// Writes into room that is known to suffice. As a local value, its place stays in a register.
pub(super) struct Pen<'a> {
    room: &'a mut [u8],
    written: usize,
}

impl Buffer {
    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    #[inline(always)]
    pub fn padded(&self) -> Padded<'_> {
        Padded {
            text: self.text(),
            block: self.bytes.first_chunk().unwrap_or(&[0; BLOCK]),
        }
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Appends what `write` writes, which must be `most_bytes` at most.
    #[inline(always)]
    pub fn append(&mut self, most_bytes: usize, write: impl FnOnce(&mut Pen)) {
        let needed = self.len + most_bytes + BLOCK;
        if self.bytes.len() < needed {
            self.bytes.resize(needed, 0);
        }
        let mut pen = Pen {
            room: &mut self.bytes,
            written: self.len,
        };
        write(&mut pen);
        self.len = pen.written;
    }
}

impl Pen<'_> {
    #[inline(always)]
    pub fn put(&mut self, piece: impl Piece) {
        self.written += piece.copy_to(&mut self.room[self.written..]);
    }

    #[inline(always)]
    pub fn take_back(&mut self, bytes: usize) {
        self.written -= bytes;
    }
}

impl Short {
    pub const MOST_BYTES: usize = 7;

    pub fn new(text: &str) -> Self {
        let mut bytes = [text.len() as u8; 8];
        bytes[..Self::MOST_BYTES][..text.len()].copy_from_slice(text.as_bytes());
        Self(u64::from_le_bytes(bytes))
    }
}

impl Padded<'_> {
    pub fn len(&self) -> usize {
        self.text.len()
    }
}

impl Piece for Short {
    #[inline(always)]
    fn copy_to(self, out: &mut [u8]) -> usize {
        out[..8].copy_from_slice(&self.0.to_le_bytes());
        (self.0 >> 56) as usize
    }
}

impl Piece for Padded<'_> {
    #[inline(always)]
    fn copy_to(self, out: &mut [u8]) -> usize {
        if self.text.len() > BLOCK {
            return self.text.copy_to(out);
        }
        out[..BLOCK].copy_from_slice(self.block);
        self.text.len()
    }
}

impl Piece for &[u8] {
    #[inline(never)]
    fn copy_to(self, out: &mut [u8]) -> usize {
        out[..self.len()].copy_from_slice(self);
        self.len()
    }
}
