mod long_counts;
mod reading;
#[path = "../../../../unchoose/src/cover/samples.rs"]
mod samples;

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use unchoose::cover::{AlgorithmX, BigUint, BuildError, Builder, Format, Solver, read};
use unchoose::{Search, Stop, Verdict};

use samples::{Spec, dominoes, partitions};

fn solver(text: &str) -> Solver {
    Solver::new(read(text).unwrap().cover())
}

fn listed(solver: &Solver) -> (Vec<Vec<usize>>, Result<(), Stop>) {
    let mut solutions = Vec::new();
    let outcome = solver.for_each(|solution| solutions.push(solution.to_vec()));
    (solutions, outcome)
}

/// Every subset of the options that keeps to the rules as the manual gives them.
fn brute_force(spec: &Spec) -> Vec<Vec<usize>> {
    let primary = spec.bounds.len();
    let has_primary = |&option: &usize| spec.options[option].iter().any(|it| it.0 < primary);
    let keeps_to = |subset: &[usize], item: usize| {
        let entries = subset.iter().flat_map(|&option| &spec.options[option]);
        let colours = Vec::from_iter(entries.filter(|it| it.0 == item).map(|it| it.1));
        match spec.bounds.get(item) {
            Some(&(fewest, most)) => (fewest..=most).contains(&colours.len()),
            None => colours.len() < 2 || colours.iter().all(|it| it.is_some() && *it == colours[0]),
        }
    };
    let all = 0..spec.options.len();
    let subset = |bits: usize| Vec::from_iter(all.clone().filter(|it| bits >> it & 1 == 1));
    let mut subsets = Vec::from_iter((0..1 << all.len()).map(subset));
    subsets.retain(|it| it.iter().all(has_primary));
    subsets.retain(|it| (0..primary + spec.secondary).all(|item| keeps_to(it, item)));
    subsets.sort();
    subsets
}

/// `solutions` must be all of them.
fn check_cheapest(spec: &Spec, solver: &Solver, solutions: &[Vec<usize>]) {
    let cost = |options: &Vec<usize>| options.iter().map(|&it| u128::from(spec.costs[it])).sum();
    let best = solver.clone().threads(1).cheapest().proved().unwrap();
    assert_eq!(
        best.as_ref().map(|it| it.cost),
        solutions.iter().map(cost).min(),
        "{spec}"
    );
    assert!(
        best.iter()
            .all(|it| solutions.contains(&it.solution) && cost(&it.solution) == it.cost)
    );
    assert_eq!(solver.clone().threads(3).cheapest(), Verdict::Proved(best));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn both_solvers_agree_with_brute_force(seed: u64) {
        let spec = Spec::random(seed, 4, 10);
        let text = spec.to_string();
        let readable = AlgorithmX::new(read(&text).unwrap().cover());
        let mut in_order = Vec::from_iter(Search::new(readable.clone()).solutions(AlgorithmX::options));
        let solver = solver(&text);
        prop_assert_eq!(listed(&solver), (in_order.clone(), Ok(())));
        prop_assert_eq!(solver.first(), Ok(in_order.first().cloned()));
        prop_assert_eq!(solver.count(), Ok(in_order.len().into()));
        let any = solver.any().unwrap();
        prop_assert!(any.map_or(in_order.is_empty(), |any| in_order.contains(&any)));
        in_order.sort();
        prop_assert_eq!(&in_order, &brute_force(&spec), "{}", text);

        check_cheapest(&spec, &solver, &in_order);
        let least = Search::new(readable).best().so_far().map(|best| best.cost);
        prop_assert_eq!(solver.cheapest().so_far().map(|best| best.cost), least);
    }
}

#[test]
fn the_cheapest_of_many_is_found_and_is_the_same_on_threads() {
    let mut compared = 0;
    for seed in 0..100 {
        let spec = Spec::random(seed, 14, 60);
        let solver = solver(&spec.to_string());
        if let (solutions, Ok(())) = listed(&solver.clone().max_solutions(20_000)) {
            check_cheapest(&spec, &solver, &solutions);
            compared += solutions.len();
        }
    }
    assert!(compared > 50_000, "{compared}");
}

