use std::fs;

use unchoose::checkpoint::{LongRunError, Merged, Outcome, Shard};
use unchoose::cover::total;

use super::samples::{Spec, dominoes};
use super::solver;

/// Shard 0 of 256 of this problem.
const SAVED: &[u8] = include_bytes!("../fixtures/cover-format-2.ckpt");

fn saved_problem() -> String {
    let text = dominoes(4, 6).replacen("\n", "0:1|spare 2:3|some | x\n", 1);
    text + "\nspare x:1 |7\nsome x:1\nsome x:2\nsome x:2\nsome\nsome spare\nx"
}

#[test]
fn shards_add_up_to_the_count() {
    let random = (0..12).map(|seed| Spec::random(seed, 8, 24).to_string());
    for text in random.chain(["a".into()]) {
        let folder = tempfile::tempdir().unwrap();
        let solver = solver(&text).threads(2);
        let shards = (0..3).map(|index| Shard::new(index, 3).unwrap());
        let files = shards.map(|shard| (shard, folder.path().join(shard.file_name())));
        solver.count_each_in(files).unwrap();
        let merged = Merged::read([&folder]).unwrap().unwrap();
        assert_eq!(total(&merged), solver.count().ok(), "{text}");
    }
}

#[test]
fn a_cover_of_format_2_opens_and_joins_new_shards() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.ckpt");
    let solver = solver(&saved_problem());
    let shard = Shard::new(0, 256).unwrap();
    for length in [100, 300, SAVED.len() - 30, SAVED.len()] {
        fs::write(&old, &SAVED[..length]).unwrap();
        assert_eq!(
            solver.count_in(&old, shard).unwrap(),
            Outcome::ShardDone(shard)
        );
    }
    assert_eq!(fs::read(&old).unwrap(), SAVED);
    assert_eq!(total(&Merged::read([&folder]).unwrap().unwrap()), None);

    // Merging compares the pieces that both have.
    let whole = solver.count_in(folder.path().join("new.ckpt"), Shard::WHOLE);
    assert_eq!(whole.unwrap().complete(), solver.count().ok());
    assert_eq!(
        total(&Merged::read([&folder]).unwrap().unwrap()),
        solver.count().ok()
    );
}

#[test]
fn the_work_of_another_problem_is_refused_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, SAVED).unwrap();
    let shard = Shard::new(0, 256).unwrap();
    let outcome =
        solver(&saved_problem().replacen("some x:2", "some x:1", 1)).count_in(&file, shard);
    assert!(matches!(outcome, Err(LongRunError::Checkpoint { .. })));
    assert_eq!(fs::read(&file).unwrap(), SAVED);
    let renamed = saved_problem().replace("some", "several");
    assert!(solver(&renamed).count_in(&file, shard).is_ok());
}
