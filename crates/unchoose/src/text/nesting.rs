//! Nested arrays and objects as records, in the text's order.
//!
//! An array of cells is a row, and any other string is a line of its own. An object with numbers
//! for keys is an array. Other keys are names, which say whether their values are data.

use std::collections::VecDeque;

use super::cells::BETWEEN;
use super::level::{Level, MOST_FIELDS};
use super::table::{Heading, Role};
use super::tokens::Token;
use super::{InputFormat, Kind, ReadError, Record, Row, Vocabulary};

const MOST_DEPTH: usize = 64;
/// This bounds the memory for what is probably never wanted.
const MOST_SPARE: usize = 100_000;

pub(super) struct Nesting {
    vocabulary: &'static Vocabulary,
    format: InputFormat,
    most_bytes: usize,
    levels: Vec<Level>,
    pub records: VecDeque<Record>,
}

impl Nesting {
    pub fn new(vocabulary: &'static Vocabulary, format: InputFormat, most_bytes: usize) -> Self {
        Self {
            vocabulary,
            format,
            most_bytes,
            levels: Vec::new(),
            records: VecDeque::new(),
        }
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
            Token::Key(name) => self.key(line, &name),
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
        matches!(&self.levels[..], [.., parent, _] if parent.name.is_none() || parent.is_at_heading())
    }

    fn open(&mut self, line: usize) {
        let mut is_strict = true;
        if self.is_open() {
            self.end_row();
            if !std::mem::replace(&mut self.top().has_arrays, true) {
                self.records.push_back(Record::End);
            }
            let parent = self.top();
            is_strict = parent
                .role()
                .map_or(parent.is_strict || parent.has_given, |role| {
                    role == Role::Wanted
                });
        }
        self.levels.push(Level {
            line,
            is_strict,
            ..Level::default()
        });
    }

    fn key(&mut self, line: usize, name: &str) {
        let role = if name == "data" {
            Role::Wanted
        } else {
            self.vocabulary.role(name)
        };
        let may_be_data = self.vocabulary.names_may_be_data && self.levels.len() == 1;
        let is_number = name.parse::<u64>().is_ok();
        let level = self.top();
        level.is_numbered |= is_number;
        level.name = (!is_number).then(|| (name.into(), role));
        level
            .keys
            .extend((may_be_data && !is_number).then(|| Record::Row(Row::of(line, [name]))));
    }

    fn value(&mut self, line: usize, text: &str, is_quoted: bool) {
        let is_number = !is_quoted && text.len() <= 24 && text.parse::<f64>().is_ok();
        let is_long = !is_number && !(self.vocabulary.is_cell)(text.trim());
        let vocabulary = self.vocabulary;
        let is_element = self.is_element();
        let most_bytes = self.most_bytes;
        let level = self.top();
        if level.name.is_some() {
            return self.member(line, text, is_number);
        }
        if is_number && level.is_numbered && vocabulary.names_may_be_data {
            return;
        } else if level.values.is_empty() {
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
        let is_element = self.is_element();
        let row = Row {
            is_entry: true,
            ..Row::split(line, text, None)
        };
        let is_data = !is_number && (vocabulary.judge)(&row) == Kind::Entry;
        let level = self.top();
        let is_wanted = level.role() == Some(Role::Wanted);
        if vocabulary.names_may_be_data && !(is_data && is_wanted && !text.contains(' ')) {
            // A record with no known name has its word first.
            let is_first = is_element
                && is_data
                && level.role() == Some(Role::Unknown)
                && level.spare.is_empty();
            level.spare.extend(is_first.then_some(Record::Row(row)));
        } else if is_data {
            self.give(Record::Row(row));
        } else if is_wanted && (level.is_strict || is_outermost) {
            level.spare = vec![Record::Row(row)];
            level.has_wanted_name = true;
        }
    }

    fn give_lines(&mut self) {
        let level = self.top();
        let line = level.line;
        let values = std::mem::take(&mut level.values);
        for value in values.split_terminator(BETWEEN) {
            let level = self.top();
            let is_strict = level.is_strict || level.has_given;
            let row = Row {
                is_entry: level.has_quotes,
                ..Row::split(line, value, None)
            };
            if is_strict || (self.vocabulary.judge)(&row) >= Kind::RowOfGrid {
                self.give(Record::Row(row));
            }
        }
    }

    fn end_row(&mut self) {
        let vocabulary = self.vocabulary;
        let most_bytes = self.most_bytes;
        let is_element = self.is_element();
        let Some((level, outer)) = self
            .levels
            .split_last_mut()
            .filter(|(level, _)| !level.values.is_empty())
        else {
            return;
        };
        let row = Row::of(level.line, level.values.split_terminator(BETWEEN));
        if let Some(parent) = outer.last_mut().filter(|parent| parent.is_at_heading()) {
            parent.heading = Some(Heading::of(&row, vocabulary));
        }
        let heading = outer
            .iter()
            .find_map(|level| level.heading.as_ref())
            .filter(|_| is_element);
        let is_entry = |field| (vocabulary.judge)(&Row::split(0, field, None)) == Kind::Entry;
        if !level.is_row() && heading.is_none() && !row.fields().any(is_entry) {
            return self.give_lines();
        }
        let row = match heading.filter(|_| level.long_values > 0) {
            Some(heading) => heading.pick(row, vocabulary),
            None => Row {
                is_entry: level.is_row() && row.is_delimited(),
                ..row
            },
        };
        let least = if is_element {
            Kind::RowOfGrid
        } else {
            Kind::Entry
        };
        if std::mem::take(&mut level.values).len() > most_bytes && level.is_strict {
            self.give(Record::Fault(ReadError::too_long(row.line, most_bytes)));
        } else if level.is_strict || (vocabulary.judge)(&row) >= least {
            match outer
                .last_mut()
                .filter(|parent| parent.is_numbered && level.is_numbered && level.long_values == 0)
            {
                Some(parent) => {
                    level.has_given = true;
                    parent.unoriented.push(row);
                }
                None => self.give(Record::Row(row)),
            }
        }
    }

    fn close(&mut self) {
        let format = self.format;
        let is_row = self.top().is_row() && !self.top().has_given;
        let is_object = self.top().name.take().is_some();
        self.end_row();
        for record in self.top().leftovers(is_object, format) {
            self.give(record);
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
        let most_spare = if self.vocabulary.names_may_be_data {
            usize::MAX
        } else {
            MOST_SPARE
        };
        for level in self.levels.iter_mut().rev() {
            let is_unknown = level.role() == Some(Role::Unknown);
            if level.role() == Some(Role::Unwanted)
                || level.is_at_heading()
                || needs_name && is_unknown
            {
                return level.keep_as_spare(record, most_spare);
            }
            level.has_given_under_unknown_key |= is_unknown;
            if is_unknown && self.format == InputFormat::FirstWord {
                return;
            }
            level.has_given = true;
        }
        self.records.push_back(record);
    }
}
