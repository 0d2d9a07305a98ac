use std::fs;
use std::path::Path;
use std::process::Child;
use std::thread::sleep;
use std::time::Duration;

use crate::{Outcome, finish, unchoose};

pub fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Outcome {
    finish(unchoose(arguments).current_dir(folder), "")
}

/// Starts a count, and waits until it has saved a piece.
fn saving(folder: &Path, size: usize) -> Child {
    let child = unchoose(&format!("queens {size} --count --checkpoint q.ckpt"))
        .current_dir(folder)
        .spawn()
        .unwrap();
    while fs::metadata(folder.join("q.ckpt")).map_or(true, |file| file.len() < 60) {
        sleep(Duration::from_millis(20));
    }
    child
}

#[test]
fn shards_print_no_total_and_merge_names_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let shard = |index| {
        run_in(
            &folder,
            &format!("queens 13 --count --shard {index}/6 --checkpoint {index}.ckpt"),
        )
    };
    for index in [4, 0] {
        shard(index).fails(0, "is done");
    }
    run_in(&folder, "merge .").fails(1, "shards: 1-3,5 of 6");
    for index in [1, 2, 3, 5, 5] {
        shard(index).fails(0, "is done");
    }
    assert_eq!(run_in(&folder, "merge 3.ckpt . 0.ckpt").answer(), "73712\n");
    assert_eq!(run_in(&folder, "merge . --unique").answer(), "9233\n");
    let audited = run_in(&folder, "merge . --audit 20");
    assert!(audited.err.contains("will take about") && audited.err.contains("passed"));
    assert_eq!(audited.answer(), "73712\n");

    run_in(&folder, "queens 12 --count --checkpoint other.ckpt").answer();
    run_in(&folder, "merge .").fails(1, "other.ckpt: it counts size 12");
    run_in(&folder, "queens 13 --count --checkpoint 0.ckpt").fails(1, "another count");
    run_in(&folder, "queens 13 --count --shard 6/6 --checkpoint x").fails(2, "I/K");
    run_in(&folder, "queens 13 --count --shard 0/6").fails(2, "--checkpoint");
}

