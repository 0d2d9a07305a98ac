//! Counts the ways to colour the Petersen graph with three colours, on all cores.

use unchoose::{Problem, Search, Stop};

#[derive(Clone)]
struct Colouring {
    edges: Vec<(usize, usize)>,
    vertices: usize,
    palette: u8,
    /// The colours of the first vertices.
    colours: Vec<u8>,
}

impl Problem for Colouring {
    type Choice = u8;
    type Choices = Vec<u8>;
    type Undo = ();

    fn is_solution(&self) -> bool {
        self.colours.len() == self.vertices
    }

    fn choices(&self) -> Vec<u8> {
        let next = self.colours.len();
        let is_beside = |colour| {
            self.edges
                .iter()
                .any(|&(a, b)| a.max(b) == next && self.colours[a.min(b)] == colour)
        };
        (0..self.palette)
            .filter(|&colour| next < self.vertices && !is_beside(colour))
            .collect()
    }

    fn choose(&mut self, colour: u8) {
        self.colours.push(colour);
    }

    fn unchoose(&mut self, (): ()) {
        self.colours.pop();
    }
}

fn main() -> Result<(), Stop> {
    let edges = (0..5)
        .flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)])
        .collect();
    let petersen = Colouring {
        edges,
        vertices: 10,
        palette: 3,
        colours: Vec::new(),
    };
    println!("{}", Search::new(petersen).threads(0).count()?);
    Ok(())
}
