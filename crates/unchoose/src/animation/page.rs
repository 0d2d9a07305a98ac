//! Puts the player into one file with a recorded trace, or with the engine and its input.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};

use super::live::{Input, Open, Run};
use super::recorder::Trace;

const TEMPLATE: &str = include_str!("player/page.html");
// `npm run build` makes these three.
const STYLE: &str = include_str!("built/player.css");
const SCRIPT: &str = include_str!("built/player.js");
const MODULE: &[u8] = include_bytes!("built/playground.wasm");
const MARK: &str = r#"<meta name="generator" content="unchoose">"#;
/// Higher levels take three times as long, and save a few percent.
const COMPRESSION: u8 = 6;

/// An animation, ready to be saved.
///
/// ```
/// use unchoose::animation::{DEFAULT_STEPS, animate};
///
#[doc = include_str!("../engine/stairs.txt")]
/// # let folder = tempfile::tempdir()?;
/// # let folder = folder.path();
/// let stairs = Stairs { steps_left: 4 };
/// let page = animate("Stairs", stairs, DEFAULT_STEPS, |_, stride| stride.to_string());
/// page.save(folder.join("stairs.html"))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Page {
    data: Value,
    is_cut: bool,
}

/// The inputs that a page of a built-in problem offers. It opens with the first.
pub(crate) struct Offer {
    pub problem: &'static str,
    /// Each with the name by which a link picks it.
    pub inputs: Vec<(String, Input)>,
    pub most_steps: usize,
}

impl Page {
    pub(super) fn recorded(title: &str, trace: Trace, best: Option<Value>) -> Self {
        let tables = json!({ "texts": trace.texts, "notes": trace.notes });
        let recorded = json!({
            "title": title,
            "best": best,
            "start": trace.start,
            "isCut": trace.is_cut,
            "tables": packed(tables.to_string().as_bytes()),
            "codes": packed(&varints(&trace.codes)),
        });
        Self {
            data: json!({ "recorded": recorded }),
            is_cut: trace.is_cut,
        }
    }

    /// For the Python package: a program's run, as the JSON that `player/watched/` describes.
    #[doc(hidden)]
    pub fn watched(run: &str, is_cut: bool) -> Self {
        Self {
            data: json!({ "watched": packed(run.as_bytes()) }),
            is_cut,
        }
    }

    /// `runs` are the searches of the inputs, which tell whether one will be cut.
    pub(crate) fn live(offer: Offer, runs: impl IntoIterator<Item = Run>) -> Self {
        let example = |(name, input): &(String, Input)| json!({ "name": name, "input": input.0 });
        let live = json!({
            "problem": offer.problem,
            "examples": Vec::from_iter(offer.inputs.iter().map(example)),
            "mostSteps": offer.most_steps,
            "module": packed(MODULE),
        });
        Self {
            data: json!({ "live": live }),
            is_cut: runs.into_iter().any(Run::will_be_cut),
        }
    }

    /// The live page of a single input.
    pub(crate) fn of_input(
        problem: &'static str,
        input: Input,
        open: Open,
        most_steps: usize,
    ) -> Self {
        let run = open(&input, most_steps);
        let inputs = vec![(String::new(), input)];
        Self::live(
            Offer {
                problem,
                inputs,
                most_steps,
            },
            run,
        )
    }

    /// Whether a search has more steps than the limit. The page says so too.
    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// Writes the file. It may replace an earlier animation, but nothing else.
    ///
    /// # Errors
    /// [`ErrorKind::AlreadyExists`] if something else is at `path`, and any error of writing.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = path.as_ref();
        if path.try_exists()? && !is_page(path)? {
            let cause = format!("{} exists and is not an animation", path.display());
            return Err(io::Error::new(ErrorKind::AlreadyExists, cause));
        }
        fs::write(path, self.html())
    }

    /// The whole file.
    pub fn html(&self) -> String {
        // Without a `<`, no text can end the element that holds it.
        let data = self.data.to_string().replace('<', "\\u003c");
        // From the last to the first, so that nothing that is put in is searched.
        TEMPLATE
            .replacen("/* data */", &data, 1)
            .replacen("/* script */", SCRIPT, 1)
            .replacen("<!-- version -->", env!("CARGO_PKG_VERSION"), 1)
            .replacen("/* style */", STYLE, 1)
    }
}

fn is_page(path: &Path) -> io::Result<bool> {
    let head = &TEMPLATE[..TEMPLATE
        .find(MARK)
        .map_or(TEMPLATE.len(), |at| at + MARK.len())];
    let mut start = Vec::new();
    // Opening a named pipe would wait for a writer.
    if path.is_file() {
        File::open(path)?
            .take(head.len() as u64)
            .read_to_end(&mut start)?;
    }
    Ok(start == head.as_bytes())
}

fn packed(bytes: &[u8]) -> String {
    BASE64_STANDARD.encode(compress_to_vec_zlib(bytes, COMPRESSION))
}

/// Seven bits at a time, low bits first.
fn varints(codes: &[u32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut code in codes.iter().copied() {
        while code >= 0x80 {
            bytes.push(code as u8 | 0x80);
            code >>= 7;
        }
        bytes.push(code as u8);
    }
    bytes
}
