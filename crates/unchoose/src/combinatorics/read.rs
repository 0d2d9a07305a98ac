//! Items from a text. A line is an item, whatever it holds, unless the text is plainly a table or
//! an array.

use crate::text::sheet;
use crate::text::{InputFormat, ReadError, Row, declared_delimiter, flat_array, split_lines};

/// The first `most` items of a text: its lines, without blank ones and the spaces around the
/// others.
///
/// A column that pandas or Excel has saved gives its values, and so does a JSON array.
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
    let lines = split_lines(text).filter(|(_, line)| !line.trim().is_empty());
    let Some((first_number, first)) = lines.clone().next() else {
        return Ok(Vec::new());
    };
    let is_alone = lines.clone().nth(1).is_none();
    let is_in =
        |brackets: &[char; 2]| first.starts_with(brackets[0]) && first.ends_with(brackets[1]);
    let is_bracketed = [['[', ']'], ['{', '}'], ['(', ')']].iter().any(is_in);
    let is_array = first.trim() == "[" || is_alone && is_bracketed && first.contains([',', ' ']);
    if format.is_json() || is_array && format == InputFormat::Auto {
        return flat_array(text.trim_start_matches('\u{feff}'), most);
    }
    let delimiter = declared_delimiter(first);
    let rows = lines.clone().skip(usize::from(delimiter.is_some()));
    let rows = rows
        .map(|(number, line)| Row::split(number, line, delimiter))
        .filter(|row| !sheet::is_empty(row));
    // Each look at the rows ends with the first that is plain, which is usually the first of all.
    let rows = rows.take(most.saturating_add(1));

    let has_index = is_indexed(rows.clone());
    let column = usize::from(has_index);
    let is_one_column = || {
        rows.clone()
            .all(|row| row.fields().skip(column + 1).all(str::is_empty))
    };
    let are_delimited =
        || rows.clone().next().is_some() && rows.clone().all(|row| row.is_delimited());
    let is_from_sheet = || has_index || delimiter.is_some() || are_delimited();
    let values = |headings| {
        let value = |row: Row| row.fields().nth(column).unwrap_or_default().to_owned();
        Ok(rows.clone().skip(headings).map(value).take(most).collect())
    };
    match format {
        InputFormat::Table => values(1),
        InputFormat::Auto if is_from_sheet() && is_one_column() => values(usize::from(has_index)),
        InputFormat::Auto if has_index => {
            let readings = [
                ("a table with the items first", InputFormat::Table),
                ("an item a line", InputFormat::Lines),
            ];
            Err(ReadError::ambiguous(first_number, "this", readings))
        }
        _ => Ok(lines
            .take(most)
            .map(|(_, line)| line.trim().into())
            .collect()),
    }
}

/// pandas numbers the rows, under an empty name.
fn is_indexed(mut rows: impl Iterator<Item = Row>) -> bool {
    let has_number = |row: Row| {
        row.is_delimited()
            && row
                .fields()
                .next()
                .is_some_and(|it| it.parse::<u64>().is_ok())
    };
    let has_corner = rows
        .next()
        .is_some_and(|heading| heading.fields().next() == Some(""));
    has_corner && rows.next().is_some_and(has_number) && rows.all(has_number)
}
