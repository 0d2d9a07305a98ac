//! The puzzles of all the arguments, as one stream.

use std::path::{Path, PathBuf};

use unchoose::Inputs;

use crate::failure::Failure;
use crate::input::InputOptions;

pub fn inputs<'a>(arguments: &'a [PathBuf], options: &InputOptions) -> Result<Inputs<'a>, Failure> {
    let mut inputs = Inputs::new(options.format()?);
    if arguments.is_empty() {
        options.add_file(&mut inputs, Path::new("-"))?;
    }
    for argument in arguments {
        match as_puzzle(argument) {
            Some(text) => inputs.push("the argument", text.as_bytes(), Some(text.len() as u64)),
            None => options.add_file(&mut inputs, argument)?,
        }
    }
    Ok(inputs)
}

/// An argument is a puzzle if it names no file, and is a link or mostly cells.
fn as_puzzle(path: &Path) -> Option<&str> {
    let text = path
        .to_str()
        .filter(|text| text.len() >= 16 && !path.exists())?;
    let has_extension = path
        .extension()
        .and_then(|it| it.to_str())
        .is_some_and(|it| it.len() < 12 && it.starts_with(char::is_lowercase));
    let letters = text
        .chars()
        .filter(|letter| letter.is_alphabetic() && !"xX".contains(*letter))
        .count();
    (matches!(text.len(), 144 | 256..)
        || text.contains("://")
        || !has_extension && 4 * letters <= text.len())
    .then_some(text)
}
