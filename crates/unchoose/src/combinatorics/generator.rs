//! The tuned generator. Most results differ from the one before only at their end, in a pattern
//! that needs no search: a *run*. Only between runs does it take a general [step](super::step).

use num_bigint::BigUint;

use super::endings::Endings;
use super::step::Stepper;
use super::{Kind, Shape, Supply};

/// The results of a run differ only in so many places at their end.
pub(super) const TAIL: usize = 4;
/// The orders of four items, in lexicographic order.
#[rustfmt::skip]
const ORDERS: [[u8; TAIL]; 24] = [
    [0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2], [0, 3, 2, 1],
    [1, 0, 2, 3], [1, 0, 3, 2], [1, 2, 0, 3], [1, 2, 3, 0], [1, 3, 0, 2], [1, 3, 2, 0],
    [2, 0, 1, 3], [2, 0, 3, 1], [2, 1, 0, 3], [2, 1, 3, 0], [2, 3, 0, 1], [2, 3, 1, 0],
    [3, 0, 1, 2], [3, 0, 2, 1], [3, 1, 0, 2], [3, 1, 2, 0], [3, 2, 0, 1], [3, 2, 1, 0],
];

/// `I` owns or borrows the items.
#[derive(Debug, Clone)]
pub(super) struct Generator<T, I> {
    pub shape: Shape,
    items: I,
    /// Stands at the start of the run. `None` once all results are given.
    stepper: Option<Stepper>,
    result: Vec<T>,
    run: Run<T>,
    /// The part of the run that is still to be given.
    ahead: std::ops::Range<usize>,
    /// The first place that the step to this run changed.
    changed: usize,
}

/// The results that come next, up to the end of their run.
pub(super) struct Ahead<'a, T> {
    pub results: usize,
    /// The places that they share: all but the [`TAIL`].
    pub start: &'a [T],
    /// How many places at the start they have in common with the run before.
    pub unchanged: usize,
}

#[derive(Debug, Clone)]
enum Run<T> {
    Single,
    /// The last place takes each later item in turn.
    Last,
    /// The last four places take all their [`ORDERS`].
    Tail([T; TAIL]),
}

impl<T: Clone, I: AsRef<[T]>> Generator<T, I> {
    /// Starts after `rank` results.
    pub fn new(shape: Shape, items: I, rank: &BigUint) -> Self {
        let mut generator = Self {
            shape,
            items,
            stepper: None,
            result: Vec::new(),
            run: Run::Single,
            ahead: 0..0,
            changed: 0,
        };
        generator.seek(rank);
        generator
    }

    pub fn seek(&mut self, rank: &BigUint) {
        let numbers = self.shape.unrank(rank);
        self.result = numbers
            .iter()
            .flatten()
            .map(|&number| self.items.as_ref()[number].clone())
            .collect();
        self.stepper = numbers.map(|numbers| Stepper::new(&self.shape, numbers));
        self.ahead = 0..0;
        self.changed = 0;
        self.begin_run();
    }

