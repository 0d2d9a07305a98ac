//! The playground as the page calls it: a request in JSON, and an answer in JSON.
//!
//! | `ask` | Also takes | Answers |
//! | --- | --- | --- |
//! | `open` | `input`, `mostSteps` | the setup of a new run, or the `refusal` of a field |
//! | `advance` | `steps` | the totals and new labels. The steps themselves are left as numbers |
//! | `frame` | `step` | the frame |
//! | `close` | | nothing |
//!
//! Each request has the number of its `run`, which the page chooses.

#[cfg(target_family = "wasm")]
mod exports;

use std::collections::HashMap;

use serde_json::{Value, json};
use unchoose::playground::{self, FieldError, Input, Run, Setup};

/// The searches that are open.
#[derive(Default)]
pub struct Desk {
    runs: HashMap<usize, Run>,
    /// The steps of the latest `advance`.
    pub codes: Vec<u32>,
}

impl Desk {
    /// It answers `null` if there is nothing to say.
    pub fn answer(&mut self, request: &[u8]) -> String {
        let request = serde_json::from_slice(request).unwrap_or_default();
        self.respond(&request).unwrap_or_default().to_string()
    }

    fn respond(&mut self, request: &Value) -> Option<Value> {
        let number = |name| Some(request[name].as_f64()? as usize);
        let run = number("run")?;
        match request["ask"].as_str()? {
            "open" => Some(self.open(run, &request["input"], number("mostSteps"))),
            "advance" => self.advance(run, number("steps")?),
            "frame" => Some(self.runs.get(&run)?.frame(number("step")?)?.to_json()),
            "close" => self.runs.remove(&run).map(|_| Value::Null),
            _ => None,
        }
    }

    fn open(&mut self, number: usize, fields: &Value, most_steps: Option<usize>) -> Value {
        let fields = fields.as_object().into_iter().flatten();
        let input = fields.fold(Input::default(), |input, (field, text)| {
            input.with(field, text.as_str().unwrap_or_default())
        });
        match playground::open(&input, most_steps) {
            Ok(run) => {
                let Setup {
                    code,
                    depth,
                    view,
                    scenery,
                } = run.setup();
                self.runs.insert(number, run);
                json!({ "code": code, "depth": depth, "view": view, "scenery": scenery })
            }
            Err(FieldError { field, message }) => {
                json!({ "refusal": { "field": field, "message": message } })
            }
        }
    }

    fn advance(&mut self, number: usize, steps: usize) -> Option<Value> {
        let run = self.runs.get_mut(&number)?;
        let progress = run.advance(steps);
        self.codes = progress.codes;
        Some(json!({
            "labels": progress.labels,
            "placements": run.placements(),
            "solutions": run.solutions(),
            "tests": run.tests(),
            "isOver": run.is_over(),
            "isCut": run.is_cut(),
        }))
    }
}
