//! Which guess comes next: one near the latest conflicts, and in line with the best grid so far.

use super::candidates::Literal;
use super::trail::Trail;
use crate::processor::up_to_avx2;

/// Each conflict weighs this much more than the one before it. A short memory finds a solution
/// sooner, and a long one proves sooner that there is no other.
const GROWTH_WITH_TARGET: f32 = 1.025;
const GROWTH: f32 = 1.012;
const HEAVIEST: f32 = 1e30;
/// A candidate's number takes the place of these last bits of its activity.
const NUMBER_BITS: u32 = (1 << 14) - 1;

pub(super) struct Branching {
    /// For each candidate, the sum of the weights of its conflicts.
    activities: Vec<f32>,
    weight: f32,
    /// Until the first solution. After that a proof that there is no other matters as much.
    target: Option<Target>,
    /// By how much the solutions have lately outnumbered the conflicts.
    surplus: u8,
}

/// The longest trail that had no conflict.
struct Target {
    is_placed: Vec<bool>,
    len: usize,
}

impl Branching {
    pub fn new(candidates: usize) -> Self {
        Self {
            activities: vec![0.0; candidates],
            weight: 1.0,
            target: Some(Target {
                is_placed: vec![false; candidates],
                len: 0,
            }),
            surplus: 0,
        }
    }

    pub fn bump(&mut self, candidate: usize) {
        self.activities[candidate] += self.weight;
    }

    pub fn note_solution(&mut self) {
        self.surplus = self.surplus.saturating_add(1);
        self.target = None;
    }

    pub fn note_conflict(&mut self, trail: &Trail) {
        self.surplus = self.surplus.saturating_sub(1);
        let sound = trail.before_last_guess();
        if let Some(target) = self.target.as_mut().filter(|it| sound.len() > it.len) {
            target.len = sound.len();
            for literal in sound {
                target.is_placed[literal.candidate()] = literal.is_placement();
            }
        }
        self.weight *= self.target.as_ref().map_or(GROWTH, |_| GROWTH_WITH_TARGET);
        if self.weight > HEAVIEST {
            self.weight /= HEAVIEST;
            self.activities.iter_mut().for_each(|it| *it /= HEAVIEST);
        }
    }

    /// Lets a somewhat shorter trail replace the target, which may lead nowhere.
    pub fn note_restart(&mut self) {
        if let Some(target) = &mut self.target {
            target.len -= target.len / 10;
        }
    }

    /// Places the most active candidate, or a rival of it that the target has. Among many solutions
    /// the tightest cell is the better guide. `None` if the grid is full.
    pub fn next_guess(&self, trail: &Trail) -> Option<Literal> {
        if trail.literals.len() == trail.states.len() {
            return None;
        }
        if self.surplus > 0 {
            let cell = trail.tightest_cell()?;
            return trail.left_in(cell).next().map(Literal::placed);
        }
        let most_active = self.most_active(trail);
        let seats = &trail.candidates.seats[most_active];
        let mut rivals = seats.iter().flat_map(|seat| trail.left_in(seat.group));
        let aimed_at =
            (self.target.as_ref()).and_then(|target| rivals.find(|&it| target.is_placed[it]));
        Some(Literal::placed(aimed_at.unwrap_or(most_active)))
    }

    /// A scan in vector lanes costs less than keeping a heap would. Positive floats order as their
    /// bits do.
    fn most_active(&self, trail: &Trail) -> usize {
        let best = up_to_avx2(
            #[inline(always)]
            || {
                let mut best = 0;
                let all = self.activities.iter().zip(&trail.states).enumerate();
                for (number, (activity, state)) in all {
                    let key = activity.to_bits() & !NUMBER_BITS | number as u32;
                    let is_open = u16::from_ne_bytes(state.map(u8::from)) == 0;
                    best = best.max(if is_open { key } else { 0 });
                }
                best
            },
        );
        (best & NUMBER_BITS) as usize
    }
}
