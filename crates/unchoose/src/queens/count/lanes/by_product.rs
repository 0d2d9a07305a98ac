//! Sums parts whose second colour has room enough for a [`Product`].
//!
//! Its table comes first here. The other colour has a product too, or searches and looks it up.

use std::iter::zip;
use std::sync::Arc;

use super::job::{Job, apply_weights};
use super::leaves::{self, LeafTable};
use super::plan::Plan;
use super::product::{MOST_QUEENS, Product, Wish};
use super::quarter::NO_QUEENS;
use super::searcher::Searcher;
use super::shelf::{Factors, LARGEST_KEPT, Shelf};
use super::table::Table;
use crate::Stop;
use crate::processor::up_to_avx2;
use crate::queens::count::split::{Colour, Part};

/// The parts that share a product's tables of pairs.
const BATCH: usize = 256;
/// On a larger board, few units have such a colour, and its quarters take much memory to make.
const LARGEST_BOARD: usize = 30;

pub(super) struct ByProduct {
    shelf: Arc<Shelf>,
    pub product: Product,
    tables: [Table; 2],
    /// The second table again, weighted, for the parts of one search.
    by_leaf: Box<LeafTable>,
    /// Quarters that aren't kept pay only with so many parts. Only a test lowers it.
    pub fewest_parts: usize,
}

impl ByProduct {
    pub fn new(shelf: Arc<Shelf>) -> Self {
        Self {
            shelf,
            product: Product::default(),
            tables: Default::default(),
            by_leaf: leaves::table(),
            fewest_parts: BATCH,
        }
    }

    /// The solutions of a job, weighted but for its unit's weight. `None` if a search is faster,
    /// or an entry is too large.
    pub fn sum(&mut self, job: &Job, searcher: &mut Searcher) -> Result<Option<u128>, Stop> {
        let Job { split, unit, .. } = *job;
        let is_kept = split.size() <= LARGEST_KEPT;
        let pays = is_kept || job.parts.len() >= self.fewest_parts && split.size() <= LARGEST_BOARD;
        let [first, second] = split.colours(unit);
        if !pays || !is_roomy(job, second) {
            return Ok(None);
        }
        let factors = |colour| self.shelf.factors(split, unit, colour);
        let first_factors = (is_kept && is_roomy(job, first)).then(|| factors(first));
        let second_factors = factors(second);

        let mut sum = 0;
        for parts in job.parts.chunks(BATCH) {
            let job = &Job { parts, ..*job };
            let ranks = ranks(job);
            self.fill(job, &ranks, &second_factors, 1);
            let solutions = match &first_factors {
                Some(factors) => {
                    self.fill(job, &ranks, factors, 0);
                    up_to_avx2(
                        #[inline(always)]
                        || self.multiply(job),
                    )
                }
                None if self.tables[1].largest() > job.entry_limit / Part::MOST_WEIGHT => {
                    return Ok(None);
                }
                None => self.search(job, first, searcher)?,
            };
            sum += u128::from(solutions);
        }
        Ok(Some(sum))
    }

    fn fill(&mut self, job: &Job, parts: &[u16], factors: &Factors, table: usize) {
        let images = job.split.images(job.unit);
        let wish = Wish {
            odd: &factors.odd,
            even: &factors.even,
            parts,
            sets: job.sets.len() - images,
        };
        let table = &mut self.tables[table];
        job.routines.product(&mut self.product, &wish, table);
        if images > 0 {
            table.join_pairs(wish.sets, images);
        }
    }

    /// On a board that keeps its quarters, a roomy colour has at most 5!² placements in an entry.
    #[inline(always)]
    fn multiply(&self, job: &Job) -> u64 {
        let ends = job.ends(|rank, _| rank);
        let distinct_ends = &ends[..job.sets.len().min(2)];
        let [first, second] = &self.tables;
        let mut sum = 0;
        for (&part, (first, second)) in zip(job.parts, zip(first.parts(), second.parts())) {
            // On a board this small a part has some thousand solutions, far from 32 bits.
            let product = |(&first, &second)| u32::from(first) * u32::from(second);
            let pairs = zip(&first[..job.sets.len()], second);
            sum += u64::from(pairs.map(product).sum::<u32>()) * u64::from(part.weight);
            for end in distinct_ends {
                let excess = u32::from(part.weight - end.weight(part));
                sum -= u64::from(excess * product((&first[end.place], &second[end.place])));
            }
        }
        sum
    }

    fn search(&mut self, job: &Job, colour: Colour, searcher: &mut Searcher) -> Result<u64, Stop> {
        let Job { split, unit, .. } = *job;
        let odd = self.shelf.kept_odd_quarter(split, unit, colour);
        let plan = Plan::after(odd.map_or(0, |odd| odd.rows.len()), split, unit, colour);
        let roots = |(number, &part): (usize, &Part)| {
            let placements = odd.map_or(NO_QUEENS, |odd| odd.of_set(part.rank.into()));
            (number, part, placements)
        };
        let ends = job.ends(|rank, _| rank);
        let mut tables = self.tables[1].parts_mut();
        let mut solutions = 0;
        for parts in job.batches() {
            job.control.check()?;
            self.by_leaf[..parts.len() << job.column_bits()].fill(0);
            for (number, (&part, by_rank)) in zip(0.., zip(parts, &mut tables)) {
                up_to_avx2(
                    #[inline(always)]
                    || apply_weights(part, by_rank, ends),
                );
                let first_leaf = number << job.column_bits();
                leaves::enter(&mut self.by_leaf, first_leaf, job.sets, by_rank);
            }
            let roots = parts.iter().enumerate().map(roots);
            searcher.run(job, &plan, roots, &mut |leaves| {
                solutions += leaves::look_up(&self.by_leaf, leaves);
            });
        }
        Ok(solutions)
    }
}

/// The ranks of a product's parts. Where half of the sets are images, it takes the image of each
/// part instead, which is less to prepare.
fn ranks(job: &Job) -> Vec<u16> {
    let ranks = job.parts.iter().map(|part| part.rank);
    if job.split.images(job.unit) == 0 {
        return ranks.collect();
    }
    let with_image = |&part: &Part| [part.rank, job.split.image_rank(job.unit, part)];
    job.parts.iter().flat_map(with_image).collect()
}

/// Whether a product is the faster way to a colour's table.
///
/// The share of pairs that are peaceful falls with queens² / size. Where it is small, a search
/// gains by never seeing the others.
fn is_roomy(job: &Job, colour: Colour) -> bool {
    let queens = job.split.queens(job.unit, colour);
    let crowding = queens.pow(2) as f32 / job.split.size() as f32;
    crowding <= job.routines.crowding && queens <= MOST_QUEENS
}
