//! Users' files as text.

use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use unchoose::{InputFormat, Inputs, ReadError};

use crate::failure::Failure;

#[derive(clap::Args, Clone, Default, PartialEq)]
pub struct InputOptions {
    /// How to read a file that could be read in two ways; may be given once more for a dictionary
    #[arg(long, value_name = "F", value_parser = input_format(), help_heading = "Reading files")]
    input_format: Vec<InputFormat>,

    #[command(flatten)]
    pub encoding: EncodingArg,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct EncodingArg {
    /// The encoding of files without a byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding, help_heading = "Reading files")]
    encoding: Option<&'static Encoding>,
}

impl InputOptions {
    /// The format of a command that reads no dictionary.
    pub fn format(&self) -> Result<InputFormat, Failure> {
        match self.formats()? {
            (format, InputFormat::Auto) => Ok(format),
            (_, other) => Err(Failure::usage(format!(
                "--input-format {} is for a --dictionary",
                other.name()
            ))),
        }
    }

    /// That of the puzzles, boards or items, and that of the dictionary.
    pub fn formats(&self) -> Result<(InputFormat, InputFormat), Failure> {
        let one = |is_for_dictionaries: bool| {
            let mut fitting = self
                .input_format
                .iter()
                .filter(|it| it.is_for_dictionaries() == is_for_dictionaries);
            match (fitting.next(), fitting.next()) {
                (Some(one), Some(other)) => Err(Failure::usage(format!(
                    "--input-format can't be both {} and {}",
                    one.name(),
                    other.name()
                ))),
                (only, _) => Ok(only.copied().unwrap_or_default()),
            }
        };
        Ok((one(false)?, one(true)?))
    }

    /// Adds a file to a stream, which opens it only when its turn comes.
    pub fn add_file(&self, inputs: &mut Inputs, path: &Path) -> Result<(), Failure> {
        let metadata = (!is_stdin(path))
            .then(|| path.metadata())
            .transpose()
            .map_err(unreadable(path))?;
        let bytes = metadata.filter(Metadata::is_file).map(|file| file.len());
        inputs.push(&name(path), self.encoding.text_of(path), bytes);
        Ok(())
    }

    pub fn read(&self, path: &Path, most_megabytes: u64) -> Result<String, Failure> {
        self.encoding.read(path, most_megabytes)
    }
}

impl EncodingArg {
    fn text_of(self, path: &Path) -> Text {
        Text {
            path: path.into(),
            encoding: self.encoding,
            decoded: None,
        }
    }

    /// The whole of a file that may be up to `most_megabytes` long.
    pub fn read(self, path: &Path, most_megabytes: u64) -> Result<String, Failure> {
        let most = most_megabytes * 1_000_000;
        let mut bytes = Vec::new();
        self.text_of(path)
            .take(most + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable(path))?;
        if bytes.len() as u64 > most {
            return Err(bad(
                path,
                format!("the file is longer than the limit of {most_megabytes} MB"),
            ));
        }
        let no_text_after = |text: &[u8]| {
            bad(
                path,
                ReadError::encoding(text.split(|&byte| byte == b'\n').count()),
            )
        };
        let text = String::from_utf8(bytes).map_err(|error| {
            no_text_after(&error.as_bytes()[..error.utf8_error().valid_up_to()])
        })?;
        match text.split_once('\0') {
            Some((before, _)) => Err(no_text_after(before.as_bytes())),
            None => Ok(text),
        }
    }
}

/// A file, or standard input for `-`, as UTF-8 without a byte-order mark. The first read opens it.
struct Text {
    path: PathBuf,
    encoding: Option<&'static Encoding>,
    decoded: Option<Box<dyn Read + Send>>,
}

impl Text {
    fn open(&self) -> io::Result<Box<dyn Read + Send>> {
        let file: Box<dyn Read + Send> = if is_stdin(&self.path) {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.path)?)
        };
        // UTF-8 passes undecoded, so that its faults are reported rather than replaced.
        let encoding = self.encoding.filter(|&encoding| encoding != UTF_8);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder
            .encoding(encoding)
            .bom_override(true)
            .utf8_passthru(encoding.is_none())
            .strip_bom(true);
        Ok(Box::new(decoder.build(file)))
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let decoded = self.decoded.take().map_or_else(|| self.open(), Ok)?;
        self.decoded.insert(decoded).read(buffer)
    }
}

fn input_format() -> impl TypedValueParser<Value = InputFormat> {
    let named = |name: String| {
        InputFormat::NAMED
            .into_iter()
            .find(|&(known, _)| known == name)
            .map(|(_, it)| it)
    };
    PossibleValuesParser::new(InputFormat::NAMED.map(|(name, _)| name))
        .map(move |name| named(name).unwrap_or_default())
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "expected an encoding such as utf-8, utf-16le, windows-1252, latin1, koi8-r or shift_jis",
    )
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// A checkpoint can't be standard input.
pub fn check_checkpoint(path: &Path) -> Result<(), Failure> {
    if is_stdin(path) {
        return Err(Failure::usage("a checkpoint must be a file"));
    }
    Ok(())
}

fn name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

/// Something is wrong with what a file says.
pub fn bad(path: &Path, cause: impl Display) -> Failure {
    Failure::usage(format!("{}: {cause}", name(path)))
}

pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::failed(format!("can't read {}: {error}", name(path)))
}