#[test]
fn shards_of_a_constrained_board_know_their_board() {
    let folder = tempfile::tempdir().unwrap();
    let board = "queens 12 --place 5,5 --block 0,1 --count";
    let expected = run_in(&folder, &format!("{board} --method bitmask")).answer();
    let shard = |index| {
        run_in(
            &folder,
            &format!("{board} --shard {index}/2 --checkpoint {index}.ckpt"),
        )
    };
    shard(1).fails(0, "is done");
    run_in(&folder, "merge .").fails(1, "size 12 with 5,5 placed and 0,1 blocked is 50% done");
    shard(0).fails(0, "is done");
    assert_eq!(run_in(&folder, "merge . --audit 500").answer(), expected);
    run_in(&folder, "merge . --unique").fails(2, "needs an empty board");

    run_in(&folder, "queens 12 --count --shard 0/2 --checkpoint 0.ckpt").fails(1, "5,5 placed");
    run_in(&folder, &format!("{board} --checkpoint 0.ckpt")).fails(1, "shard 0/2");
    run_in(&folder, "queens 12 --count --checkpoint 2.ckpt").answer();
    run_in(&folder, "merge .").fails(1, "2.ckpt: it belongs to the count of size 12, and");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_and_the_file_is_locked_until_then() {
    use std::os::unix::process::ExitStatusExt;

    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let folder = tempfile::tempdir().unwrap();
        let child = saving(folder.path(), 24);
        run_in(&folder, "queens 24 --count --checkpoint q.ckpt").fails(1, "another process");
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(
            (ended.status.signal(), &ended.stdout[..]),
            (Some(number), &[][..])
        );
        assert!(
            String::from_utf8(ended.stderr)
                .unwrap()
                .contains("is saved")
        );
        run_in(
            &folder,
            "queens 24 --count --checkpoint q.ckpt --timeout 200ms",
        )
        .fails(3, "resuming");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_count_resumes_from_the_state_folder_and_then_clears_it() {
    let state = tempfile::tempdir().unwrap();
    let file = state.path().join("unchoose/queens-11.ckpt");
    fs::create_dir(file.parent().unwrap()).unwrap();
    run_in(
        &state,
        "queens 11 --count --checkpoint unchoose/queens-11.ckpt",
    )
    .answer();
    fs::write(&file, &fs::read(&file).unwrap()[..1000]).unwrap();
    let resumed = finish(
        unchoose("queens 11 --count").env("XDG_STATE_HOME", state.path()),
        "",
    );
    assert!(resumed.err.contains("resuming") && !file.exists());
    assert_eq!(resumed.answer(), "2680\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_count_with_no_home_leaves_the_current_folder_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder
        .path()
        .join("here/.local/state/unchoose/queens-11.ckpt");
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, "").unwrap();
    let mut count = unchoose("queens 11 --count");
    count
        .env_remove("XDG_STATE_HOME")
        .env("HOME", "here")
        .current_dir(&folder);
    assert_eq!(finish(&mut count, "").answer(), "2680\n");
    assert_eq!(fs::read(&file).unwrap(), b"");
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_nothing_that_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let count = "queens 13 --count --checkpoint q.ckpt";
    let limited = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {count}");
    let mut shell = std::process::Command::new("sh");
    let ended = shell
        .args(["-c", &limited, env!("CARGO_BIN_EXE_unchoose")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!((ended.status.code(), &ended.stdout[..]), (Some(1), &[][..]));
    let resumed = run_in(&folder, count);
    assert!(resumed.err.contains("resuming"));
    assert_eq!(resumed.answer(), "73712\n");
}

#[test]
#[ignore = "takes over a minute; CI runs it on the release build"]
fn a_hundred_kills_leave_the_right_total() {
    let folder = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    let count = "queens 20 --count --checkpoint q.ckpt";
    let mut kills = 0;
    let mut kills_after_saving = 0;
    let length = || fs::metadata(folder.path().join("q.ckpt")).map_or(0, |file| file.len());
    while kills < 100 {
        let before = length();
        let mut child = unchoose(count)
            .args(["--threads", "1"])
            .current_dir(&folder)
            .spawn()
            .unwrap();
        // Half the kills land around the first save, which comes after a second.
        sleep(Duration::from_micros(if random.bool() {
            random.u64(995_000..1_080_000)
        } else {
            random.u64(..20_000)
        }));
        child.kill().unwrap();
        let ended = child.wait_with_output().unwrap();
        if ended.status.success() {
            assert_eq!(ended.stdout, b"39029188884\n");
            fs::remove_file(folder.path().join("q.ckpt")).unwrap();
        } else {
            assert_ne!(
                ended.status.code(),
                Some(1),
                "{}",
                String::from_utf8_lossy(&ended.stderr)
            );
            kills += 1;
            kills_after_saving += usize::from(length() > before + 100);
        }
    }
    assert!(kills_after_saving >= 10);
    assert_eq!(run_in(&folder, count).answer(), "39029188884\n");
}

/// Counts one shard of the 1,000 words of three digits, as a user's program would.
pub fn digits(folder: &Path, shard: &str) {
    let next = |word: &[u8]| 0..10 * u8::from(word.len() < 3);
    let run = unchoose::Search::from_fn(next, |word| word.len() == 3).checkpoint("digits", folder);
    run.shard(shard.parse().unwrap()).count().unwrap();
}

#[test]
fn merge_adds_up_the_shards_of_a_program_of_one_s_own() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for shard in ["0/4", "1/2"] {
        digits(&here.join("digits"), shard);
    }
    let partly = run_in(here, "merge digits");
    partly.fails(1, "the count \"digits\" is 75% done");
    partly.fails(1, "0 of 2, or else 2 of 4");
    digits(&here.join("digits"), "2/4");
    assert_eq!(run_in(here, "merge digits").answer(), "1000\n");
    assert_eq!(run_in(here, "merge digits --check").answer(), "");
    run_in(here, "merge digits --audit 1").fails(2, "are for N-Queens");

    run_in(here, "queens 8 --count --checkpoint q.ckpt").answer();
    run_in(here, "merge digits q.ckpt").fails(1, "belongs to the count of size 8");
    run_in(here, "merge q.ckpt digits").fails(1, "belongs to the count \"digits\"");
    run_in(
        here,
        "queens 8 --count --checkpoint digits/shard-0-of-4.ckpt",
    )
    .fails(1, "belongs to the count \"digits\"");

    let search = unchoose::Search::from_fn(|word: &[u8]| word.len() as u8..3, |_| true);
    let run = search.checkpoint("longest", here.join("fold"));
    run.fold(|| 0, |most, word| word.len().max(most), usize::max)
        .unwrap();
    run_in(here, "merge fold").fails(2, "only its own program can join them");
}
