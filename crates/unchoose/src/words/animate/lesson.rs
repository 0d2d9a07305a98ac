//! The lesson of [`Trace`], which may lack its undo.

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use crate::Problem;
use crate::animation::live::phrases::{counted, mistaken_verdict, place};
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::words::written::as_written;
use crate::words::{Finder, Grid, Neighbours, Trace};

const SEARCH: &str = "search():";
const REPORT: &str = "  if the word is complete: report it";
const LOOP: &str = "  for each next cell (at first, any):";
const SKIP_LETTER: &str = "    if it has the wrong letter: skip it";
const SKIP_USED: &str = "    if it is marked as used: skip it";
const MARK: &str = "    step there, and mark it";
const RECURSE: &str = "    search()";
const CLEAR: &str = "    step back, and clear the mark";
const KEEP: &str = "    step back, no more  ← the mistake";

/// Only so many marks are listed.
const MOST_MARKS: usize = 100;

pub struct Task {
    pub grid: Grid,
    neighbours: Neighbours,
    /// Of the grid, as they were written.
    letters: Vec<String>,
    word: Vec<String>,
    lacks_undo: bool,
}

impl Task {
    pub fn new(grid: Grid, neighbours: Neighbours, word: &str, lacks_undo: bool) -> Self {
        let word = Finder::new(&grid, neighbours).as_printed(word);
        let folded = grid.case.fold(&word);
        Self {
            neighbours,
            letters: grid.as_written(),
            word: as_written(&word, folded.graphemes(true).map(String::from).collect()),
            lacks_undo,
            grid,
        }
    }
}

#[derive(Clone)]
pub struct WordLesson<'a> {
    pub task: &'a Task,
    pub trace: Trace<'a>,
}

impl WordLesson<'_> {
    fn undo_line(&self) -> &'static str {
        if self.task.lacks_undo { KEEP } else { CLEAR }
    }

    fn place(&self, cell: usize) -> String {
        place(self.task.grid.square(cell))
    }

    fn start(&self) -> String {
        let how = match self.task.neighbours {
            Neighbours::Four => "through cells that share a side, using none twice",
            Neighbours::Eight => "through cells that share a side or a corner, using none twice",
            Neighbours::Straight => "along a straight line",
        };
        format!("Trace “{}” {how}.", self.task.word.concat())
    }

    fn rejected(&self, cell: usize) -> (String, &'static str) {
        let here = format!("The cell in {}", self.place(cell));
        if !self.trace.has_next_letter(cell) {
            let wanted = &self.task.word[self.trace.path.len()];
            let sentence = format!(
                "{here} holds “{}”, not “{wanted}”.",
                self.task.letters[cell]
            );
            return (sentence, SKIP_LETTER);
        }
        let sentence = match self.trace.path.contains(&cell) {
            true => format!("{here} is on the path already."),
            false => format!(
                "{here} is skipped as used. In truth it is free: its mark was never cleared."
            ),
        };
        (sentence, SKIP_USED)
    }

    fn unchosen(&self, cell: usize) -> String {
        let letter = format!("the “{}” in {}", self.task.letters[cell], self.place(cell));
        match self.task.lacks_undo {
            true => format!("The search steps back from {letter}, but its mark stays."),
            false => format!("Nothing more follows from {letter}, so step back."),
        }
    }

    fn marks(&self) -> Vec<usize> {
        (0..self.task.letters.len())
            .filter(|&cell| self.trace.used[cell])
            .collect()
    }

    fn picture(&self, cell: Option<usize>) -> Value {
        json!({ "path": self.trace.path, "used": self.marks(), "cell": cell })
    }

    fn state(&self, event: Event) -> Vec<Row> {
        let matched = self.trace.path.len();
        let letter = |(at, letter): (usize, &String)| {
            let look = match event {
                _ if at >= matched => Look::Empty,
                Event::Solution => Look::Solution,
                Event::Choose(_) if at + 1 == matched => Look::Now,
                _ => Look::Set,
            };
            Tile::new(letter, look)
        };
        let mark = |&cell: &usize| {
            let is_cause = event == Event::Reject(cell) && self.trace.has_next_letter(cell);
            Tile::new(self.task.grid.square(cell), Look::Bad.when(is_cause))
        };
        let marks = self.marks();
        let more = Tile::others(marks.len().saturating_sub(MOST_MARKS));
        vec![
            Row::new("matched", self.task.word.iter().enumerate().map(letter)),
            Row::new(
                "marked",
                marks.iter().take(MOST_MARKS).map(mark).chain(more),
            ),
        ]
    }
}

