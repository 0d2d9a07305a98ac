//! Names of columns and of JSON's keys, and the fields that they pick.

use super::sheet::is_numbered;
use super::{InputFormat, Row};

/// What a problem calls its data, and how that looks.
pub struct Vocabulary {
    /// Names of the data, in the singular.
    pub wanted: &'static [&'static str],
    /// Names of what stands beside it, such as its solution.
    pub unwanted: &'static [&'static str],
    /// Whether a string in an array is one cell, and no line of its own.
    pub is_cell: fn(&str) -> bool,
    pub judge: fn(&Row) -> Kind,
    /// For lists of words. Any name could be one of them, and so could an object's keys.
    pub names_may_be_data: bool,
}

/// What a row is by its looks alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Other,
    RowOfGrid,
    Entry,
}

/// What a name says of the values under it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Wanted,
    Unwanted,
    Unknown,
}

const LONGEST_NAME: usize = 30;
/// Further down in a list of words, a line of names is just more words.
pub const MOST_TITLES: usize = 2;
/// What pandas and databases put beside any data.
const BOOKKEEPING: [&str; 4] = ["id", "index", "schema", "unnamed"];

impl Vocabulary {
    /// Whether a word is a name of the data, such as a table of one column has above it.
    pub fn is_name(&self, word: &str) -> bool {
        self.wanted
            .contains(&word.to_lowercase().trim_end_matches('s'))
    }

    /// `grid_solution` is a solution, and `puzzleId` an id.
    pub(super) fn role(&self, name: &str) -> Role {
        let mut spaced = String::new();
        let mut is_after_small_letter = false;
        for letter in name.chars() {
            if !letter.is_alphabetic() || letter.is_uppercase() && is_after_small_letter {
                spaced.push(' ');
            }
            spaced.extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
            is_after_small_letter = letter.is_lowercase();
        }
        let is_among = |names: &[&str], word: &str| {
            names.contains(&word) || names.contains(&word.trim_end_matches('s'))
        };
        let mut words = spaced.split_whitespace();
        if words
            .clone()
            .any(|word| is_among(self.unwanted, word) || is_among(&BOOKKEEPING, word))
        {
            Role::Unwanted
        } else if words
            .next_back()
            .is_some_and(|last| is_among(self.wanted, last))
        {
            Role::Wanted
        } else {
            Role::Unknown
        }
    }
}

/// The columns that hold the data.
pub(super) struct Heading {
    names: String,
    picks: Vec<bool>,
    /// Its records may be the rows of a grid, as pandas saves them.
    heads_grid: bool,
    /// One name above several columns of cells is a title.
    has_one_name: bool,
}

impl Heading {
    /// The heading that a row is known to be. It picks the wanted columns, or else all that aren't
    /// unwanted.
    pub fn of(row: &Row, vocabulary: &Vocabulary) -> Self {
        let mut roles = roles(row, vocabulary);
        roles.truncate(roles.len() - row.right_margin());
        let best = if roles.contains(&Role::Wanted) {
            Role::Wanted
        } else {
            Role::Unknown
        };
        let mut picks: Vec<bool> = roles.iter().map(|&role| role == best).collect();
        if vocabulary.names_may_be_data
            && let Some(first) = picks.iter().position(|&is_picked| is_picked)
        {
            picks[first + 1..].fill(false);
        }
        Self {
            names: row.text.clone(),
            picks,
            heads_grid: has_corner(row) || is_numbered(row),
            has_one_name: row.fields().filter(|name| !name.is_empty()).count() <= 1,
        }
    }

    /// A record's data. A line that is no record of this table stays as it is.
    pub fn pick(&self, record: Row, vocabulary: &Vocabulary) -> Row {
        let is_row_of_grid =
            record.fields().nth(3).is_some() && record.fields().all(vocabulary.is_cell);
        let fields = record.fields().count();
        let fits = (fields - record.right_margin()..=fields).contains(&self.picks.len());
        let is_foreign = if self.heads_grid {
            !fits || self.has_one_name && is_row_of_grid
        } else {
            is_row_of_grid
        };
        if is_foreign || !record.is_delimited() || record.is_rule() || record.has_comment_mark() {
            return record;
        }
        let picked = record
            .fields()
            .zip(&self.picks)
            .filter(|&(_, &is_picked)| is_picked);
        Row {
            is_entry: true,
            ..record.with(picked.map(|(field, _)| field))
        }
    }
}

