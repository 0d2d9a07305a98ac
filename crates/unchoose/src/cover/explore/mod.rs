//! Short cuts through the tree. The engine walks its top, and at each fork an [`Explorer`] may
//! answer for all that lies below: by a sweep, or in a count from the memo.

mod experience;
mod explorer;
mod forks;
mod harvest;
mod memo;

use std::sync::Mutex;

use super::print::Printer;
use super::sweep::Sweep;
use super::tuned::Tuned;
use crate::engine::threads::lock;
use experience::Experience;
use explorer::Explorer;
pub(super) use harvest::{Consume, Harvest, Harvester};
use memo::Keys;
pub(super) use memo::Memo;

/// The solutions of one sweep may take about so many bytes, since many may wait to be passed on.
const MOST_BYTES_AT_ONCE: usize = 2 << 20;

pub(super) enum Wanted<'a> {
    Count(Memo),
    Solutions,
    /// The threads that find the solutions also make their text.
    Text(&'a Printer<'a>),
}

/// What the explorers of one search share.
pub(super) struct Expedition<'a> {
    pub wanted: Wanted<'a>,
    keys: Keys,
    #[expect(clippy::vec_box, reason = "explorers pass them around")]
    idle: Mutex<Vec<Box<Equipment>>>,
}

/// What one explorer leaves for the next.
struct Equipment {
    sweep: Sweep,
    experience: Experience,
}

impl Wanted<'_> {
    fn is_list(&self) -> bool {
        !matches!(self, Self::Count(_))
    }

    fn most_options_at_once(&self) -> usize {
        match self {
            Self::Count(_) => usize::MAX,
            Self::Solutions => MOST_BYTES_AT_ONCE,
            Self::Text(printer) => MOST_BYTES_AT_ONCE / printer.bytes_an_option,
        }
    }
}

impl<'a> Expedition<'a> {
    pub fn new(root: &Tuned, wanted: Wanted<'a>) -> Self {
        Self {
            wanted,
            keys: Keys::new(root),
            idle: Mutex::default(),
        }
    }

    pub fn explorer(&self) -> Explorer<'_> {
        let new = || {
            Box::new(Equipment {
                sweep: Sweep::new(self.wanted.is_list()),
                experience: Experience::default(),
            })
        };
        let idle = lock(&self.idle).pop();
        Explorer::new(self, idle.unwrap_or_else(new))
    }

    fn take_back(&self, equipment: Option<Box<Equipment>>) {
        lock(&self.idle).extend(equipment);
    }

    fn memo(&self) -> Option<&Memo> {
        match &self.wanted {
            Wanted::Count(memo) => Some(memo),
            Wanted::Solutions | Wanted::Text(_) => None,
        }
    }
}
