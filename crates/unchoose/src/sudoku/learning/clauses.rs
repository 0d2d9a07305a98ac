//! What was learned from conflicts. A *clause* has literals of which one must hold.
//!
//! Only its first two literals are watched: while neither is false, it can't force anything.

use std::ops::Range;

use super::candidates::Literal;
use super::trail::{Conflict, Reason, Trail};

/// When there are this many clauses, the worse half is forgotten, and the limit grows.
const FIRST_LIMIT: usize = 2000;
const LIMIT_GROWTH: usize = 300;
/// This bounds the memory of a search that runs for days.
const LAST_LIMIT: usize = 100_000;
/// A clause over so few levels is among the best, even if it hasn't been of use lately.
const FEW_LEVELS: u16 = 3;

struct Clause {
    start: u32,
    len: u16,
    /// The number of different levels among its literals, when it was learned.
    levels: u16,
    was_used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. If that holds, the clause needs no visit.
    blocker: Literal,
}

pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses to visit when it turns false. Most puzzles never need them.
    watches: Vec<Vec<Watch>>,
    /// The literals at the start of the trail whose watches have been visited.
    visited: usize,
    limit: usize,
}

impl Clause {
    fn range(&self) -> Range<usize> {
        let start = self.start as usize;
        start..start + usize::from(self.len)
    }
}

impl Clauses {
    pub fn new() -> Self {
        Self {
            clauses: Vec::new(),
            literals: Vec::new(),
            watches: Vec::new(),
            visited: 0,
            limit: FIRST_LIMIT,
        }
    }

    /// The literal that a clause has forced comes first.
    pub fn literals_of(&self, clause: u32) -> &[Literal] {
        &self.literals[self.clauses[clause as usize].range()]
    }

    pub fn note_use(&mut self, clause: u32) {
        self.clauses[clause as usize].was_used = true;
    }

    /// Must follow each step back on the trail.
    pub fn follow_back(&mut self, trail: &Trail) {
        self.visited = self.visited.min(trail.literals.len());
    }

    /// Keeps a clause of which all literals but the first are false, and sets that one.
    pub fn learn(&mut self, literals: &[Literal], levels: usize, trail: &mut Trail) {
        self.watches.resize_with(2 * trail.states.len(), Vec::new);
        let reason = match literals {
            [_] => Reason::None,
            _ => Reason::Clause(self.push(literals, levels as u16, true)),
        };
        trail.set(literals[0], reason);
        if self.clauses.len() > self.limit {
            self.forget_half(trail);
            self.limit = LAST_LIMIT.min(self.limit + LIMIT_GROWTH);
        }
    }

    /// Sets all that the rules and the clauses force. The rules are cheaper, and so go first.
    pub fn propagate(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        trail.apply_rules()?;
        while let Some(&literal) = trail.literals.get(self.visited) {
            self.visited += 1;
            let watches = self.watches.get_mut((!literal).index());
            if let Some(mut watches) = watches.filter(|it| !it.is_empty()).map(std::mem::take) {
                let outcome = self.visit(&mut watches, !literal, trail);
                self.watches[(!literal).index()] = watches;
                outcome?;
                trail.apply_rules()?;
            }
        }
        Ok(())
    }

    /// Each clause that watches `failed` finds another literal to watch, or forces its last one.
    #[inline(always)]
    fn visit(
        &mut self,
        watches: &mut Vec<Watch>,
        failed: Literal,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(watch) = watches.get_mut(at) {
            at += 1;
            if trail.holds(watch.blocker) {
                continue;
            }
            let clause = watch.clause;
            let literals = &mut self.literals[self.clauses[clause as usize].range()];
            if literals[0] == failed {
                literals.swap(0, 1);
            }
            let other = literals[0];
            watch.blocker = other;
            if trail.holds(other) {
                continue;
            }
            match literals[2..].iter_mut().find(|it| !trail.holds(!**it)) {
                Some(spare) if trail.holds(*spare) => watch.blocker = *spare,
                Some(spare) => {
                    literals[1] = std::mem::replace(spare, failed);
                    at -= 1;
                    self.watches[literals[1].index()].push(watches.swap_remove(at));
                }
                None if trail.holds(!other) => {
                    self.clauses[clause as usize].was_used = true;
                    return Err(literals.into());
                }
                None => trail.set(other, Reason::Clause(clause)),
            }
        }
        Ok(())
    }

    fn push(&mut self, literals: &[Literal], levels: u16, was_used: bool) -> u32 {
        let clause = self.clauses.len() as u32;
        self.clauses.push(Clause {
            start: self.literals.len() as u32,
            len: literals.len() as u16,
            levels,
            was_used,
        });
        self.literals.extend(literals);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause, blocker });
        }
        clause
    }

    /// The clauses that are reasons on the trail stay too, under their new numbers.
    pub fn forget_half(&mut self, trail: &mut Trail) {
        let literals = std::mem::take(&mut self.literals);
        let mut clauses = Vec::from_iter((0..).zip(std::mem::take(&mut self.clauses)));
        self.watches.iter_mut().for_each(Vec::clear);
        clauses.sort_by_key(|(_, it)| (it.levels > FEW_LEVELS && !it.was_used, it.levels, it.len));

        let mut renumbered = Vec::new();
        for (rank, (number, clause)) in clauses.iter().enumerate() {
            let literals = &literals[clause.range()];
            let forced = literals[0].candidate();
            let is_reason =
                trail.holds(literals[0]) && trail.reasons[forced] == Reason::Clause(*number);
            if is_reason || 2 * rank < clauses.len() {
                let number = self.push(literals, clause.levels, false);
                renumbered.extend(is_reason.then_some((forced, number)));
            }
        }
        for (forced, number) in renumbered {
            trail.reasons[forced] = Reason::Clause(number);
        }
    }
}
