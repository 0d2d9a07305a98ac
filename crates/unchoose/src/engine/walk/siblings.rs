//! The choices of one node on a walk's path.
//!
//! A problem is asked for them once. Whoever needs them later gets them from here, so it doesn't
//! matter if the problem would now give others, or another order.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::Problem;

/// Choices are counted no further than this, so that a node may have endlessly many.
pub const WIDEST: usize = 1 << 20;
/// An iterator that can't say how long it is gets listed this far to find out.
const LISTED_TO_MEASURE: usize = 256;

pub type Unlisted<P> = <<P as Problem>::Choices as IntoIterator>::IntoIter;

pub struct Siblings<P: Problem> {
    pub tried: usize,
    /// The untried choices are these, and then those. A deep walk moves many siblings, and lists
    /// few, so the list is boxed.
    listed: Option<Box<Listed<P::Choice>>>,
    unlisted: Option<Unlisted<P>>,
}

enum Listed<C> {
    Own(VecDeque<C>),
    Shared(Shared<C>),
}

/// A node's choices from number `first` on, for any thread to copy.
#[derive(Clone)]
pub struct Shared<C> {
    first: usize,
    choices: Arc<[C]>,
    copy: fn(&C) -> C,
}

impl<C> Shared<C> {
    pub fn new(first: usize, choices: Arc<[C]>) -> Self
    where
        C: Clone,
    {
        Self {
            first,
            choices,
            copy: C::clone,
        }
    }

    pub fn get(&self, number: usize) -> Option<C> {
        self.from(number).first().map(self.copy)
    }

    pub fn from(&self, number: usize) -> &[C] {
        &self.choices[number - self.first..]
    }

    /// The number after that of the last choice.
    pub fn end(&self) -> usize {
        self.first + self.choices.len()
    }
}

impl<P: Problem> Siblings<P> {
    #[inline(always)]
    pub fn of(problem: &P) -> Self {
        Self::after(0, Some(problem.choices().into_iter()))
    }

    #[inline(always)]
    pub fn after(tried: usize, unlisted: Option<Unlisted<P>>) -> Self {
        Self {
            tried,
            listed: None,
            unlisted,
        }
    }

    /// The choices of `problem` from this number on, if it has so many before.
    pub fn starting_at(problem: &P, number: usize) -> Option<Self> {
        let mut unlisted = problem.choices().into_iter();
        if let Some(latest) = number.checked_sub(1) {
            unlisted.nth(latest)?;
        }
        Some(Self::after(number, Some(unlisted)))
    }

    pub fn shared(tried: usize, choices: Shared<P::Choice>) -> Self {
        Self {
            tried,
            listed: Some(Box::new(Listed::Shared(choices))),
            unlisted: None,
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<P::Choice> {
        let listed = match self.listed.as_deref_mut() {
            None => None,
            Some(Listed::Own(own)) => own.pop_front(),
            Some(Listed::Shared(shared)) => shared.get(self.tried),
        };
        let choice = listed.or_else(|| pull(&mut self.unlisted))?;
        self.tried += 1;
        Some(choice)
    }

    /// Takes choices from the iterator until `most` are listed. Returns whether that was all.
    pub fn list(&mut self, most: usize) -> bool {
        if self.unlisted.is_some()
            && let Listed::Own(own) = &mut **self.listed.get_or_insert_with(Listed::empty)
        {
            let wanted = most.saturating_sub(own.len());
            own.extend(std::iter::from_fn(|| pull(&mut self.unlisted)).take(wanted));
        }
        self.unlisted.is_none()
    }

    /// Up to so many of the untried choices, which stay untried.
    pub fn peek(&mut self, most: usize) -> &[P::Choice] {
        self.list(most);
        let listed = self.listed();
        &listed[..most.min(listed.len())]
    }

    /// How many choices the node has. An iterator that filters may give fewer.
    pub fn width(&mut self) -> usize {
        if self.most_left().is_none() {
            self.list(LISTED_TO_MEASURE);
        }
        let left = self.most_left().unwrap_or(WIDEST);
        self.tried.saturating_add(left)
    }

    /// Takes away the choices that aren't listed yet.
    pub fn take_unlisted(&mut self) -> Option<Unlisted<P>> {
        self.unlisted.take()
    }

    fn most_left(&mut self) -> Option<usize> {
        let unlisted = (self.unlisted.as_ref()).map_or(Some(0), |it| it.size_hint().1);
        unlisted?.checked_add(self.listed().len())
    }

    fn listed(&mut self) -> &[P::Choice] {
        match self.listed.as_deref_mut() {
            None => &[],
            Some(Listed::Own(own)) => own.make_contiguous(),
            Some(Listed::Shared(shared)) => shared.from(self.tried),
        }
    }
}

impl<P: Problem<Choice: Clone>> Siblings<P> {
    /// The listed choices, after the one that is `made`, if there is one.
    pub fn share(&mut self, made: Option<&P::Choice>) -> Shared<P::Choice> {
        if let Some(Listed::Shared(shared)) = self.listed.as_deref() {
            return shared.clone();
        }
        let first = self.tried - usize::from(made.is_some());
        let choices = made.into_iter().chain(self.listed()).cloned();
        let shared = Shared::new(first, choices.collect());
        self.listed = Some(Box::new(Listed::Shared(shared.clone())));
        shared
    }

    /// The opposite of [`take_unlisted`](Self::take_unlisted).
    pub fn give_unlisted(&mut self, unlisted: Unlisted<P>) {
        let own = self.listed().iter().cloned().collect();
        self.listed = Some(Box::new(Listed::Own(own)));
        self.unlisted = Some(unlisted);
    }
}

impl<C> Listed<C> {
    fn empty() -> Box<Self> {
        Box::new(Self::Own(VecDeque::new()))
    }
}

/// An iterator needn't stay at its end, so it is dropped there.
#[inline]
fn pull<I: Iterator>(unlisted: &mut Option<I>) -> Option<I::Item> {
    let choice = unlisted.as_mut()?.next();
    if choice.is_none() {
        *unlisted = None;
    }
    choice
}
