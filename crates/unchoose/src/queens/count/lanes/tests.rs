//! Every tuned kernel against the plain one.

use super::*;
use crate::queens::Board;
use crate::queens::count::plain;

fn kernels(split: &Split) -> impl Iterator<Item = (Kernel, VectorKernel<'_>)> {
    let shelf = Arc::new(Shelf::new(split));
    let with_lanes = move |kernel| Some((kernel, VectorKernel::new(kernel, split, shelf.clone())?));
    Kernel::available().filter_map(with_lanes)
}

/// Returns the sum.
fn agree(kernels: &mut [(Kernel, VectorKernel)], unit: Unit, parts: &[Part]) -> u128 {
    let split = kernels[0].1.split;
    let control = Control::new();
    let expected = plain::sum(split, unit, parts, &control, &mut 0);
    for (kernel, lanes) in kernels {
        let sum = lanes.sum(unit, parts, &control, &mut 0);
        assert_eq!(sum, expected, "{kernel}, size {}, {unit:?}", split.size());
    }
    expected.unwrap()
}

#[test]
fn small_boards_agree_unit_by_unit() {
    for split in (0..=13).map(|size| Split::new(size).unwrap()) {
        let mut kernels = Vec::from_iter(kernels(&split));
        for unit in (0..split.units()).map(|number| split.unit(number).unwrap()) {
            agree(&mut kernels, unit, &Vec::from_iter(split.parts(unit)));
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

/// Compares, at each size, so many samples that have solutions: of the empty board, and of one
/// with a quarter of its squares blocked.
fn agree_on_samples(sizes: std::ops::RangeInclusive<usize>, samples: usize, most_kernels: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, quarters) in sizes.flat_map(|size| [(size, 0), (size, 1)]) {
        let mut board = Board::new(size).unwrap();
        for square in random.choose_multiple(0..size * size, quarters * size * size / 4) {
            board.block((square / size, square % size)).unwrap();
        }
        let split = Split::of(&board).unwrap();
        let mut kernels = Vec::from_iter(kernels(&split).take(most_kernels));
        let mut with_solutions = 0;
        while with_solutions < samples {
            let unit = split.unit(random.u64(..split.units())).unwrap();
            let parts = random.choose_multiple(split.parts(unit), if size < 28 { 4 } else { 1 });
            with_solutions += usize::from(agree(&mut kernels, unit, &parts) > 0);
        }
    }
}

#[test]
fn quarters_that_are_not_kept_give_the_same_products() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, queens) in [(22, 8), (25, 9), (25, 11), (26, 12)] {
        let split = Split::new(size).unwrap();
        let mut kernels = Vec::from_iter(kernels(&split));
        for (_, lanes) in &mut kernels {
            lanes.by_product.fewest_parts = 1;
        }
        let mut sum = 0;
        while sum == 0 {
            let unit = split.unit(random.u64(..split.units())).unwrap();
            if split.queens(unit, split.colours(unit)[1]) == queens {
                sum = agree(
                    &mut kernels,
                    unit,
                    &random.choose_multiple(split.parts(unit), 8),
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
            lanes.entry_limit = 2;
            // With 2.5 the second colour of some units has a product, which must give way.
            let overflows = [0.0, 2.5].map(|crowding| {
                lanes.routines.crowding = crowding;
                let units = (0..split.units()).map(|number| split.unit(number).unwrap());
                let sum = |unit| {
                    let parts = Vec::from_iter(split.parts(unit));
                    lanes.sum(unit, &parts, &Control::new(), &mut 0)
                };
                assert_eq!(units.map(sum).sum::<Result<u128, _>>(), Ok(solutions));
                std::mem::take(&mut lanes.by_search.overflows)
            });
            assert!(overflows[0] > 0 && overflows[1] == overflows[0]);
        }
    }
}
