//! Lists of words. Which words of a line count is decided once, from the first lines.

use crate::text::{InputFormat, Kind, Lines, ReadError, Record, Records, Row, Vocabulary, unquoted};

const LINES_JUDGED: usize = 1000;
/// Words that nearly every definition has, and few lines of a list.
const SMALL_WORDS: [&str; 6] = ["a", "an", "the", "of", "to", "or"];

static VOCABULARY: Vocabulary = Vocabulary {
    wanted: &["word", "headword", "lemma", "term"],
    unwanted: &[
        "definition",
        "meaning",
        "gloss",
        "translation",
        "frequency",
        "freq",
        "count",
        "rank",
        "score",
        "length",
        "pos",
        "type",
    ],
    is_cell: str::is_empty,
    judge: |row| match row.text.contains(char::is_alphabetic) && !row.fields().all(|field| field.contains(' ')) {
        true => Kind::Entry,
        false => Kind::Other,
    },
    names_may_be_data: true,
};

/// Which words of a line count. A number beside a word never does.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Each field. One with spaces is a title or a phrase, which no grid holds.
    Fields,
    Words,
    /// The first field, before a definition.
    FirstField,
    FirstWord,
    /// Hunspell's `word/FLAGS`.
    Stems,
}

pub fn for_each_word(text: &str, format: InputFormat, mut take: impl FnMut(&str)) -> Result<(), ReadError> {
    let format = if format.is_for_dictionaries() { format } else { InputFormat::Auto };
    let mut lines = Lines::new(text.as_bytes());
    let mut records = Records::new(&VOCABULARY, format, text.len());
    let mut first_rows = Vec::new();
    while first_rows.len() < LINES_JUDGED
        && let Some(row) = next_row(&mut records, &mut lines)?
    {
        first_rows.push(row);
    }
    let layout = layout(&first_rows, format)?;
    let count_of_stems = usize::from(layout == Layout::Stems && first_rows[0].is_caption());
    first_rows[count_of_stems..].iter().for_each(|row| words_of(row, layout, &mut take));
    loop {
        // The commonest line by far is one plain word.
        if records.is_between_lines()
            && let Some(line) =
                lines.buffered_line().filter(|line| !line.is_empty() && line.iter().all(u8::is_ascii_alphabetic))
        {
            take(str::from_utf8(line).unwrap_or_default());
            lines.skip_buffered_line(line.len());
        } else if let Some(row) = next_row(&mut records, &mut lines)? {
            words_of(&row, layout, &mut take);
        } else {
            return Ok(());
        }
    }
}

fn next_row(records: &mut Records, lines: &mut Lines<&[u8]>) -> Result<Option<Row>, ReadError> {
    loop {
        match records.next(lines).expect("reading a slice can't fail") {
            Some(Record::Row(row)) if row.words().next().is_some() && !row.has_comment_mark() => return Ok(Some(row)),
            Some(Record::Fault(fault)) => return Err(fault),
            Some(_) => (),
            None => return Ok(None),
        }
    }
}

fn layout(rows: &[Row], format: InputFormat) -> Result<Layout, ReadError> {
    let most = |is_so: &dyn Fn(&Row) -> bool| 2 * rows.iter().filter(|row| is_so(row)).count() > rows.len();
    let has_flags = |row: &Row| row.words().next().is_some_and(|word| word.contains('/'));
    let is_phrase = |field: &str| field.contains(' ');
    let has_definition_field = |row: &Row| {
        let mut fields = without_numbers(row, row.fields());
        fields.next().is_some_and(|first| !is_phrase(first)) && fields.any(is_phrase)
    };
    let has_marked_definition = |row: &Row| {
        let mut words = row.text.split_whitespace();
        let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
        let is_in_capitals = !first.contains(char::is_lowercase) && first.contains(char::is_uppercase);
        first.ends_with(':')
            || second.starts_with(['-', '–', '—', ':', '=', '('])
            || is_in_capitals && second.contains(char::is_lowercase)
    };
    let has_small_words = |row: &Row| row.words().skip(1).any(|word| SMALL_WORDS.contains(&word));
    Ok(match format {
        InputFormat::Words => Layout::Words,
        InputFormat::FirstWord => Layout::FirstWord,
        _ if most(&has_flags) || rows.first().is_some_and(Row::is_caption) && rows.iter().any(has_flags) => {
            Layout::Stems
        }
        _ if most(&|row| row.is_entry) => Layout::Fields,
        _ if most(&has_definition_field) => Layout::FirstField,
        _ if !most(&|row| row.fields().any(is_phrase)) => Layout::Fields,
        _ if most(&has_marked_definition) => Layout::FirstWord,
        _ if rows.len() > 1 && most(&has_small_words) => {
            let readings =
                [("a word before its definition", InputFormat::FirstWord), ("several words", InputFormat::Words)];
            return Err(ReadError::ambiguous(rows[0].line, "each line", readings));
        }
        _ => Layout::Words,
    })
}

fn words_of(row: &Row, layout: Layout, take: &mut impl FnMut(&str)) {
    let fields =
        row.fields().map(|field| field.trim_matches(['"', '[', ']'])).map(unquoted).filter(|field| !field.is_empty());
    let is_no_comment = |word: &&str| !word.starts_with('#');
    match layout {
        Layout::Fields => without_numbers(row, fields).take_while(is_no_comment).for_each(take),
        Layout::Words => without_numbers(row, row.words()).take_while(is_no_comment).for_each(take),
        Layout::FirstField => without_numbers(row, fields).take(1).for_each(take),
        Layout::FirstWord => {
            without_numbers(row, row.words()).take(1).for_each(|word| take(word.trim_end_matches(':')))
        }
        Layout::Stems => fields.take(1).filter_map(|field| field.split('/').next()).for_each(take),
    }
}

fn without_numbers<'a>(row: &Row, pieces: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let has_letters = row.text.contains(char::is_alphabetic);
    pieces.filter(move |piece| !has_letters || piece.contains(char::is_alphabetic) || piece.starts_with('#'))
}
