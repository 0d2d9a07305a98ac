//! The real shaders against the processor. They need a software adapter, such as Mesa's lavapipe.

use std::sync::Mutex;

use super::*;
use crate::engine::threads::lock;
use crate::queens::count::task::Slice;
use crate::queens::count::{Counter, Ledger, Shard};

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
        let sums = Recounter::new(split)
            .unwrap()
            .sums(&batch, &Control::new(), &mut 0)
            .unwrap();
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
        assert_eq!(
            counter.clone().gpu(gpu.clone()).count().unwrap(),
            counter.count().unwrap(),
            "size {size}"
        );
    }
}

#[test]
fn sampled_parts_of_large_boards_agree_and_overflow_nothing() {
    let gpu = software();
    for split in (15..=32).map(|size| Split::new(size).unwrap()) {
        let mut worker = Worker::new(&gpu, &split).unwrap();
        let (batch, sums) = sample(&split, if split.size() <= 26 { 16 } else { 1 });
        assert_eq!(
            worker.sums(&batch, &Control::new(), &mut 0).unwrap(),
            Some(sums),
            "size {}",
            split.size()
        );
    }
}

#[test]
fn an_overflowing_stack_is_noticed_and_a_tight_one_suffices() {
    let gpu = software();
    let split = Split::new(22).unwrap();
    let mut worker = Worker::new(&gpu, &split).unwrap();
    let (batch, sums) = sample(&split, 16);
    worker.stack_limit = 2;
    assert_eq!(worker.sums(&batch, &Control::new(), &mut 0).unwrap(), None);
    worker.stack_limit = 150;
    assert_eq!(
        worker.sums(&batch, &Control::new(), &mut 0).unwrap(),
        Some(sums)
    );
}

#[test]
fn a_driver_that_cuts_loops_short_gives_an_error_or_the_right_sum() {
    let gpu = software();
    let split = Split::new(31).unwrap();
    let mut worker = Worker::new(&gpu, &split).unwrap();
    let (batch, sums) = sample(&split, 1);
    worker.steps = 1 << 24;
    match worker.sums(&batch, &Control::new(), &mut 0) {
        Err(CountError::Gpu(GpuError::CutShort)) => (),
        outcome => {
            assert_eq!(outcome.unwrap(), Some(sums));
            assert!(
                std::env::var_os("DRIVER_CUTS_LOOPS").is_none(),
                "the cut was expected, and not seen"
            );
        }
    }
}

#[test]
fn a_lost_device_is_an_error_that_keeps_what_was_saved() {
    let gpu = software();
    let mut ledger = Ledger::new(20).unwrap();
    let counter = Counter::new(20).unwrap();
    let lose = |entries: &[_]| {
        if !entries.is_empty() {
            gpu.device.destroy();
        }
        Ok(())
    };
    let outcome = counter
        .clone()
        .gpu(gpu.clone())
        .resume(Shard::WHOLE, &mut ledger, lose);
    assert!(
        matches!(outcome, Err(CountError::Gpu(GpuError::Device(_)))),
        "{outcome:?}"
    );
    assert!(counter.audit(&ledger, usize::MAX, 0).unwrap() > 0);
}

fn with_fault(right: &str, wrong: &str) -> Gpu {
    assert!(device::SHADER.contains(right));
    Gpu::with_shader(
        Adapter::choose(Some("software")).unwrap(),
        &device::SHADER.replacen(right, wrong, 1),
    )
    .unwrap()
}

/// The error of a count with a faulty shader. Whatever it has saved must be right.
fn caught(right: &str, wrong: &str) -> GpuError {
    let counter = Counter::new(17).unwrap();
    let mut ledger = Ledger::new(17).unwrap();
    let outcome =
        counter
            .clone()
            .gpu(with_fault(right, wrong))
            .resume(Shard::WHOLE, &mut ledger, |_| Ok(()));
    counter.audit(&ledger, usize::MAX, 0).unwrap();
    match outcome {
        Err(CountError::Gpu(error)) => error,
        other => panic!("{wrong} gave {other:?}"),
    }
}

#[test]
fn one_wiped_stack_entry_is_noticed() {
    let wiped =
        "stack_masks[at] = select(paused[group].masks[at], vec4(0u), at == 0u && group == 0u);";
    assert_eq!(
        caught("stack_masks[at] = paused[group].masks[at];", wiped),
        GpuError::CutShort
    );
}

#[test]
fn wrong_sums_are_disputed_before_any_is_saved() {
    let flipped_bit = (
        "vec4(sum, placements);\n    }",
        "vec4(sum.x ^ 8u, sum.y, placements);\n    }",
    );
    let forgotten_diagonals = ("let rising = masks.x |", "let rising = 0u |");
    for (right, wrong) in [flipped_bit, forgotten_diagonals] {
        assert!(
            matches!(caught(right, wrong), GpuError::Disputed { .. }),
            "{wrong}"
        );
    }
}

#[test]
fn workgroup_memory_may_start_with_anything() {
    let litter = "atomicStore(&requests, 77u); atomicStore(&has_no_roots, 1u); atomicStore(&last_busy_round, 16u);
        stack_masks[lane] = vec4(7u); workgroupBarrier();";
    let gpu = with_fault("let group = id.x;", &format!("{litter} let group = id.x;"));
    assert_eq!(Counter::new(13).unwrap().gpu(gpu).count().unwrap(), 73_712);
}

#[test]
fn a_panic_while_waiting_is_an_error_after_which_nothing_is_trusted() {
    let gpu = software();
    assert_eq!(
        gpu.wait::<()>(|| panic!("lost")),
        Err(GpuError::Device("the device was lost".into()))
    );
    assert!(matches!(
        Counter::new(10).unwrap().gpu(gpu).count(),
        Err(CountError::Gpu(GpuError::Device(_)))
    ));
}

#[test]
fn nodes_count_even_from_batches_in_which_no_task_ends() {
    let gpu = software();
    let split = Split::new(24).unwrap();
    let unit = split.unit(split.units() / 2).unwrap();
    let nodes_of = |copies: usize| {
        let task = Task {
            id: 0,
            slices: vec![Slice::whole(unit); copies],
        };
        let total = Mutex::new(0);
        gpu.run(
            &split,
            &mut [task].into_iter(),
            &Control::new(),
            &|_, _, nodes| *lock(&total) += nodes,
        )
        .unwrap();
        *lock(&total)
    };
    let copies = Worker::new(&gpu, &split).unwrap().most_parts / split.parts(unit).count() + 2;
    assert_eq!(nodes_of(copies), copies as u64 * nodes_of(1));
}
