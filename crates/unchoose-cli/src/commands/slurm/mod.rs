//! `unchoose slurm`: a long run as a job array, and a merge that waits for it.

mod args;
mod cluster;
mod options;
mod scripts;
mod task;
mod work;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::output;
pub use args::Args;
use cluster::JobId;
use scripts::{Scripts, as_command};
use work::Work;

/// The files in which the folder keeps the ids of its latest jobs, and the key of their work.
const ARRAY_ID: &str = "logs/array.id";
const MERGE_ID: &str = "logs/merge.id";
const KEY: &str = "logs/size";

pub fn run(args: &Args, launcher: Option<Vec<PathBuf>>) -> Result<(), Failure> {
    if let (Some(task), Some(dir)) = (args.task, &args.dir) {
        return task::run(args, dir, task);
    }
    let work = Work::of(args)?;
    let dir = args.dir.clone().unwrap_or_else(|| work.name().into());
    let dir = std::path::absolute(dir).map_err(Failure::usage)?;
    let launcher = match launcher {
        Some(words) => words,
        None => vec![std::env::current_exe().map_err(Failure::failed)?],
    };
    let scripts = Scripts::new(args, &work, &dir, &launcher)?;
    // The queue is asked first: a task that ends after that has its shards in the folder.
    let queued = queued_job(&dir.join(ARRAY_ID))?;
    // Tasks that are still queued have no checkpoint to show what they compute.
    if queued.is_some()
        && let Ok(key) = std::fs::read_to_string(dir.join(KEY))
    {
        work.check_key(&dir, &key)?;
    }
    let missing = work.missing_shards(&dir, args.shards)?;
    let missing = if queued.is_some() { &[] } else { &missing[..] };
    if let Some(array) = &queued {
        note(format!(
            "job {array} of this count is still in the queue, so no shard is submitted"
        ));
    }
    if missing.is_empty() && queued_job(&dir.join(MERGE_ID))?.is_some() {
        return Ok(());
    }
    let tasks = args.shards.min(cluster::most_tasks());
    if args.dry_run {
        let array = (!missing.is_empty()).then(|| scripts.array(missing, tasks));
        let merge = scripts.merge(
            array
                .as_ref()
                .map(|_| JobId("ARRAY_JOB_ID".into()))
                .or(queued)
                .as_ref(),
            false,
        );
        return array
            .iter()
            .chain([&merge])
            .try_for_each(|job| output::write(as_command(job)?.as_bytes()));
    }
    std::fs::create_dir_all(dir.join("logs")).map_err(unwritable(&dir))?;
    std::fs::write(dir.join(KEY), work.key()).map_err(unwritable(&dir))?;
    work.supply(&dir).map_err(unwritable(&dir))?;
    let merge = match missing {
        [] => submit_merge(&scripts, queued.as_ref())?.ok_or_else(queue_is_full)?,
        _ => submit_both(&scripts, &dir, missing, tasks)?,
    };
    keep(&merge, &dir.join(MERGE_ID))?;
    print(&merge)?;
    let total = dir.join("total.txt");
    note(format!(
        "submitted {} of {} shards; job {merge} will write {}",
        missing.len(),
        args.shards,
        total.display()
    ));
    Ok(())
}

/// Returns the merge. While a limit on the user's jobs refuses either, it tries half as many tasks.
fn submit_both(
    scripts: &Scripts,
    dir: &Path,
    missing: &[u32],
    most_tasks: u32,
) -> Result<JobId, Failure> {
    for tasks in std::iter::successors(Some(most_tasks), |&tasks| (tasks > 1).then_some(tasks / 2))
    {
        let Some(array) = scripts.array(missing, tasks).submit()? else {
            continue;
        };
        keep(&array, &dir.join(ARRAY_ID))?;
        let Some(merge) = submit_merge(scripts, Some(&array)).transpose() else {
            array.cancel()?;
            continue;
        };
        // Even if the merge has failed, the user must learn of the array.
        print(&array)?;
        if missing.len() > tasks as usize {
            note(format!(
                "the site's limits leave room for {tasks} tasks, so each does several shards"
            ));
        }
        return merge;
    }
    Err(queue_is_full())
}

/// A partition may refuse a job without a GPU, say.
fn submit_merge(scripts: &Scripts, array: Option<&JobId>) -> Result<Option<JobId>, Failure> {
    scripts.merge(array, false).submit().or_else(|_| {
        note("submitting the merge again, with the tasks' resources".into());
        scripts.merge(array, true).submit()
    })
}

fn queued_job(file: &Path) -> Result<Option<JobId>, Failure> {
    let id = match std::fs::read_to_string(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        id => JobId(id.map_err(crate::input::unreadable(file))?.trim().into()),
    };
    Ok(id.is_queued()?.then_some(id))
}

fn keep(id: &JobId, file: &Path) -> Result<(), Failure> {
    std::fs::write(file, format!("{}\n", id.0)).map_err(unwritable(file))
}

/// A closed pipe is no reason to leave the submission half done.
fn print(id: &JobId) -> Result<(), Failure> {
    match output::write(format!("{id}\n").as_bytes()) {
        Err(Failure::PipeClosed) => Ok(()),
        outcome => outcome,
    }
}

fn note(note: String) {
    let _ = writeln!(std::io::stderr(), "{note}");
}

fn queue_is_full() -> Failure {
    Failure::failed("sbatch refused the job: your limit on submitted jobs is reached")
}

fn unwritable(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| Failure::failed(format!("can't write {}: {error}", path.display()))
}
