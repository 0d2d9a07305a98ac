//! Boggle's tiles of two letters, such as `Th`.
//!
//! While a board is read, a tile's second letter is written as Unicode's *tag* for it. A tag joins
//! the letter before it, so all that counts letters takes the tile for one.

use crate::text::Row;
use crate::words::Grid;

/// The tiles of the published games. Others are taken too, where few of a row's cells are such.
const USUAL_TILES: [&str; 6] = ["an", "er", "he", "in", "qu", "th"];
/// The tag of each ASCII character is this far above it.
const TAGS: u32 = 0xE_0000;

pub(super) fn is_usual(word: &str) -> bool {
    USUAL_TILES.iter().any(|it| it.eq_ignore_ascii_case(word))
}

/// The row with each tile as one letter. A tile is two letters among single ones that stand apart,
/// or else a capital and a small letter. `qu` is always one, and becomes `q`.
pub(super) fn joined(row: &Row) -> Row {
    let text = row.text.replace("qu", "q");
    let text = Vec::from_iter(text.replace("Qu", "Q").replace("QU", "Q").chars());
    let runs = text.chunk_by(|one, next| one.is_alphabetic() == next.is_alphabetic());
    let mut lengths = runs
        .clone()
        .filter(|run| run[0].is_alphabetic())
        .map(<[_]>::len);
    let stand_apart = lengths.clone().all(|len| len <= 2) && lengths.any(|len| len == 1);

    let mut joined = String::with_capacity(row.text.len());
    for run in runs {
        let is_small = |at: usize| run.get(at).is_some_and(|it| it.is_lowercase());
        for (at, &symbol) in run.iter().enumerate() {
            let follows_capital = at > 0 && run[at - 1].is_uppercase();
            let ends_tile =
                stand_apart && at == 1 || follows_capital && is_small(at) && !is_small(at + 1);
            joined.push(tag(symbol).filter(|_| ends_tile).unwrap_or(symbol));
        }
    }
    Row {
        text: joined,
        ..*row
    }
}

/// The grid of [`joined`] rows, with the two letters of each tile.
pub(super) fn spelled_out(grid: &Grid) -> Grid {
    let mut spelled = Grid::new(grid.width, grid.case, Vec::new());
    for letter in grid.letters() {
        let letters = String::from_iter(letter.chars().map(|it| untagged(it).unwrap_or(it)));
        spelled.push(&grid.case.fold(&letters));
    }
    spelled
}

pub(super) fn has_any(row: &Row) -> bool {
    row.text.contains(|symbol| untagged(symbol).is_some())
}

fn tag(letter: char) -> Option<char> {
    char::from_u32(TAGS + u32::from(letter)).filter(|_| letter.is_ascii_alphabetic())
}

fn untagged(tag: char) -> Option<char> {
    char::from_u32(u32::from(tag).checked_sub(TAGS)?).filter(char::is_ascii_alphabetic)
}
