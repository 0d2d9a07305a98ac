//! Slurm's own commands.

use std::fmt;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::failure::Failure;

/// Slurm's default allows task numbers up to 1000.
const USUAL_TASKS: u32 = 1000;
/// Any list of so many task numbers fits into an argument.
const MOST_TASKS: u32 = 10_000;
/// sbatch reads these as options that would clash with ours.
const CLASHING_VARIABLES: [&str; 2] = ["SBATCH_ARRAY_INX", "SBATCH_WAIT"];
const TASKS_VARIABLES: [&str; 4] = [
    "SBATCH_CPUS_PER_GPU",
    "SBATCH_EXCLUSIVE",
    "SBATCH_MEM_PER_GPU",
    "SBATCH_GRES",
];

/// As `sbatch --parsable` prints it: a number, and at some sites `;` and a cluster's name.
pub struct JobId(pub String);

pub struct Job {
    pub options: Vec<String>,
    pub script: String,
    pub has_tasks_resources: bool,
}

/// The most tasks for one array. It leaves half of the queue's room to others.
pub fn most_tasks() -> u32 {
    let Ok(config) = output_of("scontrol", &["show".into(), "config".into()]) else {
        return USUAL_TASKS;
    };
    let words = Vec::from_iter(
        config
            .split([' ', '=', ',', '\n'])
            .filter(|word| !word.is_empty()),
    );
    let setting = |name: &str| {
        words.windows(2).find(|pair| pair[0] == name)?[1]
            .parse::<u32>()
            .ok()
    };
    let queued = queue(None).map_or(0, |jobs| jobs.lines().count() as u32);
    let room = setting("MaxJobCount").map(|most| most.saturating_sub(queued) / 2);
    let limits = [
        setting("MaxArraySize").or(Some(USUAL_TASKS)),
        setting("max_array_tasks"),
        room,
    ];
    limits
        .into_iter()
        .flatten()
        .fold(MOST_TASKS, u32::min)
        .max(1)
}

impl Job {
    /// `None` if the user may not have so many jobs in the queue.
    pub fn submit(&self) -> Result<Option<JobId>, Failure> {
        let mut sbatch = Command::new("sbatch");
        let is_for_tasks = |name: &str| {
            name.starts_with("SBATCH_GPU") || TASKS_VARIABLES.iter().any(|it| name.starts_with(it))
        };
        remove_variables(&mut sbatch, |name| {
            CLASHING_VARIABLES.contains(&name) || !self.has_tasks_resources && is_for_tasks(name)
        });
        sbatch
            .args(&self.options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());

        let cannot_run = |error| Failure::failed(format!("can't run sbatch: {error}"));
        let mut sbatch = sbatch.spawn().map_err(cannot_run)?;
        let written = sbatch
            .stdin
            .take()
            .map_or(Ok(()), |mut input| input.write_all(self.script.as_bytes()));
        let ended = sbatch.wait_with_output().map_err(cannot_run)?;
        let remarks = String::from_utf8_lossy(&ended.stderr);
        // Such as QOSMaxSubmitJobPerUserLimit and AssocMaxSubmitJobLimit.
        if !ended.status.success() && remarks.contains("SubmitJob") {
            return Ok(None);
        }
        let _ = std::io::stderr().write_all(&ended.stderr);
        if !ended.status.success() {
            return Err(Failure::failed("sbatch refused the job"));
        }
        written.map_err(cannot_run)?;
        let printed = String::from_utf8_lossy(&ended.stdout);
        let id = JobId(printed.trim().lines().last().unwrap_or_default().into());
        let is_id = id.number().parse::<u64>().is_ok();
        if is_id {
            Ok(Some(id))
        } else {
            Err(Failure::failed(format!(
                "sbatch printed {printed:?} for a job's id"
            )))
        }
    }
}

impl JobId {
    fn number(&self) -> &str {
        self.0.split(';').next().unwrap_or_default()
    }

    pub fn cluster_option(&self) -> Option<String> {
        self.0
            .split_once(';')
            .map(|(_, cluster)| format!("--clusters={cluster}"))
    }

    /// Whether it or any of its tasks is waiting or running.
    pub fn is_queued(&self) -> Result<bool, Failure> {
        Ok(queue(self.cluster_option())?
            .lines()
            .any(|job| job.trim() == self.number()))
    }

    pub fn cancel(&self) -> Result<(), Failure> {
        output_of(
            "scancel",
            &Vec::from_iter(self.cluster_option().into_iter().chain([self.to_string()])),
        )
        .map(drop)
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.number())
    }
}

/// A line for each job and task, with the id of its whole array.
fn queue(cluster: Option<String>) -> Result<String, Failure> {
    let options = ["--all", "--noheader", "--array", "--format=%F"].map(String::from);
    output_of(
        "squeue",
        &Vec::from_iter(options.into_iter().chain(cluster)),
    )
}

fn output_of(program: &str, arguments: &[String]) -> Result<String, Failure> {
    let mut command = Command::new(program);
    // They would hide some jobs.
    remove_variables(&mut command, |name| {
        name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_")
    });
    let failed =
        |cause: &dyn fmt::Display| Failure::failed(format!("can't run {program}: {cause}"));
    let ended = command
        .args(arguments)
        .output()
        .map_err(|error| failed(&error))?;
    if !ended.status.success() {
        return Err(failed(&String::from_utf8_lossy(&ended.stderr).trim()));
    }
    Ok(String::from_utf8_lossy(&ended.stdout).into())
}

fn remove_variables(command: &mut Command, is_unwanted: impl Fn(&str) -> bool) {
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_str().is_some_and(&is_unwanted))
    {
        command.env_remove(name);
    }
}
