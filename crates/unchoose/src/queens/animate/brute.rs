//! The lesson of [`Brute`].

use std::rc::Rc;

use super::remark::{Remark, taken_back};
use super::rules::{RECURSE, Rules, SEARCH, SKIP_RULED_OUT, last_square, next_square};
use crate::Problem;
use crate::animation::Kind;
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::queens::{Brute, Queens, check};

const IS_FULL: &str = "  if every row has a queen:";
const FAIL: &str = "    if two share a diagonal: fail";
const REPORT: &str = "    otherwise: report a solution";
const LOOP: &str = "  for each unused column:";
const APPEND: &str = "    append it";
const REMOVE: &str = "    remove it";

#[derive(Clone)]
pub struct BruteLesson {
    rules: Rc<Rules>,
    brute: Brute,
}

impl BruteLesson {
    pub fn new(rules: Rc<Rules>) -> Self {
        let brute = Brute::new(&rules.board);
        Self { rules, brute }
    }

    fn chosen(&self) -> Remark {
        let queen = last_square(self.brute.columns());
        let allowed = if self.rules.is_constrained() {
            " and allowed"
        } else {
            ""
        };
        let sentence = format!(
            "Column {} is unused{allowed}, so row {} takes it. Only a full board is tested for queens that share a diagonal.",
            queen.column, queen.row
        );
        Remark::about(queen, sentence)
    }

    fn frame(&self, event: Event, remark: Remark, lit: &[&'static str]) -> Frame {
        let columns = self.brute.columns();
        let is_named = |row| {
            [remark.square, remark.attacker]
                .iter()
                .flatten()
                .any(|it| it.row == row)
        };
        let place = |row| match (columns.get(row), event) {
            (None, _) => Tile::new("", Look::Empty),
            (Some(column), Event::Choose(_)) => Tile::new(column, Look::Now.when(is_named(row))),
            (Some(column), Event::DeadEnd) => Tile::new(column, Look::Bad.when(is_named(row))),
            (Some(column), _) => Tile::new(column, Look::Plain),
        };
        let unused = self
            .choices()
            .into_iter()
            .map(|column| Tile::new(column, Look::Plain));
        let mut state = vec![
            Row::new("permutation", (0..self.rules.size()).map(place)),
            Row::new("unused", unused),
        ];
        let row = remark.square.map_or(columns.len(), |square| square.row);
        state.extend(self.rules.allowed_row(row, event));
        self.rules.frame(remark, columns, lit, state)
    }
}

impl Problem for BruteLesson {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.brute.is_solution()
    }

    fn choices(&self) -> Vec<usize> {
        let is_unused = |column: &usize| !self.brute.columns().contains(column);
        (0..self.rules.size()).filter(is_unused).collect()
    }

    fn choose(&mut self, column: usize) {
        self.brute.choose(column);
    }

    fn unchoose(&mut self, (): ()) {
        self.brute.unchoose(());
    }
}

impl Lesson for BruteLesson {
    fn setup(&self) -> Setup {
        let code = vec![
            SEARCH,
            IS_FULL,
            FAIL,
            REPORT,
            LOOP,
            SKIP_RULED_OUT,
            APPEND,
            RECURSE,
            REMOVE,
        ];
        self.rules.setup("brute", code)
    }

    fn label(&self, column: usize) -> String {
        column.to_string()
    }

    fn tell(&self, event: Event) -> Frame {
        let columns = self.brute.columns();
        let (remark, line) = match event {
            Event::Start => (self.rules.start(), SEARCH),
            Event::Look => unreachable!("it only tests full boards"),
            Event::Choose(_) => (self.chosen(), APPEND),
            Event::Reject(column) => (
                self.rules.ruling(next_square(columns, column)),
                SKIP_RULED_OUT,
            ),
            Event::Solution => (Remark::reported(columns), REPORT),
            Event::DeadEnd => {
                let flaw = check(columns).expect_err("the method has turned it down");
                (Remark::flawed("The board is full, but", flaw), FAIL)
            }
            Event::Unchoose(column) => {
                let square = next_square(columns, column);
                (Remark::about(square, taken_back(square)), REMOVE)
            }
        };
        self.frame(event, remark, &[line])
    }

    fn conclude(&self, tally: &Tally, _: Option<&Self>) -> Frame {
        self.frame(Event::Start, self.rules.conclusion(tally), &[])
    }

    fn obstacle(&self) -> Option<Frame> {
        self.rules.obstacle()
    }

    fn skips(&self, column: usize) -> bool {
        !self.rules.allows(next_square(self.brute.columns(), column))
    }

    fn on_arrival(&self) -> Option<Event> {
        let is_full = self.brute.columns().len() == self.rules.size();
        (is_full && !self.is_solution()).then_some(Event::DeadEnd)
    }

    fn tests(&self, tally: &Tally) -> Option<(usize, &'static str)> {
        Some((tally.of(Kind::DeadEnd) + tally.solutions(), "full board"))
    }
}
