//! OpenSudoku's XML, in which each puzzle is the `data` of a `<game>`.

use std::io::{self, Read};

use quick_xml::Reader;
use quick_xml::events::Event;

use super::line::{Line, whole_puzzle};
use super::rows::Rows;
use super::source::Source;
use super::{MAX_ENTRY_BYTES, too_long};

pub(super) fn starts(line: &[u8]) -> bool {
    ["<?xml", "<opensudoku", "<game"].iter().any(|start| line.trim_ascii_start().starts_with(start.as_bytes()))
}

pub(super) fn reader<R: Read>(source: Source<R>) -> Reader<Source<R>> {
    let mut reader = Reader::from_reader(source);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) = (false, true, true);
    reader
}

/// Reads one tag or text. Returns whether more can follow.
pub(super) fn advance(reader: &mut Reader<Source<impl Read>>, rows: &mut Rows) -> io::Result<bool> {
    reader.get_mut().allowance = MAX_ENTRY_BYTES;
    let (line, mut buffer) = (reader.get_ref().line, Vec::new());
    let fault = match reader.read_event_into(&mut buffer) {
        _ if reader.get_ref().allowance == 0 => too_long(),
        Ok(Event::Eof) => return Ok(false),
        Ok(Event::Start(tag) | Event::Empty(tag)) if tag.name() == quick_xml::name::QName("game") => {
            let data = tag.try_get_attribute("data").ok().flatten();
            let puzzle = data.and_then(|data| whole_puzzle(&data.value));
            rows.add(line, puzzle.unwrap_or(Line::Whole(Err("this game's data is no puzzle".into()))));
            return Ok(true);
        }
        Ok(_) => return Ok(true),
        Err(quick_xml::Error::Io(error)) => return Err(io::Error::new(error.kind(), error)),
        Err(error) => format!("bad XML: {error}"),
    };
    rows.add(line, Line::Whole(Err(format!("{fault}; nothing after it can be read"))));
    Ok(false)
}
