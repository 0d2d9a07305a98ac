//! Items from a text. A line is an item, whatever it holds, unless the text is plainly a table or an array.

use crate::text::{InputFormat, Kind, ReadError, Record, Row, Vocabulary, declared_delimiter, records, split_lines};

static VOCABULARY: Vocabulary = Vocabulary {
    wanted: &["item", "name", "value"],
    unwanted: &[],
    is_cell: |_| false,
    judge: |_| Kind::Entry,
    names_may_be_data: true,
};

/// The first `most` items of a text: its lines, without blank ones and the spaces around the others.
///
/// A column that pandas or Excel has saved gives its values, and so does a JSON array of several lines.
///
/// ```
/// use unchoose::InputFormat;
/// use unchoose::combinatorics::read_items;
///
/// assert_eq!(read_items("red\n\ndark blue\n", InputFormat::Auto, 100)?, ["red", "dark blue"]);
/// assert_eq!(read_items(",colour\n0,red\n1,blue\n", InputFormat::Auto, 100)?, ["red", "blue"]);
/// # Ok::<(), unchoose::ReadError>(())
/// ```
///
/// # Errors
/// If it could be read in two ways, or its JSON is broken.
pub fn read_items(text: &str, format: InputFormat, most: usize) -> Result<Vec<String>, ReadError> {
    let lines = split_lines(text)
        .map(|(number, line)| (number, line.trim_matches(' ')))
        .filter(|(_, line)| !line.trim().is_empty());
    let plain = || lines.clone().take(most).map(|(_, line)| line.trim().into()).collect();
    let Some((first_number, first)) = lines.clone().next() else { return Ok(Vec::new()) };
    match format {
        InputFormat::Lines => return Ok(plain()),
        _ if format.is_json() || first == "[" => return array(text, most),
        _ => (),
    }
    let delimiter = declared_delimiter(first);
    let rows =
        lines.clone().skip(usize::from(delimiter.is_some())).map(|(number, line)| Row::split(number, line, delimiter));
    let rows = rows.filter(|row| row.fields().any(|field| !field.is_empty()));
    let is_index = |(row, number): (Row, usize)| {
        row.is_delimited() && row.fields().next().is_some_and(|it| it.parse() == Ok(number))
    };
    let has_corner =
        rows.clone().next().is_some_and(|heading| heading.is_delimited() && heading.fields().next() == Some(""));
    let has_index =
        has_corner && rows.clone().nth(1).is_some() && rows.clone().skip(1).take(most).zip(0..).all(is_index);
    let has_heading = has_index || format == InputFormat::Table;
    let has_trailing_delimiters =
        rows.clone().take(most).all(|row| row.is_delimited() && row.fields().next_back() == Some(""));
    let is_one_column =
        rows.clone().take(most).all(|row| row.fields().skip(usize::from(has_index) + 1).all(str::is_empty));
    if is_one_column && (has_heading || has_trailing_delimiters || delimiter.is_some()) || format == InputFormat::Table
    {
        let value = |row: Row| row.fields().nth(usize::from(has_index)).unwrap_or_default().to_owned();
        Ok(rows.skip(usize::from(has_heading)).map(value).take(most).collect())
    } else if has_index {
        let readings = [
            ("a table with the items in its first column", InputFormat::Table),
            ("an item a line", InputFormat::Lines),
        ];
        Err(ReadError::ambiguous(first_number, "this", readings))
    } else {
        Ok(plain())
    }
}

fn array(text: &str, most: usize) -> Result<Vec<String>, ReadError> {
    let item = |record| match record {
        Record::Row(row) if row.text != "[]" => Some(Ok(Vec::from_iter(row.fields()).join(","))),
        Record::Fault(fault) => Some(Err(fault)),
        _ => None,
    };
    records(text, &VOCABULARY, InputFormat::Json).filter_map(item).take(most).collect()
}
