//! Letter grids, files of Boggle boards and lists of words, as people write them.

mod boards;
mod grid;
pub(super) mod list;
mod tiles;

pub use boards::BoardReader;
pub use grid::GridError;
