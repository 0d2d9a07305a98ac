//! Times rivals in turn, so that a change in the machine's speed hits all alike.

use std::time::Instant;

const ROUNDS: usize = 9;

/// Prints each rival's best time and its ratio to the first's. All must give `answer`.
pub fn race(title: &str, answer: u64, rivals: &[(&str, &dyn Fn() -> u64)]) {
    let mut best = vec![f64::INFINITY; rivals.len()];
    for _ in 0..ROUNDS {
        for ((name, run), best) in rivals.iter().zip(&mut best) {
            let started = Instant::now();
            assert_eq!(run(), answer, "{name} is wrong");
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    println!("{title}");
    for ((name, _), seconds) in rivals.iter().zip(&best) {
        println!(
            "  {name:<28} {:>9.2} ms {:>7.2}×",
            1000.0 * seconds,
            seconds / best[0]
        );
    }
}
