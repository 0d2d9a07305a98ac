//! The result for one puzzle, as text.

use serde_json::{Value, json};
use unchoose::ReadError;
use unchoose::sudoku::{Answer, Grid};

use crate::output::{Framing, push_line};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The solution, a tab, and unique or multiple; or -, a tab, and none or invalid
    Line,
    /// The solution in a frame
    Grid,
    /// An array of objects
    Json,
    /// One object a line
    Jsonl,
}

#[derive(Clone, Copy)]
pub enum Verdict<'a> {
    Answer(&'a Answer),
    Count(u64),
    /// One of all the solutions.
    Solution(&'a Grid),
    Invalid(&'a ReadError),
}

impl Format {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub fn framing(self) -> Framing {
        match self {
            Self::Json => Framing::JsonArray,
            Self::Grid => Framing::Paragraphs,
            Self::Line | Self::Jsonl => Framing::Plain,
        }
    }

    /// Other text as one result.
    pub fn push_text(self, text: &str, out: &mut Vec<u8>) {
        if self == Self::Grid {
            out.push(b'\n');
        }
        push_line(out, text);
    }

    pub fn push_puzzle(self, puzzle: &Grid, out: &mut Vec<u8>) {
        match self {
            Self::Line => push_line(out, puzzle),
            Self::Grid => self.push_text(&puzzle.framed(), out),
            Self::Json | Self::Jsonl => push_line(out, json!({ "puzzle": puzzle.to_string() })),
        }
    }

    #[inline]
    pub fn push(self, line: usize, verdict: Verdict, out: &mut Vec<u8>) {
        match (self, verdict) {
            (Self::Json | Self::Jsonl, _) => push_line(out, verdict.json(line)),
            (_, Verdict::Count(count)) => push_line(out, count),
            (Self::Line, _) => verdict.push_fields(out),
            (Self::Grid, _) => {
                let parts = verdict
                    .solution()
                    .map(Grid::framed)
                    .into_iter()
                    .chain(verdict.status().map(String::from));
                self.push_text(&Vec::from_iter(parts).join("\n"), out);
            }
        }
    }
}

impl<'a> Verdict<'a> {
    fn solution(self) -> Option<&'a Grid> {
        match self {
            Self::Answer(Answer::Unique(solution) | Answer::Multiple(solution))
            | Self::Solution(solution) => Some(solution),
            Self::Answer(Answer::None) | Self::Count(_) | Self::Invalid(_) => None,
        }
    }

    fn status(self) -> Option<&'static str> {
        match self {
            Self::Answer(Answer::Unique(_)) => Some("unique"),
            Self::Answer(Answer::Multiple(_)) => Some("multiple"),
            Self::Answer(Answer::None) => Some("none"),
            Self::Invalid(_) => Some("invalid"),
            Self::Count(_) | Self::Solution(_) => None,
        }
    }

    fn json(self, line: usize) -> Value {
        let solution = self.solution().map(Grid::to_string);
        let status = self.status();
        match self {
            Self::Answer(_) => json!({ "line": line, "solution": solution, "status": status }),
            Self::Count(count) => json!({ "line": line, "count": count }),
            Self::Solution(_) => json!({ "line": line, "solution": solution }),
            Self::Invalid(fault) => {
                let error = fault.to_string();
                json!({ "line": line, "solution": null, "status": status, "error": error })
            }
        }
    }

    #[inline]
    fn push_fields(self, out: &mut Vec<u8>) {
        match self.solution() {
            Some(solution) => solution.write(out),
            None => out.push(b'-'),
        }
        if let Some(status) = self.status() {
            out.push(b'\t');
            out.extend_from_slice(status.as_bytes());
        }
        out.push(b'\n');
    }
}
