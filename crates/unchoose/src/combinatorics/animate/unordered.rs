//! The lessons of [`Combine`] and [`Gather`], which take items from a start that only moves forward.

use super::{Keep, Shelf};
use crate::Problem;
use crate::animation::live::phrases::verdict;
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::combinatorics::{Combine, Gather};

const SEARCH: &str = "search(start):";
const REPORT_FILLED: &str = "  if every place is filled: report it";
const REPORT_ALLOWED: &str = "  if its size is allowed: report it";
const LOOP: &str = "  for each item from start on,";
const WHILE: &str = "  while a result can still be made:";
const APPEND: &str = "    append it";
const RECURSE: &str = "    search(it if not used up, else the next)";
const REMOVE: &str = "    remove it";

pub trait Forward: Problem<Choice = usize> + Clone {
    const IS_SUBSETS: bool;

    fn chosen(&self) -> &[usize];
    fn start(&self) -> usize;
}

impl Forward for Combine<'_, usize, Keep> {
    const IS_SUBSETS: bool = false;

    fn chosen(&self) -> &[usize] {
        self.chosen()
    }

    fn start(&self) -> usize {
        self.start
    }
}

impl Forward for Gather<'_, usize, Keep> {
    const IS_SUBSETS: bool = true;

    fn chosen(&self) -> &[usize] {
        self.chosen()
    }

    fn start(&self) -> usize {
        self.start.0
    }
}

#[derive(Clone)]
pub struct UnorderedLesson<'a, S> {
    pub shelf: &'a Shelf,
    pub search: S,
}

impl<S: Forward> UnorderedLesson<'_, S> {
    const REPORT: &'static str = if S::IS_SUBSETS {
        REPORT_ALLOWED
    } else {
        REPORT_FILLED
    };

    fn task(&self) -> String {
        let Shelf { fewest, most, .. } = *self.shelf;
        let task = match S::IS_SUBSETS {
            true if fewest == most => format!("Take {most} of the items."),
            true => format!("Take {fewest} to {most} of the items."),
            false => format!("Fill {} from the items.", self.shelf.places()),
        };
        format!("{task} Order doesn't count, so they are only taken from left to right.")
    }

    fn solved(&self) -> String {
        match self.search.chosen() {
            chosen if !S::IS_SUBSETS => self.shelf.filled(chosen),
            [] => "The empty set is a subset.".into(),
            chosen => format!("This is a subset: {}.", self.shelf.spell(chosen)),
        }
    }

    fn frame(&self, event: Event, sentence: String, lit: &[&'static str]) -> Frame {
        let chosen = self.search.chosen();
        let start = self.search.start();
        let left = |item| match item < start {
            true => 0,
            false => {
                self.shelf.supply.copies(item) - chosen.iter().filter(|&&it| it == item).count()
            }
        };
        let first = match self.shelf.labels.get(start) {
            Some(label) => Tile::new(label, Look::Plain),
            None => Tile::new("past the last item", Look::Empty),
        };
        Frame {
            sentence,
            lit: lit.into(),
            state: vec![Row::new("start", [first])],
            picture: self.shelf.picture(event, chosen, left),
        }
    }
}

impl<S: Forward> Problem for UnorderedLesson<'_, S> {
    type Choice = usize;
    type Choices = S::Choices;
    type Undo = S::Undo;

    fn is_solution(&self) -> bool {
        self.search.is_solution()
    }

    fn choices(&self) -> S::Choices {
        self.search.choices()
    }

    fn choose(&mut self, item: usize) -> S::Undo {
        self.search.choose(item)
    }

    fn unchoose(&mut self, undo: S::Undo) {
        self.search.unchoose(undo);
    }
}

impl<S: Forward> Lesson for UnorderedLesson<'_, S> {
    fn setup(&self) -> Setup {
        (self.shelf).setup(&[SEARCH, Self::REPORT, LOOP, WHILE, APPEND, RECURSE, REMOVE])
    }

    fn label(&self, item: usize) -> String {
        self.shelf.labels[item].clone()
    }

    fn tell(&self, event: Event) -> Frame {
        let chosen = self.search.chosen();
        let (sentence, line) = match event {
            Event::Choose(item) => (self.shelf.put(item, chosen.len() - 1), APPEND),
            Event::Solution => (self.solved(), Self::REPORT),
            Event::Unchoose(item) => (self.shelf.listed(chosen, item), REMOVE),
            _ => (self.task(), SEARCH),
        };
        self.frame(event, sentence, &[line])
    }

    fn conclude(&self, tally: &Tally, _: Option<&Self>) -> Frame {
        self.frame(Event::Start, verdict(tally.solutions()), &[])
    }

    fn obstacle(&self) -> Option<Frame> {
        self.shelf.obstacle()
    }
}
