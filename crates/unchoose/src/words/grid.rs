//! A rectangle of letters.

use std::collections::BTreeMap;
use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use super::Case;
use super::written::Written;
use crate::Square;

/// The most cells in a grid, such as 2,000 × 2,000.
pub(super) const MAX_CELLS: usize = 4_000_000;
/// The codes from here up stand for letters of several `char`s.
const FIRST_CLUSTER: u32 = char::MAX as u32 + 1;
pub(super) const IN_NO_CELL: u32 = u32::MAX;

/// The steps down and to the right that lead to a cell's neighbours, in the order of their numbers.
const FOUR_STEPS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
#[rustfmt::skip]
pub(super) const EIGHT_STEPS: [(isize, isize); 8] = [
    (-1, -1), (-1, 0), (-1, 1),
    ( 0, -1),          ( 0, 1),
    ( 1, -1), ( 1, 0), ( 1, 1),
];

/// The cells to which a path may go on.
///
/// ```
/// use unchoose::words::{Case, Finder, Grid, Neighbours};
///
/// let grid = Grid::read("AB/CD", Case::Ignored)?;
/// assert_eq!(Finder::new(&grid, Neighbours::Four).count("ad"), Ok(0));
/// assert_eq!(Finder::new(&grid, Neighbours::Eight).count("ad"), Ok(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Neighbours {
    /// Those that share a side.
    Four,
    /// Those that share a side or a corner.
    Eight,
    /// The same eight, but a path never turns. This is the word search of newspapers, so a
    /// word's spaces, hyphens and apostrophes take no cell, unless the grid has such letters.
    Straight,
}

/// A rectangle of letters in any alphabet. Its cells are numbered row by row.
///
/// ```
/// use unchoose::words::{Case, Grid};
///
/// let grid = Grid::read("Т Е К\nС Т Ы", Case::Ignored)?;
/// assert_eq!((grid.height(), grid.width()), (2, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    pub(super) width: usize,
    pub(super) case: Case,
    /// One code for each cell.
    pub(super) codes: Vec<u32>,
    clusters: Vec<String>,
    cluster_codes: BTreeMap<String, u32>,
    pub(super) written: Written,
}

/// Positions and checkpoints know a search by this text, so it must stay as it is.
impl fmt::Debug for Grid {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Grid")
            .field("width", &self.width)
            .field("case", &self.case)
            .field("codes", &self.codes)
            .field("clusters", &self.clusters)
            .field("cluster_codes", &self.cluster_codes)
            .finish()
    }
}

impl Grid {
    pub(super) fn new(width: usize, case: Case, codes: Vec<u32>) -> Self {
        Self {
            width,
            case,
            codes,
            clusters: Vec::new(),
            cluster_codes: BTreeMap::new(),
            written: Written::default(),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.codes.len() / self.width
    }

    pub(super) fn square(&self, cell: usize) -> Square {
        Square {
            row: cell / self.width,
            column: cell % self.width,
        }
    }

    /// The letters, row by row, in lower case unless the grid is case-sensitive.
    pub fn letters(&self) -> impl Iterator<Item = String> {
        self.codes
            .iter()
            .map(|&code| self.text(code, &mut [0; 4]).to_owned())
    }

    /// The cells that touch a cell, in the order of their numbers.
    pub(super) fn around(
        &self,
        cell: usize,
        neighbours: Neighbours,
    ) -> impl Iterator<Item = usize> + use<> {
        let steps: &[(isize, isize)] = match neighbours {
            Neighbours::Four => &FOUR_STEPS,
            Neighbours::Eight | Neighbours::Straight => &EIGHT_STEPS,
        };
        let Square { row, column } = self.square(cell);
        let (width, height) = (self.width, self.height());
        steps.iter().filter_map(move |&(down, right)| {
            let (row, column) = (
                row.wrapping_add_signed(down),
                column.wrapping_add_signed(right),
            );
            (row < height && column < width).then(|| row * width + column)
        })
    }

    /// Adds a cell with a folded letter.
    pub(super) fn push(&mut self, letter: &str) {
        let code = self.code(letter).unwrap_or_else(|| {
            let code = FIRST_CLUSTER + self.clusters.len() as u32;
            self.clusters.push(letter.into());
            self.cluster_codes.insert(letter.into(), code);
            code
        });
        self.codes.push(code);
    }

    /// The codes of a folded word's letters.
    pub(super) fn codes_of(&self, word: &str) -> impl Iterator<Item = u32> {
        let code = |letter| self.code(letter).unwrap_or(IN_NO_CELL);
        word.graphemes(true).map(code)
    }

    /// The code of a folded letter. One without a code is nowhere in the grid.
    fn code(&self, letter: &str) -> Option<u32> {
        letter
            .parse::<char>()
            .map(u32::from)
            .ok()
            .or_else(|| self.cluster_codes.get(letter).copied())
    }

    pub(super) fn text<'a>(&'a self, code: u32, buffer: &'a mut [u8; 4]) -> &'a str {
        match char::from_u32(code) {
            Some(letter) => letter.encode_utf8(buffer),
            None => &self.clusters[(code - FIRST_CLUSTER) as usize],
        }
    }
}
