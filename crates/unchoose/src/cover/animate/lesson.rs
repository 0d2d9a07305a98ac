//! The lesson of Algorithm X: the items that are left, and why one of them is picked.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use serde_json::{Value, json};

use crate::Problem;
use crate::animation::live::phrases::verdict;
use crate::animation::live::{Event, Frame, Lesson, Look, Row, Setup, Tally, Tile};
use crate::cover::tuned::{Tuned, Undo};
use crate::cover::{Cover, bits};

const SEARCH: &str = "search():";
const REPORT: &str = "  if no item is left: report it";
const PICK: &str = "  take the item with the fewest ways";
const GIVE_UP: &str = "  if it has none: give up here";
const LOOP: &str = "  for each of its ways:";
const TAKE: &str = "    take it, and hide what clashes";
const RECURSE: &str = "    search()";
const TAKE_BACK: &str = "    take it back";

/// Only so many options are shown in a row.
const MOST_OPTIONS: usize = 40;
/// With more primary items than this, those that are done are left out.
const MOST_ITEMS: usize = 40;

#[derive(Clone)]
pub struct CoverLesson {
    cover: Rc<Cover<usize, String>>,
    names: Rc<[String]>,
    tuned: Tuned,
    undos: Vec<Undo>,
}

impl CoverLesson {
    pub fn new(cover: Cover<usize, String>, names: Vec<String>) -> Self {
        Self {
            tuned: Tuned::new(cover.matrix.clone()),
            cover: cover.into(),
            names: names.into(),
            undos: Vec::new(),
        }
    }

    fn picked(&self) -> usize {
        self.tuned.branch.expect("an item is open").item as usize
    }

    fn is_closer(&self, option: usize) -> bool {
        self.cover.matrix.is_closer(option)
    }

    fn entry(&self, (&item, colour): (&usize, Option<&String>)) -> String {
        let name = &self.names[item];
        colour.map_or(name.clone(), |colour| format!("{name}:{colour}"))
    }

    fn option(&self, option: usize) -> String {
        let entries = self.cover.option(option).map(|entry| self.entry(entry));
        format!("{option}: {}", Vec::from_iter(entries).join(" "))
    }

    /// In the order in which they were chosen.
    fn chosen(&self) -> Vec<usize> {
        let chosen = self.tuned.chosen.iter().map(|&option| option as usize);
        chosen.filter(|&option| !self.is_closer(option)).collect()
    }

    /// As many options as there is room for, up to the one at `focus`.
    fn tiles(&self, options: &[usize], focus: usize, look: impl Fn(usize) -> Look) -> Vec<Tile> {
        let shown = options
            .iter()
            .skip((focus + 1).saturating_sub(MOST_OPTIONS));
        let tile = |&option: &usize| Tile::new(self.option(option), look(option));
        let mut tiles = Vec::from_iter(shown.take(MOST_OPTIONS).map(tile));
        tiles.extend(Tile::others(options.len() - tiles.len()));
        tiles
    }

    fn items(&self, look_of_picked: Look) -> Row {
        let is_open = |item| bits::has(&self.tuned.node.open, item);
        let primaries = self.cover.primary().len();
        let tile = |item: usize| match is_open(item) {
            true => Tile::new(
                &self.names[item],
                look_of_picked.when(item == self.picked()),
            )
            .noted(self.tuned.degree_of(item)),
            false => Tile::new(&self.names[item], Look::Used),
        };
        let shown = (0..primaries).filter(|&item| primaries <= MOST_ITEMS || is_open(item));
        Row::new(
            "The primary items, each with its number of ways to go on",
            shown.map(tile),
        )
    }

    /// The items, and the options of the one that is picked.
    fn fork(&self, look_of_picked: Look, option: Option<(usize, Look)>) -> Value {
        let live = self.tuned.live_options(self.picked());
        let live = Vec::from_iter(live.filter(|&it| !self.is_closer(it)));
        let focus = option.and_then(|(option, _)| live.iter().position(|&it| it == option));
        let look = |it| option.map_or(Look::Plain, |(option, look)| look.when(it == option));
        let mut tiles = self.tiles(&live, focus.unwrap_or(0), look);
        tiles.extend(live.is_empty().then(|| Tile::new("none", Look::Empty)));
        let name = format!("The options left for {}", self.names[self.picked()]);
        Row::shelves(&[self.items(look_of_picked), Row::new(name, tiles)])
    }

    fn reason_to_pick(&self) -> String {
        let name = &self.names[self.picked()];
        let ways = self.tuned.degree();
        let others = || bits::members(&self.tuned.node.open).filter(|&item| item != self.picked());
        if ways == 1 {
            format!("{name} has only one way to go on.")
        } else if others().next().is_none() {
            format!("Only {name} is left, with {ways} ways to go on.")
        } else if others().any(|item| self.tuned.degree_of(item) == ways) {
            format!("{name} is the first item with the fewest ways to go on: {ways}.")
        } else {
            format!("{name} has the fewest ways to go on: {ways}.")
        }
    }

