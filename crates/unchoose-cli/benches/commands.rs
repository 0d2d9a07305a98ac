//! The whole command against a peer, or against itself, side by side and with the answers checked.
//!
//! A peer is any program that takes the arguments below and prints its answer. If it prints a
//! second number, that is taken as its time in seconds, so that it may leave out its own start and
//! reading.

use std::fs::{self, File};
use std::process::Command;
use std::time::Instant;

const USAGE: &str = "\
cargo bench --bench commands -- RACE
  count PEER N...               PEER N prints the number of solutions
  kernel PEER KERNEL N...       the same peer, against a count with that kernel
  list PEER N...                the same peer, against listing them all
  complete PEER FILE...         PEER FILE prints 1 if the board has a solution, otherwise 0
  sudoku PEER FILE...           PEER FILE prints the number of puzzles with a unique solution
  boggle PEER WORDS FILE...     PEER WORDS FILE prints the sum of the scores
  threads N...                  a count on one thread against two
  sudoku-threads FILE...        the same for Sudoku
  checkpoint N...               a count with a checkpoint against one without
  unique N...                   counting classes against counting all
  shards N...                   the slowest of 16 shards against their mean";

/// Each side runs up to this often, or until it has taken this long, and its best time counts.
const ROUNDS: usize = 7;
const ENOUGH_SECONDS: f64 = 20.0;

/// An answer, and the seconds that it took.
type Timed = (u128, f64);

fn run(program: &str, arguments: &[&str]) -> (String, f64) {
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

fn peer(program: &str, arguments: &[&str]) -> Timed {
    let (out, seconds) = run(program, arguments);
    let mut numbers = out.split_whitespace();
    (
        numbers.next().unwrap().parse().unwrap(),
        numbers.next().map_or(seconds, |own| own.parse().unwrap()),
    )
}

/// The answer is the sum of what each line of the output is worth.
fn ours(arguments: &[&str], threads: &str, worth: fn(&str) -> u128) -> Timed {
    let (out, seconds) = run(
        env!("CARGO_BIN_EXE_unchoose"),
        &[arguments, &["--threads", threads]].concat(),
    );
    (out.lines().map(worth).sum(), seconds)
}

fn first_number(line: &str) -> u128 {
    line.split('\t').next().unwrap().parse().unwrap()
}

fn is_unique(line: &str) -> u128 {
    line.ends_with("\tunique").into()
}

fn race(name: &str, sides: [&dyn Fn() -> Timed; 2]) {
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

fn shards(size: &str, whole: u128) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().to_str().unwrap();
    let mut best = [f64::INFINITY; 16];
    for (shard, round) in (0..3).flat_map(|round| (0..16).map(move |shard| (shard, round))) {
        let part = format!("{shard}/16");
        let file = format!("{folder}/{shard}-{round}.ckpt");
        let (_, seconds) = ours(
            &[
                "queens",
                size,
                "--count",
                "--shard",
                &part,
                "--checkpoint",
                &file,
            ],
            "1",
            first_number,
        );
        best[shard] = best[shard].min(seconds);
    }
    assert_eq!(ours(&["merge", folder], "1", first_number).0, whole);
    println!(
        "{size}: ratio {:.3}",
        best.into_iter().fold(0.0, f64::max) * 16.0 / best.iter().sum::<f64>()
    );
}

fn main() {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let fixed = match arguments.first().copied() {
        None => return println!("{USAGE}"),
        Some("boggle" | "kernel") => 3,
        Some("count" | "list" | "complete" | "sudoku") => 2,
        Some(_) => 1,
    };
    let (race_name, inputs) = arguments.split_at_checked(fixed).expect(USAGE);
    for &input in inputs {
        let count = |more: &[&str], threads| {
            ours(
                &[&["queens", input, "--count"], more].concat(),
                threads,
                first_number,
            )
        };
        let sudoku = |threads| ours(&["sudoku", input], threads, is_unique);
        let boards = |arguments: &[&str]| {
            ours(
                &[&["queens", "--format", "columns"], arguments].concat(),
                "1",
                |_| 1,
            )
        };
        match *race_name {
            ["count", program] => race(input, [&|| peer(program, &[input]), &|| count(&[], "1")]),
            ["kernel", program, kernel] => {
                let ours = || count(&["--kernel", kernel], "1");
                race(input, [&|| peer(program, &[input]), &ours]);
            }
            ["list", program] => race(input, [&|| boards(&[input]), &|| peer(program, &[input])]),
            ["complete", program] => race(
                input,
                [&|| peer(program, &[input]), &|| {
                    boards(&["--any", "--board", input])
                }],
            ),
            ["sudoku", program] => race(input, [&|| peer(program, &[input]), &|| sudoku("1")]),
            ["boggle", program, words] => {
                let score = || {
                    ours(
                        &["boggle", "--dictionary", words, "--file", input],
                        "1",
                        first_number,
                    )
                };
                race(input, [&|| peer(program, &[words, input]), &score]);
            }
            ["threads"] => race(input, [&|| count(&[], "1"), &|| count(&[], "2")]),
            ["sudoku-threads"] => race(input, [&|| sudoku("1"), &|| sudoku("2")]),
            ["checkpoint"] => {
                let saving = || {
                    count(
                        &[
                            "--checkpoint",
                            tempfile::NamedTempFile::new()
                                .unwrap()
                                .path()
                                .to_str()
                                .unwrap(),
                        ],
                        "2",
                    )
                };
                race(input, [&saving, &|| count(&[], "2")]);
            }
            ["unique"] => {
                // There are a few more classes than an eighth of the solutions.
                let classes = count(&["--unique"], "2").0;
                let all = count(&[], "2").0;
                assert!((all / 8..all / 8 + all / 1000).contains(&classes));
                let again = |(answer, seconds): Timed, wanted| {
                    ((answer == wanted).then_some(classes).unwrap(), seconds)
                };
                race(
                    input,
                    [&|| again(count(&["--unique"], "2"), classes), &|| {
                        again(count(&[], "2"), all)
                    }],
                );
            }
            ["shards"] => shards(input, count(&[], "2").0),
            _ => panic!("{USAGE}"),
        }
    }
}
