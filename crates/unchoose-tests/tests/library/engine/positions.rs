use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::*;
use unchoose::combinatorics::{Permute, permutations};
use unchoose::queens::{Board, Sets};
use unchoose::{Position, PositionError, Problem, Search, Stop};

use super::model::{Tree, big_tree, crews, expected, trees};
use crate::seeded;

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_pause_at_any_node_neither_repeats_nor_skips(tree in trees(4), before in crews(), after in crews()) {
        let (solutions, nodes) = expected(&tree, usize::MAX);
        let mut fraction = 0.0;
        for pause in 0..=nodes + 1 {
            let mut search = before.search(&tree).max_nodes(pause as u64);
            let mut found = Vec::new();
            let outcome = search.for_each(|tree| found.push(tree.id()));
            prop_assert_eq!(outcome, if pause <= nodes { Err(Stop::Nodes) } else { Ok(()) });
            prop_assert_eq!(&found, &expected(&tree, pause).0);

            let mut alone = Search::new(tree.clone()).max_nodes(pause as u64);
            prop_assert_eq!(alone.count().map(drop), outcome);
            prop_assert_eq!(alone.position(), search.position());

            let position: Position = search.position().to_string().parse().unwrap();
            prop_assert!(position.fraction() >= fraction);
            fraction = position.fraction();
            let mut resumed = after.on(Search::new(tree.clone()).resume(&position).unwrap());
            prop_assert_eq!(resumed.for_each(|tree| found.push(tree.id())), Ok(()));
            prop_assert_eq!(&found, &solutions);
        }
    }

    #[test]
    fn no_text_makes_a_position_panic(text in "(p[12]:)?([0-9]{1,21}/[0-9],?){0,4}(:[0-9a-g]{0,17}){0,2};?", tree in trees(4)) {
        if let Ok(position) = text.parse::<Position>() && let Ok(mut search) = Search::new(tree).resume(&position) {
            prop_assert_eq!(search.position().fraction(), position.fraction());
        }
    }
}

#[test]
fn positions_of_every_format_open() {
    for (text, left) in [
        ("p1:3/8,3/5,0/3,2/3,1/3,0/1,0/1,0/1,0/0;", 52),
        ("p1:8/8;", 0),
        ("p1:;", 92),
    ] {
        let search = Search::new(Sets::new(&Board::new(8).unwrap()));
        let mut search = search.resume(&text.parse().unwrap()).unwrap();
        assert_eq!(search.count(), Ok(left), "{text}");
    }
    let search = Search::new(Seating::of(&["ann", "bo", "cy", "di"]));
    let position = "p2:1/4,1/3,1/2,0/1,0/0:a2c309be1d85a834:0915152cbc522938;"
        .parse()
        .unwrap();
    assert_eq!(search.resume(&position).unwrap().count(), Ok(14));
}

#[test]
fn a_position_of_another_input_is_refused() {
    let [small, large] = [[1, 2, 3, 4], [10, 20, 30, 40]].map(permutations);
    let search = |items| Search::new(Permute::new(items, |_| true));
    let mut today = search(&small).max_solutions(10);
    today.count().unwrap_err();
    let position = today.position();
    assert_eq!(search(&small).resume(&position).unwrap().count(), Ok(14));
    let refusal = search(&large).resume(&position).err();
    assert_eq!(refusal, Some(PositionError::OtherInput));
}

/// Its map has another order each time, and it may keep a count that is never taken back.
#[derive(Debug)]
struct Seating {
    is_seated: HashMap<&'static str, bool>,
    moves: Option<u32>,
}

impl Seating {
    fn of(names: &[&'static str]) -> Self {
        Self {
            is_seated: names.iter().map(|&name| (name, false)).collect(),
            moves: None,
        }
    }
}

impl Problem for Seating {
    type Choice = &'static str;
    type Choices = std::collections::BTreeSet<&'static str>;
    type Undo = &'static str;

    fn is_solution(&self) -> bool {
        self.choices().is_empty()
    }
    fn choices(&self) -> Self::Choices {
        let standing = self.is_seated.iter().filter(|&(_, is_seated)| !is_seated);
        standing.map(|(&name, _)| name).collect()
    }
    fn choose(&mut self, name: &'static str) -> &'static str {
        self.moves = self.moves.map(|moves| moves + 1);
        self.is_seated.insert(name, true);
        name
    }
    fn unchoose(&mut self, name: &'static str) {
        self.is_seated.insert(name, false);
    }
}

#[test]
fn neither_a_hash_map_nor_scratch_makes_a_position_foreign() {
    for moves in [None, Some(0)] {
        let seating = || Seating {
            moves,
            ..Seating::of(&["ann", "bo", "cy", "di"])
        };
        let mut today = Search::new(seating()).max_solutions(10);
        today.count().unwrap_err();
        let mut tomorrow = Search::new(seating()).resume(&today.position()).unwrap();
        assert_eq!(tomorrow.stats().nodes, 0);
        assert_eq!(tomorrow.count(), Ok(14));
    }
}

#[test]
fn a_search_stopped_by_time_resumes_on_other_threads() {
    let (solutions, _) = expected(&big_tree(), usize::MAX);
    let mut position = Position::default();
    let mut found = Vec::new();
    let mut rounds = 0;
    let mut stops_midway = 0;
    loop {
        let limit = Duration::from_micros(50 * rounds as u64);
        let mut search = Search::new(big_tree())
            .resume(&position)
            .unwrap()
            .threads(1 + rounds % 3)
            .timeout(limit);
        rounds += 1;
        match search.for_each(|tree| found.push(tree.id())) {
            Ok(()) => break,
            Err(stop) => assert_eq!(stop, Stop::Time),
        }
        stops_midway += usize::from(!found.is_empty() && found.len() < solutions.len());
        position = search.position();
    }
    assert!(stops_midway > 0);
    assert_eq!(found, solutions);
}

#[test]
fn a_position_of_another_problem_is_refused() {
    let mut search = Search::new(big_tree()).max_nodes(1000);
    search.count().unwrap_err();
    let position = search.position();
    let other = Tree {
        width: 7,
        ..big_tree()
    };
    assert_eq!(
        Search::new(other).resume(&position).err(),
        Some(PositionError::DoesNotFit)
    );
    let text = position.to_string();
    assert!(
        (0..text.len())
            .all(|cut| text[..cut].parse::<Position>() == Err(PositionError::Unreadable))
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_position_goes_through_serde() {
    let position: Position = "p1:3/8,0/5;".parse().unwrap();
    let json = serde_json::to_string(&position).unwrap();
    assert_eq!(json, "\"p1:3/8,0/5;\"");
    assert_eq!(serde_json::from_str::<Position>(&json).unwrap(), position);
}
