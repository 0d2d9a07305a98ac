//! Sums a batch of parts: one colour fills a table, and the other looks its complements up in it.

use super::plan::Plan;
use super::search::{STEP, Sink, VectorSearch, Wanted};
use super::vector::Vector;
use crate::queens::count::split::{Colour, Part, Split, Unit};

/// One entry for each 16-bit tag without its lowest bit.
const ENTRIES: usize = 1 << 15;
/// The entries that a batch uses, where its parts are small enough: they should stay in L1.
const ENTRIES_IN_CACHE: usize = 1 << 14;

/// Parts of one unit that are searched together, to fill the lanes.
pub(super) struct Batch<'a> {
    pub split: &'a Split,
    pub unit: Unit,
    pub parts: &'a [Part],
}

/// The memory of one thread's searches.
pub(super) struct Workspace {
    planned: Option<Unit>,
    colours: [Colour; 2],
    plans: [Plan; 2],
    pub search: VectorSearch,
    table: Box<[u16; ENTRIES]>,
    /// The most that a weighted entry may hold. Only a test lowers it.
    pub entry_limit: u16,
    /// The batches that needed wider entries.
    pub overflows: u64,
}

/// The bits of a tag below the part's number: the even columns, and at least one.
fn column_bits(split: &Split) -> u32 {
    Ord::max(split.all_even().count_ones(), 1)
}

/// The most parts that a batch may have. Fewer leave lanes idle.
pub fn batch_size(split: &Split) -> usize {
    (ENTRIES_IN_CACHE >> (column_bits(split) - 1)).clamp(1, STEP)
}

impl Workspace {
    pub fn new(split: &Split) -> Self {
        Self {
            planned: None,
            colours: [Colour::Black, Colour::White],
            plans: [Plan::empty(), Plan::empty()],
            search: VectorSearch::new(split.size()),
            table: Box::new([0; ENTRIES]),
            entry_limit: u16::MAX,
            overflows: 0,
        }
    }

    /// The weighted solutions of a batch.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    pub unsafe fn sum<V: Vector>(&mut self, batch: &Batch) -> u128 {
        // SAFETY: passed on from the caller.
        unsafe {
            match self.sum_narrow::<V>(batch) {
                Some(sum) => sum,
                None => self.sum_wide::<V>(batch),
            }
        }
    }

    /// With entries of 16 bits. `None` if one overflowed.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set.
    #[inline(always)]
    unsafe fn sum_narrow<V: Vector>(
        &mut self,
        &Batch { split, unit, parts }: &Batch,
    ) -> Option<u128> {
        self.plan(split, unit);
        let wanted = Wanted {
            columns: split.all_even(),
            range: split.weighty_even_columns(unit),
        };
        let entries = 1 << (column_bits(split) - 1);
        self.table[..parts.len() * entries].fill(0);

        let mut roots = Roots::new(split, self.colours[0]);
        parts
            .iter()
            .enumerate()
            .for_each(|(number, &part)| roots.push(number, part));
        let mut tally = Tally {
            table: &mut self.table,
            placements: 0,
        };
        // SAFETY: passed on from the caller.
        unsafe {
            self.search.run::<V>(
                &self.plans[0],
                roots.tags(),
                roots.odd_columns(),
                &wanted,
                &mut tally,
            )
        };

        let mut unaccounted = tally.placements;
        roots.restart(self.colours[1]);
        for (number, (&part, table)) in parts
            .iter()
            .zip(self.table.chunks_exact_mut(entries))
            .enumerate()
        {
            let placements: u32 = table.iter().map(|&entry| u32::from(entry)).sum();
            unaccounted -= u64::from(placements);
            if placements == 0 {
                continue;
            }
            let limit = self.entry_limit / u16::from(part.weight);
            if placements > limit.into() && table.iter().copied().fold(0, Ord::max) > limit {
                return None;
            }
            apply_weights(split, unit, part, table);
            roots.push(number, part);
        }
        // An entry that wrapped round has lost placements.
        if unaccounted > 0 {
            return None;
        }

        let mut lookup = Lookup {
            table: &self.table,
            solutions: 0,
        };
        // SAFETY: passed on from the caller.
        unsafe {
            self.search.run::<V>(
                &self.plans[1],
                roots.tags(),
                roots.odd_columns(),
                &wanted,
                &mut lookup,
            )
        };
        Some(lookup.solutions * u128::from(unit.weight))
    }

    /// With entries of 64 bits, a part at a time. Only the largest boards need it.
    ///
    /// # Safety
    /// The processor must have `V`'s instruction set, and the unit must be planned.
    #[inline(always)]
    unsafe fn sum_wide<V: Vector>(&mut self, &Batch { split, unit, parts }: &Batch) -> u128 {
        self.overflows += 1;
        let wanted = Wanted {
            columns: split.all_even(),
            range: split.weighty_even_columns(unit),
        };
        let mut sum = 0;
        for &part in parts {
            let mut tables = [vec![0; ENTRIES], vec![0; ENTRIES]];
            for ((table, plan), colour) in tables.iter_mut().zip(&self.plans).zip(self.colours) {
                let mut roots = Roots::new(split, colour);
                roots.push(0, part);
                // SAFETY: passed on from the caller.
                unsafe {
                    self.search
                        .run::<V>(plan, roots.tags(), roots.odd_columns(), &wanted, table)
                };
            }
            for columns in wanted
                .range
                .clone()
                .filter(|columns| columns.count_ones() == unit.even_rows.count_ones())
            {
                let [first, second] = tables
                    .each_ref()
                    .map(|table| u128::from(table[usize::from(columns >> 1)]));
                sum += first * second * u128::from(split.column_weight(unit, part, columns));
            }
        }
        sum * u128::from(unit.weight)
    }

    fn plan(&mut self, split: &Split, unit: Unit) {
        if self.planned.replace(unit) != Some(unit) {
            self.colours = split.colours(unit);
            for (plan, colour) in self.plans.iter_mut().zip(self.colours) {
                plan.prepare(split, unit, colour);
            }
        }
    }
}

