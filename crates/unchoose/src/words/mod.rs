//! Words in a letter grid: in straight lines, or traced through cells that touch, none of them twice.
//!
//! A [`Finder`] answers every question about the words in a [`Grid`], one at a time or a whole
//! [`Dictionary`]. [`Boggle`] scores boards by the rules of that game.
//!
//! ```
//! use unchoose::Square;
//! use unchoose::words::{Case, Finder, Grid, Neighbours};
//!
//! let grid = Grid::read("ABCE/SFCS/ADEE", Case::Ignored)?;
//! let finder = Finder::new(&grid, Neighbours::Four);
//! assert_eq!(finder.find("see")?.unwrap(), [(1, 3), (2, 3), (2, 2)].map(Square::from));
//! assert_eq!(finder.find("abcb")?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "animation")]
pub(crate) mod animate;
mod boggle;
mod dictionary;
mod error;
mod finder;
mod grid;
mod letters;
mod marked;
mod read;
mod straight;
mod trace;
mod trie;
mod trie_search;
mod written;

#[cfg(feature = "animation")]
pub use animate::animate;
pub use boggle::{Boggle, Score};
pub use dictionary::{Dictionary, MAX_DICTIONARY_BYTES};
pub use error::Error;
pub use finder::Finder;
use grid::MAX_CELLS;
pub use grid::{Grid, Neighbours};
pub use letters::Case;
pub use read::{BoardReader, GridError};
pub use trace::Trace;
