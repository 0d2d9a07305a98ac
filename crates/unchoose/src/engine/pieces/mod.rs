//! A tree cut into pieces that are the same in every process, and about as large as each other.

mod plan;
mod planner;
mod probe;
mod run;

pub(crate) use plan::Plan;
pub(crate) use planner::{Effort, PlanError, plan};
pub(crate) use run::PieceWalk;
