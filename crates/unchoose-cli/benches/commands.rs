//! The whole command against a peer, or against itself, side by side and with the answers checked.

mod support;

use support::{Timed, peer, race, run};
use unchoose::sudoku::{Answer, solve};

const USAGE: &str = "\
cargo bench --bench commands -- RACE
  count PEER N...               PEER N prints the number of solutions
  kernel PEER KERNEL N...       the same peer, against a count with that kernel
  list PEER N...                the same peer, against listing them all
  complete PEER FILE...         PEER FILE prints 1 if the board has a solution, otherwise 0
  sudoku PEER FILE...           PEER FILE prints the number of puzzles with a unique solution
  boggle PEER WORDS FILE...     PEER WORDS FILE prints the sum of the scores
  generate PEER N...            PEER N prints N puzzles of 9×9, one a line
  threads N...                  a count on one thread against two
  sudoku-threads FILE...        the same for Sudoku
  sudoku-count FILE...          the same for counting a Sudoku's solutions
  checkpoint N...               a count with a checkpoint against one without
  unique N...                   counting classes against counting all
  shards N...                   the slowest of 16 shards against their mean";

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

/// The answer is the number of printed puzzles that have just one solution.
fn unique_puzzles(program: &str, arguments: &[&str]) -> Timed {
    let (out, seconds) = run(program, arguments);
    let is_unique = |line: &&str| matches!(solve(&line.parse().unwrap()), Answer::Unique(_));
    (out.lines().filter(is_unique).count() as u128, seconds)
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
    let arguments = support::arguments();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let fixed = match arguments.first().copied() {
        None => return println!("{USAGE}"),
        Some("boggle" | "kernel") => 3,
        Some("count" | "list" | "complete" | "sudoku" | "generate") => 2,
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
            ["generate", program] => {
                let arguments = ["sudoku", "--generate", input, "--threads", "1"];
                let ours = || unique_puzzles(env!("CARGO_BIN_EXE_unchoose"), &arguments);
                race(input, [&|| unique_puzzles(program, &[input]), &ours]);
            }
            ["sudoku-count"] => {
                let count = |threads| ours(&["sudoku", input, "--count"], threads, first_number);
                race(input, [&|| count("1"), &|| count("2")]);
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
