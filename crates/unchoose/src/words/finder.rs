//! The one entry for any question about the words in a grid.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::error::{Error, check_case};
use super::straight::{self, GAPS, LINES, Placement};
use super::trace::{LetterIndex, Trace};
use super::trie_search::{TRIE, TrieSearch};
use super::{Dictionary, Grid, Neighbours};
use crate::solving::{Quota, Settings, settings};
use crate::{Forecast, Square, Stop};

const KERNEL: &str = "trace";
const PROBES: u64 = 10_000;

/// Finds words in one grid. A word's solutions are its paths.
///
/// Straight words take time that is linear in the grid. At worst a bent one takes exponential time,
/// so give it a timeout on grids of few different letters.
///
/// ```
/// use unchoose::words::{Case, Dictionary, Finder, Grid, Neighbours};
///
/// let grid = Grid::read("TE/NA", Case::Ignored)?;
/// let finder = Finder::new(&grid, Neighbours::Four).threads(2);
/// assert_eq!(finder.count("tea"), Ok(1));
///
/// let dictionary = Dictionary::read("tea\nten\nant\n", Case::Ignored)?;
/// assert_eq!(finder.words(&dictionary)?, ["ant", "tea"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Finder<'a> {
    grid: &'a Grid,
    neighbours: Neighbours,
    /// A dictionary's search needs none.
    index: OnceLock<LetterIndex<'a>>,
    settings: Settings,
}

/// Makes a path, which a count never needs.
type Path<'a> = &'a dyn Fn() -> Vec<Square>;

impl<'a> Finder<'a> {
    /// A finder on all cores.
    pub fn new(grid: &'a Grid, neighbours: Neighbours) -> Self {
        Self {
            grid,
            neighbours,
            index: OnceLock::new(),
            settings: Settings::default(),
        }
    }

    settings!(threads, max_solutions, timeout, control, work);

