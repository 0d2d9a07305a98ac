//! The degree of every primary item, kept up to date as options come and go.
//!
//! To find the least without reading all, each block of items has a *floor* that none of its
//! degrees is below. Only a block whose floor promises something is read.

use crate::cover::bits::Word;
use crate::cover::matrix::Matrix;

/// It is added to the degree of an item that is done. No degree comes within half of it.
const CLOSED: i32 = 1 << 30;
/// With more items the tree is deep, and most nodes hide little, whatever a few of them do.
const MOST_RECOUNTED: usize = 4096;
const SMALLEST_BLOCK: usize = 64;
/// About the processor cycles to remove an option and restore it.
const WORK_AN_OPTION: u64 = 40;

#[derive(Clone)]
pub(super) struct Degrees {
    degrees: Vec<i32>,
    floors: Vec<i32>,
    /// The logarithm of a block's size.
    shift: u32,
}

impl Degrees {
    /// Whether that costs less than to count them at each node.
    pub fn are_worth_keeping(matrix: &Matrix) -> bool {
        let words = |column| matrix.columns[column].len() as f64 + 4.0;
        let words_to_count: f64 = (0..matrix.primaries()).map(words).sum();
        let options = |column| matrix.columns[column].iter().map(|it| f64::from(it.len()));
        let pairs = |column| options(column).sum::<f64>().powi(2);
        let is_shared = |item: usize| matrix.bounds.get(item).is_some_and(|it| it.is_counted());
        let meeting: f64 = (0..matrix.items)
            .filter(|&it| !is_shared(it))
            .map(pairs)
            .sum();
        let agreeing: f64 = (matrix.items..matrix.columns.len()).map(pairs).sum();
        let all = matrix.entries.len().max(1) as f64;
        let hidden_by_one = all.min((meeting - agreeing) / all);
        matrix.primaries() > MOST_RECOUNTED || 4.0 * hidden_by_one < words_to_count
    }

    pub fn new(degrees: Vec<i32>) -> Self {
        let block = SMALLEST_BLOCK.max(degrees.len().isqrt().next_power_of_two());
        Self {
            floors: vec![i32::MIN; degrees.len().div_ceil(block)],
            shift: block.ilog2(),
            degrees,
        }
    }

    /// The first open item with the least degree, and that degree.
    #[inline(always)]
    pub fn least(&mut self) -> Option<(usize, i32)> {
        let mut least = CLOSED / 2;
        let mut start = None;
        let blocks = self.degrees.chunks(1 << self.shift).zip(&mut self.floors);
        for (number, (block, floor)) in blocks.enumerate() {
            if *floor < least {
                *floor = block.iter().fold(i32::MAX, |least, &it| least.min(it));
            }
            if *floor < least {
                least = *floor;
                start = Some(number << self.shift);
            }
        }
        let start = start?;
        let offset = self.degrees[start..].iter().position(|&it| it == least)?;
        Some((start + offset, least))
    }

    /// Returns about the processor cycles that this and its undoing take.
    #[inline(always)]
    pub fn remove(&mut self, matrix: &Matrix, options: Word) -> u64 {
        for option in options {
            for item in matrix.primaries_of(option) {
                self.add(item, -1);
            }
        }
        WORK_AN_OPTION * u64::from(options.len())
    }

    #[inline(always)]
    pub fn restore(&mut self, matrix: &Matrix, options: Word) {
        for option in options {
            for item in matrix.primaries_of(option) {
                self.degrees[item] += 1;
            }
        }
    }

    #[inline(always)]
    pub fn close(&mut self, item: usize) {
        self.degrees[item] += CLOSED;
    }

    #[inline(always)]
    pub fn reopen(&mut self, item: usize) {
        self.add(item, -CLOSED);
    }

    #[inline(always)]
    pub fn add(&mut self, item: usize, change: i32) {
        self.degrees[item] += change;
        let floor = &mut self.floors[item >> self.shift];
        if self.degrees[item] < *floor {
            *floor = self.degrees[item];
        }
    }
}
