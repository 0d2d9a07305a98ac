//! The first bytes of a checkpoint, which say what it belongs to.
//!
//! ```text
//! format 1  magic  1: u32  size: u32  shard: u32  of: u32  checksum: u32
//! format 2  magic  2: u32  kind: u32  shard: u32  of: u32  pieces: u32  input: u64  tree: u64
//!           name: 200 bytes  checksum: u32
//! format 3  magic  3: u32  size: u32  shard: u32  of: u32  placed: 32 u32  blocked: 32 u32
//!           checksum: u32
//! ```
//!
//! Numbers are little-endian. The checksum is the CRC-32 of the bytes before it.

use super::record::{RECORD_BYTES, Records, are_zeros, sealed};
use super::{CheckpointError, Kind, MAX_PIECES, SavedBoard, SavedSearch, Shard, Subject};
use crate::Square;

const MAGIC: &[u8; 16] = b"unchoose-count\n\0";
const FORMAT_1_BYTES: usize = 36;
const FORMAT_2_BYTES: usize = 256;
const FORMAT_3_BYTES: usize = FORMAT_1_BYTES + 2 * 4 * ROWS;
pub(super) const MOST_HEADER_BYTES: usize = FORMAT_3_BYTES;
/// A set of squares is kept as a mask of columns for each of so many rows.
const ROWS: usize = 32;
pub(super) const NAME_BYTES: usize = 200;
const KINDS: [Kind; 4] = [Kind::Count, Kind::Fold, Kind::Best, Kind::LargeCount];

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Header {
    pub subject: Subject,
    pub shard: Shard,
}

impl Header {
    pub(super) fn encode(&self) -> Vec<u8> {
        let start = |format: u32, word: u32| {
            let words = [format, word, self.shard.index(), self.shard.of()];
            [MAGIC, words.map(u32::to_le_bytes).as_flattened()].concat()
        };
        let bytes = match &self.subject {
            Subject::Board(board) if board.is_empty() => start(1, board.size as u32),
            Subject::Board(board) => {
                let mut bytes = start(3, board.size as u32);
                bytes.extend(board.masks());
                bytes
            }
            Subject::Search(search) => {
                let mut bytes = start(2, search.kind as u32);
                bytes.extend(search.pieces.to_le_bytes());
                bytes.extend(search.input.to_le_bytes());
                bytes.extend(search.tree.to_le_bytes());
                bytes.extend(search.name.bytes());
                bytes.resize(FORMAT_2_BYTES - 4, 0);
                bytes
            }
        };
        sealed(0, bytes)
    }

    pub(super) fn decode(file: &[u8]) -> Result<Self, CheckpointError> {
        let fields = file.strip_prefix(MAGIC).ok_or(CheckpointError::Foreign)?;
        let mut fields = Fields(fields);
        let header = match fields.word().ok_or(CheckpointError::Damaged(0))? {
            1 => fields.format_1(),
            2 => fields.format_2(),
            3 => fields.format_3(),
            later => return Err(CheckpointError::Version(later)),
        };
        let sound = header.filter(|header| file.starts_with(&header.encode()));
        sound.ok_or(CheckpointError::Damaged(0))
    }

    /// Whether a crash could have left this file before some header was on the disk.
    pub(super) fn is_torn(file: &[u8]) -> bool {
        let (magic, format) = file.split_at(file.len().min(MAGIC.len()));
        let length = match Fields(format).word() {
            Some(2) => FORMAT_2_BYTES,
            Some(3) => FORMAT_3_BYTES,
            _ => FORMAT_1_BYTES,
        };
        let is_cut = file.len() < length && MAGIC.starts_with(magic);
        let has_only_records = file.starts_with(&[0; FORMAT_1_BYTES]) && !are_zeros(file);
        is_cut || is_lost(file, MOST_HEADER_BYTES) || has_only_records
    }

    /// Whether this header belongs where the file has only its start, or zeros.
    pub(super) fn is_unwritten_in(&self, file: &[u8]) -> bool {
        let header = self.encode();
        let Some((start, rest)) = file.split_at_checked(header.len()) else {
            return header.starts_with(file) || are_zeros(file);
        };
        // A record is valid in no other run, so it shows whose file this is.
        let records = self.records();
        let mut places = rest.chunks(RECORD_BYTES);
        is_lost(file, header.len())
            || are_zeros(start) && places.any(|record| records.decode(record).is_some())
    }

    pub(super) fn records(&self) -> Records {
        let header = self.encode();
        Records {
            start: header.len(),
            seed: crc32fast::hash(&header[..header.len() - 4]),
            shard: self.shard,
            has_values: self.subject.kind() != Kind::Count,
        }
    }
}

impl SavedBoard {
    /// Its placed queens and its blocked squares, as format 3 has them.
    pub(crate) fn masks(&self) -> Vec<u8> {
        let masks = [&self.placed, &self.blocked].map(|squares| {
            let mut masks = [0u32; ROWS];
            for square in squares {
                masks[square.row] |= 1 << square.column;
            }
            masks.map(u32::to_le_bytes)
        });
        masks.as_flattened().as_flattened().into()
    }
}

/// The header is synced before any record is written, so a longer file of zeros is someone else's.
fn is_lost(file: &[u8], header_bytes: usize) -> bool {
    file.len() <= header_bytes && are_zeros(file)
}

/// The bytes that aren't read yet.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn format_1(&mut self) -> Option<Header> {
        let subject = Subject::Board(SavedBoard::empty(self.word()? as usize));
        let shard = self.shard()?;
        Some(Header { subject, shard })
    }

    fn format_2(&mut self) -> Option<Header> {
        let kind = *KINDS.get(self.word()? as usize)?;
        let shard = self.shard()?;
        let pieces = self.word().filter(|&pieces| pieces <= MAX_PIECES)?;
        let input = u64::from_le_bytes(self.take()?);
        let tree = u64::from_le_bytes(self.take()?);
        let name = self.take::<NAME_BYTES>()?;
        let name = str::from_utf8(&name).ok()?.trim_end_matches('\0').into();
        let subject = Subject::Search(SavedSearch {
            name,
            kind,
            pieces,
            input,
            tree,
        });
        Some(Header { subject, shard })
    }

    fn format_3(&mut self) -> Option<Header> {
        let size = self.word()? as usize;
        let shard = self.shard()?;
        let subject = Subject::Board(SavedBoard {
            size,
            placed: self.squares()?,
            blocked: self.squares()?,
        });
        Some(Header { subject, shard })
    }

    fn squares(&mut self) -> Option<Vec<Square>> {
        let mut squares = Vec::new();
        for row in 0..ROWS {
            let mask = self.word()?;
            let columns = (0..ROWS).filter(|column| mask >> column & 1 == 1);
            squares.extend(columns.map(|column| Square { row, column }));
        }
        Some(squares)
    }

    fn shard(&mut self) -> Option<Shard> {
        Shard::new(self.word()?, self.word()?).ok()
    }

    fn word(&mut self) -> Option<u32> {
        self.take().map(u32::from_le_bytes)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (field, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*field)
    }
}
