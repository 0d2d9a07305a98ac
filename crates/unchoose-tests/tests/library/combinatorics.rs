use itertools::Itertools;
use proptest::prelude::*;
use unchoose::combinatorics::*;
use unchoose::{Problem, Search, Stop, check_undo};

use crate::seeded;

/// Every list of positions, filtered by the definition.
fn model(
    items: &[u8],
    length: usize,
    is_ordered: bool,
    repeats: bool,
    is_distinct: bool,
) -> Vec<Vec<u8>> {
    let rank = |at: usize| {
        if is_distinct {
            items.iter().position(|&item| item == items[at]).unwrap()
        } else {
            at
        }
    };
    let lists = (0..length)
        .map(|_| 0..items.len())
        .multi_cartesian_product();
    let lists = lists
        .filter(|list| repeats || list.iter().all_unique())
        .map(|list| list.into_iter().map(rank).collect_vec());
    let lists = lists
        .filter(|ranks| is_ordered || ranks.is_sorted())
        .sorted()
        .dedup();
    lists
        .map(|ranks| ranks.into_iter().map(|at| items[at]).collect())
        .collect()
}

fn all<T: Clone>(cursor: Cursor<T>) -> Vec<Vec<T>> {
    let mut results = Vec::new();
    cursor.for_each(|result| results.push(result.to_vec()));
    results
}

fn varied<K>(selections: Selections<u8, K>, repeats: bool, is_distinct: bool) -> Selections<u8, K> {
    let selections = if repeats {
        selections.repeating()
    } else {
        selections
    };
    if is_distinct {
        selections.distinct()
    } else {
        selections
    }
}

/// The solutions of a search, which also undoes its choices.
fn searched<P>(problem: P, read: fn(&P) -> &[u8]) -> Vec<Vec<u8>>
where
    P: Problem<Choice = usize> + Clone + PartialEq + std::fmt::Debug,
{
    check_undo(problem.clone(), 200).unwrap();
    Search::new(problem)
        .solutions(|found| read(found).to_vec())
        .collect()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_form_matches_the_definition(
        items in prop::collection::vec(0..7u8, 0..=6), length in 0..=6usize, uses_all: bool,
        is_ordered: bool, repeats: bool, is_distinct: bool, skip: prop::sample::Index,
    ) {
        let length = if uses_all { items.len() } else { length }.min(if repeats { 5 } else { 6 });
        let expected = model(&items, length, is_ordered, repeats, is_distinct);
        let kind = if is_ordered { Kind::Permutations } else { Kind::Combinations };
        let ours = varied(Selections::new(kind, items.clone(), length), repeats, is_distinct);

        prop_assert_eq!(ours.count(), expected.len().into());
        prop_assert_eq!(&ours.iter().collect_vec(), &expected);
        prop_assert_eq!(&ours.clone().into_iter().collect_vec(), &expected);
        prop_assert_eq!(&all(ours.cursor()), &expected);
        let keep = |prefix: &[u8]| !prefix.ends_with(&[3, 4]);
        let kept = expected.iter().filter(|it| (0..=length).all(|end| keep(&it[..end]))).cloned().collect_vec();
        let searched = match is_ordered {
            true => searched(Permute::new(&varied(permutations(items).length(length), repeats, is_distinct), keep), Permute::chosen),
            false => searched(Combine::new(&varied(combinations(items, length), repeats, is_distinct), keep), Combine::chosen),
        };
        prop_assert_eq!(searched, kept);

        for (rank, result) in expected.iter().enumerate().step_by(1 + expected.len() / 50) {
            prop_assert_eq!(&ours.get(&rank.into()).unwrap(), result);
            prop_assert_eq!(ours.rank(result), expected.iter().position(|it| it == result).map(Into::into));
        }
        prop_assert_eq!(ours.get(&expected.len().into()), None);

        let skip = skip.index(expected.len() + 2);
        let rest = &expected[skip.min(expected.len())..];
        prop_assert_eq!(all(ours.cursor_at(&skip.into())), rest);
        let mut cursor = ours.cursor();
        let mut iter = ours.iter();
        for _ in 0..skip {
            prop_assert_eq!(cursor.advance().map(<[u8]>::to_vec), iter.next());
        }
        prop_assert_eq!(all(cursor), rest);
        prop_assert_eq!(iter.size_hint(), (rest.len(), Some(rest.len())));
        prop_assert_eq!(iter.clone().count(), rest.len());
        prop_assert_eq!(iter.clone().nth(2), rest.get(2).cloned());
        prop_assert_eq!(iter.nth(300), rest.get(300).cloned());
    }

    #[test]
    fn the_printer_agrees_with_joining_each_result(
        items in prop::collection::vec("[ab]{0,2}|é{3}|x{7}|y{30,40}", 0..=7), length in 0..=7usize, is_ordered: bool,
        repeats: bool, separator in " ?|, |-{9}", open in "\\[?|<{33}", skip in 0..60usize, limit in 0..6000usize,
    ) {
        let kind = if is_ordered { Kind::Permutations } else { Kind::Combinations };
        let ours = Selections::new(kind, items, length).distinct();
        let ours = if repeats { ours.repeating() } else { ours };
        let lines = ours.iter().skip(skip).take(limit).map(|items| format!("{open}{}]\n", items.join(&separator)));
        let lines = lines.collect_vec();

        let printer = Printer::new(&ours).separator(&separator).brackets(&open, "]").skip(skip).max_solutions(limit as u64);
        let mut text = Vec::new();
        let outcome = printer.write(&mut text);
        prop_assert_eq!(String::from_utf8(text).unwrap(), lines.concat());
        prop_assert_eq!(printer.work().solutions, lines.len() as u64);
        prop_assert_eq!(matches!(outcome, Err(PrintError::Stopped(Stop::Solutions))), lines.len() == limit);
        prop_assert_eq!(outcome.is_ok(), lines.len() < limit);
    }
}

