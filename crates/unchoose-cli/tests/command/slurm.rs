//! Against a mock of Slurm's commands. `.ci/slurm` counts on a real one.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use tempfile::TempDir;

use crate::cover::powers_of_three;
use crate::long_counts::run_in;
use crate::{Outcome, finish, unchoose};

/// `sbatch` numbers its jobs, keeps their options and scripts, and refuses those past `$MOST_JOBS`.
/// Its partition `gpu` takes no job without one.
const SBATCH: &str = r#"
array=$(echo "$*" | sed -n 's/.*--array=0-\([0-9]*\).*/\1/p')
if [ $(($(wc -l <queue) + ${array:-0} + 1)) -gt "$MOST_JOBS" ]; then echo QOSMaxSubmitJobPerUserLimit >&2; exit 1; fi
case "$*" in *--gpus*) ;; *"-p gpu"*) exit 1 ;; esac
echo "$* $SBATCH_GPUS" >>options
id=$(($(wc -l <options)))
cat >"script$id"
for _ in $(seq 0 "${array:-0}"); do echo $id; done >>queue
echo "$id;cluster""#;

struct Cluster {
    folder: TempDir,
    most_jobs: u32,
}

impl Cluster {
    fn new(config: &str, most_jobs: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let scontrol = format!("echo '{config}'");
        for (name, script) in [
            ("sbatch", SBATCH),
            ("scontrol", &scontrol),
            ("squeue", "cat queue"),
            ("scancel", ": >queue"),
        ] {
            // Written by a shell, since a file that this process has open can't be run by another
            // test's child.
            let write = format!("printf '#!/bin/sh\\n%s\\n' \"$0\" >{name}");
            std::process::Command::new("sh")
                .args(["-c", &write, script])
                .current_dir(&folder)
                .status()
                .unwrap();
            fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755))
                .unwrap();
        }
        fs::write(folder.path().join("queue"), "").unwrap();
        Self { folder, most_jobs }
    }

    fn slurm(&self, arguments: &str) -> Outcome {
        let path = format!(
            "{}:{}",
            self.folder.path().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = unchoose(&format!("slurm {arguments}"));
        command
            .current_dir(&self.folder)
            .env("PATH", path)
            .env("MOST_JOBS", self.most_jobs.to_string());
        finish(command.env("SBATCH_GPUS", "from-the-environment"), "")
    }

    fn options(&self) -> Vec<String> {
        fs::read_to_string(self.folder.path().join("options"))
            .unwrap_or_default()
            .lines()
            .map(String::from)
            .collect()
    }

    fn run_job(&self, id: usize, task: usize) {
        assert!(self.try_job(id, task));
    }

    fn try_job(&self, id: usize, task: usize) -> bool {
        let mut shell = std::process::Command::new("sh");
        shell
            .arg(format!("script{id}"))
            .env("SLURM_ARRAY_TASK_ID", task.to_string())
            .current_dir(&self.folder);
        shell.output().unwrap().status.success()
    }
}

#[test]
fn tasks_do_several_shards_within_the_site_s_limits() {
    for config in [
        "MaxArraySize = 3",
        "MaxJobCount = 6",
        "SchedulerParameters = defer,max_array_tasks=3",
    ] {
        let cluster = Cluster::new(config, 100);
        assert_eq!(
            cluster
                .slurm("12 --shards 10 --dir \"it's $HOME\"")
                .answer(),
            "1\n2\n"
        );
        assert!(cluster.options()[0].contains("--array=0-2 "), "{config}");
        (0..3).for_each(|task| cluster.run_job(1, task));
        cluster.run_job(2, 0);
        assert_eq!(
            fs::read_to_string(cluster.folder.path().join("it's $HOME/total.txt")).unwrap(),
            "14200\n"
        );
    }
}

#[test]
fn a_constrained_board_goes_into_the_script_and_not_by_its_file() {
    let cluster = Cluster::new("", 100);
    let file = cluster.folder.path().join("board.param");
    fs::write(&file, "letting n = 10\nletting init = [[4, 4]]\n").unwrap();
    let submit = "--board board.param --block 0,1 --block 1,0 --shards 2 --dir q";
    cluster.slurm(submit).answer();
    fs::remove_file(file).unwrap();
    cluster.slurm("10 --dir q").fails(2, "--place 4,4");
    (0..2).for_each(|task| cluster.run_job(1, task));
    cluster.run_job(2, 0);
    let total = fs::read_to_string(cluster.folder.path().join("q/total.txt"));
    assert_eq!(total.unwrap(), "36\n");

    fs::write(cluster.folder.path().join("queue"), "").unwrap();
    cluster
        .slurm("10 --block 0,1 --dir q")
        .fails(2, "4,4 placed");
    cluster
        .slurm("10 --place 0,0 --place 1,1")
        .fails(2, "nothing to count");
    cluster
        .slurm("10 --block 0,1 --gpu")
        .fails(2, "empty board");
}

#[test]
fn a_limit_on_the_user_s_jobs_halves_the_array_until_the_merge_fits_too() {
    let cluster = Cluster::new("", 50);
    assert_eq!(cluster.slurm("20 --shards 100").answer(), "2\n3\n");
    let options = cluster.options();
    assert!(
        options[1].contains("--array=0-24 ") && options[2].contains("--dependency=afterany:2 "),
        "{options:?}"
    );
    Cluster::new("", 1)
        .slurm("20")
        .fails(1, "limit on submitted jobs");
}

