//! The lesson of [`Sets`], which may lack its undo, or have one key for both diagonals.

use std::ops::Range;
use std::rc::Rc;

use super::Mistake;
use super::keys::{Set, signed};
use super::remark::{Remark, attacker, is_attacked, taken_back};
use super::rules::{RECURSE, REPORT, Rules, SEARCH, SKIP_RULED_OUT};
use super::rules::{attack_on, last_square, next_square, queens};
use crate::animation::Kind;
use crate::animation::live::phrases::{capitalised, place};
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::queens::{Attack, Queens, Sets, check};
use crate::{Problem, Square};

const LOOP: &str = "  for each col:";
const ONE_KEY: &str = "    keys = col, |row − col|  ← the mistake";
const SKIP: &str = "    if a set has its key: skip it";
const ADD: &str = "    add its keys to the sets";
const REMOVE: &str = "    remove its keys";
const KEEP: &str = "    (its keys stay)  ← the mistake";

#[derive(Clone)]
pub struct SetsLesson {
    rules: Rc<Rules>,
    sets: Sets,
}

impl SetsLesson {
    pub fn new(rules: Rc<Rules>) -> Self {
        let sets = Sets::new(&rules.board);
        Self { rules, sets }
    }

    fn has_one_key(&self) -> bool {
        self.rules.mistake == Some(Mistake::OneDiagonalKey)
    }

    fn kinds(&self) -> &'static [Set] {
        if self.has_one_key() {
            &[Set::Columns, Set::Distances]
        } else {
            &[Set::Columns, Set::Differences, Set::Sums]
        }
    }

    fn undo_line(&self) -> &'static str {
        if self.lacks_undo() { KEEP } else { REMOVE }
    }

    /// The first set that has the square's key.
    fn objector(&self, square: Square) -> Option<Set> {
        let has_key = |set: &Set| set.has_key_of(square, &self.sets);
        self.kinds().iter().copied().find(has_key)
    }

    fn chosen(&self) -> Remark {
        let queen = last_square(self.sets.columns());
        match attack_on(self.sets.columns(), queen) {
            None => {
                let name = capitalised(place(queen));
                Remark::about(queen, format!("{name} is safe, so a queen goes there."))
            }
            Some(attack) => {
                let attacked = is_attacked(attack, queen);
                let sentence = format!("No set has its key, so a queen is placed. But {attacked}.");
                Remark::about(queen, sentence).by(attack.first)
            }
        }
    }

    fn rejected(&self, square: Square, set: Set) -> Remark {
        let columns = self.sets.columns();
        let key = set.key(square);
        let has = format!("“{}” has {}", set.name(), signed(key));
        let holder = queens(columns).find(|&queen| set.key(queen) == key);
        if let Some(attack) = holder.and_then(|queen| Attack::between(queen, square)) {
            let sentence = format!("{}: {has}.", capitalised(is_attacked(attack, square)));
            return Remark::about(square, sentence).by(attacker(attack, square));
        }
        let source = match holder {
            Some(queen) => format!(
                "from the queen in {}, which shares no line with it",
                place(queen)
            ),
            None => "left by a queen that is gone".into(),
        };
        let truth = match attack_on(columns, square) {
            Some(_) => "By luck, another queen does attack it.",
            None => "In truth the square is safe.",
        };
        let name = capitalised(place(square));
        Remark::about(
            square,
            format!("{name} is skipped since {has}, {source}. {truth}"),
        )
    }

    fn unchosen(&self, square: Square) -> Remark {
        let sentence = if self.lacks_undo() {
            format!(
                "The queen in {} is taken back, but its keys stay in the sets.",
                place(square)
            )
        } else {
            taken_back(square)
        };
        Remark::about(square, sentence)
    }

    fn frame(&self, event: Event, remark: Remark, lit: &[&'static str]) -> Frame {
        let look = |set: Set, key| match (event, remark.square) {
            (_, Some(square)) if set.key(square) != key => Look::Plain,
            (Event::Choose(_), _) => Look::Now,
            (Event::Reject(_), Some(square)) if lit == [SKIP] => {
                Look::Bad.when(self.objector(square) == Some(set))
            }
            (Event::Unchoose(_), _) => Look::Bad,
            _ => Look::Plain,
        };
        let row_of = |&set: &Set| {
            let keys = set.keys_in(&self.sets).into_iter();
            Row::new(
                set.name(),
                keys.map(|key| Tile::new(signed(key), look(set, key))),
            )
        };
        let mut state = Vec::from_iter(self.kinds().iter().map(row_of));
        let columns = self.sets.columns();
        let row = remark.square.map_or(columns.len(), |square| square.row);
        state.extend(self.rules.allowed_row(row, event));
        self.rules.frame(remark, columns, lit, state)
    }
}

