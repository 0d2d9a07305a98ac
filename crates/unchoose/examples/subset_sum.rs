//! Which of these numbers add up to 15? The tutorial builds this step by step.
//!
//! With a file name as its argument, it also writes an animation.

use std::error::Error;
use std::ops::Range;

use unchoose::animation::{DEFAULT_STEPS, animate};
use unchoose::{Problem, Search};

#[derive(Debug, Clone, PartialEq)]
struct SubsetSum {
    /// Ascending, and all above 0.
    numbers: Vec<u32>,
    /// The places of the numbers that are taken.
    taken: Vec<usize>,
    missing: u32,
}

impl Problem for SubsetSum {
    type Choice = usize;
    type Choices = Range<usize>;
    type Undo = u32;

    fn is_solution(&self) -> bool {
        self.missing == 0
    }

    fn choices(&self) -> Range<usize> {
        let after_the_last = self.taken.last().map_or(0, |place| place + 1);
        after_the_last
            ..self
                .numbers
                .partition_point(|&number| number <= self.missing)
    }

    fn choose(&mut self, place: usize) -> u32 {
        self.taken.push(place);
        self.missing -= self.numbers[place];
        self.numbers[place]
    }

    fn unchoose(&mut self, number: u32) {
        self.taken.pop();
        self.missing += number;
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let problem = SubsetSum {
        numbers: vec![2, 3, 5, 7, 8, 11],
        taken: Vec::new(),
        missing: 15,
    };
    unchoose::check_undo(problem.clone(), 1000)?;
    Search::new(problem.clone()).for_each(|found| {
        println!(
            "{:?}",
            found
                .taken
                .iter()
                .map(|&place| found.numbers[place])
                .collect::<Vec<_>>()
        );
    })?;

    if let Some(file) = std::env::args_os().nth(1) {
        let page = animate("Subset sum", problem, DEFAULT_STEPS, |problem, &place| {
            problem.numbers[place].to_string()
        });
        std::fs::write(file, page.html())?;
    }
    Ok(())
}
