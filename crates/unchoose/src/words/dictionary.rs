//! A list of words.

use std::ops::Range;
use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;

use super::trie::Trie;
use super::{Case, read};
use crate::{InputFormat, ReadError};

/// The longest text of a dictionary.
pub const MAX_DICTIONARY_BYTES: usize = 80_000_000;

/// Different words, in order.
///
/// ```
/// use unchoose::words::{Case, Dictionary};
///
/// let dictionary = Dictionary::read("ten\nTea\ntea\n", Case::Ignored)?;
/// assert!(dictionary.words().eq(["Tea", "ten"]));
/// # Ok::<(), unchoose::ReadError>(())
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
    /// Reads words on lines of their own or apart by punctuation, a table with a column of words,
    /// JSON, or a Hunspell list. Lines that start with `#` are skipped. Of equal words, the first
    /// spelling is kept.
    ///
    /// # Errors
    /// If the text is too long or broken, or could be read in two ways.
    pub fn read(text: impl Into<String>, case: Case) -> Result<Self, ReadError> {
        Self::read_as(&text.into(), case, InputFormat::Auto)
    }

    /// The same as [`read`](Self::read), in a format [for
    /// dictionaries](InputFormat::is_for_dictionaries).
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_as(list: &str, case: Case, format: InputFormat) -> Result<Self, ReadError> {
        Self::of(list.len(), case, |add| {
            read::list::for_each_word(list, format, add)
        })
    }

    /// A dictionary of exactly these words, but for empty ones.
    ///
    /// ```
    /// use unchoose::words::{Case, Dictionary};
    ///
    /// assert!(Dictionary::new(&["word", "#1"], Case::Ignored)?.words().eq(["#1", "word"]));
    /// # Ok::<(), unchoose::ReadError>(())
    /// ```
    ///
    /// # Errors
    /// If they are too long together.
    pub fn new(words: &[impl AsRef<str>], case: Case) -> Result<Self, ReadError> {
        let words = words.iter().map(AsRef::as_ref);
        Self::of(words.clone().map(str::len).sum(), case, |add| {
            words.filter(|word| !word.is_empty()).for_each(add);
            Ok(())
        })
    }

    /// Of the words that `list` adds, which have up to so many bytes.
    fn of(
        bytes: usize,
        case: Case,
        list: impl FnOnce(&mut dyn FnMut(&str)) -> Result<(), ReadError>,
    ) -> Result<Self, ReadError> {
        if bytes > MAX_DICTIONARY_BYTES {
            let cause =
                format!("the dictionary is longer than the limit of {MAX_DICTIONARY_BYTES} bytes");
            return Err(ReadError::new(1, cause));
        }
        let mut text = String::with_capacity(bytes);
        let mut folded = String::with_capacity(bytes);
        let mut words = Vec::new();
        list(&mut |word| {
            let starts = [text.len() as u32, folded.len() as u32];
            if word.is_ascii() {
                text.push_str(word)
            } else {
                text.extend(word.nfc())
            }
            case.fold_onto(word, &mut folded);
            words.push([starts[0]..text.len() as u32, starts[1]..folded.len() as u32]);
        })?;
        words.sort_by_key(|[_, key]| slice(&folded, key));
        words.dedup_by_key(|[_, key]| slice(&folded, key));
        Ok(Self {
            case,
            text,
            folded,
            words,
            trie: OnceLock::new(),
        })
    }

    /// The words as they were spelled, in order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words
            .iter()
            .map(|[spelling, _]| slice(&self.text, spelling))
    }

    pub(super) fn spelling(&self, word: u32) -> &str {
        slice(&self.text, &self.words[word as usize][0])
    }

    /// Each word's number, and its folded letters.
    pub(super) fn keys(&self) -> impl Iterator<Item = (u32, &str)> + Clone {
        (0..).zip(self.words.iter().map(|[_, key]| slice(&self.folded, key)))
    }

    pub(super) fn trie(&self) -> &Trie {
        self.trie
            .get_or_init(|| Trie::new(self.keys().map(|(word, key)| (word, key.as_bytes()))))
    }
}

fn slice<'a>(text: &'a str, range: &Range<u32>) -> &'a str {
    &text[range.start as usize..range.end as usize]
}
