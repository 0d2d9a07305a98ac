//! The last places of combinations, as plain loops.

/// The lengths that get a table, and a loop of their own.
const TABLED_LENGTHS: std::ops::RangeInclusive<usize> = 5..=12;
/// With more items, the table wouldn't stay in the cache, and the nested loops are long enough.
const MOST_TABLED_ITEMS: usize = 50;

pub(super) struct Endings<'a, T> {
    items: &'a [T],
    /// Each item's number is at least this much above the one before.
    gap: usize,
    /// Every choice of three items, in order. A combination ends in all from some point on, so one
    /// flat loop replaces three short ones.
    triples: Vec<[T; 3]>,
    /// Where the triples with each first item start. It is empty if there is no table.
    starts: Vec<usize>,
}

impl<'a, T: Clone> Endings<'a, T> {
    pub fn new(items: &'a [T], gap: usize, length: usize) -> Self {
        let mut triples = Vec::new();
        let mut starts = Vec::new();
        let is_cheap_to_copy = size_of::<T>() <= 8 && !std::mem::needs_drop::<T>();
        if TABLED_LENGTHS.contains(&length) && items.len() <= MOST_TABLED_ITEMS && is_cheap_to_copy
        {
            for a in 0..items.len() {
                starts.push(triples.len());
                let numbers = (a + gap..items.len())
                    .flat_map(|b| (b + gap..items.len()).map(move |c| [a, b, c]));
                triples.extend(numbers.map(|numbers| numbers.map(|number| items[number].clone())));
            }
        }
        Self {
            items,
            gap,
            triples,
            starts,
        }
    }

    /// Visits the result that `numbers` stands for, and the later ones that differ from it only in
    /// their last three or four places. `numbers` ends as the last of them, but `result` may not.
    #[inline(always)]
    pub fn visit_from(
        &self,
        numbers: &mut [usize],
        result: &mut [T],
        visit: &mut impl FnMut(&[T]),
    ) {
        let places = match *numbers {
            [.., before, a, _, c]
                if !self.starts.is_empty() && (a, c) == (before + self.gap, a + 2 * self.gap) =>
            {
                macro_rules! of_length {
                    ($($length:literal)*) => {match result.len() {
                        $($length => self.by_table::<$length>(before, result, visit),)*
                        _ => unreachable!("no other length has a table"),
                    }};
                }
                of_length!(5 6 7 8 9 10 11 12);
                4
            }
            [.., a, b, c] => {
                self.by_loops([a, b, c], result, visit);
                3
            }
            _ => unreachable!("shorter results go run by run"),
        };
        for (from_end, number) in numbers.iter_mut().rev().take(places).enumerate() {
            *number = self.items.len() - 1 - from_end * self.gap;
        }
    }

    /// With a constant length the result stays in registers, and `visit`'s loops over it unroll.
    #[inline(always)]
    fn by_table<const LENGTH: usize>(
        &self,
        before: usize,
        start: &[T],
        visit: &mut impl FnMut(&[T]),
    ) {
        let mut result: [T; LENGTH] = std::array::from_fn(|place| start[place].clone());
        for number in before..self.items.len() - 3 * self.gap {
            result[LENGTH - 4].clone_from(&self.items[number]);
            for triple in &self.triples[self.starts[number + self.gap]..] {
                result[LENGTH - 3..].clone_from_slice(triple);
                visit(&result);
            }
        }
    }

    #[inline(always)]
    fn by_loops(
        &self,
        [first, mut b, mut c]: [usize; 3],
        result: &mut [T],
        visit: &mut impl FnMut(&[T]),
    ) {
        let Self { items, gap, .. } = self;
        let place = result.len() - 3;
        for a in first..items.len() - 2 * gap {
            result[place].clone_from(&items[a]);
            while b + gap < items.len() {
                result[place + 1].clone_from(&items[b]);
                for item in &items[c..] {
                    result[place + 2].clone_from(item);
                    visit(result);
                }
                (b, c) = (b + 1, b + 1 + gap);
            }
            b = a + 1 + gap;
            c = a + 1 + 2 * gap;
        }
    }
}
