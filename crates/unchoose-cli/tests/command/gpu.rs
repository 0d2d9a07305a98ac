use crate::run;

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_feature_says_so() {
    run("queens 8 --count --gpu").fails(1, "--features gpu");
    run("adapters").fails(1, "--features gpu");
}

#[cfg(feature = "gpu")]
#[test]
fn shards_from_a_gpu_and_a_processor_merge() {
    let folder = tempfile::tempdir().unwrap();
    let run_here = |arguments: &str| {
        crate::finish(crate::unchoose(arguments).current_dir(&folder), "").answer()
    };
    run_here("queens 14 --count --shard 0/2 --checkpoint a.ckpt --gpu --adapter software");
    run_here("queens 14 --count --shard 1/2 --checkpoint b.ckpt");
    // The same pieces from both must have the same sums.
    run_here("queens 14 --count --shard 0/3 --checkpoint c.ckpt");
    assert_eq!(run_here("merge . --audit 50"), "365596\n");
    assert!(run_here("queens 12 --estimate --adapter software").starts_with("solutions: 14200\n"));
}

#[cfg(feature = "gpu")]
#[test]
fn a_software_adapter_is_never_chosen_by_chance() {
    assert!(run("adapters").answer().contains("software\t"));
    run("queens 8 --count --gpu --adapter llvmpipe").fails(1, "--adapter software");
    let unnamed = run("queens 8 --count --gpu --stats");
    assert!(unnamed.err.contains(if unnamed.code == Some(0) {
        ", GPU)"
    } else {
        "no GPU was found"
    }));
}
