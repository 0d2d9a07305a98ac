//! The search that every problem runs on. It knows no problem in particular.

mod control;
mod dive;
mod estimate;
mod level;
mod observer;
mod pace;
mod parallel;
mod position;
mod problem;
mod random;
mod search;
mod stats;
mod stream;
pub(crate) mod threads;
mod undo_check;
mod walk;

pub use control::{Control, Stop};
#[cfg(feature = "queens")]
pub(crate) use estimate::Sample;
pub use estimate::{Estimate, Figure};
pub use observer::Observer;
pub use parallel::Parallel;
pub use position::{Position, PositionError};
pub use problem::Problem;
pub(crate) use random::Random;
pub use search::{Search, Solutions};
pub use stats::Stats;
pub use stream::map_in_order;
pub use threads::{MAX_THREADS, all_cores};
pub use undo_check::{UndoMistake, check_undo};
