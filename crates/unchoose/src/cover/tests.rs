//! Each tuned part against the readable solver. Brute force tests that in `tests/library/cover`.

#[path = "../../tests/library/cover/problems.rs"]
mod problems;

use super::explore::{Expedition, Harvest, Harvester, Memo, Wanted};
use super::print::Printer;
use super::sweep::Sweep;
use super::tuned::Tuned;
use super::{AlgorithmX, Format, Solution, read};
use crate::solving::Settings;
use crate::{Problem, Search};
use problems::{Spec, dominoes, partitions};

/// The nodes of a tree and its solutions, unless it has more than so many nodes.
fn searched<P: Problem>(
    root: P,
    most_nodes: u64,
    options: fn(&P) -> Vec<usize>,
) -> Option<(u64, Vec<Vec<usize>>)> {
    let mut search = Search::new(root).max_nodes(most_nodes);
    let mut solutions = Vec::new();
    search
        .for_each(|found| solutions.push(options(found)))
        .ok()?;
    Some((search.stats().nodes, solutions))
}

fn options(at: &Tuned) -> Vec<usize> {
    at.options().into_iter().map(|it| it as usize).collect()
}

fn root(text: &str) -> Tuned {
    Tuned::new(read(text).unwrap().cover().matrix.clone())
}

#[test]
fn the_tuned_tree_is_the_readable_one_with_kept_degrees_and_without() {
    let mut solutions = 0;
    for seed in 0..400 {
        let (items, options) = [(5, 12), (8, 30), (9, 90), (150, 200)][seed as usize % 4];
        let text = Spec::random(seed, items, options).to_string();
        let file = read(&text).unwrap();
        let readable = searched(AlgorithmX::new(file.cover()), 300, AlgorithmX::options);
        for keeps_degrees in [false, true] {
            let tuned = Tuned::with(file.cover().matrix.clone(), keeps_degrees);
            assert_eq!(searched(tuned, 300, self::options), readable, "{text}");
        }
        solutions += readable.map_or(0, |(_, found)| found.len());
    }
    assert!(solutions > 2000, "{solutions}");
}

/// Sweeps from each node on a random path that has a small enough tree. Returns the solutions seen.
fn compare_sweeps(text: &str, seed: u64, sweeps: &mut [Sweep; 2]) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut at = root(text);
    let mut seen = 0;
    while at.degree() > 0 {
        if let Some((nodes, solutions)) = searched(at.clone(), 1500, options) {
            seen += solutions.len();
            for kernel in Sweep::KERNELS {
                for sweep in &mut *sweeps {
                    if let Some(has_finished) = kernel(sweep, &at) {
                        assert!(has_finished, "{text}");
                        let found = (1 + sweep.nodes() as u64, sweep.solutions());
                        assert_eq!(found, (nodes, solutions.len()), "{text}");
                    }
                }
                if kernel(&mut sweeps[1], &at).is_some() {
                    let group = sweeps[1].group(&at);
                    assert!(
                        group
                            .solutions()
                            .map(Solution::to_vec)
                            .eq(solutions.clone())
                    );
                }
            }
        }
        at.choose(random.u32(..at.degree()));
    }
    seen
}

#[test]
fn every_tuned_sweep_finds_the_same_nodes_and_solutions_in_the_same_order() {
    let sweeps = &mut [Sweep::new(false), Sweep::new(true)];
    let sizes = [
        (5, 12),
        (8, 40),
        (12, 120),
        (20, 250),
        (40, 700),
        (150, 300),
    ];
    let mut solutions = 0;
    for seed in 0..120 {
        let (items, options) = sizes[seed as usize % sizes.len()];
        solutions += compare_sweeps(
            &Spec::random(seed, items, options).to_string(),
            seed,
            sweeps,
        );
    }
    assert!(solutions > 5000, "{solutions}");

    // Deep trees, and a column of more words than one tally holds.
    let strip = "a b | x\n".to_string() + &"a x\n".repeat(2200) + "b x\nb";
    assert!(compare_sweeps(&dominoes(2, 300), 1, sweeps) > 0);
    assert!(compare_sweeps(&partitions(6), 1, sweeps) >= 203);
    let at = root(&strip.replace("b x\nb", "b x\nb x:c\nb x:c"));
    for kernel in Sweep::KERNELS {
        assert!(kernel(&mut sweeps[0], &at).is_none() || sweeps[0].nodes() == 3);
    }
    let at = root(&strip);
    for kernel in Sweep::KERNELS {
        assert!(kernel(&mut sweeps[0], &at).is_none() || sweeps[0].solutions() == 2200);
    }
}

#[test]
fn a_sweep_gives_up_on_a_large_tree() {
    assert!(!Sweep::new(true).search(&root(&dominoes(8, 8))));
}

/// Runs on three threads that a seed plays. Returns the nodes, the count and the text.
fn explored(root: &Tuned, wanted: Wanted, seed: u64) -> (u64, usize, String) {
    let expedition = Expedition::new(root, wanted);
    let mut settings = Settings::default();
    settings.threads = 3;
    let mut text = Vec::new();
    let consume = &mut |harvest: &Harvest| {
        text.extend(&harvest.text);
        Ok(())
    };
    let mut harvester = Harvester::new(expedition.explorer(), &settings, consume);
    let mut search = Search::new(root.clone()).threads(3).cut_by_seed(seed);
    search.collect(&mut harvester, &expedition).unwrap();
    let (nodes, count) = (harvester.nodes, harvester.solutions.clone());
    drop(harvester);
    (
        nodes,
        count.try_into().unwrap(),
        String::from_utf8(text).unwrap(),
    )
}

#[test]
fn short_cuts_change_nothing_wherever_threads_cut_and_however_small_the_memo() {
    let random = (0..60).map(|seed| Spec::random(seed, 10, 40).to_string());
    let mut nodes_spared = 0;
    for (text, seed) in random.chain([dominoes(6, 6), partitions(8)]).zip(0..) {
        let root = root(&text);
        let Some((nodes, solutions)) = searched(root.clone(), 40_000, options) else {
            continue;
        };
        let lines = solutions
            .iter()
            .map(|it| format!("{it:?}\n").replace(' ', ""));
        let printer = Printer::new(Format::Json, root.matrix.options());
        let listed = explored(&root, Wanted::Text(&printer), seed);
        assert!(
            listed == (nodes, solutions.len(), lines.collect()),
            "{text}"
        );
        for bytes in [0, 20_000, 1 << 24] {
            let (visited, count, _) = explored(&root, Wanted::Count(Memo::new(bytes)), seed);
            assert_eq!(count, solutions.len(), "{text}");
            nodes_spared += nodes - visited;
        }
    }
    assert!(nodes_spared > 50_000, "{nodes_spared}");
}
