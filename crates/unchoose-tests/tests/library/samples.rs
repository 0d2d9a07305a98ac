//! Draws, and all else that a seed fixes.

use itertools::Itertools;
use proptest::prelude::*;
use unchoose::combinatorics::{Kind, Selections, combinations, permutations, subsets};
use unchoose::queens::{Board, Completer};
use unchoose::sudoku::{self, Answer, Grid};

use crate::seeded;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_result_is_drawn_equally_often(
        items in prop::collection::vec(0..5u8, 0..8), length in 0..5usize, is_ordered: bool, repeats: bool, seed: u64,
    ) {
        let kind = if is_ordered { Kind::Permutations } else { Kind::Combinations };
        let ours = Selections::new(kind, items, length).distinct();
        let ours = if repeats { ours.repeating() } else { ours };
        assert_uniform(&ours.iter().collect_vec(), ours.samples(seed));
        let shuffled = ours.samples_without_replacement(seed);
        prop_assert!(shuffled.sorted().eq(ours.iter().sorted()));
    }

    #[test]
    fn so_is_every_subset(items in prop::collection::vec(0..8u8, 0..7), fewest in 0..4usize, most in 0..8usize, seed: u64) {
        let ours = subsets(items).sizes(fewest..=most).distinct();
        assert_uniform(&ours.iter().collect_vec(), ours.samples(seed));
        let shuffled = ours.samples_without_replacement(seed);
        prop_assert!(shuffled.sorted().eq(ours.iter().sorted()));
    }
}

fn assert_uniform(results: &[Vec<u8>], draws: impl Iterator<Item = Vec<u8>>) {
    let draws = draws.take(100 * results.len().max(1)).counts();
    assert!(draws.keys().sorted().eq(results.iter().sorted()));
    let squares = draws.values().map(|&count| (count as f64 - 100.0).powi(2));
    let chi_squared = squares.sum::<f64>() / 100.0;
    let freedom = results.len() as f64;
    assert!(
        chi_squared <= freedom + 7.0 * freedom.sqrt() + 5.0,
        "{chi_squared} for {freedom} results"
    );
}

#[test]
fn without_replacement_each_place_has_every_result_equally_often() {
    let ours = subsets(0..5u8);
    for place in [0, 20, 31] {
        let draw = |seed| ours.samples_without_replacement(seed).nth(place).unwrap();
        assert_uniform(&ours.iter().collect_vec(), (0..).map(draw));
    }
}

#[test]
fn a_few_of_many_are_drawn_equally_often() {
    let draws = permutations(0..24)
        .length(2)
        .samples(1)
        .take(24 * 23 * 200)
        .counts();
    assert!(draws.len() == 24 * 23 && draws.values().all(|count| (140..260).contains(count)));
}

#[test]
fn large_draws_are_results() {
    let one_repeated = Vec::from_iter((0..100_000).chain([0]));
    let all_repeated = Vec::from_iter((0..20_000).map(|item| item / 2));
    let few_kinds = Vec::from_iter((0..90_000).map(|item| item / 30_000));
    for items in [one_repeated, all_repeated, few_kinds] {
        for length in [1, 1000, items.len() / 2, items.len() - 1, items.len()] {
            for kind in [Kind::Combinations, Kind::Permutations] {
                let ours = Selections::new(kind, items.clone(), length).distinct();
                assert!(
                    ours.shape().contains(&ours.samples(1).next().unwrap()),
                    "{length} of {}",
                    items.len()
                );
            }
        }
    }
}

fn first<K>(ours: Selections<char, K>, seed: u64) -> String {
    String::from_iter(ours.samples(seed).next().unwrap())
}

#[test]
fn seeds_give_the_same_draws_in_every_release() {
    let letters = || "mississippi".chars();
    let draws = [
        first(permutations('a'..='h'), 1),
        first(permutations('a'..='h'), 1 | 1 << 63),
        first(permutations('a'..='z').length(6).repeating(), 1),
        first(combinations('a'..='z', 3), 1),
        first(combinations('a'..='c', 6).repeating(), 1),
        first(permutations(letters()).length(8).distinct(), 1),
        first(combinations(letters(), 6).distinct(), 1),
        String::from_iter(subsets('a'..='h').samples(1).next().unwrap()),
        String::from_iter(
            subsets('a'..='f')
                .samples_without_replacement(1)
                .last()
                .unwrap(),
        ),
    ];
    assert_eq!(
        draws.join(" "),
        "gacbedhf cbeaghfd vtctep etv aaaaab piimspis miiisp adfgh acde"
    );
}

#[test]
fn shuffled_searches_give_the_same_solutions_in_every_release() {
    let mut board = Board::new(100).unwrap();
    board.block((0, 0)).unwrap();
    assert_eq!(
        Completer::new(&board).any().unwrap().unwrap()[..8],
        [12, 5, 89, 69, 82, 79, 65, 55]
    );
    let given = |cell: usize| {
        if cell * cell % 101 % 6 < 2 {
            (cell / 16 % 4 * 4 + cell / 64 + cell) % 16 + 1
        } else {
            0
        }
    };
    let puzzle = Grid::new(&(0..256).map(|cell| given(cell) as u8).collect_vec()).unwrap();
    let Answer::Multiple(solution) = sudoku::solve(&puzzle) else {
        panic!()
    };
    assert_eq!(
        &solution.to_string()[224..],
        "CDEF312B456789AGG123456789ABCDEF"
    );
}
