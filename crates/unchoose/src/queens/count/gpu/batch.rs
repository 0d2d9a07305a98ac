//! Parts of units, in the words that the shaders read.

use crate::queens::count::split::{Colour, Part, Split, Unit};

/// These are the shader's constants of the same names.
pub(super) const PLAN_WORDS: usize = 34;
const IS_ROW: u32 = 1 << 22;
const IS_LAST: u32 = 1 << 23;
const IS_BLACK: u32 = 1 << 24;

pub(super) struct Batch<'a> {
    split: &'a Split,
    most_parts: usize,
    pub slices: Vec<(Unit, Vec<Part>)>,
    /// Two for each slice.
    pub plans: Vec<[u32; PLAN_WORDS]>,
    pub parts: Vec<[u32; 4]>,
}

impl<'a> Batch<'a> {
    pub fn new(split: &'a Split, most_parts: usize) -> Self {
        Self {
            split,
            most_parts,
            slices: Vec::new(),
            plans: Vec::new(),
            parts: Vec::new(),
        }
    }

    pub fn has_room(&self) -> bool {
        self.parts.len() < self.most_parts
    }

    pub fn each_part(&self) -> impl Iterator<Item = (Unit, Part)> {
        self.slices
            .iter()
            .flat_map(|(unit, parts)| parts.iter().map(|&part| (*unit, part)))
    }

    /// Takes as many of a unit's parts as there is room for.
    pub fn take(&mut self, unit: Unit, parts: &mut Vec<Part>) {
        let parts = parts.split_off(
            parts
                .len()
                .saturating_sub(self.most_parts - self.parts.len()),
        );
        if !parts.is_empty() {
            let plan = (PLAN_WORDS * self.plans.len()) as u32;
            self.plans.extend(
                self.split
                    .colours(unit)
                    .map(|colour| plan_of(self.split, unit, colour)),
            );
            self.parts.extend(parts.iter().map(|part| {
                [
                    plan,
                    part.odd_columns.into(),
                    unit.even_rows.into(),
                    part.weight.into(),
                ]
            }));
            self.slices.push((unit, parts));
        }
    }
}

fn plan_of(split: &Split, unit: Unit, colour: Colour) -> [u32; PLAN_WORDS] {
    let mut plan = [if colour == Colour::Black { IS_BLACK } else { 0 }; PLAN_WORDS];
    let mut last = 0;
    for row in split.rows(unit, colour) {
        let (rising, falling) = colour.diagonal_shifts(row);
        let fields = (rising | falling << 5 | colour.column_parity(row) << 10) as u32;
        plan[last] |= fields << 11;
        last += 1;
        plan[last] |= fields | IS_ROW;
    }
    plan[last] |= IS_LAST;
    plan
}
