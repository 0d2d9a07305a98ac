//! The lesson of [`Bitmask`], whose masks may be one bit too wide.

use std::rc::Rc;

use super::remark::{Remark, taken_back};
use super::rules::{RECURSE, REPORT, Rules, SEARCH, last_square, next_square};
use crate::Problem;
use crate::animation::Kind;
use crate::animation::live::phrases::{listed, place};
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::queens::methods::Masks;
use crate::queens::{Bitmask, Board, Queens, check};

const WIDE: &str = "allowed has n + 1 bits  ← the mistake";
const OPEN: &str = "  open = allowed & ~(columns | falling | rising)";
const LOOP: &str = "  for each bit of open, lowest first:";
const SET: &str = "    set it; shift the diagonals";
const RESTORE: &str = "    restore the masks";

#[derive(Clone)]
pub struct BitmaskLesson {
    rules: Rc<Rules>,
    /// The board as the masks see it, which is larger if they are too wide.
    seen: Rc<Rules>,
    bitmask: Bitmask<u64>,
    /// `open` in each call that has placed a queen.
    opens: Vec<u64>,
}

impl BitmaskLesson {
    pub fn new(rules: Rc<Rules>) -> Self {
        let seen = match rules.mistake {
            Some(_) => Rules::new(&widened(&rules.board), None).into(),
            None => rules.clone(),
        };
        Self {
            bitmask: Bitmask::new(&seen.board).expect("an animation's board is small"),
            rules,
            seen,
            opens: Vec::new(),
        }
    }

    fn open(&self) -> u64 {
        self.bitmask.choices().0
    }

    fn looked(&self) -> Remark {
        let row = self.bitmask.columns().len();
        let open = self.choices();
        let found = match &open[..] {
            [] => return Remark::plain(format!("A dead end: no bit of row {row} is open.")),
            [_] => "1 open bit, for column".into(),
            _ => format!("{} open bits, for columns", open.len()),
        };
        Remark::plain(format!(
            "One expression tests all of row {row}. It has {found} {}.",
            listed(open, "and")
        ))
    }

    fn chosen(&self) -> Remark {
        let queen = last_square(self.bitmask.columns());
        let outcome = match queen.column < self.rules.size() {
            true => "so a queen goes there",
            false => "which is off the board, but a queen goes there",
        };
        Remark::about(
            queen,
            format!("The next open bit is {}, {outcome}.", place(queen)),
        )
    }

    /// A mask, with column 0 on the left as on the board.
    fn bits(&self, name: impl Into<String>, mask: u64, look_of_one: impl Fn(usize) -> Look) -> Row {
        let bit = |column| match mask >> column & 1 {
            0 => Tile::new(0, Look::Plain),
            _ => Tile::new(1, look_of_one(column)),
        };
        Row::new(name, (0..self.seen.size()).map(bit))
    }

    /// `open` of the call that the step belongs to, with the bits that its loop has passed.
    fn open_row(&self, event: Event) -> Option<(usize, Row)> {
        let row = self.bitmask.columns().len();
        let (row, open) = match event {
            Event::Choose(_) => (row - 1, self.opens[row - 1]),
            Event::Look | Event::DeadEnd | Event::Unchoose(_) => (row, self.open()),
            _ => return None,
        };
        let look = |column| match event {
            Event::Choose(taken) if column == taken => Look::Now,
            Event::Choose(taken) | Event::Unchoose(taken) if column <= taken => Look::Used,
            _ => Look::Set,
        };
        Some((row, self.bits(format!("open in row {row}"), open, look)))
    }

    fn frame(&self, event: Event, remark: Remark, lit: &[&'static str]) -> Frame {
        let masks = self.bitmask.attacked();
        let next = self.bitmask.columns().len();
        let mask = |name, mask| match next < self.rules.size() {
            true => self.bits(format!("{name} in row {next}"), mask, |_| Look::Set),
            false => self.bits(name, mask, |_| Look::Set),
        };
        let mut state = vec![
            mask("columns", masks.columns),
            mask("falling ╲", masks.falling),
            mask("rising ╱", masks.rising),
        ];
        if let Some((row, open)) = self.open_row(event) {
            let allowed = self.seen.allowed[row] as u64;
            let allowed = self.bits(format!("allowed in row {row}"), allowed, |_| Look::Set);
            state.extend([allowed, open]);
        }
        self.rules.frame(remark, self.bitmask.columns(), lit, state)
    }
}

/// The same marks on a board with one more column, and a row that the lesson never comes to.
fn widened(board: &Board) -> Board {
    let mut wide = Board::new(board.size() + 1).expect("an animation's board is small");
    let placed = board.placed().try_for_each(|square| wide.place(square));
    let blocked = board.blocked().try_for_each(|square| wide.block(square));
    placed.and(blocked).expect("they fitted the smaller board");
    wide
}

impl Problem for BitmaskLesson {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Undo = Masks<u64>;

    fn is_solution(&self) -> bool {
        self.bitmask.columns().len() == self.rules.size()
    }

    fn choices(&self) -> Vec<usize> {
        let bits = self.bitmask.choices().filter(|_| !self.is_solution());
        bits.map(|bit| bit.ilog2() as usize).collect()
    }

    fn choose(&mut self, column: usize) -> Masks<u64> {
        self.opens.push(self.open());
        self.bitmask.choose(1 << column)
    }

    fn unchoose(&mut self, before: Masks<u64>) {
        self.opens.pop();
        self.bitmask.unchoose(before);
    }
}

impl Lesson for BitmaskLesson {
    fn setup(&self) -> Setup {
        let mut code = Vec::from_iter(self.rules.mistake.map(|_| WIDE));
        code.extend([SEARCH, REPORT, OPEN, LOOP, SET, RECURSE, RESTORE]);
        self.rules.setup("bitmask", code)
    }

    fn label(&self, column: usize) -> String {
        column.to_string()
    }

    fn tell(&self, event: Event) -> Frame {
        let columns = self.bitmask.columns();
        match event {
            Event::Start => self.frame(event, self.rules.start(), &[SEARCH]),
            Event::Reject(_) => unreachable!("it only takes open bits"),
            Event::Look | Event::DeadEnd => self.frame(event, self.looked(), &[OPEN]),
            Event::Choose(_) => self.frame(event, self.chosen(), &[LOOP, SET]),
            Event::Solution => self.frame(event, Remark::reported(columns), &[REPORT]),
            Event::Unchoose(column) => {
                let square = next_square(columns, column);
                let sentence = taken_back(square);
                self.frame(event, Remark::about(square, sentence), &[RESTORE])
            }
        }
    }

    fn conclude(&self, tally: &Tally, _: Option<&Self>) -> Frame {
        self.frame(Event::Start, self.rules.conclusion(tally), &[])
    }

    fn obstacle(&self) -> Option<Frame> {
        self.rules.obstacle()
    }

    fn on_arrival(&self) -> Option<Event> {
        let event = if self.open() == 0 {
            Event::DeadEnd
        } else {
            Event::Look
        };
        (!self.is_solution()).then_some(event)
    }

    fn is_wrong(&self, event: Event) -> bool {
        match event {
            Event::Choose(column) => column == self.rules.size(),
            Event::Solution => {
                self.rules.mistake.is_some() && check(self.bitmask.columns()).is_err()
            }
            _ => false,
        }
    }

    fn tests(&self, tally: &Tally) -> Option<(usize, &'static str)> {
        Some((tally.of(Kind::Look) + tally.of(Kind::DeadEnd), "whole row"))
    }
}
