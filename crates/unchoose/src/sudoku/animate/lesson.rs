//! The lesson of [`Sudoku`].

use std::rc::Rc;

use serde_json::{Value, json};

use super::reasons::Reasons;
use crate::Problem;
use crate::animation::live::phrases::{capitalised, counted, place, verdict};
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::sudoku::problem::Branch;
use crate::sudoku::{Clash, Grid, Sudoku};

const SEARCH: &str = "search():";
const REPORT: &str = "  if the grid is full: report it";
const CELL: &str = "  take a cell with the fewest candidates";
const SEVERAL: &str = "  if it has several, prefer:";
const DIGIT: &str = "    a digit with fewer places (up to two)";
const CROWDED: &str = "    three digits that share two places";
const GIVE_UP: &str = "  if that leaves no choice: give up here";
const LOOP: &str = "  for each of its choices:";
const WRITE: &str = "    write the digit";
const RECURSE: &str = "    search()";
const ERASE: &str = "    erase it";

/// A choice is its cell times this, plus its digit.
const DIGITS_A_CELL: usize = 32;

#[derive(Clone)]
pub struct SudokuLesson {
    puzzle: Rc<Grid>,
    sudoku: Sudoku,
    /// One for each node of the path.
    forks: Vec<Rc<Fork>>,
    path: Vec<(usize, u8)>,
}

/// What the solver has picked at one node.
pub struct Fork {
    pub branch: Option<Branch>,
    pub choices: Vec<(usize, u8)>,
}

impl Fork {
    fn of(sudoku: &Sudoku) -> Rc<Self> {
        let branch = sudoku.branch();
        let choices = branch.map_or(Vec::new(), |branch| sudoku.choices_of(branch));
        Self { branch, choices }.into()
    }

    fn line(&self) -> &'static str {
        match self.branch {
            Some(Branch::Digit { .. }) => DIGIT,
            Some(Branch::Crowded { .. }) => CROWDED,
            _ => CELL,
        }
    }

    fn unit(&self) -> Option<usize> {
        match self.branch? {
            Branch::Cell(_) => None,
            Branch::Digit { unit, .. } | Branch::Crowded { unit, .. } => Some(unit),
        }
    }
}

impl SudokuLesson {
    pub fn new(puzzle: &Grid) -> Self {
        let sudoku = Sudoku::new(puzzle);
        Self {
            puzzle: puzzle.clone().into(),
            forks: vec![Fork::of(&sudoku)],
            sudoku,
            path: Vec::new(),
        }
    }

    fn fork(&self) -> &Fork {
        &self.forks[self.path.len()]
    }

    fn has_pencilmarks(&self) -> bool {
        let all = self.puzzle.size().all_digits();
        let mut cells = self.puzzle.digits().iter().enumerate();
        cells.any(|(cell, &digit)| digit == 0 && self.puzzle.allowed(cell) != all)
    }

    fn reasons(&self) -> Reasons<'_> {
        Reasons(&self.puzzle)
    }

    /// `marked` are the cells that the sentence speaks of, and `unit` their row, column or box.
    fn picture(&self, marked: &[usize], unit: Option<usize>) -> Value {
        let cells = 0..self.puzzle.digits().len();
        let is_in_unit = |&cell: &usize| {
            unit.is_some_and(|unit| self.puzzle.size().units_of(cell).contains(&unit))
        };
        json!({
            "cells": self.sudoku.grid().to_string(),
            "candidates": Vec::from_iter(cells.clone().map(|cell| self.sudoku.candidates(cell))),
            "marked": marked,
            "unit": Vec::from_iter(cells.filter(is_in_unit)),
        })
    }

    /// The choices that stand, and had others beside them.
    fn guesses(&self) -> Row {
        let made = self.path.iter().zip(&self.forks);
        let guesses = made.filter(|(_, fork)| fork.choices.len() > 1);
        let tile = |(&(cell, digit), _)| {
            let reasons = self.reasons();
            Tile::new(
                format!("{} at {}", reasons.symbol(digit), reasons.square(cell)),
                Look::Plain,
            )
        };
        Row::new("guesses", guesses.map(tile))
    }
}

fn decoded(choice: usize) -> (usize, u8) {
    (choice / DIGITS_A_CELL, (choice % DIGITS_A_CELL) as u8)
}

impl Problem for SudokuLesson {
    type Choice = usize;
    type Choices = Vec<usize>;
    type Undo = (usize, u8);

    fn is_solution(&self) -> bool {
        self.sudoku.is_solution()
    }

