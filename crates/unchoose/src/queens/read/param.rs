//! CSPLib's problems 079 and 080, in Essence Prime: `letting n = 8`, `letting init =
//! [[3,3],[4,1]]`.

use crate::queens::Board;
use crate::text::{ReadError, split_lines};

/// A word, a number or a bracket, with its line.
type Token<'a> = (usize, &'a str);

pub(super) fn read(text: &str) -> Result<Board, ReadError> {
    let text = text
        .to_lowercase()
        .replace('[', " [ ")
        .replace(']', " ] ")
        .replace(';', " ; ");
    let mut tokens: Vec<Token> = Vec::new();
    for (at, line) in split_lines(&text) {
        let code = line.split(['$', '#']).next().unwrap_or_default();
        let words = code.split(|it: char| it.is_whitespace() || ",=".contains(it));
        tokens.extend(
            words
                .filter(|word| !["", "be"].contains(word))
                .map(|word| (at, word)),
        );
    }
    let statements = tokens.split(|&(_, word)| word == "letting").skip(1);
    let mut sizes = statements
        .clone()
        .filter(|statement| matches!(statement, [(_, "n"), ..]));
    let mut board = match (sizes.next(), sizes.next()) {
        (Some(&[_, size]), None) => {
            Board::new(number(size)?).map_err(|cause| ReadError::new(size.0, cause))?
        }
        (first, second) => {
            let at = second.or(first).map_or(1, |statement| statement[0].0);
            return Err(ReadError::new(
                at,
                "the file must give the size once, as in `letting n = 8`",
            ));
        }
    };
    for statement in statements {
        match statement {
            [] | [(_, "n"), ..] => (),
            [(at, "init"), list @ ..] => {
                for (at, row, column) in pairs(*at, list)? {
                    board
                        .place((row, column))
                        .map_err(|cause| ReadError::new(at, cause))?;
                }
            }
            [(at, "blocks"), list @ ..] => {
                for (at, row, column) in pairs(*at, list)? {
                    let on_board = 1..=board.size();
                    if !on_board.contains(&row) || !on_board.contains(&column) {
                        let cause = format!(
                            "[{row},{column}] is off the board: blocks count from 1 to {}",
                            board.size()
                        );
                        return Err(ReadError::new(at, cause));
                    }
                    board
                        .block((row - 1, column - 1))
                        .map_err(|cause| ReadError::new(at, cause))?;
                }
            }
            [(at, name), ..] => {
                return Err(ReadError::new(
                    *at,
                    format!("{name:?} is none of n, init and blocks"),
                ));
            }
        }
    }
    Ok(board)
}

fn number((at, word): Token) -> Result<usize, ReadError> {
    word.parse()
        .map_err(|_| ReadError::new(at, format!("{word:?} is not a whole number from 0 up")))
}

/// The line and the two numbers of each pair in a list that starts on line `at`.
fn pairs(at: usize, list: &[Token]) -> Result<Vec<(usize, usize, usize)>, ReadError> {
    // A list may end by naming its indices, as in `[3, 3; int(1..2)]`.
    let list: Vec<Token> = list
        .iter()
        .copied()
        .filter(|(_, word)| *word != ";" && !word.starts_with("int("))
        .collect();
    let [(_, "["), inner @ .., (_, "]")] = &list[..] else {
        return Err(ReadError::new(
            at,
            "the list that starts here must be in brackets, as in [[3,3],[4,1]]",
        ));
    };
    let pair = |tokens: &[Token]| match *tokens {
        [(at, "["), row, column, (_, "]")] => Ok((at, number(row)?, number(column)?)),
        _ => Err(ReadError::new(
            tokens[0].0,
            "a square must be written [row,column], and the list must end with its own ]",
        )),
    };
    inner.chunks(4).map(pair).collect()
}
