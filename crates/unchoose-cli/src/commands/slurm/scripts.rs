//! The two jobs of a long run, as options and scripts for sbatch.

use std::path::{Path, PathBuf};

use super::args::Args;
use super::cluster::{Job, JobId};
use super::options::Options;
use super::work::Work;
use crate::failure::Failure;
use crate::human::ranges;

pub struct Scripts<'a> {
    args: &'a Args,
    options: Options,
    dir: &'a str,
    work: &'a Work,
    /// These two are quoted for the shell.
    program: String,
    folder: String,
    own: Option<OwnProgram>,
}

struct OwnProgram {
    /// It runs where it was submitted, so that its arguments mean the same.
    set_up: String,
    command: String,
}

impl OwnProgram {
    fn new(words: &[String], folder: &str) -> Result<Self, Failure> {
        let here = quote(text(&std::env::current_dir().map_err(Failure::failed)?)?)?;
        let words = words.iter().map(String::as_str);
        Ok(Self {
            set_up: format!("cd {here} || exit\nexport UNCHOOSE_FOLDER={folder}"),
            command: shlex::try_join(words).map_err(Failure::usage)?,
        })
    }
}

impl<'a> Scripts<'a> {
    pub fn new(
        args: &'a Args,
        work: &'a Work,
        dir: &'a Path,
        launcher: &[PathBuf],
    ) -> Result<Self, Failure> {
        let dir = text(dir)?;
        if dir.contains('\\') {
            return Err(Failure::usage(format!(
                "Slurm can't name logs under {dir}, since backslashes turn its patterns off"
            )));
        }
        let words = launcher.iter().map(|word| quote(text(word)?));
        let program = words.collect::<Result<Vec<_>, _>>()?.join(" ");
        let folder = quote(dir)?;
        let own = match work {
            Work::Queens(_) | Work::Cover(..) => None,
            Work::Program(words) => Some(OwnProgram::new(words, &folder)?),
        };
        Ok(Self {
            args,
            options: Options::parse(&args.sbatch)?,
            dir,
            work,
            program,
            folder,
            own,
        })
    }

    /// The tasks, out of so many, that have any of the missing shards.
    pub fn array(&self, missing: &[u32], tasks: u32) -> Job {
        let mut numbers = Vec::from_iter(missing.iter().map(|shard| shard % tasks));
        numbers.sort_unstable();
        numbers.dedup();
        let throttle = (self.args.max_running).map_or(String::new(), |tasks| format!("%{tasks}"));
        let script = format!(
            "#!/bin/sh\n#SBATCH --job-name={} --requeue --open-mode=append\n{}\n",
            self.work.name(),
            self.task(tasks),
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
        let script = format!(
            "#!/bin/sh\n#SBATCH --job-name={}-merge\n{} && printf '%s\\n' \"$total\" | tee {}/total.txt\n",
            self.work.name(),
            self.total(),
            self.folder,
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

    /// With `exec`, Slurm's SIGTERM reaches the work itself.
    fn task(&self, tasks: u32) -> String {
        let Self {
            program, folder, ..
        } = self;
        let shards = self.args.shards;
        let Some(OwnProgram { set_up, command }) = &self.own else {
            let problem = match self.work {
                Work::Cover(..) => format!("--cover {folder}/{}", self.work.problem_file()),
                _ => self.work.key(),
            };
            let memory = self.args.memory.memory;
            let memory = memory.map_or(String::new(), |it| format!(" --memory {it}"));
            let gpu = if self.args.gpu { " --gpu" } else { "" };
            return format!(
                "exec {program} slurm {problem}{memory} --shards {shards} --dir {folder}{gpu} --task \"$SLURM_ARRAY_TASK_ID/{tasks}\""
            );
        };
        format!(
            "{set_up}\n\
             export UNCHOOSE_SHARD=\"$SLURM_ARRAY_TASK_ID/{shards}\" UNCHOOSE_SHARD_STEP={tasks}\n\
             exec {command}"
        )
    }

    /// Sets `total`, or fails. Without the check, a user's program would do the missing shards.
    fn total(&self) -> String {
        let Self {
            program, folder, ..
        } = self;
        let Some(OwnProgram { set_up, command }) = &self.own else {
            return format!("total=$({program} merge {folder})");
        };
        format!(
            "{set_up}\nunset UNCHOOSE_SHARD\n{program} merge --check {folder} && total=$({command})"
        )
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
