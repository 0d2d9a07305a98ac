//! Where a walk stands, in a form that takes another walk there: a path with the choices
//! themselves.

use super::siblings::{Shared, Siblings, Unlisted};
use super::{Frame, Node, Walk, keep_copy};
use crate::Problem;

/// One number of a path, with that choice and the later ones of its node.
#[derive(Clone)]
pub struct Step<C> {
    pub number: usize,
    pub choices: Shared<C>,
}

pub type Place<C> = Vec<Step<C>>;

/// What a walk leaves aside while one of its nodes stands in for the root.
pub struct Top<P: Problem> {
    frames: Vec<Frame<P>>,
    unlisted: Option<Unlisted<P>>,
}

impl<P: Problem<Choice: Clone>> Walk<P> {
    /// Lists the untried choices along the path, from the deepest up, as far as `may_list` allows
    /// so many of one node.
    ///
    /// # Errors
    /// The depth of the node at which it ended: its choices are too many, or the one that led to it
    /// wasn't kept.
    pub fn list_upwards(&mut self, may_list: impl Fn(usize) -> bool) -> Result<(), usize> {
        let list = |siblings: &mut Siblings<P>| {
            let amounts = std::iter::successors(Some(2), |&amount| Some(2 * amount));
            amounts
                .take_while(|&amount| amount == 2 || may_list(amount))
                .any(|amount| siblings.list(amount))
        };
        self.open();
        if let Node::Open(siblings) = &mut self.node
            && !list(siblings)
        {
            return Err(self.stack.len());
        }
        for (depth, frame) in self.stack.iter_mut().enumerate().rev() {
            if frame.made.kept.is_none() {
                return Err(depth + 1);
            }
            if !list(&mut frame.siblings) {
                return Err(depth);
            }
        }
        Ok(())
    }

    /// Makes the node at `depth` the root, with only its listed choices.
    pub fn take_top(&mut self, depth: usize) -> Top<P> {
        let frames = self.stack.drain(..depth).collect();
        let unlisted = self
            .levels()
            .next()
            .and_then(|(_, root)| root.take_unlisted());
        Top { frames, unlisted }
    }

    pub fn give_top(&mut self, Top { frames, unlisted }: Top<P>) {
        if let Some(((_, root), unlisted)) = self.levels().next().zip(unlisted) {
            root.give_unlisted(unlisted);
        }
        self.stack.splice(..0, frames);
    }

    /// Where it stands. All its choices must be listed.
    pub fn place(&mut self) -> Place<P::Choice> {
        let made = self.stack.iter_mut().map(|frame| Step {
            number: frame.number(),
            choices: frame.siblings.share(frame.made.kept.as_ref()),
        });
        let next = match &mut self.node {
            Node::Open(siblings) => Some(Step {
                number: siblings.tried,
                choices: siblings.share(None),
            }),
            Node::Unvisited | Node::Visited => None,
        };
        made.chain(next).collect()
    }

    /// Goes to a place.
    pub fn seek(&mut self, place: &[Step<P::Choice>]) {
        let (next, made) = place.split_last().expect("the root is visited");
        self.enter(made);
        self.node = Node::Open(next.siblings());
    }

    /// Goes to the node that these choices lead to, from where the two paths part.
    pub fn enter(&mut self, made: &[Step<P::Choice>]) {
        let pairs = self.numbers().zip(made);
        let shared = pairs.take_while(|(own, step)| *own == step.number).count();
        self.back_to(shared);
        for step in &made[shared..] {
            self.descend(step.siblings(), keep_copy)
                .expect("a step holds its own choice");
        }
    }
}

impl<C: Clone> Step<C> {
    fn siblings<P: Problem<Choice = C>>(&self) -> Siblings<P> {
        Siblings::shared(self.number, self.choices.clone())
    }
}
