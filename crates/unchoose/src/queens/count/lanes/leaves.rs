//! What is done with each complete placement that a search finds: it is tallied, or looked up.

/// One entry for each 16-bit number, so that no leaf is out of bounds.
pub(super) type LeafTable = [u16; 1 << 16];

pub(super) fn table() -> Box<LeafTable> {
    vec![0; 1 << 16].try_into().expect("it has that length")
}

/// An entry may wrap round.
pub(super) fn tally(table: &mut LeafTable, leaves: &[u16]) {
    for &leaf in leaves {
        let entry = &mut table[usize::from(leaf)];
        *entry = entry.wrapping_add(1);
    }
}

/// Sets the entries of one part, for each of its `sets` of even columns.
#[inline(never)]
pub(super) fn enter(table: &mut LeafTable, first_leaf: u16, sets: &[u16], entries: &[u16]) {
    let table = &mut table[usize::from(first_leaf)..][..1 << 15];
    for (set, &entry) in sets.iter().zip(entries) {
        table[usize::from(set >> 1)] = entry;
    }
}

/// The sum of the entries of the leaves.
pub(super) fn look_up(table: &LeafTable, leaves: &[u16]) -> u64 {
    let entry = |&leaf: &u16| u64::from(table[usize::from(leaf)]);
    // With one sum, each addition would wait for the one before.
    let mut sums = [0; 4];
    let (fours, rest) = leaves.as_chunks::<4>();
    for four in fours {
        for (sum, leaf) in sums.iter_mut().zip(four) {
            *sum += entry(leaf);
        }
    }
    sums.into_iter().chain(rest.iter().map(entry)).sum()
}
