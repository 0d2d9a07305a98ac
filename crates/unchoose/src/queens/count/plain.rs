//! The plain kernel: the colour split as ordinary recursion. It is the reference for the others.

use super::split::{Colour, Part, Split, Unit};
use crate::{Control, Stop};

/// The weighted number of solutions in some parts of a unit.
pub(super) fn sum(
    split: &Split,
    unit: Unit,
    parts: &[Part],
    control: &Control,
    nodes: &mut u64,
) -> Result<u128, Stop> {
    let sum = |&part: &Part| control.check().map(|()| sum_part(split, unit, part, nodes));
    parts.iter().map(sum).sum()
}

fn sum_part(split: &Split, unit: Unit, part: Part, nodes: &mut u64) -> u128 {
    let all_even = split.all_even();
    let all_odd = split.all_odd();
    let black = tally(split, unit, Colour::Black, part.odd_columns, nodes);
    let white = tally(
        split,
        unit,
        Colour::White,
        all_odd ^ part.odd_columns,
        nodes,
    );
    let solutions = (0..=all_even).map(|even_columns| {
        let pairs = u128::from(black[usize::from(even_columns)])
            * u128::from(white[usize::from(all_even ^ even_columns)]);
        pairs * u128::from(part.weight.min(split.most_weight(unit, even_columns)))
    });
    u128::from(unit.weight) * solutions.sum::<u128>()
}

/// How many of one colour's placements on `odd_columns` there are for each set of even columns.
fn tally(split: &Split, unit: Unit, colour: Colour, odd_columns: u16, nodes: &mut u64) -> Vec<u64> {
    let with_open = |row| (row, split.open_squares(colour, row));
    let rows = Vec::from_iter(split.rows(unit, colour).map(with_open));
    let mut table = vec![0; usize::from(split.all_even()) + 1];
    let free = [split.all_even(), odd_columns];
    *nodes += place(&rows, colour, Taken::default(), free, &mut |[
        even_left,
        _,
    ]| {
        table[usize::from(split.all_even() ^ even_left)] += 1;
    });
    table
}

/// The diagonals that hold a queen.
#[derive(Clone, Copy, Default)]
struct Taken {
    sums: u64,
    differences: u64,
}

/// Puts a queen in each of `rows`, which come with their open squares. `free` holds the even and
/// the odd columns that are left. Returns the number of queens that it placed.
fn place(
    rows: &[(usize, u16)],
    colour: Colour,
    taken: Taken,
    free: [u16; 2],
    found: &mut impl FnMut([u16; 2]),
) -> u64 {
    let Some((&(row, squares), later_rows)) = rows.split_first() else {
        found(free);
        return 0;
    };
    let parity = colour.column_parity(row);
    let (sum, difference) = colour.diagonal_shifts(row);
    let attacked = taken.sums >> sum | taken.differences >> difference;
    let mut open = u64::from(squares & free[parity]) & !attacked;
    let mut nodes = 0;
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        let taken = Taken {
            sums: taken.sums | queen << sum,
            differences: taken.differences | queen << difference,
        };
        let mut free = free;
        free[parity] ^= queen as u16;
        nodes += 1 + place(later_rows, colour, taken, free, found);
    }
    nodes
}
