//! `unchoose boggle`

use std::fmt::Write;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::json;
use unchoose::map_in_order;
use unchoose::words::{BoardEntry, BoardReader, Boggle, Case, Grid, Score, Scorer};

use super::words::{case, read_dictionary};
use crate::batches::BatchSize;
use crate::failure::Failure;
use crate::input::{self, InputOptions};
use crate::options::{RunOptions, whole_number};
use crate::output::{List, ListFormat};
use crate::run::Run;

/// A batch ends after so much input, which bounds the memory when boards are large.
const BATCH_BYTES: u64 = 1 << 18;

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

    /// Score the boards of this file: one on each line, or each as rows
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
    input: InputOptions,

    #[command(flatten)]
    options: RunOptions,
}

struct Job<'a> {
    args: &'a Args,
    run: &'a Run,
    boggle: &'a Boggle<'a>,
    case: Case,
}

/// What a batch of boards comes to.
#[derive(Default)]
struct Scored {
    text: String,
    boards: usize,
    faults: Vec<String>,
    /// Why the batch's other boards have no score.
    stop: Option<Failure>,
}

/// The boards of `--file`.
struct File<'a, R> {
    path: &'a Path,
    reader: BoardReader<R>,
    boards_left: usize,
    /// 0 for a pipe.
    bytes: u64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (run, case) = (Run::start(&args.options)?, case(args.case_sensitive));
    let dictionary = read_dictionary(&args.dictionary, case, &args.input, args.file.as_deref())?;
    let job = Job { args, run: &run, boggle: &Boggle::new(&dictionary), case };
    let mut list = List::new(&run, args.format.framing());
    let (boards, invalid) = if let Some(path) = &args.file {
        job.score_file(path, &mut list)?
    } else {
        let board = Grid::read_boggle(args.grid.as_deref().unwrap_or_default(), case).map_err(Failure::usage)?;
        let mut text = String::new();
        job.score(&board, &mut job.boggle.scorer(), &mut text)?;
        list.write(text.as_bytes())?;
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
    fn score(&self, board: &Grid, scorer: &mut Scorer, out: &mut String) -> Result<(), Failure> {
        let found = self.args.words.then(|| self.boggle.words(board, &self.run.control)).transpose()?;
        let Score { points, words } =
            found.as_ref().map_or_else(|| scorer.score(board, &self.run.control), |it| Ok(Score::of(it)))?;
        match found {
            None if self.args.format == ListFormat::Line => _ = writeln!(out, "{points}\t{words}"),
            None => *out += &self.args.format.entry(String::new, || json!({ "score": points, "count": words })),
            Some(found) => {
                *out += &self.args.format.entry(
                    || format!("{points}\t{words}\t{}", found.join(" ")),
                    || json!({ "score": points, "count": words, "words": found }),
                )
            }
        }
        Ok(())
    }

    /// Returns the number of boards, and of those that can't be read.
    fn score_file(&self, path: &Path, list: &mut List) -> Result<(usize, usize), Failure> {
        let size = BatchSize::new(self.run.threads);
        let (format, _) = self.args.input.formats()?;
        let mut file = File {
            path,
            reader: BoardReader::new(self.args.input.open(path)?, self.case, format),
            boards_left: self.args.limit.unwrap_or(usize::MAX),
            bytes: path.metadata().map_or(0, |file| file.len()),
        };
        let batches = std::iter::from_fn(|| file.next_batch(size.get(), self.run).transpose());
        let work = |scorer: &mut Option<_>, batch: Result<Vec<BoardEntry>, Failure>| {
            let (batch, scorer) = (batch?, scorer.get_or_insert_with(|| self.boggle.scorer()));
            Ok(size.timing(batch.len(), || self.score_batch(path, &batch, scorer)))
        };
        let (mut boards, mut invalid) = (0, 0);
        map_in_order(self.run.threads, batches, work, |scored: Result<Scored, Failure>| {
            let scored = scored?;
            scored.faults.iter().for_each(|fault| self.run.note(fault));
            boards += scored.boards;
            invalid += scored.faults.len();
            list.write(scored.text.as_bytes())?;
            scored.stop.map_or(Ok(()), Err)
        })?;
        if boards == 0 && self.args.limit != Some(0) {
            return Err(input::bad(path, "there is no board"));
        }
        Ok((boards, invalid))
    }

    fn score_batch(&self, path: &Path, batch: &[BoardEntry], scorer: &mut Scorer) -> Scored {
        let mut scored = Scored { boards: batch.len(), ..Scored::default() };
        for entry in batch {
            match entry.board.as_ref().map(|board| self.score(board, scorer, &mut scored.text)) {
                Ok(Ok(())) => (),
                Ok(Err(stop)) => {
                    scored.stop = Some(stop.at(format!("{}: line {}", input::name(path), entry.line)));
                    break;
                }
                Err(fault) => {
                    let json = || json!({ "score": null, "error": fault.cause });
                    scored.text += &self.args.format.entry(|| "-\tinvalid".into(), json);
                    scored.faults.push(format!("{}: {fault}", input::name(path)));
                }
            }
        }
        scored
    }
}

impl<R: Read> File<'_, R> {
    /// Up to `size` boards, or fewer if more could mean waiting for input.
    fn next_batch(&mut self, size: usize, run: &Run) -> Result<Option<Vec<BoardEntry>>, Failure> {
        run.control.check()?;
        let last_byte = self.reader.bytes_read() + BATCH_BYTES;
        let mut batch = Vec::with_capacity(size);
        while batch.len() < size.min(self.boards_left)
            && (batch.is_empty() || !self.reader.is_drained() && self.reader.bytes_read() < last_byte)
            && let Some(entry) = self.reader.next()
        {
            batch.push(entry.map_err(input::unreadable(self.path))?);
        }
        self.boards_left -= batch.len();
        if self.bytes > 0 {
            run.control.report(self.reader.bytes_read() as f64 / self.bytes as f64);
        }
        Ok((!batch.is_empty()).then_some(batch))
    }
}
