//! The search that every problem runs on. It knows no problem in particular.

mod check_interval;
mod control;
mod dive;
mod estimate;
pub(crate) mod jobs;
mod level;
mod observer;
mod parallel;
mod position;
mod problem;
mod random;
pub(crate) mod restarts;
mod search;
mod stats;
pub(crate) mod threads;
mod undo_check;
mod walk;

pub use control::{Control, Stop};
pub(crate) use estimate::Sample;
pub use estimate::{Estimate, Figure};
pub use observer::Observer;
pub use parallel::Parallel;
pub use position::{Position, PositionError};
pub use problem::Problem;
pub(crate) use random::Random;
pub use search::{Search, Solutions};
pub use stats::Stats;
pub use undo_check::{UndoMistake, check_undo};
