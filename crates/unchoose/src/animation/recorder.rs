//! Records a search as a list of steps. The subject of each is a *note*: what the step is about, and
//! the problem's state after it.

use std::collections::HashMap;
use std::hash::Hash;

use super::Kind;
use crate::{Control, Observer, Problem, Search};

/// The page stays small enough for a browser to open.
const MOST_TEXT_BYTES: usize = 32_000_000;

type Label<'a, P> = dyn Fn(&P, &<P as Problem>::Choice) -> String + 'a;
type Describe<'a, P> = dyn Fn(&P) -> String + 'a;

pub(super) struct Captions<'a, P: Problem> {
    pub label: Box<Label<'a, P>>,
    pub state: Box<Describe<'a, P>>,
}

pub(super) struct Trace {
    pub texts: Vec<String>,
    /// Each is two numbers of texts.
    pub notes: Vec<[usize; 2]>,
    /// The state before the first step.
    pub start: usize,
    pub codes: Vec<u32>,
    pub is_cut: bool,
}

/// Gives equal values one number.
struct Table<T>(HashMap<T, usize>);

pub(super) struct Recorder<'a, P: Problem> {
    captions: Captions<'a, P>,
    cost: &'a Describe<'a, P>,
    bound: &'a Describe<'a, P>,
    most_steps: usize,
    /// Is cancelled when the trace is cut.
    control: Control,
    texts: Table<String>,
    text_bytes: usize,
    notes: Table<[usize; 2]>,
    codes: Vec<u32>,
    /// The label of the choice that is being made.
    label: Option<String>,
    start: usize,
    state: usize,
    /// Whether the latest node has had no solution, cut or choice so far.
    is_barren: bool,
}

impl<T: Eq + Hash> Table<T> {
    fn number(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    fn into_values(self) -> Vec<T> {
        let mut entries = Vec::from_iter(self.0);
        entries.sort_unstable_by_key(|&(_, number)| number);
        entries.into_iter().map(|(value, _)| value).collect()
    }
}

impl<'a, P: Problem> Recorder<'a, P> {
    pub fn new(
        captions: Captions<'a, P>,
        most_steps: usize,
        cost: &'a Describe<'a, P>,
        bound: &'a Describe<'a, P>,
    ) -> Self {
        Self {
            captions,
            cost,
            bound,
            most_steps,
            control: Control::new(),
            texts: Table(HashMap::new()),
            text_bytes: 0,
            notes: Table(HashMap::new()),
            codes: Vec::new(),
            label: None,
            start: 0,
            state: 0,
            is_barren: false,
        }
    }

    /// Only a cut stops the search that `run` is given, and the trace knows of that.
    pub fn record(self, problem: P, run: impl FnOnce(&mut Search<P, Self>)) -> Trace {
        let control = self.control.clone();
        let mut search = Search::new(problem).observe(self).control(&control);
        run(&mut search);
        let mut recorder = search.into_observer();
        recorder.note_a_dead_end();
        recorder.push(Kind::End, String::new());
        Trace {
            is_cut: recorder.is_cut(),
            texts: recorder.texts.into_values(),
            notes: recorder.notes.into_values(),
            start: recorder.start,
            codes: recorder.codes,
        }
    }

    fn is_cut(&self) -> bool {
        self.control.check().is_err()
    }

    fn push(&mut self, kind: Kind, about: String) {
        let is_full = self.codes.len() == self.most_steps || self.text_bytes > MOST_TEXT_BYTES;
        if is_full && kind != Kind::End {
            self.control.cancel();
        }
        if !self.is_cut() {
            let note = [self.text(about), self.state];
            self.codes.push(kind.code(self.notes.number(note), false));
        }
    }

    fn text(&mut self, text: String) -> usize {
        if !self.texts.0.contains_key(&text) {
            self.text_bytes += text.len();
        }
        self.texts.number(text)
    }

    fn read_state(&mut self, problem: &P) {
        if !self.is_cut() {
            self.state = self.text((self.captions.state)(problem));
        }
    }

    fn note_a_dead_end(&mut self) {
        if std::mem::take(&mut self.is_barren) {
            self.push(Kind::DeadEnd, String::new());
        }
    }
}

impl<P: Problem> Observer<P> for Recorder<'_, P> {
    fn choosing(&mut self, problem: &P, choice: &P::Choice) {
        self.label = Some((self.captions.label)(problem, choice));
    }

    fn entered(&mut self, problem: &P) {
        self.read_state(problem);
        self.is_barren = true;
        match self.label.take() {
            Some(label) => self.push(Kind::Choose, label),
            None => self.start = self.state,
        }
    }

    fn solved(&mut self, problem: &P) {
        self.is_barren = false;
        self.push(Kind::Solution, (self.cost)(problem));
    }

    fn pruned(&mut self, problem: &P) {
        // Below a leaf there is nothing to cut.
        if problem.choices().into_iter().next().is_some() {
            self.is_barren = false;
            self.push(Kind::Cut, (self.bound)(problem));
        }
    }

    fn unchosen(&mut self, problem: &P) {
        self.note_a_dead_end();
        self.read_state(problem);
        self.push(Kind::Unchoose, String::new());
    }
}
