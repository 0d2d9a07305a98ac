//! Nested arrays and objects as records, in the text's order.
//!
//! An array of cells is a row, and any other string is a line of its own. An object with numbers for
//! keys is an array. Other keys are names, which say whether their values are data.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::cells::BETWEEN;
use super::table::{Heading, Role};
use super::tokens::Token;
use super::{InputFormat, Kind, ReadError, Record, Row, Vocabulary};

const MOST_DEPTH: usize = 64;
/// An array in an array with more strings than this is a list, and no record of a table.
const MOST_FIELDS: usize = 32;
/// This bounds the memory for what is probably never wanted.
const MOST_SPARE: usize = 100_000;

/// An array or object that is open.
#[derive(Default)]
struct Level {
    line: usize,
    /// Whether it must hold data. Elsewhere, only what looks like data is taken.
    is_strict: bool,
    /// The name of its current member, with what that says.
    name: Option<(String, Role)>,
    is_numbered: bool,
    has_arrays: bool,
    has_quotes: bool,
    has_given: bool,
    /// Its values since the last row, each before a `BETWEEN`, and how many are more than a cell.
    values: String,
    long_values: usize,
    /// What it gives if it holds nothing better: its solution, say.
    spare: Vec<Record>,
    has_wanted_name: bool,
    /// Numbered rows within a numbered level, which could as well be columns.
    unoriented: Vec<Row>,
    /// From the `columns` of pandas' split layout.
    heading: Option<Heading>,
}

impl Level {
    /// Among many cells, a longer value is a mistyped one.
    fn is_row(&self) -> bool {
        3 * self.long_values < self.values.matches(BETWEEN).count()
    }

    fn keep_as_spare(&mut self, record: Record, most: usize) {
        match self.spare.len().cmp(&most) {
            _ if self.has_given || self.has_wanted_name => (),
            Ordering::Less => self.spare.push(record),
            Ordering::Equal => self.spare.push(Record::Fault(ReadError::new(self.line, "no key here names the data"))),
            Ordering::Greater => (),
        }
    }

    fn is_at(&self, wanted: &str) -> bool {
        self.name.as_ref().is_some_and(|(name, _)| name == wanted)
    }
}

pub(super) struct Nesting {
    vocabulary: &'static Vocabulary,
    format: InputFormat,
    most_bytes: usize,
    levels: Vec<Level>,
    pub records: VecDeque<Record>,
}

impl Nesting {
    pub fn new(vocabulary: &'static Vocabulary, format: InputFormat, most_bytes: usize) -> Self {
        Self { vocabulary, format, most_bytes, levels: Vec::new(), records: VecDeque::new() }
    }

    pub fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    pub fn is_in_object(&self) -> bool {
        self.levels.iter().any(|level| level.name.is_some())
    }

    pub fn abandon(&mut self) {
        self.levels.clear();
    }

    /// Takes the next token. The first must open a level.
    pub fn add(&mut self, line: usize, token: Token) -> Result<(), String> {
        match token {
            Token::Open if self.levels.len() == MOST_DEPTH => {
                return Err(format!("over {MOST_DEPTH} brackets are open"));
            }
            Token::Open => self.open(line),
            Token::Close => self.close(),
            Token::RowEnd => self.end_row(),
            Token::Key(name) if name.parse::<u64>().is_ok() => {
                self.top().name = None;
                self.top().is_numbered = true;
            }
            Token::Key(name) => {
                let role = if name == "data" { Role::Wanted } else { self.vocabulary.role(&name) };
                self.top().name = Some((name.into(), role));
            }
            Token::Quoted(text) => self.value(line, &text, true),
            Token::Bare(text) => self.value(line, &text, false),
        }
        Ok(())
    }

    fn top(&mut self) -> &mut Level {
        self.levels.last_mut().expect("a level is open")
    }

    /// Whether the innermost level is an element of an array, or the heading of those.
    fn is_element(&self) -> bool {
        matches!(&self.levels[..], [.., parent, _] if parent.name.is_none() || parent.is_at("columns"))
    }

    fn open(&mut self, line: usize) {
        let mut is_strict = true;
        if self.is_open() {
            self.end_row();
            if !std::mem::replace(&mut self.top().has_arrays, true) {
                self.records.push_back(Record::End);
            }
            let parent = self.top();
            is_strict = match &parent.name {
                Some((_, role)) => *role == Role::Wanted,
                None => parent.is_strict || parent.has_given,
            };
        }
        self.levels.push(Level { line, is_strict, ..Level::default() });
    }

    fn value(&mut self, line: usize, text: &str, is_quoted: bool) {
        let is_number = !is_quoted && text.len() <= 24 && text.parse::<f64>().is_ok();
        let is_long = !is_number && !(self.vocabulary.is_cell)(text.trim());
        let (is_element, most_bytes) = (self.is_element(), self.most_bytes);
        let level = self.top();
        if level.name.is_some() {
            return self.member(line, text, is_number);
        }
        if level.values.is_empty() {
            level.line = line;
        }
        if level.values.len() <= most_bytes {
            level.values += text.trim();
            level.values.push(BETWEEN);
        }
        level.has_quotes |= is_quoted;
        level.long_values += usize::from(is_long);
        if level.long_values > if is_element { MOST_FIELDS } else { 0 } {
            self.give_lines();
        }
    }

