//! Lists of different lengths, in one allocation.

use std::ops::Index;

#[derive(Debug, Clone)]
pub(super) struct Ragged<T> {
    pub values: Vec<T>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
}

impl<T> Ragged<T> {
    /// Cuts `values` at `starts`, which end with their number.
    pub fn cut(values: Vec<T>, starts: Vec<u32>) -> Self {
        Self { values, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.starts.truncate(1);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|list| &self[list])
    }

    pub fn get_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T> Default for Ragged<T> {
    fn default() -> Self {
        Self::cut(Vec::new(), vec![0])
    }
}

impl<T> Index<usize> for Ragged<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
