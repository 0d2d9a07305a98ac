//! The search of a problem with its options in another order.

use std::sync::Arc;

use super::matrix::Matrix;
use super::tuned::Tuned;

#[derive(Clone)]
pub(super) struct Reordered {
    pub tuned: Tuned,
    /// The user's number of each option.
    numbers: Arc<[usize]>,
}

impl Reordered {
    pub fn new(matrix: &Matrix, numbers: Vec<usize>) -> Self {
        Self {
            tuned: Tuned::new(matrix.reordered(&numbers).into()),
            numbers: numbers.into(),
        }
    }

    /// The user's numbers of the chosen options, ascending.
    pub fn options(&self) -> Vec<usize> {
        let chosen = self.tuned.options().into_iter();
        let mut options = Vec::from_iter(chosen.map(|option| self.numbers[option as usize]));
        options.sort_unstable();
        options
    }
}
