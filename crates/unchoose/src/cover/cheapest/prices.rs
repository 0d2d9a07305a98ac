//! The least that is still to pay at a node.
//!
//! An option's *surcharge* is its cost less the [taxes](super::taxes) of its items, and is never
//! negative. So the taxes of the items to come are a bound, and taking an option adds its surcharge
//! to that. When an item has lost its last option without a surcharge, its tax can rise.
//!
//! An item that takes many options may be taxed above the cost of its cheapest. What such an option
//! would earn is its *rebate*, which the bound counts on for as long as the option is live.

use crate::cover::bits::{self, Word, bit};
use crate::cover::matrix::Matrix;
use crate::cover::tuned::Tuned;

/// Amounts are kept in this fraction of a unit of cost.
pub(super) const SCALE: i128 = 1 << 10;

#[derive(Clone)]
pub(super) struct Prices {
    taxes: Vec<i128>,
    /// They are up to date for the live options. A closer's is 0.
    pub surcharges: Vec<i128>,
    /// The user's options without a surcharge.
    free: Vec<u64>,
    /// Of the first options, which are those that have one.
    rebates: Vec<i128>,
    /// The secondary items whose tax started below 0.
    subsidised: Vec<usize>,
    raises: Vec<Raise>,
    /// The options that each raise has relieved.
    relieved: Vec<u32>,
}

#[derive(Clone)]
struct Raise {
    item: usize,
    amount: i128,
    first_relieved: usize,
}

impl Prices {
    /// It first lowers the taxes of items that take one option, to spare those their rebates.
    pub fn new(matrix: &Matrix, taxes: &[f64]) -> Self {
        let mut taxes = Vec::from_iter(taxes.iter().map(|tax| (tax * SCALE as f64) as i128));
        let surcharge = |option: usize| {
            let entries = matrix.entries[option].iter();
            let tax: i128 = entries.map(|entry| taxes[entry.item()]).sum();
            SCALE * i128::from(matrix.cost(option)) - tax
        };
        let mut surcharges = Vec::from_iter((0..matrix.options()).map(surcharge));
        for item in (0..matrix.primaries()).filter(|&item| !matrix.bounds[item].is_counted()) {
            let options = || matrix.options_of(item).filter(|&it| !matrix.is_closer(it));
            let cut = options().fold(0, |cut, option| surcharges[option].min(cut));
            taxes[item] += cut;
            options().for_each(|option| surcharges[option] -= cut);
        }
        let secondary = matrix.primaries()..matrix.items;
        Self {
            subsidised: secondary.filter(|&item| taxes[item] < 0).collect(),
            taxes,
            surcharges,
            free: Vec::new(),
            rebates: Vec::new(),
            raises: Vec::new(),
            relieved: Vec::new(),
        }
    }

    /// Puts the options in the order of their surcharges, and returns their former numbers.
    pub fn sort(&mut self, matrix: &Matrix) -> Vec<usize> {
        let mut numbers = Vec::from_iter(0..matrix.options());
        numbers.sort_by_key(|&option| self.surcharges[option]);
        self.surcharges.sort_unstable();
        for surcharge in self.surcharges.iter_mut().take_while(|it| **it < 0) {
            self.rebates.push(-std::mem::take(surcharge));
        }
        let is_free = |option| self.surcharges.get(option) == Some(&0);
        self.free = bits::set_of(matrix.entries.len(), is_free);
        self.surcharges.resize(matrix.entries.len(), 0);
        numbers
    }

    /// Raises what taxes it can, and returns the bound that they give.
    #[inline(always)]
    pub fn raise(&mut self, at: &Tuned) -> i128 {
        let mut to_pay = 0;
        for item in bits::members(&at.node.open) {
            let room = at.node.room[item];
            let need = at.matrix.bounds[item].need(room);
            let ceiling = if need > 0 { None } else { Some(0) };
            let tax = self.raise_one(at, item, ceiling);
            to_pay += tax * i128::from(if tax < 0 { room } else { need });
        }
        for place in 0..self.subsidised.len() {
            to_pay += self.raise_one(at, self.subsidised[place], Some(0));
        }
        let live = bits::members(&at.node.live[..self.rebates.len().div_ceil(64)]);
        to_pay
            - live
                .map_while(|option| self.rebates.get(option))
                .sum::<i128>()
    }

    /// What [`go_back_to`](Self::go_back_to) takes.
    pub fn mark(&self) -> usize {
        self.raises.len()
    }

    pub fn go_back_to(&mut self, mark: usize) {
        for raise in self.raises.drain(mark..).rev() {
            self.taxes[raise.item] -= raise.amount;
            for option in self.relieved.drain(raise.first_relieved..) {
                self.surcharges[option as usize] += raise.amount;
                self.free[option as usize / 64] &= !bit(option as usize);
            }
        }
    }

    /// Returns the item's tax. Above the `ceiling` that would add nothing to the bound.
    #[inline(always)]
    fn raise_one(&mut self, at: &Tuned, item: usize, ceiling: Option<i128>) -> i128 {
        let tax = self.taxes[item];
        let headroom = ceiling.map(|ceiling| ceiling - tax);
        let free_in = |word: &Word| word.within(&at.node.live).within(&self.free).bits;
        let free = || (at.matrix.columns[item].iter()).fold(0, |any, word| any | free_in(word));
        if headroom.is_some_and(|headroom| headroom <= 0) || free() != 0 {
            return tax;
        }
        let first_relieved = self.relieved.len();
        let mut amount = headroom.unwrap_or(i128::MAX);
        for option in at.live_options(item) {
            if !at.matrix.is_closer(option) {
                amount = amount.min(self.surcharges[option]);
                self.relieved.push(option as u32);
            }
        }
        if amount == i128::MAX {
            return tax;
        }
        for &option in &self.relieved[first_relieved..] {
            let surcharge = &mut self.surcharges[option as usize];
            *surcharge -= amount;
            self.free[option as usize / 64] |= u64::from(*surcharge == 0) << (option % 64);
        }
        self.raises.push(Raise {
            item,
            amount,
            first_relieved,
        });
        self.taxes[item] += amount;
        self.taxes[item]
    }
}
