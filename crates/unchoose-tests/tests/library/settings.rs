//! What every call of every solver has in common.

use std::io::{repeat, sink};
use std::time::Duration;

use unchoose::combinatorics::{PrintError, Printer, combinations, permutations};
use unchoose::queens::{self, Format};
use unchoose::words::{Boggle, Case, Dictionary, Finder, Grid, Neighbours};
use unchoose::{Control, InputError, InputFormat, Inputs, Stop, sudoku};

use crate::completion::random_board;

fn inputs(text: &str) -> Inputs<'_> {
    let mut inputs = Inputs::new(InputFormat::Auto);
    inputs.push("text", text.as_bytes(), None);
    inputs
}

/// Whether each call succeeds, and its progress afterwards. Each gets a control of its own.
fn outcomes(new_control: fn() -> Control) -> Vec<(bool, f64)> {
    let mut outcomes = Vec::new();
    let mut call = |call: &dyn Fn(&Control) -> bool| {
        let control = new_control();
        outcomes.push((call(&control), control.progress()));
    };
    let ignore = |()| Ok::<_, InputError>(());

    let full = queens::read("1 3 0 2").unwrap();
    for question in [
        queens::Question::from(6),
        2.into(),
        random_board(9, 1, 0, 1).into(),
        full.into(),
    ] {
        let solver = |control: &Control| queens::Solver::new(question.clone()).control(control);
        call(&|control| solver(control).count().is_ok());
        call(&|control| solver(control).any().is_ok());
        call(&|control| solver(control).for_each(|_| ()).is_ok());
        call(&|control| solver(control).write(Format::Rows, sink()).is_ok());
        call(&|control| solver(control).write_any(Format::Rows, sink()).is_ok());
    }

    let text = "1.....2..3.....4";
    let puzzles = [text.parse().unwrap()];
    let solver = |control: &Control| sudoku::Solver::new().control(control);
    call(&|control| solver(control).solve(&puzzles[0]).is_ok());
    call(&|control| solver(control).count(&puzzles[0]).is_ok());
    call(&|control| solver(control).for_each(&puzzles[0], |_| ()).is_ok());
    call(&|control| solver(control).solve_all(&puzzles).is_ok());
    call(&|control| {
        solver(control)
            .solve_stream(inputs(text), |_, _| (), ignore)
            .is_ok()
    });

    let dictionary = Dictionary::read("tea", Case::Ignored).unwrap();
    let grids = [Grid::read("TE/XA", Case::Ignored).unwrap()];
    let finder = |control: &Control| Finder::new(&grids[0], Neighbours::Four).control(control);
    call(&|control| finder(control).find("tea").is_ok());
    call(&|control| finder(control).count("tea").is_ok());
    call(&|control| finder(control).words(&dictionary).is_ok());
    let boggle = |control: &Control| Boggle::new(&dictionary).control(control);
    call(&|control| boggle(control).score(&grids[0]).is_ok());
    call(&|control| boggle(control).words(&grids[0]).is_ok());
    call(&|control| boggle(control).score_all(&grids).is_ok());
    call(&|control| {
        boggle(control)
            .score_stream(inputs("te/xa"), |_, _| (), ignore)
            .is_ok()
    });

    let printer = |control: &Control| Printer::new(&permutations(0..3)).control(control);
    call(&|control| printer(control).write(sink()).is_ok());
    call(&|control| printer(control).write_samples(2, 1, sink()).is_ok());
    outcomes
}

#[test]
fn a_call_that_finishes_has_full_progress() {
    assert_eq!(
        outcomes(Control::new)
            .iter()
            .position(|&it| it != (true, 1.0)),
        None
    );
}

#[test]
fn a_call_that_is_stopped_already_does_not_start() {
    let expired = || Control::new().timeout(Duration::ZERO);
    assert_eq!(
        outcomes(expired).iter().position(|&it| it != (false, 0.0)),
        None
    );
}

#[test]
fn work_without_any_search_can_be_stopped_too() {
    let soon = Duration::from_millis(10);
    let huge = queens::Solver::new(100_000_000)
        .timeout(soon)
        .write_any(Format::Columns, sink());
    assert!(matches!(huge, Err(queens::Error::Stopped(Stop::Time))));

    let mut blank_lines = Inputs::new(InputFormat::Auto);
    blank_lines.push("endless", repeat(b'\n'), None);
    let outcome =
        sudoku::Solver::new()
            .timeout(soon)
            .solve_stream(blank_lines, |_, _| (), |()| Ok(()));
    assert!(matches!(outcome, Err(InputError::Stopped(Stop::Time))));
}

#[test]
fn a_line_that_would_not_fit_in_memory_is_refused() {
    let printer = Printer::new(&combinations(0..3, usize::MAX).repeating());
    assert!(matches!(printer.write(sink()), Err(PrintError::TooLong)));
    assert!(matches!(
        printer.write_samples(1, 1, sink()),
        Err(PrintError::TooLong)
    ));
    assert!(matches!(printer.estimate(), Err(PrintError::TooLong)));
    assert!(
        Printer::new(&combinations(0..3, usize::MAX))
            .write(sink())
            .is_ok()
    );
}
