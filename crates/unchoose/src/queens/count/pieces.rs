//! How units are dealt into pieces, and pieces into shards. Checkpoints depend on both.

use std::fmt;
use std::str::FromStr;

use super::backend::{Slice, Task};
use super::split::Split;

/// No count has more pieces than this, which bounds the size of a checkpoint.
pub const MAX_PIECES: u32 = 1 << 20;

pub(super) fn count(split: &Split) -> u32 {
    split.units().min(MAX_PIECES.into()) as u32
}

/// The units are shuffled and dealt out like cards, so any run of pieces is a fair sample of the work.
pub(super) fn task(split: &Split, piece: u32) -> Task {
    let places = (u64::from(piece)..split.units()).step_by(count(split) as usize);
    let units = places.filter_map(|place| split.unit(shuffle(place, split.units())));
    Task { id: piece, slices: units.map(Slice::whole).collect() }
}

/// A fixed permutation of `0..len`: one of the next power of two, repeated until it lands in range.
pub(super) fn shuffle(mut place: u64, len: u64) -> u64 {
    let bits = len.next_power_of_two().ilog2();
    loop {
        for _ in 0..3 {
            place = place.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1) & ((1 << bits) - 1);
            place ^= place >> (bits / 2 + 1);
        }
        if place < len {
            return place;
        }
    }
}

/// One of several even shares of a count: the pieces whose number leaves `index` when divided by `of`.
///
/// As text it reads `5/1000`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    of: u32,
    index: u32,
}

/// Numbers that name no [`Shard`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K, with K from 1 to {MAX_PIECES} and I from 0 to K − 1")]
pub struct ShardError;

impl Shard {
    /// The whole count.
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// Share number `index`, counted from 0, `of` so many.
    ///
    /// # Errors
    /// Unless `index < of <= MAX_PIECES`.
    pub fn new(index: u32, of: u32) -> Result<Self, ShardError> {
        if index < of && of <= MAX_PIECES { Ok(Self { of, index }) } else { Err(ShardError) }
    }

    /// Which share this is.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shares there are.
    pub fn of(self) -> u32 {
        self.of
    }

    /// Whether a piece belongs to this share.
    pub fn holds(self, piece: u32) -> bool {
        piece % self.of == self.index
    }

    pub(super) fn pieces(self, all: u32) -> impl ExactSizeIterator<Item = u32> {
        (self.index..all).step_by(self.of as usize)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        let (index, of) = text.split_once('/').ok_or(ShardError)?;
        Self::new(index.parse().or(Err(ShardError))?, of.parse().or(Err(ShardError))?)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.of)
    }
}
