//! Nodes side by side, one in each lane, so that their degrees are counted together.
//!
//! ```text
//!            node 0   node 1   node 2  ...
//! plane 0  | word 0 | word 0 | word 0 |
//! plane 1  | word 1 | word 1 | word 1 |
//! ```

use super::table::Table;
use super::vector::{Line, MOST_TALLIES, Vector, WORDS};
use crate::cover::bits::{Word, bit};

const VECTORS: usize = 4;
pub(super) const LANES: usize = VECTORS * WORDS;
/// A lane's *pick* is its tightest item, and above these bits that item's degree.
const ITEM_BITS: u32 = 16;
/// The pick of a node without an open item.
const NONE: u64 = u32::MAX as u64;

type Plane<V> = [V; VECTORS];

pub(super) struct Batch<V> {
    planes: Vec<Plane<V>>,
    picks: [Line; VECTORS],
}

impl<V: Vector> Batch<V> {
    #[inline(always)]
    pub fn new(table: &Table) -> Self {
        Self {
            planes: vec![[V::splat(0); VECTORS]; table.width.next_multiple_of(WORDS)],
            picks: [Line::default(); VECTORS],
        }
    }

    /// Takes in up to [`LANES`] rows, which are filled up to a multiple of eight.
    #[inline(always)]
    pub fn load(&mut self, table: &Table, rows: &[Line], lines: usize) {
        let mut eights = rows.chunks_exact(WORDS * lines);
        for vector in 0..VECTORS {
            let Some(rows) = eights.next() else {
                let open = &mut self.planes[table.words..table.width];
                open.iter_mut().for_each(|it| it[vector] = V::splat(0));
                continue;
            };
            let squares = self.planes.as_chunks_mut::<WORDS>().0.iter_mut();
            for (line, planes) in (0..lines).zip(squares) {
                let mut square = [V::splat(0); WORDS];
                for (row, words) in square.iter_mut().enumerate() {
                    *words = V::load(&rows[row * lines + line]);
                }
                let columns = V::transposed(square, table.width - WORDS * line);
                for (plane, column) in planes.iter_mut().zip(columns) {
                    plane[vector] = column;
                }
            }
        }
    }

    /// Finds the first item of least degree in each lane. Returns about the processor cycles.
    #[inline(always)]
    pub fn pick(&mut self, table: &Table) -> u64 {
        let mut picks = [V::splat(NONE); VECTORS];
        let mut work = 0;
        let mut counted = table.counted.as_slice();
        let open_planes = &self.planes[table.words..][..table.items.div_ceil(64)];
        for (index, open) in open_planes.iter().enumerate() {
            let anywhere = open[0].or(open[1]).or(open[2].or(open[3])).store();
            for item in Word::at(index, anywhere.0.iter().fold(0, |all, it| all | it)) {
                let column = &table.item_words[item];
                work += 10 + VECTORS as u64 * V::WORK_TO_COUNT * column.len() as u64;
                let mut degrees = self.live_options(column);
                while let [first, later @ ..] = counted
                    && first.item <= item
                {
                    counted = later;
                    if first.item == item {
                        let spare = V::splat((first.bounds.most - first.bounds.fewest).into());
                        for (degree, room) in degrees.iter_mut().zip(self.planes[first.room]) {
                            *degree = degree.saturating_sub(room.saturating_sub(spare));
                        }
                    }
                }
                for vector in 0..VECTORS {
                    let pick = degrees[vector].shifted_by_16().or(V::splat(item as u64));
                    let is_open = open[vector].and(V::splat(bit(item)));
                    picks[vector] = picks[vector].min_where(pick, is_open);
                }
            }
        }
        for (stored, picks) in self.picks.iter_mut().zip(picks) {
            *stored = picks.store();
        }
        work
    }

    /// Of the first so many lanes, the solutions and those that have children.
    #[inline(always)]
    pub fn solved_and_branching(&self, lanes: usize) -> (Word, Word) {
        let mut unsolved = 0;
        let mut dead = 0;
        for (vector, picks) in self.picks.iter().enumerate() {
            let picks = V::load(picks);
            unsolved |= u64::from(picks.less_than(V::splat(NONE))) << (WORDS * vector);
            dead |= u64::from(picks.less_than(V::splat(1 << ITEM_BITS))) << (WORDS * vector);
        }
        let all = (1 << lanes) - 1;
        (
            Word::at(0, all & !unsolved),
            Word::at(0, all & unsolved & !dead),
        )
    }

    #[inline(always)]
    pub fn item(&self, lane: usize) -> usize {
        self.pick_of(lane) as usize % (1 << ITEM_BITS)
    }

    #[inline(always)]
    pub fn degree(&self, lane: usize) -> u32 {
        (self.pick_of(lane) >> ITEM_BITS) as u32
    }

    #[inline(always)]
    fn pick_of(&self, lane: usize) -> u64 {
        self.picks[lane / WORDS % VECTORS].0[lane % WORDS]
    }

    #[inline(always)]
    fn live_options(&self, column: &[Word]) -> Plane<V> {
        let (first, others) = column.split_at(MOST_TALLIES.min(column.len()));
        let mut options = self.live_options_of_few(first);
        for words in others.chunks(MOST_TALLIES) {
            for (options, more) in options.iter_mut().zip(self.live_options_of_few(words)) {
                *options = options.add(more);
            }
        }
        options
    }

    #[inline(always)]
    fn live_options_of_few(&self, words: &[Word]) -> Plane<V> {
        let mut tallies = [V::splat(0); VECTORS];
        for word in words {
            let live = &self.planes[word.index as usize];
            for vector in 0..VECTORS {
                tallies[vector] = tallies[vector].add(live[vector].tally(word.bits));
            }
        }
        for tally in &mut tallies {
            *tally = tally.total();
        }
        tallies
    }
}