    /// Goes to the next result and lends it.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<&[T]> {
        if self.ahead.is_empty() {
            self.next_run()?;
        }
        let at = self.ahead.start;
        self.ahead.start += 1;
        match (&self.run, &mut self.result[..]) {
            (Run::Last, [.., last]) => last.clone_from(&self.items.as_ref()[at]),
            (Run::Tail(items), result) => arrange(result, items, ORDERS[at]),
            _ => (),
        }
        Some(&self.result)
    }

    /// Shows `visit` up to `most` of the results that [`Self::peek`] has found, and at least one.
    #[inline(always)]
    pub fn for_each_in_run(&mut self, most: usize, mut visit: impl FnMut(&[T])) {
        let ahead = self.ahead.start..self.ahead.end.min(self.ahead.start.saturating_add(most));
        self.ahead.start = ahead.end;
        let result = &mut self.result[..];
        match &self.run {
            Run::Single => visit(result),
            Run::Last => {
                let last = result.len() - 1;
                for item in &self.items.as_ref()[ahead] {
                    result[last].clone_from(item);
                    visit(result);
                }
            }
            Run::Tail(items) if ahead == (0..ORDERS.len()) => {
                let items = items.clone();
                macro_rules! unrolled {
                    ($($at:literal)*) => {$(arrange(result, &items, ORDERS[$at]); visit(result);)*};
                }
                unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
            }
            Run::Tail(items) => {
                for &order in &ORDERS[ahead] {
                    arrange(result, items, order);
                    visit(result);
                }
            }
        }
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<Ahead<'_, T>> {
        if self.ahead.is_empty() {
            self.next_run()?;
        }
        let start = &self.result[..self.result.len().saturating_sub(TAIL)];
        Some(Ahead {
            results: self.ahead.len(),
            start,
            unchanged: self.changed,
        })
    }

    /// The rank of the result that comes next, if there is one.
    pub fn next_rank(&self) -> Option<BigUint> {
        let mut next = Generator {
            shape: self.shape.clone(),
            items: self.items.as_ref(),
            stepper: self.stepper.clone(),
            result: self.result.clone(),
            run: self.run.clone(),
            ahead: self.ahead.clone(),
            changed: self.changed,
        };
        next.peek()?;
        let numbers = &next.stepper.as_ref()?.numbers[..self.result.len()];
        let run_start = if let (Run::Last, Some(&last)) = (&next.run, numbers.last()) {
            last
        } else {
            0
        };
        Some(self.shape.rank(numbers)? + (next.ahead.start - run_start))
    }

    /// The commonest step only raises the place before the run.
    #[inline(always)]
    fn next_run(&mut self) -> Option<()> {
        let stepper = self.stepper.as_mut()?;
        let shape = &self.shape;
        let items = self.items.as_ref();
        match (
            &mut self.run,
            &mut stepper.numbers[..],
            &mut self.result[..],
        ) {
            (Run::Last, [.., raised, last], [.., item, _])
                if *raised + 2 < items.len() && matches!(shape.supply, Supply::Once(_)) =>
            {
                *raised += 1;
                *last = *raised + 1;
                item.clone_from(&items[*raised]);
                self.ahead = *last..items.len();
                self.changed = shape.length - 2;
            }
            (Run::Tail(tail), [.., raised, a, b, c, d], [.., item, _, _, _, _])
                if *raised < *d && ![*a, *b, *c].contains(raised) =>
            {
                let larger = [*a, *b, *c]
                    .iter()
                    .filter(|&number| number < raised)
                    .count();
                std::mem::swap(raised, [a, b, c, d][larger]);
                std::mem::swap(item, &mut tail[larger]);
                self.ahead = 0..ORDERS.len();
                self.changed = shape.length - TAIL - 1;
            }
            _ => return self.step_to_next_run(),
        }
        Some(())
    }

    #[inline(never)]
    fn step_to_next_run(&mut self) -> Option<()> {
        let stepper = self.stepper.as_mut()?;
        let items = self.items.as_ref();
        match (&self.run, &mut stepper.numbers[..]) {
            (Run::Last, [.., last]) => *last = items.len() - 1,
            (Run::Tail(_), [.., a, b, c, d]) => (*a, *b, *c, *d) = (*d, *c, *b, *a),
            _ => (),
        }
        let Some(changed) = stepper.step() else {
            self.stepper = None;
            return None;
        };
        for (place, &number) in self.result[changed..]
            .iter_mut()
            .zip(&stepper.numbers[changed..])
        {
            place.clone_from(&items[number]);
        }
        self.changed = changed;
        self.begin_run();
        Some(())
    }

    #[inline(always)]
    fn begin_run(&mut self) {
        let Some(Stepper { numbers, .. }) = &self.stepper else {
            return;
        };
        let shape = &self.shape;
        let items = self.items.as_ref();
        let is_last_free =
            shape.kind == Kind::Combinations || matches!(shape.supply, Supply::Endless(_));
        (self.run, self.ahead) = match numbers[..] {
            [.., last] if is_last_free => (Run::Last, last..items.len()),
            [.., a, b, c, d] if a < b && b < c && c < d && numbers.len() == shape.length => (
                Run::Tail([a, b, c, d].map(|number| items[number].clone())),
                0..ORDERS.len(),
            ),
            _ => (Run::Single, 0..1),
        };
    }
}

impl<T: Clone> Generator<T, &[T]> {
    /// Shows `visit` each remaining result. This is the fastest way through them.
    #[inline]
    pub fn for_each(mut self, mut visit: impl FnMut(&[T])) {
        let Shape {
            kind,
            supply,
            length,
        } = &self.shape;
        match (kind, supply) {
            (Kind::Combinations, Supply::Once(_)) if *length >= 3 => {
                self.for_each_combination(1, visit)
            }
            (Kind::Combinations, Supply::Endless(_)) if *length >= 3 => {
                self.for_each_combination(0, visit)
            }
            _ => {
                while self.peek().is_some() {
                    self.for_each_in_run(usize::MAX, &mut visit);
                }
            }
        }
    }

    /// The runs of combinations are short, so this takes many at once. In a result, each item's
    /// number is at least `gap` above the one before.
    #[inline(always)]
    fn for_each_combination(mut self, gap: usize, mut visit: impl FnMut(&[T])) {
        let endings = Endings::new(self.items, gap, self.result.len());
        while self.peek().is_some()
            && let Some(Stepper { numbers, .. }) = &mut self.stepper
        {
            if let [.., last] = &mut numbers[..] {
                *last = std::mem::take(&mut self.ahead).start;
            }
            endings.visit_from(numbers, &mut self.result, &mut visit);
        }
    }
}

#[inline(always)]
fn arrange<T: Clone>(result: &mut [T], items: &[T; TAIL], order: [u8; TAIL]) {
    if let Some(tail) = result.last_chunk_mut::<TAIL>() {
        for place in 0..TAIL {
            tail[place].clone_from(&items[usize::from(order[place]) % TAIL]);
        }
    }
}
