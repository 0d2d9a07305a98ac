//! The records that follow a checkpoint's header.
//!
//! ```text
//! record  piece: u32  sum: u128  checksum: u32
//! ```
//!
//! Numbers are little-endian. The checksum is the CRC-32 of the header's fields and then the
//! record's, so it is valid in no other run.
//!
//! A piece of a plain count is one record. Any other result is a *value* of some bytes. They fill
//! the sums of records whose piece has its top bit set, and a last record has their length and
//! CRC-32.

use super::{CheckpointError, Entry, MAX_PIECES, Shard};

pub(super) const RECORD_BYTES: usize = 24;
const SUM_BYTES: usize = 16;
const MORE_FOLLOWS: u32 = 1 << 31;
/// A disk writes whole sectors. Larger ones, and pages, are multiples of this.
const SECTOR_BYTES: usize = 512;
/// Every piece, and room for lost pages and for pieces that two writers have both done.
const MOST_BYTES_OF_SUMS: usize = 4 * RECORD_BYTES * MAX_PIECES as usize;

/// Writes and reads the records under one header.
#[derive(Debug, Clone, Copy)]
pub(super) struct Records {
    /// The length of the header.
    pub start: usize,
    pub seed: u32,
    pub shard: Shard,
    pub has_values: bool,
}

/// A finished piece of any run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Finished {
    pub entry: Entry,
    /// Empty in a count.
    pub value: Vec<u8>,
}

impl Finished {
    pub fn with_value(piece: u32, value: Vec<u8>) -> Self {
        let sum = (value.len() as u128) << 32 | u128::from(crc32fast::hash(&value));
        let entry = Entry { piece, sum };
        Self { entry, value }
    }

    /// The piece whose last record is `entry`, if the records before it have its whole value.
    fn of_records(entry: Entry, before: &[u8]) -> Option<Self> {
        let length = usize::try_from(entry.sum >> 32).ok()?;
        let padded = length.checked_next_multiple_of(SUM_BYTES)?;
        let value = &before[before.len().checked_sub(padded)?..][..length];
        Some(Self::with_value(entry.piece, value.into())).filter(|whole| whole.entry == entry)
    }
}

impl From<Entry> for Finished {
    fn from(entry: Entry) -> Self {
        let value = Vec::new();
        Self { entry, value }
    }
}

impl Records {
    /// A longer file is damaged.
    pub fn most_bytes(self) -> usize {
        if self.has_values {
            usize::MAX
        } else {
            self.start + MOST_BYTES_OF_SUMS
        }
    }

    pub fn write(self, Finished { entry, value }: &Finished, bytes: &mut Vec<u8>) {
        for part in value.chunks(SUM_BYTES) {
            let mut sum = [0; SUM_BYTES];
            sum[..part.len()].copy_from_slice(part);
            bytes.extend(self.encode(Entry {
                piece: entry.piece | MORE_FOLLOWS,
                sum: u128::from_le_bytes(sum),
            }));
        }
        bytes.extend(self.encode(*entry));
    }

    /// The pieces that a crash has neither torn nor lost, and where the last whole record ends.
    pub fn read(self, file: &[u8]) -> Result<(Vec<Finished>, usize), CheckpointError> {
        let written = file.iter().rposition(|&byte| byte != 0).unwrap_or(0);
        let mut finished = Vec::new();
        let mut value = Vec::new();
        let mut length = self.start;
        let starts = (self.start..).step_by(RECORD_BYTES);
        for (start, record) in starts.zip(file[self.start..].chunks(RECORD_BYTES)) {
            let end = start + RECORD_BYTES;
            let entry = match self.decode(record) {
                _ if end > self.most_bytes() => return Err(CheckpointError::Damaged(start)),
                Some(entry) => entry,
                None if end > written || is_in_lost_sector(start, record) => continue,
                None => return Err(CheckpointError::Damaged(start)),
            };
            length = end;
            if !self.has_values {
                finished.push(entry.into());
            } else if entry.piece & MORE_FOLLOWS != 0 {
                value.extend(entry.sum.to_le_bytes());
            } else {
                finished.extend(Finished::of_records(entry, &std::mem::take(&mut value)));
            }
        }
        Ok((finished, length))
    }

    pub fn decode(self, record: &[u8]) -> Option<Entry> {
        let (piece, rest) = record.split_first_chunk()?;
        let entry = Entry {
            piece: u32::from_le_bytes(*piece),
            sum: u128::from_le_bytes(*rest.first_chunk()?),
        };
        let is_own = self.shard.holds(entry.piece & !MORE_FOLLOWS);
        (is_own && self.encode(entry) == record).then_some(entry)
    }

    fn encode(self, entry: Entry) -> Vec<u8> {
        sealed(
            self.seed,
            [&entry.piece.to_le_bytes()[..], &entry.sum.to_le_bytes()].concat(),
        )
    }
}

/// Whether the record at this place has nothing but zeros in one of its sectors.
fn is_in_lost_sector(start: usize, record: &[u8]) -> bool {
    let (head, tail) = record.split_at(record.len().min(SECTOR_BYTES - start % SECTOR_BYTES));
    are_zeros(head) || !tail.is_empty() && are_zeros(tail)
}

pub(super) fn are_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

pub(super) fn sealed(seed: u32, mut bytes: Vec<u8>) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new_with_initial(seed);
    checksum.update(&bytes);
    bytes.extend(checksum.finalize().to_le_bytes());
    bytes
}
