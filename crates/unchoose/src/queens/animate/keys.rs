//! The sets of [`Sets`], and the key that a square has in each.

use crate::Square;
use crate::queens::Sets;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Set {
    Columns,
    Differences,
    Sums,
    /// Takes the place of the last two, and lives in the set of differences.
    Distances,
}

impl Set {
    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Differences => "row − col",
            Self::Sums => "row + col",
            Self::Distances => "|row − col|",
        }
    }

    pub fn key(self, Square { row, column }: Square) -> isize {
        let row = row as isize;
        let column = column as isize;
        match self {
            Self::Columns => column,
            Self::Differences => row - column,
            Self::Sums => row + column,
            Self::Distances => (row - column).abs(),
        }
    }

    pub fn has_key_of(self, square: Square, sets: &Sets) -> bool {
        let key = self.key(square);
        match self {
            Self::Columns => sets.used_columns.contains(&(key as usize)),
            Self::Sums => sets.used_sums.contains(&(key as usize)),
            Self::Differences | Self::Distances => sets.used_differences.contains(&key),
        }
    }

    /// Ascending.
    pub fn keys_in(self, sets: &Sets) -> Vec<isize> {
        let mut keys: Vec<isize> = match self {
            Self::Columns => sets.used_columns.iter().map(|&key| key as isize).collect(),
            Self::Sums => sets.used_sums.iter().map(|&key| key as isize).collect(),
            Self::Differences | Self::Distances => sets.used_differences.iter().copied().collect(),
        };
        keys.sort_unstable();
        keys
    }
}

pub fn signed(key: isize) -> String {
    key.to_string().replace('-', "−")
}
