//! `unchoose boggle`

use std::path::{Path, PathBuf};

use serde_json::json;
use unchoose::words::{Boggle, Grid, Score};
use unchoose::{Answered, Inputs};

use super::words::inputs::{case, read_dictionary};
use crate::entries::{Batch, Entries};
use crate::failure::Failure;
use crate::input::InputOptions;
use crate::options::{RunOptions, whole_number};
use crate::output::{ListFormat, push_line};
use crate::run::Run;

#[derive(clap::Args)]
#[command(after_help = "\
It prints the score, a tab, and the number of words. A q cell reads qu, and other tiles of two
letters are written as in ABTh. Words of up to 4 letters score 1, of 5 score 2, of 6 score 3, of 7
score 5, and longer ones 11.

Examples:
  unchoose boggle --dictionary words.txt --grid perslatgsineters
  unchoose boggle --dictionary words.txt --grid str/eae/dlp --words
  unchoose boggle --dictionary words.txt --file boards.txt
  unchoose boggle --dictionary words.txt --grid RSCLS/DEIAE/GNTRP/IAESO/LMIDTh --min-length 4")]
pub struct Args {
    /// The list of words
    #[arg(long, value_name = "FILE")]
    dictionary: PathBuf,

    /// One board: rows joined by /, or a square number of letters
    #[arg(
        long,
        value_name = "BOARD",
        required_unless_present = "file",
        conflicts_with = "file"
    )]
    grid: Option<String>,

    /// Score the boards of this file: one on each line, or each as rows
    #[arg(long)]
    file: Option<PathBuf>,

    /// Also print the words, after another tab
    #[arg(long)]
    words: bool,

    /// Count only words of at least K letters; the 5×5 game has 4
    #[arg(long, value_name = "K", default_value_t = 3)]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(1..=usize::MAX))]
    min_length: usize,

    /// Tell capital letters from small ones
    #[arg(long)]
    case_sensitive: bool,

    /// Stop after K boards
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = whole_number(0..=u64::MAX))]
    limit: Option<u64>,

    /// How to print the results
    #[arg(long, default_value = "line")]
    format: ListFormat,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let run = Run::start(&args.options)?;
    let case = case(args.case_sensitive);
    let dictionary = read_dictionary(&args.dictionary, case, &args.input, args.file.as_deref())?;
    let boggle = Boggle::new(&dictionary)
        .min_length(args.min_length)
        .threads(run.threads)
        .control(&run.control);
    let mut entries = Entries::new(&run, args.format.framing());
    match &args.file {
        Some(path) => score_file(args, &boggle, path, &mut entries)?,
        None => {
            let board = Grid::read_boggle(args.grid.as_deref().unwrap_or_default(), case)
                .map_err(Failure::usage)?;
            entries.print(score_board(args, &boggle, &board)?)?;
        }
    }
    let words = dictionary.words().len();
    entries.close("boards", |boards| {
        run.work_stats(&boggle.work(), &[("words", &words), ("boards", &boards)])
    })
}

fn score_board(args: &Args, boggle: &Boggle, board: &Grid) -> Result<Batch, Failure> {
    let mut batch = Batch::default();
    batch.entries += 1;
    if args.words {
        push_words(args.format, boggle.words(board)?, &mut batch.text);
    } else {
        push_score(args.format, boggle.score(board)?, &mut batch.text);
    }
    Ok(batch)
}

fn score_file(
    args: &Args,
    boggle: &Boggle,
    path: &Path,
    entries: &mut Entries,
) -> Result<(), Failure> {
    let (format, _) = args.input.formats()?;
    let mut inputs = Inputs::new(format).max_entries(args.limit.unwrap_or(u64::MAX));
    args.input.add_file(&mut inputs, path)?;
    let print = |batch| entries.print(batch);
    if args.words {
        boggle.words_stream(
            inputs,
            |answered, batch| push_entry(args.format, answered, push_words, batch),
            print,
        )
    } else {
        boggle.score_stream(
            inputs,
            |answered, batch| push_entry(args.format, answered, push_score, batch),
            print,
        )
    }
}

fn push_entry<A>(
    format: ListFormat,
    Answered {
        input,
        entry,
        answer,
    }: Answered<Grid, A>,
    push_answer: fn(ListFormat, A, &mut Vec<u8>),
    batch: &mut Batch,
) {
    batch.entries += 1;
    if let Some(answer) = answer {
        push_answer(format, answer, &mut batch.text);
    } else if let Err(fault) = &entry.puzzle {
        batch.note_unreadable(input, fault);
        if format.is_json() {
            push_line(
                &mut batch.text,
                json!({ "score": null, "error": fault.cause }),
            );
        } else {
            push_line(&mut batch.text, "-\tinvalid");
        }
    }
}

fn push_score(format: ListFormat, Score { points, words }: Score, text: &mut Vec<u8>) {
    if format.is_json() {
        push_line(text, json!({ "score": points, "count": words }));
    } else {
        push_line(text, format_args!("{points}\t{words}"));
    }
}

fn push_words(format: ListFormat, found: Vec<&str>, text: &mut Vec<u8>) {
    let Score { points, words } = Score::of(&found);
    if format.is_json() {
        push_line(
            text,
            json!({ "score": points, "count": words, "words": found }),
        );
    } else {
        push_line(text, format_args!("{points}\t{words}\t{}", found.join(" ")));
    }
}
