//! What explorers find, on its way to the calling thread in the order of the tree.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::forks::Forks;
use super::{Expedition, Explorer, Wanted};
use crate::Stop;
use crate::cover::WriteError;
use crate::cover::solution::Group;
use crate::cover::tuned::Tuned;
use crate::engine::collect::{Gather, Sink};
use crate::engine::slice::Slice;
use crate::engine::walk::{Visitor, Walk};
use crate::solving::Settings;

/// A harvest is handed on when it has so many bytes, or the engine's share if that is more.
const BYTES: usize = 256 << 10;

#[derive(Default)]
pub(in crate::cover) struct Harvest {
    /// With those of sweeps, and without those that the memo stood for.
    pub nodes: u64,
    pub solutions: BigUint,
    /// These two are empty unless they are wanted.
    pub groups: Vec<Group>,
    pub text: Vec<u8>,
    /// Those that its explorer has left unfinished.
    pub(super) forks: Forks,
    bytes: usize,
}

pub(in crate::cover) type Consume<'a> = &'a mut dyn FnMut(&Harvest) -> Result<(), WriteError>;

/// The calling thread's side. It keeps to the limit on solutions.
pub(in crate::cover) struct Harvester<'a, 'c> {
    pub nodes: u64,
    pub solutions: BigUint,
    explorer: Explorer<'a>,
    is_limited: bool,
    consume: Consume<'c>,
}

impl Harvest {
    pub(super) fn list(&mut self, group: Group, wanted: &Wanted) {
        if let Wanted::Text(printer) = wanted {
            printer.print(&group, &mut self.text);
        }
        self.bytes += group.bytes();
        self.groups.push(group);
    }

    #[inline]
    pub(super) fn is_full(&self, most_bytes: usize, most_solutions: u64) -> bool {
        self.bytes + self.text.len() >= most_bytes
            || most_solutions < u64::MAX && self.reaches(most_solutions)
    }

    fn reaches(&self, solutions: u64) -> bool {
        self.solutions.to_u64().is_none_or(|own| own >= solutions)
    }

    fn first(self, solutions: u64, wanted: &Wanted) -> Self {
        let mut first = Self {
            nodes: self.nodes,
            solutions: solutions.into(),
            ..Self::default()
        };
        let mut left = usize::try_from(solutions).unwrap_or(usize::MAX);
        for mut group in self.groups {
            group.truncate(left);
            left -= group.len();
            first.list(group, wanted);
        }
        first
    }
}

impl Gather<Tuned> for Expedition<'_> {
    type Part = Harvest;

    fn gather(&self, slice: &mut Slice<Tuned>) -> Harvest {
        let mut explorer = self.explorer();
        explorer.most_bytes = BYTES.max(slice.most_bytes);
        slice.walk(&mut explorer);
        explorer.into_harvest(slice.is_exhausted)
    }
}

impl<'a, 'c> Harvester<'a, 'c> {
    pub fn new(mut explorer: Explorer<'a>, settings: &Settings, consume: Consume<'c>) -> Self {
        explorer.most_bytes = BYTES;
        explorer.most_solutions = settings.most_solutions();
        Self {
            nodes: 0,
            solutions: BigUint::ZERO,
            explorer,
            is_limited: settings.max_solutions.is_some(),
            consume,
        }
    }

    fn pass_on_own(&mut self) -> Result<(), WriteError> {
        let own = std::mem::take(&mut self.explorer.harvest);
        self.pass_on(own)
    }

    fn pass_on(&mut self, mut harvest: Harvest) -> Result<(), WriteError> {
        let left = self.explorer.most_solutions;
        let is_last = self.is_limited && harvest.reaches(left);
        if is_last {
            harvest = harvest.first(left, &self.explorer.expedition.wanted);
        }
        if let Some(solutions) = harvest.solutions.to_u64().filter(|_| self.is_limited) {
            self.explorer.most_solutions -= solutions;
        }
        self.nodes += harvest.nodes;
        self.solutions += &harvest.solutions;
        (self.consume)(&harvest)?;
        if is_last {
            return Err(Stop::Solutions.into());
        }
        Ok(())
    }
}

impl Visitor<Tuned> for Harvester<'_, '_> {
    fn entered(&mut self, at: &Tuned) -> bool {
        self.explorer.entered(at)
    }

    fn solved(&mut self, solution: &Tuned) -> bool {
        self.explorer.solved(solution)
    }

    fn prunes(&mut self, at: &Tuned) -> bool {
        self.explorer.prunes(at)
    }

    fn resuming(&mut self) {
        self.explorer.resuming();
    }
}

impl Sink<Tuned> for Harvester<'_, '_> {
    type Part = Harvest;
    type Error = WriteError;
    const HOLDS_BACK: bool = true;

    fn end_turn(&mut self) -> Result<(), WriteError> {
        self.pass_on_own()
    }

    /// The engine asks for one more short cut before it starts the threads, and that comes first.
    fn accept(&mut self, mut harvest: Harvest, _: &mut Walk<Tuned>) -> Result<(), WriteError> {
        self.pass_on_own()?;
        self.explorer.join(&mut harvest);
        self.pass_on(harvest)
    }
}