    /// One path of `word`: the square of each letter. It is the same on every run, whatever
    /// the limit on solutions.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn find(&self, word: &str) -> Result<Option<Vec<Square>>, Stop> {
        let mut paths = Vec::new();
        let read = |path: Path, batch: &mut Vec<_>| batch.push(path());
        let keep = |batch| {
            paths.extend(batch);
            Ok(())
        };
        let settings = self.settings.for_one_solution();
        settings.call(|_| match self.search(&settings, word, read, keep) {
            Ok(_) | Err(Stop::Solutions) => Ok(()),
            Err(stop) => Err(stop),
        })?;
        Ok(paths.pop())
    }

    /// The number of paths of `word`.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn count(&self, word: &str) -> Result<u64, Stop> {
        self.search(&self.settings, word, |_, _: &mut Vec<()>| (), |_| Ok(()))
    }

    /// Shows `visit` each path of `word`, in the same order on any threads.
    ///
    /// # Errors
    /// If a limit was reached.
    pub fn for_each(&self, word: &str, mut visit: impl FnMut(&[Square])) -> Result<(), Stop> {
        let visit_all = |paths: Vec<Vec<Square>>| {
            paths.iter().for_each(|path| visit(path));
            Ok(())
        };
        self.for_each_batch(word, |path, paths| paths.push(path.to_vec()), visit_all)
    }

    /// The same in the manner of [`Search::for_each_batch`](crate::Search::for_each_batch).
    ///
    /// # Errors
    /// If a limit was reached, or `consume` fails.
    pub fn for_each_batch<T: Send, E: From<Stop>>(
        &self,
        word: &str,
        write: impl Fn(&[Square], &mut Vec<T>) + Sync,
        consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<(), E> {
        self.search(
            &self.settings,
            word,
            |path, batch| write(&path(), batch),
            consume,
        )
        .map(drop)
    }

    /// What [`count`](Self::count) would find and cost. The seed fixes the probes.
    ///
    /// # Errors
    /// If it was stopped.
    pub fn estimate(&self, word: &str, seed: u64) -> Result<Forecast, Stop> {
        self.settings
            .forecast(KERNEL, self.trace(word), PROBES, seed)
    }

    /// All the words of `dictionary` that the grid holds, in order. The limit on solutions doesn't
    /// apply.
    ///
    /// # Errors
    /// If the two were read with a different [`Case`](super::Case), or it was stopped.
    pub fn words<'d>(&self, dictionary: &'d Dictionary) -> Result<Vec<&'d str>, Error> {
        let found = self.search_dictionary(dictionary, false)?;
        Ok(found.into_iter().map(|(word, _)| word).collect())
    }

    /// The same words, each with one of its paths. That is the same on every run.
    ///
    /// # Errors
    /// As for [`words`](Self::words).
    pub fn paths<'d>(
        &self,
        dictionary: &'d Dictionary,
    ) -> Result<Vec<(&'d str, Vec<Square>)>, Error> {
        self.search_dictionary(dictionary, true)
    }

    /// The search for `word` as a [`Problem`](crate::Problem). It gives up at once if the letters
    /// can't fit, and starts from the word's rarer end.
    pub fn trace(&self, word: &str) -> Trace<'_> {
        self.index().trace(&self.as_printed(word))
    }

    /// The same from its first letter, with no pruning. It has the same paths.
    pub fn plain_trace(&self, word: &str) -> Trace<'_> {
        self.index().plain_trace(&self.as_printed(word))
    }

    pub(super) fn as_printed<'w>(&self, word: &'w str) -> Cow<'w, str> {
        if self.neighbours == Neighbours::Straight && word.contains(GAPS) {
            straight::closed_up(word, &straight::gaps_of(self.grid))
        } else {
            word.into()
        }
    }

    fn index(&self) -> &LetterIndex<'a> {
        self.index
            .get_or_init(|| LetterIndex::new(self.grid, self.neighbours))
    }

    /// Returns the number of paths.
    fn search<T: Send, E: From<Stop>>(
        &self,
        settings: &Settings,
        word: &str,
        write: impl Fn(Path, &mut Vec<T>) + Sync,
        consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<u64, E> {
        if self.neighbours == Neighbours::Straight && !word.is_empty() {
            return self.search_lines(settings, word, write, consume);
        }
        settings.search(KERNEL, self.trace(word), |search| {
            search.for_each_batch(|found, batch| write(&|| found.path(), batch), consume)?;
            Ok(search.stats().solutions)
        })
    }

    fn search_lines<T, E: From<Stop>>(
        &self,
        settings: &Settings,
        word: &str,
        write: impl Fn(Path, &mut Vec<T>),
        consume: impl FnMut(Vec<T>) -> Result<(), E>,
    ) -> Result<u64, E> {
        let grid = self.grid;
        let word = Vec::from_iter(grid.codes_of(&grid.case.fold(&self.as_printed(word))));
        let mut quota = Quota::of(settings)?;
        let outcome = settings.call(|control| {
            let starts = self.index().cells(word[0]);
            let placements = straight::placements(grid, &word, starts, control)?;
            let write = |placement: Placement, batch: &mut _| {
                write(&|| placement.path(grid, word.len()), batch)
            };
            quota.list(placements.map(Ok), control, write, consume)?;
            Ok(quota.used)
        });
        settings.record_solutions(LINES, quota.used);
        outcome
    }

    /// The paths are empty unless it `keeps_paths`.
    fn search_dictionary<'d>(
        &self,
        dictionary: &'d Dictionary,
        keeps_paths: bool,
    ) -> Result<Vec<(&'d str, Vec<Square>)>, Error> {
        let grid = self.grid;
        let threads = self.settings.threads();
        check_case(dictionary, grid)?;
        self.settings.call(|control| {
            let mut found = Vec::new();
            let kernel = if self.neighbours == Neighbours::Straight {
                for hit in straight::hits(grid, dictionary, threads, control)? {
                    let letters = if keeps_paths { hit.letters } else { 0 };
                    let path = hit.placement.path(grid, letters);
                    found.push((dictionary.spelling(hit.word), path));
                }
                LINES
            } else {
                let search = TrieSearch {
                    trie: dictionary.trie(),
                    grid,
                    neighbours: self.neighbours,
                    reads_qu: false,
                    keeps_paths,
                };
                for (word, cells) in search.words(threads, control)? {
                    let path = cells.into_iter().map(|cell| grid.square(cell));
                    found.push((dictionary.spelling(word), path.collect()));
                }
                TRIE
            };
            self.settings.record_solutions(kernel, found.len() as u64);
            Ok(found)
        })
    }
}
