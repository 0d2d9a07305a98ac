use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{Kind, Step, open, steps};

const PRIMARY: usize = 5;
const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "x", "y"];

/// Algorithm X on sets, which checks a step of the page at each of its own.
struct Knuth {
    options: Vec<BTreeSet<usize>>,
    chosen: Vec<usize>,
    solutions: usize,
    steps: std::vec::IntoIter<Step>,
}

fn shelf(step: &Step, row: usize, part: &str) -> Vec<Value> {
    let tiles = step.frame.picture["shelves"][row]["tiles"]
        .as_array()
        .unwrap();
    tiles.iter().map(|tile| tile[part].clone()).collect()
}

impl Knuth {
    fn text(&self, option: usize) -> String {
        format!(
            "{option}: {}",
            self.options[option].iter().map(|&it| NAMES[it]).join(" ")
        )
    }

    fn next(&mut self, kind: Kind, line: &str) -> Step {
        let step = self.steps.next().unwrap().is(kind, &[line]);
        assert_eq!(
            step.row("chosen"),
            Vec::from_iter(self.chosen.iter().map(|&it| self.text(it)))
        );
        let taken = self
            .chosen
            .iter()
            .flat_map(|&it| &self.options[it])
            .filter(|&&it| it >= PRIMARY);
        assert_eq!(
            step.row("secondary"),
            Vec::from_iter(taken.sorted().map(|&it| NAMES[it]))
        );
        step
    }

    fn search(&mut self) {
        let covered =
            BTreeSet::from_iter(self.chosen.iter().flat_map(|&it| self.options[it].clone()));
        let ways = Vec::from_iter((0..PRIMARY).map(|item| {
            let fits = |it: &BTreeSet<usize>| it.contains(&item) && it.is_disjoint(&covered);
            (!covered.contains(&item)).then(|| self.options.iter().positions(fits).collect_vec())
        }));
        let open = || (0..PRIMARY).filter_map(|item| Some((ways[item].as_ref()?, item)));
        let Some((options, item)) = open().min_by_key(|(options, _)| options.len()) else {
            self.solutions += 1;
            return self
                .next(Kind::Solution, "report")
                .says("every primary item is covered");
        };
        let notes = Vec::from_iter(
            ways.iter()
                .map(|it| it.as_ref().map_or(String::new(), |it| it.len().to_string())),
        );
        if options.is_empty() {
            let step = self.next(Kind::DeadEnd, "give up");
            step.says(&format!("no option is left for {}.", NAMES[item]));
            assert_eq!(shelf(&step, 0, "note"), notes);
        }
        let reason = match (options.len(), open().count()) {
            (1, _) => "has only one way".into(),
            (ways, 1) => format!("is left, with {ways} ways"),
            (ways, _) if open().filter(|(it, _)| it.len() == ways).count() > 1 => {
                format!("is the first item with the fewest ways to go on: {ways}.")
            }
            (ways, _) => format!("has the fewest ways to go on: {ways}."),
        };
        for &option in options {
            self.chosen.push(option);
            let step = self.next(Kind::Choose, "take it");
            step.says(&format!("{} {reason}", NAMES[item]));
            step.says(&format!("Take option {}.", self.text(option)));
            assert_eq!(shelf(&step, 0, "note"), notes);
            assert_eq!(
                shelf(&step, 1, "text"),
                Vec::from_iter(options.iter().map(|&it| self.text(it)))
            );
            self.search();
            self.chosen.pop();
            self.next(Kind::Unchoose, "take it back")
                .says(&format!("option {option} has been tried"));
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(48))]

    #[test]
    fn any_problem(options in prop::collection::vec(prop::collection::btree_set(0..NAMES.len(), 1..4), 0..18)) {
        let entries = Vec::from_iter(options.iter().map(|items| Vec::from_iter(items.iter().map(|it| json!([it, null])))));
        let statement = json!([NAMES, vec![[1, 1]; PRIMARY], entries]).to_string();
        let steps = steps(open(&[("problem", "cover"), ("cover", &statement)]));
        let mut knuth = Knuth { options, chosen: Vec::new(), solutions: 0, steps };
        knuth.search();
        let end = knuth.steps.next().unwrap().is(Kind::End, &[]);
        assert_eq!(end.numbers().first().unwrap_or(&0), &knuth.solutions);
    }
}
