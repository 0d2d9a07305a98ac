//! Users' files as text.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::Failure;

/// A file, or standard input for `-`, as UTF-8 without a byte-order mark.
pub fn open(path: &Path) -> Result<impl Read + Send + use<>, Failure> {
    let file: Box<dyn Read + Send> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path).map_err(unreadable(path))?) };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file))
}

/// The whole of a file that may be up to `most_megabytes` long.
pub fn read(path: &Path, most_megabytes: u64) -> Result<String, Failure> {
    let (most, mut bytes) = (most_megabytes * 1_000_000, Vec::new());
    open(path)?.take(most + 1).read_to_end(&mut bytes).map_err(unreadable(path))?;
    if bytes.len() as u64 > most {
        return Err(bad(path, format!("the file is longer than the limit of {most_megabytes} MB")));
    }
    if bytes.contains(&0) {
        return Err(bad(path, "this is not UTF-8 text; save the file as UTF-8"));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        bad(path, format!("line {line}: this is not UTF-8 text; save the file as UTF-8"))
    })
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

/// Something is wrong with what a file says.
pub fn bad(path: &Path, cause: impl Display) -> Failure {
    Failure::usage(format!("{}: {cause}", name(path)))
}

pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::failed(format!("can't read {}: {error}", name(path)))
}
