//! What is known of one array or object while it is open.

use std::cmp::Ordering;

use super::cells::BETWEEN;
use super::table::{Heading, Role};
use super::{InputFormat, ReadError, Record, Row};

/// With more strings or keys than this it is a list, and no record of a table.
pub(super) const MOST_FIELDS: usize = 32;

#[derive(Default)]
pub(super) struct Level {
    pub line: usize,
    /// Whether it must hold data. Elsewhere, only what looks like data is taken.
    pub is_strict: bool,
    /// The name of its current member, with what that says.
    pub name: Option<(String, Role)>,
    pub is_numbered: bool,
    pub has_arrays: bool,
    pub has_quotes: bool,
    /// Whether any record has come out of it.
    pub has_given: bool,
    /// Its values since the last row, each before a `BETWEEN`.
    pub values: String,
    /// Those that are more than a cell.
    pub long_values: usize,
    /// What it gives if it holds nothing better: its solution, say.
    pub spare: Vec<Record>,
    pub has_wanted_name: bool,
    /// Its names, if they could be data themselves.
    pub keys: Vec<Record>,
    pub has_given_under_unknown_key: bool,
    /// Numbered rows within a numbered level, which could as well be columns.
    pub unoriented: Vec<Row>,
    /// From the `columns` of pandas' split layout.
    pub heading: Option<Heading>,
}

impl Level {
    /// Among many cells, a longer value is a mistyped one.
    pub fn is_row(&self) -> bool {
        3 * self.long_values < self.values.matches(BETWEEN).count()
    }

    pub fn role(&self) -> Option<Role> {
        self.name.as_ref().map(|&(_, role)| role)
    }

    pub fn is_at_heading(&self) -> bool {
        self.name
            .as_ref()
            .is_some_and(|(name, _)| name == "columns")
    }

    pub fn keep_as_spare(&mut self, record: Record, most: usize) {
        match self.spare.len().cmp(&most) {
            _ if self.has_given || self.has_wanted_name => (),
            Ordering::Less => self.spare.push(record),
            Ordering::Equal => self.spare.push(Record::Fault(ReadError::new(
                self.line,
                "no key here names the data",
            ))),
            Ordering::Greater => (),
        }
    }

    /// What it still has to give when it closes.
    pub fn leftovers(&mut self, is_object: bool, format: InputFormat) -> Vec<Record> {
        let are_keys_data = self.is_numbered
            || self.keys.len() > MOST_FIELDS
            || !self.has_given && self.spare.is_empty();
        if self.keys.len() > 1 && self.has_given_under_unknown_key && format == InputFormat::Auto {
            let readings = [
                ("its keys", InputFormat::FirstWord),
                ("in its values", InputFormat::Words),
            ];
            vec![Record::Fault(ReadError::ambiguous(
                self.line,
                "this object's words",
                readings,
            ))]
        } else if !self.keys.is_empty() && (are_keys_data || format == InputFormat::FirstWord) {
            std::mem::take(&mut self.keys)
        } else if !self.unoriented.is_empty() {
            orient(std::mem::take(&mut self.unoriented), format)
        } else if self.has_given {
            Vec::new()
        } else if self.spare.is_empty() && self.is_strict && (is_object || !self.has_arrays) {
            let text = if is_object { "{}" } else { "[]" }.into();
            vec![Record::Row(Row {
                line: self.line,
                text,
                is_entry: true,
            })]
        } else {
            std::mem::take(&mut self.spare)
        }
    }
}

fn orient(rows: Vec<Row>, format: InputFormat) -> Vec<Record> {
    match format {
        InputFormat::Json | InputFormat::Grid => rows.into_iter().map(Record::Row).collect(),
        InputFormat::JsonColumns => {
            let mut columns = Vec::from_iter(rows.iter().map(Row::fields));
            let next_cells = || Vec::from_iter(columns.iter_mut().filter_map(Iterator::next));
            let transposed =
                std::iter::repeat_with(next_cells).take_while(|cells| !cells.is_empty());
            transposed
                .map(|cells| Record::Row(rows[0].with(cells)))
                .collect()
        }
        _ => {
            let readings = [
                ("columns, as pandas writes them", InputFormat::JsonColumns),
                ("rows", InputFormat::Json),
            ];
            vec![Record::Fault(ReadError::ambiguous(
                rows[0].line,
                "these numbered objects",
                readings,
            ))]
        }
    }
}