impl Problem for SetsLesson {
    type Choice = usize;
    type Choices = Range<usize>;
    type Undo = usize;

    fn is_solution(&self) -> bool {
        self.sets.is_solution()
    }

    fn choices(&self) -> Range<usize> {
        match self.is_solution() {
            true => 0..0,
            false => 0..self.rules.size(),
        }
    }

    fn choose(&mut self, column: usize) -> usize {
        if !self.has_one_key() {
            return self.sets.choose(column);
        }
        let square = next_square(self.sets.columns(), column);
        self.sets.used_columns.insert(column);
        self.sets
            .used_differences
            .insert(Set::Distances.key(square));
        self.sets.columns.push(column);
        column
    }

    fn unchoose(&mut self, column: usize) {
        match self.rules.mistake {
            Some(Mistake::MissingUndo) => _ = self.sets.columns.pop(),
            Some(Mistake::OneDiagonalKey) => {
                let square = last_square(self.sets.columns());
                self.sets.columns.pop();
                self.sets.used_columns.remove(&column);
                self.sets
                    .used_differences
                    .remove(&Set::Distances.key(square));
            }
            _ => self.sets.unchoose(column),
        }
    }
}

impl Lesson for SetsLesson {
    fn setup(&self) -> Setup {
        let mut code = vec![SEARCH, REPORT, LOOP, SKIP_RULED_OUT];
        code.extend(self.has_one_key().then_some(ONE_KEY));
        code.extend([SKIP, ADD, RECURSE, self.undo_line()]);
        self.rules.setup("sets", code)
    }

    fn label(&self, column: usize) -> String {
        column.to_string()
    }

    fn tell(&self, event: Event) -> Frame {
        let columns = self.sets.columns();
        let (remark, line) = match event {
            Event::Start => (self.rules.start(), SEARCH),
            Event::Look | Event::DeadEnd => unreachable!("it only tests single squares"),
            Event::Choose(_) => (self.chosen(), ADD),
            Event::Reject(column) => {
                let square = next_square(columns, column);
                match self.objector(square).filter(|_| self.rules.allows(square)) {
                    Some(set) => (self.rejected(square, set), SKIP),
                    None => (self.rules.ruling(square), SKIP_RULED_OUT),
                }
            }
            Event::Solution => (Remark::reported(columns), REPORT),
            Event::Unchoose(column) => (
                self.unchosen(next_square(columns, column)),
                self.undo_line(),
            ),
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
        let square = next_square(self.sets.columns(), column);
        let is_safe = || match self.has_one_key() {
            true => self.objector(square).is_none(),
            false => self.sets.is_safe(square.row, column),
        };
        !(self.rules.allows(square) && is_safe())
    }

    fn is_wrong(&self, event: Event) -> bool {
        let columns = self.sets.columns();
        match event {
            _ if self.rules.mistake.is_none() => false,
            Event::Choose(_) => attack_on(columns, last_square(columns)).is_some(),
            Event::Reject(column) => {
                let square = next_square(columns, column);
                self.rules.allows(square) && attack_on(columns, square).is_none()
            }
            Event::Solution => check(columns).is_err(),
            _ => false,
        }
    }

    fn lacks_undo(&self) -> bool {
        self.rules.mistake == Some(Mistake::MissingUndo)
    }

    fn tests(&self, tally: &Tally) -> Option<(usize, &'static str)> {
        Some((tally.of(Kind::Reject) + tally.of(Kind::Choose), "square"))
    }
}
