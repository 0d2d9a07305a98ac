//! The board that the arguments describe.

use std::path::PathBuf;

use unchoose::Square;
use unchoose::queens::count::MAX_COUNT_SIZE;
use unchoose::queens::{self, Given, MAX_CONSTRUCT_SIZE, MAX_SIZE, Question};

use crate::failure::Failure;
use crate::input::{self, InputOptions};

/// Enough for the columns of the largest board.
const MOST_MEGABYTES: u64 = 1000;

#[derive(clap::Args, Default, PartialEq)]
pub struct BoardArgs {
    /// The size of the board: up to 32 to count, 128 to list, and 100000000 with --any
    #[arg(value_name = "N", allow_negative_numbers = true, value_parser = size)]
    pub size: Option<usize>,

    #[command(flatten)]
    marks: Marks,
}

// What a board has beside its size.
#[derive(clap::Args, Default, PartialEq)]
pub struct Marks {
    /// Require a queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COLUMN", allow_hyphen_values = true, value_parser = square)]
    place: Vec<Square>,

    /// Forbid a queen on this square; may be repeated
    #[arg(long, value_name = "ROW,COLUMN", allow_hyphen_values = true, value_parser = square)]
    block: Vec<Square>,

    /// Read the board: rows of Q, . and X (blocked), columns, JSON, or a CSPLib .param file
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    #[command(flatten)]
    pub input: InputOptions,
}

impl BoardArgs {
    pub fn question(&self) -> Result<Question, Failure> {
        self.marks.question(self.size)
    }
}

impl Marks {
    pub fn question(&self, size: Option<usize>) -> Result<Question, Failure> {
        let question = self
            .given(size)?
            .map(Question::from)
            .or(size.map(Question::from));
        let question = question.ok_or(Failure::usage("give the board's size, or --board FILE"))?;
        if self.place.is_empty() && self.block.is_empty() {
            return Ok(question);
        }
        let mut board = question.to_board()?;
        self.place
            .iter()
            .try_for_each(|&square| board.place(square))
            .map_err(Failure::usage)?;
        self.block
            .iter()
            .try_for_each(|&square| board.block(square))
            .map_err(Failure::usage)?;
        Ok(board.into())
    }

    fn given(&self, asked_size: Option<usize>) -> Result<Option<Given>, Failure> {
        let Some(path) = &self.board else {
            return Ok(None);
        };
        let text = self.input.read(path, MOST_MEGABYTES)?;
        // That is how the board of size 0 is written. Without its size, it is more likely a
        // mistake.
        if asked_size == Some(0) && text.trim().is_empty() {
            return Ok(None);
        }
        let given = queens::read_as(&text, self.input.format()?)
            .map_err(|cause| input::bad(path, cause))?;
        let sizes = match &given {
            Given::Board(board) => vec![board.size()],
            Given::Full(boards) => boards.iter().map(Vec::len).collect(),
        };
        let size = asked_size.unwrap_or(sizes[0]);
        match sizes.iter().find(|&&other| other != size) {
            Some(other) if asked_size.is_some() => Err(input::bad(
                path,
                format!("the board's size is {other}, not {size}"),
            )),
            Some(other) => Err(input::bad(
                path,
                format!("it holds boards of two sizes, {size} and {other}"),
            )),
            None => Ok(Some(given)),
        }
    }
}

fn size(text: &str) -> Result<usize, String> {
    text.parse().ok().filter(|&size| size <= MAX_CONSTRUCT_SIZE).ok_or(format!(
        "expected a whole number from 0 to {MAX_SIZE} (to {MAX_COUNT_SIZE} with --count, to {MAX_CONSTRUCT_SIZE} with --any)"
    ))
}

fn square(text: &str) -> Result<Square, &'static str> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, column)| row.trim().parse().ok().zip(column.trim().parse().ok()));
    numbers
        .map(Square::from)
        .ok_or("expected a row and a column counted from 0, such as 3,4")
}
