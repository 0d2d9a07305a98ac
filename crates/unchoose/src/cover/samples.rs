//! Problems for tests: seeded random ones that use every feature, and some with known answers.

use std::fmt;

use fastrand::Rng;

#[derive(Debug, Clone)]
pub struct Spec {
    pub bounds: Vec<(usize, usize)>,
    pub secondary: usize,
    pub options: Vec<Vec<(usize, Option<u8>)>>,
    pub costs: Vec<u64>,
}

impl Spec {
    /// Each feature is in about half of them, so that it is also tried alone.
    pub fn random(seed: u64, most_items: usize, most_options: usize) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let primary = rng.usize(1 + most_items / 3..=most_items);
        let secondary = rng.usize(1..=most_items) * usize::from(rng.bool());
        let [has_bounds, has_colours] = [rng.bool(), rng.bool()];
        let dearest = rng.choice([0, 2, 100, u64::MAX]).unwrap();
        let widest = rng.usize(2..=2 + most_items / 3);
        let bounds = |_| match rng.usize(..3) {
            fewest if has_bounds && rng.usize(..3) == 0 => (fewest, rng.usize(fewest.max(1)..=3)),
            _ => (1, 1),
        };
        let bounds = Vec::from_iter((0..primary).map(bounds));
        let option = |_| {
            let size = rng.usize(1..=widest);
            let mut items = rng.choose_multiple(0..primary + secondary, size);
            rng.shuffle(&mut items);
            let colour = |item| (item >= primary && has_colours).then(|| rng.u8(..4));
            let colours = Vec::from_iter(items.iter().copied().map(colour));
            let colours = colours
                .into_iter()
                .map(|it| it.filter(|&colour| colour > 0));
            items.into_iter().zip(colours).collect()
        };
        let options =
            Vec::from_iter((most_options / 4 * (seed as usize % 3)..most_options).map(option));
        let costs = options.iter().map(|_| rng.u64(..=dearest)).collect();
        Self {
            bounds,
            secondary,
            options,
            costs,
        }
    }
}

impl fmt::Display for Spec {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (item, (fewest, most)) in self.bounds.iter().enumerate() {
            write!(out, "{fewest}:{most}|i{item} ")?;
        }
        write!(out, "|")?;
        for item in 0..self.secondary {
            write!(out, " i{}", self.bounds.len() + item)?;
        }
        for (option, cost) in self.options.iter().zip(&self.costs) {
            writeln!(out)?;
            for (item, colour) in option {
                match colour {
                    Some(colour) => write!(out, "i{item}:c{colour} ")?,
                    None => write!(out, "i{item} ")?,
                }
            }
            write!(out, "|{cost}")?;
        }
        Ok(())
    }
}

pub fn dominoes(rows: usize, columns: usize) -> String {
    let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut text = String::from_iter(
        cells
            .clone()
            .map(|(row, column)| format!("{row},{column} ")),
    );
    for (row, column) in cells {
        for (below, right) in [(row, column + 1), (row + 1, column)] {
            if below < rows && right < columns {
                text += &format!("\n{row},{column} {below},{right}");
            }
        }
    }
    text
}

/// The ways to split a set into subsets: solutions of many different sizes.
pub fn partitions(size: usize) -> String {
    let line = |set: usize| {
        let members = (0..size).filter(|member| set >> member & 1 == 1);
        String::from_iter(members.map(|member| format!("e{member} "))) + "\n"
    };
    line(usize::MAX) + &String::from_iter((1..1 << size).map(line))
}
