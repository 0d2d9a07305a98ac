//! Boggle's tuned kernel. It keeps a list of paths, and extends many of them in a loop with no
//! branch: the processor never guesses wrong, and waits for many trie nodes at once.

#![allow(unsafe_code, reason = "indices that the loop keeps in range")]

use num_traits::{PrimInt, WrappingNeg};

use super::lexicon::{LETTERS, Letter, Lexicon, Node, POINT_BITS};
use super::score::Score;
use crate::processor::up_to_avx2;
use crate::words::{Grid, Neighbours};

/// The paths that are extended in one go.
const STEP: usize = 256;
/// A board that needs more steps than this has many paths with the same text. The plain search
/// drops those.
const MOST_STEPS: usize = 1 << 14;
const POINTS: u32 = (1 << POINT_BITS) - 1;

/// One bit for each cell of a board.
pub(super) trait Cells: PrimInt + WrappingNeg + Default {}

impl Cells for u32 {}
impl Cells for u64 {}

#[derive(Clone, Copy, Default)]
struct Path<C> {
    node: Node,
    unused: C,
    /// The neighbours that lead on in the trie, and are still to be tried.
    untried: C,
}

pub(super) struct PathSweep<C> {
    shape: (usize, usize),
    neighbours: [C; 64],
    /// For each cell, the mask of the letters below its own.
    letters_below: [u32; 64],
    /// For each byte of a mask of letters, the cells that hold one of them.
    cells_with: [[C; 256]; LETTERS / 8],
    paths: Vec<Path<C>>,
    /// One bit for each node whose word is counted, and the list of those nodes.
    is_counted: Vec<u64>,
    counted: Vec<u32>,
}

impl<C: Cells> PathSweep<C> {
    pub fn new(lexicon: &Lexicon) -> Self {
        let none = C::zero();
        let is_counted = vec![0; lexicon.nodes.len().div_ceil(64)];
        let neighbours = [none; 64];
        let cells_with = [[none; 256]; LETTERS / 8];
        Self {
            shape: (0, 0),
            neighbours,
            letters_below: [0; 64],
            cells_with,
            paths: Vec::new(),
            is_counted,
            counted: Vec::new(),
        }
    }

    /// `None` if the board is too large, has a rare letter, or has too many paths.
    pub fn score(&mut self, lexicon: &Lexicon, board: &Grid) -> Option<Score> {
        up_to_avx2(
            #[inline(always)]
            || self.sweep(lexicon, board),
        )
    }

    #[inline(always)]
    fn sweep(&mut self, lexicon: &Lexicon, board: &Grid) -> Option<Score> {
        self.set_up(lexicon, board)?;
        let root = lexicon.nodes[0];
        let mut score = Score::default();
        let starts = self.cells_of(root.letters);
        let mut waiting = usize::from(!starts.is_zero());
        self.paths.resize(self.paths.len().max(1), Path::default());
        self.paths[0] = Path {
            node: root,
            unused: !C::zero(),
            untried: starts,
        };
        for _ in 0..MOST_STEPS {
            if waiting == 0 {
                break;
            }
            waiting = self.step(&lexicon.nodes, waiting, &mut score);
        }
        self.counted
            .drain(..)
            .for_each(|node| self.is_counted[node as usize / 64] = 0);
        (waiting == 0).then_some(score)
    }

    #[inline(always)]
    fn set_up(&mut self, lexicon: &Lexicon, board: &Grid) -> Option<()> {
        let shape = (board.width, board.codes.len());
        let bit = |cell| C::one() << cell;
        if board.codes.len() > 8 * size_of::<C>() {
            return None;
        }
        if std::mem::replace(&mut self.shape, shape) != shape {
            for cell in 0..board.codes.len() {
                self.neighbours[cell] = board
                    .around(cell, Neighbours::Eight)
                    .fold(C::zero(), |all, cell| all | bit(cell));
            }
        }
        let mut holders = [C::zero(); LETTERS];
        for (cell, &code) in board.codes.iter().enumerate() {
            match lexicon.letter(char::from_u32(code)?) {
                Letter::Common(letter) => {
                    holders[usize::from(letter)] = holders[usize::from(letter)] | bit(cell);
                    self.letters_below[cell] = (1 << letter) - 1;
                }
                Letter::Rare => return None,
                Letter::InNoWord => (),
            }
        }
        for (table, holders) in self.cells_with.iter_mut().zip(holders.as_chunks::<8>().0) {
            for (letter, &holders) in holders.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << letter);
                with.iter_mut()
                    .zip(&*without)
                    .for_each(|(with, &without)| *with = without | holders);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn cells_of(&self, letters: u32) -> C {
        let [a, b, c, d] = letters.to_le_bytes().map(usize::from);
        self.cells_with[0][a]
            | self.cells_with[1][b]
            | self.cells_with[2][c]
            | self.cells_with[3][d]
    }

    /// Extends the newest of the `waiting` paths by one cell each, and returns how many wait then.
    #[inline(always)]
    fn step(&mut self, nodes: &[Node], waiting: usize, score: &mut Score) -> usize {
        let first = waiting.saturating_sub(STEP);
        let mut paths = std::mem::take(&mut self.paths);
        paths.resize(paths.len().max(waiting + STEP), Path::default());
        let (parents, children) = paths[first..].split_at_mut(waiting - first);
        let mut kept = 0;
        let mut born = 0;
        let mut found = 0;
        let mut words = [const { std::mem::MaybeUninit::<u32>::uninit() }; STEP];
        for index in 0..parents.len() {
            let Path {
                node,
                unused,
                untried,
            } = parents[index];
            let bit = untried & untried.wrapping_neg();
            let cell = untried.trailing_zeros() as usize % 64;
            let number = (node.first_and_points >> POINT_BITS)
                + (node.letters & self.letters_below[cell]).count_ones();
            let child = nodes[number as usize];
            let onward = self.cells_of(child.letters) & self.neighbours[cell] & unused;
            // SAFETY: each of the three counters is at most `index`, which is below both
            // `parents.len()` and `STEP`, and `children` has room for `STEP`.
            unsafe {
                *parents.get_unchecked_mut(kept) = Path {
                    node,
                    unused,
                    untried: untried ^ bit,
                };
                *children.get_unchecked_mut(born) = Path {
                    node: child,
                    unused: unused ^ bit,
                    untried: onward,
                };
                words
                    .get_unchecked_mut(found)
                    .write(number << POINT_BITS | child.first_and_points & POINTS);
            }
            kept += usize::from(untried != bit);
            born += usize::from(!onward.is_zero());
            found += usize::from(child.first_and_points & POINTS != 0);
        }
        paths.copy_within(waiting..waiting + born, first + kept);
        self.paths = paths;

        self.counted.extend(words[..found].iter().map(|word| {
            // SAFETY: the loop above wrote the first `found` words.
            let word = unsafe { word.assume_init() };
            let node = word >> POINT_BITS;
            let marks = &mut self.is_counted[node as usize / 64];
            let is_new = !*marks >> (node % 64) & 1;
            *marks |= 1 << (node % 64);
            *score = Score {
                points: score.points + is_new * u64::from(word & POINTS),
                words: score.words + is_new,
            };
            node
        }));
        first + kept + born
    }
}
