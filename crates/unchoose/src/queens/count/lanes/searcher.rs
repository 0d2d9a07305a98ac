//! From some parts to the roots of a search across lanes.

use super::job::Job;
use super::plan::Plan;
use super::quarter::Placement;
use super::roots::Roots;
use super::search::{STEP, Sink, VectorSearch, Wanted};
use crate::queens::count::split::Part;

/// Searches for the placements of one colour, in several parts at once to fill the lanes.
///
/// A placement is given as a *leaf*: its part's number, above black's even columns. The lowest of
/// those is left out, since their number is known.
#[derive(Default)]
pub(super) struct Searcher {
    pub search: VectorSearch,
    roots: Roots,
}

impl Searcher {
    /// Gives `sink` the leaves that weigh anything. Each part comes with its number, and with its
    /// placements in the plan's placed rows.
    pub fn run<'a>(
        &mut self,
        job: &Job,
        plan: &Plan,
        parts: impl Iterator<Item = (usize, Part, &'a [Placement])>,
        sink: Sink,
    ) {
        let Job { split, unit, .. } = *job;
        let wanted = Wanted {
            columns: split.all_even(),
            range: split.weighty_even_columns(unit),
            to_black: plan.colour.share(0, split.all_even()),
        };
        let mut search = |roots: &mut Roots| {
            let routines = job.routines;
            routines.search(&mut self.search, plan, roots, &wanted, sink);
            roots.clear();
        };
        for (number, part, placements) in parts {
            if self.roots.tags.len() + placements.len() > STEP {
                search(&mut self.roots);
            }
            let tag = (number << (job.column_bits() + 1)) as u16;
            let odd_columns = plan.colour.share(part.odd_columns, split.all_odd());
            self.roots.add(tag, odd_columns, placements);
        }
        search(&mut self.roots);
    }
}
