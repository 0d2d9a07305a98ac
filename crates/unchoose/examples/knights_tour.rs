//! Finds a knight's tour of a chessboard. The order of the choices is what makes it quick.
//!
//! With a file name as its argument, it also writes an animation that shows the board.

use std::error::Error;
use std::time::Duration;

use unchoose::animation::Recording;
use unchoose::{Problem, Search};

const SIDE: i32 = 8;
const JUMPS: [Square; 8] = [
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
    (-1, -2),
    (-2, -1),
    (-2, 1),
    (-1, 2),
];

type Square = (i32, i32);

struct Tour(Vec<Square>);

impl Tour {
    fn exits(&self, (row, column): Square) -> impl Iterator<Item = Square> {
        let is_free = |to: &Square| {
            (0..SIDE).contains(&to.0) && (0..SIDE).contains(&to.1) && !self.0.contains(to)
        };
        JUMPS
            .into_iter()
            .map(move |(down, right)| (row + down, column + right))
            .filter(is_free)
    }

    /// Each square with the number of its visit.
    fn board(&self) -> String {
        let visit = |square| match self.0.iter().position(|&it| it == square) {
            Some(number) => format!("{number:3}"),
            None => "  .".into(),
        };
        let row = |row| String::from_iter((0..SIDE).map(|column| visit((row, column))));
        Vec::from_iter((0..SIDE).map(row)).join("\n")
    }
}

impl Problem for Tour {
    type Choice = Square;
    type Choices = Vec<Square>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.0.len() == (SIDE * SIDE) as usize
    }

    /// Warnsdorff's rule: the square with the fewest exits first.
    fn choices(&self) -> Vec<Square> {
        let mut squares: Vec<Square> = self.exits(self.0[self.0.len() - 1]).collect();
        squares.sort_by_key(|&square| self.exits(square).count());
        squares
    }

    fn choose(&mut self, square: Square) {
        self.0.push(square);
    }

    fn unchoose(&mut self, (): ()) {
        self.0.pop();
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    match Search::new(Tour(vec![(0, 0)]))
        .timeout(Duration::from_secs(10))
        .next_solution()?
    {
        Some(Tour(squares)) => println!("{squares:?}"),
        None => println!("there is no tour"),
    }

    if let Some(file) = std::env::args_os().nth(1) {
        Recording::new("The knight's tour", |_, (row, column)| {
            format!("{row},{column}")
        })
        .state(Tour::board)
        .max_steps(2000)
        .search(Tour(vec![(0, 0)]))
        .save(file)?;
    }
    Ok(())
}
