//! Tiles a chessboard without its centre with the twelve pentominoes.
//!
//! The items are the pieces and the cells. An option is one piece in one place.

use std::collections::BTreeSet;
use std::error::Error;

use unchoose::cover::{Builder, Solver};

const BOARD: &str = "xxxxxxxx/xxxxxxxx/xxxxxxxx/xxx..xxx/xxx..xxx/xxxxxxxx/xxxxxxxx/xxxxxxxx";
const SIDE: i32 = 8;
const PIECES: [(char, &str); 12] = [
    ('F', ".xx/xx./.x."),
    ('I', "xxxxx"),
    ('L', "xxxx/x..."),
    ('N', "xxx./..xx"),
    ('P', "xxx/xx."),
    ('T', "xxx/.x./.x."),
    ('U', "x.x/xxx"),
    ('V', "xxx/x../x.."),
    ('W', "xx./.xx/..x"),
    ('X', ".x./xxx/.x."),
    ('Y', "xxxx/.x.."),
    ('Z', "xx./.x./.xx"),
];

/// Each cell is a row and a column.
type Shape = BTreeSet<(i32, i32)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Cell((i32, i32)),
}

fn shape(picture: &str) -> Shape {
    let rows = (0..).zip(picture.split('/'));
    let cells = rows.flat_map(|(row, text)| text.match_indices('x').map(move |it| (row, it.0)));
    cells.map(|(row, column)| (row, column as i32)).collect()
}

fn moved(shape: &Shape, to: impl Fn(i32, i32) -> (i32, i32)) -> Shape {
    shape.iter().map(|&(row, column)| to(row, column)).collect()
}

/// The set drops those that a symmetric piece would have twice.
fn placements(mut piece: Shape, board: &Shape) -> BTreeSet<Shape> {
    let mut placements = BTreeSet::new();
    for _ in 0..4 {
        piece = moved(&piece, |row, column| (column, -row));
        for side in [piece.clone(), moved(&piece, |row, column| (column, row))] {
            let first = *side.first().expect("a piece has cells");
            for cell in board {
                let (down, right) = (cell.0 - first.0, cell.1 - first.1);
                placements.insert(moved(&side, |row, column| (row + down, column + right)));
            }
        }
    }
    placements.retain(|cells| cells.is_subset(board));
    placements
}

fn main() -> Result<(), Box<dyn Error>> {
    let board = shape(BOARD);
    let mut builder = Builder::new();
    builder.primary(PIECES.map(|(name, _)| Item::Piece(name)))?;
    builder.primary(board.iter().copied().map(Item::Cell))?;
    let mut options = Vec::new();
    for (name, picture) in PIECES {
        for cells in placements(shape(picture), &board) {
            let items = cells.iter().copied().map(Item::Cell);
            builder.option(items.chain([Item::Piece(name)]))?;
            options.push((name, cells));
        }
    }

    let solver = Solver::new(&builder.build());
    let tiling = solver.first()?.ok_or("there is no tiling")?;
    let name_at = |cell| {
        let mut placed = tiling.iter().map(|&option| &options[option]);
        let piece = placed.find(|(_, cells)| cells.contains(&cell));
        piece.map_or('.', |&(name, _)| name).to_string()
    };
    for row in 0..SIDE {
        let names = (0..SIDE).map(|column| name_at((row, column)));
        println!("{}", Vec::from_iter(names).join(" "));
    }
    println!("one of {} tilings", solver.count()?);
    Ok(())
}
