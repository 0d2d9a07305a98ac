//! What a submission computes: a count of queens or of covers, or a program of the user's own.

use std::path::Path;

use unchoose::checkpoint::{self, SavedBoard, Subject};
use unchoose::cover;
use unchoose::queens::Solver;
use unchoose::queens::count::{Counter, Merged};

use super::args::Args;
use crate::commands::cover::is_count_of;
use crate::commands::cover::problem::Text;
use crate::commands::queens::required_counter;
use crate::failure::Failure;

pub enum Work {
    Queens(Box<Counter>),
    /// With the text of its problem.
    Cover(Box<cover::Solver>, String),
    /// The program and its arguments.
    Program(Vec<String>),
}

impl Work {
    pub fn of(args: &Args) -> Result<Self, Failure> {
        if let Some(path) = &args.cover {
            let text = Text::read(path, args.marks.input.encoding)?;
            let solver = cover::Solver::new(text.problem(super::note)?.cover());
            return Ok(Self::Cover(solver.into(), text.text));
        }
        let Some(program) = &args.program else {
            return Self::of_board(args);
        };
        let words = shlex::split(program)
            .filter(|words| !words.is_empty())
            .ok_or_else(|| Failure::usage("--program needs a command, quoted as for a shell"))?;
        // A bare name is for the nodes to find on their own PATH.
        if words[0].contains('/') && !Path::new(&words[0]).is_file() {
            return Err(Failure::usage(format!("there is no program {}", words[0])));
        }
        Ok(Self::Program(words))
    }

    fn of_board(args: &Args) -> Result<Self, Failure> {
        let board = args.marks.question(args.size)?.to_board()?;
        if let Some(attack) = board.clash() {
            return Err(Failure::usage(format!(
                "there is nothing to count: {attack}"
            )));
        }
        if args.gpu && !board.is_empty() {
            return Err(Failure::usage("--gpu needs an empty board"));
        }
        let counter = required_counter(&Solver::new(board), |text| super::note(text.into()))?;
        Ok(Self::Queens(counter.into()))
    }

    /// A name that is safe in a script and in a path.
    pub fn name(&self) -> String {
        match self {
            Self::Queens(counter) => counter.name(),
            Self::Cover(solver, _) => solver.name(),
            Self::Program(words) => {
                let file = words[0].rsplit('/').next().unwrap_or_default();
                file.replace(|symbol: char| !symbol.is_ascii_alphanumeric(), "-")
            }
        }
    }

    /// What tells it from other work in the same folder, until there are checkpoints. A board's is
    /// the arguments that give it, so that a task needs no file.
    pub fn key(&self) -> String {
        match self {
            Self::Queens(counter) => {
                let board = counter.board();
                let placed = board.placed().map(|square| format!(" --place {square}"));
                let blocked = board.blocked().map(|square| format!(" --block {square}"));
                format!(
                    "{}{}",
                    board.size(),
                    String::from_iter(placed.chain(blocked))
                )
            }
            Self::Cover(solver, _) => solver.name(),
            Self::Program(words) => format!("{words:?}"),
        }
    }

    /// Leaves in the folder what its tasks need. Running tasks may read it, so it is never partial.
    pub fn supply(&self, dir: &Path) -> std::io::Result<()> {
        let Self::Cover(_, text) = self else {
            return Ok(());
        };
        let file = dir.join(self.problem_file());
        let unfinished = file.with_extension("part");
        std::fs::write(&unfinished, text)?;
        std::fs::rename(unfinished, file)
    }

    /// Its name is the problem's checksum, so it never replaces another.
    pub fn problem_file(&self) -> String {
        format!("{}.dlx", self.name())
    }

    pub fn missing_shards(&self, dir: &Path, shards: u32) -> Result<Vec<u32>, Failure> {
        let found = dir.exists().then(|| Subject::read([dir])).transpose()?;
        let of_search = || {
            let merged = checkpoint::Merged::read([dir]);
            merged.map(|merged| merged.map(|merged| merged.unfinished_shards(shards)))
        };
        let unfinished = match (self, found.flatten()) {
            // Even a count without any piece needs one checkpoint to merge.
            (Self::Queens(counter), None) => {
                return Ok((0..shards.min(counter.pieces().max(1))).collect());
            }
            (Self::Cover(..) | Self::Program(_), None) => None,
            (Self::Queens(counter), Some(found)) if found == counter.board().into() => {
                Merged::read([dir])?.map(|merged| merged.ledger.unfinished_shards(shards))
            }
            (Self::Cover(solver, _), Some(found)) if is_count_of(solver, &found) => of_search()?,
            (Self::Program(_), Some(Subject::Search(_))) => of_search()?,
            (_, Some(other)) => return Err(holds(dir, other)),
        };
        Ok(unfinished.unwrap_or_else(|| (0..shards).collect()))
    }

    /// Fails if `key` is that of other work.
    pub fn check_key(&self, dir: &Path, key: &str) -> Result<(), Failure> {
        match key.parse() {
            _ if key == self.key() => Ok(()),
            Ok(size) => Err(holds(dir, Subject::Board(SavedBoard::empty(size)))),
            Err(_) => Err(holds(dir, format_args!("the run of {key}"))),
        }
    }
}

fn holds(dir: &Path, other: impl std::fmt::Display) -> Failure {
    Failure::usage(format!("{} holds {other}", dir.display()))
}
