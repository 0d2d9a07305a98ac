//! What a solver expects before it runs.

use crate::Figure;

/// What a solver would find and cost, from a random sample of its work. The time is for its
/// threads.
///
/// ```
/// # #[cfg(feature = "queens")] {
/// let forecast = unchoose::queens::Solver::new(10).estimate(1)?;
/// assert_eq!(forecast.solutions.value, 724.0);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Forecast {
    /// The solutions. It is exact if the sample was the whole of the work.
    pub solutions: Figure,
    /// The nodes, if the samples were probes of a search tree. Then 0 solutions prove nothing.
    pub nodes: Option<Figure>,
    /// The time.
    pub seconds: Figure,
    /// The number of samples.
    pub samples: u64,
}
