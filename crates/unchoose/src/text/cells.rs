//! The cells of a row. Brackets, braces, quotes and frames are all just punctuation around them.

/// Stands between a row's fields, whatever stood there in the text.
pub(super) const BETWEEN: char = '\u{1f}';

/// The words of a row's text, and an empty one for each empty field.
#[derive(Clone)]
pub(super) struct Cells<'a> {
    rest: &'a str,
    is_at_field_start: bool,
}

impl<'a> Cells<'a> {
    pub fn of(text: &'a str) -> Self {
        Self {
            rest: text,
            is_at_field_start: true,
        }
    }

    fn next_of_any_kind(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let end = self
                .rest
                .char_indices()
                .find(|&(_, symbol)| is_punctuation(symbol));
            let (len, after) =
                end.map_or((self.rest.len(), None), |(len, after)| (len, Some(after)));
            let word = unquoted(&self.rest[..len]);
            let is_empty_field = self.is_at_field_start && len == 0 && after == Some(BETWEEN);
            self.rest = &self.rest[len + after.map_or(0, char::len_utf8)..];
            self.is_at_field_start = after == Some(BETWEEN);
            if is_empty_field || !word.is_empty() {
                return Some(word);
            }
        }
        std::mem::take(&mut self.is_at_field_start).then_some("")
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        // Most cells are one digit, dot or letter.
        if let [b'.'..=b'9' | b'A'..=b'Z', after, ..] = *self.rest.as_bytes()
            && char::from(after) == BETWEEN
        {
            let cell = &self.rest[..1];
            *self = Self::of(&self.rest[2..]);
            return Some(cell);
        }
        self.next_of_any_kind()
    }
}

#[inline]
fn is_punctuation(symbol: char) -> bool {
    matches!(
        symbol,
        BETWEEN | ',' | ';' | '|' | '"' | '[' | ']' | '{' | '}' | '(' | ')' | '─'..='╿'
    ) || symbol.is_whitespace()
}

/// A lone apostrophe stays.
#[inline]
pub fn unquoted(text: &str) -> &str {
    match text.as_bytes() {
        [b'"', .., b'"'] | [b'\'', .., b'\''] => &text[1..text.len() - 1],
        _ => text,
    }
}

/// A number from 0 up, also as spreadsheets and NumPy write it: `5.0`, `5.` or `5e+00`.
pub fn whole_number(cell: &str) -> Option<usize> {
    let float = || {
        let number: f64 = cell
            .parse()
            .ok()
            .filter(|_| cell.starts_with(|it: char| it.is_ascii_digit()))?;
        (cell.contains(['.', '+']) && number.fract() == 0.0 && number < 1e15)
            .then_some(number as usize)
    };
    cell.parse().ok().or_else(float)
}
