//! `unchoose._native`: the library as the modules in `python/unchoose` call it. They give it Python's
//! habits, its types and its docs.

mod convert;
mod cover;
mod page;
mod queens;
mod run;
mod search;
mod selections;
mod stream;
mod sudoku;
mod tuples;
mod watch;
mod words;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cover::Cover,
        page::Page,
        queens::{Board, Queens},
        search::{Search, SearchIterator},
        selections::{Batches, Selections},
        stream::Stream,
        sudoku::{Answers, Sudoku},
        watch::Snapshots,
        words::Letters,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn command(py: Python, launcher: Vec<PathBuf>, arguments: Vec<OsString>) {
        py.detach(|| unchoose_cli::main(Some(launcher), arguments))
    }
}
