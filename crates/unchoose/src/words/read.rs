//! Letter grids as people write them.

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use super::{Case, Grid, MAX_CELLS, letters};

/// Why a text is no grid. Rows count from 0, and lines from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// It has no letter.
    #[error("the grid has no letters")]
    Empty,
    /// It has over [`MAX_CELLS`].
    #[error("the grid has more than the limit of {MAX_CELLS} cells")]
    TooLarge,
    /// A row differs from the first in length.
    #[error("row {row}{} has {letters} letters, but row 0 has {width}", on(*line))]
    #[allow(missing_docs, reason = "the message explains them")]
    Ragged { row: usize, line: Option<usize>, letters: usize, width: usize },
    /// A cell has no letter, or several.
    #[error("row {row}{} has {text:?} in the place of one letter", on(*line))]
    #[allow(missing_docs, reason = "the message explains them")]
    Cell { row: usize, line: Option<usize>, text: String },
    /// A Boggle board in one piece has this many letters.
    #[error("a board needs a square number of letters, or rows joined by /, but this one has {0} letters")]
    NotSquare(usize),
    /// It starts as JSON, but is no array of rows.
    #[error("the grid is not a JSON array of rows: {0}")]
    Json(String),
}

/// A row's line, which JSON doesn't tell, and its cells.
type Row<'a> = (Option<usize>, Vec<&'a str>);

fn on(line: Option<usize>) -> String {
    line.map_or(String::new(), |line| format!(" (line {line})"))
}

