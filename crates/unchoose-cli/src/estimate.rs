//! What `--estimate` prints.

use serde_json::{Value, json};
use unchoose::{Estimate, Figure};

use crate::failure::Failure;
use crate::output;
use crate::run::Run;

pub struct Report {
    pub solutions: Figure,
    pub nodes: Option<Figure>,
    pub seconds: Figure,
    /// What the time is for, such as "2 threads".
    pub hardware: String,
}

impl Report {
    /// An estimate for one thread, spread over those of this run.
    pub fn of_search(estimate: Estimate, run: &Run) -> Self {
        let seconds = estimate.seconds.times(1.0 / run.threads.min(unchoose::all_cores()) as f64);
        Self { solutions: estimate.solutions, nodes: Some(estimate.nodes), seconds, hardware: threads(run.threads) }
    }

    pub fn print(&self, run: &Run, as_json: bool) -> Result<(), Failure> {
        output::answer(run, if as_json { self.json().to_string() } else { self.text() })
    }

    pub fn json(&self) -> Value {
        let mut report = json!({ "hardware": self.hardware });
        for (name, figure) in
            [("solutions", Some(self.solutions)), ("nodes", self.nodes), ("seconds", Some(self.seconds))]
        {
            if let Some(figure) = figure {
                report[name] = figure.value.into();
                report[format!("{name}_error")] = figure.error.into();
            }
        }
        report
    }

    pub fn text(&self) -> String {
        let Self { solutions, nodes, seconds, hardware } = self;
        let none_met = if solutions.value == 0.0 && nodes.is_some() { " met by random probes" } else { "" };
        let nodes = nodes.map_or(String::new(), |nodes| format!("nodes: {nodes}\n"));
        let time = time(seconds.value);
        format!("solutions: {solutions}{none_met}\n{nodes}time: about {time} on {hardware}")
    }
}

pub fn threads(threads: usize) -> String {
    format!("{threads} thread{}", if threads == 1 { "" } else { "s" })
}

/// A time in the unit that suits it. Estimates go far past what a `Duration` holds.
pub fn time(seconds: f64) -> String {
    const UNITS: [(f64, &str); 5] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "min"), (1.0, "s")];
    let (unit, name) = UNITS.into_iter().find(|&(unit, _)| seconds >= 2.0 * unit).unwrap_or((1.0, "s"));
    match seconds / unit {
        amount @ ..0.1 => format!("{amount:.3} {name}"),
        amount @ ..10.0 => format!("{amount:.1} {name}"),
        amount @ ..1e6 => format!("{amount:.0} {name}"),
        amount => format!("{amount:.1e} {name}"),
    }
}
