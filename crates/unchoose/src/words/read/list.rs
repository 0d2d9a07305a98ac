//! Lists of words. Which words of a line count is decided once, from the first lines.

use std::collections::BTreeSet;

use crate::text::sheet;
use crate::text::{
    InputFormat, Kind, Lines, MOST_TITLES, ReadError, Record, Records, Row, Vocabulary, unquoted,
};

const LINES_JUDGED: usize = 1000;
/// Words that nearly every definition has, and few lines of a list.
const SMALL_WORDS: [&str; 6] = ["a", "an", "the", "of", "to", "or"];

static VOCABULARY: Vocabulary = Vocabulary {
    wanted: &["word", "headword", "lemma", "term"],
    unwanted: &[
        "definition",
        "meaning",
        "frequency",
        "freq",
        "count",
        "rank",
        "score",
        "length",
        "pos",
    ],
    is_cell: str::is_empty,
    judge: |row| match row.text.contains(char::is_alphabetic)
        && !row.fields().all(|field| field.contains(' '))
    {
        true => Kind::Entry,
        false => Kind::Other,
    },
    names_may_be_data: true,
};

/// Which words of a line count. A number beside a word never does.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// Each field. One with spaces is a title or a phrase.
    Fields,
    Words,
    /// The first field, before a definition.
    FirstField,
    FirstWord,
    /// Hunspell's `word/FLAGS`.
    Stems,
}

pub fn for_each_word(
    text: &str,
    format: InputFormat,
    mut take: impl FnMut(&str),
) -> Result<(), ReadError> {
    let format = if format.is_for_dictionaries() {
        format
    } else {
        InputFormat::Auto
    };
    let mut lines = Lines::new(text.as_bytes());
    let mut records = Records::new(&VOCABULARY, format, text.len());
    let mut first_rows = Vec::new();
    while first_rows.len() < LINES_JUDGED
        && let Some(row) = next_row(&mut records, &mut lines)?
    {
        first_rows.push(row);
    }
    // Above a table, there are only titles.
    let titles = first_rows
        .iter()
        .take(MOST_TITLES + 1)
        .position(|row| row.is_entry);
    first_rows.drain(..titles.filter(|_| records.has_heading()).unwrap_or(0));
    let layout = layout(&first_rows, format)?;
    let count_of_stems = usize::from(layout == Layout::Stems && first_rows[0].is_caption());
    first_rows[count_of_stems..]
        .iter()
        .for_each(|row| words_of(row, layout, &mut take));
    loop {
        // The commonest line by far is one plain word.
        let rest = lines.buffered();
        let letters = rest
            .iter()
            .take_while(|byte| byte.is_ascii_alphabetic())
            .count();
        if letters > 0
            && matches!(rest.get(letters), Some(b'\n' | b'\r'))
            && records.is_between_lines()
        {
            take(&text[lines.bytes_read as usize - rest.len()..][..letters]);
            lines.skip_buffered_line(letters);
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
            Some(Record::Row(row)) if !sheet::is_empty(&row) && !row.has_comment_mark() => {
                return Ok(Some(row));
            }
            Some(Record::Fault(fault)) => return Err(fault),
            Some(_) => (),
            None => return Ok(None),
        }
    }
}

fn layout(rows: &[Row], format: InputFormat) -> Result<Layout, ReadError> {
    let most =
        |is_so: fn(&Row) -> bool| 2 * rows.iter().filter(|row| is_so(row)).count() > rows.len();
    let has_lines = rows.len() > 1;
    let has_count = rows.first().is_some_and(Row::is_caption);
    let ambiguous = |what, reading| {
        ReadError::ambiguous(
            rows[0].line,
            what,
            [reading, ("only words", InputFormat::Words)],
        )
    };
    Ok(match format {
        InputFormat::Words => Layout::Words,
        InputFormat::FirstWord => Layout::FirstWord,
        InputFormat::Phrases => Layout::Fields,
        _ if most(has_flags) || has_count && rows.iter().any(has_flags) => Layout::Stems,
        _ if most(|row| row.is_entry) => Layout::Fields,
        InputFormat::Auto if may_have_heading(rows) => {
            return Err(ambiguous(
                "this line",
                ("a heading", InputFormat::WordTable),
            ));
        }
        _ if has_lines && most(has_definition_field) => Layout::FirstField,
        _ if most(has_marked_definition) && (has_lines || !rows[0].is_delimited()) => {
            Layout::FirstWord
        }
        _ if has_lines && most(may_have_definition) || has_labels(rows) => {
            return Err(ambiguous(
                "each line",
                ("a word before its definition", InputFormat::FirstWord),
            ));
        }
        _ if most(|row| row.fields().any(is_phrase)) => Layout::Words,
        _ => Layout::Fields,
    })
}

