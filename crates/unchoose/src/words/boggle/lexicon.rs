//! The dictionary as Boggle's kernel wants it: eight bytes a node, over its 32 commonest letters.

use std::collections::BTreeMap;

use super::score::points;
use crate::words::trie::{NO_WORD, Trie};
use crate::words::{Case, Dictionary, letters};

pub(super) const LETTERS: usize = 32;
pub(super) const POINT_BITS: u32 = 4;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Node {
    /// The letters that have a child. The children follow each other in that order.
    pub letters: u32,
    /// The number of the first child, above the points of the word that ends here.
    pub first_and_points: u32,
}

#[derive(Debug)]
pub(super) struct Lexicon {
    pub nodes: Vec<Node>,
    ascii: [Letter; 128],
    others: BTreeMap<char, Letter>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Letter {
    Common(u8),
    /// Its words are left out, so a board with it needs the plain search.
    Rare,
    InNoWord,
}

impl Lexicon {
    pub fn new(dictionary: &Dictionary, min_length: usize) -> Self {
        let mut lexicon = Self::alphabet_of(dictionary);
        let mut keys = Vec::new();
        let mut ends = Vec::new();
        for (_, word) in dictionary.keys() {
            let start = keys.len();
            let letters = letters::count(word);
            match lexicon.spell(word, dictionary.case, &mut keys) {
                Some(()) if letters >= min_length => {
                    ends.push((points(letters), start as u32..keys.len() as u32))
                }
                _ => keys.truncate(start),
            }
        }
        let trie = Trie::new(
            ends.iter()
                .map(|(points, key)| (*points, &keys[key.start as usize..key.end as usize])),
        );
        drop((keys, ends));
        let node = |node: usize| Node {
            letters: trie.labels[trie.children(node)]
                .iter()
                .fold(0, |letters, &letter| letters | 1 << letter),
            first_and_points: trie.first_children[node] << POINT_BITS
                | if trie.words[node] == NO_WORD {
                    0
                } else {
                    trie.words[node]
                },
        };
        lexicon.nodes = (0..trie.labels.len()).map(node).collect();
        lexicon
    }

    #[inline]
    pub fn letter(&self, symbol: char) -> Letter {
        self.ascii
            .get(symbol as usize)
            .or_else(|| self.others.get(&symbol))
            .copied()
            .unwrap_or(Letter::InNoWord)
    }

    /// The letters are numbered in their own order, which keeps the words sorted.
    fn alphabet_of(dictionary: &Dictionary) -> Self {
        let mut ascii = [0u64; 128];
        let mut others = BTreeMap::<char, u64>::new();
        for symbol in dictionary.keys().flat_map(|(_, word)| word.chars()) {
            *ascii
                .get_mut(symbol as usize)
                .unwrap_or_else(|| others.entry(symbol).or_default()) += 1;
        }
        let mut uses: Vec<(char, u64)> = ('\0'..)
            .zip(ascii)
            .chain(others)
            .filter(|&(_, uses)| uses > 0)
            .collect();
        uses.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
        let common = uses.len().min(LETTERS);
        uses[..common].sort_unstable();
        let mut lexicon = Self {
            nodes: Vec::new(),
            ascii: [Letter::InNoWord; 128],
            others: BTreeMap::new(),
        };
        for (number, (symbol, _)) in uses.into_iter().enumerate() {
            let letter = if number < common {
                Letter::Common(number as u8)
            } else {
                Letter::Rare
            };
            *lexicon
                .ascii
                .get_mut(symbol as usize)
                .unwrap_or_else(|| lexicon.others.entry(symbol).or_insert(letter)) = letter;
        }
        lexicon
    }

    /// Appends the cells that spell a word, if any can.
    fn spell(&self, word: &str, case: Case, cells: &mut Vec<u8>) -> Option<()> {
        let mut symbols = word.chars();
        while let Some(symbol) = symbols.next() {
            let Letter::Common(letter) = self.letter(symbol) else {
                return None;
            };
            cells.push(letter);
            if symbol == 'q' || symbol == 'Q' && case == Case::Sensitive {
                symbols
                    .next()
                    .filter(|&next| next == if symbol == 'q' { 'u' } else { 'U' })?;
            }
        }
        Some(())
    }
}
