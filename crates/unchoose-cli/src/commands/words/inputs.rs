//! The grid and the dictionary that the arguments describe.

use std::path::{Path, PathBuf};

use unchoose::InputFormat;
use unchoose::words::{Case, Dictionary, Grid, MAX_DICTIONARY_BYTES, Neighbours};

use crate::failure::Failure;
use crate::input::{self, InputOptions};

const MOST_MEGABYTES: u64 = 100;

#[derive(clap::Args)]
pub struct GridArgs {
    /// The grid, as rows joined by /
    #[arg(
        long,
        value_name = "ROWS",
        required_unless_present = "file",
        conflicts_with = "file"
    )]
    grid: Option<String>,

    /// Read the grid: plain rows, letters apart by spaces, commas or tabs, JSON, or an array
    #[arg(long)]
    file: Option<PathBuf>,

    /// Let cells touch at their corners too
    #[arg(long)]
    diagonal: bool,

    /// Take only straight lines, in eight directions, as in a newspaper
    #[arg(long)]
    straight: bool,

    /// Tell capital letters from small ones
    #[arg(long)]
    case_sensitive: bool,

    #[command(flatten)]
    input: InputOptions,
}

impl GridArgs {
    pub fn read(&self) -> Result<Grid, Failure> {
        self.read_as(self.input.format()?)
    }

    pub fn read_with_dictionary(&self, path: &Path) -> Result<(Grid, Dictionary), Failure> {
        let dictionary = read_dictionary(
            path,
            case(self.case_sensitive),
            &self.input,
            self.file.as_deref(),
        )?;
        let (format, _) = self.input.formats()?;
        Ok((self.read_as(format)?, dictionary))
    }

    fn read_as(&self, format: InputFormat) -> Result<Grid, Failure> {
        let read = |text: &str| Grid::read_as(text, case(self.case_sensitive), format);
        match &self.file {
            Some(path) => read(&self.input.read(path, MOST_MEGABYTES)?)
                .map_err(|cause| input::bad(path, cause)),
            None => read(self.grid.as_deref().unwrap_or_default()).map_err(Failure::usage),
        }
    }

    pub fn neighbours(&self) -> Neighbours {
        if self.straight {
            Neighbours::Straight
        } else if self.diagonal {
            Neighbours::Eight
        } else {
            Neighbours::Four
        }
    }
}

pub fn case(is_sensitive: bool) -> Case {
    if is_sensitive {
        Case::Sensitive
    } else {
        Case::Ignored
    }
}

/// `beside` is the command's other file, which can't be standard input too.
pub fn read_dictionary(
    path: &Path,
    case: Case,
    options: &InputOptions,
    beside: Option<&Path>,
) -> Result<Dictionary, Failure> {
    if input::is_stdin(path) && beside.is_some_and(input::is_stdin) {
        return Err(Failure::usage(
            "only one of --file and --dictionary can be standard input",
        ));
    }
    let (_, format) = options.formats()?;
    let text = options.read(path, MAX_DICTIONARY_BYTES as u64 / 1_000_000)?;
    let dictionary =
        Dictionary::read_as(&text, case, format).map_err(|cause| input::bad(path, cause))?;
    if dictionary.words().len() == 0 {
        Err(input::bad(path, "the dictionary has no words"))
    } else {
        Ok(dictionary)
    }
}
