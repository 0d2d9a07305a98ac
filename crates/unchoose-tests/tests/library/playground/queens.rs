use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;
use unchoose::Search;
use unchoose::playground::Look;
use unchoose::queens::{Bitmask, Board, Brute, Sets};

use super::{Kind, Step, open, steps, texts};

type Square = (usize, usize);

/// A learner's code, with or without its mistake, which checks a step of the page at each of its own.
struct Learner {
    size: usize,
    placed: Vec<Square>,
    blocked: Vec<Square>,
    mistake: &'static str,
    queens: Vec<usize>,
    sets: [BTreeSet<isize>; 3],
    solutions: usize,
    steps: std::vec::IntoIter<Step>,
}

fn line((row, column): Square, (other_row, other_column): Square) -> Option<&'static str> {
    match (row == other_row, column == other_column) {
        (true, true) => None,
        (true, false) => Some("their row"),
        (false, true) => Some("their column"),
        _ if row + other_column == other_row + column => Some("the falling diagonal"),
        _ if row + column == other_row + other_column => Some("the rising diagonal"),
        _ => None,
    }
}

fn bits(width: usize, is_set: impl Fn(usize) -> bool) -> Vec<String> {
    texts((0..width).map(|column| u8::from(is_set(column))))
}

impl Learner {
    fn squares(&self) -> Vec<Square> {
        self.queens.iter().copied().enumerate().collect()
    }

    fn is_attacked(&self, square: Square) -> bool {
        self.squares().iter().any(|&it| line(it, square).is_some())
    }

    fn allows(&self, square: Square) -> bool {
        !self.blocked.contains(&square) && self.placed.iter().all(|&it| line(it, square).is_none())
    }

    fn is_constrained(&self) -> bool {
        self.placed.len() + self.blocked.len() > 0
    }

    #[track_caller]
    fn next(&mut self, kind: Kind, lines: &[&str]) -> Step {
        let step = self.steps.next().unwrap().is(kind, lines);
        assert_eq!(step.frame.picture["queens"], json!(self.queens));
        let below = (self.queens.len()..self.size).cartesian_product(0..self.size);
        let all = [self.squares(), self.placed.clone()].concat();
        let attacked = below.filter(|&square| all.iter().any(|&it| line(it, square).is_some()));
        assert_eq!(
            step.frame.picture["attacked"],
            json!(attacked.collect_vec())
        );
        step
    }

    /// The sentence names `square`, then a queen of `among` and the line that they truly share.
    #[track_caller]
    fn check_attack(step: &Step, square: Square, among: &[Square]) {
        let [row, column, by_row, by_column, ..] = step.numbers()[..] else {
            panic!("{step:?}")
        };
        assert_eq!((row, column), square);
        assert!(among.contains(&(by_row, by_column)), "{step:?}");
        step.says(line(square, (by_row, by_column)).unwrap());
        assert_eq!(step.frame.picture["square"], json!(square));
        assert_eq!(step.frame.picture["attacker"], json!([by_row, by_column]));
    }

    fn rule_out(&mut self, square: Square) -> Step {
        let step = self.next(Kind::Reject, &["isn't allowed"]);
        if step.has("blocked") {
            assert!(self.blocked.contains(&square));
            assert_eq!(step.numbers(), [square.0, square.1]);
        } else {
            Self::check_attack(&step, square, &self.placed);
        }
        let name = format!("allowed in row {}", square.0);
        assert_eq!(
            step.row(&name),
            bits(self.size, |it| self.allows((square.0, it)))
        );
        assert_eq!(step.tiles(Look::Bad), [(&name[..], square.1)]);
        assert!(!step.is_wrong);
        step
    }

    fn report(&mut self) -> Step {
        self.solutions += 1;
        let step = self.next(Kind::Solution, &["report a solution"]);
        let is_bad = |it: Square| it.1 >= self.size || self.is_attacked(it);
        assert_eq!(step.is_wrong, self.squares().into_iter().any(is_bad));
        assert_eq!(step.has("none attacks another"), !step.is_wrong);
        if let [row, column, ..] = step.numbers()[..] {
            assert_eq!(self.queens[row], column);
            match step.has("off the board") {
                true => assert_eq!(column, self.size),
                false => Self::check_attack(&step, (row, column), &self.squares()),
            }
        }
        step
    }

    fn take_back(&mut self, line: &str) -> Step {
        let column = self.queens.pop().unwrap();
        let step = self.next(Kind::Unchoose, &[line]);
        assert_eq!(step.numbers(), [self.queens.len(), column]);
        step
    }

