//! What a solver has done.

use std::collections::BTreeSet;

/// What a solver and its clones have done, in all their calls.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// use unchoose::queens::{Method, Solver};
///
/// let solver = Solver::new(8).method(Method::Sets);
/// solver.count()?;
/// assert_eq!(solver.work().nodes, 2057);
/// assert!(solver.work().kernels.contains("sets"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// The names of the searches and kernels that ran.
    pub kernels: BTreeSet<String>,
    /// The nodes that they visited. What a node is depends on the kernel.
    pub nodes: u128,
    /// The solutions that they visited. A kernel may count solutions without visiting any, and
    /// those of a puzzle that was stopped may be missing.
    pub solutions: u64,
    /// The choices that were taken back, if the search is one that keeps track.
    pub backtracks: Option<u64>,
}
