//! Permutations, combinations and subsets of any items, in lexicographic order.
//!
//! Items rank by where they come in the input. [`permutations`] and [`combinations`] give a
//! [`Selections`], which lists, counts, ranks and samples them, and [`subsets()`] gives [`Subsets`],
//! which does the same. [`Permute`], [`Combine`] and [`Gather`] are the three as
//! [`Problem`](crate::Problem)s, for searches that prune. A [`Printer`] writes them as text.
//!
//! ```
//! use unchoose::combinatorics::{combinations, permutations};
//!
//! let anagrams = permutations("aab".chars()).distinct();
//! let words: Vec<String> = anagrams.iter().map(String::from_iter).collect();
//! assert_eq!(words, ["aab", "aba", "baa"]);
//! assert_eq!(combinations(1..=100, 50).count().to_string(), "100891344545564193334812497256");
//! ```

#[cfg(feature = "animation")]
pub(crate) mod animate;
mod count;
mod cursor;
mod endings;
mod generator;
mod iter;
mod print;
mod problems;
mod products;
mod rank;
mod read;
mod sample;
mod selections;
mod shape;
mod step;
mod subsets;
mod uses;

#[cfg(feature = "animation")]
pub use animate::{animate, animate_subsets};
pub use cursor::Cursor;
pub use iter::Iter;
pub use num_bigint::BigUint;
pub use print::{PrintError, Printer};
pub use problems::{Combine, Permute};
pub use read::read_items;
pub use selections::{Ordered, Selections, Unordered, combinations, permutations};
pub use shape::{Kind, Shape, Supply};
pub use subsets::{Gather, SubsetCursor, SubsetIter, SubsetShape, Subsets, subsets};
