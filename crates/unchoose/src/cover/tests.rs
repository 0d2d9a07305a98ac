//! Each tuned part against the readable solver, which `unchoose-tests` tests against brute force.

use super::explore::{Expedition, Harvest, Harvester, Memo, Wanted};
use super::print::Printer;
use super::samples::{Spec, dominoes, partitions};
use super::sweep::Sweep;
use super::tuned::Tuned;
use super::{AlgorithmX, Format, Solution, read};
use crate::solving::Settings;
use crate::{Problem, Search};

type Searched = (u64, Vec<Vec<usize>>);

/// The nodes of a tree up to so many, and the solutions among them.
fn searched_so_far<P: Problem>(root: P, most: u64, options: fn(&P) -> Vec<usize>) -> Searched {
    let mut search = Search::new(root).max_nodes(most);
    let mut solutions = Vec::new();
    _ = search.for_each(|found| solutions.push(options(found)));
    (search.stats().nodes, solutions)
}

/// `None` unless the tree has fewer nodes.
fn searched(root: &Tuned, most: u64) -> Option<Searched> {
    Some(searched_so_far(root.clone(), most, options)).filter(|&(nodes, _)| nodes < most)
}

fn options(at: &Tuned) -> Vec<usize> {
    at.options().into_iter().map(|it| it as usize).collect()
}

fn root(text: &str) -> Tuned {
    Tuned::new(read(text).unwrap().cover().matrix.clone())
}

#[test]
fn the_tuned_tree_is_the_readable_one_with_kept_degrees_and_without() {
    let sizes = [(5, 12), (8, 30), (9, 90), (150, 200)];
    let random = (0..400).zip(sizes.iter().cycle());
    let random = random.map(|(seed, &(items, options))| Spec::random(seed, items, options));
    let mut solutions = 0;
    // The board's items are several blocks of degrees.
    for text in random.map(|spec| spec.to_string()).chain([dominoes(35, 4)]) {
        let file = read(&text).unwrap();
        let readable = searched_so_far(AlgorithmX::new(file.cover()), 200, AlgorithmX::options);
        for keeps_degrees in [false, true] {
            let tuned = Tuned::with(file.cover().matrix.clone(), keeps_degrees);
            assert_eq!(searched_so_far(tuned, 200, options), readable, "{text}");
        }
        solutions += readable.1.len();
    }
    assert!(solutions > 2000, "{solutions}");
}

/// Sweeps from each node on a random path that has a small enough tree. Returns the solutions seen.
fn compare_sweeps(text: &str, seed: u64, sweeps: &mut [Sweep; 2]) -> usize {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut at = root(text);
    let mut seen = 0;
    while at.degree() > 0 {
        if let Some((nodes, solutions)) = searched(&at, 1500) {
            seen += solutions.len();
            for kernel in Sweep::KERNELS {
                for (sweep, is_listing) in sweeps.iter_mut().zip([false, true]) {
                    let Some(has_finished) = kernel(sweep, &at) else {
                        continue;
                    };
                    let found = (has_finished, 1 + sweep.nodes() as u64, sweep.solutions());
                    assert_eq!(found, (true, nodes, solutions.len()), "{text}");
                    if is_listing {
                        let group = sweep.group(&at);
                        assert!(
                            Vec::from_iter(group.solutions().map(Solution::to_vec)) == solutions
                        );
                    }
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
    for seed in 0..84 {
        let (items, options) = sizes[seed as usize % sizes.len()];
        solutions += compare_sweeps(
            &Spec::random(seed, items, options).to_string(),
            seed,
            sweeps,
        );
    }
    assert!(solutions > 3000, "{solutions}");

    assert!(compare_sweeps(&dominoes(2, 300), 1, sweeps) > 0);
    assert!(compare_sweeps(&partitions(6), 1, sweeps) >= 203);
}

#[test]
fn every_tuned_sweep_counts_a_column_of_more_words_than_one_tally_holds() {
    let at = root(&format!("a b\n{}{}", "a\n".repeat(2048), "b\n".repeat(12)));
    let sweep = &mut Sweep::new(false);
    for kernel in Sweep::KERNELS {
        if let Some(has_finished) = kernel(sweep, &at) {
            assert!(has_finished);
            assert_eq!(sweep.nodes(), 12 + 12 * 2048);
        }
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
        let Some((nodes, solutions)) = searched(&root, 40_000) else {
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

#[test]
fn a_fork_is_remembered_even_if_no_slice_sees_all_of_it() {
    let items = ["a\n", "b\n", "c\n", "d\n"];
    let root = root(&format!("a b c d\n{}", items.concat().repeat(1000)));
    let (nodes, count, _) = explored(&root, Wanted::Count(Memo::new(1 << 20)), 1);
    assert!(count == 1000usize.pow(4) && nodes < 1_000_000, "{nodes}");
}
