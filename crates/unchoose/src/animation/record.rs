//! Records a search as a list of steps.
//!
//! Each step is one number: its [`Kind`] in the low two bits, and above them the number of its
//! [`Move`] in a table. Numbers are written seven bits at a time, low bits first.

use std::collections::{HashMap, VecDeque};

use serde_json::{Value, json};

use crate::{Control, Observer, Problem, Search};

#[derive(Clone, Copy)]
enum Kind {
    Choose,
    Reject,
    Solution,
    Unchoose,
}

/// A choice, a solution, or something that was turned down. The problem's view knows what `data`
/// means.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Move {
    label: String,
    data: Vec<usize>,
}

/// The candidates that a node turns down, each with the number of choices that come before it.
type Rejections = Vec<(usize, Move)>;

/// One search of a page.
pub(crate) struct Scene {
    /// What selects it in the page's address, such as `n=8`.
    pub keys: Vec<(&'static str, String)>,
    /// What its view needs to know.
    pub setup: Value,
    pub(super) moves: Value,
    pub(super) steps: Vec<u8>,
    /// The number of steps of each kind.
    pub(super) counts: [usize; 4],
    pub(super) is_cut: bool,
}

/// Names the moves of a search.
pub(super) struct Captions<'a, P: Problem> {
    pub chosen: &'a dyn Fn(&P, &P::Choice) -> Move,
    pub rejected: &'a dyn Fn(&P) -> Rejections,
    pub solved: &'a dyn Fn(&P) -> Move,
    pub pruned: &'a dyn Fn(&P) -> Move,
}

pub(super) struct Recorder<'a, P: Problem> {
    captions: Captions<'a, P>,
    scene: Scene,
    most_steps: usize,
    /// Is cancelled when the steps run out.
    control: Control,
    moves: HashMap<Move, usize>,
    /// For each node on the path, the choices made and the rejections still to come.
    pending: Vec<(usize, VecDeque<(usize, Move)>)>,
}

impl Move {
    pub fn new(label: impl ToString, data: impl Into<Vec<usize>>) -> Self {
        Self {
            label: label.to_string(),
            data: data.into(),
        }
    }
}

impl Scene {
    pub fn record<P: Problem>(
        problem: P,
        most_steps: usize,
        chosen: impl Fn(&P, &P::Choice) -> Move,
        rejected: impl Fn(&P) -> Rejections,
    ) -> Self {
        let unnamed = |_: &P| Move::new("", []);
        let captions = Captions {
            chosen: &chosen,
            rejected: &rejected,
            solved: &unnamed,
            pruned: &unnamed,
        };
        Self::record_run(problem, most_steps, captions, |search| _ = search.count())
    }

    /// Only a cut stops the search that `run` is given, and the scene knows of that.
    pub(super) fn record_run<'a, P: Problem>(
        problem: P,
        most_steps: usize,
        captions: Captions<'a, P>,
        run: impl FnOnce(&mut Search<P, Recorder<'a, P>>),
    ) -> Self {
        let scene = Self {
            keys: Vec::new(),
            setup: Value::Null,
            moves: Value::Null,
            steps: Vec::new(),
            counts: [0; 4],
            is_cut: false,
        };
        let control = Control::new();
        let recorder = Recorder {
            captions,
            scene,
            most_steps,
            control: control.clone(),
            moves: HashMap::new(),
            pending: Vec::new(),
        };
        let mut search = Search::new(problem).observe(recorder).control(&control);
        run(&mut search);
        let mut recorder = search.into_observer();
        recorder.reject_up_to(usize::MAX);
        let mut moves = Vec::from_iter(recorder.moves);
        moves.sort_unstable_by_key(|&(_, number)| number);
        Self {
            moves: moves
                .into_iter()
                .map(|(Move { label, data }, _)| json!([label, data]))
                .collect(),
            ..recorder.scene
        }
    }
}

impl<P: Problem> Recorder<'_, P> {
    fn push(&mut self, kind: Kind, step: Option<Move>) {
        if self.scene.counts.iter().sum::<usize>() == self.most_steps {
            self.scene.is_cut = true;
            return self.control.cancel();
        }
        let next = self.moves.len();
        let mut number =
            step.map_or(0, |step| *self.moves.entry(step).or_insert(next)) << 2 | kind as usize;
        while number >= 0x80 {
            self.scene.steps.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.scene.steps.push(number as u8);
        self.scene.counts[kind as usize] += 1;
    }

    /// Records the current node's rejections that come before the choice with this number.
    fn reject_up_to(&mut self, choice: usize) {
        while let Some((_, rejections)) = self.pending.last_mut()
            && rejections
                .front()
                .is_some_and(|&(before, _)| before <= choice)
        {
            let rejection = rejections.pop_front().map(|(_, rejection)| rejection);
            self.push(Kind::Reject, rejection);
        }
    }
}

impl<P: Problem> Observer<P> for Recorder<'_, P> {
    fn choosing(&mut self, problem: &P, choice: &P::Choice) {
        if let Some((made, _)) = self.pending.last_mut() {
            let number = std::mem::replace(made, *made + 1);
            self.reject_up_to(number);
        }
        self.push(Kind::Choose, Some((self.captions.chosen)(problem, choice)));
    }

    fn entered(&mut self, problem: &P) {
        self.pending
            .push((0, (self.captions.rejected)(problem).into()));
    }

    fn solved(&mut self, problem: &P) {
        self.push(Kind::Solution, Some((self.captions.solved)(problem)));
    }

    fn pruned(&mut self, problem: &P) {
        // Below a leaf there is nothing to cut.
        if problem.choices().into_iter().next().is_some() {
            self.push(Kind::Reject, Some((self.captions.pruned)(problem)));
        }
    }

    fn unchosen(&mut self, _: &P) {
        self.reject_up_to(usize::MAX);
        self.pending.pop();
        self.push(Kind::Unchoose, None);
    }
}
