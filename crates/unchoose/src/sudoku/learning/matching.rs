//! The one kind of dead end that clauses can't show in any reasonable time: eleven digits that have
//! only ten cells of a box between them, and the like.
//!
//! A candidate that is placed uses up one group of each of the four kinds. So between the groups of
//! any two kinds, the candidates that are left must hold a perfect matching.

use super::candidates::Number;
use super::trail::Trail;

const KINDS: usize = 4;

/// Kuhn's algorithm, from the groups of one kind to those of another.
struct Matching<'a> {
    trail: &'a Trail,
    other_kind: usize,
    /// For each group of the other kind, its partner.
    partners: Vec<Option<Number>>,
    /// For each group of the other kind, the last group whose search came by it.
    visitors: Vec<Option<Number>>,
}

pub(super) fn can_match_all(trail: &Trail) -> bool {
    let groups = trail.candidates.groups.len();
    let of_a_kind = groups / KINDS;
    let mut pairs = (0..KINDS).flat_map(|kind| (kind + 1..KINDS).map(move |other| (kind, other)));
    pairs.all(|(kind, other_kind)| {
        let mut matching = Matching {
            trail,
            other_kind,
            partners: vec![None; groups],
            visitors: vec![None; groups],
        };
        let mut groups = (kind * of_a_kind..).take(of_a_kind);
        groups.all(|group| matching.find_partner(group as Number, group as Number))
    })
}

impl Matching<'_> {
    /// Takes a free partner, or one whose own partner can find another.
    fn find_partner(&mut self, group: Number, visitor: Number) -> bool {
        let trail = self.trail;
        trail.left_in(group).any(|candidate| {
            let other = usize::from(trail.candidates.seats[candidate][self.other_kind].group);
            let is_free = self.visitors[other].replace(visitor) != Some(visitor)
                && self.partners[other].is_none_or(|partner| self.find_partner(partner, visitor));
            if is_free {
                self.partners[other] = Some(group);
            }
            is_free
        })
    }
}
