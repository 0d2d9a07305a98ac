//! What is known so far, in the order in which it became known, and what the rules make of it.

use super::candidates::{Candidates, Literal, Number, Seat};
use crate::processor::up_to_avx2;
use crate::sudoku::size::ones;

/// Why a literal holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a guess, or a fact that no conflict is traced beyond.
    None,
    /// This candidate is placed, and shares a group with it.
    Rival(Number),
    /// It is the last one left in this group.
    LastIn(Number),
    /// The other literals of this learned clause are false.
    Clause(u32),
}

/// Literals of which one must hold, and none does.
pub(super) type Conflict = Vec<Literal>;

pub(super) struct Trail {
    pub candidates: Candidates,
    pub literals: Vec<Literal>,
    /// For each candidate, whether it is placed and whether it is ruled out.
    pub states: Vec<[bool; 2]>,
    pub reasons: Vec<Reason>,
    /// For each candidate, the number of guesses before it was settled.
    levels: Vec<u16>,
    /// Where each guess is in `literals`.
    guesses: Vec<usize>,
    /// For each group, a bit for each member that isn't ruled out.
    left: Vec<u32>,
    /// The groups that have come down to one member or none.
    tight: Vec<Number>,
    /// The candidates that are placed, and whose rivals are still to be ruled out.
    unspread: Vec<Number>,
}

impl Trail {
    pub fn new(candidates: Candidates) -> Self {
        let sizes = candidates.groups.iter().map(|group| group.members().len());
        let tight = (0..).zip(sizes.clone()).filter(|&(_, size)| size < 2);
        Self {
            literals: Vec::with_capacity(candidates.len()),
            states: vec![[false; 2]; candidates.len()],
            reasons: vec![Reason::None; candidates.len()],
            levels: vec![0; candidates.len()],
            guesses: Vec::new(),
            left: sizes.map(|size| (1 << size) - 1).collect(),
            tight: tight.map(|(group, _)| group).collect(),
            unspread: Vec::new(),
            candidates,
        }
    }

    #[inline(always)]
    pub fn holds(&self, literal: Literal) -> bool {
        self.states.as_flattened()[literal.index()]
    }

    /// The number of guesses in force.
    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    pub fn level_of(&self, literal: Literal) -> usize {
        self.levels[literal.candidate()].into()
    }

    pub fn last_guess(&self) -> Option<Literal> {
        Some(self.literals[*self.guesses.last()?])
    }

    pub fn before_last_guess(&self) -> &[Literal] {
        &self.literals[..self.guesses.last().copied().unwrap_or(0)]
    }

    /// The members of a group that aren't ruled out.
    pub fn left_in(&self, group: Number) -> impl Iterator<Item = usize> {
        let members = &self.candidates.groups[usize::from(group)];
        ones(self.left[usize::from(group)]).map(|place| members.member(place))
    }

    /// The first cell that has the fewest candidates, but more than one.
    pub fn tightest_cell(&self) -> Option<Number> {
        let cells = &self.left[..self.left.len() / 4];
        let best = up_to_avx2(
            #[inline(always)]
            || {
                let key = |(cell, left): (usize, &u32)| {
                    left.count_ones().wrapping_sub(2) << Number::BITS | cell as u32
                };
                cells.iter().enumerate().map(key).fold(u32::MAX, u32::min)
            },
        );
        (best < 1 << 31).then_some(best as Number)
    }

    pub fn guess(&mut self, literal: Literal) {
        self.guesses.push(self.literals.len());
        self.set(literal, Reason::None);
    }

    /// Its candidate must be open.
    #[inline(always)]
    pub fn set(&mut self, literal: Literal, reason: Reason) {
        let candidate = literal.candidate();
        self.states.as_flattened_mut()[literal.index()] = true;
        self.levels[candidate] = self.level() as u16;
        self.reasons[candidate] = reason;
        self.literals.push(literal);
        if literal.is_placement() {
            return self.unspread.push(candidate as Number);
        }
        for Seat { group, place } in self.candidates.seats[candidate] {
            let left = &mut self.left[usize::from(group)];
            *left ^= 1 << place;
            if *left & left.wrapping_sub(1) == 0 {
                self.tight.push(group);
            }
        }
    }

    /// Takes back all but the first `level` guesses, with all that followed from them.
    pub fn go_back_to(&mut self, level: usize) {
        let Some(&end) = self.guesses.get(level) else {
            return;
        };
        for literal in self.literals.drain(end..) {
            let candidate = literal.candidate();
            self.states[candidate] = [false; 2];
            for Seat { group, place } in self.candidates.seats[candidate] {
                self.left[usize::from(group)] |= 1 << place;
            }
        }
        self.guesses.truncate(level);
        self.tight.clear();
        self.unspread.clear();
    }

    /// Rules out the rivals of what is placed, and places the last member of any group, for as long
    /// as either is possible.
    pub fn apply_rules(&mut self) -> Result<(), Conflict> {
        let mut groups_seen = 0;
        loop {
            if let Some(placed) = self.unspread.pop() {
                self.rule_out_rivals(placed)?;
            } else if let Some(&group) = self.tight.get(groups_seen) {
                groups_seen += 1;
                self.place_last_of(group)?;
            } else {
                self.tight.clear();
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn rule_out_rivals(&mut self, placed: Number) -> Result<(), Conflict> {
        for Seat { group, place } in self.candidates.seats[usize::from(placed)] {
            for place in ones(self.left[usize::from(group)] & !(1 << place)) {
                let rival = self.candidates.groups[usize::from(group)].member(place);
                if self.holds(Literal::placed(rival)) {
                    return Err([placed.into(), rival].map(Literal::ruled_out).into());
                }
                self.set(Literal::ruled_out(rival), Reason::Rival(placed));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn place_last_of(&mut self, group: Number) -> Result<(), Conflict> {
        let Some(last) = self.left_in(group).next().map(Literal::placed) else {
            let members = self.candidates.groups[usize::from(group)].members();
            return Err(members.map(Literal::placed).collect());
        };
        if !self.holds(last) {
            self.set(last, Reason::LastIn(group));
        }
        Ok(())
    }
}
