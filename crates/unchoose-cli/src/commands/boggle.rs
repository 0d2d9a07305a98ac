//! `unchoose boggle`

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde_json::json;
use unchoose::map_in_order;
use unchoose::words::{Boggle, Case, Grid, Score, Scorer};

use super::words::{case, read_dictionary};
use crate::batches::BatchSize;
use crate::failure::Failure;
use crate::input;
use crate::options::{RunOptions, whole_number};
use crate::output::{List, ListFormat};
use crate::run::Run;

const MOST_LINE_BYTES: usize = 1 << 24;
const BUFFER_BYTES: usize = 1 << 18;

#[derive(clap::Args)]
#[command(after_help = "\
It prints the score, a tab, and the number of words. A q cell reads qu. Words of 3 or 4 letters
score 1, of 5 score 2, of 6 score 3, of 7 score 5, and longer ones 11.

Examples:
  unchoose boggle --dictionary words.txt --grid perslatgsineters
  unchoose boggle --dictionary words.txt --grid str/eae/dlp --words
  unchoose boggle --dictionary words.txt --file boards.txt")]
pub struct Args {
    /// The list of words
    #[arg(long, value_name = "FILE")]
    dictionary: PathBuf,

    /// One board: rows joined by /, or a square number of letters
    #[arg(long, value_name = "BOARD", required_unless_present = "file", conflicts_with = "file")]
    grid: Option<String>,

    /// Score the board on each line of this file
    #[arg(long)]
    file: Option<PathBuf>,

    /// Also print the words, after another tab
    #[arg(long)]
    words: bool,

    /// Tell capital letters from small ones
    #[arg(long)]
    case_sensitive: bool,

    /// Stop after K boards
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    limit: Option<usize>,

    /// How to print the results
    #[arg(long, default_value = "line")]
    format: ListFormat,

    #[command(flatten)]
    options: RunOptions,
}

struct Job<'a> {
    args: &'a Args,
    run: &'a Run,
    boggle: &'a Boggle<'a>,
    case: Case,
}

/// The lines that hold a board: each one's number, and where it is in `bytes`.
#[derive(Default)]
struct Batch {
    bytes: Vec<u8>,
    lines: Vec<(usize, std::ops::Range<usize>)>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (run, case) = (Run::start(&args.options)?, case(args.case_sensitive));
    let dictionary = read_dictionary(&args.dictionary, case, args.file.as_deref())?;
    let job = Job { args, run: &run, boggle: &Boggle::new(&dictionary), case };
    let mut list = List::new(&run, args.format.framing());
    let (boards, invalid) = if let Some(path) = &args.file {
        job.score_file(path, &mut list)?
    } else {
        let board = Grid::read_boggle(args.grid.as_deref().unwrap_or_default(), case).map_err(Failure::usage)?;
        list.write(job.entry(&board, &mut job.boggle.scorer())?.as_bytes())?;
        (1, 0)
    };
    list.close()?;
    run.stats(&[
        ("words", &dictionary.words().len()),
        ("boards", &boards),
        ("kernel", &if args.words { "trie" } else { "sweep" }),
    ]);
    if invalid == 0 { Ok(()) } else { Err(Failure::usage(format!("{invalid} of {boards} boards could not be read"))) }
}

