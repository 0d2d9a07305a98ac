//! The generators against other crates. A checksum reads each result at its start, middle and end.

mod support;

use std::hint::black_box;

use itertools::Itertools;
use permutohedron::LexicalPermutation;
use support::race;
use unchoose::combinatorics::{Selections, combinations, permutations, subsets};

#[inline(always)]
fn read(result: &[u32]) -> u64 {
    u64::from(
        (result[0] + result[result.len() / 2])
            ^ result[result.len() - 2]
            ^ result[result.len() - 1] << 4,
    )
}

fn by_for_each<K>(selections: &Selections<u32, K>) -> u64 {
    let mut sum = 0;
    selections.for_each(|result| sum += read(result));
    sum
}

fn by_cursor<K>(selections: &Selections<u32, K>) -> u64 {
    let mut cursor = selections.cursor();
    let mut sum = 0;
    while let Some(result) = cursor.advance() {
        sum += read(result);
    }
    sum
}

/// A subset may be too short for [`read`].
#[inline(always)]
fn read_subset(subset: &[u32]) -> u64 {
    let at = |place: usize| subset.get(place).copied().unwrap_or(0);
    let len = subset.len();
    u64::from((at(0) + at(len / 2)) ^ at(len.wrapping_sub(2)) ^ at(len.wrapping_sub(1)) << 4)
}

fn race_subsets() {
    let items = || 0..black_box(25u32);
    let by_itertools = || items().powerset().map(|it| read_subset(&it)).sum();
    let ours = subsets(items());
    let by_for_each = || {
        let mut sum = 0;
        ours.for_each(|subset| sum += read_subset(subset));
        sum
    };
    let by_cursor = || {
        let mut cursor = ours.cursor();
        let mut sum = 0;
        while let Some(subset) = cursor.advance() {
            sum += read_subset(subset);
        }
        sum
    };
    race(
        "subsets of 25",
        by_itertools(),
        &[
            ("for_each", &by_for_each),
            ("cursor", &by_cursor),
            ("itertools", &by_itertools),
        ],
    );
}

fn main() {
    race_subsets();

    let items = || 0..black_box(11u32);
    let by_permutohedron = || {
        let mut result: Vec<u32> = items().collect();
        let mut sum = read(&result);
        while result.next_permutation() {
            sum += read(&result);
        }
        sum
    };
    let by_permutator = || {
        let mut result: Vec<u32> = items().collect();
        let mut sum = 0;
        permutator::heap_permutation(&mut result, |result| sum += read(result));
        sum
    };
    let ours = permutations(items());
    race(
        "permutations of 11",
        by_permutohedron(),
        &[
            ("for_each", &|| by_for_each(&ours)),
            ("cursor", &|| by_cursor(&ours)),
            ("itertools", &|| {
                items().permutations(11).map(|result| read(&result)).sum()
            }),
            ("permutohedron", &by_permutohedron),
            ("permutator (unordered)", &by_permutator),
        ],
    );

    let items = || 0..black_box(32u32);
    let by_itertools = || {
        items()
            .combinations(black_box(8))
            .map(|result| read(&result))
            .sum()
    };
    let ours = combinations(items(), black_box(8));
    race(
        "combinations, 8 of 32",
        by_itertools(),
        &[
            ("for_each", &|| by_for_each(&ours)),
            ("cursor", &|| by_cursor(&ours)),
            ("itertools", &by_itertools),
        ],
    );
}
