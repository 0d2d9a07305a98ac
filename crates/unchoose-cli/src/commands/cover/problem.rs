//! The file of a problem, and what its user should know of it.

use std::path::{Path, PathBuf};

use unchoose::cover::{self, DEFAULT_MEMORY, File};

use crate::failure::Failure;
use crate::input::{self, EncodingArg};
use crate::options::whole_number;

const MOST_MEGABYTES: u64 = 1000;
const MEGABYTE: usize = 1_000_000;
/// Of each kind of note, only so many are spelt out.
const MOST_NOTES: usize = 5;

#[derive(clap::Args)]
pub struct ProblemArgs {
    /// The problem, in the format of Knuth's DLX programs; - is standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,

    #[command(flatten)]
    pub encoding: EncodingArg,
}

#[derive(clap::Args)]
pub struct MemoryArg {
    /// The megabytes in which a count of covers remembers subproblems [default: 400]
    #[arg(long, value_name = "MB", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number(0..=usize::MAX / MEGABYTE))]
    pub memory: Option<usize>,
}

/// A file's text, which its problem borrows.
pub struct Text {
    path: PathBuf,
    pub text: String,
}

impl MemoryArg {
    pub fn bytes(&self) -> usize {
        (self.memory).map_or(DEFAULT_MEMORY, |megabytes| megabytes * MEGABYTE)
    }
}

impl ProblemArgs {
    pub fn text(&self) -> Result<Text, Failure> {
        Text::read(&self.path, self.encoding)
    }
}

impl Text {
    pub fn read(path: &Path, encoding: EncodingArg) -> Result<Self, Failure> {
        Ok(Self {
            text: encoding.read(path, MOST_MEGABYTES)?,
            path: path.into(),
        })
    }

    /// Also gives `note` the options that are ignored, and the items that rule out any solution.
    pub fn problem(&self, note: impl Fn(String)) -> Result<File<'_>, Failure> {
        let file = cover::read(&self.text).map_err(|error| input::bad(&self.path, error))?;
        let ignored = file.cover().ignored().map(|option| {
            let line = file.line(option);
            format!("note: line {line}: option {option} is ignored, since it has no primary item")
        });
        note_some(ignored, &note, |more| {
            format!("note: {more} more such options are ignored")
        });
        let uncoverable = file
            .cover()
            .uncoverable()
            .map(|(item, offers)| match offers {
                0 => format!("no solution: no option covers the item {item:?}"),
                _ => format!("no solution: too few options cover the item {item:?}: only {offers}"),
            });
        note_some(uncoverable, &note, |more| {
            format!("no solution: {more} more items lack options")
        });
        Ok(file)
    }
}

fn note_some(
    mut notes: impl Iterator<Item = String>,
    note: impl Fn(String),
    sum_up: impl Fn(usize) -> String,
) {
    notes.by_ref().take(MOST_NOTES).for_each(&note);
    match (notes.next(), notes.count()) {
        (None, _) => (),
        (Some(last), 0) => note(last),
        (Some(_), later) => note(sum_up(later + 1)),
    }
}
