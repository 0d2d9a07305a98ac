//! Exact cover against a peer, or on one thread against two. Our time includes reading the file.

mod support;

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use support::{Timed, peer, race};
use unchoose::cover::{Format, Solver, read};

const USAGE: &str = "\
cargo bench --bench cover -- QUESTION PEER FILE...
PEER FILE prints its answer. With `threads` for PEER, it is one thread against two.
  visit      the number of solutions, each of which we visit
  write      the same, and we also print each
  count      the number of solutions, modulo 2^64
  cheapest   the least cost
  first      1 if there is a solution
  search     the same, and our time leaves out the reading";

struct Lines(u128);

impl Write for Lines {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let line_ends = |part: &[u8]| part.iter().map(|&it| u8::from(it == b'\n')).sum::<u8>();
        self.0 += text
            .chunks(128)
            .map(|it| u128::from(line_ends(it)))
            .sum::<u128>();
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn answer(question: &str, solver: &Solver) -> u128 {
    match question {
        "visit" => {
            let mut solutions = 0;
            let visited = solver.for_each(|solution| {
                black_box(solution);
                solutions += 1;
            });
            visited.map(|()| solutions).unwrap()
        }
        "write" => {
            let mut lines = Lines(0);
            solver.write(Format::Numbers, &mut lines).unwrap();
            lines.0
        }
        "count" => (solver.count().unwrap().iter_u64_digits().next()).map_or(0, u128::from),
        "cheapest" => solver.cheapest().proved().unwrap().unwrap().cost,
        "first" | "search" => solver.first().unwrap().is_some().into(),
        _ => panic!("{USAGE}"),
    }
}

fn ours(question: &str, path: &str, threads: usize) -> Timed {
    let mut started = Instant::now();
    let text = std::fs::read_to_string(path).unwrap();
    let file = read(&text).unwrap();
    if question == "search" {
        started = Instant::now();
    }
    let answer = answer(question, &Solver::new(file.cover()).threads(threads));
    (answer, started.elapsed().as_secs_f64())
}

fn main() {
    let arguments = support::arguments();
    let [question, rival, paths @ ..] = &arguments[..] else {
        return println!("{USAGE}");
    };
    for path in paths {
        let alone = || ours(question, path, 1);
        if rival == "threads" {
            race(path, [&alone, &|| ours(question, path, 2)]);
        } else {
            race(path, [&|| peer(rival, &[path]), &alone]);
        }
    }
}