    /// A value that has a name to itself.
    fn member(&mut self, line: usize, text: &str, is_number: bool) {
        let vocabulary = self.vocabulary;
        let is_outermost = self.levels.len() == 1;
        let row = Row { is_entry: true, ..Row::split(line, text, None) };
        let is_data = !is_number && (vocabulary.judge)(&row) == Kind::Entry;
        let level = self.top();
        let (name, role) = level.name.as_ref().expect("a member has one");
        if vocabulary.names_may_be_data && !(is_data && *role == Role::Wanted) {
            level.spare.extend(is_outermost.then(|| Record::Row(Row::of(line, [name]))));
        } else if is_data {
            self.give(Record::Row(row));
        } else if *role == Role::Wanted && (level.is_strict || is_outermost) {
            level.spare = vec![Record::Row(row)];
            level.has_wanted_name = true;
        }
    }

    fn give_lines(&mut self) {
        let level = self.top();
        let (line, values) = (level.line, std::mem::take(&mut level.values));
        for value in values.split_terminator(BETWEEN) {
            let level = self.top();
            let is_strict = level.is_strict || level.has_given;
            let row = Row { is_entry: level.has_quotes, ..Row::split(line, value, None) };
            if is_strict || (self.vocabulary.judge)(&row) >= Kind::RowOfGrid {
                self.give(Record::Row(row));
            }
        }
    }

    fn end_row(&mut self) {
        let (vocabulary, most_bytes, is_element) = (self.vocabulary, self.most_bytes, self.is_element());
        let Some((level, outer)) = self.levels.split_last_mut().filter(|(level, _)| !level.values.is_empty()) else {
            return;
        };
        let row = Row::of(level.line, level.values.split_terminator(BETWEEN));
        if let Some(parent) = outer.last_mut().filter(|parent| parent.is_at("columns")) {
            parent.heading = Some(Heading::of(&row, vocabulary));
        }
        let heading = outer.iter().find_map(|level| level.heading.as_ref()).filter(|_| is_element);
        let is_entry = |field| (vocabulary.judge)(&Row::split(0, field, None)) == Kind::Entry;
        if !level.is_row() && heading.is_none() && !row.fields().any(is_entry) {
            return self.give_lines();
        }
        let row = match heading.filter(|_| level.long_values > 0) {
            Some(heading) => heading.pick(row, vocabulary),
            None => Row { is_entry: level.is_row() && row.is_delimited(), ..row },
        };
        let least = if is_element { Kind::RowOfGrid } else { Kind::Entry };
        if std::mem::take(&mut level.values).len() > most_bytes && level.is_strict {
            self.give(Record::Fault(ReadError::too_long(row.line, most_bytes)));
        } else if level.is_strict || (vocabulary.judge)(&row) >= least {
            match outer.last_mut().filter(|parent| parent.is_numbered && level.is_numbered && level.long_values == 0) {
                Some(parent) => {
                    level.has_given = true;
                    parent.unoriented.push(row);
                }
                None => self.give(Record::Row(row)),
            }
        }
    }

    fn close(&mut self) {
        let level = self.top();
        let is_row = level.is_row() && !level.has_given;
        let is_object = level.name.take().is_some();
        self.end_row();
        let unoriented = std::mem::take(&mut self.top().unoriented);
        orient(unoriented, self.format).into_iter().for_each(|record| self.give(record));
        let level = self.top();
        let mut spare = std::mem::take(&mut level.spare);
        if !level.has_given {
            if spare.is_empty() && level.is_strict && (is_object || !level.has_arrays) {
                let text = if is_object { "{}" } else { "[]" }.into();
                spare.push(Record::Row(Row { line: level.line, text, is_entry: true }));
            }
            spare.into_iter().for_each(|record| self.give(record));
        }
        if !is_row && self.top().has_given {
            self.give(Record::End);
        }
        self.levels.pop();
    }

    /// Hands a record outwards, as far as an unwanted name.
    fn give(&mut self, record: Record) {
        // Any column of a table looks like a list of words, so there only its name can tell.
        let needs_name = self.vocabulary.names_may_be_data && self.top().is_numbered;
        let most_spare = if self.vocabulary.names_may_be_data { usize::MAX } else { MOST_SPARE };
        for level in self.levels.iter_mut().rev() {
            let is_unwanted = |(_, role): &(_, Role)| *role == Role::Unwanted || needs_name && *role == Role::Unknown;
            if level.name.as_ref().is_some_and(is_unwanted) || level.is_at("columns") {
                level.keep_as_spare(record, most_spare);
                return;
            }
            level.has_given = true;
        }
        self.records.push_back(record);
    }
}

fn orient(rows: Vec<Row>, format: InputFormat) -> Vec<Record> {
    match (rows.first(), format) {
        (None, _) | (_, InputFormat::Json | InputFormat::Grid) => rows.into_iter().map(Record::Row).collect(),
        (Some(first), InputFormat::JsonColumns) => {
            let mut columns: Vec<_> = rows.iter().map(Row::fields).collect();
            let next_row =
                || Some(Vec::from_iter(columns.iter_mut().filter_map(Iterator::next))).filter(|it| !it.is_empty());
            std::iter::from_fn(next_row).map(|cells| Record::Row(first.with(cells))).collect()
        }
        (Some(first), _) => {
            let readings =
                [("columns, as pandas writes by default", InputFormat::JsonColumns), ("rows", InputFormat::Json)];
            vec![Record::Fault(ReadError::ambiguous(first.line, "these numbered objects", readings))]
        }
    }
}
