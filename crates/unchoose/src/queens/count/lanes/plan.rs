//! What a search across lanes needs to know of its rows, worked out once for each unit and colour.

use crate::queens::count::split::{Colour, MAX_COUNT_SIZE, Split, Unit};

/// The squares of a later row that a queen attacks: `queen * multiplier | queen >> shift`.
///
/// The product covers the rising diagonal and the column at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub multiplier: u16,
    pub shift: u16,
}

/// One colour's rows. They are numbered by how many come after them, so the last is row 0.
pub(super) struct Plan {
    pub rows: usize,
    /// The rows below this number have their queens on even columns.
    pub even_column_rows: usize,
    /// `reach[from][to]`, for `to < from`.
    pub reach: [[Reach; MAX_COUNT_SIZE]; MAX_COUNT_SIZE],
}

impl Plan {
    pub fn empty() -> Self {
        Self {
            rows: 0,
            even_column_rows: 0,
            reach: Default::default(),
        }
    }

    pub fn prepare(&mut self, split: &Split, unit: Unit, colour: Colour) {
        let mut rows = [0; MAX_COUNT_SIZE];
        self.rows = rows
            .iter_mut()
            .zip(split.rows(unit, colour))
            .map(|(slot, row)| *slot = row)
            .count();
        let rows = &mut rows[..self.rows];
        rows.reverse();
        self.even_column_rows = rows.partition_point(|&row| colour.column_parity(row) == 0);
        for (from, &row) in rows.iter().enumerate() {
            for (to, &later) in rows[..from].iter().enumerate() {
                self.reach[from][to] = Reach::across(row.abs_diff(later));
            }
        }
    }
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
