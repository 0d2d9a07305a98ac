//! The checkpoint that a long count keeps without being asked.

use std::path::Path;
use std::time::Duration;

use unchoose::queens::Board;
use unchoose::queens::count::{Checkpoint, CheckpointError, Counter, Entry, Ledger, Shard};

use super::checkpoint::{in_file, note_resuming};
use crate::failure::Failure;
use crate::run::Run;

const SAVE_AFTER: Duration = Duration::from_secs(60);

enum Saving {
    NotYet(Vec<Entry>),
    To(Checkpoint),
    /// The user asked for a count, not for a file, so the count goes on without one.
    Impossible,
}

/// Counts, and removes the checkpoint only once `print` has delivered the total.
pub fn count(
    run: &Run,
    counter: &Counter,
    print: impl FnOnce(&Ledger) -> Result<(), Failure>,
) -> Result<(), Failure> {
    // A relative folder would be another one for the next run, and litter this one.
    let Some(folder) = dirs::state_dir()
        .or_else(dirs::data_local_dir)
        .filter(|folder| folder.is_absolute())
    else {
        return print(&count_unsaved(run, counter)?);
    };
    let path = folder
        .join("unchoose")
        .join(format!("{}.ckpt", counter.name()));
    count_at(&path, SAVE_AFTER, run, counter, print)
}

fn count_unsaved(run: &Run, counter: &Counter) -> Result<Ledger, Failure> {
    let mut ledger = Ledger::for_board(counter.board())?;
    let mut warning = Some(
        "warning: this count is not being saved, as there is no home folder; give --checkpoint",
    );
    counter.resume(Shard::WHOLE, &mut ledger, |_| {
        warning
            .take_if(|_| run.elapsed() >= SAVE_AFTER)
            .inspect(|warning| run.note(warning));
        Ok(())
    })?;
    Ok(ledger)
}

fn count_at(
    path: &Path,
    save_after: Duration,
    run: &Run,
    counter: &Counter,
    print: impl FnOnce(&Ledger) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let give_up = |cause: CheckpointError| {
        run.note(format!(
            "warning: this count is not being saved: {}: {cause}",
            path.display()
        ));
        Saving::Impossible
    };
    let (mut saving, mut ledger) = match path.exists().then(|| open(path, counter.board())) {
        None => (
            Saving::NotYet(Vec::new()),
            Ledger::for_board(counter.board())?,
        ),
        Some(Ok((file, ledger))) => (Saving::To(file), ledger),
        Some(Err(
            cause @ (CheckpointError::InUse
            | CheckpointError::Unlockable(_)
            | CheckpointError::Io(_)),
        )) => (give_up(cause), Ledger::for_board(counter.board())?),
        Some(Err(cause)) => {
            return Err(Failure::failed(format!(
                "{}: {cause}; remove it to start afresh",
                path.display()
            )));
        }
    };
    note_resuming(run, path, &ledger, Shard::WHOLE);
    let counted = counter.resume(Shard::WHOLE, &mut ledger, |entries| {
        match &mut saving {
            Saving::To(file) => file.append(entries)?,
            Saving::NotYet(unsaved) => {
                unsaved.extend(entries);
                if run.elapsed() >= save_after {
                    saving =
                        begin(run, path, counter.board(), unsaved).map_or_else(give_up, Saving::To);
                }
            }
            Saving::Impossible => (),
        }
        Ok(())
    });
    let is_saved = matches!(saving, Saving::To(_));
    counted.map_err(|error| {
        if is_saved {
            in_file(run, path, error)
        } else {
            error.into()
        }
    })?;
    print(&ledger)?;
    if is_saved && let Err(error) = std::fs::remove_file(path) {
        run.note(format!("warning: can't remove {}: {error}", path.display()));
    }
    Ok(())
}

fn open(path: &Path, board: &Board) -> Result<(Checkpoint, Ledger), CheckpointError> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Checkpoint::open_for_board(path, board, Shard::WHOLE)
}

fn begin(
    run: &Run,
    path: &Path,
    board: &Board,
    entries: &[Entry],
) -> Result<Checkpoint, CheckpointError> {
    let (mut file, _) = open(path, board)?;
    file.append(entries)?;
    run.note(format!(
        "saving this count in {}; if it is interrupted, the same command resumes it",
        path.display()
    ));
    Ok(file)
}

#[cfg(test)]
mod tests {
    use unchoose::queens::count::Saved;

    use super::*;
    use crate::options::RunOptions;

    #[test]
    fn a_long_count_is_saved_until_its_total_is_delivered() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state/queens-12.ckpt");
        let run = Run::start(&RunOptions::default()).unwrap();
        let counter = Counter::new(12).unwrap();
        let undelivered = |_: &Ledger| Err(Failure::failed("full disk"));

        count_at(&path, Duration::MAX, &run, &counter, undelivered).unwrap_err();
        assert!(!path.exists());

        count_at(&path, Duration::ZERO, &run, &counter, undelivered).unwrap_err();
        assert_eq!(
            Saved::read(&path).unwrap().unwrap().entries.len(),
            counter.pieces() as usize
        );

        let mut total = None;
        let deliver = |ledger: &Ledger| {
            total = ledger.total();
            Ok(())
        };
        count_at(&path, Duration::MAX, &run, &counter, deliver).unwrap();
        assert_eq!((total, path.exists()), (Some(14_200), false));
    }
}
