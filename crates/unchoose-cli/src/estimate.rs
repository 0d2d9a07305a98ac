//! What `--estimate` prints.

use serde_json::{Value, json};
use unchoose::Forecast;

use crate::failure::Failure;
use crate::run::Run;
use crate::{human, output};

pub struct Report {
    pub forecast: Forecast,
    /// What the time is for, such as "2 threads".
    pub hardware: String,
}

impl Report {
    pub fn on_threads(forecast: Forecast, run: &Run) -> Self {
        Self {
            forecast,
            hardware: human::threads(run.threads),
        }
    }

    pub fn print(&self, run: &Run, as_json: bool) -> Result<(), Failure> {
        output::answer(run, self.text(as_json))?;
        run.stats(&[("samples", &self.forecast.samples)]);
        Ok(())
    }

    pub fn text(&self, as_json: bool) -> String {
        if as_json {
            self.json().to_string()
        } else {
            self.prose()
        }
    }

    fn json(&self) -> Value {
        let Forecast {
            solutions,
            nodes,
            seconds,
            ..
        } = self.forecast;
        let mut report = json!({ "hardware": self.hardware });
        let nodes = nodes.map(|nodes| ("nodes", nodes));
        for (name, figure) in [("solutions", solutions), ("seconds", seconds)]
            .into_iter()
            .chain(nodes)
        {
            report[name] = figure.value.into();
            report[format!("{name}_error")] = figure.error.into();
        }
        report
    }

    fn prose(&self) -> String {
        let Forecast {
            solutions,
            nodes,
            seconds,
            ..
        } = self.forecast;
        let nodes = nodes.map_or(String::new(), |nodes| format!("nodes: {nodes}\n"));
        if seconds.value.is_infinite() {
            return format!("solutions: {solutions}\n{nodes}time: too long to say");
        }
        let time = human::time(seconds.value);
        let doubt = if seconds.is_reliable() {
            ""
        } else {
            ", or perhaps much longer"
        };
        format!(
            "solutions: {solutions}\n{nodes}time: about {time} on {}{doubt}",
            self.hardware
        )
    }
}
