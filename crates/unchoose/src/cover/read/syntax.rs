//! What single lines and words of the format mean.

use std::ops::RangeInclusive;

use crate::text::declared_delimiter;

/// A spreadsheet saves an empty row as its separators.
pub(super) fn is_blank(line: &str) -> bool {
    (line.chars()).all(|symbol| matches!(symbol, ',' | ';') || symbol.is_whitespace())
}

/// Before the line of the items. Knuth's start with a bar, and xcover's with a slash. But his names
/// may start with `#`. Excel's `sep=;` says no more than the line of the items does.
pub(super) fn is_comment(line: &str) -> bool {
    let is_hashes = |word: &str| word.bytes().all(|byte| byte == b'#');
    line.starts_with(['|', '/'])
        || declared_delimiter(line).is_some()
        || line.split_whitespace().next().is_some_and(is_hashes)
}

/// Names such as `3,4` are common, so a comma separates only where blanks alone can't be meant to.
pub(super) fn separator(header: &str) -> char {
    let separates = |&separator: &char| match header.split_once(char::is_whitespace) {
        Some((first, rest)) => {
            first.ends_with(separator) || rest.trim_start().starts_with(separator)
        }
        None => header.contains(separator),
    };
    [';', ','].into_iter().find(separates).unwrap_or(' ')
}

pub(super) fn name(word: &str) -> Result<&str, &'static str> {
    if word.is_empty() {
        Err("the item's name must follow its bounds without a blank, as in 2|cake")
    } else if word.contains([':', '|']) {
        Err("a name can't have a colon or a bar; bounds look like 2|cake or 1:3|fruit")
    } else {
        Ok(word)
    }
}

/// Whether this stands before a bar as bounds do, be they right or wrong.
pub(super) fn are_bounds(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|it| it.is_ascii_digit() || ":-.".contains(it))
}

pub(super) fn bounds(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = text.split_once(':').unwrap_or((text, text));
    let bounds = fewest.parse().and_then(|fewest| Ok(fewest..=most.parse()?));
    bounds.map_err(|_| format!("{text:?} is no whole number of times, such as 2 or 1:3"))
}

pub(super) fn coloured(word: &str, colon: usize) -> Result<(&str, &str), String> {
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

pub(super) fn cost(digits: &str) -> Result<u64, String> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "\"|{digits}\" is no cost: that is a bar and a whole number from 0, as in |5"
        ));
    }
    digits.parse().map_err(|_| too_dear())
}

pub(super) fn too_dear() -> String {
    format!("the cost overflows: an option may cost up to {}", u64::MAX)
}
