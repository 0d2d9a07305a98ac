#[path = "../../../../unchoose/benches/support/lopsided.rs"]
mod lopsided;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use proptest::prelude::*;
use unchoose::checkpoint::{CheckpointError, LongRun, LongRunError, Merged, Outcome, Shard};
use unchoose::{Goal, Optimise, Problem, Search, Stop};

use super::best::{Priced, Steps};
use super::model::{Digest, Tree, big_tree, digest, expected, join, trees};
use crate::seeded;

/// A process that is stopped after so many nodes, and whose machine may then lose power.
#[derive(Debug, Clone)]
struct Attempt {
    shard: Shard,
    threads: usize,
    nodes: u64,
    /// How many bytes are lost at the end, and which sectors.
    power_cut: Option<(usize, u64)>,
}

/// Some stopped attempts, and then all shards of one number.
fn histories() -> impl Strategy<Value = Vec<Attempt>> {
    let attempt = |shard, threads, nodes, power_cut| Attempt {
        shard,
        threads,
        nodes,
        power_cut,
    };
    let shards = (0..6u32, 1..4u32).prop_map(|(index, of)| Shard::new(index % of, of).unwrap());
    let stopped = (shards, 1..4usize, 0..400u64, any::<Option<(usize, u64)>>());
    let stopped = stopped.prop_map(move |it| attempt(it.0, it.1, it.2, it.3));
    (prop::collection::vec(stopped, 0..4), 0..4u32).prop_map(move |(mut history, of)| {
        let shards = (0..of).map(|index| Shard::new(index, of).unwrap());
        history.extend(shards.map(|shard| attempt(shard, 2, u64::MAX, None)));
        history
    })
}

impl Attempt {
    fn cut_power(&self, folder: &Path) {
        let path = folder.join(self.shard.file_name());
        if let Some((lost_bytes, lost_sectors)) = self.power_cut
            && let Ok(mut bytes) = fs::read(&path)
        {
            bytes.truncate(lost_bytes % (2 * bytes.len() + 1));
            for (number, sector) in bytes.chunks_mut(512).enumerate().skip(1) {
                if lost_sectors >> (number % 64) & 1 == 1 {
                    sector.fill(0);
                }
            }
            fs::write(path, bytes).unwrap();
        }
    }
}

/// Goes through the history, and then runs without a shard.
fn answer_after<P, T>(
    history: &[Attempt],
    search: impl Fn() -> Search<P>,
    run: impl Fn(LongRun<P>) -> Result<Outcome<T>, LongRunError>,
) -> T
where
    P: Problem<Choice = u64> + Clone + std::fmt::Debug + Send,
{
    let folder = tempfile::tempdir().unwrap();
    for attempt in history {
        let search = search().threads(attempt.threads).max_nodes(attempt.nodes);
        match run(search.checkpoint("tree", &folder).shard(attempt.shard)) {
            Ok(outcome) => assert!(outcome.complete().is_none()),
            Err(LongRunError::Stopped(Stop::Nodes)) if attempt.nodes < u64::MAX => (),
            Err(error) => panic!("{error}"),
        }
        attempt.cut_power(folder.path());
    }
    // After all shards, no node is left to visit.
    let are_all_done = history.last().is_some_and(|last| last.nodes == u64::MAX);
    let search = search().max_nodes(if are_all_done { 0 } else { u64::MAX });
    let outcome = run(search.checkpoint("tree", &folder));
    outcome.unwrap().complete().unwrap()
}

fn fold(run: LongRun<Tree>) -> Result<Outcome<Digest>, LongRunError> {
    run.fold(|| (0, 0), |list, tree| join(list, (tree.id(), 1)), join)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn counts_and_folds_outlast_stops_power_cuts_and_any_shards(tree in trees(6), history in histories()) {
        let (solutions, _) = expected(&tree, usize::MAX);
        let search = || Search::new(tree.clone());
        prop_assert_eq!(answer_after(&history, search, |run| run.count()), solutions.len() as u128);
        prop_assert_eq!(answer_after(&history, search, fold), digest(&solutions));
    }
}

/// Every process starts with a short search, which would finish a small tree. The first branch of
/// this one uses that search up, so it is the pieces that find the best.
#[derive(Debug, Clone)]
struct Late {
    priced: Priced,
    /// The choice at the root, and any in the first branch.
    start: Vec<u64>,
    is_warm: Arc<AtomicBool>,
}

