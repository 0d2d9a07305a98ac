//! The real shaders against the processor. They need a software adapter, such as Mesa's lavapipe.

use super::*;
use crate::queens::count::Counter;

fn software() -> Gpu {
    Gpu::open(Adapter::choose(Some("software")).unwrap()).unwrap()
}

/// Random parts, up to one that has solutions, with the processor's sums.
fn sample(split: &Split, most_parts: usize) -> (Batch<'_>, Vec<u128>) {
    let mut random = fastrand::Rng::with_seed(split.size() as u64);
    loop {
        let mut batch = Batch::new(split, most_parts);
        while batch.has_room() {
            let unit = split.unit(random.u64(..split.units())).unwrap();
            batch.take(unit, &mut random.choose_multiple(split.parts(unit), 2));
        }
        let sums = sums_on_processor(split, &batch, &Control::new(), &mut 0).unwrap();
        if sums.iter().any(|&sum| sum > 0) {
            return (batch, sums);
        }
    }
}

#[test]
fn totals_are_right() {
    let gpu = software();
    for size in 0..=14 {
        let counter = Counter::new(size).unwrap();
        assert_eq!(counter.clone().gpu(gpu.clone()).count().unwrap(), counter.count().unwrap(), "size {size}");
    }
}

#[test]
fn sampled_parts_of_large_boards_agree_and_overflow_nothing() {
    let gpu = software();
    for split in (15..=32).map(|size| Split::new(size).unwrap()) {
        let mut worker = Worker::new(&gpu, &split).unwrap();
        let (batch, sums) = sample(&split, if split.size() <= 26 { 16 } else { 1 });
        assert_eq!(worker.sums(&batch, &Control::new(), &mut 0).unwrap(), Some(sums), "size {}", split.size());
    }
}

#[test]
fn an_overflowing_stack_is_noticed_and_a_tight_one_suffices() {
    let (gpu, split) = (software(), Split::new(22).unwrap());
    let (mut worker, (batch, sums)) = (Worker::new(&gpu, &split).unwrap(), sample(&split, 16));
    worker.stack_limit = 2;
    assert_eq!(worker.sums(&batch, &Control::new(), &mut 0).unwrap(), None);
    worker.stack_limit = 150;
    assert_eq!(worker.sums(&batch, &Control::new(), &mut 0).unwrap(), Some(sums));
}

#[test]
fn a_driver_that_cuts_loops_short_gives_an_error_or_the_right_sum() {
    let (gpu, split) = (software(), Split::new(31).unwrap());
    let (mut worker, (batch, sums)) = (Worker::new(&gpu, &split).unwrap(), sample(&split, 1));
    worker.steps = 1 << 24;
    match worker.sums(&batch, &Control::new(), &mut 0) {
        Err(CountError::Gpu(GpuError::CutShort)) => (),
        outcome => {
            assert_eq!(outcome.unwrap(), Some(sums));
            assert!(std::env::var_os("DRIVER_CUTS_LOOPS").is_none(), "the cut was expected, and not seen");
        }
    }
}

#[test]
fn a_lost_device_is_an_error_that_keeps_what_was_saved() {
    let (gpu, mut ledger) = (software(), crate::queens::count::Ledger::new(20).unwrap());
    let counter = Counter::new(20).unwrap();
    let lose = |entries: &[_]| {
        if !entries.is_empty() {
            gpu.device.destroy();
        }
        Ok(())
    };
    let outcome = counter.clone().gpu(gpu.clone()).resume(crate::queens::count::Shard::WHOLE, &mut ledger, lose);
    assert!(matches!(outcome, Err(CountError::Gpu(GpuError::Device(_)))), "{outcome:?}");
    assert!(counter.audit(&ledger, usize::MAX, 0).unwrap() > 0);
}
