//! A number that tells values apart by their `Debug` text. Positions and checkpoints store it, so
//! it must never change.
//!
//! It is FNV-1a, but the entries between braces count in any order, since a `HashMap` lists its own
//! differently in every process.

use std::fmt::{self, Debug, Write};

use super::Problem;

const START: u64 = 0xCBF2_9CE4_8422_2325;
const PRIME: u64 = 0x0100_0000_01B3;
/// Only so many choices of a node are compared.
pub const COMPARED: usize = 1024;
/// Two choices in a random order come out the same so many times with a chance of 1 in 128.
const LISTINGS: usize = 8;

pub fn fingerprint(value: &(impl Debug + ?Sized)) -> u64 {
    let mut hasher = Hasher {
        hash: START,
        open: Vec::new(),
        quote: None,
        is_escaped: false,
    };
    // Only the value's own `Debug` can fail, and what it wrote until then still counts.
    let _ = write!(hasher, "{value:?}");
    while !hasher.open.is_empty() {
        hasher.close();
    }
    hasher.hash
}

/// Two listings of this node's choices that differ, if it gives such.
pub fn varying_choices<P: Problem<Choice: Debug>>(problem: &P) -> Option<[Vec<P::Choice>; 2]> {
    let list = || Vec::from_iter(problem.choices().into_iter().take(COMPARED));
    let first = list();
    let expected = fingerprint(&first);
    let mut others = (1..LISTINGS).map(|_| list());
    let other = others.find(|other| fingerprint(other) != expected)?;
    Some([first, other])
}

struct Hasher {
    hash: u64,
    open: Vec<Bracket>,
    quote: Option<char>,
    is_escaped: bool,
}

enum Bracket {
    Ordered,
    /// The hash of the text before it, and the sum over its finished entries.
    Brace {
        before: u64,
        entries: u64,
    },
}

impl Hasher {
    fn read(&mut self, symbol: char) {
        if let Some(quote) = self.quote {
            self.quote = (self.is_escaped || symbol != quote).then_some(quote);
            self.is_escaped = !self.is_escaped && symbol == '\\';
            return self.add(symbol.into());
        }
        match (symbol, self.open.last_mut()) {
            ('{', _) => {
                let before = std::mem::replace(&mut self.hash, START);
                return self.open.push(Bracket::Brace { before, entries: 0 });
            }
            (',', Some(Bracket::Brace { entries, .. })) => {
                *entries = entries.wrapping_add(mixed(self.hash));
                self.hash = START;
                return;
            }
            // All entries but the first start with a space.
            (' ', _) if self.hash == START => return,
            ('"' | '\'', _) => self.quote = Some(symbol),
            ('[' | '(', _) => self.open.push(Bracket::Ordered),
            (']' | ')' | '}', _) => self.close(),
            _ => (),
        }
        self.add(symbol.into());
    }

    fn close(&mut self) {
        if let Some(Bracket::Brace { before, entries }) = self.open.pop() {
            let last = std::mem::replace(&mut self.hash, before);
            self.add(entries.wrapping_add(mixed(last)));
        }
    }

    fn add(&mut self, value: u64) {
        self.hash = (self.hash ^ value).wrapping_mul(PRIME);
    }
}

impl Write for Hasher {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().for_each(|symbol| self.read(symbol));
        Ok(())
    }
}

/// SplitMix64's last step. Without it, sums of the hashes of short entries would often be equal.
pub fn mixed(mut hash: u64) -> u64 {
    hash = (hash ^ hash >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    hash = (hash ^ hash >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    hash ^ hash >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashMap, HashSet};

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    type Graph = BTreeMap<String, Vec<char>>;

    fn graphs() -> impl Strategy<Value = Graph> {
        let symbols = prop::sample::select(Vec::from_iter("a ,{}[(\"'\\".chars()));
        let edges = prop::collection::vec(symbols, 0..3);
        prop::collection::btree_map("[a ,{}\\[(\"'\\\\]{0,2}", edges, 0..4)
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn it_differs_just_when_the_values_do(one in graphs(), other in graphs()) {
            let unordered: HashMap<_, _> = one.iter().collect();
            prop_assert_eq!(fingerprint(&unordered), fingerprint(&one));
            prop_assert_eq!(fingerprint(&one) == fingerprint(&other), one == other);
        }
    }

    #[test]
    fn order_counts_in_lists_and_no_small_sets_collide() {
        assert_ne!(fingerprint(&[1, 2]), fingerprint(&[2, 1]));
        let set = |bits: u32| HashSet::<u32>::from_iter((0..12).filter(|bit| bits >> bit & 1 == 1));
        let prints: HashSet<u64> = (0..4096).map(|bits| fingerprint(&set(bits))).collect();
        assert_eq!(prints.len(), 4096);
    }
}
