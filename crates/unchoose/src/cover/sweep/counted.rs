//! What no mask can do for items that take several options.

use super::table::{Counted, Table};
use super::vector::{Line, Vector, word, word_mut};
use crate::cover::bits::bit;

/// Counts `option`, which has just been chosen for the item `branch`, in this row.
#[inline(always)]
pub(super) fn count_in<V: Vector>(table: &Table, row: &mut [Line], option: usize, branch: usize) {
    for &Counted {
        item, closer, room, ..
    } in &table.counted
    {
        let column = table.column(item);
        if word(column, option / 64) & bit(option) == 0 {
            continue;
        }
        *word_mut(row, room) -= 1;
        if word(row, room) == 0 {
            for (line, mask) in row.iter_mut().zip(table.mask(closer)) {
                *line = V::load(line).and(V::load(mask)).store();
            }
        } else if item == branch {
            for earlier in 0..option / 64 {
                *word_mut(row, earlier) &= !word(column, earlier);
            }
            *word_mut(row, option / 64) &= !(word(column, option / 64) & (bit(option) - 1));
        }
    }
}

/// Keeps only the first so many of the options in these words.
#[inline(always)]
pub(super) fn keep_first(words: &mut [u64], mut wanted: u32) {
    for word in words {
        while word.count_ones() > wanted {
            *word ^= 1 << word.ilog2();
        }
        wanted -= word.count_ones();
    }
}