#[test]
fn submitting_again_adds_only_what_is_neither_queued_nor_done() {
    let cluster = Cluster::new("", 100);
    cluster.slurm("12 --shards 4").answer();
    cluster
        .slurm("12 --shards 4")
        .fails(0, "still in the queue");
    cluster.slurm("13 --dir queens-12").fails(2, "size 12");
    assert_eq!(cluster.options().len(), 2);

    fs::write(cluster.folder.path().join("queue"), "1\n").unwrap();
    assert_eq!(cluster.slurm("12 --shards 4").answer(), "3\n");
    assert!(cluster.options()[2].contains("afterany:1"));

    cluster.run_job(1, 1);
    fs::write(cluster.folder.path().join("queue"), "").unwrap();
    fs::write(
        cluster.folder.path().join("queens-12/shard-0-of-4.ckpt"),
        [0; 36],
    )
    .unwrap();
    assert!(
        cluster
            .slurm("12 --shards 4 --dry-run")
            .answer()
            .contains("--array=0,2-3")
    );
    cluster.slurm("13 --dir queens-12").fails(2, "size 12");
}

#[test]
fn the_merge_asks_for_no_processors_or_gpus() {
    let cluster = Cluster::new("", 100);
    cluster.slurm("20 --shards 4 -- -Hc 16 -p long --gres gpu:1 --cpus-per-t=4 -G2 --exclusive --mem 1G -t5").answer();
    let options = cluster.options();
    assert!(
        options[0].contains("-H -c 16 -p long --gres gpu:1")
            && options[0].ends_with("from-the-environment")
    );
    assert!(
        options[1].ends_with(".log -H -p long -t5 --clusters=cluster --dependency=afterany:1 "),
        "{}",
        options[1]
    );

    cluster
        .slurm("20 --shards 4 --dir other -- -p gpu --gpus=1 --site-flag")
        .answer();
    assert!(
        cluster.options()[3]
            .contains("--gpus=1 --site-flag --clusters=cluster --dependency=afterany:3")
    );
}

#[test]
fn options_that_clash_are_refused_before_anything_is_submitted() {
    let cluster = Cluster::new("", 100);
    for options in [
        "--quiet",
        "-vQ",
        "--test",
        "--wrap=true",
        "--wrap true",
        "-a0-3",
        "-W",
        "--site-flag --wait",
        "-D /",
        "--hold job.sh",
        "-- x",
    ] {
        cluster
            .slurm(&format!("20 -- --time 5 {options}"))
            .fails(2, "sbatch");
    }
    cluster.slurm(r"20 --dir 'a\b'").fails(2, "backslashes");
    assert_eq!(cluster.options(), [""; 0]);
}

#[test]
fn a_dry_run_quotes_paths_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let plan = run_in(
        &folder,
        "slurm 20 --shards 10 --dir \"it's 5%j\" --dry-run -- --time=5",
    )
    .answer();
    let words = shlex::split(plan.lines().next().unwrap()).unwrap();
    for ending in [
        "/it's 5%j",
        "/it's 5%%j/logs/%A_%a.log",
        "--time=5",
        "--array=0-9",
    ] {
        assert!(
            words.iter().any(|word| word.ends_with(ending)),
            "{ending} is not in {words:?}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_program_of_one_s_own_gets_its_shards_and_then_gives_the_total() {
    let cluster = Cluster::new("MaxArraySize = 3", 100);
    let here = cluster.folder.path();
    let tell =
        r#"echo "$1|$UNCHOOSE_SHARD|$UNCHOOSE_SHARD_STEP|${UNCHOOSE_FOLDER#"$PWD"}" | tee -a told"#;
    fs::write(here.join("own.sh"), tell).unwrap();
    let submit = r#"--program "sh own.sh 'a $b'" --shards 10 --dir "it's""#;
    assert_eq!(cluster.slurm(submit).answer(), "1\n2\n");
    cluster.run_job(1, 2);
    let told = || fs::read_to_string(here.join("told")).unwrap();
    assert_eq!(told(), "a $b|2/10|3|/it's\n");
    cluster
        .slurm("--program other --dir \"it's\"")
        .fails(2, "holds the run of");

    // The program has saved nothing, so the merge doesn't start it.
    assert!(!cluster.try_job(2, 0));
    crate::long_counts::digits(&here.join("it's"), "0/1");
    cluster.run_job(2, 0);
    let total = fs::read_to_string(here.join("it's/total.txt")).unwrap();
    assert_eq!(total, "a $b|||/it's\n");

    fs::write(here.join("queue"), "").unwrap();
    crate::long_counts::digits(&here.join("half"), "1/2");
    let again = cluster.slurm("--program own --shards 4 --dir half --dry-run");
    assert!(again.answer().contains("--array=0,2"));
    cluster
        .slurm("8 --dir half")
        .fails(2, "holds the count \"digits\"");
    cluster
        .slurm("--program ./none --dir half")
        .fails(2, "no program ./none");
}

#[test]
fn a_count_of_covers_needs_its_file_only_to_be_submitted() {
    let cluster = Cluster::new("MaxArraySize = 2", 100);
    let folder = cluster.folder.path();
    let submit = || cluster.slurm("--cover p.dlx --shards 5 --dir \"it's\" --memory 9");
    fs::write(folder.join("p.dlx"), powers_of_three(6)).unwrap();
    submit().answer();
    fs::write(folder.join("p.dlx"), powers_of_three(5)).unwrap();
    submit().fails(2, "holds the run of cover-");

    cluster.run_job(1, 0);
    assert!(!cluster.try_job(2, 0));
    cluster.run_job(1, 1);
    cluster.run_job(2, 0);
    assert_eq!(
        fs::read_to_string(folder.join("it's/total.txt")).unwrap(),
        "729\n"
    );
    fs::write(folder.join("queue"), "").unwrap();
    submit().fails(2, "holds the count \"cover-");
}