impl Job<'_> {
    fn entry(&self, board: &Grid, scorer: &mut Scorer) -> Result<String, Failure> {
        let found = self.args.words.then(|| self.boggle.words(board, &self.run.control)).transpose()?;
        let Score { points, words } =
            found.as_ref().map_or_else(|| scorer.score(board, &self.run.control), |it| Ok(Score::of(it)))?;
        Ok(match found {
            None => {
                self.args.format.entry(|| format!("{points}\t{words}"), || json!({ "score": points, "count": words }))
            }
            Some(found) => self.args.format.entry(
                || format!("{points}\t{words}\t{}", found.join(" ")),
                || json!({ "score": points, "count": words, "words": found }),
            ),
        })
    }

    /// Returns the number of boards, and of those that can't be read.
    fn score_file(&self, path: &Path, list: &mut List) -> Result<(usize, usize), Failure> {
        let (size, mut lines) = (BatchSize::new(self.run.threads), Lines::open(path, self.args.limit)?);
        let batches = std::iter::from_fn(|| lines.next_batch(size.get(), self.run).transpose());
        let work = |scorer: &mut Option<_>, batch: Result<Batch, Failure>| {
            let (batch, scorer) = (batch?, scorer.get_or_insert_with(|| self.boggle.scorer()));
            size.timing(batch.lines.len(), || self.score_batch(&batch, scorer))
        };
        let (mut boards, mut invalid) = (0, 0);
        map_in_order(self.run.threads, batches, work, |scored| {
            let (text, count, faults) = scored?;
            faults.iter().for_each(|fault| self.run.note(format!("{}: {fault}", input::name(path))));
            (boards, invalid) = (boards + count, invalid + faults.len());
            list.write(text.as_bytes())
        })?;
        if boards == 0 && self.args.limit != Some(0) {
            return Err(input::bad(path, "there is no board"));
        }
        Ok((boards, invalid))
    }

    fn score_batch(&self, batch: &Batch, scorer: &mut Scorer) -> Result<(String, usize, Vec<String>), Failure> {
        let (mut text, mut faults) = (String::new(), Vec::new());
        for (line, place) in &batch.lines {
            let board = str::from_utf8(&batch.bytes[place.clone()]).or(Err("this is not UTF-8 text".into()));
            match board.and_then(|board| Grid::read_boggle(board.trim(), self.case).map_err(|cause| cause.to_string()))
            {
                Ok(board) => text += &self.entry(&board, scorer)?,
                Err(cause) => {
                    text +=
                        &self.args.format.entry(|| "-\tinvalid".into(), || json!({ "score": null, "error": cause }));
                    faults.push(format!("line {line}: {cause}"));
                }
            }
        }
        Ok((text, batch.lines.len(), faults))
    }
}

struct Lines<'a> {
    path: &'a Path,
    input: BufReader<Box<dyn Read + Send>>,
    line: usize,
    boards_left: usize,
    bytes_read: usize,
    all_bytes: u64,
}

impl<'a> Lines<'a> {
    fn open(path: &'a Path, limit: Option<usize>) -> Result<Self, Failure> {
        let input = BufReader::with_capacity(BUFFER_BYTES, Box::new(input::open(path)?) as Box<dyn Read + Send>);
        let all_bytes = path.metadata().map_or(0, |file| file.len());
        Ok(Self { path, input, line: 0, boards_left: limit.unwrap_or(usize::MAX), bytes_read: 0, all_bytes })
    }

    /// Up to `size` boards, or fewer if more could mean waiting for input.
    fn next_batch(&mut self, size: usize, run: &Run) -> Result<Option<Batch>, Failure> {
        run.control.check()?;
        let Batch { mut bytes, mut lines } = Batch::default();
        while lines.len() < size.min(self.boards_left)
            && (lines.is_empty() || !self.input.buffer().is_empty() && bytes.len() < BUFFER_BYTES)
        {
            let (start, mut limited) = (bytes.len(), (&mut self.input).take(MOST_LINE_BYTES as u64));
            let read = limited.read_until(b'\n', &mut bytes).map_err(input::unreadable(self.path))?;
            self.bytes_read += read;
            if read == 0 {
                break;
            } else if read == MOST_LINE_BYTES {
                return Err(input::bad(self.path, format!("line {} is longer than the limit of 16 MB", self.line + 1)));
            }
            // A carriage return alone ends a line too.
            let mut at = start;
            for line in bytes[start..].trim_ascii_end().split(|&byte| byte == b'\r') {
                self.line += 1;
                if line
                    .iter()
                    .find(|byte| !byte.is_ascii_whitespace() && !b",;".contains(byte))
                    .is_some_and(|&first| first != b'#')
                {
                    lines.push((self.line, at..at + line.len()));
                }
                at += line.len() + 1;
            }
            bytes.truncate(lines.last().map_or(0, |(_, last)| last.end));
        }
        lines.truncate(self.boards_left);
        self.boards_left -= lines.len();
        if self.all_bytes > 0 {
            run.control.report(self.bytes_read as f64 / self.all_bytes as f64);
        }
        Ok((!lines.is_empty()).then_some(Batch { bytes, lines }))
    }
}