    fn brute(&mut self) {
        let row = self.queens.len();
        if row == self.size {
            if self.squares().into_iter().all(|it| !self.is_attacked(it)) {
                self.report();
                return;
            }
            let step = self.next(Kind::DeadEnd, &["share a diagonal"]);
            let row = step.numbers()[0];
            return Self::check_attack(&step, (row, self.queens[row]), &self.squares());
        }
        for column in 0..self.size {
            if self.queens.contains(&column) {
                continue;
            } else if !self.allows((row, column)) {
                self.rule_out((row, column));
                continue;
            }
            self.queens.push(column);
            let step = self.next(Kind::Choose, &["append"]);
            assert_eq!(step.numbers(), [column, row]);
            assert_eq!(step.has("allowed"), self.is_constrained());
            assert_eq!(step.row("permutation")[..=row], texts(&self.queens));
            let unused = (0..self.size).filter(|it| !self.queens.contains(it));
            assert_eq!(step.row("unused"), texts(unused));
            self.brute();
            self.take_back("remove");
        }
    }

    fn keys(&self, (row, column): Square) -> Vec<(&'static str, isize)> {
        let [row, column] = [row, column].map(|it| it as isize);
        match self.mistake {
            "diagonals" => vec![("columns", column), ("|row − col|", (row - column).abs())],
            _ => vec![
                ("columns", column),
                ("row − col", row - column),
                ("row + col", row + column),
            ],
        }
    }

    fn check_sets(&self, step: &Step) {
        for ((name, _), set) in self.keys((0, 0)).into_iter().zip(&self.sets) {
            let keys = set.iter().map(|key| key.to_string().replace('-', "−"));
            assert_eq!(step.row(name), texts(keys));
        }
    }

    fn skip_by_key(&mut self, square: Square, set: usize) -> Step {
        let step = self.next(Kind::Reject, &["a set has its key"]);
        let (name, key) = self.keys(square)[set];
        step.says(&format!("“{name}” has {key}").replace('-', "−"));
        let place = self.sets[set].iter().position(|&it| it == key).unwrap();
        assert_eq!(step.tiles(Look::Bad), [(name, place)]);
        assert_eq!(step.is_wrong, !self.is_attacked(square));
        assert_eq!(step.has("the square is safe"), step.is_wrong);
        let holder = (self.squares().into_iter()).find(|&it| self.keys(it)[set].1 == key);
        match holder {
            None => step.says("a queen that is gone"),
            Some(queen) if line(queen, square).is_none() => {
                step.says(&format!(
                    "row {}, column {}, which shares no line",
                    queen.0, queen.1
                ));
            }
            Some(queen) => Self::check_attack(&step, square, &[queen]),
        }
        step
    }

    fn sets(&mut self) {
        let row = self.queens.len();
        if row == self.size {
            let step = self.report();
            return self.check_sets(&step);
        }
        for square in (0..self.size).map(|column| (row, column)) {
            let keys = self.keys(square);
            let holder = (0..keys.len()).find(|&set| self.sets[set].contains(&keys[set].1));
            let step = if !self.allows(square) {
                self.rule_out(square)
            } else if let Some(set) = holder {
                self.skip_by_key(square, set)
            } else {
                self.explore_with_keys(square)
            };
            self.check_sets(&step);
        }
    }

    fn explore_with_keys(&mut self, square: Square) -> Step {
        let keys = self.keys(square);
        self.queens.push(square.1);
        (self.sets.iter_mut().zip(&keys)).for_each(|(set, key)| _ = set.insert(key.1));
        let step = self.next(Kind::Choose, &["add its keys"]);
        assert_eq!(step.is_wrong, self.is_attacked(square));
        match step.is_wrong {
            true => Self::check_attack(&step, square, &self.squares()),
            false => step.says(&format!("row {}, column {} is safe", square.0, square.1)),
        }
        self.check_sets(&step);
        self.sets();
        if self.mistake == "undo" {
            return self.take_back("its keys stay");
        }
        (self.sets.iter_mut().zip(&keys)).for_each(|(set, key)| _ = set.remove(&key.1));
        self.take_back("remove its keys")
    }

    fn width(&self) -> usize {
        self.size + usize::from(self.mistake == "mask")
    }

    fn check_masks(&self, step: &Step) {
        let row = self.queens.len();
        let lines = [
            "their column",
            "the falling diagonal",
            "the rising diagonal",
        ];
        for (shown, wanted) in step.frame.state.iter().zip(lines) {
            assert_eq!(
                shown.name.ends_with(&format!("in row {row}")),
                row < self.size
            );
            let is_set = |column| {
                self.squares()
                    .iter()
                    .any(|&it| line(it, (row, column)) == Some(wanted))
            };
            assert_eq!(step.row(&shown.name), bits(self.width(), is_set));
        }
    }

