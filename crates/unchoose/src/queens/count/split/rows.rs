//! The rows that a unit gives each colour.

use super::{Colour, Split, Unit};

impl Split {
    /// The rows of one colour's queens: those on odd columns first.
    pub fn rows(&self, unit: Unit, colour: Colour) -> impl Iterator<Item = usize> {
        let on = |parity| self.rows_on(unit, colour, parity);
        on(1).chain(on(0))
    }

    /// The rows where one colour has its queens on even or on odd columns. They go from the centre
    /// outwards, where queens attack most and so prune earliest.
    pub fn rows_on(
        &self,
        unit: Unit,
        colour: Colour,
        parity: usize,
    ) -> impl Iterator<Item = usize> {
        let row_parity = colour.column_parity(parity);
        let rows = self.row_mask(unit, colour, parity);
        let centre = self.size / 2;
        let outwards = (0..self.size).map(move |step| match step % 2 {
            0 => centre + step / 2,
            _ => centre - step.div_ceil(2),
        });
        outwards.filter(move |row| row % 2 == row_parity && rows >> (row / 2) & 1 == 1)
    }

    /// The same rows as a mask.
    pub fn row_mask(&self, unit: Unit, colour: Colour, parity: usize) -> u16 {
        let row_parity = colour.column_parity(parity);
        let black = [unit.even_rows, unit.odd_rows][row_parity];
        colour.share(black, self.all(row_parity))
    }

    pub fn queens(&self, unit: Unit, colour: Colour) -> usize {
        let on = |parity| self.row_mask(unit, colour, parity).count_ones() as usize;
        on(0) + on(1)
    }

    /// The colour with more queens comes first: it has fewer placements, and often none.
    pub fn colours(&self, unit: Unit) -> [Colour; 2] {
        if 2 * self.queens(unit, Colour::Black) < self.size {
            [Colour::White, Colour::Black]
        } else {
            [Colour::Black, Colour::White]
        }
    }

    /// Bit `i` is set if the colour's `i`th square in the row is open.
    pub fn open_squares(&self, colour: Colour, row: usize) -> u16 {
        self.open.in_row(colour, row)
    }
}
