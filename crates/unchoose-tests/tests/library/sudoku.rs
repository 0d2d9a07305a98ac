use std::collections::HashSet;

use proptest::prelude::*;
use unchoose::sudoku::*;
use unchoose::{Control, Search, Stop, check_undo};

use crate::seeded;

pub const SIDES: [usize; 7] = [4, 6, 8, 9, 12, 16, 25];

/// Some cells of a random full grid, with `wrong` of them changed at random.
pub fn random_puzzle(side: usize, kept_percent: u32, wrong: usize, seed: u64) -> Grid {
    let mut random = fastrand::Rng::with_seed(seed);
    let (height, width) = Grid::new(&vec![0; side * side]).unwrap().box_shape();
    let mut digits: Vec<u8> = match side {
        4 | 9 => {
            // Boxes on a diagonal share no line, but in 4×4 two of them may leave no solution.
            let mut givens = vec![0; side * side];
            for corner in (0..width)
                .take(if side == 9 { 3 } else { 1 })
                .map(|at| at * width * (side + 1))
            {
                let mut digits = Vec::from_iter(1..=side as u8);
                random.shuffle(&mut digits);
                (0..side)
                    .for_each(|at| givens[corner + at / width * side + at % width] = digits[at]);
            }
            let problem = Sudoku::new(&Grid::new(&givens).unwrap());
            Search::new(problem)
                .first(Sudoku::grid)
                .unwrap()
                .unwrap()
                .digits()
                .into()
        }
        _ => (0..side * side)
            .map(|cell| ((cell + cell / side * width + cell / side / height) % side + 1) as u8)
            .collect(),
    };
    digits
        .iter_mut()
        .filter(|_| random.u32(..100) >= kept_percent)
        .for_each(|digit| *digit = 0);
    (0..wrong).for_each(|_| digits[random.usize(..side * side)] = random.u8(1..=side as u8));
    Grid::new(&digits).unwrap()
}

fn readable_count(puzzle: &Grid, limit: u64) -> u64 {
    let mut search = Search::new(Sudoku::new(puzzle)).max_solutions(limit);
    search
        .for_each(|found| assert!(puzzle.is_solved_by(&found.grid())))
        .ok();
    search.stats().solutions
}

fn tuned_count(puzzle: &Grid, limit: u64) -> u64 {
    Solver::new()
        .max_solutions(limit)
        .count(puzzle)
        .unwrap_or(limit)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn the_tuned_solver_agrees_with_the_readable_one(cases in prop::collection::vec((22..55u32, 0..2usize, any::<u64>()), 1..40)) {
        let puzzles: Vec<Grid> = cases.iter().map(|&(kept, wrong, seed)| random_puzzle(9, kept, wrong, seed)).collect();
        for (puzzle, answer) in puzzles.iter().zip(Solver::new().threads(2).solve_all(&puzzles).unwrap()) {
            let count = tuned_count(puzzle, 300);
            prop_assert_eq!(count, readable_count(puzzle, 300));
            prop_assert_eq!(&answer, &solve(puzzle));
            match answer {
                Answer::None => prop_assert_eq!(count, 0),
                Answer::Unique(solution) => prop_assert!(count == 1 && puzzle.is_solved_by(&solution)),
                Answer::Multiple(solution) => prop_assert!(count > 1 && puzzle.is_solved_by(&solution)),
            }
        }
    }

    #[test]
    fn the_learning_solver_agrees_with_the_readable_one(seed: u64, wrong in 0..2usize) {
        for (side, kept) in [(4, 10), (6, 20), (8, 35), (12, 45), (16, 55)] {
            let puzzle = random_puzzle(side, kept, wrong, seed);
            let count = readable_count(&puzzle, 200);
            prop_assert_eq!(tuned_count(&puzzle, 200), count);
            let mut listed = HashSet::new();
            let list = |solution: &Grid| assert!(puzzle.is_solved_by(solution) && listed.insert(solution.to_string()));
            prop_assert_eq!(Solver::new().max_solutions(200).for_each(&puzzle, list).is_ok(), count < 200);
            prop_assert_eq!(listed.len() as u64, count);
        }
    }

    #[test]
    fn pencilmarks_constrain_both_solvers_alike(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let full = random_puzzle(9, 100, 0, seed);
        let marks = full.digits().iter().flat_map(|&right| (1..=9).map(move |digit| (digit, right)));
        let text: String = marks.map(|(digit, right)| if digit == right || random.u32(..100) < 45 { (b'0' + digit).into() } else { '.' }).collect();
        let puzzle: Grid = text.parse().unwrap();
        prop_assert!(puzzle.is_solved_by(&full));
        prop_assert_eq!(tuned_count(&puzzle, 500), readable_count(&puzzle, 500));
    }
}

