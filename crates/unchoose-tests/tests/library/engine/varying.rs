//! Choices that differ from one call to the next.

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use proptest::prelude::*;
use unchoose::checkpoint::LongRunError;
use unchoose::{PositionError, Problem, Search, Sequence, Stop, check_undo};

use super::model::{Tree, big_tree, crews, expected, trees};
use crate::seeded;

/// Gives its choices in a new order each time, from an iterator that no other thread may have.
#[derive(Debug, Clone)]
struct Shuffled<'a>(Tree, &'a AtomicU64);

impl Problem for Shuffled<'_> {
    type Choice = u64;
    type Choices = Box<dyn Iterator<Item = u64>>;
    type Undo = Rc<()>;

    fn is_solution(&self) -> bool {
        self.0.is_solution()
    }
    fn choices(&self) -> Self::Choices {
        let mut choices = Vec::from_iter(self.0.choices());
        fastrand::Rng::with_seed(self.1.fetch_add(1, Relaxed)).shuffle(&mut choices);
        Box::new(std::iter::from_fn(move || choices.pop()))
    }
    fn choose(&mut self, child: u64) -> Rc<()> {
        self.0.choose(child);
        Rc::new(())
    }
    fn unchoose(&mut self, _: Rc<()>) {
        self.0.unchoose(());
    }
}

fn sorted(mut ids: Vec<u64>) -> Vec<u64> {
    ids.sort_unstable();
    ids
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_mix_of_runs_and_stops_sees_each_solution_once(
        tree in trees(8),
        head_start in 0..200u64,
        turns in prop::collection::vec((crews(), 1..2000u64, 0..3), 0..6),
        last in crews(),
    ) {
        let (solutions, nodes) = expected(&tree, usize::MAX);
        let calls = AtomicU64::new(0);
        let mut found = Vec::new();
        let mut search = Search::new(Shuffled(tree, &calls)).max_nodes(head_start);
        let _ = search.for_each(|it| found.push(it.0.id()));
        let mut search = search.threads(1);
        for (crew, nodes, way) in turns {
            search = search.threads(crew.threads).max_nodes(nodes);
            search = crew.seed.into_iter().fold(search, Search::cut_by_seed);
            let write = |it: &Shuffled, batch: &mut Vec<u64>| batch.push(it.0.id());
            let _ = match way {
                0 => search.for_each(|it| found.push(it.0.id())),
                1 => search.first(|it| found.push(it.0.id())).map(drop),
                _ => search.for_each_batch(write, |batch| {
                    found.extend(batch);
                    Err(Stop::Cancelled)
                }),
            };
        }
        let mut search = search.threads(last.threads).cut_by_seed(head_start).max_nodes(u64::MAX);
        let push = |ids, it: &Shuffled| [ids, vec![it.0.id()]].concat();
        found.extend(search.fold(Vec::new, push, |one, other| [one, other].concat()).unwrap());
        prop_assert_eq!(sorted(found), sorted(solutions));
        prop_assert_eq!(search.stats().nodes, nodes as u64);
    }

    #[test]
    fn a_position_is_refused_or_right(tree in trees(5), pause in 0..100u64) {
        let calls = AtomicU64::new(0);
        let search = || Search::new(Shuffled(tree.clone(), &calls));
        let mut found = Vec::new();
        let mut today = search().max_nodes(pause);
        let _ = today.for_each(|it| found.push(it.0.id()));
        if let Ok(tomorrow) = search().resume(&today.position()) {
            let all = found.iter().copied().chain(tomorrow.solutions(|it| it.0.id()));
            prop_assert_eq!(sorted(all.collect()), sorted(expected(&tree, usize::MAX).0));
        }
        found.extend(today.max_nodes(u64::MAX).solutions(|it| it.0.id()));
        prop_assert_eq!(sorted(found), sorted(expected(&tree, usize::MAX).0));
    }
}

type Rows = fn(&[i32]) -> HashSet<i32>;
type IsFull = fn(&[i32]) -> bool;

fn queens_from_hash_sets() -> Sequence<i32, Rows, IsFull> {
    let open = |queens: &[i32]| {
        let is_safe = |&column: &i32| {
            let mut above = queens.iter().rev().zip(1..);
            above.all(|(&other, rows)| other != column && (other - column).abs() != rows)
        };
        (0..9).filter(is_safe).collect()
    };
    Sequence::new(open, |queens| queens.len() == 9)
}

#[test]
fn hash_sets_count_right_on_real_threads() {
    for threads in 2..12 {
        let search = Search::new(queens_from_hash_sets());
        assert_eq!(search.threads(threads).count(), Ok(352));
    }
}

#[test]
fn what_needs_a_fixed_order_says_so() {
    let mistake = check_undo(queens_from_hash_sets(), 100).unwrap_err();
    assert!(mistake.is_varying_order && mistake.choices.is_empty());
    assert!(mistake.to_string().contains("no fixed order"));

    let search = || Search::new(queens_from_hash_sets());
    let mut today = search().max_solutions(5);
    today.count().unwrap_err();
    let refusal = search().resume(&today.position()).err();
    assert_eq!(refusal, Some(PositionError::VaryingOrder));

    let folder = tempfile::tempdir().unwrap();
    let outcome = search().checkpoint("queens", &folder).count();
    assert!(matches!(outcome, Err(LongRunError::VaryingOrder)));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_problem_may_prune_on_what_has_been_found() {
    for crew in [(1, 0), (3, 1), (3, 2)] {
        // One word for each first digit. Without the pruning there are 10¹² nodes.
        let found_digits = AtomicU64::new(0);
        let is_wanted = |word: &[u8]| {
            word.first()
                .is_none_or(|it| found_digits.load(Relaxed) >> it & 1 == 0)
        };
        let digits = |word: &[u8]| 0..10 * u8::from(word.len() < 12 && is_wanted(word));
        let search = Search::from_fn(digits, |word| word.len() == 12);
        let mut words = Vec::new();
        let outcome = search.threads(crew.0).cut_by_seed(crew.1).for_each(|word| {
            if is_wanted(word) {
                found_digits.fetch_or(1 << word[0], Relaxed);
                words.push(word[..2].to_vec());
            }
        });
        assert_eq!(outcome, Ok(()));
        assert_eq!(words, Vec::from_iter((0..10).map(|digit| [digit, 0])));
    }
}

#[test]
fn an_estimate_needs_no_fixed_order() {
    let (_, nodes) = expected(&big_tree(), usize::MAX);
    let calls = AtomicU64::new(0);
    let problem = Shuffled(big_tree(), &calls);
    let estimate = unchoose::Estimate::of(problem, 5000, 1, &unchoose::Control::new()).unwrap();
    assert!((estimate.nodes.value - nodes as f64).abs() < 4.0 * estimate.nodes.error);
}

#[test]
fn a_checkpoint_notices_a_list_that_comes_back_in_another_order() {
    #[derive(Debug, Clone)]
    struct Left(Vec<u8>);

    impl Problem for Left {
        type Choice = u8;
        type Choices = Vec<u8>;
        type Undo = u8;

        fn is_solution(&self) -> bool {
            self.0.is_empty()
        }
        fn choices(&self) -> Vec<u8> {
            self.0.clone()
        }
        fn choose(&mut self, item: u8) -> u8 {
            self.0.retain(|&other| other != item);
            item
        }
        fn unchoose(&mut self, item: u8) {
            self.0.push(item);
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let run = Search::new(Left(vec![1, 2, 3])).checkpoint("orders", &folder);
    assert!(matches!(run.count(), Err(LongRunError::VaryingOrder)));
}
