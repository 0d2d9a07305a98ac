//! Files of any length, whose entries are answered on all threads and kept in order. It knows no
//! problem.
//!
//! ```text
//! Inputs ─▶ a problem's reader ─▶ batches ─▶ any thread: answer, write ─▶ in order: consume
//! ```

mod answers;
mod batch_size;
mod batches;
mod inputs;

pub use answers::Answered;
pub(crate) use answers::{Answerer, answer_slice, answer_stream};
pub use batches::Entry;
pub(crate) use batches::{Batches, EntryReader};
pub use inputs::{InputError, Inputs};