#[test]
fn ties_for_the_cheapest_do_not_depend_on_threads_in_a_long_search() {
    let size = 16;
    let names = |kind: char, count| String::from_iter((0..count).map(|it| format!("{kind}{it} ")));
    let mut text = [names('r', size), names('c', size), "| ".into()].concat();
    text += &[names('a', 2 * size), names('b', 2 * size)].concat();
    for square in 0..size * size {
        let (row, column) = (square / size, square % size);
        let cost = square * square % 23 / 4;
        text += &format!(
            "\nr{row} c{column} a{} b{} |{cost}",
            row + column,
            size + row - column
        );
    }
    let alone = solver(&text).threads(1).cheapest();
    for threads in 2..5 {
        assert_eq!(solver(&text).threads(threads).cheapest(), alone);
    }
}

#[test]
fn counts_are_exact_at_any_size() {
    // OEIS A004003 and A000110, and Fibonacci's numbers.
    let mut fibonacci = (BigUint::from(1u32), BigUint::from(1u32));
    for _ in 0..3000 {
        fibonacci = (fibonacci.1.clone(), fibonacci.0 + fibonacci.1);
    }
    let choose_50 = "50|x\n".to_string() + &"x\n".repeat(100);
    for (text, count) in [
        (dominoes(12, 12), "53060477521960000".to_string()),
        (partitions(10), "115975".into()),
        (dominoes(3000, 2), fibonacci.0.to_string()),
        (choose_50, "100891344545564193334812497256".into()),
    ] {
        for threads in [1, 3] {
            assert_eq!(
                solver(&text).threads(threads).count().unwrap().to_string(),
                count
            );
        }
    }
}

#[test]
fn a_list_and_its_limit_are_the_same_on_any_threads() {
    let text = partitions(9);
    let (all, _) = listed(&solver(&text).threads(1));
    assert_eq!(all.len(), 21_147);
    for (threads, limit) in [
        (1, 0),
        (1, 12_345),
        (2, 1),
        (2, 12_345),
        (4, 21_147),
        (4, 30_000),
    ] {
        let solver = solver(&text).threads(threads).max_solutions(limit as u64);
        let first = &all[..limit.min(all.len())];
        let ending = if limit <= all.len() {
            Err(Stop::Solutions)
        } else {
            Ok(())
        };
        assert!(listed(&solver) == (first.to_vec(), ending));
        assert_eq!(solver.work().solutions, first.len() as u64);
        assert_eq!(solver.count().map(drop), ending);

        let mut text = Vec::new();
        assert_eq!(
            solver.write(Format::Numbers, &mut text).is_ok(),
            ending.is_ok()
        );
        let line = |it| format!("{it:?}\n").replace(['[', ',', ']'], "");
        assert!(text == String::from_iter(first.iter().map(line)).as_bytes());
    }
}

#[test]
fn every_call_stops_when_it_is_told_to() {
    let solver = solver(&dominoes(40, 40)).threads(2);
    let soon = || solver.clone().control(&crate::cancelled_soon());
    assert_eq!(soon().count(), Err(Stop::Cancelled));
    assert_eq!(soon().for_each(|_| ()), Err(Stop::Cancelled));
    let late = solver.clone().timeout(Duration::ZERO);
    assert_eq!(late.first(), Err(Stop::Time));
    assert_eq!(late.estimate(1), Err(Stop::Time));
    assert_eq!(late.cheapest(), Verdict::Unproved(None, Stop::Time));
}