/// Finds the headings among plain lines, and applies them.
#[derive(Default)]
pub(super) struct Table {
    pub heading: Option<Heading>,
    records: usize,
}

impl Table {
    #[inline]
    pub fn wants_first_field(&self, format: InputFormat) -> bool {
        let is_awaited = format.has_heading() && self.records == 0;
        !is_awaited
            && self
                .heading
                .as_ref()
                .is_none_or(|heading| heading.picks.first() == Some(&true))
    }

    /// A line's data, or nothing if it is a heading. Other numbered headings than pandas' are left
    /// to `sheet`.
    pub fn pass(&mut self, row: Row, vocabulary: &Vocabulary, format: InputFormat) -> Option<Row> {
        if row.has_comment_mark() || row.is_rule() {
            return Some(row);
        }
        let is_record = row
            .fields()
            .filter(|field| !field.is_empty())
            .nth(1)
            .is_some()
            || has_corner(&row);
        let is_heading = match format {
            InputFormat::Lines
            | InputFormat::Grid
            | InputFormat::Words
            | InputFormat::FirstWord
            | InputFormat::Phrases => false,
            _ if is_from_data_frame(&row) => true,
            _ if format.has_heading() && self.records == 0 => {
                vocabulary.names_may_be_data || !is_numbered(&row)
            }
            _ => is_record && self.looks_like_heading(&row, vocabulary),
        };
        self.records += usize::from(is_record || format.has_heading());
        if is_heading {
            self.heading = Some(Heading::of(&row, vocabulary));
            return None;
        }
        Some(match &self.heading {
            Some(heading) => heading.pick(row, vocabulary),
            None => row,
        })
    }

    fn looks_like_heading(&self, row: &Row, vocabulary: &Vocabulary) -> bool {
        let is_name = |field: &str| {
            field.len() <= LONGEST_NAME && !field.starts_with(|it: char| !it.is_alphabetic())
        };
        if self
            .heading
            .as_ref()
            .is_some_and(|heading| heading.names == row.text)
        {
            return true;
        } else if vocabulary.names_may_be_data && self.records > MOST_TITLES
            || !row.fields().all(is_name)
        {
            return false;
        }
        let roles = roles(row, vocabulary);
        let is_named = |wanted: Role| {
            row.fields()
                .zip(&roles)
                .filter(move |&(_, &role)| role == wanted)
        };
        // "Daily Sudoku, easy" is a title, and "tea, a word" a definition.
        let has_wanted = is_named(Role::Wanted).any(|(name, _)| !name.contains(' '));
        let has_unwanted = is_named(Role::Unwanted).any(|(name, _)| !name.is_empty());
        if vocabulary.names_may_be_data || self.heading.is_some() {
            let are_most_known = 2 * is_named(Role::Unknown).count() < roles.len();
            has_wanted
                && (has_unwanted && (are_most_known || !vocabulary.names_may_be_data)
                    || has_corner(row))
        } else {
            (has_wanted || has_unwanted) && (vocabulary.judge)(row) == Kind::Other
        }
    }
}

/// pandas leaves the name of its index empty.
fn has_corner(row: &Row) -> bool {
    row.is_delimited() && matches!(row.fields().next(), Some("" | "Unnamed: 0"))
}

/// After their index, pandas and R number the columns: `0,1,2` or `V1,V2,V3`.
fn is_from_data_frame(row: &Row) -> bool {
    let Some(first) = row
        .fields()
        .nth(1)
        .filter(|first| has_corner(row) && !first.is_empty())
    else {
        return false;
    };
    let stem = first.trim_end_matches(['0', '1']);
    let names = row
        .fields()
        .take(row.fields().count() - row.right_margin())
        .skip(1);
    let numbers = names.map(|name| name.strip_prefix(stem)?.parse().ok());
    let start = usize::from(!stem.is_empty() && first.ends_with('1'));
    stem.len() <= LONGEST_NAME
        && numbers
            .zip(start..)
            .all(|(number, place)| number == Some(place))
}

fn roles(row: &Row, vocabulary: &Vocabulary) -> Vec<Role> {
    row.fields()
        .map(|name| {
            if name.is_empty() {
                Role::Unwanted
            } else {
                vocabulary.role(name)
            }
        })
        .collect()
}
