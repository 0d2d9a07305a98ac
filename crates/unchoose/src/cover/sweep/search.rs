//! The loop of a sweep: make a batch of nodes, pick their items, and add their children.

use super::batch::{Batch, LANES};
use super::table::grow;
use super::tree::{Level, link, option, parent};
use super::vector::{Line, Vector, WORDS, word};
use super::{MOST_WORK, Sweep, counted};
use crate::cover::bits::Word;
use crate::cover::matrix::Matrix;
use crate::cover::tuned::Tuned;

/// With so many nodes for each option, making all masks costs less than asking for each.
const NODES_FOR_ALL_MASKS: usize = 8;

/// Which nodes of the latest level a batch has.
#[derive(Clone, Copy)]
struct Span {
    place: usize,
    lanes: usize,
    /// Of a row. It is here so that the compiler sees where it is 1.
    lines: usize,
}

impl Span {
    /// Its rows, filled up to a multiple of eight.
    #[inline(always)]
    fn rows(self, level: &mut [Line]) -> &mut [Line] {
        &mut level[self.place * self.lines..][..self.lanes.next_multiple_of(WORDS) * self.lines]
    }
}

impl Sweep {
    #[inline(always)]
    pub(super) fn search_with<V: Vector>(&mut self, at: &Tuned) -> bool {
        self.work = 0;
        self.tree.clear();
        self.sets.clear();
        let outcome = match self.table.set_up(at, self.is_listing) {
            Some(1) => self.search_levels::<V>(&at.matrix, 1),
            Some(lines) => self.search_levels::<V>(&at.matrix, lines),
            None => None,
        };
        outcome.is_some()
    }

    #[inline(always)]
    fn search_levels<V: Vector>(&mut self, matrix: &Matrix, lines: usize) -> Option<()> {
        self.branches.resize(LANES * self.table.words + WORDS, 0);
        self.first_links.resize(self.branches.len(), 0);
        let mut batch = Batch::<V>::new(&self.table);
        let mut width = 1;
        while width > 0 {
            self.start_level(width)?;
            let links = self.tree.nodes;
            for place in (0..width).step_by(LANES) {
                let lanes = LANES.min(width - place);
                let span = Span {
                    place,
                    lanes,
                    lines,
                };
                match self.tree.levels.last() {
                    Some(&level) => self.choose::<V>(matrix, level.links + place, span),
                    None => self.children[..lines].copy_from_slice(&self.table.root),
                }
                self.examine(&mut batch, span)?;
            }
            width = self.tree.nodes - links;
            let solved = self.tree.solved.len();
            self.tree.levels.push(Level { links, solved });
        }
        Some(())
    }

    #[inline(always)]
    fn start_level(&mut self, width: usize) -> Option<()> {
        std::mem::swap(&mut self.parents, &mut self.children);
        std::mem::swap(&mut self.parents_items, &mut self.childrens_items);
        self.childrens_items.clear();
        let lines = width.next_multiple_of(WORDS) * self.table.lines;
        grow(&mut self.children, lines)
    }

    /// Makes the rows of the nodes whose links start at `first`.
    #[inline(always)]
    fn choose<V: Vector>(&mut self, matrix: &Matrix, first: usize, span: Span) {
        let Span { lanes, lines, .. } = span;
        let links = &self.tree.links[first..][..lanes];
        let table = &mut self.table;
        if !table.has_all_masks {
            // A counted item needs its closer's mask, too.
            table.has_all_masks = self.tree.nodes > NODES_FOR_ALL_MASKS * table.options.len()
                || !table.counted.is_empty();
            if table.has_all_masks {
                table.prepare_masks::<V>(matrix, 0..table.options.len());
            } else {
                table.prepare_masks::<V>(matrix, links.iter().map(|&link| option(link)));
            }
        }

        let rows = span.rows(&mut self.children);
        let parents = self.parents.as_slice();
        let masks = table.masks.as_slice();
        for (row, &link) in rows.chunks_exact_mut(lines).zip(links) {
            let parent = &parents[parent(link) * lines..][..lines];
            let mask = &masks[option(link) * lines..][..lines];
            for line in 0..lines {
                row[line] = V::load(&parent[line]).and(V::load(&mask[line])).store();
            }
        }
        if !table.counted.is_empty() {
            for (row, &link) in rows.chunks_exact_mut(lines).zip(links) {
                counted::count_in::<V>(table, row, option(link), self.parents_items[parent(link)]);
            }
        }
        self.work += (lanes * (12 * lines + 10 * table.counted.len())) as u64;
    }

