//! What a search across lanes needs to know of its rows, worked out once for each unit and colour.

use super::row::Row;
use crate::queens::count::split::{Colour, Split, Unit};

/// The squares of a later row that a queen attacks: `queen * multiplier | queen >> shift`.
///
/// The product covers the rising diagonal and the column at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub multiplier: u16,
    pub shift: u16,
}

/// One colour's rows.
pub(super) struct Plan {
    pub colour: Colour,
    /// Those that have their queens in the roots.
    pub placed: Vec<Row>,
    /// The others. They are numbered by how many come after them, so the last is row 0.
    pub rows: Vec<Row>,
    /// The rows below this number have their queens on even columns.
    even_column_rows: usize,
    /// From each row into each.
    reach: Vec<Reach>,
}

impl Plan {
    /// For roots without a queen.
    pub fn new(split: &Split, unit: Unit, colour: Colour) -> Self {
        Self::after(0, split, unit, colour)
    }

    /// For roots that have the first `placed` queens on odd columns.
    pub fn after(placed: usize, split: &Split, unit: Unit, colour: Colour) -> Self {
        let mut order = Vec::with_capacity(split.size());
        order.extend(split.rows_on(unit, colour, 1));
        let odd_column_rows = order.len();
        order.extend(split.rows_on(unit, colour, 0));
        for done in odd_column_rows..order.len() {
            let next = (done..order.len()).min_by_key(|&next| remoteness(&order, done, next));
            order.swap(done, next.unwrap_or(done));
        }
        let even_column_rows = order.len() - odd_column_rows;
        let (placed, rows) = order.split_at_mut(placed);
        rows.reverse();

        let mut reach = Vec::with_capacity(rows.len().pow(2));
        for &row in &*rows {
            reach.extend(rows.iter().map(|to| Reach::across(to.abs_diff(row))));
        }
        let row = |&row: &usize| Row::new(split, colour, row);
        Self {
            colour,
            placed: placed.iter().map(row).collect(),
            rows: rows.iter().map(row).collect(),
            even_column_rows,
            reach,
        }
    }

    /// From a row into each of those after it.
    #[inline(always)]
    pub fn reach(&self, row: usize) -> &[Reach] {
        &self.reach[row * self.rows.len()..][..row]
    }

    /// The columns that a queen in this row adds to its tag.
    #[inline(always)]
    pub fn tagged_columns(&self, row: usize) -> u16 {
        if row < self.even_column_rows {
            u16::MAX
        } else {
            0
        }
    }
}

/// A row near the others prunes most, above all near the first `done`, which have their queens.
fn remoteness(rows: &[usize], done: usize, row: usize) -> usize {
    let distance = |others: &[usize]| {
        others
            .iter()
            .map(|it| it.abs_diff(rows[row]))
            .sum::<usize>()
    };
    distance(rows) + distance(&rows[..done])
}

impl Reach {
    /// An even distance keeps the kind of column. An odd one leads from odd columns to even ones.
    fn across(distance: usize) -> Self {
        let column = u32::from(distance.is_multiple_of(2));
        Self {
            multiplier: (1 << distance.div_ceil(2) | column) as u16,
            shift: (distance / 2) as u16,
        }
    }
}