#[test]
fn the_empty_small_grid_has_288_solutions() {
    let empty = Grid::new(&[0; 16]).unwrap();
    assert_eq!(Solver::new().count(&empty), Ok(288));
    assert_eq!(
        Solver::new().max_solutions(288).count(&empty),
        Err(Stop::Solutions)
    );
    let mut listed = HashSet::new();
    Solver::new()
        .threads(3)
        .for_each(&empty, |solution| _ = listed.insert(solution.to_string()))
        .unwrap();
    assert_eq!(listed.len(), 288);
    check_undo(Sudoku::new(&empty), 3000).unwrap();
}

#[test]
fn empty_and_sparse_grids_of_every_size_are_multiple_at_once() {
    for (side, kept) in SIDES
        .into_iter()
        .flat_map(|side| [(side, 0), (side, 5), (side, 15)])
    {
        let puzzle = random_puzzle(side, kept, 0, 1);
        let solver = Solver::default();
        let answer = solver.solve(&puzzle).unwrap();
        assert!(matches!(&answer, Answer::Multiple(solution) if puzzle.is_solved_by(solution)));
        assert!(
            solver.work().nodes < 100_000,
            "side {side} with {kept}% took {} nodes",
            solver.work().nodes
        );
    }
}

#[test]
fn clashing_givens_have_no_solution_and_are_named() {
    let clash = |puzzle: &Grid| (solve(puzzle), puzzle.clash().unwrap().to_string());
    let twins: Grid = format!("11{}", ".".repeat(79)).parse().unwrap();
    assert_eq!(
        clash(&twins),
        (Answer::None, "the cells 0,0 and 0,1 both hold 1".into())
    );
    for side in SIDES {
        let mut digits = random_puzzle(side, 100, 0, 1).digits().to_vec();
        digits.swap(0, 1);
        let full = Grid::new(&digits).unwrap();
        assert!(clash(&full).0 == Answer::None && !full.is_solved_by(&full));
    }
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn a_hidden_contradiction_is_found_quickly_in_any_orientation() {
    // From Peter Norvig's essay "Solving Every Sudoku Puzzle".
    let puzzle: Grid =
        ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
            .parse()
            .unwrap();
    for (turns, shift) in (0..4).flat_map(|turns| (0..9).map(move |shift| (turns, shift))) {
        let turn = |digits: Vec<u8>, _| {
            (0..81)
                .map(|cell| digits[(8 - cell % 9) * 9 + cell / 9])
                .collect()
        };
        let digits = puzzle
            .digits()
            .iter()
            .map(|&digit| {
                if digit == 0 {
                    0
                } else {
                    (digit + shift) % 9 + 1
                }
            })
            .collect();
        let image = Grid::new(&(0..turns).fold(digits, turn)).unwrap();
        let solver = Solver::default();
        assert_eq!(solver.solve(&image), Ok(Answer::None));
        assert!(
            solver.work().nodes < 10_000,
            "{image} took {} nodes",
            solver.work().nodes
        );
    }
}

#[test]
fn more_digits_than_places_are_no_solution_at_once() {
    // Eleven digits fill the third to fifth rows outside the first box, which leaves them ten cells.
    let mut digits = [0; 625];
    for (digit, row) in (0..11).flat_map(|digit| (2..5).map(move |row| (digit, row))) {
        let its_box = 1 + (digit + row) % 4;
        digits[25 * row + 5 * its_box + digit / 4] = digit as u8 + 1;
    }
    let puzzle = Grid::new(&digits).unwrap();
    assert_eq!(puzzle.clash(), None);
    let solver = Solver::new();
    assert_eq!(solver.solve(&puzzle), Ok(Answer::None));
    assert!(solver.work().nodes < 10_000);
}

#[test]
fn an_endless_count_can_be_stopped() {
    for side in [9, 16] {
        let control = Control::new().timeout(std::time::Duration::from_millis(20));
        assert_eq!(
            Solver::new()
                .control(&control)
                .count(&random_puzzle(side, 0, 0, 1)),
            Err(Stop::Time)
        );
    }
}

#[test]
fn it_names_the_solvers_that_ran() {
    let kernels = |sides: &[usize]| {
        let solver = Solver::new();
        solver
            .solve_all(&Vec::from_iter(
                sides.iter().map(|&side| random_puzzle(side, 70, 0, 1)),
            ))
            .unwrap();
        solver.work().kernels
    };
    assert!(kernels(&[4, 16]).iter().eq(["learning"]));
    assert!(kernels(&[9]).len() == 1 && !kernels(&[9]).contains("learning"));
    assert_eq!(kernels(&[9, 16]).len(), 2);
}

#[test]
fn oblong_boxes_are_wider_than_high() {
    let mut digits = [0; 36];
    digits[..6].copy_from_slice(&[1, 2, 3, 4, 5, 6]);
    // The published number of all grids of 6×6, and the 720 orders of a first row.
    let first_row = Grid::new(&digits).unwrap();
    assert_eq!(
        Solver::new().threads(3).count(&first_row),
        Ok(28_200_960 / 720)
    );
    assert!(first_row.framed().starts_with(
        "┌───────┬───────┐\n│ 1 2 3 │ 4 5 6 │\n│ . . . │ . . . │\n├───────┼───────┤\n"
    ));
    for (cell, clashes) in [(8, true), (13, false)] {
        let mut digits = digits;
        digits[cell] = 1;
        assert_eq!(Grid::new(&digits).unwrap().clash().is_some(), clashes);
    }
}

#[test]
fn a_long_count_is_the_same_on_any_threads_and_around_its_limit() {
    let is_long = |puzzle: &Grid| (40_000..100_000).contains(&tuned_count(puzzle, 100_000));
    let puzzles = (0..).map(|seed| random_puzzle(9, 27, 0, seed << 20));
    for puzzle in puzzles.filter(is_long).take(2) {
        let count = Solver::new().threads(1).count(&puzzle).unwrap();
        for threads in [2, 7] {
            let within = |limit| Solver::new().threads(threads).max_solutions(limit);
            assert_eq!(within(u64::MAX).count(&puzzle), Ok(count));
            assert_eq!(within(count + 1).count(&puzzle), Ok(count));
            assert_eq!(within(count).count(&puzzle), Err(Stop::Solutions));
        }
    }
}

#[test]
fn large_grids_with_the_hardest_share_of_givens_take_few_nodes() {
    let Answer::Multiple(full) = solve(&random_puzzle(25, 10, 0, 1)) else {
        panic!()
    };
    for seed in 0..3 {
        let mut random = fastrand::Rng::with_seed(seed);
        let keep = |&digit: &u8| digit * u8::from(random.u32(..100) < 44);
        let puzzle = Grid::new(&Vec::from_iter(full.digits().iter().map(keep))).unwrap();
        let solver = Solver::new().max_solutions(3);
        let check = |solution: &Grid| assert!(puzzle.is_solved_by(solution));
        assert_eq!(solver.for_each(&puzzle, check), Err(Stop::Solutions));
        assert!(solver.work().nodes < 100_000, "{:?}", solver.work());
    }
}

/// The solutions are split by the digit of one cell, and each part is found by other conflicts.
#[test]
fn counts_with_many_conflicts_add_up() {
    let mut digits = Vec::from(Generator::new(16).unwrap().generate(1, 3).unwrap()[0].digits());
    let clues = Vec::from_iter((0..256).filter(|&cell| digits[cell] > 0));
    digits[clues[5]] = 0;
    let solver = Solver::new().threads(1);
    let whole = solver.count(&Grid::new(&digits).unwrap()).unwrap();
    let part = |digit| {
        digits[clues[5]] = digit;
        solver.count(&Grid::new(&digits).unwrap()).unwrap()
    };
    assert_eq!((1..=16).map(part).sum::<u64>(), whole);
    assert!(whole > 1000);
}
