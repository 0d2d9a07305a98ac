//! Values as numbered nodes. Equal ones have one number, so a step costs only what it has changed.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use serde_json::json;

/// The same as `Kind` in `_watch/values.py`, and in the player.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Atom,
    List,
    Tuple,
    Set,
    /// Its keys and values take turns.
    Dict,
    /// Its children are variables.
    Object,
    /// A name with one value.
    Variable,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Head {
    pub kind: Kind,
    /// An atom's `repr`, or a name.
    pub text: u32,
    /// The items that a container has beyond its children, or the identity of a variable's value.
    pub number: u32,
}

#[derive(Default)]
pub struct Table {
    texts: Vec<String>,
    text_numbers: HashMap<String, u32>,
    /// Each with the end of its children.
    heads: Vec<(Head, usize)>,
    children: Vec<u32>,
    node_numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    text_bytes: usize,
}

fn node_in<'a>(heads: &[(Head, usize)], children: &'a [u32], number: u32) -> (Head, &'a [u32]) {
    let (head, end) = heads[number as usize];
    let start = number.checked_sub(1).map_or(0, |it| heads[it as usize].1);
    (head, &children[start..end])
}

impl Table {
    pub fn text(&mut self, text: &str) -> u32 {
        *self.text_numbers.entry_ref(text).or_insert_with(|| {
            self.text_bytes += text.len();
            self.texts.push(text.into());
            self.texts.len() as u32 - 1
        })
    }

    pub fn node(&mut self, head: Head, own: &[u32]) -> u32 {
        let Self {
            heads,
            children,
            hasher,
            ..
        } = self;
        let hash = hasher.hash_one((head, own));
        let is_equal = |&number: &u32| node_in(heads, children, number) == (head, own);
        if let Some(&number) = self.node_numbers.find(hash, is_equal) {
            return number;
        }
        let number = heads.len() as u32;
        children.extend(own);
        heads.push((head, children.len()));
        let hash_of = |&number: &u32| hasher.hash_one(node_in(heads, children, number));
        self.node_numbers.insert_unique(hash, number, hash_of);
        number
    }

    pub fn get(&self, number: u32) -> Option<(Head, &str, &[u32])> {
        self.heads.get(number as usize)?;
        let (head, children) = node_in(&self.heads, &self.children, number);
        Some((head, &self.texts[head.text as usize], children))
    }

    /// About those of its JSON.
    pub fn bytes(&self) -> usize {
        self.text_bytes + 10 * self.heads.len() + 5 * self.children.len()
    }

    /// The texts, and each node as its kind, its text, its number and its children.
    pub fn json(&self) -> String {
        let node = |number| {
            let (head, children) = node_in(&self.heads, &self.children, number);
            [&[head.kind as u32, head.text, head.number], children].concat()
        };
        let nodes = Vec::from_iter((0..self.heads.len() as u32).map(node));
        format!(
            r#"{{"texts":{},"nodes":{}}}"#,
            json!(self.texts),
            serde_json::to_string(&nodes).unwrap_or_default()
        )
    }
}
