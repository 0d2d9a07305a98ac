//! States a problem, item by item and option by option.

use std::hash::Hash;
use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::matrix::{Bounds, Entry, Matrix};
use super::ragged::Ragged;
use super::{BuildError, Cover};

/// The most items, options and items in options that a problem may have together.
pub const MAX_SIZE: usize = 500_000_000;

/// Makes a [`Cover`] over items and colours of any hashable types. Declare an item before its
/// first option.
///
/// ```
/// use unchoose::cover::{Builder, Solver};
///
/// // Two of three guests come, and those who do agree on the day.
/// let mut party = Builder::with_colours();
/// party.primary_between("guests", 2..=2)?;
/// party.secondary(["day"])?;
/// for day in [6, 7, 6] {
///     party.option_with(["guests"], [("day", day)], 0)?;
/// }
/// assert_eq!(Solver::new(&party.build()).first()?, Some(vec![0, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Builder<I, C = ()> {
    /// Items and shades are numbered as they come, shades from 1.
    numbers: HashMap<I, u32>,
    shades: HashMap<(u32, C), u32>,
    /// `None` for a secondary item.
    bounds: Vec<Option<Bounds>>,
    entries: Ragged<Entry>,
    costs: Vec<u64>,
    /// The option that is being added.
    draft: Vec<(u32, Option<C>)>,
    /// For each item, the latest draft that had it. They count from 1.
    latest_draft: Vec<u64>,
    drafts: u64,
}

impl<I: Hash + Eq> Builder<I> {
    /// For a problem without colours.
    pub fn new() -> Self {
        Self::with_colours()
    }
}

impl<I: Hash + Eq> Default for Builder<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: Hash + Eq, C: Hash + Eq> Builder<I, C> {
    /// For a problem with colours.
    pub fn with_colours() -> Self {
        Self {
            numbers: HashMap::new(),
            shades: HashMap::new(),
            bounds: Vec::new(),
            entries: Ragged::default(),
            costs: Vec::new(),
            draft: Vec::new(),
            latest_draft: Vec::new(),
            drafts: 0,
        }
    }

    /// Declares items that a solution covers exactly once.
    ///
    /// # Errors
    /// If one is declared already. Those before it stay.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), BuildError<I>> {
        (items.into_iter()).try_for_each(|item| self.declare(item, Some(Bounds::ONCE)))
    }

    /// Declares an item that a solution covers so many times.
    ///
    /// # Errors
    /// If it is declared already, or `times` is empty or ends at 0.
    pub fn primary_between(
        &mut self,
        item: I,
        times: RangeInclusive<usize>,
    ) -> Result<(), BuildError<I>> {
        let saturated = |times: &usize| u32::try_from(*times).unwrap_or(u32::MAX);
        let fewest = saturated(times.start());
        let most = saturated(times.end());
        match most {
            _ if times.is_empty() => Err(BuildError::ReversedBounds(item)),
            0 => Err(BuildError::ZeroBound(item)),
            _ => self.declare(item, Some(Bounds { fewest, most })),
        }
    }

    /// Declares items that a solution covers at most once, or any number of times in one colour.
    ///
    /// # Errors
    /// If one is declared already. Those before it stay.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) -> Result<(), BuildError<I>> {
        (items.into_iter()).try_for_each(|item| self.declare(item, None))
    }

    /// Adds an option that covers these items, and returns its number.
    ///
    /// # Errors
    /// If an item is unknown or comes twice.
    pub fn option(&mut self, items: impl IntoIterator<Item = I>) -> Result<usize, BuildError<I>> {
        self.option_with(items, [], 0)
    }

    /// The same, for an option that also gives secondary items a colour, or has a cost.
    ///
    /// # Errors
    /// If an item is unknown or comes twice, or a primary one has a colour.
    pub fn option_with(
        &mut self,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, C)>,
        cost: u64,
    ) -> Result<usize, BuildError<I>> {
        self.draft.clear();
        self.drafts += 1;
        for item in items {
            self.add_to_draft(item, None)?;
        }
        for (item, colour) in coloured {
            self.add_to_draft(item, Some(colour))?;
        }
        self.check_room(1 + self.draft.len())?;
        self.entries
            .push(self.draft.drain(..).map(|(item, colour)| {
                let next = self.shades.len() as u32 + 1;
                let shade = colour.map(|colour| *self.shades.entry((item, colour)).or_insert(next));
                Entry::new(item as usize, shade.map(|shade| shade as usize))
            }));
        self.costs.push(cost);
        Ok(self.costs.len() - 1)
    }

    /// The problem.
    pub fn build(self) -> Cover<I, C> {
        let mut items = Vec::from_iter(self.numbers);
        items.sort_unstable_by_key(|&(_, it)| (self.bounds[it as usize].is_none(), it));
        let mut places = vec![0; items.len()];
        for (place, &(_, number)) in items.iter().enumerate() {
            places[number as usize] = place;
        }
        let mut shades = Vec::from_iter(self.shades);
        shades.sort_unstable_by_key(|&(_, number)| number);

        let bounds = Vec::from_iter(self.bounds.into_iter().flatten());
        let entries = renumbered(self.entries, &places, bounds.len());
        Cover {
            matrix: Matrix::new(bounds, items.len(), shades.len(), entries, self.costs).into(),
            items: items.into_iter().map(|(item, _)| item).collect(),
            colours: shades.into_iter().map(|((_, colour), _)| colour).collect(),
        }
    }

    pub(super) fn has(&self, item: &I) -> bool {
        self.numbers.contains_key(item)
    }

    fn declare(&mut self, item: I, bounds: Option<Bounds>) -> Result<(), BuildError<I>> {
        if self.has(&item) {
            return Err(BuildError::DeclaredTwice(item));
        }
        self.check_room(1)?;
        self.numbers.insert(item, self.bounds.len() as u32);
        self.bounds.push(bounds);
        self.latest_draft.push(0);
        Ok(())
    }

    fn add_to_draft(&mut self, item: I, colour: Option<C>) -> Result<(), BuildError<I>> {
        let Some(&number) = self.numbers.get(&item) else {
            return Err(BuildError::Unknown(item));
        };
        if colour.is_some() && self.bounds[number as usize].is_some() {
            return Err(BuildError::ColouredPrimary(item));
        }
        if std::mem::replace(&mut self.latest_draft[number as usize], self.drafts) == self.drafts {
            return Err(BuildError::Repeated(item));
        }
        self.draft.push((number, colour));
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<(), BuildError<I>> {
        let size = self.bounds.len() + self.costs.len() + self.entries.values.len();
        (size + more <= MAX_SIZE)
            .then_some(())
            .ok_or(BuildError::TooLarge)
    }
}

/// Gives items and shades the numbers of a [`Matrix`].
fn renumbered(mut entries: Ragged<Entry>, places: &[usize], primaries: usize) -> Ragged<Entry> {
    for entry in &mut entries.values {
        let shade = entry.shade().map(|shade| places.len() + shade - 1);
        *entry = Entry::new(places[entry.item()], shade);
    }
    for option in 0..entries.len() {
        (entries.get_mut(option)).sort_by_key(|entry| entry.item() >= primaries);
    }
    entries
}
