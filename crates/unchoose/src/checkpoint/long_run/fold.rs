//! A long fold. Each piece's value is saved as MessagePack, and a piece without a solution saves
//! none.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{LongRun, LongRunError, Outcome};
use crate::Problem;
use crate::checkpoint::{Finished, Kind};
use crate::engine::collect::Folds;

impl<P> LongRun<P>
where
    P: Problem<Choice: Clone + Debug + Send + Sync> + Clone + Debug + Send,
{
    /// The result of [`Search::fold`](crate::Search::fold). The files hold a value for each piece
    /// with a solution, and a large tree has 100,000 to 300,000 pieces.
    ///
    /// ```
    /// use unchoose::Search;
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let digits = |word: &[u32]| 0..3 - word.len() as u32;
    /// let words = Search::from_fn(digits, |word| word.len() == 3);
    /// let run = words.checkpoint("the sum of the first digits of three", &folder);
    /// let sum = run.fold(|| 0, |sum, word| sum + word[0], |one, other| one + other)?;
    /// assert_eq!(sum.complete(), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`count`](Self::count) does, and if a value can't be saved or read back.
    pub fn fold<T: Serialize + DeserializeOwned>(
        &self,
        identity: impl Fn() -> T + Sync,
        fold: impl Fn(T, &P) -> T + Sync,
        mut reduce: impl FnMut(T, T) -> T,
    ) -> Result<Outcome<T>, LongRunError> {
        let folds = Folds { identity, fold };
        let planned = self.plan(Kind::Fold, "", |_| false)?;
        let pieces = &planned.pieces.plan.pieces;
        let outcome = planned.finish(|_| Ok(()), &|walk, place| {
            let piece = &pieces[place];
            let mut folding = folds.folding();
            let mut value = Vec::new();
            if walk.walk(piece, &mut folding, |_, _| ())?.solutions > 0 {
                value = encode(&folding.into_value())?;
                // A value that won't come back must fail now, not after the last shard.
                decode::<T>(&value)?;
            }
            Ok(Finished::with_value(piece.number, value))
        })?;
        let sums = match outcome {
            Outcome::Complete(sums) => sums,
            Outcome::ShardDone(shard) => return Ok(Outcome::ShardDone(shard)),
        };
        let mut whole = (folds.identity)();
        for value in pieces.iter().filter_map(|piece| sums.value(piece.number)) {
            whole = reduce(whole, decode(value)?);
        }
        Ok(Outcome::Complete(whole))
    }
}

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>, LongRunError> {
    rmp_serde::to_vec_named(value).map_err(unusable)
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LongRunError> {
    rmp_serde::from_slice(bytes).map_err(unusable)
}

fn unusable(cause: impl ToString) -> LongRunError {
    LongRunError::Value(cause.to_string())
}
