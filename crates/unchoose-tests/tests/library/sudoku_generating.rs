use unchoose::sudoku::*;
use unchoose::{Search, Stop};

/// By the readable solver, up to two.
fn solutions(digits: &[u8]) -> u64 {
    let mut search = Search::new(Sudoku::new(&Grid::new(digits).unwrap())).max_solutions(2);
    search.count().unwrap_or(2)
}

#[test]
fn puzzles_have_one_solution_and_no_clue_to_spare() {
    for (side, count) in [(4, 50), (6, 20), (8, 5), (9, 5), (12, 1)] {
        for is_symmetric in [false, true] {
            let generator = Generator::new(side).unwrap().symmetric(is_symmetric);
            let puzzles = generator.generate(count, 1).unwrap();
            assert_eq!(puzzles.len(), count);
            for digits in puzzles.iter().map(Grid::digits) {
                assert_eq!((digits.len(), solutions(digits)), (side * side, 1));
                for cell in (0..digits.len()).filter(|&cell| digits[cell] > 0) {
                    let mut fewer = digits.to_vec();
                    fewer[cell] = 0;
                    if is_symmetric {
                        let image = digits.len() - 1 - cell;
                        assert_ne!(digits[image], 0);
                        fewer[image] = 0;
                    }
                    assert_eq!(solutions(&fewer), 2);
                }
            }
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_in_every_release() {
    let generate = |threads, count, seed| {
        let generator = Generator::new(9).unwrap().threads(threads);
        generator.generate(count, seed).unwrap()
    };
    let puzzles = generate(1, 300, 1);
    assert_eq!(generate(3, 260, 1), puzzles[..260]);
    assert!(!puzzles.contains(&generate(1, 1, 2)[0]));
    assert_eq!(
        puzzles[299].to_string(),
        "4267.........82....874....1...3.72.5....5...9.3....8....5.1..4......3....6..48..."
    );
}

#[test]
fn it_refuses_other_sizes_and_can_be_stopped() {
    for side in [0, 5, 36] {
        assert_eq!(Generator::new(side).unwrap_err(), SideError(side));
    }
    let generator = Generator::new(16).unwrap();
    assert_eq!(generator.generate(0, 1), Ok(Vec::new()));
    let generator = generator.control(&crate::cancelled_soon());
    assert_eq!(generator.generate(usize::MAX, 1), Err(Stop::Cancelled));
}