impl Late {
    fn at(start: &[u64], priced: &Priced) -> Self {
        Self {
            priced: priced.clone(),
            start: start.into(),
            is_warm: Arc::default(),
        }
    }
}

impl Problem for Late {
    type Choice = u64;
    type Choices = std::ops::Range<u64>;
    type Undo = bool;

    fn is_solution(&self) -> bool {
        self.start == [1] && self.priced.is_solution()
    }
    fn choices(&self) -> Self::Choices {
        match self.start[..] {
            [] => 0..2,
            [1] => self.priced.choices(),
            [0] if !self.is_warm.swap(true, Relaxed) => 0..u64::MAX,
            _ => 0..0,
        }
    }
    fn choose(&mut self, choice: u64) -> bool {
        let is_priced = self.start == [1];
        if is_priced {
            self.priced.choose(choice);
        } else {
            self.start.push(choice);
        }
        is_priced
    }
    fn unchoose(&mut self, is_priced: bool) {
        if is_priced {
            self.priced.unchoose(());
        } else {
            self.start.pop();
        }
    }
}

impl Optimise for Late {
    type Cost = f32;
    const GOAL: Goal = Goal::Maximise;

    fn cost(&self) -> f32 {
        -(self.priced.cost() as f32)
    }
    fn bound(&self) -> f32 {
        if self.start == [1] {
            -(self.priced.bound() as f32)
        } else {
            1.0
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    #[ignore = "slow; CI runs it on the release build"]
    fn so_does_the_leftmost_best(seed: u64, history in histories(), known: Option<prop::sample::Index>) {
        let problem = Priced(Tree { hashes: vec![seed], depth: 6, width: 6 });
        let known = problem.pick_known(known);
        let expected = problem.best_by_listing(known.as_ref()).map(|best| best.solution);

        let search = || known.clone().into_iter().fold(Search::new(problem.clone()), Search::starting_from);
        let best = answer_after(&history, search, |mut run| run.best());
        prop_assert_eq!(&best.map(|best| best.solution), &expected);

        let known = || known.iter().map(|known| Late::at(&[1], known));
        let search = || known().fold(Search::new(Late::at(&[], &problem)), Search::starting_from);
        let best = answer_after(&history, search, |mut run| run.best());
        prop_assert_eq!(best.map(|best| best.solution.priced), expected);
    }
}

fn priced_tree() -> Priced {
    Priced(Tree {
        depth: 6,
        ..big_tree()
    })
}

fn small_tree() -> Tree {
    Tree {
        depth: 3,
        ..big_tree()
    }
}

#[test]
fn the_files_of_another_problem_input_or_question_are_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = |tree: Tree, name| Search::new(tree).checkpoint(name, &folder);
    run(small_tree(), "tree").count().unwrap();
    let file = folder.path().join("shard-0-of-1.ckpt");
    let before = fs::read(&file).unwrap();

    let other_input = Tree {
        hashes: vec![0, 5 << 32],
        depth: 4,
        width: 6,
    };
    let shard = Shard::new(0, 2).unwrap();
    for (refusal, words) in [
        (run(small_tree(), "bush").count().err(), "count \"tree\""),
        (fold(run(small_tree(), "tree")).err(), "count \"tree\""),
        (
            run(other_input.clone(), "tree").count().err(),
            "another input",
        ),
        (
            run(other_input, "tree").shard(shard).count().err(),
            "another input",
        ),
    ] {
        let message = refusal.unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(fs::read(&file).unwrap(), before);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn what_a_closure_captures_shows_in_its_tree() {
    let folder = tempfile::tempdir().unwrap();
    let count = |items: [u8; 3]| {
        let unused =
            |taken: &[u8]| Vec::from_iter(items.into_iter().filter(|it| !taken.contains(it)));
        let search = Search::from_fn(unused, |taken| taken.len() == 3);
        search.checkpoint("orders", &folder).count()
    };
    assert_eq!(count([1, 2, 3]).unwrap(), Outcome::Complete(6));
    let message = count([10, 20, 30]).unwrap_err().to_string();
    assert!(message.contains("another tree"), "{message}");
}

#[test]
fn a_second_process_on_a_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let run = || Search::new(small_tree()).checkpoint("tree", &folder);
    let is_in_use = || {
        let cause = match run().fold(|| true, |_, _| true, |_, _| true) {
            Err(LongRunError::Checkpoint { cause, .. }) => cause,
            other => panic!("{other:?}"),
        };
        matches!(cause, CheckpointError::InUse)
    };
    let outcome = run().fold(|| false, |_, _| is_in_use(), |one, other| one || other);
    assert_eq!(outcome.unwrap(), Outcome::Complete(true));
}

#[test]
fn a_changed_byte_is_refused_unless_it_is_in_the_last_record() {
    let folder = tempfile::tempdir().unwrap();
    let run = || fold(Search::new(small_tree()).checkpoint("tree", &folder));
    let right = run().unwrap();
    let file = folder.path().join("shard-0-of-1.ckpt");
    let whole = fs::read(&file).unwrap();
    for at in (0..whole.len()).step_by(5) {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        fs::write(&file, &bytes).unwrap();
        let outcome = run().ok();
        assert_eq!(outcome, (at >= whole.len() - 24).then_some(right), "{at}");
        assert!(outcome.is_some() || fs::read(&file).unwrap() == bytes);
    }
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn shards_are_even_on_a_lopsided_tree() {
    for heavy_child in [0, 1] {
        let size = 160;
        let folder = tempfile::tempdir().unwrap();
        let search = Search::new(lopsided::Lopsided { size, heavy_child });
        let outcome = search.checkpoint("lopsided", &folder).count().unwrap();
        let file = fs::read(folder.path().join("shard-0-of-1.ckpt")).unwrap();
        let mut leaves = [0; 16];
        for record in file[256..].chunks(24) {
            let word = |at: usize| u32::from_le_bytes(record[at..at + 4].try_into().unwrap());
            leaves[word(0) as usize % 16] += u128::from(word(4));
        }
        let all = leaves.iter().sum();
        assert_eq!(outcome, Outcome::Complete(all));
        assert!(
            leaves.iter().all(|it| 16 * it < all * 13 / 10),
            "{leaves:?}"
        );
    }
}

#[test]
fn format_2_opens_and_its_pieces_still_mean_the_same() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/library/fixtures");
    let check = |name: &str, shard: Shard, run: &dyn Fn(&Path, Shard)| {
        let folder = tempfile::tempdir().unwrap();
        run(folder.path(), shard);
        let fixture = fixtures.join(format!("{name}-format-2.ckpt"));
        let written = fs::read(folder.path().join(shard.file_name())).unwrap();
        assert!(written == fs::read(&fixture).unwrap(), "{name}");
        assert!(Merged::read([fixture]).unwrap().unwrap().done() > 0);
    };
    let run =
        |tree, folder: &Path, shard| Search::new(tree).checkpoint("tree", folder).shard(shard);
    // Large enough for every step of planning.
    let huge = Tree {
        depth: 17,
        ..big_tree()
    };
    check("count", Shard::new(7, 20_000).unwrap(), &|folder, shard| {
        run(huge.clone(), folder, shard).count().unwrap();
    });
    check("fold", Shard::new(7, 500).unwrap(), &|folder, shard| {
        fold(run(big_tree(), folder, shard)).unwrap();
    });
    check("best", Shard::new(0, 2).unwrap(), &|folder, shard| {
        let improvements = AtomicBool::new(false);
        let search = Search::new(Late::at(&[], &priced_tree()));
        search
            .checkpoint("tree", folder)
            .shard(shard)
            .best_with(|_| improvements.store(true, Relaxed))
            .unwrap();
        assert!(improvements.into_inner());
    });
}

#[test]
fn a_stopped_search_for_the_best_has_shown_and_kept_its_best_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let priced = priced_tree();
    let search = Search::new(Late::at(&[], &priced)).max_solutions(1);
    let mut run = search.checkpoint("tree", &folder);
    let mut shown = Vec::new();
    let outcome = run.best_with(|best| shown.push(best.solution.priced.clone()));
    assert!(matches!(outcome, Err(LongRunError::Stopped(_))));
    assert_eq!(shown, priced.solutions()[..1]);
    assert_eq!(run.best_so_far().unwrap().solution.priced, shown[0]);
}

#[test]
fn planning_ends_in_endless_trees() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Search::new(Steps::new()).checkpoint("steps", folder.path().join("deep"));
    assert_eq!(run.best().unwrap().complete().flatten().unwrap().cost, 4);

    let even = |pair: &[u64]| (0..[1, u64::MAX, 0][pair.len()]).filter(|it| it % 2 == 0);
    let search = Search::from_fn(even, |_| true).max_nodes(1000);
    let outcome = search
        .checkpoint("even", folder.path().join("wide"))
        .count();
    assert!(matches!(outcome, Err(LongRunError::Stopped(Stop::Nodes))));
}
