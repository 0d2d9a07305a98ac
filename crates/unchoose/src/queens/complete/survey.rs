//! Which of the two ordinary searches suits a board, and what it would cost, by random probes.

use super::Completion;
use crate::Estimate;
use crate::queens::{Bitmask, Board};

/// About how long a node of [`Bitmask`] takes, and how many of those one of [`Completion`] does.
const ROW_NODE_SECONDS: f64 = 6e-9;
const NODE_COST: f64 = 25.0;
/// An estimate of more nodes than this is too rough to choose a search by.
const MOST_ROW_NODES: f64 = 1e13;
const PROBES: u64 = 200;

#[derive(Debug, Clone)]
pub(in crate::queens) struct Survey {
    /// The search from the top row down, if its cheaper nodes make it the faster.
    pub(super) row_by_row: Option<Bitmask<u64>>,
    /// That of the faster search, in nodes of [`Bitmask`], if both were probed.
    cost: Option<f64>,
}

impl Survey {
    pub(super) fn of(board: &Board) -> Self {
        let with_nodes = |rows: Bitmask<u64>| (Estimate::nodes(rows.clone(), PROBES), rows);
        let rows = Bitmask::new(board).ok().map(with_nodes);
        let Some((row_cost, rows)) = rows.filter(|&(nodes, _)| nodes < MOST_ROW_NODES) else {
            return Self {
                row_by_row: None,
                cost: None,
            };
        };
        let completion_cost = completion_cost(board);
        Self {
            row_by_row: (row_cost < completion_cost).then_some(rows),
            cost: Some(row_cost.min(completion_cost)),
        }
    }

    /// What a count of the board takes on one core, roughly.
    pub(super) fn seconds(&self, board: &Board) -> f64 {
        ROW_NODE_SECONDS * self.cost.unwrap_or_else(|| completion_cost(board))
    }
}

fn completion_cost(board: &Board) -> f64 {
    NODE_COST * Estimate::nodes(Completion::new(board), PROBES)
}
