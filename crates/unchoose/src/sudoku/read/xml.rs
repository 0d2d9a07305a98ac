//! OpenSudoku's XML, in which each puzzle is the `data` of a `<game>`.

use std::io::{self, Read};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::cells;
use super::grids::Grids;
use super::line::MAX_ENTRY_BYTES;
use crate::sudoku::Grid;
use crate::text::{Lines, ReadError, Row};

const STARTS: [&str; 3] = ["<?xml", "<opensudoku", "<game"];

/// The elements that are open.
#[derive(Default)]
pub(super) struct Xml {
    depth: usize,
}

pub(super) fn starts(line: &[u8]) -> bool {
    STARTS
        .iter()
        .any(|start| line.trim_ascii_start().starts_with(start.as_bytes()))
}

impl Xml {
    /// Reads one tag or text. Returns whether more can follow.
    pub fn advance(
        &mut self,
        reader: &mut Reader<Lines<impl Read>>,
        grids: &mut Grids,
    ) -> io::Result<bool> {
        reader.get_mut().allowance = MAX_ENTRY_BYTES;
        let line = reader.get_ref().number;
        let mut buffer = Vec::new();
        let fault = match reader.read_event_into(&mut buffer) {
            _ if reader.get_ref().allowance == 0 => {
                ReadError::too_long(line, MAX_ENTRY_BYTES).cause
            }
            Ok(Event::Eof) if self.depth == 0 => return Ok(false),
            Ok(Event::Eof) => "the XML is cut short".into(),
            Ok(event) => {
                self.depth += usize::from(matches!(event, Event::Start(_)));
                self.depth -= usize::from(matches!(event, Event::End(_)));
                match event {
                    Event::Start(tag) | Event::Empty(tag)
                        if tag.name() == quick_xml::name::QName("game") =>
                    {
                        grids.add_puzzle(line, game(line, &tag));
                    }
                    Event::Comment(_) => (),
                    other if holds_puzzle(&other) => {
                        grids.add_puzzle(
                            line,
                            Err(ReadError::new(
                                line,
                                "this puzzle is not the data of a <game>",
                            )),
                        );
                    }
                    _ => (),
                }
                return Ok(true);
            }
            Err(quick_xml::Error::Io(error)) => return Err(io::Error::new(error.kind(), error)),
            Err(error) => format!("bad XML: {error}"),
        };
        grids.add_puzzle(
            line,
            Err(ReadError::new(
                line,
                fault + "; nothing after this line is read",
            )),
        );
        Ok(false)
    }
}

fn holds_puzzle(markup: &str) -> bool {
    markup.split_whitespace().any(|word| {
        word.matches(|it: char| it.is_ascii_digit() || it == '.')
            .count()
            >= 81
    })
}

/// A saved game has `value|notes…|editable|` for each cell. Its puzzle is the cells that can't be
/// edited.
fn game(line: usize, tag: &BytesStart) -> Result<Grid, ReadError> {
    let bad = |cause: &str| ReadError::new(line, format!("this game's data is no puzzle: {cause}"));
    let data = tag
        .try_get_attribute("data")
        .ok()
        .flatten()
        .ok_or_else(|| bad("there is none"))?
        .value;
    let cells = match data.strip_prefix("version: ") {
        None => Row::of(line, [data.trim()]).spelled_out(),
        Some(saved) => {
            let saved = saved
                .trim_start_matches(char::is_numeric)
                .trim_start_matches("&#10;")
                .trim();
            let fields = Vec::from_iter(saved.split('|').filter(|field| !field.is_empty()));
            let cells = fields.chunks((fields.len() / 81).max(3));
            Row::of(
                line,
                cells.map(|cell| {
                    if cell[cell.len() - 1] == "0" {
                        cell[0]
                    } else {
                        "."
                    }
                }),
            )
        }
    };
    cells::puzzle(&[cells]).map_err(|fault| bad(&fault.cause))
}
