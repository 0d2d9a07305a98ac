//! One module for each command.

pub mod animate;
pub mod boggle;
pub mod completions;
pub mod cover;
pub mod gpu;
pub mod merge;
pub mod queens;
pub mod selections;
pub mod slurm;
pub mod sudoku;
pub mod words;
