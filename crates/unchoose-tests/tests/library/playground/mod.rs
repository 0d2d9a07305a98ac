//! Every sentence, lit line and state panel of the page, against plain code that shares nothing with it.

mod cover;
mod inputs;
mod queens;
mod selections;
mod sudoku;
mod words;

use unchoose::playground::{self, Frame, Input, Look, Run};

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Choose,
    Reject,
    Solution,
    Unchoose,
    Look,
    DeadEnd,
    End,
}

#[derive(Debug)]
struct Step {
    kind: Kind,
    choice: usize,
    is_wrong: bool,
    frame: Frame,
}

fn input(fields: &[(&str, &str)]) -> Input {
    let with = |input: Input, &(key, text): &(&str, &str)| input.with(key, text);
    fields.iter().fold(Input::default(), with)
}

fn open(fields: &[(&str, &str)]) -> Run {
    playground::open(&input(fields), None).unwrap()
}

/// All steps after the start. Each lit line is one of the method's own.
fn steps(mut run: Run) -> std::vec::IntoIter<Step> {
    use Kind::*;
    let mut codes = Vec::new();
    while !run.is_over() {
        codes.extend(run.advance(100).codes);
    }
    let code = run.setup().code;
    let step = |(bits, number): (u32, usize)| {
        let frame = run.frame(number).unwrap();
        assert!(frame.lit.iter().all(|line| code.contains(line)));
        let kinds = [Choose, Reject, Solution, Unchoose, Look, DeadEnd, End, End];
        Step {
            kind: kinds[bits as usize & 7],
            choice: bits as usize >> 4,
            is_wrong: bits & 8 != 0,
            frame,
        }
    };
    assert_eq!(run.frame(codes.len() + 1), None);
    Vec::from_iter(codes.into_iter().zip(1..).map(step)).into_iter()
}

impl Step {
    /// Checks its kind, and that each lit line has its part of `lines`.
    #[track_caller]
    fn is(self, kind: Kind, lines: &[&str]) -> Self {
        assert_eq!(self.kind, kind, "{self:?}");
        assert_eq!(self.frame.lit.len(), lines.len(), "{self:?}");
        for (lit, line) in self.frame.lit.iter().zip(lines) {
            assert!(lit.contains(line), "{line:?} in {self:?}");
        }
        self
    }

    #[track_caller]
    fn says(&self, phrase: &str) {
        assert!(self.has(phrase), "{phrase:?} in {self:?}");
    }

    fn has(&self, phrase: &str) -> bool {
        let sentence = self.frame.sentence.to_lowercase();
        sentence.contains(&phrase.to_lowercase())
    }

    /// The numbers of its sentence.
    fn numbers(&self) -> Vec<usize> {
        let words = self.frame.sentence.split(|it: char| !it.is_ascii_digit());
        words.filter_map(|word| word.parse().ok()).collect()
    }

    /// The texts of the state's row with this name.
    #[track_caller]
    fn row(&self, name: &str) -> Vec<String> {
        let row = self.frame.state.iter().find(|row| row.name == name);
        let row = row.unwrap_or_else(|| panic!("{name:?} in {self:?}"));
        row.tiles.iter().map(|tile| tile.text.clone()).collect()
    }

    /// The tiles of the state that look like this, each as its row's name and its place.
    fn tiles(&self, look: Look) -> Vec<(&str, usize)> {
        let rows = self.frame.state.iter();
        let tiles = rows.flat_map(|row| (0..).zip(&row.tiles).map(move |tile| (row, tile)));
        let wanted = tiles.filter(|(_, (_, tile))| tile.look == look);
        wanted
            .map(|(row, (place, _))| (&row.name[..], place))
            .collect()
    }
}

fn texts(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|it| it.to_string()).collect()
}
