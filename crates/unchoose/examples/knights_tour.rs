//! Finds a knight's tour of a chessboard. The order of the choices is what makes it quick.

use std::time::Duration;

use unchoose::{Problem, Search, Stop};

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

fn main() -> Result<(), Stop> {
    match Search::new(Tour(vec![(0, 0)]))
        .timeout(Duration::from_secs(10))
        .next_solution()?
    {
        Some(Tour(squares)) => println!("{squares:?}"),
        None => println!("there is no tour"),
    }
    Ok(())
}
