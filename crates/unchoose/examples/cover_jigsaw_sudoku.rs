//! A Sudoku with regions of any shape in the place of boxes, and each digit once on both diagonals.
//!
//! An option is a digit in a cell. It covers that cell, and that digit in each of the cell's units.

use std::error::Error;

use unchoose::cover::{Builder, Solver};

const SIZE: usize = 9;
/// The givens of each row, and its regions.
const PUZZLE: [(&str, &str); SIZE] = [
    ("...13....", "AAAABBCCC"),
    (".........", "AAAABCCCC"),
    (".6.85.2.7", "ABBBBBBCC"),
    (".49...1.3", "DEEEEEFFF"),
    ("...6.....", "DDDDEEFFF"),
    ("6........", "GDDDEEIFF"),
    ("8....1...", "GGDHHHIFI"),
    ("....6.3..", "GGGHHIIII"),
    ("..372....", "GGGHHHHII"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Item {
    Cell(usize, usize),
    Row(usize, u8),
    Column(usize, u8),
    Region(u8, u8),
    Falling(u8),
    Rising(u8),
}

fn region(row: usize, column: usize) -> Option<u8> {
    PUZZLE.get(row)?.1.as_bytes().get(column).copied()
}

fn items(row: usize, column: usize, digit: u8) -> impl Iterator<Item = Item> {
    let always = [
        Item::Cell(row, column),
        Item::Row(row, digit),
        Item::Column(column, digit),
    ];
    let maybe = [
        region(row, column).map(|region| Item::Region(region, digit)),
        (row == column).then_some(Item::Falling(digit)),
        (row + column == SIZE - 1).then_some(Item::Rising(digit)),
    ];
    always.into_iter().chain(maybe.into_iter().flatten())
}

/// Draws a wall wherever two regions meet.
fn draw(digits: &[u8]) {
    let before = |line: usize| line.wrapping_sub(1);
    let has_top = |row, column| region(row, column) != region(before(row), column);
    let has_left = |row, column| region(row, column) != region(row, before(column));
    for row in 0..=SIZE {
        let top = |column| if has_top(row, column) { "+---" } else { "+   " };
        println!("{}+", String::from_iter((0..SIZE).map(top)));
        if row < SIZE {
            let cell = |column| {
                let wall = if has_left(row, column) { '|' } else { ' ' };
                format!("{wall} {} ", char::from(digits[SIZE * row + column]))
            };
            println!("{}|", String::from_iter((0..SIZE).map(cell)));
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let cells = (0..SIZE).flat_map(|row| (0..SIZE).map(move |column| (row, column)));
    let entries = cells.flat_map(|(row, column)| (b'1'..=b'9').map(move |it| (row, column, it)));
    let mut all_items = Vec::from_iter(entries.clone().flat_map(|it| items(it.0, it.1, it.2)));
    all_items.sort_unstable();
    all_items.dedup();

    let mut builder = Builder::new();
    builder.primary(all_items)?;
    let mut digits = Vec::new();
    for (row, column, digit) in entries {
        if [b'.', digit].contains(&PUZZLE[row].0.as_bytes()[column]) {
            builder.option(items(row, column, digit))?;
            digits.push(digit);
        }
    }

    // Options come in ascending order, so here cell by cell.
    Solver::new(&builder.build()).for_each(|solution| {
        draw(&Vec::from_iter(solution.options().map(|it| digits[it])));
    })?;
    Ok(())
}