    fn choices(&self) -> Vec<usize> {
        let encoded = |&(cell, digit): &(usize, u8)| cell * DIGITS_A_CELL + usize::from(digit);
        self.fork().choices.iter().map(encoded).collect()
    }

    fn choose(&mut self, choice: usize) -> (usize, u8) {
        let undo = self.sudoku.choose(decoded(choice));
        self.path.push(decoded(choice));
        self.forks.push(Fork::of(&self.sudoku));
        undo
    }

    fn unchoose(&mut self, undo: (usize, u8)) {
        self.sudoku.unchoose(undo);
        self.path.pop();
        self.forks.pop();
    }
}

impl Lesson for SudokuLesson {
    fn setup(&self) -> Setup {
        Setup {
            code: vec![
                SEARCH, REPORT, CELL, SEVERAL, DIGIT, CROWDED, GIVE_UP, LOOP, WRITE, RECURSE, ERASE,
            ],
            depth: self
                .puzzle
                .digits()
                .iter()
                .filter(|&&digit| digit == 0)
                .count(),
            view: "sudoku",
            scenery: json!({
                "givens": self.puzzle.to_string(),
                "symbols": String::from_utf8_lossy(self.puzzle.symbols()),
                "box": self.puzzle.box_shape(),
                "hasPencilmarks": self.has_pencilmarks(),
                "digitsACell": DIGITS_A_CELL,
            }),
        }
    }

    fn label(&self, choice: usize) -> String {
        self.reasons().symbol(decoded(choice).1).into()
    }

    fn tell(&self, event: Event) -> Frame {
        let reasons = self.reasons();
        let (sentence, lit, picture) = match event {
            Event::Choose(choice) => {
                let fork = &self.forks[self.path.len() - 1];
                let choice = decoded(choice);
                let is_first = fork.choices[0] == choice;
                let lit = if is_first {
                    vec![fork.line(), WRITE]
                } else {
                    vec![LOOP, WRITE]
                };
                (
                    reasons.chosen(fork, choice),
                    lit,
                    self.picture(&[choice.0], fork.unit()),
                )
            }
            Event::DeadEnd => {
                let fork = self.fork();
                let marked = match fork.branch {
                    Some(Branch::Cell(cell)) => vec![cell],
                    _ => Vec::new(),
                };
                let picture = self.picture(&marked, fork.unit());
                (reasons.dead_end(fork), vec![fork.line(), GIVE_UP], picture)
            }
            Event::Solution => {
                let sentence = "The grid is full. The search goes on, to see whether there is another solution.";
                (sentence.into(), vec![REPORT], self.picture(&[], None))
            }
            Event::Unchoose(choice) => {
                let (cell, digit) = decoded(choice);
                (
                    reasons.erased(cell, digit),
                    vec![ERASE],
                    self.picture(&[cell], None),
                )
            }
            _ => {
                let sentence =
                    "Fill the grid so that each row, column and box has every digit once.";
                (sentence.into(), vec![SEARCH], self.picture(&[], None))
            }
        };
        let state = vec![self.guesses()];
        Frame {
            sentence,
            lit,
            state,
            picture,
        }
    }

    fn conclude(&self, tally: &Tally, first: Option<&Self>) -> Frame {
        let sentence = match tally.solutions() {
            0 => verdict(0),
            1 => "Every choice has been tried: this is the only solution.".into(),
            all => format!(
                "Every choice has been tried: the puzzle has {}, and this is the first.",
                counted(all, "solution")
            ),
        };
        Frame {
            sentence,
            picture: first.unwrap_or(self).picture(&[], None),
            ..Frame::default()
        }
    }

    fn obstacle(&self) -> Option<Frame> {
        let Clash {
            first,
            second,
            symbol,
        } = self.puzzle.clash()?;
        let marked = [first, second].map(|it| it.row * self.puzzle.side() + it.column);
        let [units, others] = marked.map(|cell| self.puzzle.size().units_of(cell));
        let unit = units.into_iter().find(|unit| others.contains(unit))?;
        Some(Frame {
            sentence: format!(
                "{} has {symbol} twice, in {} and in {}. So there is no solution.",
                capitalised(self.reasons().unit(unit)),
                place(first),
                place(second)
            ),
            picture: self.picture(&marked, Some(unit)),
            ..Frame::default()
        })
    }

    fn on_arrival(&self) -> Option<Event> {
        (!self.is_solution() && self.fork().choices.is_empty()).then_some(Event::DeadEnd)
    }
}
