//! When two letters are the same. A letter is what a reader sees as one: `é` is one, however it is
//! encoded.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

/// Whether `a` and `A` are different letters.
///
/// ```
/// use unchoose::words::{Case, Dictionary};
///
/// assert_eq!(Dictionary::read("May\nmay", Case::Ignored)?.words().len(), 1);
/// assert_eq!(Dictionary::read("May\nmay", Case::Sensitive)?.words().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    /// They are the same, by Unicode's case folding. That makes `ς` a `σ`, but `ı` no `i`.
    Ignored,
    /// They differ.
    Sensitive,
}

impl Case {
    /// Appends `text` in the one spelling that all its equals share.
    pub(super) fn fold_onto(self, text: &str, out: &mut String) {
        let start = out.len();
        match self {
            _ if text.is_ascii() => out.push_str(text),
            Self::Sensitive => out.extend(text.nfc()),
            Self::Ignored => {
                for letter in text.graphemes(true) {
                    let folded = String::from_iter(letter.nfd().default_case_fold().nfc());
                    // A cell holds one letter, so `ß` mustn't become two.
                    match count(&folded) {
                        1 => out.push_str(&folded),
                        _ => out.extend(letter.to_lowercase().nfc()),
                    }
                }
            }
        }
        if self == Self::Ignored {
            out[start..].make_ascii_lowercase();
        }
    }

    pub(super) fn fold(self, text: &str) -> String {
        let mut folded = String::with_capacity(text.len());
        self.fold_onto(text, &mut folded);
        folded
    }
}

pub(super) fn count(text: &str) -> usize {
    if text.is_ascii() {
        text.len()
    } else {
        text.graphemes(true).count()
    }
}
