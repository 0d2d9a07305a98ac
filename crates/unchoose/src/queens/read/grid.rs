//! Rows of cells, and lines of columns.

use super::{Given, ReadError, error};
use crate::queens::Board;

/// What a spreadsheet puts between cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Open,
    Queen,
    Blocked,
}

/// A line's number, and what it holds.
pub(super) type Row<T> = (usize, Vec<T>);

pub(super) fn read(text: &str) -> Result<Given, ReadError> {
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_matches(' ').is_empty() && !is_comment(line));
    let has_cells = |&(_, line): &(usize, &str)| cells(line).is_ok_and(|cells| !cells.is_empty());
    if !lines.clone().any(|line| has_cells(&line)) {
        let lines = lines.filter(|(_, line)| !line.chars().all(is_filler));
        let lines = lines.skip_while(|(_, line)| numbers(line).is_err());
        return from_columns(
            lines.map(|(at, line)| Ok((at, numbers(line).map_err(|it| error(at, it))?))).collect::<Result<_, _>>()?,
        );
    }
    let title = lines.clone().take_while(|line| !has_cells(line)).filter(|(_, line)| cells(line).is_err()).last();
    let lines = lines.filter(|&(at, _)| title.is_none_or(|(title, _)| at > title));
    // A spreadsheet may leave open squares empty. Only then is a line of bare delimiters a row.
    let writes_open_squares = lines.clone().any(|(_, line)| cells(line).is_ok_and(|it| it.contains(&Cell::Open)));
    let mut rows = Vec::new();
    for (at, line) in lines {
        let row = if writes_open_squares || !line.contains(DELIMITERS) { cells(line) } else { spreadsheet_cells(line) };
        rows.push((at, row.map_err(|cause| error(at, cause))?));
    }
    rows.retain(|(_, cells)| !cells.is_empty());
    from_rows(&rows)
}

fn is_filler(character: char) -> bool {
    character.is_whitespace() || DELIMITERS.contains(&character) || "|\"'".contains(character)
}

pub(super) fn cells(line: &str) -> Result<Vec<Cell>, String> {
    let cell = |character| match character {
        '.' | '·' | '_' | '-' => Ok(Cell::Open),
        'Q' | 'q' | '♛' | '♕' => Ok(Cell::Queen),
        'X' | 'x' | '×' => Ok(Cell::Blocked),
        _ => Err(format!(
            "{character:?} is no square: write Q for a queen, X for a blocked square and . for an open one"
        )),
    };
    // Word processors turn three dots into one character.
    line.replace('…', "...").chars().filter(|&character| !is_filler(character)).map(cell).collect()
}

fn spreadsheet_cells(line: &str) -> Result<Vec<Cell>, String> {
    let or_open = |cells: Vec<Cell>| if cells.is_empty() { vec![Cell::Open] } else { cells };
    Ok(line.split(DELIMITERS).map(|field| cells(field).map(or_open)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn numbers(line: &str) -> Result<Vec<usize>, String> {
    let number = |word: &str| word.parse().map_err(|_| format!("{word:?} is not a column's number"));
    line.split(is_filler).filter(|word| !word.is_empty()).map(number).collect()
}

pub(super) fn from_columns(boards: Vec<Row<usize>>) -> Result<Given, ReadError> {
    if boards.is_empty() {
        return Err(error(1, "there is no board: write rows of Q, X and ., or a line of columns"));
    }
    let is_matrix_row = |(_, row): &Row<usize>| row.len() == boards.len() && row.iter().all(|&number| number <= 1);
    if boards.len() > 1 && boards.iter().all(is_matrix_row) {
        let cells = |(at, row): &Row<usize>| (*at, row.iter().map(|&one| [Cell::Open, Cell::Queen][one]).collect());
        return from_rows(&boards.iter().map(cells).collect::<Vec<_>>());
    }
    for (at, columns) in &boards {
        let size = columns.len();
        if let Some(column) = columns.iter().find(|&&column| column >= size) {
            return Err(error(
                *at,
                format!("column {column} is off the {size}×{size} board, whose columns count from 0"),
            ));
        }
    }
    Ok(Given::Full(boards.into_iter().map(|(_, columns)| columns).collect()))
}

/// One square board, or several full ones below each other.
pub(super) fn from_rows(rows: &[Row<Cell>]) -> Result<Given, ReadError> {
    let Some(&(first, ref top)) = rows.first() else { return Ok(Given::Full(vec![Vec::new()])) };
    let size = top.len();
    if let Some((at, cells)) = rows.iter().find(|(_, cells)| cells.len() != size) {
        return Err(error(
            *at,
            format!("this row has {} squares, but the one on line {first} has {size}", cells.len()),
        ));
    }
    if let Some(columns) = rows.iter().map(|(_, cells)| only_queen(cells)).collect::<Option<Vec<_>>>()
        && rows.len().is_multiple_of(size)
    {
        return Ok(Given::Full(columns.chunks(size).map(<[usize]>::to_vec).collect()));
    }
    if rows.len() != size {
        return Err(error(
            first,
            format!("the board that starts here has {} rows of {size} squares, and must be square", rows.len()),
        ));
    }
    let mut board = Board::new(size).map_err(|cause| error(first, cause))?;
    for (row, (at, cells)) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let marked = match cell {
                Cell::Open => Ok(()),
                Cell::Queen => board.place((row, column)),
                Cell::Blocked => board.block((row, column)),
            };
            marked.map_err(|cause| error(*at, cause))?;
        }
    }
    Ok(Given::Board(board))
}

/// The column of a row's queen, if there is nothing else in the row.
fn only_queen(cells: &[Cell]) -> Option<usize> {
    let mut marked = cells.iter().enumerate().filter(|&(_, &cell)| cell != Cell::Open);
    let (column, &cell) = marked.next()?;
    (cell == Cell::Queen && marked.next().is_none()).then_some(column)
}
