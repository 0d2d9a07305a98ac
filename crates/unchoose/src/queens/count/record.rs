//! The bytes of a checkpoint: a header, then one record for each finished piece.
//!
//! ```text
//! header  "unchoose-count\n\0"  version: u32  size: u32  shard: u32  of: u32  checksum: u32
//! record  piece: u32  sum: u128  checksum: u32
//! ```
//!
//! Numbers are little-endian. A checksum is the CRC-32 of the bytes before it in its header or
//! record. A record's also covers the header's fields first, so it is valid in no other count.

use super::{Entry, MAX_COUNT_SIZE, Shard};

const MAGIC: &[u8; 16] = b"unchoose-count\n\0";
pub(super) const VERSION: u32 = 1;
pub(super) const HEADER_BYTES: usize = 36;
pub(super) const RECORD_BYTES: usize = 24;
/// A disk writes whole sectors. Larger ones, and pages, are multiples of this.
const SECTOR_BYTES: usize = 512;

/// Which count a file belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Header {
    pub size: usize,
    pub shard: Shard,
}

pub(super) enum BadHeader {
    Foreign,
    Version(u32),
    Damaged,
}

impl Header {
    pub fn encode(self) -> Vec<u8> {
        let fields = [
            VERSION,
            self.size as u32,
            self.shard.index(),
            self.shard.of(),
        ]
        .map(u32::to_le_bytes);
        sealed(0, [MAGIC, fields.as_flattened()].concat())
    }

    /// Whether a crash could have left this file before some header was on the disk.
    pub fn is_torn(file: &[u8]) -> bool {
        let is_cut =
            file.len() < HEADER_BYTES && MAGIC.starts_with(&file[..file.len().min(MAGIC.len())]);
        is_cut || is_lost_header(file) || file.starts_with(&[0; HEADER_BYTES]) && !are_zeros(file)
    }

    /// Whether this header belongs where the file has only its start, or zeros.
    pub fn is_unwritten_in(self, file: &[u8]) -> bool {
        let Some((start, rest)) = file.split_at_checked(HEADER_BYTES) else {
            return self.encode().starts_with(file) || is_lost_header(file);
        };
        // A record is valid in no other count, so it shows whose file this is.
        let has_own_record = || {
            rest.chunks(RECORD_BYTES)
                .any(|record| self.records().decode(record).is_some())
        };
        is_lost_header(file) || are_zeros(start) && has_own_record()
    }

    pub fn decode(file: &[u8]) -> Result<Self, BadHeader> {
        let (words, _) = file
            .strip_prefix(MAGIC)
            .ok_or(BadHeader::Foreign)?
            .as_chunks();
        let [version, size, index, of, _] = words
            .first_chunk()
            .ok_or(BadHeader::Damaged)?
            .map(u32::from_le_bytes);
        if version != VERSION {
            return Err(BadHeader::Version(version));
        }
        let header = Self {
            size: size as usize,
            shard: Shard::new(index, of).or(Err(BadHeader::Damaged))?,
        };
        let is_sound = header.size <= MAX_COUNT_SIZE && file.starts_with(&header.encode());
        if is_sound {
            Ok(header)
        } else {
            Err(BadHeader::Damaged)
        }
    }

    pub fn records(self) -> Records {
        Records {
            seed: crc32fast::hash(&self.encode()[..HEADER_BYTES - 4]),
            shard: self.shard,
        }
    }
}

/// Writes and reads the records under one header.
#[derive(Debug, Clone, Copy)]
pub(super) struct Records {
    seed: u32,
    shard: Shard,
}

impl Records {
    pub fn encode(self, entry: Entry) -> Vec<u8> {
        sealed(
            self.seed,
            [&entry.piece.to_le_bytes()[..], &entry.sum.to_le_bytes()].concat(),
        )
    }

    pub fn decode(self, record: &[u8]) -> Option<Entry> {
        let (piece, rest) = record.split_first_chunk()?;
        let entry = Entry {
            piece: u32::from_le_bytes(*piece),
            sum: u128::from_le_bytes(*rest.first_chunk()?),
        };
        (self.encode(entry) == record && self.shard.holds(entry.piece)).then_some(entry)
    }
}

/// Whether the record at this place has nothing but zeros in one of its sectors.
pub(super) fn is_in_lost_sector(start: usize, record: &[u8]) -> bool {
    let (head, tail) = record.split_at(record.len().min(SECTOR_BYTES - start % SECTOR_BYTES));
    are_zeros(head) || !tail.is_empty() && are_zeros(tail)
}

/// The header is synced before any record is written, so a longer file of zeros is someone else's.
fn is_lost_header(file: &[u8]) -> bool {
    file.len() <= HEADER_BYTES && are_zeros(file)
}

fn are_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

fn sealed(seed: u32, mut bytes: Vec<u8>) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new_with_initial(seed);
    checksum.update(&bytes);
    bytes.extend(checksum.finalize().to_le_bytes());
    bytes
}
