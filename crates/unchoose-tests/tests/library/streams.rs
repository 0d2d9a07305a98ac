//! Files and slices of puzzles, spread over threads.

use std::io::{self, Read};

use proptest::prelude::*;
use unchoose::sudoku::{self, Answer, Grid, Solver};
use unchoose::words::{self, Boggle, Case, Dictionary};
use unchoose::{InputError, InputFormat, Inputs};

use crate::seeded;
use crate::sudoku::random_puzzle;

/// An input's name, a line, and its answer.
type Row = (String, usize, Option<Answer>);

fn solved(inputs: Inputs, threads: usize) -> (Vec<Row>, Result<(), InputError>) {
    let mut rows = Vec::new();
    let outcome = Solver::new().threads(threads).solve_stream(
        inputs,
        |it, batch: &mut Vec<Row>| batch.push((it.input.into(), it.entry.line, it.answer)),
        |batch| {
            rows.extend(batch);
            Ok(())
        },
    );
    (rows, outcome)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_stream_answers_every_entry_in_order(
        files in prop::collection::vec(prop::collection::vec(0..9usize, 1..150), 1..4),
        threads in 1..5usize, most in prop::option::of(0..200usize),
    ) {
        let puzzles = Vec::from_iter((0..8).map(|seed| random_puzzle(9, 45, seed as usize % 2, seed)));
        let answers = Vec::from_iter(puzzles.iter().map(sudoku::solve));
        let line = |&number: &usize| puzzles.get(number).map_or("1".repeat(80), Grid::to_string) + "\n";
        let mut inputs = Inputs::new(InputFormat::Auto).max_entries(most.map_or(u64::MAX, |most| most as u64));
        let mut expected = Vec::new();
        for (file, numbers) in files.iter().enumerate() {
            inputs.push(&file.to_string(), io::Cursor::new(numbers.iter().map(line).collect::<String>()), None);
            expected.extend((1..).zip(numbers).map(|(line, &number)| (file.to_string(), line, answers.get(number).cloned())));
        }
        expected.truncate(most.unwrap_or(usize::MAX));
        let (rows, outcome) = solved(inputs, threads);
        prop_assert!(outcome.is_ok());
        prop_assert_eq!(rows, expected);
    }
}

#[test]
fn an_input_that_fails_is_named_after_the_answers_before_it() {
    struct Broken;

    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("no disk"))
        }
    }

    // So much that the reader expects more at once, and the failure falls inside a batch.
    let start = ".".repeat(81) + "\n" + &"# a comment\n".repeat(1000);
    let mut inputs = Inputs::new(InputFormat::Auto);
    inputs.push("good", "1.....2..3.....4".as_bytes(), None);
    inputs.push("bad", start.as_bytes().chain(Broken), None);
    let (rows, outcome) = solved(inputs, 3);
    assert_eq!(rows.len(), 2);
    assert_eq!(outcome.unwrap_err().to_string(), "can't read bad: no disk");
}

#[test]
fn a_slice_of_boards_is_scored_in_order() {
    let dictionary = Dictionary::read("tea\neat\nate\ntee\n", Case::Ignored).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let mut board = || String::from_iter((0..4).map(|_| random.choice(['t', 'e', 'a']).unwrap()));
    let boards = Vec::from_iter(
        (0..3000).map(|_| words::Grid::read_boggle(&board(), Case::Ignored).unwrap()),
    );
    let boggle = Boggle::new(&dictionary).threads(3);
    let one_by_one = Vec::from_iter(boards.iter().map(|board| boggle.score(board).unwrap()));
    assert_eq!(boggle.score_all(&boards).unwrap(), one_by_one);
    assert_eq!(boggle.score_all(&[]).unwrap(), []);
}
