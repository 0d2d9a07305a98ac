//! From a conflict to a clause that keeps it from happening again.
//!
//! Literals of the last level are replaced by their reasons until one is left: the *first unique
//! implication point*. A candidate that a rival ruled out always stands for that rival. So clauses
//! speak mostly of placements, which makes them a third as long, and they wake far less often.

use super::branching::Branching;
use super::candidates::Literal;
use super::clauses::Clauses;
use super::trail::{Conflict, Reason, Trail};

/// How far back a literal's reasons are followed to show that the clause can do without it.
const DEEPEST: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or its reasons are.
    Met,
    /// It follows from the clause's other literals.
    Implied,
    NotImplied,
}

pub(super) struct Analysis {
    /// Its first literal is of the conflict's level, and the others are by falling level.
    pub clause: Vec<Literal>,
    marks: Vec<Mark>,
    marked: Vec<usize>,
}

impl Analysis {
    pub fn new(candidates: usize) -> Self {
        Self {
            clause: Vec::new(),
            marks: vec![Mark::None; candidates],
            marked: Vec::new(),
        }
    }

    /// Makes the clause, and tells `branching` of each candidate that had a part in the conflict.
    pub fn run(
        &mut self,
        mut conflict: Conflict,
        trail: &Trail,
        clauses: &mut Clauses,
        branching: &mut Branching,
    ) {
        self.trace(&mut conflict, trail, clauses);
        self.marked.iter().for_each(|&it| branching.bump(it));
        // The conflict is empty by now, and lends its memory.
        self.shorten(&mut conflict, trail, clauses);
        self.clause
            .sort_unstable_by_key(|&it| std::cmp::Reverse((trail.level_of(it), it)));
        for candidate in self.marked.drain(..) {
            self.marks[candidate] = Mark::None;
        }
    }

    fn trace(&mut self, failed: &mut Vec<Literal>, trail: &Trail, clauses: &mut Clauses) {
        self.clause.clear();
        let mut untraced = 0;
        let mut latest_first = trail.literals.iter().rev();
        loop {
            for literal in failed.drain(..) {
                match self.meet(literal, trail) {
                    Some(met) if trail.level_of(met) == trail.level() => untraced += 1,
                    met => self.clause.extend(met),
                }
            }
            let &latest = latest_first
                .find(|it| self.marks[it.candidate()] == Mark::Met)
                .expect("a conflict has a literal of its own level");
            untraced -= 1;
            if untraced == 0 {
                return self.clause.push(!latest);
            }
            if let Reason::Clause(clause) = trail.reasons[latest.candidate()] {
                clauses.note_use(clause);
            }
            push_reason(latest, trail, clauses, failed);
        }
    }

    /// What stands for a false literal in the clause, unless that is there already or always false.
    #[inline(always)]
    fn meet(&mut self, mut literal: Literal, trail: &Trail) -> Option<Literal> {
        if self.marks[literal.candidate()] != Mark::None || trail.level_of(literal) == 0 {
            return None;
        }
        if let Reason::Rival(rival) = trail.reasons[literal.candidate()] {
            self.mark(literal, Mark::Implied);
            literal = Literal::ruled_out(rival.into());
        }
        (self.marks[literal.candidate()] == Mark::None).then(|| {
            self.mark(literal, Mark::Met);
            literal
        })
    }

    /// Drops the literals that follow from the others.
    fn shorten(&mut self, stack: &mut Vec<Literal>, trail: &Trail, clauses: &Clauses) {
        let mut clause = std::mem::take(&mut self.clause);
        let levels = clause.iter().fold(0, |all, &it| all | level_bit(it, trail));
        clause.retain(|&literal| {
            trail.level_of(literal) == trail.level()
                || !self.is_implied(literal, DEEPEST, levels, stack, trail, clauses)
        });
        self.clause = clause;
    }

    /// A literal of a level that isn't among the clause's `levels` rests on another guess.
    fn is_implied(
        &mut self,
        literal: Literal,
        depth_left: usize,
        levels: u64,
        stack: &mut Vec<Literal>,
        trail: &Trail,
        clauses: &Clauses,
    ) -> bool {
        if depth_left == 0 || trail.reasons[literal.candidate()] == Reason::None {
            return false;
        }
        let start = stack.len();
        push_reason(literal, trail, clauses, stack);
        let is_implied = (start..stack.len()).all(|at| {
            let cause = stack[at];
            match self.marks[cause.candidate()] {
                Mark::Met | Mark::Implied => true,
                Mark::None if trail.level_of(cause) == 0 => true,
                Mark::None if levels & level_bit(cause, trail) != 0 => {
                    let is_implied =
                        self.is_implied(cause, depth_left - 1, levels, stack, trail, clauses);
                    self.mark(
                        cause,
                        [Mark::NotImplied, Mark::Implied][usize::from(is_implied)],
                    );
                    is_implied
                }
                Mark::None | Mark::NotImplied => false,
            }
        });
        stack.truncate(start);
        is_implied
    }

    fn mark(&mut self, literal: Literal, mark: Mark) {
        self.marks[literal.candidate()] = mark;
        self.marked.push(literal.candidate());
    }
}

fn level_bit(literal: Literal, trail: &Trail) -> u64 {
    1 << (trail.level_of(literal) % 64)
}

/// Appends the false literals that settled a literal's candidate.
#[inline(always)]
fn push_reason(literal: Literal, trail: &Trail, clauses: &Clauses, out: &mut Vec<Literal>) {
    let candidate = literal.candidate();
    match trail.reasons[candidate] {
        Reason::None => (),
        Reason::Rival(rival) => out.push(Literal::ruled_out(rival.into())),
        Reason::LastIn(group) => {
            let members = trail.candidates.groups[usize::from(group)].members();
            out.extend(members.filter(|&it| it != candidate).map(Literal::placed));
        }
        Reason::Clause(clause) => out.extend(&clauses.literals_of(clause)[1..]),
    }
}
