//! Words traced through neighbouring cells of a letter grid, with no cell used twice.
//!
//! | To | Use |
//! | --- | --- |
//! | find one word, or all its paths | a [`Finder`], and a [`Search`](crate::Search) of its [`Trace`] |
//! | find every word of a list | [`Dictionary::find_in`] |
//! | score Boggle boards | [`Boggle`], and a [`BoardReader`] for a file of them |
//!
//! ```
//! use unchoose::words::{Case, Finder, Grid, Neighbours};
//!
//! let grid = Grid::read("ABCE/SFCS/ADEE", Case::Ignored)?;
//! let finder = Finder::new(&grid, Neighbours::Four);
//! assert_eq!(finder.find("see"), Some(vec![(1, 3), (2, 3), (2, 2)]));
//! assert_eq!(finder.find("abcb"), None);
//! # Ok::<(), unchoose::words::GridError>(())
//! ```

#[cfg(feature = "animation")]
mod animate;
mod boggle;
mod dictionary;
mod grid;
mod hunt;
mod letters;
mod read;
mod trace;
mod trie;

#[cfg(feature = "animation")]
pub use animate::animate;
pub use boggle::{Boggle, Score, Scorer, points};
pub use dictionary::{Dictionary, MAX_DICTIONARY_BYTES};
pub use grid::{Grid, MAX_CELLS, Neighbours};
pub use letters::Case;
pub use read::{BoardEntry, BoardReader, GridError};
pub use trace::{Finder, Trace};
