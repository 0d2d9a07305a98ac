//! Sums parts whose second colour has room enough for a [`Product`].
//!
//! Its table comes first here. The other colour has a product too, or searches and looks it up.

use std::iter::zip;
use std::sync::Arc;

use super::job::{Job, Searcher, apply_weights};
use super::leaves::{self, LeafTable};
use super::plan::Plan;
use super::product::{MOST_QUEENS, Product, Wish};
use super::quarter::NO_QUEENS;
use super::shelf::{LARGEST_KEPT, MOST_KEPT_QUEENS, Shelf};
use super::table::Table;
use crate::processor::up_to_avx2;
use crate::queens::count::colour::Colour;
use crate::queens::count::split::Part;

pub(super) struct ByProduct {
    shelf: Arc<Shelf>,
    pub product: Product,
    tables: [Table; 2],
    /// The second table for some parts, with each entry at its rank in place of its columns.
    by_rank: Box<LeafTable>,
    /// For the columns of a leaf, their difference in bits from their rank.
    to_rank: [u16; 1 << (LARGEST_KEPT / 2)],
}

/// Whether a product is the faster way to a colour's table.
///
/// The share of pairs that are peaceful falls with queens² / size. Where it is small, a search
/// gains by never seeing the others.
pub(super) fn suits(job: &Job, colour: Colour) -> bool {
    let size = job.split.size();
    let queens = job.split.queens(job.unit, colour);
    let is_roomy = queens.pow(2) <= job.routines.crowding * size;
    is_roomy && queens <= MOST_QUEENS && size <= LARGEST_KEPT
}

impl ByProduct {
    pub fn new(shelf: Arc<Shelf>) -> Self {
        Self {
            shelf,
            product: Product::default(),
            tables: Default::default(),
            by_rank: leaves::table(),
            to_rank: [0; _],
        }
    }

    /// The solutions of a job, weighted but for its unit's weight.
    pub fn sum(&mut self, job: &Job, searcher: &mut Searcher) -> u64 {
        let [first, second] = job.split.colours(job.unit);
        self.fill(job, second, 1);
        if suits(job, first) {
            self.fill(job, first, 0);
            up_to_avx2(
                #[inline(always)]
                || self.multiply(job),
            )
        } else {
            self.search(job, first, searcher)
        }
    }

    /// Where half of the sets are images, it takes twice the parts instead, which is less to
    /// prepare.
    fn fill(&mut self, job: &Job, colour: Colour, table: usize) {
        let Job { split, unit, .. } = *job;
        let images = split.images(unit);
        let mut parts = Vec::with_capacity(2 * job.parts.len());
        for &part in job.parts {
            parts.push(part.rank);
            parts.extend((images > 0).then(|| split.image_rank(unit, part)));
        }
        let wish = Wish {
            odd: self.shelf.odd_quarter(split, unit, colour),
            even: self.shelf.even_quarter(split, unit, colour),
            parts: &parts,
            sets: job.sets.len() - images,
        };
        let table = &mut self.tables[table];
        job.routines.product(&mut self.product, &wish, table);
        if images > 0 {
            table.join_pairs(wish.sets, images);
        }
    }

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

    fn search(&mut self, job: &Job, colour: Colour, searcher: &mut Searcher) -> u64 {
        let sets = job.sets;
        let per_part = 1 << job.column_bits();
        // Columns that leave the other colour none that it can have are sent past the last rank.
        for (to_rank, columns) in zip(&mut self.to_rank[..per_part], 0..) {
            *to_rank = columns ^ sets.len() as u16;
        }
        for (&set, rank) in zip(sets, 0..) {
            self.to_rank[usize::from(set >> 1)] = (set >> 1) ^ rank;
        }

        let Job { split, unit, .. } = *job;
        let is_kept = split.rows_on(unit, colour, 1).count() <= MOST_KEPT_QUEENS;
        let odd = is_kept.then(|| self.shelf.odd_quarter(split, unit, colour));
        let plan = Plan::after(odd.map_or(0, |odd| odd.rows.len()), split, unit, colour);
        let roots = |(number, &part): (usize, &Part)| {
            (
                number,
                part,
                odd.map_or(NO_QUEENS, |odd| odd.of_set(part.rank.into())),
            )
        };
        let ends = job.ends(|rank, _| rank);
        let mut counts = self.tables[1].parts();
        let mut solutions = 0;
        for parts in job.parts.chunks(job.most_parts()) {
            up_to_avx2(
                #[inline(always)]
                || {
                    for ((&part, counts), entries) in zip(
                        zip(parts, &mut counts),
                        self.by_rank.chunks_exact_mut(per_part),
                    ) {
                        let (entries, rest) = entries.split_at_mut(sets.len());
                        entries.copy_from_slice(&counts[..sets.len()]);
                        rest.iter_mut().take(1).for_each(|zero| *zero = 0);
                        apply_weights(part, entries, ends);
                    }
                },
            );
            let columns = (per_part - 1) % self.to_rank.len();
            let place = |leaf: u16| leaf ^ self.to_rank[usize::from(leaf) & columns];
            let numbered = parts.iter().enumerate().map(roots);
            searcher.run(job, &plan, numbered, &mut |leaves| {
                solutions += leaves::look_up(&self.by_rank, leaves, place);
            });
        }
        solutions
    }
}
