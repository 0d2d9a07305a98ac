//! A question of subsets, without the items themselves.

use std::ops::{Bound, RangeBounds};

use crate::combinatorics::sample::draws;
use crate::combinatorics::{Kind, Shape, Supply};

/// The lists of item numbers that are the subsets. They can be counted without holding any item.
///
/// ```
/// use unchoose::combinatorics::SubsetShape;
///
/// assert_eq!(SubsetShape::new(1_000_000_000, ..=1).count(), 1_000_000_001u32.into());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SubsetShape {
    /// It is never endless.
    pub(super) supply: Supply,
    pub(crate) fewest: usize,
    /// No more than the supply has. There is no result if it is below `fewest`.
    pub(crate) most: usize,
}

impl SubsetShape {
    /// The subsets of these sizes, of so many different items.
    pub fn new(items: usize, sizes: impl RangeBounds<usize>) -> Self {
        Self::of(Supply::Once(items), sizes)
    }

    pub(super) fn of(supply: Supply, sizes: impl RangeBounds<usize>) -> Self {
        let fewest = match sizes.start_bound() {
            Bound::Included(&size) => Some(size),
            Bound::Excluded(size) => size.checked_add(1),
            Bound::Unbounded => Some(0),
        };
        let most = match sizes.end_bound() {
            Bound::Included(&size) => Some(size),
            Bound::Excluded(size) => size.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        let (fewest, most) = fewest.zip(most).unwrap_or((1, 0));
        Self {
            fewest,
            most: most.min(supply.total()),
            supply,
        }
    }

    /// Whether it has no result at all.
    pub fn is_empty(&self) -> bool {
        self.fewest > self.most
    }

    /// Whether these item numbers are one of its results.
    pub fn contains(&self, result: &[usize]) -> bool {
        (self.fewest..=self.most).contains(&result.len())
            && self.of_size(result.len()).contains(result)
    }

    pub(super) fn of_size(&self, length: usize) -> Shape {
        Shape {
            kind: Kind::Combinations,
            supply: self.supply.clone(),
            length,
        }
    }

    /// With copies of one more item to fill them up, the subsets are the combinations of one length.
    pub(super) fn draws(&self, seed: u64) -> impl Iterator<Item = Vec<usize>> + use<> {
        let mut copies = self.supply.all_copies();
        let filler = copies.len();
        copies.push(self.most.saturating_sub(self.fewest));
        let filled = Shape {
            kind: Kind::Combinations,
            supply: Supply::Copies(copies),
            length: self.most,
        };
        let draws = (!self.is_empty()).then(|| draws(filled, seed));
        draws.into_iter().flatten().map(move |mut numbers| {
            numbers.retain(|&number| number != filler);
            numbers
        })
    }
}