impl Problem for WordLesson<'_> {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Undo = usize;

    fn is_solution(&self) -> bool {
        self.trace.is_solution()
    }

    fn choices(&self) -> Vec<usize> {
        match self.trace.path.last() {
            _ if self.is_solution() => Vec::new(),
            Some(&last) => {
                let around = self.task.grid.around(last, self.task.neighbours);
                around.filter(|&cell| !self.trace.turns_to(cell)).collect()
            }
            None => (0..self.task.letters.len()).collect(),
        }
    }

    fn choose(&mut self, cell: usize) -> usize {
        self.trace.choose(cell)
    }

    fn unchoose(&mut self, cell: usize) {
        match self.task.lacks_undo {
            true => _ = self.trace.path.pop(),
            false => self.trace.unchoose(cell),
        }
    }
}

impl Lesson for WordLesson<'_> {
    fn setup(&self) -> Setup {
        Setup {
            code: vec![
                SEARCH,
                REPORT,
                LOOP,
                SKIP_LETTER,
                SKIP_USED,
                MARK,
                RECURSE,
                self.undo_line(),
            ],
            depth: self.task.word.len(),
            view: "letters",
            scenery: json!({ "letters": self.task.letters, "width": self.task.grid.width }),
        }
    }

    fn label(&self, cell: usize) -> String {
        self.task.letters[cell].clone()
    }

    fn tell(&self, event: Event) -> Frame {
        let ((sentence, line), cell) = match event {
            Event::Choose(cell) => {
                let letter = &self.task.letters[cell];
                let sentence = format!(
                    "The “{letter}” in {} is the next letter, so step there.",
                    self.place(cell)
                );
                ((sentence, MARK), Some(cell))
            }
            Event::Reject(cell) => (self.rejected(cell), Some(cell)),
            Event::Solution => (("The whole word is traced.".into(), REPORT), None),
            Event::Unchoose(cell) => ((self.unchosen(cell), self.undo_line()), Some(cell)),
            _ => ((self.start(), SEARCH), None),
        };
        Frame {
            sentence,
            lit: vec![line],
            state: self.state(event),
            picture: self.picture(cell),
        }
    }

    fn conclude(&self, tally: &Tally, first: Option<&Self>) -> Frame {
        let opening = format!("Every choice has been tried: “{}”", self.task.word.concat());
        let sentence = match tally.solutions() {
            _ if self.task.lacks_undo => {
                let mut right = self.trace.clone();
                right.used.fill(false);
                return Frame {
                    sentence: mistaken_verdict(tally, right),
                    lit: Vec::new(),
                    ..self.tell(Event::Start)
                };
            }
            0 => format!("{opening} is not in the grid, so there is no solution."),
            1 => format!("{opening} is in the grid, and this is its only path."),
            all => format!(
                "{opening} has {}, and this is the first.",
                counted(all, "path")
            ),
        };
        Frame {
            sentence,
            picture: first.unwrap_or(self).picture(None),
            ..Frame::default()
        }
    }

    fn skips(&self, cell: usize) -> bool {
        !self.trace.has_next_letter(cell) || self.trace.used[cell]
    }

    fn is_wrong(&self, event: Event) -> bool {
        let is_free = |cell| self.trace.has_next_letter(cell) && !self.trace.path.contains(&cell);
        self.task.lacks_undo && matches!(event, Event::Reject(cell) if is_free(cell))
    }

    fn lacks_undo(&self) -> bool {
        self.task.lacks_undo
    }
}