    fn bitmask(&mut self) {
        let row = self.queens.len();
        if row == self.size {
            let step = self.report();
            return self.check_masks(&step);
        }
        let is_open = |&it: &usize| self.allows((row, it)) && !self.is_attacked((row, it));
        let open = Vec::from_iter((0..self.width()).filter(is_open));
        let name = format!("open in row {row}");
        let check = |learner: &Self, step: &Step| {
            learner.check_masks(step);
            assert_eq!(
                step.row(&name),
                bits(learner.width(), |it| open.contains(&it))
            );
            let allowed = bits(learner.width(), |it| learner.allows((row, it)));
            assert_eq!(step.row(&format!("allowed in row {row}")), allowed);
        };
        let kind = if open.is_empty() {
            Kind::DeadEnd
        } else {
            Kind::Look
        };
        let step = self.next(kind, &["open = allowed &"]);
        let count = Vec::from_iter((kind == Kind::Look).then_some(open.len()));
        assert_eq!(step.numbers(), [&[row][..], &count, &open].concat());
        check(self, &step);
        for &column in &open {
            self.queens.push(column);
            let step = self.next(Kind::Choose, &["for each bit of open", "set it"]);
            assert_eq!(step.numbers(), [row, column]);
            assert_eq!(step.tiles(Look::Now), [(&name[..], column)]);
            assert_eq!(step.is_wrong, column == self.size);
            assert_eq!(step.has("off the board"), step.is_wrong);
            check(self, &step);
            self.bitmask();
            let step = self.take_back("restore");
            check(self, &step);
        }
    }
}

/// Returns the placements.
fn check(
    size: usize,
    placed: &[Square],
    blocked: &[Square],
    method: &str,
    mistake: &'static str,
) -> usize {
    let text = |squares: &[Square]| {
        squares
            .iter()
            .map(|(row, column)| format!("{row},{column}"))
            .join(" ")
    };
    let run = open(&[
        ("n", &size.to_string()),
        ("place", &text(placed)),
        ("block", &text(blocked)),
        ("method", method),
        ("mistake", mistake),
    ]);
    let mut learner = Learner {
        size,
        placed: placed.into(),
        blocked: blocked.into(),
        mistake,
        queens: Vec::new(),
        sets: Default::default(),
        solutions: 0,
        steps: steps(run),
    };
    let placements = learner
        .steps
        .as_slice()
        .iter()
        .filter(|it| it.kind == Kind::Choose)
        .count();
    match method {
        "brute" => learner.brute(),
        "sets" => learner.sets(),
        _ => learner.bitmask(),
    }
    let end = learner.next(Kind::End, &[]);
    match (mistake, learner.solutions) {
        ("", 0) => end.says("there is no solution"),
        (_, solutions) => assert_eq!(end.numbers()[0], solutions),
    }
    assert_eq!(end.has("mistake"), !mistake.is_empty());
    assert!(learner.steps.next().is_none());
    placements
}

fn check_all(size: usize, placed: &[Square], blocked: &[Square]) {
    let mut board = Board::new(size).unwrap();
    placed.iter().for_each(|&it| board.place(it).unwrap());
    blocked.iter().for_each(|&it| board.block(it).unwrap());
    fn placements(problem: impl unchoose::Problem) -> usize {
        let mut search = Search::new(problem);
        search.count().unwrap();
        search.stats().nodes as usize - 1
    }
    let page = |method, mistake| check(size, placed, blocked, method, mistake);
    assert_eq!(page("brute", ""), placements(Brute::new(&board)));
    assert_eq!(page("sets", ""), placements(Sets::new(&board)));
    assert_eq!(
        page("bitmask", ""),
        placements(Bitmask::<u32>::new(&board).unwrap())
    );
    page("sets", "undo");
    page("sets", "diagonals");
    page("bitmask", "mask");
}

#[test]
fn empty_boards_and_a_large_constrained_one() {
    (0..=5).for_each(|size| check_all(size, &[], &[]));
    check_all(7, &[(3, 3)], &[(0, 1)]);
}

#[test]
fn clashing_queens_are_named_at_once() {
    for method in ["brute", "sets", "bitmask"] {
        let mut run = open(&[("n", "8"), ("place", "5,2 6,1"), ("method", method)]);
        assert!(run.advance(100).codes.is_empty() && run.is_over() && !run.is_cut());
        let frame = run.frame(0).unwrap();
        let clash =
            "row 5, column 2 and row 6, column 1 attack each other along the rising diagonal";
        assert!(
            frame.sentence.contains(clash) && frame.sentence.ends_with("there is no solution.")
        );
        assert_eq!(frame.picture["attacker"], json!([5, 2]));
    }
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn boards_with_queens_and_blocks(marks in prop::collection::btree_set((0..6usize, 0..6usize), 1..7), queens in 0..3usize) {
        let marks = Vec::from_iter(marks);
        let (blocked, placed) = marks.split_at(marks.len().saturating_sub(queens));
        prop_assume!(placed.iter().array_combinations().all(|[&one, &other]| line(one, other).is_none()));
        check_all(6, placed, blocked);
    }
}
