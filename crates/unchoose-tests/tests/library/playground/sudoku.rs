use itertools::Itertools;
use serde_json::json;
use unchoose::sudoku::{Generator, Grid, Sudoku};
use unchoose::{Search, Stats};

use super::{Kind, Step, open, steps, texts};

/// A grid, and what a person with a pencil would see in it.
struct Paper {
    side: usize,
    cells: Vec<usize>,
    /// Each with its name.
    units: Vec<(String, Vec<usize>)>,
    candidates: Vec<Vec<usize>>,
}

impl Paper {
    fn new(puzzle: &Grid) -> Self {
        let side = puzzle.side();
        let (height, width) = puzzle.box_shape();
        let names = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let corner = format!(
                "the box at {},{}",
                row / height * height,
                column / width * width
            );
            [format!("row {row}"), format!("column {column}"), corner].map(|name| (name, cell))
        };
        let mut paper = Self {
            side,
            cells: puzzle.digits().iter().map(|&it| it.into()).collect(),
            units: (0..side * side)
                .flat_map(names)
                .into_group_map()
                .into_iter()
                .sorted()
                .collect(),
            candidates: Vec::new(),
        };
        paper.write(0, paper.cells[0]);
        paper
    }

    fn write(&mut self, cell: usize, digit: usize) {
        self.cells[cell] = digit;
        let all = |&it: &usize| Vec::from_iter((1..=self.side).filter(|_| it == 0));
        self.candidates = self.cells.iter().map(all).collect();
        for (_, cells) in &self.units {
            let used = Vec::from_iter(cells.iter().map(|&it| self.cells[it]));
            cells
                .iter()
                .for_each(|&it| self.candidates[it].retain(|digit| !used.contains(digit)));
        }
    }

    fn places(&self, unit: &[usize], digit: usize) -> Vec<usize> {
        unit.iter()
            .copied()
            .filter(|&cell| self.candidates[cell].contains(&digit))
            .collect()
    }

    fn fewest_candidates(&self) -> usize {
        let empty = (0..self.cells.len()).filter(|&cell| self.cells[cell] == 0);
        empty.map(|cell| self.candidates[cell].len()).min().unwrap()
    }

    fn is_anything_forced(&self) -> bool {
        let mut pairs = self.units.iter().cartesian_product(1..=self.side);
        self.fewest_candidates() == 1
            || pairs.any(|((_, unit), digit)| self.places(unit, digit).len() == 1)
    }

    /// The unit that the sentence names between these words.
    fn unit(&self, step: &Step, before: &str, after: &str) -> &[usize] {
        let named = self.units.iter().find(|(name, _)| {
            step.frame
                .sentence
                .contains(&format!("{before}{name}{after}"))
        });
        let (_, cells) = named.unwrap_or_else(|| panic!("{step:?}"));
        assert_eq!(step.frame.picture["unit"], json!(cells));
        cells
    }

    fn place(&self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.side, cell % self.side)
    }

    /// Returns the rule that the sentence gives, and its number of choices.
    fn check_choice(&self, step: &Step, cell: usize, digit: usize) -> (&'static str, usize) {
        assert!(self.candidates[cell].contains(&digit));
        assert!(
            !(step.has("nothing is forced") && self.is_anything_forced()),
            "{step:?}"
        );
        step.says(&format!(" in {}.", self.place(cell)));
        if step.has("the same two places") {
            let unit = self.unit(step, "two places in ", ", so");
            let digits = &step.numbers()[..step.numbers().len() - 4 - usize::from(step.has("box"))];
            assert!(digits.len() >= 3 && digits.contains(&digit));
            assert!(digits.iter().map(|&it| self.places(unit, it)).all_equal());
            assert_eq!(self.places(unit, digit).len(), 2);
            ("three digits", 2)
        } else if step.has("the only place") {
            let unit = self.unit(step, &format!("for {digit} in "), " is in");
            assert_eq!(self.places(unit, digit), [cell]);
            assert!(self.fewest_candidates() > 1);
            ("a digit with fewer", 1)
        } else if step.has("only two places") {
            let unit = self.unit(step, &format!("{digit} has only two places in "), ".");
            assert!(unit.contains(&cell) && self.places(unit, digit).len() == 2);
            assert!(self.fewest_candidates() > 2);
            ("a digit with fewer", 2)
        } else {
            let candidates = &self.candidates[cell];
            assert_eq!(step.numbers()[..candidates.len()], *candidates);
            assert_eq!(
                step.has(&format!("Only {digit} fits")),
                candidates.len() == 1
            );
            assert_eq!(candidates.len(), self.fewest_candidates());
            ("fewest candidates", candidates.len())
        }
    }

    fn check_dead_end(&self, step: &Step) -> &'static str {
        if let (true, &[row, column]) = (step.has("no digit fits"), &step.numbers()[..]) {
            let cell = row * self.side + column;
            assert!(self.cells[cell] == 0 && self.candidates[cell].is_empty());
            return "fewest candidates";
        }
        let unit = self.unit(step, ": ", " has no place left for");
        let digit = *step.numbers().last().unwrap();
        assert!(
            self.places(unit, digit).is_empty() && unit.iter().all(|&it| self.cells[it] != digit)
        );
        "a digit with fewer"
    }

    fn text(&self) -> String {
        self.cells.iter().join("").replace('0', ".")
    }
}

