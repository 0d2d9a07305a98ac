//! Every tuned kernel against the plain one.

use super::*;

fn kernels(split: &Split) -> impl Iterator<Item = (Kernel, Lanes)> {
    Kernel::available().filter_map(|kernel| Some((kernel, Lanes::new(kernel, split)?)))
}

fn plain_sum(split: &Split, unit: Unit, parts: &[Part]) -> u128 {
    parts.iter().map(|&part| plain::sum(split, unit, part, &mut 0)).sum()
}

/// The tuned kernel's own result, without its way out through the plain one.
fn own_sum(lanes: &mut Lanes, split: &Split, unit: Unit, parts: &[Part]) -> Option<u128> {
    // SAFETY: `Lanes::new` gives out only what this processor can run.
    let sum = |parts| unsafe { (lanes.sum_batch)(&mut lanes.workspace, &Batch { split, unit, parts }) };
    parts.chunks(batch_size(split)).map(sum).sum()
}

#[test]
fn small_boards_agree_unit_by_unit() {
    for split in (0..=13).map(|size| Split::new(size).unwrap()) {
        let mut kernels: Vec<_> = kernels(&split).collect();
        for unit in (0..split.units()).map(|number| split.unit(number).unwrap()) {
            let parts: Vec<Part> = split.parts(unit).collect();
            let expected = Some(plain_sum(&split, unit, &parts));
            for (kernel, lanes) in &mut kernels {
                assert_eq!(own_sum(lanes, &split, unit, &parts), expected, "{kernel}, size {}, {unit:?}", split.size());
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
            let sums: Vec<_> =
                kernels.iter_mut().map(|(kernel, lanes)| (*kernel, own_sum(lanes, &split, unit, &parts))).collect();
            // On the largest boards some entries really overflow.
            if split.size() < 31 || sums.iter().any(|(_, sum)| sum.is_some()) {
                assert!(sums.iter().all(|&(_, sum)| sum == Some(expected)), "size {}: {sums:?}", split.size());
                with_solutions += usize::from(expected > 0);
            }
        }
    }
}

#[test]
fn an_entry_that_overflows_is_noticed_and_redone() {
    let split = Split::new(12).unwrap();
    for (_, mut lanes) in kernels(&split) {
        lanes.workspace.entry_limit = 2;
        let (mut total, mut overflows) = (0, 0);
        for unit in (0..split.units()).map(|number| split.unit(number).unwrap()) {
            let parts: Vec<Part> = split.parts(unit).collect();
            overflows += usize::from(own_sum(&mut lanes, &split, unit, &parts).is_none());
            total += lanes.sum(&split, unit, &parts, &mut 0);
        }
        assert!(overflows > 0);
        assert_eq!(total, 14_200);
    }
}