#[inline(always)]
fn apply_weights(split: &Split, unit: Unit, part: Part, table: &mut [u16]) {
    let (lowest, highest) = split.weighty_even_columns(unit).into_inner();
    // A mask with another number of columns shares its entry with one that has the full weight.
    let ends = [lowest, highest].map(|columns| {
        let occurs = columns.count_ones() == unit.even_rows.count_ones();
        let entry = usize::from(columns >> 1);
        occurs.then(|| {
            (
                entry,
                table[entry] * u16::from(split.column_weight(unit, part, columns)),
            )
        })
    });
    table
        .iter_mut()
        .for_each(|entry| *entry *= u16::from(part.weight));
    for (entry, weighted) in ends.into_iter().flatten() {
        table[entry] = weighted;
    }
}

/// The empty boards that one colour's search starts from, one for each part.
struct Roots<'a> {
    split: &'a Split,
    colour: Colour,
    count: usize,
    tags: [u16; STEP],
    odd_columns: [u16; STEP],
}

impl<'a> Roots<'a> {
    #[inline(always)]
    fn new(split: &'a Split, colour: Colour) -> Self {
        Self {
            split,
            colour,
            count: 0,
            tags: [0; STEP],
            odd_columns: [0; STEP],
        }
    }

    fn restart(&mut self, colour: Colour) {
        self.colour = colour;
        self.count = 0;
    }

    /// A queen flips its column's bit. White starts with all set, so both colours end at black's.
    #[inline(always)]
    fn push(&mut self, number: usize, part: Part) {
        let flip = if self.colour == Colour::White {
            u16::MAX
        } else {
            0
        };
        self.tags[self.count] =
            (number << column_bits(self.split)) as u16 | flip & self.split.all_even();
        self.odd_columns[self.count] = part.odd_columns ^ flip & self.split.all_odd();
        self.count += 1;
    }

    fn tags(&self) -> &[u16] {
        &self.tags[..self.count]
    }

    fn odd_columns(&self) -> &[u16] {
        &self.odd_columns[..self.count]
    }
}

struct Tally<'a> {
    table: &'a mut [u16; ENTRIES],
    placements: u64,
}

impl Sink for Tally<'_> {
    #[inline(never)]
    fn take(&mut self, leaves: &[u16]) {
        self.placements += leaves.len() as u64;
        let table = &mut *self.table;
        for &leaf in leaves {
            let entry = &mut table[usize::from(leaf) % ENTRIES];
            *entry = entry.wrapping_add(1);
        }
    }
}

impl Sink for Vec<u64> {
    fn take(&mut self, leaves: &[u16]) {
        leaves.iter().for_each(|&leaf| self[usize::from(leaf)] += 1);
    }
}

struct Lookup<'a> {
    table: &'a [u16; ENTRIES],
    solutions: u128,
}

impl Sink for Lookup<'_> {
    #[inline(never)]
    fn take(&mut self, leaves: &[u16]) {
        let solutions: u32 = leaves
            .iter()
            .map(|&leaf| u32::from(self.table[usize::from(leaf) % ENTRIES]))
            .sum();
        self.solutions += u128::from(solutions);
    }
}
