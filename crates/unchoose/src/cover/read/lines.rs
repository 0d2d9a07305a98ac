//! Gives a builder the line of the items, and then each option.

use super::syntax::{are_bounds, bounds, coloured, cost, name, separator, too_dear};
use crate::cover::{BuildError, Builder};

const COST_FIRST: &str =
    "a cost goes after an option's items; for a comment, put a blank after the bar";

pub(super) struct Reader<'a> {
    pub builder: Builder<&'a str, &'a str>,
    header: &'a str,
    header_line: usize,
    /// What separates names, besides blanks.
    separator: char,
    /// Whether any name starts with `#` or `/`.
    has_marked_names: bool,
    items: Vec<&'a str>,
    coloured: Vec<(&'a str, &'a str)>,
}

impl<'a> Reader<'a> {
    pub fn new(header_line: usize, header: &'a str) -> Self {
        Self {
            builder: Builder::with_colours(),
            header,
            header_line,
            separator: separator(header),
            has_marked_names: false,
            items: Vec::new(),
            coloured: Vec::new(),
        }
    }

    fn words(&self, line: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let separator = self.separator;
        let words = line.split(move |symbol: char| symbol == separator || symbol.is_whitespace());
        words.filter(|word| !word.is_empty())
    }

    pub fn declare(&mut self) -> Result<(), String> {
        let has_marked_names = self.names().any(|name| name.starts_with(['#', '/']));
        self.has_marked_names = has_marked_names;
        let mut are_secondary = false;
        for word in self.words(self.header) {
            let Some((before, after)) = word.split_once('|') else {
                self.declare_one(word, are_secondary)?;
                continue;
            };
            if are_bounds(before) {
                if are_secondary {
                    return Err(format!("{word:?}: only primary items take bounds"));
                }
                let name = name(after).map_err(|cause| format!("{word:?}: {cause}"))?;
                let declared = self.builder.primary_between(name, bounds(before)?);
                declared.map_err(|error| error.to_string())?;
            } else if !before.is_empty() && are_bounds(after) {
                return Err(format!("{word:?}: bounds go before the name, as in 2|cake"));
            } else if std::mem::replace(&mut are_secondary, true) {
                return Err("the line of the items has a second bar".into());
            } else {
                for (word, is_secondary) in [(before, false), (after, true)] {
                    if !word.is_empty() {
                        self.declare_one(word, is_secondary)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn declare_one(&mut self, word: &'a str, is_secondary: bool) -> Result<(), String> {
        let name = name(word).map_err(|cause| format!("{word:?}: {cause}"))?;
        let declared = if is_secondary {
            self.builder.secondary([name])
        } else {
            self.builder.primary([name])
        };
        declared.map_err(|error| error.to_string())
    }

    fn names(&self) -> impl Iterator<Item = &'a str> {
        self.words(self.header).flat_map(|word| word.split('|'))
    }

    fn is_item(&self, word: &'a str) -> bool {
        self.builder.has(&word.split(':').next().unwrap_or(word))
    }

    /// Where names start as a comment does, a mistyped one must not pass for one.
    pub fn is_option(&self, line: &'a str) -> Result<bool, String> {
        let mut words = self.words(line);
        let Some(first) = words.next() else {
            return Ok(false);
        };
        if let Some(digits) = first.strip_prefix('|') {
            let mut others = words.peekable();
            let has_items = others.peek().is_some() && others.all(|word| self.is_item(word));
            if has_items && cost(digits).is_ok() {
                return Err(COST_FIRST.into());
            }
            return Ok(false);
        }
        let is_marked = first.starts_with(['#', '/']);
        let could_be_name = || self.has_marked_names && !first.trim_matches(['#', '/']).is_empty();
        Ok(!is_marked || self.is_item(first) || could_be_name())
    }

    pub fn add(&mut self, line: &'a str, is_first: bool) -> Result<(), String> {
        let mut total: u64 = 0;
        for word in self.words(line) {
            if let Some(digits) = word.strip_prefix('|') {
                total = total.checked_add(cost(digits)?).ok_or_else(too_dear)?;
            } else if let Some(colon) = word.bytes().position(|byte| byte == b':') {
                self.coloured.push(coloured(word, colon)?);
            } else {
                self.items.push(word);
            }
        }
        let added =
            (self.builder).option_with(self.items.drain(..), self.coloured.drain(..), total);
        added
            .map(drop)
            .map_err(|error| self.explain(&error, line, is_first))
    }

    fn explain(&self, error: &BuildError<&str>, line: &'a str, is_first: bool) -> String {
        let BuildError::Unknown(unknown) = error else {
            return error.to_string();
        };
        let first = self.header_line;
        let is_alike =
            |name: &&str| name != unknown && name.to_lowercase() == unknown.to_lowercase();
        if let Some(alike) = self.names().find(is_alike) {
            format!("{error}; line {first} has {alike:?}, and letter case counts")
        } else if unknown.contains('|') {
            format!("{error}; a cost needs a blank before it")
        } else if self.separator == ' ' && [unknown, self.header].concat().contains([',', ';']) {
            format!("{error}; line {first} names the items, which blanks separate")
        } else if is_first && !self.words(line).any(|word| self.is_item(word)) {
            format!("{error}; line {first} names the items, so start a title with a bar: |")
        } else {
            format!("{error}; line {first} names the items")
        }
    }
}
