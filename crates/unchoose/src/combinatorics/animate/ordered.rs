//! The lesson of [`Permute`], which may lack its undo.

use std::ops::Range;

use super::{Keep, Shelf, keep_all};
use crate::Problem;
use crate::animation::live::phrases::{mistaken_verdict, verdict};
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::combinatorics::{Ordered, Permute, Selections};

const SEARCH: &str = "search():";
const REPORT: &str = "  if every place is filled: report it";
const LOOP: &str = "  for each item:";
const SKIP: &str = "    if it has no use left: skip it";
const APPEND: &str = "    append it, and count one use off";
const RECURSE: &str = "    search()";
const GIVE_BACK: &str = "    remove it, and give the use back";
const KEEP: &str = "    remove it, no more  ← the mistake";

#[derive(Clone)]
pub struct OrderedLesson<'a> {
    pub shelf: &'a Shelf,
    pub numbers: &'a Selections<usize, Ordered>,
    pub permute: Permute<'a, usize, Keep>,
    pub lacks_undo: bool,
}

impl OrderedLesson<'_> {
    fn undo_line(&self) -> &'static str {
        if self.lacks_undo { KEEP } else { GIVE_BACK }
    }

    /// Whether the result so far holds every copy of an item, whatever the counts say.
    fn holds_all_of(&self, item: usize) -> bool {
        let held = self.permute.chosen().iter().filter(|&&it| it == item);
        held.count() == self.shelf.supply.copies(item)
    }

    fn sentence(&self, event: Event) -> String {
        let chosen = self.permute.chosen();
        let name = |item| self.shelf.spell(&[item]);
        match event {
            Event::Choose(item) => self.shelf.put(item, chosen.len() - 1),
            Event::Reject(item) if self.is_wrong(event) => format!(
                "{} is skipped as used up. In truth it is free: its use was never given back.",
                name(item)
            ),
            Event::Reject(item) => format!("{} is used up, so skip it.", name(item)),
            Event::Solution => self.shelf.filled(chosen),
            Event::Unchoose(item) if self.lacks_undo => {
                format!(
                    "{} is taken back, but its use isn't given back.",
                    name(item)
                )
            }
            Event::Unchoose(item) => self.shelf.listed(chosen, item),
            _ => format!(
                "Fill {} from the items. Each order counts.",
                self.shelf.places()
            ),
        }
    }

    fn frame(&self, event: Event, sentence: String, lit: &[&'static str]) -> Frame {
        let left = self.permute.uses_left();
        let uses = |(item, label): (usize, &String)| {
            let look = match event {
                Event::Choose(it) => Look::Now.when(it == item),
                Event::Reject(it) => Look::Bad.when(it == item),
                _ => Look::Plain,
            };
            match self.shelf.is_endless() {
                true => Tile::new(label, look).noted("∞"),
                false => Tile::new(label, look).noted(left[item]),
            }
        };
        Frame {
            sentence,
            lit: lit.into(),
            state: vec![Row::new(
                "uses left",
                self.shelf.labels.iter().enumerate().map(uses),
            )],
            picture: (self.shelf).picture(event, self.permute.chosen(), |item| left[item]),
        }
    }
}

impl Problem for OrderedLesson<'_> {
    type Choice = usize;
    type Choices = Range<usize>;
    type Undo = usize;

    fn is_solution(&self) -> bool {
        self.permute.is_solution()
    }

    fn choices(&self) -> Range<usize> {
        match self.is_solution() {
            true => 0..0,
            false => 0..self.shelf.labels.len(),
        }
    }

    fn choose(&mut self, item: usize) -> usize {
        let earlier = &self.permute.uses_left()[..item];
        let among_unused = earlier.iter().filter(|&&left| left > 0).count();
        self.permute.choose(among_unused)
    }

    fn unchoose(&mut self, item: usize) {
        match self.lacks_undo {
            true => self.permute.drop_last(),
            false => self.permute.unchoose(item),
        }
    }
}

impl Lesson for OrderedLesson<'_> {
    fn setup(&self) -> Setup {
        (self.shelf).setup(&[
            SEARCH,
            REPORT,
            LOOP,
            SKIP,
            APPEND,
            RECURSE,
            self.undo_line(),
        ])
    }

    fn label(&self, item: usize) -> String {
        self.shelf.labels[item].clone()
    }

    fn tell(&self, event: Event) -> Frame {
        let line = match event {
            Event::Choose(_) => APPEND,
            Event::Reject(_) => SKIP,
            Event::Solution => REPORT,
            Event::Unchoose(_) => self.undo_line(),
            _ => SEARCH,
        };
        self.frame(event, self.sentence(event), &[line])
    }

    fn conclude(&self, tally: &Tally, _: Option<&Self>) -> Frame {
        let sentence = match self.lacks_undo {
            true => mistaken_verdict(tally, Permute::new(self.numbers, keep_all)),
            false => verdict(tally.solutions()),
        };
        self.frame(Event::Start, sentence, &[])
    }

    fn obstacle(&self) -> Option<Frame> {
        self.shelf.obstacle()
    }

    fn skips(&self, item: usize) -> bool {
        self.permute.uses_left()[item] == 0
    }

    fn is_wrong(&self, event: Event) -> bool {
        self.lacks_undo && matches!(event, Event::Reject(item) if !self.holds_all_of(item))
    }

    fn lacks_undo(&self) -> bool {
        self.lacks_undo && !self.shelf.is_endless()
    }
}
