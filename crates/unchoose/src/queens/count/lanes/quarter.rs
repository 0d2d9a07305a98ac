//! The peaceful placements on a quarter of the board: one colour's even or odd columns.

use super::row::Row;
use crate::queens::bits::Bits;
use crate::queens::count::split::{Colour, Split, Unit};

/// Four bits for each row, from the lowest on: which of the colour's squares has its queen.
pub(super) type Placement = u32;

/// The one placement of no queens.
pub(super) const NO_QUEENS: &[Placement] = &[0];

/// The placements on a unit's rows, for each of some sets of columns.
pub(super) struct Quarter {
    pub rows: Vec<Row>,
    /// Where each set's placements start, and where the last one's end.
    starts: Vec<u32>,
    placements: Vec<Placement>,
}

/// Some queens, and the lines that they have.
#[derive(Clone, Copy, Default)]
struct Placed {
    queens: Placement,
    columns: u32,
    rising: u32,
    falling: u32,
}

impl Quarter {
    /// `sets` are black's columns.
    pub fn new(split: &Split, unit: Unit, colour: Colour, parity: usize, sets: &[u16]) -> Self {
        let row = |row| Row::new(split, colour, row);
        let rows = Vec::from_iter(split.rows_on(unit, colour, parity).map(row));
        let found = rows
            .iter()
            .enumerate()
            .fold(vec![Placed::default()], extended);

        // A counting sort. The sets that aren't asked for go last, and are cut off.
        let all = split.all(parity);
        let mut ranks = vec![sets.len(); usize::from(all) + 1];
        for (rank, &black) in sets.iter().enumerate() {
            ranks[usize::from(colour.share(black, all))] = rank;
        }
        let rank = |placed: &Placed| ranks[placed.columns as usize];
        let mut starts = vec![0; sets.len() + 1];
        found.iter().for_each(|placed| starts[rank(placed)] += 1);
        for rank in 1..starts.len() {
            starts[rank] += starts[rank - 1];
        }
        let mut placements = vec![0; found.len()];
        for placed in &found {
            let start = &mut starts[rank(placed)];
            *start -= 1;
            placements[*start as usize] = placed.queens;
        }
        placements.truncate(starts[sets.len()] as usize);
        Self {
            rows,
            starts,
            placements,
        }
    }

    pub fn sets(&self) -> usize {
        self.starts.len() - 1
    }

    /// The placements of the set with this rank.
    #[inline(always)]
    pub fn of_set(&self, rank: usize) -> &[Placement] {
        &self.placements[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }
}

/// The square of the queen in the `row`th row of a quarter.
pub(super) fn square(placement: Placement, row: usize) -> usize {
    (placement >> (4 * row)) as usize % 16
}

/// The placements with one more queen, in the quarter's `number`th row.
fn extended(placements: Vec<Placed>, (number, row): (usize, &Row)) -> Vec<Placed> {
    let mut extended = Vec::with_capacity(4 * placements.len());
    // Going by square, not by placement, leaves no branch to predict.
    let mut beside = placements.clone();
    for square in Bits(u32::from(row.open)) {
        let queen = Placed {
            queens: square.trailing_zeros() << (4 * number),
            columns: square,
            rising: square << row.rising,
            falling: square << row.falling,
        };
        let mut peaceful = 0;
        for placed in &placements {
            beside[peaceful] = placed.with(queen);
            peaceful += usize::from(placed.shared_with(queen) == 0);
        }
        extended.extend(&beside[..peaceful]);
    }
    extended
}

impl Placed {
    fn with(self, other: Self) -> Self {
        Self {
            queens: self.queens | other.queens,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }

    fn shared_with(self, other: Self) -> u32 {
        self.columns & other.columns | self.rising & other.rising | self.falling & other.falling
    }
}
