//! Sums parts by two searches: one colour fills a table, and the other looks its complements up.

use super::job::{Job, apply_weights};
use super::leaves::{self, LeafTable};
use super::plan::Plan;
use super::quarter::NO_QUEENS;
use super::searcher::Searcher;
use crate::Stop;
use crate::processor::up_to_avx2;
use crate::queens::count::split::Part;

pub(super) struct BySearch {
    table: Box<LeafTable>,
    /// The entries from here on are zero.
    used: usize,
    /// The batches that needed wider entries.
    pub overflows: u64,
}

impl BySearch {
    pub fn new() -> Self {
        Self {
            table: leaves::table(),
            used: 0,
            overflows: 0,
        }
    }

    /// The solutions of a job, weighted but for its unit's weight.
    pub fn sum(&mut self, job: &Job, searcher: &mut Searcher) -> Result<u128, Stop> {
        let plan = |colour| Plan::new(job.split, job.unit, colour);
        let plans = job.split.colours(job.unit).map(plan);
        let mut sum = 0;
        for parts in job.batches() {
            job.control.check()?;
            sum += match self.sum_narrow(job, &plans, parts, searcher) {
                Some(sum) => sum,
                None => self.sum_wide(job, &plans, parts, searcher),
            };
        }
        Ok(sum)
    }

    /// With entries of 16 bits. `None` if one overflowed.
    fn sum_narrow(
        &mut self,
        job: &Job,
        [first, second]: &[Plan; 2],
        parts: &[Part],
        searcher: &mut Searcher,
    ) -> Option<u128> {
        let table = &mut *self.table;
        table[..std::mem::take(&mut self.used)].fill(0);
        let mut placements = 0;
        let numbered = (0..)
            .zip(parts)
            .map(|(number, &part)| (number, part, NO_QUEENS));
        searcher.run(job, first, numbered, &mut |leaves| {
            placements += leaves.len() as u64;
            leaves::tally(table, leaves);
        });
        if placements == 0 {
            return Some(0);
        }
        self.used = parts.len() << job.column_bits();
        let live = up_to_avx2(
            #[inline(always)]
            || weigh(job, parts, table, placements),
        )?;
        let live = live
            .into_iter()
            .map(|(number, part)| (number, part, NO_QUEENS));
        let mut solutions = 0;
        searcher.run(job, second, live, &mut |leaves| {
            solutions += u128::from(leaves::look_up(table, leaves));
        });
        Some(solutions)
    }

    /// With entries of 64 bits, a part at a time. Only the largest boards need it.
    fn sum_wide(
        &mut self,
        job: &Job,
        plans: &[Plan; 2],
        parts: &[Part],
        searcher: &mut Searcher,
    ) -> u128 {
        self.overflows += 1;
        let mut sum = 0;
        for &part in parts {
            let [first, second] = plans.each_ref().map(|plan| {
                let mut table = vec![0u64; 1 << job.column_bits()];
                let mut tally = |leaves: &[u16]| {
                    for &leaf in leaves {
                        table[usize::from(leaf)] += 1;
                    }
                };
                searcher.run(job, plan, [(0, part, NO_QUEENS)].into_iter(), &mut tally);
                table
            });
            for &columns in job.split.column_sets(job.unit, 0) {
                let leaf = usize::from(columns >> 1);
                let weight = part.weight.min(job.split.most_weight(job.unit, columns));
                sum += u128::from(first[leaf]) * u128::from(second[leaf]) * u128::from(weight);
            }
        }
        sum
    }
}

/// Multiplies the entries by their weights, and returns the parts that have any, with their
/// numbers. `None` if an entry has passed the limit, or would.
#[inline(always)]
fn weigh(
    job: &Job,
    parts: &[Part],
    table: &mut [u16],
    placements: u64,
) -> Option<Vec<(usize, Part)>> {
    let ends = job.ends(|_, columns| usize::from(columns >> 1));
    let mut unaccounted = placements;
    let mut live = Vec::with_capacity(parts.len());
    let tables = table.chunks_exact_mut(1 << job.column_bits());
    for (number, (&part, entries)) in parts.iter().zip(tables).enumerate() {
        let placements: u32 = entries.iter().map(|&entry| u32::from(entry)).sum();
        unaccounted -= u64::from(placements);
        let limit = job.entry_limit / u16::from(part.weight);
        if placements > limit.into() && entries.iter().copied().fold(0, Ord::max) > limit {
            return None;
        }
        if placements > 0 {
            apply_weights(part, entries, ends);
            live.push((number, part));
        }
    }
    // An entry that wrapped round has lost placements.
    (unaccounted == 0).then_some(live)
}
