use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use unchoose::queens::count::{Counter, Kernel};
use unchoose::queens::{self, *};
use unchoose::{Search, check_undo};

use crate::seeded;

/// OEIS A000170 and A002562, for sizes from 0.
const ALL: [u128; 16] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596, 2_279_184,
];
const CLASSES: [u128; 16] = [
    1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752, 285_053,
];

pub fn list<P: Queens<Choice: Clone + Send + Sync> + Clone + Send>(
    problem: P,
    threads: usize,
) -> Vec<Vec<usize>> {
    let mut boards = Vec::new();
    Search::new(problem)
        .threads(threads)
        .for_each(|it| boards.push(it.columns().to_vec()))
        .unwrap();
    boards
}

/// The different boards that quarter turns and a mirror make of a solution.
pub fn images(columns: &[usize]) -> BTreeSet<Vec<usize>> {
    let turned = |board: &Vec<usize>| {
        (0..board.len())
            .map(|row| board.iter().rev().position(|&at| at == row))
            .collect()
    };
    let turns = std::iter::successors(Some(columns.to_vec()), turned).take(4);
    turns
        .flat_map(|board| [board.iter().rev().copied().collect(), board])
        .collect()
}

#[test]
fn every_method_lists_the_same_solutions_in_order() {
    for (size, threads) in (0..=8).flat_map(|size| [(size, 1), (size, 3)]) {
        let board = Board::new(size).unwrap();
        let expected = Vec::from_iter(solutions(size).unwrap());
        assert_eq!(expected.len() as u128, ALL[size]);
        assert!(expected.is_sorted_by(|one, next| one < next));
        assert!(
            expected
                .iter()
                .all(|columns| columns.len() == size && check(columns).is_ok())
        );
        assert_eq!(list(Brute::new(&board), threads), expected);
        assert_eq!(list(Sets::new(&board), threads), expected);
        assert_eq!(list(Bitmask::<u8>::new(&board).unwrap(), threads), expected);
    }
}

#[test]
fn the_tree_has_the_published_number_of_nodes() {
    // OEIS A319283.
    for (size, nodes) in [1, 2, 3, 6, 17, 54, 153, 552, 2057, 8394, 35_539]
        .into_iter()
        .enumerate()
    {
        let mut search = Search::new(Bitmask::<u32>::new(&Board::new(size).unwrap()).unwrap());
        search.count().unwrap();
        assert_eq!(search.stats().nodes, nodes);
    }
}

#[test]
fn every_method_undoes_its_choices() {
    let board = Board::new(6).unwrap();
    check_undo(Brute::new(&board), 5000).unwrap();
    check_undo(Sets::new(&board), 5000).unwrap();
    check_undo(Bitmask::<u32>::new(&board).unwrap(), 5000).unwrap();
    check_undo(Unique::new(6, Bitmask::<u32>::new).unwrap(), 5000).unwrap();
}

#[test]
fn every_kernel_counts_right() {
    for (kernel, size) in
        Kernel::available().flat_map(|kernel| (0..ALL.len()).map(move |size| (kernel, size)))
    {
        let counter = Counter::new(size)
            .unwrap()
            .kernel(kernel)
            .unwrap()
            .threads(1 + size % 3);
        assert_eq!(
            counter.count().unwrap(),
            ALL[size],
            "{kernel} at size {size}"
        );
    }
}

#[test]
fn an_estimate_of_a_count_is_exact_when_small_and_close_when_not() {
    let estimate = |size| Counter::new(size).unwrap().estimate(1).unwrap().solutions;
    for (size, &all) in ALL[..=12].iter().enumerate() {
        assert_eq!(
            estimate(size),
            unchoose::Figure {
                value: all as f64,
                error: 0.0
            }
        );
    }
    let sampled = Counter::new(23)
        .unwrap()
        .estimate_within(1, Duration::from_secs(1))
        .unwrap()
        .solutions;
    assert!(
        sampled.error > 0.0 && (sampled.value - 24_233_937_684_440.0).abs() < 5.0 * sampled.error,
        "{sampled}"
    );
}

#[test]
fn sizes_past_a_limit_are_errors() {
    let too_large = |size, max| Some(SizeError { size, max });
    assert_eq!(queens::count(33).err(), too_large(33, 32));
    assert_eq!(solve(16).err(), too_large(16, 15));
    assert_eq!(solutions(usize::MAX).err(), too_large(usize::MAX, 128));
    assert_eq!(
        Bitmask::<u32>::new(&Board::new(33).unwrap()).err(),
        too_large(33, 32)
    );
    assert_eq!(
        construct(100_000_001).err(),
        too_large(100_000_001, 100_000_000)
    );
}

#[test]
fn symmetry_classes_match_the_published_counts() {
    for (size, &classes) in CLASSES.iter().enumerate() {
        assert_eq!(count_unique(size), Ok(classes));
    }
}

#[test]
fn the_classes_cover_every_solution_once() {
    for size in 0..=10 {
        let smallest = list(Unique::new(size, Bitmask::<u32>::new).unwrap(), 2);
        assert_eq!(
            smallest,
            Vec::from_iter(
                solutions(size)
                    .unwrap()
                    .filter(|it| images(it).first() == Some(it))
            )
        );
        assert_eq!(smallest.len() as u128, CLASSES[size]);
        assert_eq!(
            smallest
                .iter()
                .map(|board| images(board).len() as u128)
                .sum::<u128>(),
            ALL[size]
        );
        if size == 8 {
            assert_eq!(
                smallest
                    .iter()
                    .filter(|board| images(board).len() == 4)
                    .count(),
                1
            );
        }
    }
}

#[test]
fn the_construction_solves_every_size_that_has_a_solution() {
    for size in (0..=2000).chain([1_000_004, 1_000_005]) {
        let columns: Option<Vec<usize>> = construct(size).unwrap().map(Iterator::collect);
        assert_eq!(columns.is_none(), size == 2 || size == 3);
        assert!(
            columns.is_none_or(|columns| columns.len() == size && check(&columns).is_ok()),
            "size {size}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_checker_agrees_with_comparing_every_pair(columns in prop::collection::vec(0..6usize, 0..6)) {
        let attack = |one: usize, other: usize| [0, other - one].contains(&columns[one].abs_diff(columns[other]));
        let is_peaceful = (0..columns.len()).all(|other| (0..other).all(|one| !attack(one, other)));
        match check(&columns) {
            Ok(()) => prop_assert!(is_peaceful && columns.iter().all(|&column| column < columns.len())),
            Err(Flaw::OffBoard(queen)) => prop_assert!(columns[queen.row] >= columns.len()),
            Err(Flaw::Attack(Attack { first, second, .. })) => prop_assert!(attack(first.row, second.row)),
        }
    }
}
