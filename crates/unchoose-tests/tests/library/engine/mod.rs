mod best;
mod long_runs;
mod model;
mod positions;
mod varying;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use unchoose::{Control, Estimate, Problem, Search, Stats, Stop, check_undo};

use crate::seeded;
use model::{Tree, big_tree, crews, digest, expected, join, trees};

/// Checks each way to run the searches that `$search` makes. It is the same text on any threads.
macro_rules! check_every_way {
    ($tree:expr, $search:expr) => {
        let (solutions, nodes) = expected(&$tree, usize::MAX);
        let listed = Vec::from_iter($search.solutions(Tree::id));
        prop_assert_eq!(&listed, &solutions);
        prop_assert_eq!($search.count(), Ok(solutions.len() as u64));
        prop_assert_eq!($search.first(Tree::id), Ok(solutions.first().copied()));
        let folded = $search.fold(|| (0, 0), |list, tree| join(list, (tree.id(), 1)), join);
        prop_assert_eq!(folded, Ok(digest(&solutions)));

        let mut found = Vec::new();
        let write = |tree: &Tree, batch: &mut Vec<u64>| batch.push(tree.id());
        let keep = |batch| {
            found.extend(batch);
            Ok::<_, Stop>(())
        };
        prop_assert_eq!($search.for_each_batch(write, keep), Ok(()));
        prop_assert_eq!(&found, &solutions);

        let mut search = $search;
        let mut found = Vec::new();
        prop_assert_eq!(search.for_each(|tree| found.push(tree.id())), Ok(()));
        prop_assert_eq!(&found, &solutions);
        let stats = Stats {
            nodes: nodes as u64,
            solutions: found.len() as u64,
        };
        prop_assert_eq!(search.stats(), stats);
        prop_assert_eq!((search.depth(), search.count()), (0, Ok(0)));
        prop_assert_eq!(&search.into_problem(), &$tree);
    };
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_way_to_run_matches_the_model(tree in trees(9), crew in crews()) {
        check_every_way!(tree, Search::new(tree.clone()));
        check_every_way!(tree, crew.search(&tree));
    }

    #[test]
    fn a_limit_on_solutions_is_exact(tree in trees(10), crew in crews(), limit in 0..3000usize) {
        let (solutions, _) = expected(&tree, usize::MAX);
        let mut found = Vec::new();
        let outcome = crew.search(&tree).max_solutions(limit as u64).for_each(|it| found.push(it.id()));
        prop_assert_eq!(outcome, if limit <= solutions.len() { Err(Stop::Solutions) } else { Ok(()) });
        prop_assert_eq!(&found[..], &solutions[..limit.min(solutions.len())]);

        let mut alone = Search::new(tree.clone()).max_solutions(limit as u64).solutions(Tree::id);
        prop_assert!(alone.by_ref().eq(found.iter().copied()));
        let mut shared = crew.search(&tree).max_solutions(limit as u64).solutions(Tree::id);
        prop_assert!(shared.by_ref().eq(found.iter().copied()));
        prop_assert_eq!([alone.stopped(), shared.stopped()], [outcome.err(); 2]);
    }
}

#[test]
fn real_threads_match_the_model_on_a_tree_that_lasts() -> Result<(), TestCaseError> {
    let tree = big_tree();
    check_every_way!(tree, Search::new(tree.clone()).threads(3));
    Ok(())
}

#[test]
fn a_seed_replays_its_cuts() {
    let parts = |seed| {
        let tree = Tree {
            depth: 7,
            ..big_tree()
        };
        let mut search = Search::new(tree).threads(3).cut_by_seed(seed);
        let count = |mut sizes: Vec<u32>, _: &Tree| {
            sizes[0] += 1;
            sizes
        };
        search.fold(|| vec![0], count, |one, other| [one, other].concat())
    };
    assert!(parts(1).unwrap().len() > 10);
    assert_eq!(parts(1), parts(1));
    assert_ne!(parts(1), parts(2));
}

#[test]
fn endless_choices_are_shared_in_order() {
    let pairs = || {
        let choices = |pair: &[u64]| 0..[u64::MAX, 200, 0][pair.len()];
        Search::from_fn(choices, |pair| pair.len() == 2 && pair[1] == pair[0] % 300)
    };
    let expected = (0..).filter(|first| first % 300 < 200).take(5000);
    for search in [pairs().threads(3), pairs().threads(3).cut_by_seed(1)] {
        let found = search.solutions(|pair| pair[0]).take(5000);
        assert!(found.eq(expected.clone()));
    }
}

#[test]
fn progress_makes_no_move_of_its_own() {
    let choices = AtomicUsize::new(0);
    let control = Control::new();
    let counted = |word: &[u8]| {
        choices.fetch_add(1, Relaxed);
        (0..2).take(2 * usize::from(word.len() < 20))
    };
    let mut search = Search::from_fn(counted, |word| word.len() == 20).control(&control);
    let mut seen = 0;
    let outcome = search.for_each(|_| {
        seen += 1;
        if seen == 1 << 18 {
            std::thread::sleep(Duration::from_millis(60));
        }
        if seen == 1 << 19 {
            assert!((0.24..=0.5).contains(&control.progress()));
        }
    });
    assert_eq!(outcome, Ok(()));
    assert_eq!(choices.load(Relaxed) as u64, search.stats().nodes);
}

