use itertools::Itertools;
use proptest::prelude::*;
use unchoose::combinatorics::*;
use unchoose::{Search, check_undo};

use crate::seeded;

/// Every mask of positions, with equal items ranked as their first if `is_distinct`.
fn model(items: &[u8], is_distinct: bool) -> Vec<Vec<u8>> {
    let rank = |at: usize| match is_distinct {
        true => items.iter().position(|&item| item == items[at]).unwrap(),
        false => at,
    };
    let ranks = |mask: usize| {
        let chosen = (0..items.len()).filter(|at| mask >> at & 1 == 1);
        chosen.map(rank).sorted().collect_vec()
    };
    let all = (0..1 << items.len()).map(ranks).sorted().dedup();
    all.map(|ranks| ranks.into_iter().map(|at| items[at]).collect())
        .collect()
}

fn all<T: Clone>(cursor: SubsetCursor<T>) -> Vec<Vec<T>> {
    let mut results = Vec::new();
    cursor.for_each(|result| results.push(result.to_vec()));
    results
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_form_matches_the_definition(
        items in prop::collection::vec(0..12u8, 0..=9), fewest in 0..12usize, most in 0..12usize,
        has_fewest: bool, is_distinct: bool, skip: prop::sample::Index,
    ) {
        let sizes = fewest * usize::from(has_fewest)..=most;
        let mut expected = model(&items, is_distinct);
        expected.retain(|subset| sizes.contains(&subset.len()));
        let ours = subsets(items).sizes(sizes);
        let ours = if is_distinct { ours.distinct() } else { ours };

        prop_assert_eq!(ours.count(), expected.len().into());
        prop_assert_eq!(&ours.iter().collect_vec(), &expected);
        let keep = |prefix: &[u8]| !prefix.ends_with(&[3]);
        let kept = expected.iter().filter(|it| !it.contains(&3)).cloned().collect_vec();
        check_undo(Gather::new(&ours, keep), 200).unwrap();
        prop_assert_eq!(Search::new(Gather::new(&ours, keep)).solutions(|it| it.chosen().to_vec()).collect_vec(), kept);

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
        prop_assert_eq!(iter.clone().nth(2), rest.get(2).cloned());
        prop_assert_eq!(iter.nth(300), rest.get(300).cloned());
    }

    #[test]
    fn the_printer_agrees_with_joining_each_subset(
        items in prop::collection::vec("[ab]{0,2}|y{30,40}", 0..=9), fewest in 0..3usize,
        separator in " ?|-{9}", open in "\\[?", skip in 0..9usize, limit in 0..600usize,
    ) {
        let ours = subsets(items).sizes(fewest..).distinct();
        let lines = ours.iter().skip(skip).take(limit).map(|items| format!("{open}{}]\n", items.join(&separator)));
        let printer = Printer::of_subsets(&ours).separator(&separator).brackets(&open, "]");
        let mut text = Vec::new();
        printer.skip(skip).max_solutions(limit as u64).write(&mut text).ok();
        prop_assert_eq!(String::from_utf8(text).unwrap(), String::from_iter(lines));
    }
}

#[test]
fn large_counts_are_sums_of_binomials() {
    for (items, sizes) in [(300, 0..=300), (300, 7..=290), (300, 140..=170)] {
        for items in [
            (0..items).collect_vec(),
            (0..items).map(|it| it % 280).collect(),
        ] {
            let of_size = |size| combinations(&items, size).distinct().count();
            let ours = subsets(&items).sizes(sizes.clone()).distinct();
            assert_eq!(ours.count(), sizes.clone().map(of_size).sum());
            let digits = ours.count().to_string().len() as f64;
            assert!((ours.shape().count_digits() - digits).abs() < 5.0);
            for subset in ours.samples(1).take(3) {
                assert_eq!(ours.get(&ours.rank(&subset).unwrap()), Some(subset));
            }
        }
    }
    let nearly_all = SubsetShape::new(usize::MAX, usize::MAX - 1..);
    assert_eq!(nearly_all.count(), BigUint::from(usize::MAX) + 1u8);
    assert!(SubsetShape::new(3, ..0).is_empty());
}

#[test]
fn early_subsets_of_many_items_are_found_by_their_rank() {
    let many = subsets(0..200_000);
    let subset = many.get(&200_002u32.into()).unwrap();
    assert_eq!(subset[199_996..], [199_996, 199_998]);
    assert_eq!(many.sizes(..=2).get(&200_001u32.into()), Some(vec![1]));
}