    /// A choice is shown where it was made, since that explains it.
    fn taken(&self, option: usize) -> (String, Value) {
        let mut before = self.clone();
        before.unchoose(());
        let action = match self.is_closer(option) {
            true => "Give it no more options.".into(),
            false => format!("Take option {}.", self.option(option)),
        };
        let sentence = format!("{} {action}", before.reason_to_pick());
        (sentence, before.fork(Look::Now, Some((option, Look::Now))))
    }

    fn dead_end(&self) -> String {
        let name = &self.names[self.picked()];
        match self
            .tuned
            .live_options(self.picked())
            .all(|it| self.is_closer(it))
        {
            true => format!("A dead end: no option is left for {name}."),
            false => format!("A dead end: too few options are left for {name}."),
        }
    }

    fn taken_back(&self, option: usize) -> String {
        match self.is_closer(option) {
            true => format!(
                "Everything without more options for {} has been tried.",
                self.names[self.picked()]
            ),
            false => {
                format!("Everything with option {option} has been tried here, so take it back.")
            }
        }
    }

    fn solution(&self) -> Value {
        let tiles = self
            .chosen()
            .into_iter()
            .map(|it| Tile::new(self.option(it), Look::Solution));
        Row::shelves(&[Row::new("The options of this solution", tiles)])
    }

    fn state(&self) -> Vec<Row> {
        let chosen = self.chosen();
        let mut rows = vec![Row::new(
            "chosen",
            self.tiles(&chosen, chosen.len().saturating_sub(1), |_| Look::Plain),
        )];
        if !self.cover.secondary().is_empty() {
            let entries = chosen.iter().flat_map(|&option| self.cover.option(option));
            let taken = BTreeSet::from_iter(
                entries.filter(|&(&item, _)| item >= self.cover.primary().len()),
            );
            rows.push(Row::new(
                "secondary",
                taken
                    .into_iter()
                    .map(|it| Tile::new(self.entry(it), Look::Set)),
            ));
        }
        rows
    }
}

impl Problem for CoverLesson {
    type Choice = usize;
    type Choices = Range<usize>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.tuned.is_solution()
    }

    fn choices(&self) -> Range<usize> {
        0..self.tuned.choices().len()
    }

    fn choose(&mut self, rank: usize) {
        self.undos.push(self.tuned.choose(rank as u32));
    }

    fn unchoose(&mut self, (): ()) {
        self.tuned
            .unchoose(self.undos.pop().expect("it was chosen"));
    }
}

impl Lesson for CoverLesson {
    fn setup(&self) -> Setup {
        Setup {
            code: vec![
                SEARCH, REPORT, PICK, GIVE_UP, LOOP, TAKE, RECURSE, TAKE_BACK,
            ],
            depth: self.cover.primary().len().min(12),
            view: "cover",
            scenery: json!({ "options": self.cover.options() }),
        }
    }

    /// An option, or the closer that stands for "no more".
    fn subject(&self, rank: usize) -> usize {
        let mut live = self.tuned.live_options(self.picked());
        live.nth(rank).expect("it has this choice")
    }

    fn label(&self, option: usize) -> String {
        if self.is_closer(option) {
            "–".into()
        } else {
            option.to_string()
        }
    }

    fn tell(&self, event: Event) -> Frame {
        let ((sentence, picture), lit) = match event {
            Event::Choose(option) => (self.taken(option), vec![TAKE]),
            Event::DeadEnd => ((self.dead_end(), self.fork(Look::Bad, None)), vec![GIVE_UP]),
            Event::Solution => {
                let sentence = "Every primary item is covered as often as it asks.";
                ((sentence.into(), self.solution()), vec![REPORT])
            }
            Event::Unchoose(option) => {
                let picture = self.fork(Look::Now, Some((option, Look::Used)));
                ((self.taken_back(option), picture), vec![TAKE_BACK])
            }
            _ => {
                let sentence = "Choose options that cover each primary item as often as it asks.";
                (
                    (sentence.into(), Row::shelves(&[self.items(Look::Plain)])),
                    vec![SEARCH],
                )
            }
        };
        let state = self.state();
        Frame {
            sentence,
            lit,
            state,
            picture,
        }
    }

    fn conclude(&self, tally: &Tally, first: Option<&Self>) -> Frame {
        let pointer = if tally.solutions() > 1 {
            " This is the first."
        } else {
            ""
        };
        Frame {
            sentence: verdict(tally.solutions()) + pointer,
            picture: first.map_or_else(|| Row::shelves(&[self.items(Look::Plain)]), Self::solution),
            ..Frame::default()
        }
    }

    fn on_arrival(&self) -> Option<Event> {
        (!self.is_solution() && self.tuned.degree() == 0).then_some(Event::DeadEnd)
    }
}
