use itertools::Itertools;
use proptest::prelude::*;

use super::{Kind, Step, open, steps};

/// Every result, by trying all lists of the right lengths.
fn results(pool: &[char], problem: &str, sizes: [usize; 2], repeats: bool) -> Vec<Vec<char>> {
    let items = Vec::from_iter(pool.iter().copied().unique());
    let rank = |item: &char| items.iter().position(|it| it == item);
    let lists = (sizes[0]..=sizes[1])
        .flat_map(|size| itertools::repeat_n(items.clone(), size).multi_cartesian_product());
    let fits = |list: &Vec<char>| {
        let is_supplied =
            |(item, uses)| repeats || uses <= pool.iter().filter(|&it| it == item).count();
        list.iter().counts().into_iter().all(is_supplied)
            && (problem == "permutations" || list.iter().map(rank).is_sorted())
    };
    let ranks = |list: &Vec<char>| Vec::from_iter(list.iter().map(rank));
    lists.filter(fits).sorted_by_key(ranks).collect()
}

fn shelf(step: &Step, row: usize) -> Vec<(&str, &str)> {
    let tiles = step.frame.picture["shelves"][row]["tiles"]
        .as_array()
        .unwrap();
    tiles
        .iter()
        .map(|it| (it["text"].as_str().unwrap(), it["look"].as_str().unwrap()))
        .collect()
}

fn check(pool: &[char], problem: &str, sizes: [usize; 2], repeats: bool) {
    let [fewest, most] = sizes.map(|it| it.to_string());
    let run = open(&[
        ("problem", problem),
        ("items", &pool.iter().join(" ")),
        ("k", &most),
        ("min", &fewest),
        ("max", &most),
        ("repeat", if repeats { "yes" } else { "" }),
    ]);
    let results = results(pool, problem, sizes, repeats);
    assert_eq!(
        run.frame(0).unwrap().sentence.contains("no solution"),
        results.is_empty()
    );
    let items = Vec::from_iter(pool.iter().copied().unique());
    let mut path = Vec::new();
    let mut listed = 0;
    for step in steps(run) {
        let left = |path: &[char], item| {
            let count = |list: &[char]| list.iter().filter(|&&it| it == item).count();
            if repeats {
                usize::MAX
            } else {
                count(pool) - count(path)
            }
        };
        let step = match step.kind {
            Kind::Choose => {
                step.says(&format!(
                    "Put {} in place {}.",
                    items[step.choice],
                    path.len()
                ));
                path.push(items[step.choice]);
                // No choice is in vain, as the pseudocode promises.
                assert!(results[listed].starts_with(&path));
                step.is(Kind::Choose, &["append"])
            }
            Kind::Reject => {
                assert_eq!(left(&path, items[step.choice]), 0);
                step.says(&format!("{} is used up", items[step.choice]));
                step.is(Kind::Reject, &["no use left"])
            }
            Kind::Solution => {
                assert_eq!(path, results[listed]);
                listed += 1;
                step.says(&if path.is_empty() {
                    "empty".into()
                } else {
                    format!(": {}.", path.iter().join(" "))
                });
                step.is(Kind::Solution, &["report"])
            }
            Kind::Unchoose => {
                step.says(&format!(
                    "Everything that starts with {} is listed",
                    path.iter().join(" ")
                ));
                assert!(!results[listed..].iter().any(|it| it.starts_with(&path)));
                path.pop();
                step.is(Kind::Unchoose, &["remove"])
            }
            _ => {
                assert_eq!(step.numbers(), [results.len()]);
                step.is(Kind::End, &[])
            }
        };
        let so_far = shelf(&step, 1).into_iter().map(|(text, _)| text).join("");
        assert_eq!(so_far, String::from_iter(&path));
        let last = path
            .last()
            .and_then(|last| items.iter().position(|it| it == last));
        let is_offered = |at: usize| {
            left(&path, items[at]) > 0 && (problem == "permutations" || Some(at) >= last)
        };
        let offered = shelf(&step, 0).into_iter().map(|(_, look)| look == "plain");
        assert!(offered.eq((0..items.len()).map(is_offered)), "{step:?}");
        if problem == "permutations" {
            let notes = step.frame.state[0]
                .tiles
                .iter()
                .map(|it| it.note.parse().unwrap_or(usize::MAX));
            assert!(notes.eq(items.iter().map(|&item| left(&path, item))));
        } else {
            let start = (0..items.len()).find(|&at| is_offered(at));
            assert_eq!(
                step.row("start"),
                [start.map_or("past the last item".into(), |at| items[at].to_string())]
            );
        }
    }
    assert_eq!(listed, results.len());
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn any_items(pool in prop::collection::vec(prop::char::range('a', 'd'), 0..5), sizes in [0..4usize, 0..4usize], repeats: bool) {
        check(&pool, "permutations", [sizes[1]; 2], repeats);
        check(&pool, "combinations", [sizes[1]; 2], repeats);
        check(&pool, "subsets", sizes, false);
    }
}

#[test]
fn items_of_several_words_stay_apart() {
    let run = open(&[("problem", "permutations"), ("items", "dark blue, red")]);
    let solution = steps(run).find(|it| it.kind == Kind::Solution).unwrap();
    solution.says(": “dark blue” red.");
    let run = open(&[("problem", "permutations"), ("items", "א ב")]);
    let solution = steps(run).find(|it| it.kind == Kind::Solution).unwrap();
    solution.says(": \u{2068}א\u{2069} \u{2068}ב\u{2069}.");
}

#[test]
fn a_missing_undo_leaves_one_permutation() {
    let steps = Vec::from_iter(steps(open(&[
        ("problem", "permutations"),
        ("items", "a b c"),
        ("mistake", "undo"),
    ])));
    let mut path = Vec::new();
    for step in &steps {
        match step.kind {
            Kind::Choose => path.push(step.choice),
            Kind::Unchoose => _ = path.pop(),
            _ => (),
        }
        assert_eq!(
            step.is_wrong,
            step.kind == Kind::Reject && !path.contains(&step.choice)
        );
        assert_eq!(step.has("it is free"), step.is_wrong);
        assert!(!step.has("is listed"));
    }
    assert_eq!(steps.iter().filter(|it| it.is_wrong).count(), 3);
    steps
        .last()
        .unwrap()
        .says("reported 1 solution. Right code finds 6 solutions.");
}