/// Returns the rules that it has used.
fn check(text: &str, most_steps: Option<usize>) -> Vec<(&'static str, usize)> {
    let puzzle: Grid = text.parse().unwrap();
    let mut paper = Paper::new(&puzzle);
    let mut path = Vec::new();
    let mut rules = Vec::new();
    let mut solutions = Vec::new();
    let mut latest = Kind::Choose;
    let input = super::input(&[("problem", "sudoku"), ("puzzle", text)]);
    for step in steps(unchoose::playground::open(&input, most_steps).unwrap()) {
        let (cell, digit) = (step.choice / 32, step.choice % 32);
        let step = match step.kind {
            Kind::Choose => {
                let (rule, choices) = paper.check_choice(&step, cell, digit);
                rules.push((rule, choices));
                paper.write(cell, digit);
                path.push(
                    (choices > 1)
                        .then(|| format!("{digit} at {},{}", cell / paper.side, cell % paper.side)),
                );
                assert_eq!(step.has("now try"), latest == Kind::Unchoose);
                let first = if latest == Kind::Unchoose {
                    "for each"
                } else {
                    rule
                };
                step.is(Kind::Choose, &[first, "write"])
            }
            Kind::DeadEnd => {
                let rule = paper.check_dead_end(&step);
                step.is(Kind::DeadEnd, &[rule, "give up"])
            }
            Kind::Solution => {
                assert!(puzzle.is_solved_by(&paper.text().parse().unwrap()));
                solutions.push(paper.text());
                step.is(Kind::Solution, &["report"])
            }
            Kind::Unchoose => {
                step.says(&format!(
                    "the {} in {}",
                    paper.cells[cell],
                    paper.place(cell)
                ));
                // Nothing is left without a word.
                assert_ne!(latest, Kind::Choose);
                paper.write(cell, 0);
                path.pop();
                step.is(Kind::Unchoose, &["erase"])
            }
            _ => {
                check_end(&step, &puzzle, &solutions, rules.len());
                break;
            }
        };
        latest = step.kind;
        assert_eq!(step.frame.picture["cells"], paper.text());
        let bits = paper
            .candidates
            .iter()
            .map(|digits| digits.iter().map(|it| 1 << (it - 1)).sum::<u32>());
        assert_eq!(
            step.frame.picture["candidates"],
            json!(Vec::from_iter(bits))
        );
        assert_eq!(step.row("guesses"), texts(path.iter().flatten()));
    }
    rules
}

fn check_end(step: &Step, puzzle: &Grid, solutions: &[String], placements: usize) {
    step.says(&match solutions.len() {
        0 => "there is no solution".into(),
        1 => "the only solution".into(),
        all => format!("{all} solutions, and this is the first"),
    });
    assert_eq!(
        step.frame.picture["cells"],
        *solutions.first().unwrap_or(&puzzle.to_string())
    );
    let mut search = Search::new(Sudoku::new(puzzle));
    search.count().unwrap();
    let stats = Stats {
        nodes: placements as u64 + 1,
        solutions: solutions.len() as u64,
    };
    assert_eq!(search.stats(), stats);
}

#[test]
fn a_hard_puzzle_has_a_true_reason_for_each_rule() {
    // Arto Inkala's of 2012.
    let hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let mut rules = check(hard, Some(1800));
    rules.extend(check(
        &format!("1.2{}2.....1{}", ".".repeat(9), ".".repeat(17)),
        Some(300),
    ));
    rules.extend(check(
        &format!("{:.<81}", "1............1..............1"),
        Some(100),
    ));
    let digit = "a digit with fewer";
    for rule in [
        ("three digits", 2),
        (digit, 1),
        (digit, 2),
        ("fewest candidates", 1),
        ("fewest candidates", 2),
    ] {
        assert!(rules.contains(&rule), "{rule:?}");
    }
}

#[test]
fn puzzles_with_one_solution_several_and_none() {
    for side in [4, 6, 8] {
        for puzzle in texts(Generator::new(side).unwrap().generate(2, 1).unwrap()) {
            check(&puzzle, None);
            check(&puzzle.replacen(char::is_numeric, ".", 1), Some(400));
        }
    }
    check("12.. ..3. .... ....", None);
    check("1... ..2. .3.. ....", None);
    check("12.. ...3 ..4. ....", None);
}

#[test]
fn clashing_givens_are_named_at_once() {
    let run = open(&[("problem", "sudoku"), ("puzzle", ".... .... ..3. ...3")]);
    let frame = run.frame(0).unwrap();
    let clash = "The box at 2,2 has 3 twice, in row 2, column 2 and in row 3, column 3. So there is no solution.";
    assert_eq!(frame.sentence, clash);
    assert_eq!(frame.picture["marked"], json!([10, 15]));
    assert_eq!(steps(run).len(), 0);
}
