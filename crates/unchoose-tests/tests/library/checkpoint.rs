use std::fs;
use std::path::Path;

use unchoose::queens::count::*;

const FORMAT_1: &[u8] = include_bytes!("fixtures/queens-9-format-1.ckpt");

fn finish(path: &Path, size: usize, shard: Shard) -> Result<Ledger, CountError> {
    let (mut file, mut ledger) = Checkpoint::open(path, size, shard)?;
    Counter::new(size)?
        .threads(1)
        .resume(shard, &mut ledger, |entries| file.append(entries))?;
    Ok(ledger)
}

/// The total that a file with these bytes leads to. A file that is refused must be unchanged.
fn total_from(bytes: &[u8]) -> Option<u128> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let total = finish(file.path(), 9, Shard::WHOLE)
        .ok()
        .map(|ledger| ledger.total().unwrap());
    assert_eq!(
        fs::read(&file).unwrap(),
        if total.is_some() { FORMAT_1 } else { bytes }
    );
    total
}

#[test]
fn format_1_opens_and_its_pieces_still_mean_the_same() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, FORMAT_1).unwrap();
    let (_, ledger) = Checkpoint::open(file.path(), 9, Shard::WHOLE).unwrap();
    assert_eq!(ledger.total(), Some(352));
    assert_eq!(
        Counter::new(9)
            .unwrap()
            .audit(&ledger, usize::MAX, 0)
            .unwrap(),
        ledger.pieces(Shard::WHOLE)
    );
}

#[test]
fn format_1_pieces_of_even_and_large_boards_still_mean_the_same() {
    for (size, index, of, bytes) in [
        (
            14,
            3,
            50,
            &include_bytes!("fixtures/queens-14-shard-format-1.ckpt")[..],
        ),
        (
            25,
            7,
            500_000,
            &include_bytes!("fixtures/queens-25-shard-format-1.ckpt")[..],
        ),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        finish(file.path(), size, Shard::new(index, of).unwrap()).unwrap();
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn a_file_cut_anywhere_resumes_to_the_right_total() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for length in 0..=FORMAT_1.len() {
        fs::write(&file, &FORMAT_1[..length]).unwrap();
        assert_eq!(
            Saved::read(file.path())
                .unwrap()
                .map(|saved| saved.entries.len()),
            length.checked_sub(36).map(|it| it / 24)
        );
        assert_eq!(
            total_from(&FORMAT_1[..length]),
            Some(352),
            "cut at {length}"
        );
    }
    assert_eq!(
        total_from(&[&FORMAT_1[..100], &[0; 4000]].concat()),
        Some(352)
    );
}

#[test]
fn any_pages_of_an_append_may_be_lost() {
    let file = tempfile::NamedTempFile::new().unwrap();
    finish(file.path(), 11, Shard::WHOLE).unwrap();
    let whole = fs::read(&file).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let synced = 36 + 24 * random.usize(..whole.len() / 48);
        let page = 512 << random.u32(..4);
        let lost_pages = random.u64(..);
        let byte = |(at, &byte): (usize, &u8)| {
            if at >= synced && lost_pages >> (at / page % 64) & 1 == 1 {
                0
            } else {
                byte
            }
        };
        fs::write(&file, Vec::from_iter(whole.iter().enumerate().map(byte))).unwrap();
        assert!(Saved::read(file.path()).unwrap().unwrap().entries.len() >= (synced - 36) / 24);
        assert_eq!(
            finish(file.path(), 11, Shard::WHOLE).unwrap().total(),
            Some(2680)
        );
        assert_eq!(
            Checkpoint::open(file.path(), 11, Shard::WHOLE)
                .unwrap()
                .1
                .total(),
            Some(2680)
        );
    }
}

#[test]
fn a_header_that_never_arrived_is_written_again() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [
        vec![0; 20],
        vec![0; 36],
        [&[0; 36], &FORMAT_1[36..]].concat(),
    ] {
        fs::write(&file, &bytes).unwrap();
        assert_eq!(Saved::read(file.path()).unwrap(), None);
        assert_eq!(total_from(&bytes), Some(352));
    }
    assert_eq!(total_from(&[&[0; 36][..], &[7; 48]].concat()), None);
    assert_eq!(total_from(&[0; 4096]), None);
}

#[test]
fn a_changed_byte_is_refused_unless_it_is_in_the_last_record() {
    for at in 0..FORMAT_1.len() {
        let mut bytes = FORMAT_1.to_vec();
        bytes[at] ^= 1 << (at % 8);
        assert_eq!(
            total_from(&bytes),
            (at >= FORMAT_1.len() - 24).then_some(352),
            "byte {at}"
        );
    }
}

#[test]
fn other_files_and_other_counts_are_refused() {
    assert_eq!(total_from(b"my thesis\n"), None);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, FORMAT_1).unwrap();
    for (size, shard) in [(10, Shard::WHOLE), (9, Shard::new(0, 2).unwrap())] {
        let refusal = Checkpoint::open(file.path(), size, shard);
        assert!(matches!(
            refusal,
            Err(CheckpointError::OtherCount(9, Shard::WHOLE))
        ));
    }
    let _first = Checkpoint::open(file.path(), 9, Shard::WHOLE).unwrap();
    assert!(matches!(
        Checkpoint::open(file.path(), 9, Shard::WHOLE),
        Err(CheckpointError::InUse)
    ));
    assert_eq!(fs::read(&file).unwrap(), FORMAT_1);
}

#[test]
fn shards_of_any_number_add_up_and_overlaps_count_once() {
    let folder = tempfile::tempdir().unwrap();
    let mut merged = Ledger::new(12).unwrap();
    for (index, of) in [(3, 4), (0, 2), (0, 4), (1, 4)] {
        assert_eq!(merged.total(), None);
        let path = folder.path().join(format!("{index}-{of}"));
        assert_eq!(
            finish(&path, 12, Shard::new(index, of).unwrap())
                .unwrap()
                .total(),
            None
        );
        merged
            .enter(&Saved::read(&path).unwrap().unwrap().entries)
            .unwrap();
    }
    assert_eq!(merged.total(), Some(14_200));
}

#[test]
fn a_wrong_sum_is_caught_by_a_second_copy_and_by_the_audit() {
    let counter = Counter::new(9).unwrap();
    let mut right = Ledger::new(9).unwrap();
    counter
        .resume(Shard::WHOLE, &mut right, |_| Ok(()))
        .unwrap();
    let mut entries: Vec<Entry> = right.entries().collect();
    entries[5].sum += 8;
    assert!(
        matches!(right.enter(&entries), Err(LedgerError::Conflict(entry, _)) if entry.piece == 5)
    );

    let mut wrong = Ledger::new(9).unwrap();
    wrong.enter(&entries).unwrap();
    assert!(matches!(
        counter.audit(&wrong, usize::MAX, 0),
        Err(CountError::Ledger(_))
    ));
    assert!(
        wrong
            .enter(&[Entry {
                piece: 1000,
                sum: 0
            }])
            .is_err()
    );
}

#[test]
fn a_failure_to_save_stops_the_count() {
    let full_disk = |_: &[Entry]| Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into());
    let outcome = Counter::new(27).unwrap().threads(1).resume(
        Shard::WHOLE,
        &mut Ledger::new(27).unwrap(),
        full_disk,
    );
    assert!(matches!(
        outcome,
        Err(CountError::Checkpoint(CheckpointError::Io(_)))
    ));
}
