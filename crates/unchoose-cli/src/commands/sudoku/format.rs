//! The result for one puzzle, as text.

use serde_json::json;
use unchoose::sudoku::{Answer, BadEntry, Grid};

use crate::output::Framing;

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

pub enum Verdict<'a> {
    Answer(&'a Answer),
    Count(u64),
    /// One of all the solutions.
    Solution(&'a Grid),
    Invalid(&'a BadEntry),
}

impl Format {
    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl)
    }

    pub fn framing(self, is_count: bool) -> Framing {
        match self {
            Self::Json => Framing::JSON,
            Self::Grid if !is_count => Framing::PARAGRAPHS,
            _ => Framing::LINES,
        }
    }

    /// Other text as one result of the list.
    pub fn framed(self, text: &str) -> String {
        format!("{}{text}{}", self.framing(false).separator, if self == Self::Json { "" } else { "\n" })
    }

    #[inline]
    pub fn write(self, line: usize, verdict: &Verdict, is_count: bool, out: &mut Vec<u8>) {
        let (solution, status) = match *verdict {
            Verdict::Answer(Answer::Unique(solution)) => (Some(solution), "unique"),
            Verdict::Answer(Answer::Multiple(solution)) => (Some(solution), "multiple"),
            Verdict::Answer(Answer::None) => (None, "none"),
            Verdict::Invalid(_) => (None, "invalid"),
            Verdict::Solution(solution) => (Some(solution), ""),
            Verdict::Count(_) => (None, ""),
        };
        if self.is_json() {
            let object = match verdict {
                Verdict::Count(count) => json!({ "line": line, "count": count }),
                Verdict::Solution(solution) => json!({ "line": line, "solution": solution.to_string() }),
                Verdict::Invalid(fault) => {
                    json!({ "line": line, "solution": null, "status": status, "error": fault.to_string() })
                }
                Verdict::Answer(_) => {
                    json!({ "line": line, "solution": solution.map(Grid::to_string), "status": status })
                }
            };
            out.extend_from_slice(self.framed(&object.to_string()).as_bytes());
        } else if let Verdict::Count(count) = verdict {
            out.extend_from_slice(format!("{count}\n").as_bytes());
        } else if self == Self::Grid && !is_count {
            let lines = solution.map(framed_grid).into_iter().chain((!status.is_empty()).then(|| status.into()));
            out.extend_from_slice(self.framed(&lines.collect::<Vec<_>>().join("\n")).as_bytes());
        } else {
            match solution {
                Some(solution) => solution.write(out),
                None => out.push(b'-'),
            }
            if !status.is_empty() {
                out.push(b'\t');
                out.extend_from_slice(status.as_bytes());
            }
            out.push(b'\n');
        }
    }
}

fn framed_grid(grid: &Grid) -> String {
    let (side, width) = (grid.side(), grid.side().isqrt());
    let rule = |left, joint, right| format!("{left}{}{right}", vec!["─".repeat(2 * width + 1); width].join(joint));
    let symbols: Vec<String> = grid.to_string().chars().map(String::from).collect();
    let row = |row: &[String]| {
        format!("│ {} │", row.chunks(width).map(|part| part.join(" ")).collect::<Vec<_>>().join(" │ "))
    };
    let bands: Vec<String> =
        symbols.chunks(side * width).map(|band| band.chunks(side).map(row).collect::<Vec<_>>().join("\n")).collect();
    [rule("┌", "┬", "┐"), bands.join(&format!("\n{}\n", rule("├", "┼", "┤"))), rule("└", "┴", "┘")].join("\n")
}
