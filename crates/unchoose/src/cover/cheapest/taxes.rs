//! Moves cost from options to items, as Knuth's DLX5 does, so that what is left bounds a search.
//!
//! Any taxes give a true bound. Good ones come close to that of the linear programme, and are found
//! by the subgradient method. It uses only arithmetic that is the same on every machine.

use crate::cover::matrix::Matrix;
use crate::{Control, Stop};

const MOST_ROUNDS: usize = 1000;
/// A large problem gets fewer rounds, which together read about so many entries.
const MOST_ENTRIES: usize = 100_000_000;
/// The step halves after so many rounds without a better bound.
const PATIENCE: usize = 12;
const SMALLEST_STEP: f64 = 1e-4;
/// The share of the last direction that is kept, which damps zigzags.
const MOMENTUM: f64 = 0.7;

/// The tax of each item. That of a secondary item is a subsidy, so 0 or less.
pub(super) fn taxes(matrix: &Matrix, control: &Control) -> Result<Vec<f64>, Stop> {
    let dual = Dual::new(matrix);
    let mut taxes = dual.shares();
    let mut direction = vec![0.0; matrix.items];
    let mut best = (f64::MIN, taxes.clone());
    let first_step = dual.usual_share();
    let mut step = first_step;
    let mut rounds_without_gain = 0;
    for _ in 0..MOST_ROUNDS.min(MOST_ENTRIES / matrix.entries.values.len().max(1)) {
        control.check()?;
        let (bound, slopes) = dual.bound(&taxes);
        rounds_without_gain += 1;
        if bound > best.0 {
            best = (bound, taxes.clone());
            rounds_without_gain = 0;
        } else if rounds_without_gain % PATIENCE == 0 {
            step /= 2.0;
        }
        if step <= SMALLEST_STEP * first_step {
            break;
        }
        for (direction, slope) in direction.iter_mut().zip(slopes) {
            *direction = MOMENTUM * *direction + (1.0 - MOMENTUM) * slope;
        }
        dual.step(&mut taxes, &direction, step);
    }
    Ok(best.1)
}

/// The problem in which options needn't fit together, but earn the taxes of their items.
struct Dual<'a> {
    matrix: &'a Matrix,
    /// How often a solution covers each item. `None` if colours leave that open.
    uses: Vec<Option<(f64, f64)>>,
}

impl<'a> Dual<'a> {
    fn new(matrix: &'a Matrix) -> Self {
        let primary = matrix.bounds.iter();
        let mut uses = Vec::from_iter(primary.map(|it| Some((it.fewest.into(), it.most.into()))));
        uses.resize(matrix.items, Some((0.0, 1.0)));
        for entry in matrix
            .entries
            .values
            .iter()
            .filter(|it| it.shade().is_some())
        {
            uses[entry.item()] = None;
        }
        Self { matrix, uses }
    }

    fn options(&self) -> impl Iterator<Item = usize> {
        (0..self.matrix.options()).filter(|&option| !self.matrix.is_ignored(option))
    }

    /// An option's cost, split among its primary items.
    fn share(&self, option: usize) -> f64 {
        self.matrix.cost(option) as f64 / self.matrix.primaries_of(option).count() as f64
    }

    /// The least share of each primary item, to start from.
    fn shares(&self) -> Vec<f64> {
        let mut shares = vec![None; self.matrix.items];
        for option in self.options() {
            let share = self.share(option);
            for item in self.matrix.primaries_of(option) {
                shares[item] = Some(share.min(shares[item].unwrap_or(share)));
            }
        }
        shares.into_iter().map(Option::unwrap_or_default).collect()
    }

    /// The median of those above 0, since a few forbidding costs say nothing of the others.
    fn usual_share(&self) -> f64 {
        let shares = self.options().map(|option| self.share(option));
        let mut shares = Vec::from_iter(shares.filter(|&share| share > 0.0));
        match shares.len() {
            0 => 0.0,
            length => *shares.select_nth_unstable_by(length / 2, f64::total_cmp).1,
        }
    }

    /// The bound that these taxes give, and how it grows with each of them.
    fn bound(&self, taxes: &[f64]) -> (f64, Vec<f64>) {
        let mut bound = 0.0;
        let mut covered = vec![0.0; taxes.len()];
        for option in self.options() {
            let items = || self.matrix.entries[option].iter().map(|entry| entry.item());
            let net = self.matrix.cost(option) as f64 - items().map(|it| taxes[it]).sum::<f64>();
            if net < 0.0 {
                bound += net;
                items().for_each(|item| covered[item] += 1.0);
            }
        }
        let mut slopes = vec![0.0; taxes.len()];
        for (item, &tax) in taxes.iter().enumerate() {
            if let Some((fewest, most)) = self.uses[item] {
                let uses = match tax {
                    0.0 => f64::clamp(covered[item], fewest, most),
                    ..0.0 => most,
                    _ => fewest,
                };
                bound += tax * uses;
                slopes[item] = uses - covered[item];
            }
        }
        (bound, slopes)
    }

    /// Moves the taxes by `step` in the root mean square.
    fn step(&self, taxes: &mut [f64], direction: &[f64], step: f64) {
        let squares: f64 = direction.iter().map(|slope| slope * slope).sum();
        let length = (squares / taxes.len() as f64).sqrt().max(1.0);
        for (item, (tax, slope)) in taxes.iter_mut().zip(direction).enumerate() {
            *tax += step * slope / length;
            if item >= self.matrix.primaries() {
                *tax = tax.min(0.0);
            }
        }
    }
}
