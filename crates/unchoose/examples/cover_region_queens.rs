//! The Queens puzzle: one queen in each row, column and region, and no two that touch.
//!
//! Rows, columns and regions are primary items. Two squares touch just when they share a corner, so
//! each corner is a secondary item: it may have a queen beside it, but only one.

use std::error::Error;

use unchoose::cover::{Builder, Solver};

const REGIONS: [&str; SIZE] = [
    "aabbbbf", //
    "aabbbbf", //
    "cbbbbff", //
    "cebdddf", //
    "ceeefff", //
    "cegffff", //
    "cggffff", //
];
const SIZE: usize = 7;

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Row(usize),
    Column(usize),
    Region(char),
    Corner(usize, usize),
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = Builder::new();
    builder.primary((0..SIZE).map(Item::Row))?;
    builder.primary((0..SIZE).map(Item::Column))?;
    builder.primary(('a'..).take(SIZE).map(Item::Region))?;
    for row in 0..=SIZE {
        builder.secondary((0..=SIZE).map(|column| Item::Corner(row, column)))?;
    }
    for (row, regions) in REGIONS.iter().enumerate() {
        for (column, region) in regions.chars().enumerate() {
            builder.option([
                Item::Row(row),
                Item::Column(column),
                Item::Region(region),
                Item::Corner(row, column),
                Item::Corner(row, column + 1),
                Item::Corner(row + 1, column),
                Item::Corner(row + 1, column + 1),
            ])?;
        }
    }

    // Options are numbered as they were added, so here row by row.
    Solver::new(&builder.build()).for_each(|solution| {
        for (regions, queen) in REGIONS.iter().zip(solution.options()) {
            let symbol = |(column, region)| if column == queen % SIZE { 'Q' } else { region };
            let symbols = regions.chars().enumerate().map(symbol);
            println!("{}", Vec::from_iter(symbols.map(String::from)).join(" "));
        }
    })?;
    Ok(())
}
