//! The `unchoose` binary, run as a user runs it.

mod animate;
mod cover;
mod every_command;
mod gpu;
mod input;
mod long_counts;
mod queens;
mod selections;
#[cfg(unix)]
mod slurm;
mod sudoku;
mod words;

use std::io::Write;
use std::process::{Command, Stdio};

struct Outcome {
    code: Option<i32>,
    out: String,
    err: String,
}

/// The command, with its arguments as a shell would split them.
fn unchoose(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_unchoose"));
    command
        .args(shlex::split(arguments).unwrap())
        .env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
        .env_remove("CLICOLOR_FORCE")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref().to_vec();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome {
        code: output.status.code(),
        out,
        err,
    }
}

fn run(arguments: &str) -> Outcome {
    finish(&mut unchoose(arguments), "")
}

fn run_on(arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
    finish(&mut unchoose(arguments), input)
}

#[track_caller]
fn answer(arguments: &str) -> String {
    run(arguments).answer()
}

impl Outcome {
    #[track_caller]
    fn answer(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.err);
        self.out
    }

    /// It printed no result, and ended with this code and these words.
    #[track_caller]
    fn fails(&self, code: i32, words: &str) {
        assert_eq!(
            (self.code, self.out.as_str()),
            (Some(code), ""),
            "{}",
            self.err
        );
        assert!(
            self.err.contains(words),
            "{words:?} is not in {:?}",
            self.err
        );
    }
}
