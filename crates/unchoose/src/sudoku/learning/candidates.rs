//! A puzzle as rules over candidates. A *candidate* is a digit in a cell. A *group* has the
//! candidates of one cell, or those of one digit in one unit, and just one of them is placed.

use std::ops::Not;

use crate::sudoku::Grid;
use crate::sudoku::size::ones;

/// A grid of 25×25 has 15,625 candidates, in 2,500 groups.
pub(super) type Number = u16;

/// That a candidate is placed, or that it is ruled out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(Number);

/// A candidate's place among the members of a group.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub group: Number,
    pub place: u8,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    members: [Number; 31],
    len: u16,
}

/// What the givens leave open.
pub(super) struct Candidates {
    /// The cell and the digit of each.
    pub meanings: Vec<(u16, u8)>,
    pub seats: Vec<[Seat; 4]>,
    pub groups: Vec<Group>,
}

impl Literal {
    pub fn placed(candidate: usize) -> Self {
        Self(2 * candidate as Number)
    }

    pub fn ruled_out(candidate: usize) -> Self {
        !Self::placed(candidate)
    }

    pub fn candidate(self) -> usize {
        self.index() / 2
    }

    pub fn is_placement(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Group {
    pub fn member(&self, place: usize) -> usize {
        self.members[place].into()
    }

    pub fn members(&self) -> impl ExactSizeIterator<Item = usize> {
        self.members[..self.len.into()].iter().map(|&it| it.into())
    }

    fn push(&mut self, candidate: usize) -> u8 {
        let place = self.len;
        self.members[usize::from(place)] = candidate as Number;
        self.len += 1;
        place as u8
    }
}

impl Candidates {
    /// `None` if the givens clash.
    pub fn of(puzzle: &Grid) -> Option<Self> {
        let size = puzzle.size();
        let mut lacking = vec![size.all_digits(); size.units()];
        let mut empty_cells = Vec::new();
        for (cell, &digit) in puzzle.digits().iter().enumerate() {
            let units = size.units_of(cell);
            let Some(bit) = digit.checked_sub(1).map(|digit| 1 << digit) else {
                empty_cells.push((cell, units));
                continue;
            };
            for unit in units {
                lacking[unit] = (lacking[unit] & bit != 0).then_some(lacking[unit] ^ bit)?;
            }
        }

        // The groups of the cells come first, and then one for each digit that a unit lacks. So
        // there are as many for the cells as for the rows, for the columns and for the boxes.
        let mut groups = empty_cells.len();
        let mut first_groups = Vec::with_capacity(lacking.len());
        for digits in &lacking {
            first_groups.push(groups);
            groups += digits.count_ones() as usize;
        }
        let mut candidates = Self {
            meanings: Vec::new(),
            seats: Vec::new(),
            groups: vec![Group::default(); groups],
        };
        for (cell_group, &(cell, units)) in empty_cells.iter().enumerate() {
            let [row, column, its_box] = units.map(|unit| lacking[unit]);
            for digit in ones(puzzle.allowed(cell) & row & column & its_box) {
                let smaller = |unit: usize| (lacking[unit] & ((1 << digit) - 1)).count_ones();
                let [row, column, its_box] =
                    units.map(|unit| first_groups[unit] + smaller(unit) as usize);
                candidates.push(cell, digit + 1, [cell_group, row, column, its_box]);
            }
        }
        Some(candidates)
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    fn push(&mut self, cell: usize, digit: usize, groups: [usize; 4]) {
        let candidate = self.len();
        self.meanings.push((cell as u16, digit as u8));
        self.seats.push(groups.map(|group| Seat {
            group: group as Number,
            place: self.groups[group].push(candidate),
        }));
    }
}
