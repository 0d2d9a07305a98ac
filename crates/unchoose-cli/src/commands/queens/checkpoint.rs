//! A count that saves to a file, and what the user is told of that.

use std::path::Path;

use unchoose::queens::count::{Checkpoint, CountError, Counter, Ledger, Shard};

use crate::failure::Failure;
use crate::run::Run;
use crate::{human, input};

pub fn count(run: &Run, counter: &Counter, path: &Path, shard: Shard) -> Result<Ledger, Failure> {
    input::check_checkpoint(path)?;
    let (mut file, mut ledger) = Checkpoint::open_for_board(path, counter.board(), shard)
        .map_err(|it| in_file(run, path, it.into()))?;
    note_resuming(run, path, &ledger, shard);
    counter
        .resume(shard, &mut ledger, |entries| file.append(entries))
        .map_err(|error| in_file(run, path, error))?;
    Ok(ledger)
}

pub fn note_resuming(run: &Run, path: &Path, ledger: &Ledger, shard: Shard) {
    let done = ledger.entries().count();
    let all = ledger.pieces(shard);
    if done > 0 {
        run.note(format!(
            "resuming from {}, which is {} done",
            path.display(),
            human::percent(done, all)
        ));
    }
}

/// The failure of a count that saves to `path`.
pub fn in_file(run: &Run, path: &Path, error: CountError) -> Failure {
    if let CountError::Checkpoint(cause) = error {
        return Failure::failed(format!("{}: {cause}", path.display()));
    }
    run.note(format!(
        "the work so far is saved in {}; the same command resumes it",
        path.display()
    ));
    error.into()
}