impl Grid {
    /// Reads rows on lines of their own or joined by `/`, or LeetCode's JSON. Letters may stand apart
    /// by spaces, commas, semicolons or tabs. Blank lines and a title of several words are skipped.
    ///
    /// # Errors
    /// If the rows differ in length, or a cell isn't one letter.
    pub fn read(text: &str, case: Case) -> Result<Self, GridError> {
        let text = case.fold(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n").replace('\r', "\n");
        if let Some(start) = json_start(&text) {
            // Python writes its strings in single quotes.
            return from_json(
                &if text.contains('"') { text[start..].into() } else { text[start..].replace('\'', "\"") },
                case,
            );
        }
        let mut lines: Vec<(usize, &str)> =
            (1..).zip(text.lines()).filter(|(_, line)| !line.chars().all(is_gap)).collect();
        let mut is_spaced = lines.last().is_some_and(|(_, line)| !line.contains('/') && words(line).nth(1).is_some());
        let count = |line: &str| words(line).map(letters::count).sum::<usize>();
        let has_signs = |line: &str| line.contains(|symbol: char| symbol.is_numeric() || "#:".contains(symbol));
        let last = lines.last().map_or("", |(_, line)| line);
        // A line that is nearly a row is a faulty row, and no title.
        let is_title = |(_, line): &&(usize, &str)| {
            words(line).any(|word| letters::count(word) > 1)
                && (is_spaced || words(line).nth(1).is_some() || line.trim_end().ends_with(':'))
                && (count(line).abs_diff(count(last)) > 1 || has_signs(line) && !has_signs(last))
        };
        let titles = lines.iter().take_while(is_title).count();
        lines.drain(..if titles < lines.len() { titles } else { 0 });
        if let [(at, only)] = lines[..] {
            let are_words_rows = words(only).all(|word| letters::count(word) > 1);
            let rows: Vec<&str> =
                if only.contains('/') || !are_words_rows { only.split('/').collect() } else { words(only).collect() };
            is_spaced = false;
            lines = rows.into_iter().filter(|row| !row.chars().all(is_gap)).map(|row| (at, row)).collect();
        }
        from_rows(lines.into_iter().map(|(at, line)| (Some(at), cells(line, is_spaced))), case)
    }

    /// Reads a Boggle board: a grid, or a square number of letters. The `q` cell may be written `qu`.
    ///
    /// # Errors
    /// If it is neither.
    pub fn read_boggle(text: &str, case: Case) -> Result<Self, GridError> {
        let side = text.len().isqrt();
        if (1..=64).contains(&side) && side * side == text.len() && text.bytes().all(|byte| byte.is_ascii_alphabetic())
        {
            let code = |byte: u8| u32::from(if case == Case::Ignored { byte.to_ascii_lowercase() } else { byte });
            return Ok(Self::new(side, case, text.bytes().map(code).collect()));
        }
        let squared = |text: &str| {
            let mut grid = Self::read(text, case)?;
            if !text.contains(['/', '\n', '[']) {
                grid.width = grid.codes.len().isqrt();
                if grid.width.pow(2) != grid.codes.len() {
                    return Err(GridError::NotSquare(grid.codes.len()));
                }
            }
            Ok(grid)
        };
        squared(text)
            .or_else(|error| squared(&text.replace("qu", "q").replace("Qu", "Q").replace("QU", "Q")).or(Err(error)))
    }
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|' | '"')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_gap).filter(|word| !word.is_empty())
}

/// Where the JSON starts: at the start of a line, or after `board =`.
fn json_start(text: &str) -> Option<usize> {
    text.lines().find_map(|line| {
        let (before, rest) = line.split_once('[')?;
        let is_json = (before.trim().is_empty() || before.trim_end().ends_with('='))
            && (rest.trim().is_empty() || rest.contains(['"', '\'']));
        is_json.then(|| rest.as_ptr().addr() - 1 - text.as_ptr().addr())
    })
}

fn cells(line: &str, is_spaced: bool) -> Vec<&str> {
    let fields = line.trim_end_matches(is_gap).split([',', ';', '\t']).map(|field| field.trim_matches(is_gap));
    if fields.clone().filter(|field| !field.is_empty()).nth(1).is_some() {
        // An empty field stays, as a fault: without it, letters would touch that don't.
        fields.take(MAX_CELLS + 1).collect()
    } else if is_spaced || words(line).nth(1).is_some() {
        words(line).take(MAX_CELLS + 1).collect()
    } else {
        line.trim_matches(is_gap).graphemes(true).take(MAX_CELLS + 1).collect()
    }
}

fn from_json(text: &str, case: Case) -> Result<Grid, GridError> {
    let rows: Vec<Value> = serde_json::from_str(text).map_err(|error| GridError::Json(error.to_string()))?;
    // Escapes can hide letters from the folding of the whole text.
    let row = |row: &Value| match row {
        Value::String(row) => Some(case.fold(row).graphemes(true).map(String::from).collect()),
        row => row.as_array()?.iter().map(|cell| Some(case.fold(cell.as_str()?))).collect(),
    };
    let rows: Option<Vec<Vec<String>>> = rows.iter().map(row).collect();
    let rows = rows.ok_or(GridError::Json("a row is a string, or an array of strings".into()))?;
    from_rows(rows.iter().map(|row| (None, row.iter().map(String::as_str).collect())), case)
}

fn from_rows<'a>(rows: impl Iterator<Item = Row<'a>>, case: Case) -> Result<Grid, GridError> {
    let mut rows = rows.peekable();
    let width = rows.peek().map(|(_, cells)| cells.len()).filter(|&width| width > 0).ok_or(GridError::Empty)?;
    let mut grid = Grid::new(width, case, Vec::new());
    for (row, (line, cells)) in rows.enumerate() {
        if grid.codes.len() + cells.len() > MAX_CELLS {
            return Err(GridError::TooLarge);
        } else if let Some(&text) = cells.iter().find(|cell| letters::count(cell) != 1) {
            return Err(GridError::Cell { row, line, text: text.chars().take(40).collect() });
        } else if cells.len() != width {
            return Err(GridError::Ragged { row, line, letters: cells.len(), width });
        }
        cells.into_iter().for_each(|letter| grid.push(letter));
    }
    Ok(grid)
}
