//! The `pretty` and `svg` outputs, read back. Their boards are full, so only the queens matter.

use quick_xml::events::Event;

use super::Given;
use super::grid::full_boards;
use crate::text::{ReadError, split_lines};

/// A dark square without colours, and the start of a colour.
pub(super) const SHADES: [char; 2] = ['░', '\u{1b}'];
const SQUARE_WIDTH: usize = 3;

pub(super) fn read_pretty(text: &str) -> Result<Given, ReadError> {
    let mut boards: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut is_in_board = false;
    for (number, line) in split_lines(text) {
        let is_row = line.contains(SHADES) || line.contains('♛');
        if is_row && !is_in_board {
            boards.push((number, Vec::new()));
        }
        is_in_board = is_row;
        if let Some((_, columns)) = boards.last_mut().filter(|_| is_row) {
            let [before, _] = line.split('♛').collect::<Vec<_>>()[..] else {
                return Err(ReadError::new(
                    number,
                    "each row of a drawn board needs one ♛",
                ));
            };
            columns.push(without_colours(before).count() / SQUARE_WIDTH);
        }
    }
    full_boards(boards)
}

fn without_colours(text: &str) -> impl Iterator<Item = char> {
    let mut pieces = text.split('\u{1b}');
    let first = pieces.next().unwrap_or_default();
    first
        .chars()
        .chain(pieces.flat_map(|piece| piece.split_once('m').unwrap_or_default().1.chars()))
}

pub(super) fn read_svg(text: &str) -> Result<Given, ReadError> {
    let mut reader = quick_xml::Reader::from_str(text);
    let mut boards: Vec<(usize, Vec<usize>)> = Vec::new();
    let mut is_closed = false;
    let mut line = 1;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| ReadError::new(line, format!("bad XML: {error}")))?;
        match event {
            Event::Eof if is_closed => return full_boards(boards),
            Event::Eof => return Err(ReadError::new(line, "the picture is cut short")),
            Event::End(tag) => is_closed = tag.name() == quick_xml::name::QName("svg"),
            Event::Empty(tag) => {
                let attribute = |name| Some(tag.try_get_attribute(name).ok()??.value);
                let number = |name| attribute(name)?.parse::<usize>().ok();
                match (
                    attribute("href").as_deref(),
                    number("x").zip(number("y")),
                    boards.last_mut(),
                ) {
                    (Some("#board"), ..) => boards.push((line, Vec::new())),
                    (Some("#queen"), Some((column, row)), Some((_, columns)))
                        if row == columns.len() =>
                    {
                        columns.push(column)
                    }
                    (Some("#queen"), ..) => {
                        return Err(ReadError::new(
                            line,
                            "this queen is not in its board's next row",
                        ));
                    }
                    _ => (),
                }
            }
            _ => (),
        }
        line += text
            .bytes()
            .take(reader.buffer_position() as usize)
            .skip(start)
            .filter(|&byte| byte == b'\n')
            .count();
    }
}
