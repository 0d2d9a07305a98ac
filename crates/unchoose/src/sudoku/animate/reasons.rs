//! The solver's reasons, in words.

use super::lesson::Fork;
use crate::Square;
use crate::animation::live::phrases::{listed, place};
use crate::sudoku::Grid;
use crate::sudoku::problem::Branch;
use crate::sudoku::size::ones;

pub struct Reasons<'a>(pub &'a Grid);

impl Reasons<'_> {
    pub fn chosen(&self, fork: &Fork, (cell, digit): (usize, u8)) -> String {
        let symbol = self.symbol(digit);
        let here = place(self.square(cell));
        let action = match fork.choices[0] == (cell, digit) {
            true => format!("Try {symbol} in {here}."),
            false => format!("Now try {symbol} in {here}."),
        };
        match (fork.branch, fork.choices.len()) {
            (Some(Branch::Crowded { unit, digits }), _) => format!(
                "The digits {} have only the same two places in {}, so this must fail soon. {action}",
                listed(ones(digits).map(|bit| self.symbol(bit as u8 + 1)), "and"),
                self.unit(unit)
            ),
            (Some(Branch::Digit { unit, .. }), 1) => {
                format!(
                    "The only place for {symbol} in {} is in {here}.",
                    self.unit(unit)
                )
            }
            (Some(Branch::Digit { unit, .. }), _) => format!(
                "Nothing is forced, but {symbol} has only two places in {}. {action}",
                self.unit(unit)
            ),
            (_, 1) => format!("Only {symbol} fits in {here}."),
            _ => format!(
                "Nothing is forced, and no cell has fewer candidates than this one's {}. {action}",
                listed(
                    fork.choices.iter().map(|&(_, digit)| self.symbol(digit)),
                    "and"
                )
            ),
        }
    }

    pub fn dead_end(&self, fork: &Fork) -> String {
        match fork.branch {
            Some(Branch::Digit { unit, digit }) => {
                format!(
                    "A dead end: {} has no place left for {}.",
                    self.unit(unit),
                    self.symbol(digit)
                )
            }
            Some(Branch::Cell(cell)) => {
                format!("A dead end: no digit fits in {}.", place(self.square(cell)))
            }
            _ => unreachable!("only a cell or a digit can be without a choice"),
        }
    }

    pub fn erased(&self, cell: usize, digit: u8) -> String {
        let here = place(self.square(cell));
        format!(
            "Nothing more follows from the {} in {here}, so it is erased.",
            self.symbol(digit)
        )
    }

    pub fn unit(&self, unit: usize) -> String {
        let size = self.0.size();
        let number = unit % size.side;
        match unit / size.side {
            0 => format!("row {number}"),
            1 => format!("column {number}"),
            _ => {
                let row = number - number % size.box_height;
                let column = number % size.box_height * size.box_width;
                format!("the box at {}", Square { row, column })
            }
        }
    }

    pub fn symbol(&self, digit: u8) -> char {
        self.0.symbols()[usize::from(digit - 1)].into()
    }

    pub fn square(&self, cell: usize) -> Square {
        Square {
            row: cell / self.0.side(),
            column: cell % self.0.side(),
        }
    }
}
