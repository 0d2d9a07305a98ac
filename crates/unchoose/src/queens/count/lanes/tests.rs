//! Every tuned kernel against the plain one.

use super::*;
use crate::queens::count::plain;

fn kernels(split: &Split) -> impl Iterator<Item = (Kernel, VectorKernel)> {
    Kernel::available().filter_map(|kernel| Some((kernel, VectorKernel::new(kernel, split)?)))
}

fn plain_sum(split: &Split, unit: Unit, parts: &[Part]) -> u128 {
    parts
        .iter()
        .map(|&part| plain::sum(split, unit, part, &mut 0))
        .sum()
}

#[test]
fn small_boards_agree_unit_by_unit() {
    for split in (0..=13).map(|size| Split::new(size).unwrap()) {
        let mut kernels: Vec<_> = kernels(&split).collect();
        for unit in (0..split.units()).map(|number| split.unit(number).unwrap()) {
            let parts: Vec<Part> = split.parts(unit).collect();
            let expected = plain_sum(&split, unit, &parts);
            for (kernel, lanes) in &mut kernels {
                assert_eq!(
                    lanes.sum(&split, unit, &parts, &mut 0),
                    expected,
                    "{kernel}, size {}, {unit:?}",
                    split.size()
                );
            }
        }
    }
}

#[test]
fn large_boards_agree_on_sampled_parts() {
    agree_on_samples(14..=25, 4, usize::MAX);
    agree_on_samples(26..=29, 1, usize::MAX);
}

#[test]
fn the_largest_boards_agree_on_the_fastest_kernel() {
    agree_on_samples(30..=32, 1, 1);
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn large_boards_agree_on_many_parts() {
    agree_on_samples(14..=28, 40, usize::MAX);
    agree_on_samples(29..=32, 5, usize::MAX);
}

/// Compares, at each size, so many samples that have solutions.
fn agree_on_samples(sizes: std::ops::RangeInclusive<usize>, samples: usize, most_kernels: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    for split in sizes.map(|size| Split::new(size).unwrap()) {
        let mut kernels: Vec<_> = kernels(&split).take(most_kernels).collect();
        let mut with_solutions = 0;
        while with_solutions < samples {
            let unit = split.unit(random.u64(..split.units())).unwrap();
            let parts = random.choose_multiple(split.parts(unit), batch_size(&split).min(4));
            let expected = plain_sum(&split, unit, &parts);
            with_solutions += usize::from(expected > 0);
            for (kernel, lanes) in &mut kernels {
                assert_eq!(
                    lanes.sum(&split, unit, &parts, &mut 0),
                    expected,
                    "{kernel}, size {}",
                    split.size()
                );
            }
        }
    }
}

#[test]
fn an_entry_that_overflows_is_noticed_and_redone() {
    for (size, solutions) in [(11, 2680), (12, 14_200)] {
        let split = Split::new(size).unwrap();
        for (_, mut lanes) in kernels(&split) {
            lanes.workspace.entry_limit = 2;
            let units = (0..split.units()).map(|number| split.unit(number).unwrap());
            let total: u128 = units
                .map(|unit| lanes.sum(&split, unit, &Vec::from_iter(split.parts(unit)), &mut 0))
                .sum();
            assert!(
                total == solutions && lanes.workspace.overflows > 0,
                "{total}"
            );
        }
    }
}
