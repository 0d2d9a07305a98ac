//! Boggle: eight neighbours, a `q` cell that reads `qu`, and points for each different word.

mod lexicon;
mod score;
mod sweep;

use std::fmt;
use std::sync::{Mutex, OnceLock};

use lexicon::Lexicon;
pub use score::Score;
use sweep::PathSweep;

use super::error::{Error, check_case};
use super::trie_search::{TRIE, TrieSearch};
use super::{BoardReader, Dictionary, Grid, Neighbours, letters};
use crate::engine::threads::lock;
use crate::solving::{Settings, settings};
use crate::stream::{Answerer, Batches, answer_slice, answer_stream};
use crate::{Answered, Control, InputError, Inputs, Stop};

const USUAL_MIN_LENGTH: usize = 3;

/// Scores Boggle boards by one dictionary.
///
/// A tuned kernel takes boards of up to 64 cells, and a plain search all others, and those with a
/// tile of two letters other than `Qu`.
///
/// ```
/// use unchoose::words::{Boggle, Case, Dictionary, Grid, Score};
///
/// let dictionary = Dictionary::read("it quit quite tie quiz", Case::Ignored)?;
/// let board = Grid::read_boggle("qite", Case::Ignored)?;
/// let boggle = Boggle::new(&dictionary);
/// assert_eq!(boggle.score(&board)?, Score { points: 4, words: 3 });
/// assert_eq!(boggle.words(&board)?, ["quit", "quite", "tie"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Boggle<'a> {
    dictionary: &'a Dictionary,
    min_length: usize,
    lexicon: OnceLock<Lexicon>,
    /// Kept from call to call: making one takes longer than scoring a board.
    spare_sweeps: Mutex<Vec<Sweeps>>,
    settings: Settings,
}

/// One thread's memory for the tuned kernel, for boards of up to 32 and 64 cells.
struct Sweeps {
    small: PathSweep<u32>,
    large: PathSweep<u64>,
}

impl<'a> Boggle<'a> {
    /// Scores by `dictionary`, which it prepares at its first board. It runs on all cores.
    pub fn new(dictionary: &'a Dictionary) -> Self {
        Self {
            dictionary,
            min_length: USUAL_MIN_LENGTH,
            lexicon: OnceLock::new(),
            spare_sweeps: Mutex::default(),
            settings: Settings::default(),
        }
    }

    settings!(threads, timeout, control, work);

    /// Counts only words of at least so many letters. The default is 3, and the game of 5×5 has 4.
    #[must_use]
    pub fn min_length(self, letters: usize) -> Self {
        Self {
            min_length: letters,
            settings: self.settings,
            ..Self::new(self.dictionary)
        }
    }

    /// The score of one board.
    ///
    /// # Errors
    /// If it was read with another [`Case`](super::Case) than the dictionary, or it was stopped.
    pub fn score(&self, board: &Grid) -> Result<Score, Error> {
        check_case(self.dictionary, board)?;
        let mut scores = Vec::with_capacity(1);
        self.settings
            .call(|control| self.score_batch(&[board], control, &mut scores))?;
        Ok(scores[0])
    }

    /// The score of each board.
    ///
    /// # Errors
    /// As for [`score`](Self::score).
    pub fn score_all(&self, boards: &[Grid]) -> Result<Vec<Score>, Error> {
        boards
            .iter()
            .try_for_each(|board| check_case(self.dictionary, board))?;
        Ok(answer_slice(boards, &self.settings, || self.scoring())?)
    }

    /// Scores the boards of files of any length, in bounded memory.
    ///
    /// Any thread may `write` an entry into the output of its batch. `consume` gets those in the
    /// files' order. See [`Answered`] for an example.
    ///
    /// # Errors
    /// If an input is unreadable or empty, it was stopped, or `consume` fails.
    pub fn score_stream<T: Default + Send, E: From<InputError> + Send>(
        &self,
        inputs: Inputs,
        write: impl Fn(Answered<Grid, Score>, &mut T) + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let batches = Batches::new(inputs, |text, format| {
            BoardReader::new(text, self.dictionary.case, format)
        });
        answer_stream(batches, &self.settings, || self.scoring(), write, consume)
    }

    /// The words of a board that score, in order.
    ///
    /// # Errors
    /// As for [`score`](Self::score).
    pub fn words(&self, board: &Grid) -> Result<Vec<&'a str>, Error> {
        check_case(self.dictionary, board)?;
        Ok(self.settings.call(|control| self.search(board, control))?)
    }

    /// As [`score_stream`](Self::score_stream), with each board's [`words`](Self::words).
    ///
    /// # Errors
    /// As for [`score_stream`](Self::score_stream).
    pub fn words_stream<T: Default + Send, E: From<InputError> + Send>(
        &self,
        inputs: Inputs,
        write: impl Fn(Answered<Grid, Vec<&'a str>>, &mut T) + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let batches = Batches::new(inputs, |text, format| {
            BoardReader::new(text, self.dictionary.case, format)
        });
        let list = |boards: &[&Grid], control: &Control, lists: &mut Vec<_>| {
            boards
                .iter()
                .try_for_each(|board| self.search(board, control).map(|words| lists.push(words)))
        };
        answer_stream(batches, &self.settings, || list, write, consume)
    }

    fn scoring(&self) -> impl Answerer<Grid, Score> {
        |boards, control, scores| self.score_batch(boards, control, scores)
    }

    fn score_batch(
        &self,
        boards: &[&Grid],
        control: &Control,
        scores: &mut Vec<Score>,
    ) -> Result<(), Stop> {
        let prepare = || Lexicon::new(self.dictionary, self.min_length);
        let lexicon = self.lexicon.get_or_init(prepare);
        let spare = lock(&self.spare_sweeps).pop();
        let mut sweeps = spare.unwrap_or_else(|| Sweeps {
            small: PathSweep::new(lexicon),
            large: PathSweep::new(lexicon),
        });
        let mut swept_words = None;
        for board in boards {
            let swept = sweeps
                .small
                .score(lexicon, board)
                .or_else(|| sweeps.large.score(lexicon, board));
            if let Some(score) = swept {
                *swept_words.get_or_insert(0) += score.words;
                scores.push(score);
            } else {
                scores.push(Score::of(&self.search(board, control)?));
            }
        }
        if let Some(words) = swept_words {
            self.settings.record_solutions("sweep", words);
        }
        lock(&self.spare_sweeps).push(sweeps);
        Ok(())
    }

    fn search(&self, board: &Grid, control: &Control) -> Result<Vec<&'a str>, Stop> {
        let dictionary = self.dictionary;
        let search = TrieSearch {
            trie: dictionary.trie(),
            grid: board,
            neighbours: Neighbours::Eight,
            reads_qu: true,
            keeps_paths: false,
        };
        let words = search
            .words(1, &control.child())?
            .into_iter()
            .map(|(word, _)| dictionary.spelling(word));
        let words = Vec::from_iter(words.filter(|word| letters::count(word) >= self.min_length));
        self.settings.record_solutions(TRIE, words.len() as u64);
        Ok(words)
    }
}

impl fmt::Debug for Boggle<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Boggle")
            .field("words", &self.dictionary.words().len())
            .finish_non_exhaustive()
    }
}
