//! Word search.

use std::sync::Arc;

use pyo3::prelude::*;
use unchoose::words::{Case, Dictionary, Error, Finder, Grid, Neighbours};
use unchoose::{Control, Square};

use crate::convert::{bad_value, pairs};
use crate::run::Options;
use crate::stream::Stream;

type Path = Vec<(usize, usize)>;

#[derive(FromPyObject)]
enum Written {
    Text(String),
    Lines(Vec<String>),
    Cells(Vec<Vec<String>>),
}

#[derive(FromPyObject)]
enum Words {
    Text(String),
    List(Vec<String>),
}

#[pyclass(frozen, module = "unchoose._native")]
#[derive(Clone)]
pub struct Letters {
    grid: Arc<Grid>,
    neighbours: Neighbours,
    case: Case,
}

impl Letters {
    fn finder(&self, threads: usize, control: &Control) -> Finder<'_> {
        let finder = Finder::new(&self.grid, self.neighbours);
        finder.threads(threads).control(control)
    }
}

#[pymethods]
impl Letters {
    #[new]
    fn new(grid: Written, moves: &str, is_case_sensitive: bool) -> PyResult<Self> {
        let neighbours = match moves {
            "sides" => Neighbours::Four,
            "diagonal" => Neighbours::Eight,
            "straight" => Neighbours::Straight,
            _ => return Err(bad_value("moves must be 'sides', 'diagonal' or 'straight'")),
        };
        let case = if is_case_sensitive {
            Case::Sensitive
        } else {
            Case::Ignored
        };
        let grid = match grid {
            Written::Text(text) => Grid::read(&text, case),
            Written::Lines(rows) => Grid::from_lines(rows, case),
            Written::Cells(rows) => Grid::from_cells(rows, case),
        };
        Ok(Self {
            grid: grid.map_err(bad_value)?.into(),
            neighbours,
            case,
        })
    }

    fn find(&self, py: Python, word: String, options: Options) -> PyResult<Option<Path>> {
        let letters = self.clone();
        let path = options.run(py, move |threads, control| {
            letters.finder(threads, control).find(&word)
        })?;
        Ok(path.map(pairs))
    }

    fn count(&self, py: Python, word: String, options: Options) -> PyResult<u64> {
        let letters = self.clone();
        options.run(py, move |threads, control| {
            letters.finder(threads, control).count(&word)
        })
    }

    /// Each as its rows and columns in turn.
    fn paths(&self, word: String, options: Options) -> PyResult<Stream> {
        let letters = self.clone();
        Stream::new(options, move |threads, control, give| {
            let flat = |path: &[Square]| path.iter().flat_map(|it| [it.row, it.column]).collect();
            (letters.finder(threads, control)).for_each(&word, |path| give(flat(path)))
        })
    }

    fn find_all(
        &self,
        py: Python,
        words: Words,
        options: Options,
    ) -> PyResult<Vec<(String, Path)>> {
        let dictionary = py.detach(|| match words {
            Words::Text(text) => Dictionary::read(text, self.case),
            Words::List(words) => Dictionary::new(&words, self.case),
        });
        let dictionary = dictionary.map_err(bad_value)?;
        let letters = self.clone();
        options.run(py, move |threads, control| {
            let found = letters.finder(threads, control).paths(&dictionary)?;
            let owned = |(word, path): (&str, _)| (word.into(), pairs(path));
            Ok::<_, Error>(found.into_iter().map(owned).collect())
        })
    }
}
