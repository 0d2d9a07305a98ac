//! The cells of one puzzle as they were written, and the grid that they mean.

use super::side::check_is_one;
use crate::sudoku::grid::{Extras, USUAL_SYMBOLS};
use crate::sudoku::size::{LARGEST_SIDE, SIDES};
use crate::sudoku::{Grid, GridError};
use crate::text::{ReadError, Row, whole_number};

const FROM_ZERO: &[u8] = b"0123456789ABCDEFGHIJKLMNO";
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Written {
    Symbol(char),
    /// The candidates, with digit 1 as the lowest bit.
    Marks(u32),
}

/// Whether a symbol can stand for an empty cell. On large grids `0` and `X` can also be digits.
pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | '-' | '_' | '*' | '?' | '·' | 'x' | 'X')
}

impl Written {
    /// A word that stands for one cell of a row of `cells`, or of a whole puzzle of as many.
    pub fn of(word: &str, cells: usize) -> Option<Self> {
        if let Ok(symbol) = word.parse() {
            return Some(Self::Symbol(symbol));
        }
        // SudoCue marks the player's own digits with `u`.
        let word = word.strip_prefix('u').unwrap_or(word);
        let side = if cells > LARGEST_SIDE {
            cells.isqrt()
        } else {
            cells
        };
        let is_large = side >= 12;
        match whole_number(word) {
            None if ["", "nan", "NaN", "NA", "None", "null"].contains(&word) => {
                Some(Self::Symbol('.'))
            }
            None if is_large && ["..", "--", "__"].contains(&word) => Some(Self::Symbol('.')),
            Some(number)
                if number < 10 && word.len() != 2
                    || number < 26 && (is_large || word.contains('.')) =>
            {
                char::from_digit(number as u32, 26)
                    .map(|symbol| Self::Symbol(symbol.to_ascii_uppercase()))
            }
            // Words have letters too, so with those the candidates must be in order.
            _ if is_large && !word.as_bytes().is_sorted() => None,
            _ if SIDES.contains(&side) => Self::marks(word, side),
            _ => Self::marks(word, 9).filter(|_| !is_large),
        }
    }

    fn marks(word: &str, side: usize) -> Option<Self> {
        let mut marks = 0u32;
        for symbol in word.bytes() {
            marks |= 1 << USUAL_SYMBOLS[..side].iter().position(|&it| it == symbol)?;
        }
        (marks.count_ones() as usize == word.len()).then_some(Self::Marks(marks))
    }
}

/// Whether these are nothing but digits and dots. It has no branch, so that it is vectorised.
#[inline]
pub(super) fn are_plain(cells: &[u8; 81]) -> bool {
    cells.iter().fold(true, |all, &byte| {
        all & (byte.is_ascii_digit() | (byte == b'.'))
    })
}

#[inline]
pub(super) fn plain_puzzle(cells: &[u8; 81]) -> Grid {
    Grid {
        digits: cells.map(|byte| byte.saturating_sub(b'0')).into(),
        extras: None,
    }
}

/// The puzzle that is all of a row, or that the rows of a square make.
pub(super) fn puzzle(rows: &[Row]) -> Result<Grid, ReadError> {
    let width = rows[0].width();
    let side = (width * rows.len()).isqrt();
    let is_marks = |word: &&str| matches!(Written::of(word, width), Some(Written::Marks(_)));
    // On a large grid `12` is one digit and `123` a slip, unless many cells have candidates.
    let has_marks = side <= 9 || rows.iter().flat_map(Row::words).filter(is_marks).count() >= side;
    let written = |word: &str| match Written::of(word, width)? {
        Written::Marks(_) if !has_marks => None,
        Written::Symbol(_) if has_marks && side > 9 && word.len() == 2 => {
            Written::marks(word, side.min(LARGEST_SIDE))
        }
        cell => Some(cell),
    };
    let mut cells = Vec::with_capacity(width * rows.len());
    for row in rows {
        for word in row.cells() {
            let no_cell = || {
                row.fault(format!(
                    "{word:?} is neither a digit nor a set of candidates"
                ))
            };
            cells.push(written(word).ok_or_else(no_cell)?);
        }
    }
    let grid = grid(&cells).map_err(|(cell, cause)| rows[cell / width.max(1)].fault(cause))?;
    check_is_one(&grid).map_err(|cause| rows[0].fault(cause))?;
    Ok(grid)
}

