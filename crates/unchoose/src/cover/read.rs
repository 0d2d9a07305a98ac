//! Knuth's text format, as in his programs DLX1, DLX2, DLX3 and DLX5.

use std::ops::RangeInclusive;

use super::{BuildError, Builder, Cover};
use crate::ReadError;
use crate::text::{declared_delimiter, split_lines};

/// A problem, with the text that it was read from.
///
/// ```
/// let file = unchoose::cover::read("| a comment\na b\n\n b  a |3 \n")?;
/// assert_eq!(file.cover().primary(), ["a", "b"]);
/// assert_eq!((file.options()[0], file.line(0)), ("b  a |3", 4));
/// # Ok::<(), unchoose::ReadError>(())
/// ```
#[derive(Debug, Clone)]
pub struct File<'a> {
    cover: Cover<&'a str, &'a str>,
    options: Vec<&'a str>,
    lines: Vec<usize>,
}

impl<'a> File<'a> {
    /// The problem.
    pub fn cover(&self) -> &Cover<&'a str, &'a str> {
        &self.cover
    }

    /// Each option as it is written.
    pub fn options(&self) -> &[&'a str] {
        &self.options
    }

    /// The line of an option, counted from 1.
    ///
    /// # Panics
    /// If there is no such option.
    pub fn line(&self, option: usize) -> usize {
        self.lines[option]
    }
}

/// Reads a problem. Its first line names the primary items, then `|` and the secondary ones. Each
/// later line is an option.
///
/// ```
/// let file = unchoose::cover::read(
///     "| Tea once, cake twice, and fruit one to three times.
///      tea 2|cake 1:3|fruit | plate cup
///      | The cup is red in this option, which costs 5.
///      tea cup:red |5
///      cake plate
///      cake fruit cup:red",
/// )?;
/// assert_eq!(file.cover().options(), 3);
/// # Ok::<(), unchoose::ReadError>(())
/// ```
///
/// # Errors
/// The first fault, with its line.
pub fn read(text: &str) -> Result<File<'_>, ReadError> {
    let mut lines = split_lines(text).map(|(number, line)| (number, line.trim()));
    let (first, header) = (lines.find(|(_, line)| !is_blank(line) && !is_comment(line)))
        .ok_or_else(|| ReadError::new(1, "there is no line that names the items"))?;
    let mut reader = Reader::new(first, header);
    reader.declare().map_err(|it| ReadError::new(first, it))?;

    let mut options = Vec::new();
    let mut numbers = Vec::new();
    for (number, line) in lines {
        let at_line = |cause| ReadError::new(number, cause);
        if reader.is_option(line).map_err(at_line)? {
            reader.add(line, options.is_empty()).map_err(at_line)?;
            options.push(line);
            numbers.push(number);
        }
    }
    Ok(File {
        cover: reader.builder.build(),
        options,
        lines: numbers,
    })
}

struct Reader<'a> {
    builder: Builder<&'a str, &'a str>,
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
    fn new(header_line: usize, header: &'a str) -> Self {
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

    fn declare(&mut self) -> Result<(), String> {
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
    fn is_option(&self, line: &'a str) -> Result<bool, String> {
        let mut words = self.words(line);
        let Some(first) = words.next() else {
            return Ok(false);
        };
        if let Some(digits) = first.strip_prefix('|') {
            let mut others = words.peekable();
            let has_items = others.peek().is_some() && others.all(|word| self.is_item(word));
            if has_items && cost(digits).is_ok() {
                return Err(
                    "a cost goes after an option's items; for a comment, put a blank after the bar"
                        .into(),
                );
            }
            return Ok(false);
        }
        let is_marked = first.starts_with(['#', '/']);
        let could_be_name = || self.has_marked_names && !first.trim_matches(['#', '/']).is_empty();
        Ok(!is_marked || self.is_item(first) || could_be_name())
    }

    fn add(&mut self, line: &'a str, is_first: bool) -> Result<(), String> {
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
        } else if unknown.contains([',', ';']) || self.header.contains([',', ';']) {
            format!("{error}; line {first} names the items, which blanks separate")
        } else if is_first && !self.words(line).any(|word| self.is_item(word)) {
            format!("{error}; line {first} names the items, so start a title with a bar: |")
        } else {
            format!("{error}; line {first} names the items")
        }
    }
}

/// A spreadsheet saves an empty row as its separators.
fn is_blank(line: &str) -> bool {
    (line.chars()).all(|symbol| matches!(symbol, ',' | ';') || symbol.is_whitespace())
}

/// Before the line of the items. Knuth's start with a bar, and xcover's with a slash. But his names may start with `#`.
/// Excel's `sep=;` says no more than the line of the items does.
fn is_comment(line: &str) -> bool {
    let is_hashes = |word: &str| word.bytes().all(|byte| byte == b'#');
    line.starts_with(['|', '/'])
        || declared_delimiter(line).is_some()
        || line.split_whitespace().next().is_some_and(is_hashes)
}

/// Names such as `3,4` are common, so a comma separates only where blanks alone can't be meant to.
fn separator(header: &str) -> char {
    let separates = |&separator: &char| match header.split_once(char::is_whitespace) {
        Some((first, rest)) => {
            first.ends_with(separator) || rest.trim_start().starts_with(separator)
        }
        None => header.contains(separator),
    };
    [';', ','].into_iter().find(separates).unwrap_or(' ')
}

fn name(word: &str) -> Result<&str, &'static str> {
    if word.is_empty() {
        Err("the item's name must follow its bounds without a blank, as in 2|cake")
    } else if word.contains([':', '|']) {
        Err("a name can't have a colon or a bar; bounds look like 2|cake or 1:3|fruit")
    } else {
        Ok(word)
    }
}

/// Whether this stands before a bar as bounds do, be they right or wrong.
fn are_bounds(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|it| it.is_ascii_digit() || ":-.".contains(it))
}

fn bounds(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = text.split_once(':').unwrap_or((text, text));
    let bounds = fewest.parse().and_then(|fewest| Ok(fewest..=most.parse()?));
    bounds.map_err(|_| format!("{text:?} is no whole number of times, such as 2 or 1:3"))
}

fn coloured(word: &str, colon: usize) -> Result<(&str, &str), String> {
    match (&word[..colon], &word[colon + 1..]) {
        ("", _) | (_, "") => Err(format!("{word:?}: a colour looks like cup:red")),
        (_, colour) if colour.contains('|') => {
            Err(format!("{word:?}: a cost needs a blank before"))
        }
        (_, colour) if colour.len() > 1 && colour.ends_with([',', ';']) => {
            Err(format!("{word:?}: here only blanks separate the items"))
        }
        entry => Ok(entry),
    }
}

fn cost(digits: &str) -> Result<u64, String> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "\"|{digits}\" is no cost: that is a bar and a whole number from 0, as in |5"
        ));
    }
    digits.parse().map_err(|_| too_dear())
}

fn too_dear() -> String {
    format!("the cost overflows: an option may cost up to {}", u64::MAX)
}