fn is_phrase(field: &str) -> bool {
    field.contains(' ')
}

fn has_flags(row: &Row) -> bool {
    row.words().next().is_some_and(|word| word.contains('/'))
}

fn has_definition_field(row: &Row) -> bool {
    let mut fields = without_numbers(row, row.fields());
    fields.next().is_some_and(|first| !is_phrase(first)) && fields.next().is_some_and(is_phrase)
}

/// Such as `tea: a drink`, `tea (noun)` or `TEA a drink`, but not `Drinks: tea milk`.
fn has_marked_definition(row: &Row) -> bool {
    let Some((first, rest)) = row.text.split_once(' ') else {
        return false;
    };
    if first.ends_with(':') {
        return has_small_words(row);
    }
    let is_in_capitals = first.contains(char::is_uppercase) && !first.contains(char::is_lowercase);
    is_in_capitals && rest.contains(char::is_lowercase)
        || rest
            .trim_start()
            .starts_with(['-', '–', '—', ':', '=', '(', '#'])
}

fn may_have_definition(row: &Row) -> bool {
    row.text.contains(": ") || row.fields().any(is_phrase) && has_small_words(row)
}

fn has_small_words(row: &Row) -> bool {
    row.words().skip(1).any(|word| SMALL_WORDS.contains(&word))
}

/// Whether the second words repeat as parts of speech do, and the first ones don't.
fn has_labels(rows: &[Row]) -> bool {
    let column = |place| {
        Vec::from_iter(
            rows.iter()
                .filter_map(|row| without_numbers(row, row.words()).nth(place)),
        )
    };
    let kinds = |words: &[&str]| BTreeSet::from_iter(words).len();
    let (first, second) = (column(0), column(1));
    2 * second.len() > rows.len() && 2 * kinds(&second) <= kinds(&first)
}

/// `word` is a word too, so it may be a heading only where it differs from the lines below it.
fn may_have_heading(rows: &[Row]) -> bool {
    let [first, body @ ..] = rows else {
        return false;
    };
    if body.is_empty() || !first.fields().any(|name| VOCABULARY.is_name(name)) {
        return false;
    }
    let is_table = first.is_delimited()
        && body
            .iter()
            .all(|row| row.fields().count() == first.fields().count());
    let is_out_of_order =
        body.len() > 2 && body.is_sorted_by_key(|row| &row.text) && first.text > body[0].text;
    let capitals = |row: &Row| {
        [
            row.text.starts_with(char::is_uppercase),
            row.text.ends_with(char::is_uppercase),
        ]
    };
    is_table
        || is_out_of_order
        || body.len() > 1 && body.iter().all(|row| capitals(row) != capitals(first))
}

fn words_of(row: &Row, layout: Layout, take: &mut impl FnMut(&str)) {
    let fields = row
        .fields()
        .map(|field| field.trim_matches(['"', '[', ']']))
        .map(unquoted)
        .filter(|field| !field.is_empty());
    let is_no_comment = |word: &&str| !word.starts_with('#');
    match layout {
        Layout::Fields => without_numbers(row, fields)
            .take_while(is_no_comment)
            .map(without_flags)
            .for_each(take),
        Layout::Words => without_numbers(row, row.words())
            .take_while(is_no_comment)
            .for_each(take),
        Layout::FirstField => without_numbers(row, fields).take(1).for_each(take),
        Layout::FirstWord => without_numbers(row, row.words())
            .take(1)
            .for_each(|word| take(word.trim_end_matches(':'))),
        Layout::Stems => fields
            .take(1)
            .filter_map(|field| field.split('/').next())
            .for_each(take),
    }
}

/// A Hunspell list may be joined to a plain one, in which `km/h` has no flags.
fn without_flags(word: &str) -> &str {
    word.split_once('/')
        .filter(|(_, flags)| flags.contains(char::is_uppercase))
        .map_or(word, |(stem, _)| stem)
}

fn without_numbers<'a>(
    row: &Row,
    pieces: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = &'a str> {
    let has_letters = row.text.contains(char::is_alphabetic);
    pieces.filter(move |piece| {
        !has_letters || piece.contains(char::is_alphabetic) || piece.starts_with('#')
    })
}
