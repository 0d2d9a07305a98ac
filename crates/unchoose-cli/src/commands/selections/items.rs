//! The items that the arguments describe.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use unchoose::combinatorics::read_items;
use unicode_segmentation::UnicodeSegmentation;

use crate::failure::Failure;
use crate::input::{self, InputOptions};
use crate::options::whole_number;

/// The most items to list. A count of `--range` has no limit.
const MOST_ITEMS: usize = 1_000_000;
const MOST_MEGABYTES: u64 = 100;

#[derive(clap::Args)]
pub struct ItemArgs {
    /// The items [default: the lines of a pipe]
    #[arg(allow_negative_numbers = true, group = "source")]
    items: Vec<String>,

    /// Take each character of this text as an item
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        group = "source"
    )]
    chars: Option<String>,

    /// Take each line of this file as an item
    #[arg(long, group = "source")]
    file: Option<PathBuf>,

    /// Take the numbers from 1 to N as the items
    #[arg(long, value_name = "N", group = "source")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    range: Option<usize>,

    /// Treat equal items as different
    #[arg(long)]
    keep_duplicates: bool,

    #[command(flatten)]
    input: InputOptions,
}

impl ItemArgs {
    /// Enough to count by, without making the items.
    pub fn range(&self) -> Option<usize> {
        self.range
    }

    pub fn needs_merging(&self) -> bool {
        !self.keep_duplicates && self.range.is_none()
    }

    /// One item is rarely meant, least of all one that looks like several or like a file.
    pub fn hint(&self) -> Option<String> {
        let [item] = &self.items[..] else { return None };
        let path = Path::new(item);
        let has_extension = path
            .extension()
            .is_some_and(|it| it.to_string_lossy().starts_with(char::is_alphabetic));
        let advice = if path.is_file()
            || input::is_stdin(path)
            || has_extension && !item.contains([',', ' '])
        {
            "to read a file's lines, give --file before it"
        } else if item.contains([',', ';', ' ', '\n', '\t']) {
            "give each item as an argument of its own, as in 1 2 3"
        } else if item.contains("..") || item.starts_with("1-") {
            "for the numbers from 1 to N, give --range N"
        } else {
            return None;
        };
        Some(format!("hint: {item:?} is taken as one item; {advice}"))
    }

    pub fn usual_separator(&self) -> &'static str {
        if self.chars.is_some() { "" } else { " " }
    }

    pub fn items(&self) -> Result<Vec<String>, Failure> {
        if let Some(text) = &self.chars {
            limited(text.graphemes(true))
        } else if let Some(path) = &self.file {
            let items = self.read(path)?;
            if items.is_empty() {
                Err(input::bad(path, "there is no item"))
            } else {
                Ok(items)
            }
        } else if let Some(last) = self.range {
            limited((1..=last).map(|number| number.to_string()))
        } else if self.items.is_empty() && !std::io::stdin().is_terminal() {
            self.read(Path::new("-"))
        } else {
            limited(self.items.iter())
        }
    }

    fn read(&self, path: &Path) -> Result<Vec<String>, Failure> {
        let text = self.input.read(path, MOST_MEGABYTES)?;
        let items = read_items(&text, self.input.format()?, MOST_ITEMS + 1)
            .map_err(|cause| input::bad(path, cause))?;
        limited(items.into_iter())
    }
}

fn limited(items: impl Iterator<Item: Into<String>>) -> Result<Vec<String>, Failure> {
    let items: Vec<String> = items.take(MOST_ITEMS + 1).map(Into::into).collect();
    if items.len() > MOST_ITEMS {
        return Err(Failure::usage(format!(
            "there may be up to {MOST_ITEMS} items; only --range with --count takes more"
        )));
    }
    Ok(items)
}
