//! The library, through its public interface.

mod checkpoint;
mod combinatorics;
mod completion;
mod cover;
mod damage;
mod engine;
mod forms;
mod playground;
mod queens;
mod queens_counter;
mod queens_reading;
mod queens_solver;
mod recording;
mod samples;
mod settings;
mod streams;
mod subsets;
mod sudoku;
mod sudoku_generating;
mod sudoku_reading;
mod sudoku_sizes;
mod words;
mod words_reading;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A control that another thread cancels once the work is under way.
fn cancelled_soon() -> unchoose::Control {
    let control = unchoose::Control::new();
    let shared = control.clone();
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(50));
        shared.cancel();
    });
    control
}
