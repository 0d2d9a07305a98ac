//! The plain way to keep the lines: a mask for each, and branching on the one with the fewest
//! squares.

use super::open_squares::{Branch, OpenSquares};
use crate::Square;
use crate::queens::bits::Bits;
use crate::queens::board::{keep_peaceful, squares};

#[derive(Debug, Clone)]
pub(super) struct PlainSquares(Vec<Open>);

#[derive(Debug, Clone)]
struct Open {
    /// The open columns of each row, and the open rows of each column.
    masks: [Vec<u128>; 2],
    /// The rows and the columns that have their queen.
    filled: [u128; 2],
}

impl PlainSquares {
    pub fn new(allowed: &[u128]) -> Self {
        let mut columns = vec![0; allowed.len()];
        squares(allowed).for_each(|square| columns[square.column] |= 1 << square.row);
        Self(vec![Open {
            masks: [allowed.to_vec(), columns],
            filled: [0; 2],
        }])
    }
}

impl Open {
    fn place(&mut self, Square { row, column }: Square) {
        for (kind, (line, across)) in [(row, column), (column, row)].into_iter().enumerate() {
            keep_peaceful(&mut self.masks[kind], (line, across).into());
            self.filled[kind] |= 1 << line;
        }
    }

    fn branch(&self) -> Branch {
        let lines =
            (0..2).flat_map(|kind| (0..self.masks[kind].len()).map(move |line| (kind, line)));
        let unfilled = lines.filter(|&(kind, line)| self.filled[kind] >> line & 1 == 0);
        let Some((kind, line)) =
            unfilled.min_by_key(|&(kind, line)| self.masks[kind][line].count_ones())
        else {
            return Branch::Solved;
        };
        let across = Bits(self.masks[kind][line]).map(|bit| bit.trailing_zeros() as usize);
        Branch::Among(
            across
                .map(|across| {
                    if kind == 0 {
                        (line, across)
                    } else {
                        (across, line)
                    }
                    .into()
                })
                .collect(),
        )
    }
}

impl OpenSquares for PlainSquares {
    fn push(&mut self, queen: Option<Square>) -> Branch {
        let mut open = self.0[self.0.len() - 1].clone();
        queen.into_iter().for_each(|queen| open.place(queen));
        let branch = open.branch();
        self.0.push(open);
        branch
    }

    fn pop(&mut self) {
        self.0.pop();
    }

    fn columns(&self) -> Vec<usize> {
        self.0[self.0.len() - 1].masks[0]
            .iter()
            .map(|open| open.trailing_zeros() as usize)
            .collect()
    }

    fn masks(&self) -> Vec<u128> {
        self.0[self.0.len() - 1].masks.concat()
    }

    fn boxed_clone(&self) -> Box<dyn OpenSquares> {
        Box::new(self.clone())
    }
}
