//! Text in brackets as tokens. JSON is parsed strictly. In other code, only brackets and quotes
//! matter.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::ReadError;

const OPENING: &[u8] = b"[{(";
const CLOSING: &[u8] = b"]})";
/// Shorter than a puzzle, which is then never taken for a name.
const LONGEST_DECLARATION: usize = 64;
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
    Code {
        /// As in MATLAB, until a comma or a brace shows otherwise.
        lines_are_rows: bool,
    },
}

/// The bytes that were taken, and their token. With neither, more input is needed.
type Lexed<'a> = Result<(usize, Option<Token<'a>>), String>;

/// Where a line's brackets open, perhaps after code such as `int[][] board = new int[][]`.
pub(super) fn brackets_start(line: &[u8]) -> Option<usize> {
    let code = line.trim_ascii_start();
    let code = code.strip_prefix(b"- ").unwrap_or(code);
    let indent = line.len() - code.len();
    if !code.first()?.is_ascii_alphabetic() {
        return (OPENING.contains(&code[0]) && (code.starts_with(b"[]") || !is_label(code)))
            .then_some(indent);
    }
    let declaration = &code[..code.len().min(LONGEST_DECLARATION)];
    let equals = declaration.iter().position(|&byte| byte == b'=');
    let opens_data = |&at: &usize| match code[at + 1..].trim_ascii_start().first() {
        _ if !OPENING.contains(&code[at]) || is_label(&code[at..]) => false,
        None | Some(b'[' | b'{' | b'(') => true,
        Some(b'0'..=b'9' | b'"' | b'\'') if code[at] != b'(' && code[..at].ends_with(b": ") => true,
        Some(_) => equals.is_some(),
    };
    (equals.unwrap_or(0)..declaration.len())
        .find(opens_data)
        .map(|at| indent + at)
}

/// Whether these brackets hold one word at most, as `[Puzzle]` and `[9]` do.
fn is_label(bracketed: &[u8]) -> bool {
    let Some(end) = bracketed.iter().position(|byte| CLOSING.contains(byte)) else {
        return false;
    };
    !bracketed[1..end]
        .trim_ascii()
        .iter()
        .any(|byte| OPENING.contains(byte) || b",\"' ".contains(byte))
}

/// Whether this starts a JSON value: one that parses to its end or to a key. `None` if more must be
/// seen.
pub(super) fn is_json(mut bytes: &[u8]) -> Option<bool> {
    let mut lexer = Lexer::Json(LowLevelJsonParser::new());
    let mut depth = 0;
    loop {
        let Ok((taken, token)) = lexer.next(bytes, false) else {
            return Some(false);
        };
        match token? {
            Token::Open => depth += 1,
            Token::Close if depth > 1 => depth -= 1,
            Token::Close | Token::Key(_) => return Some(true),
            _ => (),
        }
        bytes = &bytes[taken..];
    }
}

/// The first `most` values of a text that is one array, exactly as they are.
pub fn flat_array(text: &str, most: usize) -> Result<Vec<String>, ReadError> {
    let is_code = is_json(text.as_bytes()) == Some(false);
    let mut lexer = if is_code {
        Lexer::Code {
            lines_are_rows: false,
        }
    } else {
        Lexer::Json(LowLevelJsonParser::new())
    };
    let mut values = Vec::new();
    let mut is_open = false;
    let has_commas = is_code && text.contains(',');
    let mut is_after_word = false;
    let mut at = 0;
    while values.len() < most {
        let fault = |cause| {
            ReadError::new(
                text.as_bytes()[..at].split(|&byte| byte == b'\n').count(),
                cause,
            )
        };
        let (taken, token) = lexer.next(&text.as_bytes()[at..], true).map_err(fault)?;
        match token {
            None if taken > 0 => is_after_word &= text.as_bytes()[at] == b' ',
            Some(Token::Open) if !is_open => is_open = true,
            // Java prints no quotes, so there a space is part of a value.
            Some(Token::Bare(word)) if has_commas && is_after_word => {
                let start = values.pop().unwrap_or_default();
                values.push(format!("{start} {word}"));
            }
            Some(Token::Quoted(value) | Token::Bare(value))
                if is_open && !(is_code && value.contains('\\')) =>
            {
                values.push(value.into());
                is_after_word = true;
            }
            Some(Token::Close) if text.as_bytes()[at + taken..].trim_ascii().is_empty() => break,
            _ => {
                return Err(fault(
                    "this is not one plain array; for an item a line, give --input-format lines"
                        .into(),
                ));
            }
        }
        at += taken;
    }
    Ok(values)
}

impl Lexer {
    pub fn next<'a>(&mut self, bytes: &'a [u8], is_ending: bool) -> Lexed<'a> {
        match self {
            Self::Json(parser) => json_token(parser, bytes, is_ending),
            Self::Code {
                lines_are_rows: true,
            } if bytes.starts_with(b"\n") => Ok((1, Some(Token::RowEnd))),
            Self::Code { lines_are_rows } => {
                *lines_are_rows &= !bytes.first().is_some_and(|byte| b",{(".contains(byte));
                code_token(bytes, is_ending)
            }
        }
    }
}

fn json_token<'a>(parser: &mut LowLevelJsonParser, bytes: &'a [u8], is_ending: bool) -> Lexed<'a> {
    let parsed = parser.parse_next(bytes, is_ending);
    let event = parsed
        .event
        .transpose()
        .map_err(|error| format!("bad JSON: {}", error.message()))?;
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
            Some(end) if bytes.get(end) != Some(&quote) => {
                return Err("a quote on this line isn't closed".into());
            }
            Some(end) if bytes.get(end + 1) == Some(&b':') => {
                (end + 2, Some(Token::Key(text(1..end))))
            }
            Some(end) if end + 1 < bytes.len() || is_ending => {
                (end + 1, Some(Token::Quoted(text(1..end))))
            }
            _ => (0, None),
        },
        [b'/', b'*', ..] => (
            memchr::memmem::find(bytes, b"*/").map_or(0, |end| end + 2),
            None,
        ),
        // The `new int[]` of Java and C#.
        [b'n', b'e', b'w', b' ', ..] => (
            end(&|byte| byte == b'{' || is_line_end(byte)).unwrap_or(0),
            None,
        ),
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
