//! A tree that is hard to share evenly.

use unchoose::Problem;

/// Each node has a child of one less, and a child of a much smaller size before or after it.
#[derive(Debug, Clone)]
pub struct Lopsided {
    pub size: u32,
    pub heavy_child: u32,
}

impl Problem for Lopsided {
    type Choice = u32;
    type Choices = std::ops::Range<u32>;
    type Undo = u32;

    fn is_solution(&self) -> bool {
        self.size == 0
    }
    fn choices(&self) -> Self::Choices {
        0..if self.size == 0 { 0 } else { 2 }
    }
    fn choose(&mut self, child: u32) -> u32 {
        let size = self
            .size
            .saturating_sub(if child == self.heavy_child { 1 } else { 40 });
        std::mem::replace(&mut self.size, size)
    }
    fn unchoose(&mut self, size: u32) {
        self.size = size;
    }
}