#[test]
fn a_search_for_the_cheapest_that_is_stopped_has_its_best_so_far() {
    // No bound sees that one of the odd number of items must take a dear option.
    let mut builder = Builder::new();
    builder.primary(0..41).unwrap();
    for one in 0..41 {
        builder.option_with([one], [], 7).unwrap();
        (0..one).for_each(|other| _ = builder.option([one, other]).unwrap());
    }
    let solver = Solver::new(&builder.build()).timeout(Duration::from_secs(1));
    let verdict = solver.threads(1).cheapest();
    assert!(matches!(verdict, Verdict::Unproved(Some(best), Stop::Time) if best.cost == 7));
}

#[test]
fn an_item_that_takes_many_options_is_estimated_and_bounded_well() {
    let costs = Vec::from_iter((0..100u128).map(|option| option * option * 7919 % 1000));
    let options = String::from_iter(costs.iter().map(|cost| format!("\nx |{cost}")));
    for (bounds, solutions) in [("99", 100.0), ("50", 1.0089e29), ("0:2", 5051.0)] {
        let solver = solver(&format!("{bounds}|x{options}")).threads(1);
        let cheapest = solver.cheapest().proved().unwrap().unwrap();
        let taken = costs.iter().sorted().take(bounds.parse().unwrap_or(0));
        assert_eq!(cheapest.cost, taken.sum());
        let estimate = solver.estimate(1).unwrap().solutions.value;
        assert!((estimate / solutions - 1.0).abs() < 0.05, "{estimate}");
    }
}

#[test]
fn any_finds_a_roster_whose_first_solution_is_out_of_reach() {
    let mut roster = Builder::new();
    let shifts = (0..14).cartesian_product(0..3);
    for (day, shift) in shifts.clone() {
        roster.primary_between(('s', day, shift), 2..=2).unwrap();
    }
    for nurse in 0..10 {
        roster.primary_between(('n', nurse, 0), 7..=10).unwrap();
        roster
            .secondary((0..14).map(|day| ('d', nurse, day)))
            .unwrap();
    }
    for ((day, shift), nurse) in shifts.cartesian_product(0..10) {
        roster
            .option([('s', day, shift), ('n', nurse, 0), ('d', nurse, day)])
            .unwrap();
    }
    let solver = Solver::new(&roster.build());
    let any = solver.clone().threads(1).any().unwrap().unwrap();
    let loads = any.iter().counts_by(|option| option % 10);
    assert!(any.len() == 84 && (0..10).all(|nurse| (7..=10).contains(&loads[&nurse])));
    assert_eq!(solver.threads(3).any(), Ok(Some(any)));
}

#[test]
fn a_large_sparse_problem_is_solved_without_recursion() {
    let size = 30_000;
    let mut builder = Builder::new();
    builder.primary(0..size).unwrap();
    for start in 0..size {
        for length in [2, 1] {
            builder.option(start..size.min(start + length)).unwrap();
        }
    }
    let first = Solver::new(&builder.build()).first().unwrap().unwrap();
    assert!(first.into_iter().eq((0..2 * size).step_by(4)));
}

#[test]
fn a_builder_that_refuses_something_stays_as_it_was() {
    let mut builder = Builder::with_colours();
    builder.secondary(["x"]).unwrap();
    builder.primary(["a"]).unwrap();
    assert_eq!(builder.primary(["x"]), Err(BuildError::DeclaredTwice("x")));
    assert_eq!(
        builder.primary_between("b", 0..=0),
        Err(BuildError::ZeroBound("b"))
    );
    assert_eq!(builder.option(["a", "b"]), Err(BuildError::Unknown("b")));
    assert_eq!(
        builder.option_with(["x"], [("x", 1)], 0),
        Err(BuildError::Repeated("x"))
    );
    assert_eq!(
        builder.option_with([], [("a", 1)], 0),
        Err(BuildError::ColouredPrimary("a"))
    );
    assert_eq!(builder.option(["x", "a"]), Ok(0));
    assert_eq!(listed(&Solver::new(&builder.build())).0, [[0]]);

    let nothing = Solver::new(&Builder::<u8>::new().build());
    assert_eq!(nothing.first(), Ok(Some(vec![])));
    assert_eq!(nothing.cheapest().so_far().map(|best| best.cost), Some(0));
}
