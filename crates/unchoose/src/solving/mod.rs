//! What the solvers of all problems have in common. It knows no problem.

mod forecast;
mod settings;
mod work;

pub use forecast::Forecast;
pub(crate) use settings::{Quota, Settings, settings};
pub use work::Work;
