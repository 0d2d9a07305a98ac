//! The entry that picks the search, and the printed forms.

use std::time::Duration;

use proptest::prelude::*;
use unchoose::queens::*;
use unchoose::{Control, Stop};

use crate::completion::{fits, random_board};
use crate::queens::images;
use crate::seeded;

fn stop_of<T>(outcome: Result<T, Error>) -> Result<T, Stop> {
    outcome.map_err(|error| {
        if let Error::Stopped(stop) = error {
            stop
        } else {
            panic!("{error}")
        }
    })
}

fn written(solver: &Solver, format: Format) -> String {
    let mut text = Vec::new();
    stop_of(solver.write(format, &mut text)).ok();
    String::from_utf8(text).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_search_that_it_picks_gives_the_same_answers(
        size in 0..=7usize, queens in 0..2usize, blocked in prop::sample::select(&[0, 0, 20][..]), seed: u64,
        method in prop::option::of(prop::sample::select(&[Method::Brute, Method::Sets, Method::Bitmask][..])),
        is_unique: bool, is_full: bool, limit in prop::option::of(0..12u64), threads in 1..4usize,
    ) {
        let board = random_board(size, queens, blocked, seed);
        let is_unique = is_unique && board.is_empty() && !is_full;
        let is_wanted = |columns: &Vec<usize>| fits(&board, columns) && (!is_unique || images(columns).first() == Some(columns));
        let all = Vec::from_iter(solutions(size).unwrap().filter(is_wanted));
        let most = limit.unwrap_or(u64::MAX);
        let expected = Vec::from_iter(all.iter().take(most as usize).cloned());
        let outcome = if (all.len() as u64) < most { Ok(all.len() as u128) } else { Err(Stop::Solutions) };

        let solver = if is_full { Solver::new(Given::Full([vec![vec![0, 1]], all.clone()].concat())) } else { Solver::new(&board) };
        let solver = method.into_iter().fold(solver.threads(threads).max_solutions(most), Solver::method);
        let solver = if is_unique { solver.unique() } else { solver };

        let mut listed = Vec::new();
        prop_assert_eq!(stop_of(solver.for_each(|columns| listed.push(columns.to_vec()))), outcome.map(drop));
        prop_assert_eq!(&listed, &expected);
        prop_assert_eq!(solver.work().solutions, expected.len() as u64);
        prop_assert_eq!(stop_of(solver.count()), outcome);
        prop_assert!(solver.any().unwrap().map_or(all.is_empty(), |any| all.contains(&any)));
        let rows = |columns: &Vec<usize>| draw(columns).into_iter().map(|row| row + "\n").collect::<String>();
        prop_assert_eq!(written(&solver, Format::Rows), Vec::from_iter(expected.iter().map(rows)).join("\n"));
    }
}

#[test]
fn every_format_reads_back() {
    let expected = Given::Full(solutions(6).unwrap().collect());
    for format in [
        Format::Rows,
        Format::Columns,
        Format::JsonLines,
        Format::Pretty,
        Format::Svg,
    ] {
        assert_eq!(
            read(&written(&Solver::new(6), format)).unwrap(),
            expected,
            "{format:?}"
        );
    }
}

#[test]
fn it_names_the_search_that_ran() {
    let kernel = |solver: Solver, run: fn(&Solver)| {
        run(&solver);
        Vec::from_iter(solver.work().kernels).join(" ")
    };
    let list: fn(&Solver) = |solver| solver.for_each(|_| ()).unwrap();
    assert_eq!(kernel(Solver::new(8), list), "bitmask");
    assert_eq!(kernel(Solver::new(12), list), "sweep");
    let count: fn(&Solver) = |solver| drop(solver.count());
    assert_eq!(
        kernel(Solver::new(random_board(11, 0, 5, 1)), count),
        "bitmask"
    );
    assert_eq!(
        kernel(Solver::new(random_board(8, 1, 0, 1)), list),
        "completion"
    );
    assert_eq!(
        kernel(Solver::new(read("1 3 0 2").unwrap()), list),
        "checker"
    );
    assert_eq!(
        kernel(Solver::new(1000), |solver| drop(solver.any())),
        "construction"
    );
    assert_eq!(
        kernel(Solver::new(12), |solver| drop(solver.count())),
        count::Kernel::fastest().to_string()
    );
}

#[test]
fn what_cannot_be_done_is_an_error() {
    assert!(matches!(
        Solver::new(random_board(8, 1, 0, 1)).unique().count(),
        Err(Error::NotEmpty)
    ));
    assert!(matches!(
        Solver::new(read("1 3 0 2").unwrap()).estimate(1),
        Err(Error::NoSearch)
    ));
    assert!(matches!(
        Solver::new(33).method(Method::Sets).count(),
        Err(Error::Size(_))
    ));
    assert!(matches!(Solver::new(usize::MAX).any(), Err(Error::Size(_))));
    assert!(matches!(
        Solver::new(10_001).write_any(Format::Rows, Vec::new()),
        Err(Error::TooLargeToDraw { .. })
    ));
    assert!(matches!(
        Solver::new(8).write(Format::Rows, &mut [0; 100][..]),
        Err(Error::Io(_))
    ));
}

#[test]
fn a_timeout_and_a_control_both_hold_in_either_order() {
    let soon = Duration::from_millis(10);
    for question in [Question::from(30), random_board(30, 1, 0, 1).into()] {
        let solver = || Solver::new(question.clone());
        assert_eq!(
            stop_of(solver().timeout(soon).control(&Control::new()).count()),
            Err(Stop::Time)
        );
        assert_eq!(
            stop_of(
                solver()
                    .control(&Control::new())
                    .timeout(soon)
                    .for_each(|_| ())
            ),
            Err(Stop::Time)
        );
        assert_eq!(
            stop_of(
                solver()
                    .control(&Control::new().timeout(soon))
                    .timeout(Duration::MAX)
                    .count()
            ),
            Err(Stop::Time)
        );
        assert_eq!(
            stop_of(solver().control(&crate::cancelled_soon()).count()),
            Err(Stop::Cancelled)
        );
    }
}

#[test]
fn a_stop_leaves_no_board_half_written() {
    struct Cancelling<'a>(&'a Control, usize);

    impl std::io::Write for Cancelling<'_> {
        fn write(&mut self, text: &[u8]) -> std::io::Result<usize> {
            self.0.cancel();
            self.1 += text.len();
            Ok(text.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let control = Control::new();
    let mut out = Cancelling(&control, 0);
    let solver = Solver::new(1000).control(&control);
    solver.write_any(Format::Rows, &mut out).unwrap();
    assert_eq!(out.1, 1000 * 1001);
}
