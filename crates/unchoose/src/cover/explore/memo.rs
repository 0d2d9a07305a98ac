//! The counts of subproblems, shared by all threads, in bounded memory.
//!
//! It keeps whole keys, so it never mistakes one subproblem for another. When the young generation
//! has filled its half of the memory, the old one is dropped. What is used again stays young.

use std::hash::BuildHasher;
use std::sync::Mutex;

use hashbrown::{DefaultHashBuilder, HashTable};
use num_bigint::BigUint;

use crate::cover::bits;
use crate::cover::tuned::Tuned;
use crate::engine::threads::lock;

/// Each has a lock of its own.
const FEWEST_PARTS: usize = 64;
const LARGEST_PART_BYTES: usize = 1 << 30;
/// What an entry takes of a hash table that has just doubled.
const BYTES_A_SLOT: usize = 21;

pub(in crate::cover) struct Memo {
    parts: Vec<Mutex<[Generation; 2]>>,
    bytes_a_generation: usize,
    hasher: DefaultHashBuilder,
}

/// What lies below a node.
#[derive(Default)]
pub(super) struct Subtree {
    pub solutions: BigUint,
    pub nodes: f64,
}

/// An entry is its key, its nodes and the length of its count, and then that count.
#[derive(Default)]
struct Generation {
    slots: HashTable<Slot>,
    entries: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    start: u32,
}

/// Makes keys. Those of one problem all have the same length.
pub(super) struct Keys {
    /// Without secondary or counted items, the open items say which options are live.
    has_options: bool,
    counted: Vec<usize>,
    words: usize,
}

impl Subtree {
    #[inline]
    pub fn add(&mut self, more: &Self) {
        self.solutions += &more.solutions;
        self.nodes += more.nodes;
    }
}

impl Keys {
    pub fn new(root: &Tuned) -> Self {
        let matrix = &root.matrix;
        let items = 0..matrix.primaries();
        let counted = Vec::from_iter(items.filter(|&item| matrix.bounds[item].is_counted()));
        let mut keys = Self {
            has_options: matrix.items > matrix.primaries() || !counted.is_empty(),
            counted,
            words: 0,
        };
        keys.words = keys.of(root).len();
        keys
    }

    /// About the processor cycles to look one up and to store it.
    pub fn work(&self) -> u64 {
        600 + 8 * self.words as u64
    }

    pub fn of(&self, at: &Tuned) -> Vec<u64> {
        let node = &at.node;
        let mut key = Vec::with_capacity(self.words);
        key.extend(&node.open);
        if self.has_options {
            key.extend(&node.live);
        }
        let room =
            |&item: &usize| u64::from(node.room[item]) * u64::from(bits::has(&node.open, item));
        let pair = |items: &[usize]| items.iter().fold(0, |pair, item| pair << 32 | room(item));
        key.extend(self.counted.chunks(2).map(pair));
        key
    }
}

impl Memo {
    pub fn new(bytes: usize) -> Self {
        let parts = FEWEST_PARTS.max(bytes.div_ceil(LARGEST_PART_BYTES).min(1 << 16));
        Self {
            parts: (0..parts).map(|_| Mutex::default()).collect(),
            bytes_a_generation: LARGEST_PART_BYTES.min(bytes / parts) / 2,
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub(super) fn get(&self, key: &[u64]) -> Option<Subtree> {
        let (part, hash) = self.locate(key);
        let generations = &mut *lock(part);
        let [young, old] = generations;
        if let Some(subtree) = young.get(hash, key) {
            return Some(subtree);
        }
        let subtree = old.get(hash, key)?;
        self.keep(generations, hash, key, &subtree);
        Some(subtree)
    }

    pub(super) fn insert(&self, key: &[u64], subtree: &Subtree) {
        let (part, hash) = self.locate(key);
        self.keep(&mut lock(part), hash, key, subtree);
    }

    fn locate(&self, key: &[u64]) -> (&Mutex<[Generation; 2]>, u32) {
        let hash = self.hasher.hash_one(key);
        let part = (hash >> 32) as usize % self.parts.len();
        (&self.parts[part], hash as u32)
    }

    fn keep(&self, generations: &mut [Generation; 2], hash: u32, key: &[u64], subtree: &Subtree) {
        let words = key.len() + 1 + subtree.solutions.iter_u64_digits().len();
        let bytes = 8 * words + BYTES_A_SLOT;
        if bytes > self.bytes_a_generation {
            return;
        }
        if generations[0].bytes() + bytes > self.bytes_a_generation {
            generations.reverse();
            generations[0].slots.clear();
            generations[0].entries.clear();
        }
        generations[0].insert(hash, key, subtree);
    }
}

impl Generation {
    fn bytes(&self) -> usize {
        8 * self.entries.len() + BYTES_A_SLOT * self.slots.len()
    }

    fn get(&self, hash: u32, key: &[u64]) -> Option<Subtree> {
        let entry = |slot: &Slot| &self.entries[slot.start as usize..];
        let is_it = |slot: &Slot| slot.hash == hash && entry(slot).starts_with(key);
        let slot = self.slots.find(spread(hash), is_it)?;
        let (&sizes, digits) = entry(slot)[key.len()..].split_first()?;
        let digits = digits[..sizes as u32 as usize].iter();
        let halves = digits.flat_map(|&digit| [digit as u32, (digit >> 32) as u32]);
        Some(Subtree {
            solutions: BigUint::new(halves.collect()),
            nodes: f32::from_bits((sizes >> 32) as u32).into(),
        })
    }

    fn insert(&mut self, hash: u32, key: &[u64], subtree: &Subtree) {
        let start = self.entries.len() as u32;
        let digits = subtree.solutions.iter_u64_digits();
        let nodes = (subtree.nodes as f32).min(f32::MAX).to_bits();
        self.entries.extend(key);
        (self.entries).push(u64::from(nodes) << 32 | digits.len() as u64);
        self.entries.extend(digits);
        (self.slots).insert_unique(spread(hash), Slot { hash, start }, |it| spread(it.hash));
    }
}

/// The table takes a place from the low bits of a hash, and a tag from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
