use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use proptest::prelude::*;
use unchoose::{
    Control, Estimate, Position, PositionError, Problem, Search, Stats, Stop, check_undo,
};

use crate::seeded;

/// A tree whose shape and solutions follow from a hash of the path. Any node can be a solution.
#[derive(Debug, Clone, PartialEq)]
struct Tree {
    hashes: Vec<u64>,
    depth: usize,
    width: u64,
}

impl Tree {
    fn id(&self) -> u64 {
        *self.hashes.last().unwrap()
    }
}

impl Problem for Tree {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.id().is_multiple_of(3)
    }
    fn choices(&self) -> Self::Choices {
        0..if self.hashes.len() > self.depth {
            0
        } else {
            (self.id() >> 32) % (self.width + 1)
        }
    }
    fn choose(&mut self, child: u64) {
        self.hashes
            .push(fastrand::Rng::with_seed(self.id().wrapping_add(child)).u64(..));
    }
    fn unchoose(&mut self, (): ()) {
        self.hashes.pop();
    }
}

/// Every node in order, and whether it is a solution.
fn model(tree: &mut Tree, nodes: &mut Vec<(u64, bool)>) {
    nodes.push((tree.id(), tree.is_solution()));
    for choice in tree.choices() {
        tree.choose(choice);
        model(tree, nodes);
        tree.unchoose(());
    }
}

fn expected(tree: &Tree, most_nodes: usize) -> (Vec<u64>, usize) {
    let mut nodes = Vec::new();
    model(&mut tree.clone(), &mut nodes);
    nodes.truncate(most_nodes);
    (
        nodes
            .iter()
            .filter(|node| node.1)
            .map(|node| node.0)
            .collect(),
        nodes.len(),
    )
}

/// Bushy trees, and thin ones that are deeper than one dive of the engine.
fn trees(bushy_depth: usize) -> impl Strategy<Value = Tree> {
    let shapes = prop_oneof![
        (0..=bushy_depth, 0..=6u64),
        (Just(8 * bushy_depth), Just(2))
    ];
    (any::<u64>(), shapes).prop_map(|(seed, (depth, width))| Tree {
        hashes: vec![seed],
        depth,
        width,
    })
}

fn big_tree() -> Tree {
    Tree {
        hashes: vec![5 << 32],
        depth: 11,
        width: 6,
    }
}

/// 0 threads stands for the sequential search.
fn list(search: &mut Search<Tree>, threads: usize, found: &mut Vec<u64>) -> Result<(), Stop> {
    match threads {
        0 => search.for_each(|tree| found.push(tree.id())),
        _ => search
            .threads(threads)
            .for_each(Tree::id, |id| found.push(id)),
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn every_way_to_run_matches_the_model(tree in trees(10), threads in 1..=5usize) {
        let (solutions, nodes) = expected(&tree, usize::MAX);
        let search = || Search::new(tree.clone());
        prop_assert_eq!(&search().solutions(Tree::id).collect::<Vec<_>>(), &solutions);
        prop_assert_eq!(search().threads(threads).count(), Ok(solutions.len() as u64));
        prop_assert_eq!(search().threads(threads).first(Tree::id), Ok(solutions.first().copied()));
        for threads in [0, threads] {
            let mut search = search();
            let mut found = Vec::new();
            prop_assert_eq!(list(&mut search, threads, &mut found), Ok(()));
            prop_assert_eq!(&found, &solutions);
            prop_assert_eq!(search.stats(), Stats { nodes: nodes as u64, solutions: found.len() as u64 });
            prop_assert_eq!((search.depth(), search.count()), (0, Ok(0)));
            prop_assert_eq!(&search.into_problem(), &tree);
        }
    }

    #[test]
    fn a_pause_at_any_node_neither_repeats_nor_skips(tree in trees(4), before in 0..3usize, after in 0..3usize) {
        let (solutions, nodes) = expected(&tree, usize::MAX);
        let mut fraction = 0.0;
        for pause in 0..=nodes + 1 {
            let mut search = Search::new(tree.clone()).max_nodes(pause as u64);
            let mut found = Vec::new();
            let outcome = list(&mut search, before, &mut found);
            prop_assert_eq!(outcome, if pause <= nodes { Err(Stop::Nodes) } else { Ok(()) });
            prop_assert_eq!(&found, &expected(&tree, pause).0);

            let position: Position = search.position().to_string().parse().unwrap();
            prop_assert!(position.fraction() >= fraction);
            fraction = position.fraction();
            let mut resumed = Search::new(tree.clone()).resume(&position).unwrap();
            prop_assert_eq!(list(&mut resumed, after, &mut found), Ok(()));
            prop_assert_eq!(&found, &solutions);
        }
    }

    #[test]
    fn a_limit_on_solutions_is_exact(tree in trees(10), threads in 0..4usize, limit in 0..3000usize) {
        let (solutions, _) = expected(&tree, usize::MAX);
        let mut search = Search::new(tree).max_solutions(limit as u64);
        let mut found = Vec::new();
        let outcome = list(&mut search, threads, &mut found);
        prop_assert_eq!(outcome, if limit <= solutions.len() { Err(Stop::Solutions) } else { Ok(()) });
        prop_assert_eq!(&found[..], &solutions[..limit.min(solutions.len())]);
    }

    #[test]
    fn no_text_makes_a_position_panic(text in "(p1:)?([0-9]{1,21}/[0-9],?){0,4};?", tree in trees(4)) {
        if let Ok(position) = text.parse::<Position>() && let Ok(mut search) = Search::new(tree).resume(&position) {
            prop_assert_eq!(search.position(), position);
        }
    }
}

#[test]
fn a_search_stopped_by_time_resumes_on_other_threads() {
    let (solutions, _) = expected(&big_tree(), usize::MAX);
    let mut position = Position::default();
    let mut found = Vec::new();
    let mut rounds = 0;
    let mut stops_midway = 0;
    loop {
        let limit = Duration::from_micros(50 * rounds as u64);
        let mut search = Search::new(big_tree())
            .resume(&position)
            .unwrap()
            .timeout(limit);
        rounds += 1;
        match list(&mut search, rounds % 4, &mut found) {
            Ok(()) => break,
            Err(stop) => assert_eq!(stop, Stop::Time),
        }
        stops_midway += usize::from(!found.is_empty() && found.len() < solutions.len());
        position = search.position();
    }
    assert!(stops_midway > 0);
    assert_eq!(found, solutions);
}

#[test]
fn a_position_of_another_problem_is_refused() {
    let mut search = Search::new(big_tree()).max_nodes(1000);
    search.count().unwrap_err();
    let position = search.position();
    let other = Tree {
        width: 7,
        ..big_tree()
    };
    assert_eq!(
        Search::new(other).resume(&position).err(),
        Some(PositionError::DoesNotFit)
    );
    let text = position.to_string();
    assert!(
        (0..text.len())
            .all(|cut| text[..cut].parse::<Position>() == Err(PositionError::Unreadable))
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_position_goes_through_serde() {
    let position: Position = "p1:3/8,0/5;".parse().unwrap();
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(json, "\"p1:3/8,0/5;\"");
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);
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
        let read = |_: &Tree| assert!(seen.fetch_add(1, Relaxed) != fatal, "the user's mistake");
        let panic = std::panic::catch_unwind(|| {
            Search::new(big_tree())
                .threads(threads)
                .for_each(read, drop)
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

#[derive(Clone)]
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
