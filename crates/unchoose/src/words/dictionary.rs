//! A list of words.

use std::ops::Range;
use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

use super::hunt::Hunt;
use super::trie::Trie;
use super::{Case, Grid, Neighbours};
use crate::{Control, Stop};

/// The longest text of a dictionary.
pub const MAX_DICTIONARY_BYTES: usize = 80_000_000;

/// A text above [`MAX_DICTIONARY_BYTES`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the dictionary is longer than the limit of {MAX_DICTIONARY_BYTES} bytes")]
pub struct TooLarge;

/// Different words, in order.
///
/// ```
/// use unchoose::Control;
/// use unchoose::words::{Case, Dictionary, Grid, Neighbours};
///
/// let dictionary = Dictionary::read("tea\nten\nnet\neat\n", Case::Ignored)?;
/// let grid = Grid::read("TE/NA", Case::Ignored)?;
/// assert_eq!(dictionary.find_in(&grid, Neighbours::Four, 1, &Control::new())?, ["tea"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dictionary {
    pub(super) case: Case,
    text: String,
    folded: String,
    /// Where each word is in both of those.
    words: Vec<[Range<u32>; 2]>,
    trie: OnceLock<Trie>,
}

impl Dictionary {
    /// Reads words on lines of their own, or apart by commas, semicolons, tabs or spaces, perhaps in
    /// quotes. Lines that start with `#` are skipped. Of equal words, the first spelling is kept.
    ///
    /// # Errors
    /// If the text is too long.
    pub fn read(text: impl Into<String>, case: Case) -> Result<Self, TooLarge> {
        let text: String = text.into();
        if text.len() > MAX_DICTIONARY_BYTES {
            return Err(TooLarge);
        }
        let text = if text.is_ascii() { text } else { text.trim_start_matches('\u{feff}').nfc().collect() };
        // A few lines with a space are titles or phrases, which no grid holds.
        let splits_at_spaces = text.contains(' ')
            && 2 * text.lines().filter(|line| line.trim().contains(' ')).count()
                > text.lines().filter(|line| !line.trim().is_empty()).count();
        let (mut folded, mut words) = (String::with_capacity(text.len()), Vec::new());
        let (mut start, mut is_comment) = (0, false);
        for (end, byte) in text.bytes().chain([b'\n']).enumerate() {
            if byte >= b'a'
                || !(matches!(byte, b'\n' | b'\r' | b'\t' | b',' | b';' | b'"' | b'[' | b']')
                    || byte == b' ' && splits_at_spaces)
            {
                continue;
            }
            let word = text[std::mem::replace(&mut start, end + 1)..end].trim();
            let word = word.strip_prefix('\'').and_then(|word| word.strip_suffix('\'')).unwrap_or(word);
            is_comment |= word.starts_with('#');
            if !word.is_empty() && !is_comment {
                let (at, folded_at) = ((word.as_ptr().addr() - text.as_ptr().addr()) as u32, folded.len() as u32);
                case.fold_onto(word, &mut folded);
                words.push([at..at + word.len() as u32, folded_at..folded.len() as u32]);
            }
            is_comment &= !matches!(byte, b'\n' | b'\r');
        }
        words.sort_by_key(|[_, key]| slice(&folded, key));
        words.dedup_by_key(|[_, key]| slice(&folded, key));
        Ok(Self { case, text, folded, words, trie: OnceLock::new() })
    }

    /// The words as they were spelled, in order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(|[spelling, _]| slice(&self.text, spelling))
    }

    /// The words that the grid holds, in order. The grid should be read with the same [`Case`].
    /// 0 threads means one for each core.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn find_in(
        &self,
        grid: &Grid,
        neighbours: Neighbours,
        threads: usize,
        control: &Control,
    ) -> Result<Vec<&str>, Stop> {
        let hunt = Hunt { trie: self.trie(), grid, neighbours, reads_qu: false };
        Ok(hunt.words(threads, control)?.into_iter().map(|word| self.spelling(word)).collect())
    }

    pub(super) fn spelling(&self, word: u32) -> &str {
        slice(&self.text, &self.words[word as usize][0])
    }

    /// Each word's number, and its folded letters.
    pub(super) fn keys(&self) -> impl Iterator<Item = (u32, &str)> + Clone {
        (0..).zip(self.words.iter().map(|[_, key]| slice(&self.folded, key)))
    }

    pub(super) fn trie(&self) -> &Trie {
        self.trie.get_or_init(|| Trie::new(self.keys().map(|(word, key)| (word, key.as_bytes()))))
    }
}

fn slice<'a>(text: &'a str, range: &Range<u32>) -> &'a str {
    &text[range.start as usize..range.end as usize]
}