/// The grid, or the number of the cell at fault and the cause.
fn grid(cells: &[Written]) -> Result<Grid, (usize, String)> {
    if let Some(marks) = one_line_of_marks(cells) {
        return grid(&marks);
    }
    let side = cells.len().isqrt();
    if side * side != cells.len() || side < SIDES[0] {
        return Err((0, GridError::Cells(cells.len()).to_string()));
    } else if !SIDES.contains(&side) {
        return Err((
            0,
            format!("this puzzle is {side}×{side}, and the sides are 4, 6, 8, 9, 12, 16 and 25"),
        ));
    }
    let has_marks = cells.iter().any(|cell| matches!(cell, Written::Marks(_)));
    let symbols = if side > 9 && !has_marks {
        alphabet(cells, side)
    } else {
        USUAL_SYMBOLS
    };
    let has_capitals = cells
        .iter()
        .any(|cell| matches!(cell, Written::Symbol('A'..='Z')));
    let digit = |(at, &cell): (usize, &Written)| match cell {
        Written::Marks(_) => Ok(0),
        Written::Symbol('x') if has_capitals => Ok(0),
        Written::Symbol(symbol) => match symbols[..side]
            .iter()
            .position(|&known| symbol.eq_ignore_ascii_case(&known.into()))
        {
            Some(digit) => Ok(digit as u8 + 1),
            None if is_blank(symbol) => Ok(0),
            None => {
                let first = char::from(symbols[0]);
                let last = char::from(symbols[side - 1]);
                Err((
                    at,
                    format!(
                        "{symbol:?} in cell {},{} is no digit from {first} to {last}",
                        at / side,
                        at % side
                    ),
                ))
            }
        },
    };
    let digits = cells
        .iter()
        .enumerate()
        .map(digit)
        .collect::<Result<_, _>>()?;
    let all = (1 << side) - 1;
    let allowed = |cell: &Written| {
        if let Written::Marks(marks) = cell {
            marks & all
        } else {
            all
        }
    };
    let has_extras = symbols != USUAL_SYMBOLS || cells.iter().any(|cell| allowed(cell) != all);
    Ok(Grid {
        digits,
        extras: has_extras.then(|| {
            Box::new(Extras {
                allowed: cells.iter().map(allowed).collect(),
                symbols,
            })
        }),
    })
}

/// A place for each digit of each cell, holding its own digit or a blank.
fn one_line_of_marks(cells: &[Written]) -> Option<Vec<Written>> {
    let marks = |places: &[Written]| {
        let bit = |(place, digit): (&Written, usize)| match *place {
            Written::Symbol(symbol) if symbol == USUAL_SYMBOLS[digit].into() => Some(1u32 << digit),
            Written::Symbol(symbol) if is_blank(symbol) => Some(0),
            _ => None,
        };
        places
            .iter()
            .zip(0..)
            .map(bit)
            .sum::<Option<u32>>()
            .map(Written::Marks)
    };
    cells
        .chunks(side_of_marks(cells.len())?)
        .map(marks)
        .collect()
}

/// The side of a puzzle whose pencilmarks have so many places. Those of 4×4 would be the cells of
/// 8×8.
pub(super) fn side_of_marks(places: usize) -> Option<usize> {
    let mut sides = SIDES.into_iter().skip(1);
    sides.find(|side| side.pow(3) == places)
}

/// The symbols of a large grid. Givens that fit several alphabets get the usual one.
fn alphabet(cells: &[Written], side: usize) -> &'static [u8] {
    let symbols = cells.iter().map(|cell| {
        if let Written::Symbol(symbol) = cell {
            symbol.to_ascii_uppercase()
        } else {
            '.'
        }
    });
    let count =
        |wanted: &dyn Fn(char) -> bool| symbols.clone().filter(|&symbol| wanted(symbol)).count();
    let has_other_blanks = count(&|symbol| symbol != '0' && is_blank(symbol)) > 0;
    let zeros = count(&|symbol| symbol == '0');
    if count(&|symbol| matches!(symbol, '1'..='9')) == 0
        && count(&|symbol| matches!(symbol, 'A'..='W')) > 0
    {
        LETTERS
    } else if zeros > 0
        && (has_other_blanks || zeros <= side)
        && count(&|symbol| symbol == USUAL_SYMBOLS[side - 1].into()) == 0
    {
        FROM_ZERO
    } else {
        USUAL_SYMBOLS
    }
}
