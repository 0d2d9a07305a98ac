use std::io::Read;

use crate::{answer, run, unchoose};

const ENDLESS_LISTS: [&str; 5] = [
    "queens 20",
    "queens 30 --place 0,0 --block 5,5",
    "permutations --range 30",
    "subsets --range 60",
    "sudoku --generate 1000000000",
];

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for list in ENDLESS_LISTS {
        let mut child = unchoose(list).spawn().unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!(
            (ended.status.code(), &ended.stderr[..]),
            (Some(0), &[][..]),
            "{list}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for command in ENDLESS_LISTS
        .into_iter()
        .chain(["queens 8 --count", "completions bash"])
    {
        let disk = std::fs::File::create("/dev/full").unwrap();
        crate::finish(unchoose(command).stdout(disk), "").fails(1, "can't write");
    }
}

#[test]
fn a_timeout_prints_no_partial_count() {
    for count in [
        "queens 26 --count",
        "queens 26 --count --method sets",
        "queens 40 --block 1,1 --count",
        "queens 90",
    ] {
        run(&format!("{count} --timeout 100ms")).fails(3, "stopped by --timeout");
    }
}

#[test]
fn a_timeout_also_ends_a_run_that_nobody_reads() {
    let mut child = unchoose("permutations --range 30 --timeout 100ms")
        .spawn()
        .unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!(
        std::io::read_to_string(child.stderr.unwrap())
            .unwrap()
            .contains("cut off by --timeout")
    );
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_run_even_if_the_pipe_closes_too() {
    use std::os::unix::process::ExitStatusExt;

    let mut child = unchoose("permutations --range 30").spawn().unwrap();
    let mut pipe = child.stdout.take().unwrap();
    pipe.read_exact(&mut [0; 10]).unwrap();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", child.id())])
        .status()
        .unwrap();
    drop(pipe);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn every_command_has_examples_and_completions() {
    let help = answer("--help");
    let completions = answer("completions bash");
    let commands = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.contains("help"));
    let commands: Vec<&str> = commands
        .map(|line| line.split_whitespace().next().unwrap())
        .collect();
    assert!(commands.len() >= 11);
    for command in commands {
        assert!(
            answer(&format!("{command} --help")).contains(&format!("\n  unchoose {command}")),
            "{command}"
        );
        assert!(completions.contains(command));
    }
}
