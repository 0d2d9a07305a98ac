//! Exact counts of subsets.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::One;

use super::SubsetShape;
use crate::combinatorics::Supply;
use crate::combinatorics::count::choices_by_length;
use crate::combinatorics::products::{binomial, product};

impl SubsetShape {
    /// The number of results. Ask [`count_digits`](Self::count_digits) first if it might not fit in
    /// memory.
    pub fn count(&self) -> BigUint {
        if self.is_empty() {
            return BigUint::ZERO;
        }
        // Choosing some is choosing which to leave, so sizes can be counted from either end.
        let below = self.fewest;
        let above = self.supply.total() - self.most;
        let wanted = self.most - self.fewest;
        if below + above <= wanted {
            self.count_all() - self.count_smallest(0, below) - self.count_smallest(0, above)
        } else {
            self.count_smallest(below.min(above), wanted + 1)
        }
    }

    /// About the number of digits of the [count](Self::count), at once. With repeated items it may
    /// have fewer.
    pub fn count_digits(&self) -> f64 {
        let commonest_size = (self.supply.total() / 2).min(self.most).max(self.fewest);
        if self.is_empty() {
            1.0
        } else {
            self.of_size(commonest_size).count_digits()
        }
    }

    fn count_all(&self) -> BigUint {
        match &self.supply {
            Supply::Copies(copies) => product(0..copies.len(), &|item| copies[item] as u128 + 1),
            once => BigUint::one() << once.items(),
        }
    }

    /// The subsets of so many `sizes`, from `smallest` up.
    fn count_smallest(&self, smallest: usize, sizes: usize) -> BigUint {
        let Some(more) = sizes.checked_sub(1) else {
            return BigUint::ZERO;
        };
        match &self.supply {
            Supply::Copies(copies) => choices_by_length(copies, smallest + more)
                .skip(smallest)
                .sum(),
            once => {
                let growth = Growth::over(smallest..smallest + more, once.items());
                let first = binomial(once.items() as u128, smallest);
                &first * growth.sum / growth.divisor + first
            }
        }
    }
}

/// How a row of Pascal's triangle grows along some steps. Halving those keeps the operands of like
/// size, which is known as binary splitting.
struct Growth {
    /// The last entry is the first times `factor / divisor`.
    factor: BigUint,
    divisor: BigUint,
    /// All those after the first add up to it times `sum / divisor`.
    sum: BigUint,
}

impl Growth {
    fn over(steps: Range<usize>, items: usize) -> Self {
        if steps.len() < 2 {
            let step = steps.clone().next();
            return Self {
                factor: step.map_or(1, |size| items - size).into(),
                divisor: step.map_or(1, |size| size + 1).into(),
                sum: step.map_or(0, |size| items - size).into(),
            };
        }
        let middle = steps.start + steps.len() / 2;
        let left = Self::over(steps.start..middle, items);
        let right = Self::over(middle..steps.end, items);
        Self {
            sum: left.sum * &right.divisor + &left.factor * right.sum,
            factor: left.factor * right.factor,
            divisor: left.divisor * right.divisor,
        }
    }
}
