//! Which part of a long run is this process's.

use std::env::{self, VarError};
use std::num::NonZero;
use std::str::FromStr;

use super::LongRunError;
use crate::checkpoint::Shard;

#[derive(Clone, Copy)]
pub(super) enum Share {
    Whole,
    /// With a step, also every later shard that is so many on from the last.
    Shards {
        first: Shard,
        step: Option<NonZero<usize>>,
    },
}

impl Share {
    /// The program's own choice goes before that of its environment.
    pub fn choose(given: Option<Shard>) -> Result<Self, LongRunError> {
        if let Some(first) = given {
            return Ok(Self::Shards { first, step: None });
        }
        let first = variable("UNCHOOSE_SHARD", "I/K, with I from 0 to K − 1")?;
        let step = variable("UNCHOOSE_SHARD_STEP", "a number from 1")?;
        Ok(first.map_or(Self::Whole, |first| Self::Shards { first, step }))
    }
}

/// The shards from `first` on that are `step` apart.
pub(super) fn shards(first: Shard, step: Option<NonZero<usize>>) -> impl Iterator<Item = Shard> {
    let indices = (first.index()..first.of()).step_by(step.map_or(usize::MAX, NonZero::get));
    indices.filter_map(move |index| Shard::new(index, first.of()).ok())
}

fn variable<T: FromStr>(
    name: &'static str,
    expected: &'static str,
) -> Result<Option<T>, LongRunError> {
    let value = match env::var(name) {
        Err(VarError::NotPresent) => return Ok(None),
        text => text.ok().and_then(|text| text.trim().parse().ok()),
    };
    value
        .map(Some)
        .ok_or(LongRunError::Variable { name, expected })
}