    /// Notes the solutions among some nodes, and adds the children of the others.
    #[inline(always)]
    fn examine<V: Vector>(&mut self, batch: &mut Batch<V>, span: Span) -> Option<()> {
        let rows = span.rows(&mut self.children);
        rows[span.lanes * span.lines..].fill(Line::default());
        batch.load(&self.table, rows, span.lines);
        self.work += 100 + batch.pick(&self.table);
        let (solved, branching) = batch.solved_and_branching(span.lanes);
        if solved.bits != 0 {
            self.note_solutions(solved, span);
        }
        if !self.table.counted.is_empty() {
            (self.childrens_items).extend((0..span.lanes).map(|lane| batch.item(lane)));
        }
        match (span.lines, self.table.words, self.table.counted.len()) {
            (1, 1, 0) => self.branch_narrowly::<V, 1>(batch, branching, span)?,
            (1, 2, 0) => self.branch_narrowly::<V, 2>(batch, branching, span)?,
            (1, 3 | 4, 0) => self.branch_narrowly::<V, 4>(batch, branching, span)?,
            _ => self.branch(batch, branching, span)?,
        }
        (self.work() < MOST_WORK).then_some(())
    }

    #[inline(always)]
    fn note_solutions(&mut self, lanes: Word, span: Span) {
        let places = lanes.map(|lane| (span.place + lane) as u32);
        let count = lanes.len() as usize;
        let solved = self.tree.solved.len();
        self.tree.solved.resize(solved + count, 0);
        for (slot, place) in self.tree.solved[solved..].iter_mut().zip(places) {
            *slot = place;
        }

        let words = (self.table.carried.as_ref()).map_or(0, |carried| carried.chosen.len());
        self.sets.resize((solved + count) * words, 0);
        let rows = span.rows(&mut self.children);
        for index in 0..words {
            let sets = self.sets[solved * words..].chunks_exact_mut(words);
            for (set, lane) in sets.zip(lanes) {
                set[index] = !word(rows, WORDS * lane * span.lines + self.table.width + index);
            }
        }
        self.work += (count * (4 + 8 * words)) as u64;
    }

    /// For sets of options that have so few words that the empty ones aren't worth leaving out.
    #[inline(always)]
    fn branch_narrowly<V: Vector, const WIDTH: usize>(
        &mut self,
        batch: &Batch<V>,
        lanes: Word,
        span: Span,
    ) -> Option<()> {
        let rows = span.rows(&mut self.children);
        let columns = self.table.columns.as_slice();
        let mut shoots = self.tree.shoots();
        for lane in lanes {
            let column = &columns[batch.item(lane)];
            for index in 0..WIDTH {
                let options = rows[lane].0[index] & column.0[index];
                shoots.add::<V>(link(span.place + lane, 64 * index), options)?;
            }
        }
        self.tree.nodes = shoots.nodes;
        self.work += u64::from(lanes.len()) * (3 + 4 * WIDTH as u64);
        Some(())
    }

    #[inline(always)]
    fn branch<V: Vector>(&mut self, batch: &Batch<V>, lanes: Word, span: Span) -> Option<()> {
        let table = &self.table;
        let rows = span.rows(&mut self.children);
        let branches = self.branches.as_mut_slice();
        let first_links = self.first_links.as_mut_slice();
        let mut filled = 0;
        for lane in lanes {
            let start = filled;
            let row = &rows[lane * span.lines..][..span.lines];
            for (line, (live, column)) in row.iter().zip(table.column(batch.item(lane))).enumerate()
            {
                filled += V::load(live).and(V::load(column)).keep_filled(
                    table.words - WORDS * line,
                    link(span.place + lane, 64 * WORDS * line),
                    branches[filled..].first_chunk_mut()?,
                    first_links[filled..].first_chunk_mut()?,
                );
            }
            if !table.counted.is_empty() {
                counted::keep_first(&mut branches[start..filled], batch.degree(lane));
            }
        }
        let mut shoots = self.tree.shoots();
        for (&options, &first) in branches[..filled].iter().zip(&*first_links) {
            shoots.add::<V>(first, options)?;
        }
        self.tree.nodes = shoots.nodes;
        self.work += (5 * filled + (8 + 6 * table.column_lines) * lanes.len() as usize) as u64;
        Some(())
    }
}
