use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;
use unchoose::words::{Case, Finder, Grid, Neighbours};

use super::{Kind, Step, open, steps, texts};

const WIDTH: usize = 3;

/// A learner's code, which checks a step of the page at each of its own.
struct Learner {
    letters: Vec<char>,
    word: Vec<char>,
    moves: &'static str,
    lacks_undo: bool,
    path: Vec<usize>,
    used: BTreeSet<usize>,
    found: Vec<Vec<usize>>,
    steps: std::vec::IntoIter<Step>,
}

fn offset(from: usize, to: usize) -> [isize; 2] {
    [
        (to / WIDTH) as isize - (from / WIDTH) as isize,
        (to % WIDTH) as isize - (from % WIDTH) as isize,
    ]
}

impl Learner {
    fn next(&mut self, kind: Kind, line: &str) -> Step {
        let step = self.steps.next().unwrap().is(kind, &[line]);
        assert_eq!(step.frame.picture["path"], json!(self.path));
        assert_eq!(step.row("matched"), texts(&self.word));
        assert_eq!(
            step.tiles(unchoose::playground::Look::Empty).len(),
            self.word.len() - self.path.len()
        );
        assert_eq!(
            step.row("marked"),
            texts(
                self.used
                    .iter()
                    .map(|it| format!("{},{}", it / WIDTH, it % WIDTH))
            )
        );
        step
    }

    fn can_follow(&self, cell: usize) -> bool {
        match self.path[..] {
            [] => true,
            [.., before, last] if self.moves == "straight" => {
                offset(before, last) == offset(last, cell)
            }
            [.., last] => match offset(last, cell).map(isize::abs) {
                [1, 1] => self.moves != "sides",
                [down, across] => down + across == 1,
            },
        }
    }

    fn search(&mut self) {
        let Some(&wanted) = self.word.get(self.path.len()) else {
            self.found.push(self.path.clone());
            return self.next(Kind::Solution, "report").says("whole word");
        };
        for cell in (0..self.letters.len())
            .filter(|&it| self.can_follow(it))
            .collect_vec()
        {
            let letter = self.letters[cell];
            let place = format!("in row {}, column {}", cell / WIDTH, cell % WIDTH);
            if !letter.eq_ignore_ascii_case(&wanted) {
                let step = self.next(Kind::Reject, "wrong letter");
                assert!(
                    step.frame
                        .sentence
                        .ends_with(&format!("{place} holds “{letter}”, not “{wanted}”."))
                );
            } else if self.used.contains(&cell) {
                let step = self.next(Kind::Reject, "marked as used");
                assert_eq!(step.is_wrong, !self.path.contains(&cell));
                step.says(&format!(
                    "{place} is {}",
                    if step.is_wrong {
                        "skipped as used"
                    } else {
                        "on the path"
                    }
                ));
            } else {
                self.path.push(cell);
                self.used.insert(cell);
                self.next(Kind::Choose, "mark it")
                    .says(&format!("“{letter}” {place} is the next letter"));
                self.search();
                self.path.pop();
                self.used.retain(|&it| self.lacks_undo || it != cell);
                let line = if self.lacks_undo {
                    "the mistake"
                } else {
                    "clear the mark"
                };
                self.next(Kind::Unchoose, line).says(&place);
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn any_grid_and_word(letters in "[aAbB]{9}", word in "[abB]{1,4}", moves in 0..3usize, lacks_undo: bool) {
        let text = [&letters[..3], &letters[3..6], &letters[6..]].join("/");
        let neighbours = [Neighbours::Four, Neighbours::Eight, Neighbours::Straight][moves];
        let moves = ["sides", "diagonal", "straight"][moves];
        let mistake = if lacks_undo { "undo" } else { "" };
        let run = open(&[("problem", "words"), ("grid", &text), ("word", &word), ("moves", moves), ("mistake", mistake)]);
        assert_eq!(run.setup().scenery["letters"], json!(texts(letters.chars())));
        let mut learner = Learner {
            letters: letters.chars().collect(),
            word: word.chars().collect(),
            moves,
            lacks_undo,
            path: Vec::new(),
            used: BTreeSet::new(),
            found: Vec::new(),
            steps: steps(run),
        };
        learner.search();
        let end = learner.steps.next().unwrap().is(Kind::End, &[]);
        end.says(&match learner.found.len() {
            all if lacks_undo => format!("reported {all} solution"),
            0 => "no solution".into(),
            1 => "its only path".into(),
            all => format!("{all} paths"),
        });
        let grid = Grid::read(&text, Case::Ignored).unwrap();
        let finder = Finder::new(&grid, neighbours);
        let paths = unchoose::Search::new(finder.plain_trace(&word)).count().unwrap();
        if lacks_undo {
            end.says(&format!("Right code finds {paths} solution"));
        } else {
            assert_eq!(paths, learner.found.len() as u64);
            assert_eq!(end.frame.picture["path"], json!(learner.found.first().unwrap_or(&Vec::new())));
        }
    }
}

#[test]
fn the_case_that_a_grid_keeps_is_no_part_of_a_position() {
    let text = format!("{:?}", Grid::read("Ab", Case::Ignored).unwrap());
    let released =
        "Grid { width: 2, case: Ignored, codes: [97, 98], clusters: [], cluster_codes: {} }";
    assert_eq!(text, released);
}
