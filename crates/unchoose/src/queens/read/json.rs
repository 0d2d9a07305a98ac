//! Boards as JSON: arrays of rows or of columns, alone, in an array, or one on each line.

use serde_json::Value;

use super::grid::{cells, from_columns, from_rows};
use super::{Given, ReadError, error};

/// Reads from the line numbered `first`, counted from 0. Above it there can only be a title.
pub(super) fn read(text: &str, first: usize) -> Result<Given, ReadError> {
    let text = &text[text.split_inclusive('\n').take(first).map(str::len).sum()..];
    let (mut rows, mut columns, mut empty_boards) = (Vec::new(), Vec::new(), 0);
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Vec<Value>>();
    let (mut end, mut line) = (0, first + 1);
    while let Some(array) = values.next() {
        let array = array.map_err(|cause| error(first + cause.line(), format!("bad JSON: {cause}")))?;
        let value = &text[std::mem::replace(&mut end, values.byte_offset())..end];
        let at = line + value[..value.len() - value.trim_start().len()].matches('\n').count();
        line += value.matches('\n').count();
        let nested: Option<Vec<_>> = array.iter().map(Value::as_array).collect();
        for board in nested.unwrap_or_else(|| vec![&array]) {
            let texts = board.iter().map(Value::as_str).collect::<Option<Vec<_>>>();
            let numbers = board.iter().map(|number| number.as_u64()?.try_into().ok()).collect();
            match (texts, numbers) {
                _ if board.is_empty() => empty_boards += 1,
                // Single cells make a row, not a board.
                (Some(texts), _) if texts.iter().all(|text| text.len() == 1) => rows.push((at, texts.concat())),
                (Some(texts), _) => rows.extend(texts.into_iter().map(|text| (at, text.to_owned()))),
                (_, Some(numbers)) => columns.push((at, numbers)),
                _ => return Err(error(at, "a board in JSON is an array of rows such as \".Q..\", or of columns")),
            }
        }
    }
    match (rows.is_empty(), columns.is_empty(), empty_boards) {
        (true, _, 0) => from_columns(columns),
        (false, true, 0) | (true, true, 1) => {
            let row = |(at, text): &(usize, String)| Ok((*at, cells(text).map_err(|cause| error(*at, cause))?));
            from_rows(&rows.iter().map(row).collect::<Result<Vec<_>, _>>()?)
        }
        _ => Err(error(first + 1, "the boards are not all of one kind")),
    }
}
