//! A search that runs in the page, and says for itself what it does at each step.

mod frame;
mod input;
mod lesson;
mod log;
pub mod phrases;
mod run;
mod walker;

pub(crate) use super::page::Offer;
pub use frame::{Frame, Look, Row, Tile};
pub use input::{FieldError, Input};
pub use lesson::{Event, Lesson, Setup, Tally};
pub use run::{Open, Progress, Run};
