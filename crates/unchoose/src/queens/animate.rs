//! N-Queens for the animation: what each method chooses, and why it turns a square down.

use serde_json::json;

use super::{Attack, Bitmask, Board, Brute, Flaw, Line, Queens, Sets, check};
use crate::Square;
use crate::animation::{Move, Page, Scene, TooLarge};

/// The line of a rejection's data that stands for a blocked square.
const BLOCKED: usize = 4;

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
    let mut scenes = Vec::new();
    for board in boards {
        let bitmask = Bitmask::<u32>::new(board).map_err(|error| TooLarge {
            most: error.max,
            things: "rows",
        })?;
        let turned_down = |columns: &[usize]| attacked_squares(board, columns);
        scenes.push(scene(
            "sets",
            board,
            Sets::new(board),
            most_steps,
            |&column| column,
            turned_down,
        ));
        scenes.push(scene(
            "bitmask",
            board,
            bitmask,
            most_steps,
            |bit| bit.ilog2() as usize,
            turned_down,
        ));
        let failed = |columns: &[usize]| failed_test(board, columns);
        scenes.push(scene(
            "brute",
            board,
            Brute::new(board),
            most_steps,
            |&column| column,
            failed,
        ));
    }
    Ok(Page::new("N-Queens", "queens", scenes))
}

fn scene<P: Queens>(
    method: &str,
    board: &Board,
    problem: P,
    most_steps: usize,
    column_of: impl Fn(&P::Choice) -> usize,
    turned_down: impl Fn(&[usize]) -> Vec<(usize, Move)>,
) -> Scene {
    let chosen = |_: &P, choice: &P::Choice| Move::new(column_of(choice), [column_of(choice)]);
    let mut scene = Scene::record(problem, most_steps, chosen, |queens| {
        turned_down(queens.columns())
    });
    let pairs = |squares: &mut dyn Iterator<Item = Square>| {
        Vec::from_iter(squares.map(|it| [it.row, it.column]))
    };
    scene.keys = vec![("n", board.size().to_string()), ("method", method.into())];
    scene.setup = json!({
        "size": board.size(),
        "method": method,
        "placed": pairs(&mut board.placed()),
        "blocked": pairs(&mut board.blocked()),
    });
    scene
}

/// The square, its attacker, and the line between them.
fn rejection(
    square: Square,
    Attack {
        first,
        second,
        line,
    }: Attack,
) -> Move {
    let attacker = if first == square { second } else { first };
    let line = [Line::Row, Line::Column, Line::Falling, Line::Rising]
        .iter()
        .take_while(|&&other| other != line)
        .count();
    Move::new(
        "",
        [
            square.row,
            square.column,
            attacker.row,
            attacker.column,
            line,
        ],
    )
}

fn attacked_squares(board: &Board, columns: &[usize]) -> Vec<(usize, Move)> {
    let row = columns.len();
    let mut rejections = Vec::new();
    for square in (0..board.size())
        .map(|column| Square { row, column })
        .filter(|_| row < board.size())
    {
        let above = columns
            .iter()
            .copied()
            .enumerate()
            .rev()
            .find_map(|queen| Attack::between(queen.into(), square));
        let blocked = board
            .blocked()
            .any(|blocked| blocked == square)
            .then(|| Move::new("", [row, square.column, 0, 0, BLOCKED]));
        if let Some(why) = blocked.or_else(|| {
            Some(rejection(
                square,
                above.or_else(|| board.attack_on(square))?,
            ))
        }) {
            rejections.push((square.column - rejections.len(), why));
        }
    }
    rejections
}

fn failed_test(board: &Board, columns: &[usize]) -> Vec<(usize, Move)> {
    match (columns.len() == board.size()).then(|| check(columns)) {
        Some(Err(Flaw::Attack(attack))) => vec![(0, rejection(attack.second, attack))],
        _ => Vec::new(),
    }
}
