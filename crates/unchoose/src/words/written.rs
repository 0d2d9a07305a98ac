//! A grid's letters as they were written, for the animation. The search knows only folded ones.

use unicode_segmentation::UnicodeSegmentation;

use super::Grid;

/// Larger grids aren't shown, so they keep none.
pub const MOST_CELLS: usize = 2500;

/// It makes no difference to whether grids are equal.
#[derive(Clone, Default, Eq)]
pub struct Written(String);

impl PartialEq for Written {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Grid {
    /// Keeps the text of the cells that have just been added.
    pub(super) fn note_as_written(&mut self, text: &str) {
        if self.codes.len() <= MOST_CELLS {
            self.written.0.push_str(text);
        }
    }

    pub(super) fn as_written(&self) -> Vec<String> {
        as_written(&self.written.0, self.letters().collect())
    }
}

/// The letters of `text`, if they match its `folded` ones one to one.
pub fn as_written(text: &str, folded: Vec<String>) -> Vec<String> {
    let letters = Vec::from_iter(text.graphemes(true).map(String::from));
    if letters.len() == folded.len() {
        letters
    } else {
        folded
    }
}
