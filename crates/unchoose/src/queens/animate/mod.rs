//! N-Queens for the animation: the three methods, each with its classic mistakes.

mod bitmask;
mod brute;
mod keys;
mod remark;
mod rules;
mod sets;

use super::{Board, Method};
use crate::Square;
use crate::animation::live::{FieldError, Input, Offer, Run};
use crate::animation::{Page, TooLarge};
use bitmask::BitmaskLesson;
use brute::BruteLesson;
use rules::Rules;
use sets::SetsLesson;

/// Enough steps for `sets` to finish a board of size 12.
pub const ANIMATION_STEPS: usize = 12_000_000;
const MOST_ROWS: usize = 32;

const METHODS: [(&str, Method); 3] = [
    ("brute", Method::Brute),
    ("sets", Method::Sets),
    ("bitmask", Method::Bitmask),
];
const MISTAKES: [(&str, Mistake); 3] = [
    ("undo", Mistake::MissingUndo),
    ("diagonals", Mistake::OneDiagonalKey),
    ("mask", Mistake::WideMask),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mistake {
    MissingUndo,
    OneDiagonalKey,
    WideMask,
}

/// The page with all three methods on each of these boards. It opens with the first.
///
/// ```
/// use unchoose::queens::{Board, animate};
///
/// assert!(!animate(&[Board::new(4)?], 1000)?.is_cut());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a board is larger than 32.
pub fn animate(boards: &[Board], most_steps: usize) -> Result<Page, TooLarge> {
    for board in boards {
        TooLarge::check(board.size(), MOST_ROWS, "rows")?;
    }
    let offer = Offer {
        problem: "queens",
        inputs: Vec::from_iter(boards.iter().map(|it| (it.size().to_string(), input(it)))),
        most_steps,
    };
    let runs = |board| METHODS.map(|(_, method)| run(board, method, None, most_steps));
    Ok(Page::live(offer, boards.iter().flat_map(runs)))
}

pub(crate) fn open(input: &Input, most_steps: usize) -> Result<Run, FieldError> {
    let size = (input.number("n")?).ok_or(FieldError::new("n", "give the board's size"))?;
    TooLarge::check(size, MOST_ROWS, "rows").map_err(|cause| FieldError::new("n", cause))?;
    let mut board = Board::new(size).map_err(|cause| FieldError::new("n", cause))?;
    for square in input.read("place", squares)? {
        (board.place(square)).map_err(|cause| FieldError::new("place", cause))?;
    }
    for square in input.read("block", squares)? {
        (board.block(square)).map_err(|cause| FieldError::new("block", cause))?;
    }
    let method = input.option("method", &METHODS)?.unwrap_or(Method::Sets);
    let mistake = input.option("mistake", &MISTAKES)?;
    let complaint = match (mistake, method) {
        (Some(Mistake::WideMask), Method::Brute | Method::Sets) => "only bitmask has a mask",
        (Some(Mistake::MissingUndo | Mistake::OneDiagonalKey), Method::Brute | Method::Bitmask) => {
            "only sets can make this mistake"
        }
        _ => return Ok(run(&board, method, mistake, most_steps)),
    };
    Err(FieldError::new("mistake", complaint))
}

fn run(board: &Board, method: Method, mistake: Option<Mistake>, most_steps: usize) -> Run {
    let rules = Rules::new(board, mistake).into();
    match method {
        Method::Brute => Run::of(BruteLesson::new(rules), most_steps),
        Method::Sets => Run::of(SetsLesson::new(rules), most_steps),
        Method::Bitmask => Run::of(BitmaskLesson::new(rules), most_steps),
    }
}

fn input(board: &Board) -> Input {
    let placed = Vec::from_iter(board.placed().map(|square| square.to_string()));
    let blocked = Vec::from_iter(board.blocked().map(|square| square.to_string()));
    Input::default()
        .with("n", board.size())
        .with("place", placed.join(" "))
        .with("block", blocked.join(" "))
}

/// Reads `3,3 4,1`, or the same with semicolons or brackets.
fn squares(text: &str) -> Result<Vec<Square>, &'static str> {
    let words = text.split(|it: char| it.is_whitespace() || ",;()[]".contains(it));
    let numbers: Result<Vec<usize>, _> =
        words.filter(|it| !it.is_empty()).map(str::parse).collect();
    match numbers.as_deref().map(<[_]>::as_chunks) {
        Ok((pairs, [])) => Ok(pairs
            .iter()
            .map(|&[row, column]| Square { row, column })
            .collect()),
        _ => Err("expected a row and a column counted from 0 for each square, such as 3,4 5,1"),
    }
}