#[test]
fn an_estimate_with_too_few_hits_says_so() {
    let needle =
        || unchoose::Sequence::new(|w: &[u8]| 0..2 * u8::from(w.len() < 12), |w| w == [1; 12]);
    let solutions = |probes| {
        Estimate::of(needle(), probes, 1, &Control::new())
            .unwrap()
            .solutions
    };
    assert_eq!(solutions(10).to_string(), "unknown (no hits)");
    assert!(
        solutions(20_000)
            .to_string()
            .starts_with("unknown (too few hits")
    );
    assert!(solutions(300_000).to_string().starts_with("1 ± "));
}

#[test]
fn cancelling_stops_an_endless_search_and_progress_never_falls() {
    for threads in 0..4 {
        let control = Control::new();
        let mut search = Search::new(Tree {
            depth: 60,
            ..big_tree()
        })
        .control(&control);
        let watcher = std::thread::spawn(move || {
            let mut seen = vec![0.0];
            while seen[seen.len() - 1] == 0.0 || seen.len() < 100 {
                std::thread::sleep(Duration::from_millis(1));
                seen.push(control.progress());
            }
            control.cancel();
            seen
        });
        let outcome = if threads == 0 {
            search.count()
        } else {
            search.threads(threads).count()
        };
        assert_eq!(outcome, Err(Stop::Cancelled));
        assert!(watcher.join().unwrap().is_sorted());
    }
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller() {
    for (threads, fatal) in [(2, 0), (2, 20_000), (5, 20_000)] {
        let seen = AtomicUsize::new(0);
        let read =
            |(), _: &Tree| assert!(seen.fetch_add(1, Relaxed) != fatal, "the user's mistake");
        let panic = std::panic::catch_unwind(|| {
            Search::new(big_tree())
                .threads(threads)
                .fold(|| (), read, |(), ()| ())
        });
        assert_eq!(
            panic.unwrap_err().downcast_ref(),
            Some(&"the user's mistake")
        );
    }
}

#[test]
fn a_slow_consumer_holds_the_threads_back() {
    let made = AtomicUsize::new(0);
    let write = |_: &Tree, batch: &mut Vec<u8>| {
        made.fetch_add(1024, Relaxed);
        batch.extend([0; 1024]);
    };
    let stall = |_| {
        std::thread::sleep(Duration::from_millis(300));
        Err(Stop::Cancelled)
    };
    Search::new(Tree {
        depth: 60,
        ..big_tree()
    })
    .threads(4)
    .for_each_batch(write, stall)
    .unwrap_err();
    assert!(made.into_inner() < 16 << 20);
}

#[derive(Debug, Clone)]
struct Chain(u32);

impl Problem for Chain {
    type Choice = ();
    type Choices = Option<()>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.0 == 0
    }
    fn choices(&self) -> Option<()> {
        (self.0 > 0).then_some(())
    }
    fn choose(&mut self, (): ()) {
        self.0 -= 1;
    }
    fn unchoose(&mut self, (): ()) {
        self.0 += 1;
    }
}

#[test]
fn a_hundred_thousand_levels_fit_a_small_stack() {
    let deep = || {
        let mut search = Search::new(Chain(100_000));
        assert!(search.next_solution().unwrap().is_some());
        assert_eq!(search.depth(), 100_000);
        assert_eq!(
            Search::new(Chain(100_000))
                .resume(&search.position())
                .unwrap()
                .count(),
            Ok(0)
        );
        assert_eq!(Search::new(Chain(100_000)).threads(3).count(), Ok(1));
        assert_eq!(
            Estimate::of(Chain(100_000), 2, 0, &Control::new())
                .unwrap()
                .nodes
                .value,
            100_001.0
        );
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(deep)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn an_estimate_is_seeded_and_within_its_error_bar() {
    let (solutions, nodes) = expected(&big_tree(), usize::MAX);
    let [one, again] =
        [(); 2].map(|()| Estimate::of(big_tree(), 20_000, 7, &Control::new()).unwrap());
    assert_eq!((one.nodes, one.solutions), (again.nodes, again.solutions));
    for (figure, truth) in [
        (one.nodes, nodes as f64),
        (one.solutions, solutions.len() as f64),
    ] {
        assert!(
            (figure.value - truth).abs() < 4.0 * figure.error && figure.error < truth / 10.0,
            "{figure}, {truth}"
        );
    }
}

#[test]
fn the_undo_check_names_the_choice_at_fault() {
    #[derive(Debug, Clone, PartialEq)]
    struct Forgetful(Vec<u8>, u8);

    impl Problem for Forgetful {
        type Choice = u8;
        type Choices = std::ops::Range<u8>;
        type Undo = ();

        fn is_solution(&self) -> bool {
            false
        }
        fn choices(&self) -> Self::Choices {
            0..if self.0.len() < 2 { 2 } else { 0 }
        }
        fn choose(&mut self, choice: u8) {
            self.0.push(choice);
            self.1 += choice;
        }
        fn unchoose(&mut self, (): ()) {
            self.0.pop();
        }
    }

    assert_eq!(
        check_undo(Forgetful(Vec::new(), 0), 100)
            .unwrap_err()
            .choices,
        ["0", "1"]
    );
    assert_eq!(check_undo(big_tree(), 5000), Ok(()));
}

#[test]
fn a_slow_visitor_is_not_kept_busy_long_after_a_stop() {
    let control = Control::new();
    let bits = |word: &[u8]| 0..2 * u8::from(word.len() < 30);
    let search = Search::from_fn(bits, |word| word.len() == 30);
    let mut seen = 0;
    let outcome = search.threads(2).control(&control).for_each(|_| {
        std::thread::sleep(Duration::from_millis(1));
        seen += 1;
        if seen == 200 {
            control.cancel();
        }
    });
    assert_eq!(outcome, Err(Stop::Cancelled));
    assert!(seen < 300, "{seen}");
}
