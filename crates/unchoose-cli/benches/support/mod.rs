//! Races two sides in turn, with their answers checked.
//!
//! A peer is any program that prints its answer. If it prints a second number, that is taken as its
//! time in seconds, so that it may leave out its own start and reading.

use std::fs::{self, File};
use std::process::Command;
use std::time::Instant;

/// Each side runs up to this often, or until it has taken this long, and its best time counts.
const ROUNDS: usize = 7;
const ENOUGH_SECONDS: f64 = 20.0;

/// An answer, and the seconds that it took.
pub type Timed = (u128, f64);

pub fn run(program: &str, arguments: &[&str]) -> (String, f64) {
    let out = tempfile::NamedTempFile::new().unwrap();
    let state = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdout(File::create(&out).unwrap())
        .env("XDG_STATE_HOME", state.path());
    let started = Instant::now();
    let ended = command.output().unwrap();
    let seconds = started.elapsed().as_secs_f64();
    assert!(
        ended.status.success(),
        "{program} {arguments:?}: {}",
        String::from_utf8_lossy(&ended.stderr)
    );
    (fs::read_to_string(&out).unwrap(), seconds)
}

pub fn peer(program: &str, arguments: &[&str]) -> Timed {
    let (out, seconds) = run(program, arguments);
    let mut numbers = out.split_whitespace();
    (
        numbers.next().unwrap().parse().unwrap(),
        numbers.next().map_or(seconds, |own| own.parse().unwrap()),
    )
}

pub fn race(name: &str, sides: [&dyn Fn() -> Timed; 2]) {
    let mut best = [f64::INFINITY; 2];
    let mut spent = [0.0; 2];
    let mut answers = Vec::new();
    for side in (0..2 * ROUNDS).map(|turn| turn % 2) {
        if spent[side] < ENOUGH_SECONDS {
            let (answer, seconds) = sides[side]();
            best[side] = best[side].min(seconds);
            spent[side] += seconds;
            answers.push(answer);
        }
    }
    assert!(
        answers.iter().all(|&answer| answer == answers[0]),
        "{name}: the answers differ: {answers:?}"
    );
    println!(
        "{name}: {:.4} s against {:.4} s, ratio {:.3} (answer {})",
        best[0],
        best[1],
        best[0] / best[1],
        answers[0]
    );
}

pub fn arguments() -> Vec<String> {
    let arguments = std::env::args().skip(1);
    arguments.filter(|argument| argument != "--bench").collect()
}
