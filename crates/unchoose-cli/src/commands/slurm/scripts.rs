//! The two jobs of a count, as options and scripts for sbatch.

use std::path::Path;

use super::args::Args;
use super::cluster::{Job, JobId};
use super::options::Options;
use crate::failure::Failure;
use crate::human::ranges;

pub struct Scripts<'a> {
    args: &'a Args,
    options: Options,
    dir: &'a str,
    /// These two are quoted for the shell.
    program: String,
    folder: String,
}

impl<'a> Scripts<'a> {
    pub fn new(args: &'a Args, dir: &'a Path) -> Result<Self, Failure> {
        let dir = text(dir)?;
        if dir.contains('\\') {
            return Err(Failure::usage(format!(
                "Slurm can't name logs under {dir}, since backslashes turn its patterns off"
            )));
        }
        let program = quote(text(&std::env::current_exe().map_err(Failure::failed)?)?)?;
        Ok(Self {
            args,
            options: Options::parse(&args.sbatch)?,
            dir,
            program,
            folder: quote(dir)?,
        })
    }

    /// The tasks, out of so many, that have any of the missing shards.
    pub fn array(&self, missing: &[u32], tasks: u32) -> Job {
        let Self {
            args:
                Args {
                    size,
                    shards,
                    gpu,
                    max_running,
                    ..
                },
            program,
            folder,
            ..
        } = self;
        let mut numbers = Vec::from_iter(missing.iter().map(|shard| shard % tasks));
        numbers.sort_unstable();
        numbers.dedup();
        let throttle = max_running.map_or(String::new(), |tasks| format!("%{tasks}"));
        let gpu = if *gpu { " --gpu" } else { "" };
        // With `exec`, Slurm's SIGTERM reaches the count itself, which saves before it ends.
        let script = format!(
            "#!/bin/sh\n\
             #SBATCH --job-name=queens-{size} --requeue --open-mode=append\n\
             exec {program} slurm {size} --shards {shards} --dir {folder}{gpu} --task \"$SLURM_ARRAY_TASK_ID/{tasks}\"\n"
        );
        let array = format!("--array={}{throttle}", ranges(&numbers));
        Job {
            options: [
                self.own_options("%A_%a"),
                vec![array],
                self.options.for_tasks(),
            ]
            .concat(),
            script,
            has_tasks_resources: true,
        }
    }

    pub fn merge(&self, array: Option<&JobId>, has_tasks_resources: bool) -> Job {
        let Self {
            args: Args { size, .. },
            program,
            folder,
            ..
        } = self;
        let script = format!(
            "#!/bin/sh\n\
             #SBATCH --job-name=queens-{size}-merge\n\
             total=$({program} merge {folder}) && echo \"$total\" | tee {folder}/total.txt\n"
        );
        // After a failed task, `afterok` would wait for ever. The merge runs anyway, and names what
        // is missing.
        let after = Vec::from_iter(array.map(|array| format!("--dependency=afterany:{array}")));
        let cluster = Vec::from_iter(array.and_then(JobId::cluster_option));
        let options = if has_tasks_resources {
            self.options.for_tasks()
        } else {
            self.options.for_merge()
        };
        Job {
            options: [self.own_options("merge-%j"), options, cluster, after].concat(),
            script,
            has_tasks_resources,
        }
    }

    fn own_options(&self, log: &str) -> Vec<String> {
        // Slurm expands `%` in all of a log's path, even in the part that comes from `--chdir`.
        let output = format!("--output={}/logs/{log}.log", self.dir.replace('%', "%%"));
        vec!["--parsable".into(), format!("--chdir={}", self.dir), output]
    }
}

/// The job as a command for a shell.
pub fn as_command(job: &Job) -> Result<String, Failure> {
    let options = job
        .options
        .iter()
        .map(|option| quote(option))
        .collect::<Result<Vec<_>, _>>()?;
    Ok(format!(
        "sbatch {} <<'END_OF_SCRIPT'\n{}END_OF_SCRIPT\n",
        options.join(" "),
        job.script
    ))
}

fn text(path: &Path) -> Result<&str, Failure> {
    path.to_str()
        .ok_or_else(|| Failure::usage(format!("the path {} is not UTF-8", path.display())))
}

fn quote(word: &str) -> Result<String, Failure> {
    shlex::try_quote(word)
        .map(Into::into)
        .map_err(Failure::usage)
}