#[test]
fn longer_combinations_agree_with_plain_stepping_from_any_start() {
    for ours in [
        combinations(0..14u8, 6),
        combinations(0..7, 5).repeating(),
        combinations(0..5, 5),
    ] {
        for skip in [0, 1, 37, 300] {
            assert_eq!(
                all(ours.cursor_at(&BigUint::from(skip))),
                Vec::from_iter(ours.iter().collect_vec().into_iter().skip(skip))
            );
        }
    }
}

#[test]
fn edge_cases() {
    for items in ["", "abc"] {
        assert_eq!(all(combinations(items.chars(), 0).cursor()), [[]]);
        assert_eq!(
            all(permutations(items.chars()).length(0).repeating().cursor()),
            [[]]
        );
    }
    assert_eq!(combinations("abc".chars(), 5).iter().count(), 0);
    assert_eq!(combinations("abc".chars(), usize::MAX).iter().next(), None);
    assert_eq!(
        combinations("abc".chars(), 5).repeating().iter().count(),
        21
    );
    assert_eq!(
        all(permutations([[1; 30].as_slice(), &[2]].concat())
            .distinct()
            .cursor())
        .len(),
        31
    );
    assert_eq!(
        combinations([1, 1, 3], 2).distinct().iter().collect_vec(),
        [[1, 1], [1, 3]]
    );
    assert_eq!(permutations(0..3).iter().nth(1), Some(vec![0, 2, 1]));
    assert_eq!(permutations(0..3).rank(&[0, 0, 1]), None);
    assert_eq!(combinations(0..3, 2).rank(&[1, 0]), None);
}

#[test]
fn large_numbers_stay_exact() {
    assert_eq!(combinations(0..23, 2).count(), 253u32.into());
    assert_eq!(
        combinations(0..100, 50).count().to_string(),
        "100891344545564193334812497256"
    );
    assert_eq!(permutations(0..20).iter().nth(usize::MAX), None);
    let many = permutations(0..30);
    let mut iter = many.iter();
    assert_eq!(iter.size_hint(), (usize::MAX, None));
    iter.nth(usize::MAX);
    assert_eq!(
        many.rank(&iter.nth(usize::MAX).unwrap()),
        Some(BigUint::from(usize::MAX) * 2u8 + 1u8)
    );
    assert_eq!(
        permutations(0..200_000).get(&1u8.into()).unwrap()[199_997..],
        [199_997, 199_999, 199_998]
    );
}

#[test]
fn rank_and_unrank_invert_each_other_on_large_questions() {
    let items = || (0..60).map(|item| item * item % 37);
    for (kind, length) in [
        (Kind::Permutations, 60),
        (Kind::Permutations, 25),
        (Kind::Combinations, 25),
    ] {
        let whole = Selections::new(kind, items(), length);
        for ours in [whole.clone().distinct(), whole.distinct().repeating()] {
            for result in ours.samples(1).take(3) {
                assert_eq!(ours.get(&ours.rank(&result).unwrap()), Some(result));
            }
        }
    }
}

#[test]
fn counts_of_many_items_with_a_few_repeated() {
    let items = || (0..20_000).chain([0]);
    let choose = |items: usize, length| combinations(0..items, length).count();
    assert_eq!(
        combinations(items(), 9000).distinct().count(),
        choose(20_000, 9000) + choose(19_999, 8998)
    );
    let arrange = |items: usize, length| permutations(0..items).length(length).count();
    let with_both = choose(9000, 2) * arrange(19_999, 8998);
    assert_eq!(
        permutations(items()).length(9000).distinct().count(),
        arrange(20_000, 9000) + with_both
    );
    let of_pairs: BigUint = (0..=150)
        .map(|pairs| choose(400, pairs) * choose(400 - pairs, 300 - 2 * pairs))
        .sum();
    assert_eq!(
        combinations((0..400).chain(0..400), 300).distinct().count(),
        of_pairs
    );
}

#[test]
fn binomials_follow_pascal_s_rule_and_their_digits_are_foreseen() {
    let shape = |items, length| Shape {
        kind: Kind::Combinations,
        supply: Supply::Once(items),
        length,
    };
    for (items, length) in [
        (64, 32),
        (1000, 1),
        (1024, 243),
        (5000, 4000),
        (usize::MAX, 300),
    ] {
        let count = shape(items, length).count();
        assert_eq!(
            count,
            shape(items - 1, length).count() + shape(items - 1, length - 1).count()
        );
        assert!((shape(items, length).count_digits() - count.to_string().len() as f64).abs() < 3.0);
    }
    assert!((shape(3_100_000, 1_550_000).count_digits() - 933_190.0).abs() < 5.0);
}

#[test]
fn items_need_no_trait_when_lent() {
    struct Opaque(u8);
    let items = [Opaque(1), Opaque(2)];
    assert_eq!(
        permutations(&items)
            .iter()
            .map(|order| order[0].0)
            .collect_vec(),
        [1, 2]
    );
}
