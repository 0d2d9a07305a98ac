//! What is to be made of the items.

use serde_json::Value;
use unchoose::combinatorics::{
    BigUint, Kind, Printer, Selections, Shape, SubsetShape, Subsets, Supply, subsets,
};

use super::items::ItemArgs;
use crate::failure::Failure;
use crate::options::whole_number;

const MOST_DIGITS: f64 = 1e7;

pub trait Question {
    fn items(&self) -> &ItemArgs;

    fn count(&self) -> Result<BigUint, Failure>;

    /// `will_count` refuses a question whose count is too large.
    fn printer(&self, is_json: bool, will_count: bool) -> Result<Printer, Failure>;
}

#[derive(clap::Args)]
pub struct SelectionArgs<const IS_ORDERED: bool> {
    /// The number of items in each result; permutations take all without it
    #[arg(short, allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    k: Option<usize>,

    /// Let an item be used again
    #[arg(long)]
    repeat: bool,

    #[command(flatten)]
    items: ItemArgs,
}

pub type PermutationArgs = SelectionArgs<true>;
pub type CombinationArgs = SelectionArgs<false>;

#[derive(clap::Args)]
pub struct SubsetArgs {
    /// The fewest items in a subset
    #[arg(long, value_name = "K", default_value_t = 0)]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    min: usize,

    /// The most items in a subset [default: all]
    #[arg(long, value_name = "K")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number(0..=usize::MAX))]
    max: Option<usize>,

    #[command(flatten)]
    items: ItemArgs,
}

impl<const IS_ORDERED: bool> SelectionArgs<IS_ORDERED> {
    const KIND: Kind = if IS_ORDERED {
        Kind::Permutations
    } else {
        Kind::Combinations
    };

    pub fn selections(&self) -> Result<Selections<String>, Failure> {
        let items = self.items.items()?;
        let length = self.length(items.len())?;
        let mut selections = Selections::new(Self::KIND, items, length);
        if self.items.needs_merging() {
            selections = selections.distinct();
        }
        if self.repeat {
            selections = selections.repeating();
        }
        Ok(selections)
    }

    fn length(&self, items: usize) -> Result<usize, Failure> {
        self.k.or(IS_ORDERED.then_some(items)).ok_or(Failure::usage(
            "combinations need -k, the number of items to choose; subsets gives every size",
        ))
    }
}

impl<const IS_ORDERED: bool> Question for SelectionArgs<IS_ORDERED> {
    fn items(&self) -> &ItemArgs {
        &self.items
    }

    fn count(&self) -> Result<BigUint, Failure> {
        let shape = match self.items.range() {
            None => self.selections()?.shape().clone(),
            Some(items) => Shape {
                kind: Self::KIND,
                supply: match self.repeat {
                    true => Supply::Endless(items),
                    false => Supply::Once(items),
                },
                length: self.length(items)?,
            },
        };
        check_digits(shape.count_digits())?;
        Ok(shape.count())
    }

    fn printer(&self, is_json: bool, will_count: bool) -> Result<Printer, Failure> {
        let selections = self.selections()?;
        if will_count {
            check_digits(selections.shape().count_digits())?;
        }
        Ok(match is_json {
            true => Printer::new(&selections.map(|item| Value::from(item.as_str()))),
            false => Printer::new(&selections),
        })
    }
}

impl SubsetArgs {
    pub fn subsets(&self) -> Result<Subsets<String>, Failure> {
        let sizes = self.sizes()?;
        let subsets = subsets(self.items.items()?).sizes(sizes);
        Ok(match self.items.needs_merging() {
            true => subsets.distinct(),
            false => subsets,
        })
    }

    fn sizes(&self) -> Result<std::ops::RangeInclusive<usize>, Failure> {
        let sizes = self.min..=self.max.unwrap_or(usize::MAX);
        if sizes.is_empty() {
            return Err(Failure::usage("--min must not be above --max"));
        }
        Ok(sizes)
    }
}

impl Question for SubsetArgs {
    fn items(&self) -> &ItemArgs {
        &self.items
    }

    fn count(&self) -> Result<BigUint, Failure> {
        let shape = match self.items.range() {
            None => self.subsets()?.shape().clone(),
            Some(items) => SubsetShape::new(items, self.sizes()?),
        };
        check_digits(shape.count_digits())?;
        Ok(shape.count())
    }

    /// The subsets of items that can be listed are never too many to count.
    fn printer(&self, is_json: bool, _: bool) -> Result<Printer, Failure> {
        let subsets = self.subsets()?;
        Ok(match is_json {
            true => Printer::of_subsets(&subsets.map(|item| Value::from(item.as_str()))),
            false => Printer::of_subsets(&subsets),
        })
    }
}

fn check_digits(digits: f64) -> Result<(), Failure> {
    if digits > MOST_DIGITS {
        return Err(Failure::usage(
            "the count is past the limit of about ten million digits",
        ));
    }
    Ok(())
}
