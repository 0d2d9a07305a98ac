//! Puts the player and some traces into one file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Scene;

const TEMPLATE: &str = include_str!("player/page.html");
const STYLES: [&str; 2] = [
    include_str!("player/layout.css"),
    include_str!("player/pictures.css"),
];
/// Each comes after those that it imports.
const SCRIPTS: [&str; 18] = [
    include_str!("player/dom.js"),
    include_str!("player/trace.js"),
    include_str!("player/address.js"),
    include_str!("player/playback.js"),
    include_str!("player/tree-layout.js"),
    include_str!("player/tree.js"),
    include_str!("player/gallery.js"),
    include_str!("player/views/any.js"),
    include_str!("player/views/best.js"),
    include_str!("player/views/chessboard.js"),
    include_str!("player/views/cover.js"),
    include_str!("player/views/methods.js"),
    include_str!("player/views/queens.js"),
    include_str!("player/views/selections.js"),
    include_str!("player/views/sudoku.js"),
    include_str!("player/views/words.js"),
    include_str!("player/controls.js"),
    include_str!("player/main.js"),
];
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
    title: String,
    view: &'static str,
    scenes: Vec<Scene>,
}

impl Page {
    /// The first scene is the one that it opens with.
    pub(crate) fn new(title: &str, view: &'static str, scenes: Vec<Scene>) -> Self {
        Self {
            title: title.into(),
            view,
            scenes,
        }
    }

    /// Whether a search had more steps than the limit. The page says so too.
    pub fn is_cut(&self) -> bool {
        self.scenes.iter().any(|scene| scene.is_cut)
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
        let scenes: Value = self.scenes.iter().map(describe).collect();
        // Without a `<`, no text can end the element that holds it.
        let data = json!({ "title": self.title, "view": self.view, "scenes": scenes })
            .to_string()
            .replace('<', "\\u003c");
        // The modules become one, since a page on disk may not load others.
        let lines = SCRIPTS
            .iter()
            .flat_map(|script| script.lines())
            .filter(|line| !line.starts_with("import "));
        let script: String = lines
            .flat_map(|line| [line.trim_start_matches("export "), "\n"])
            .collect();
        let styled = TEMPLATE.replacen("/* style */", &STYLES.concat(), 1);
        styled
            .replacen("/* script */", &script, 1)
            .replacen("/* data */", &data, 1)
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

fn describe(scene: &Scene) -> Value {
    let pack = |bytes: &[u8]| {
        BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec_zlib(
            bytes,
            COMPRESSION,
        ))
    };
    let [placements, rejections, solutions, backtracks] = scene.counts;
    json!({
        "keys": scene.keys,
        "setup": scene.setup,
        "totals": {
            "placements": placements,
            "rejections": rejections,
            "solutions": solutions,
            "backtracks": backtracks,
        },
        "isCut": scene.is_cut,
        "moves": pack(scene.moves.to_string().as_bytes()),
        "steps": pack(&scene.steps),
    })
}
