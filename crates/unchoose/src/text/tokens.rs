//! Text in brackets as tokens. JSON is parsed strictly. In other code, only brackets and quotes matter.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

const OPENING: &[u8] = b"[{(";
const CLOSING: &[u8] = b"]})";
const NOTHING: [&str; 5] = ["None", "null", "nil", "nan", "NaN"];

#[derive(Debug, PartialEq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    /// The `;` between a MATLAB matrix's rows.
    RowEnd,
    Key(Cow<'a, str>),
    Quoted(Cow<'a, str>),
    /// A number or a word. For `null` and its like it is empty.
    Bare(Cow<'a, str>),
}

pub(super) enum Lexer {
    Json(LowLevelJsonParser),
    Code,
}

/// The bytes that were taken, and their token. With neither, more input is needed.
type Lexed<'a> = Result<(usize, Option<Token<'a>>), String>;

/// Where a line's brackets open, perhaps after `board = np.array`. A label such as `[Puzzle]` opens none.
pub(super) fn brackets_start(line: &[u8]) -> Option<usize> {
    let is_name = |byte: &&u8| byte.is_ascii_alphabetic() || b"._:!<>".contains(byte);
    let equals = line.iter().position(|&byte| byte == b'=');
    let assigned = equals.filter(|_| line.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic));
    let value = assigned.map_or(line, |at| &line[at + 1..]).trim_ascii_start();
    let value = &value[constructor_len(value).unwrap_or(0)..];
    let name = value.iter().take_while(is_name).count();
    let (opening, inner) = value[name..].split_first()?;
    let group = inner.iter().position(|byte| CLOSING.contains(byte)).map(|end| &inner[..end]);
    let is_label = |group: &[u8]| {
        !group.is_empty() && !group.trim_ascii().iter().any(|byte| OPENING.contains(byte) || b",\"' ".contains(byte))
    };
    let is_call = name == 0 || assigned.is_some() || inner.first().is_some_and(|byte| OPENING.contains(byte));
    (OPENING.contains(opening) && is_call && !group.is_some_and(is_label)).then(|| line.len() - inner.len() - 1)
}

/// Of the `new int[][] ` before an array in Java or C#.
fn constructor_len(bytes: &[u8]) -> Option<usize> {
    bytes.starts_with(b"new ").then(|| bytes.iter().position(|byte| b"{\r\n".contains(byte)))?
}

/// Whether this starts a JSON value: one that parses to its end or to a key. `None` if more must be seen.
pub(super) fn is_json(mut bytes: &[u8]) -> Option<bool> {
    let mut lexer = Lexer::Json(LowLevelJsonParser::new());
    let mut depth = 0;
    loop {
        let Ok((taken, token)) = lexer.next(bytes, false) else { return Some(false) };
        match token? {
            Token::Open => depth += 1,
            Token::Close if depth > 1 => depth -= 1,
            Token::Close | Token::Key(_) => return Some(true),
            _ => (),
        }
        bytes = &bytes[taken..];
    }
}

impl Lexer {
    pub fn next<'a>(&mut self, bytes: &'a [u8], is_ending: bool) -> Lexed<'a> {
        let Self::Json(parser) = self else { return code_token(bytes, is_ending) };
        let parsed = parser.parse_next(bytes, is_ending);
        let event = parsed.event.transpose().map_err(|error| format!("bad JSON: {}", error.message()))?;
        let token = event.map(|event| match event {
            JsonEvent::StartArray | JsonEvent::StartObject => Token::Open,
            JsonEvent::EndArray | JsonEvent::EndObject => Token::Close,
            JsonEvent::ObjectKey(name) => Token::Key(name),
            JsonEvent::String(text) => Token::Quoted(text),
            JsonEvent::Number(number) => Token::Bare(number),
            JsonEvent::Boolean(is_true) => Token::Bare(is_true.to_string().into()),
            JsonEvent::Null => Token::Bare("".into()),
        });
        Ok((parsed.consumed_bytes, token))
    }
}

fn code_token(bytes: &[u8], is_ending: bool) -> Lexed<'_> {
    let is_line_end = |byte: u8| byte == b'\n' || byte == b'\r';
    let end = |is_end: &dyn Fn(u8) -> bool| {
        let found = bytes.iter().skip(1).position(|&byte| is_end(byte));
        found.map(|at| at + 1).or(is_ending.then_some(bytes.len()))
    };
    let text = |range: std::ops::Range<usize>| String::from_utf8_lossy(&bytes[range]);
    Ok(match *bytes {
        [] if is_ending => return Err("the text ends inside brackets".into()),
        [] => (0, None),
        [first, ..] if first.is_ascii_whitespace() || first == b',' => (1, None),
        [first, ..] if OPENING.contains(&first) => (1, Some(Token::Open)),
        [first, ..] if CLOSING.contains(&first) => (1, Some(Token::Close)),
        [b';', ..] => (1, Some(Token::RowEnd)),
        [b'#', ..] | [b'/', b'/', ..] => (end(&is_line_end).unwrap_or(0), None),
        [quote @ (b'"' | b'\''), ..] => match end(&|byte| byte == quote || is_line_end(byte)) {
            Some(end) if bytes.get(end) != Some(&quote) => return Err("a quote on this line isn't closed".into()),
            Some(end) if bytes.get(end + 1) == Some(&b':') => (end + 2, Some(Token::Key(text(1..end)))),
            Some(end) if end + 1 < bytes.len() || is_ending => (end + 1, Some(Token::Quoted(text(1..end)))),
            _ => (0, None),
        },
        [b'n', b'e', b'w', b' ', ..] => (constructor_len(bytes).unwrap_or(0), None),
        _ => match end(&|byte| byte.is_ascii_whitespace() || b",;[]{}()".contains(&byte)) {
            None => (0, None),
            Some(end) if bytes[end - 1] == b':' => (end, Some(Token::Key(text(0..end - 1)))),
            // Such as `array(` and `dtype=int8`.
            Some(end) if bytes.get(end).is_some_and(|next| OPENING.contains(next)) => (end, None),
            Some(end) if text(0..end).contains('=') => (end, None),
            Some(end) if NOTHING.contains(&&*text(0..end)) => (end, Some(Token::Bare("".into()))),
            Some(end) => (end, Some(Token::Bare(text(0..end)))),
        },
    })
}
