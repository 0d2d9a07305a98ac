//! What a printer prints, whichever kind it is.

use num_bigint::BigUint;

use super::lines::{self, Flush, Layout};
use crate::Stop;
use crate::combinatorics::{Selections, Subsets};

/// The question, with each item as its text.
#[derive(Debug, Clone)]
pub(super) enum Texts {
    Selections(Selections<String>),
    Subsets(Subsets<String>),
}

pub(super) type Draws<'a> = Box<dyn Iterator<Item = Vec<&'a str>> + 'a>;

impl Texts {
    pub fn count(&self) -> BigUint {
        match self {
            Self::Selections(selections) => selections.count(),
            Self::Subsets(subsets) => subsets.count(),
        }
    }

    /// Whether there are at least so many results. It doesn't count a huge number of them.
    pub fn has(&self, results: usize) -> bool {
        let Some(last) = results.checked_sub(1).map(BigUint::from) else {
            return true;
        };
        match self {
            Self::Selections(selections) => selections.shape().unrank(&last).is_some(),
            Self::Subsets(subsets) => subsets.shape().unrank(&last).is_some(),
        }
    }

    /// The most items in a result.
    pub fn longest(&self) -> usize {
        match self {
            Self::Selections(selections) if selections.shape().is_empty() => 0,
            Self::Selections(selections) => selections.shape().length,
            Self::Subsets(subsets) => subsets.shape().most,
        }
    }

    /// Lends `take` the draws of a seed.
    pub fn draw<T>(&self, seed: u64, may_repeat: bool, take: impl FnOnce(Draws) -> T) -> T {
        match self {
            Self::Selections(selections) => {
                let texts = selections.map(String::as_str);
                take(match may_repeat {
                    true => Box::new(texts.samples(seed)),
                    false => Box::new(texts.samples_without_replacement(seed)),
                })
            }
            Self::Subsets(subsets) => {
                let texts = subsets.map(String::as_str);
                take(match may_repeat {
                    true => Box::new(texts.samples(seed)),
                    false => Box::new(texts.samples_without_replacement(seed)),
                })
            }
        }
    }

    /// Flushes the results after `skip`, and fails with [`Stop::Solutions`] after `limit` of them.
    pub fn write<E: From<Stop>>(
        &self,
        layout: &Layout,
        skip: &BigUint,
        limit: u64,
        flush: Flush<E>,
    ) -> Result<(), E> {
        match self {
            Self::Selections(texts) => lines::write(texts, layout, skip, limit, flush),
            Self::Subsets(texts) => lines::write_subsets(texts, layout, skip, limit, flush),
        }
    }
}
