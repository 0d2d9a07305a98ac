//! A run of nodes that a sequential search would visit one after the other, and how to cut it.

use crate::engine::Problem;
use crate::engine::walk::{Fence, Walk};

/// The nodes from `start` up to `fence`.
#[derive(Debug)]
pub(super) struct Span {
    pub start: Vec<usize>,
    pub fence: Fence,
}

impl From<Vec<usize>> for Span {
    fn from(start: Vec<usize>) -> Self {
        Self {
            start,
            fence: Fence::WHOLE_TREE,
        }
    }
}

impl Span {
    /// Cuts in two what `walk`, which stands at `path`, has left of this span. The near half
    /// should keep no more than about `slices` times the work that has just been done.
    pub fn cut<P: Problem>(&self, walk: &Walk<P>, path: Vec<usize>, slices: usize) -> [Self; 2] {
        let left_at = |depth, fence: Fence| {
            let (tried, left) = walk.tried_and_left(depth);
            if depth == fence.depth {
                left.min(fence.end.saturating_sub(tried))
            } else {
                left
            }
        };
        let mut fence = self.fence;
        while fence.depth < walk.depth() && left_at(fence.depth, fence) == 0 {
            fence = Fence {
                depth: fence.depth + 1,
                end: usize::MAX,
            };
        }

        // Above `moved`, one choice outlasted the slice. Cutting halfway there finds the bulk of
        // the work in a few rounds even when the upper levels hold only crumbs.
        let started = |depth: usize| self.start.get(depth).copied().unwrap_or(0);
        let moved = (fence.depth..walk.depth())
            .find(|&depth| path[depth] != started(depth))
            .unwrap_or(walk.depth());
        let depth = fence.depth.midpoint(moved);

        let passed = path[depth].saturating_sub(started(depth));
        let kept = (left_at(depth, fence) / 2).min((passed + 1).saturating_mul(slices));
        let end = walk.tried_and_left(depth).0 + kept;
        let far = Self {
            start: [&path[..depth], &[end]].concat(),
            fence,
        };
        [
            Self {
                start: path,
                fence: Fence { depth, end },
            },
            far,
        ]
    }
}
