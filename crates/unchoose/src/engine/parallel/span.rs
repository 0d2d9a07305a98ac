//! A run of nodes that a sequential search would visit one after the other, and how to cut it.

use crate::engine::walk::{Fence, Place};

/// The nodes from `start` up to `fence`.
pub(super) struct Span<C> {
    pub start: Place<C>,
    pub fence: Fence,
}

impl<C: Clone> Span<C> {
    pub fn whole(start: Place<C>) -> Self {
        let fence = Fence::WHOLE_TREE;
        Self { start, fence }
    }

    /// What is left of this span at `place`.
    pub fn from(&self, place: Place<C>) -> Self {
        Self {
            start: place,
            fence: self.fence,
        }
    }

    /// Cuts in two what is left of this span at `place`. The near half should keep no more than
    /// about `slices` times the work that has just been done.
    pub fn cut(&self, place: Place<C>, slices: usize) -> [Self; 2] {
        let deepest = place.len() - 1;
        let tried_at = |depth: usize| place[depth].number + usize::from(depth < deepest);
        let left_at = |depth: usize, fence: Fence| {
            let fenced = if depth == fence.depth {
                fence.end
            } else {
                usize::MAX
            };
            place[depth].choices.end().min(fenced) - tried_at(depth)
        };
        let mut fence = self.fence;
        while fence.depth < deepest && left_at(fence.depth, fence) == 0 {
            fence = Fence {
                depth: fence.depth + 1,
                end: usize::MAX,
            };
        }

        // Above `moved`, one choice outlasted the slice. Cutting halfway there finds the bulk of
        // the work in a few rounds even when the upper levels hold only crumbs.
        let started = |depth: usize| self.start.get(depth).map_or(0, |step| step.number);
        let moved = (fence.depth..deepest)
            .find(|&depth| place[depth].number != started(depth))
            .unwrap_or(deepest);
        let depth = fence.depth.midpoint(moved);

        let passed = place[depth].number.saturating_sub(started(depth));
        let kept = (left_at(depth, fence) / 2).min((passed + 1).saturating_mul(slices));
        let end = tried_at(depth) + kept;
        let mut far = Self {
            start: place[..=depth].to_vec(),
            fence,
        };
        far.start[depth].number = end;
        let near = Self {
            start: place,
            fence: Fence { depth, end },
        };
        [near, far]
    }
}
