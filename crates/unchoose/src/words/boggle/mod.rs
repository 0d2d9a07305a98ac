//! Boggle: eight neighbours, a `q` cell that reads `qu`, and points for each different word.

mod lexicon;
mod sweep;

use lexicon::Lexicon;
use sweep::Sweep;

use super::hunt::Hunt;
use super::{Dictionary, Grid, Neighbours, letters};
use crate::{Control, Stop};

/// The points for a word of so many letters.
pub fn points(letters: usize) -> u32 {
    match letters {
        0..=2 => 0,
        3 | 4 => 1,
        5 => 2,
        6 => 3,
        7 => 5,
        _ => 11,
    }
}

/// What a board is worth.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    /// The sum of its words' [`points`].
    pub points: u64,
    /// The number of its different words of three letters or more.
    pub words: u64,
}

/// A dictionary, made ready for scoring.
///
/// ```
/// use unchoose::Control;
/// use unchoose::words::{Boggle, Case, Dictionary, Grid, Score};
///
/// let dictionary = Dictionary::read("it quit quite tie quiz", Case::Ignored)?;
/// let board = Grid::read_boggle("qite", Case::Ignored)?;
/// let score = Boggle::new(&dictionary).scorer().score(&board, &Control::new())?;
/// assert_eq!(score, Score { points: 4, words: 3 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Boggle<'a> {
    dictionary: &'a Dictionary,
    lexicon: Lexicon,
}

/// Scores boards on one thread, with memory that it keeps from board to board.
pub struct Scorer<'a> {
    boggle: &'a Boggle<'a>,
    small: Sweep<u32>,
    large: Sweep<u64>,
}

impl<'a> Boggle<'a> {
    /// Prepares `dictionary`. Boards should be read with its [`Case`](super::Case).
    pub fn new(dictionary: &'a Dictionary) -> Self {
        Self { dictionary, lexicon: Lexicon::new(dictionary) }
    }

    /// A scorer for one thread.
    pub fn scorer(&self) -> Scorer<'_> {
        Scorer { boggle: self, small: Sweep::new(&self.lexicon), large: Sweep::new(&self.lexicon) }
    }

    /// The words of a board that score, in order, from the plain search.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn words(&self, board: &Grid, control: &Control) -> Result<Vec<&'a str>, Stop> {
        let hunt = Hunt { trie: self.dictionary.trie(), grid: board, neighbours: Neighbours::Eight, reads_qu: true };
        let words = hunt.words(1, &control.child())?.into_iter().map(|word| self.dictionary.spelling(word));
        Ok(words.filter(|word| points(letters::count(word)) > 0).collect())
    }
}

impl Scorer<'_> {
    /// The score of a board. The tuned kernel takes boards of up to 64 cells.
    ///
    /// # Errors
    /// If `control` stops it.
    pub fn score(&mut self, board: &Grid, control: &Control) -> Result<Score, Stop> {
        let lexicon = &self.boggle.lexicon;
        match self.small.score(lexicon, board).or_else(|| self.large.score(lexicon, board)) {
            Some(score) => Ok(score),
            None => Ok(Score::of(&self.boggle.words(board, control)?)),
        }
    }
}

impl Score {
    /// The score of different words that all have three letters or more.
    pub fn of(words: &[&str]) -> Self {
        Self {
            points: words.iter().map(|word| u64::from(points(letters::count(word)))).sum(),
            words: words.len() as u64,
        }
    }
}
