//! The colour split on boards with placed queens and blocked squares.

use std::fs;

use unchoose::queens::count::*;
use unchoose::queens::{Bitmask, Board, Error, Solver, construct};
use unchoose::{Search, Square};

const FORMAT_3: &[u8] = include_bytes!("fixtures/queens-10-format-3.ckpt");

fn marked(size: usize, placed: &[(usize, usize)], blocked: &[(usize, usize)]) -> Board {
    let mut board = Board::new(size).unwrap();
    placed.iter().for_each(|&queen| board.place(queen).unwrap());
    blocked.iter().for_each(|&it| board.block(it).unwrap());
    board
}

fn searched(board: &Board) -> u128 {
    let rows = Bitmask::<u32>::new(board).unwrap();
    Search::new(rows).count().unwrap().into()
}

fn split(board: &Board) -> Counter {
    Counter::for_board(board).unwrap().threads(1)
}

/// Its blocked squares have up to two random symmetries, and so any group of them.
fn random_board(size: usize, random: &mut fastrand::Rng) -> Board {
    let mut board = Board::new(size).unwrap();
    let symmetries = [random.u8(..8), random.u8(..8) * random.u8(..2)];
    let image = |symmetry: u8, (row, column): (usize, usize)| {
        let flip = |bit: u8, line| [line, size - 1 - line][usize::from(symmetry >> bit & 1)];
        let (row, column) = (flip(0, row), flip(1, column));
        if symmetry < 4 {
            (row, column)
        } else {
            (column, row)
        }
    };
    let most_blocked = [2, size, size * size / 4][random.usize(..3)];
    let mut waiting = Vec::new();
    for _ in 0..random.usize(..=most_blocked) {
        waiting.push((random.usize(..size), random.usize(..size)));
    }
    while let Some(square) = waiting.pop() {
        if !board.blocked().any(|blocked| blocked == square.into()) {
            board.block(square).unwrap();
            waiting.extend(symmetries.map(|symmetry| image(symmetry, square)));
        }
    }
    for _ in 0..random.usize(..6).saturating_sub(3) {
        // A blocked square stays blocked.
        board
            .place((random.usize(..size), random.usize(..size)))
            .ok();
    }
    board
}

fn agrees_with_search(board: &Board, kernels: usize) -> u128 {
    let expected = searched(board);
    for kernel in Kernel::available().take(kernels) {
        let count = split(board).kernel(kernel).unwrap().count().unwrap();
        assert_eq!(count, expected, "{kernel}, {board:?}");
    }
    expected
}

#[test]
fn every_kernel_agrees_with_ordinary_search_on_random_boards() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut solutions = 0;
    for (sizes, boards) in [(1..=7, 20), (8..=9, 80), (10..=12, 8)] {
        for size in sizes.flat_map(|size| vec![size; boards]) {
            solutions += agrees_with_search(&random_board(size, &mut random), usize::MAX);
        }
    }
    assert!(solutions > 10_000);
}

#[test]
fn large_boards_with_many_queens_agree_too() {
    let mut random = fastrand::Rng::with_seed(1);
    for size in 13..=32 {
        let solution = Vec::from_iter(construct(size).unwrap().unwrap().enumerate());
        let board = marked(size, &random.choose_multiple(solution, size - 11), &[]);
        assert!(agrees_with_search(&board, 4) > 0);
    }
}

#[test]
fn each_symmetry_that_a_board_keeps_saves_work() {
    for size in [13, 14] {
        let last = size - 1;
        let nodes = |blocked: &[(usize, usize)]| {
            let counter = split(&marked(size, &[], blocked));
            counter.count().unwrap();
            counter.work().nodes as f64
        };
        let none = nodes(&[(0, 1)]);
        for image in [
            (1, 0),
            (last - 1, last),
            (last, 1),
            (0, last - 1),
            (last, last - 1),
        ] {
            assert!(nodes(&[(0, 1), image]) < 0.75 * none, "{size}, {image:?}");
        }
        assert!(nodes(&[(0, 0), (0, last), (last, 0), (last, last)]) < 0.25 * none);
    }
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn the_counts_with_a_queen_on_each_square_of_a_row_add_up() {
    for (size, row, total) in [(19, 9, 4_968_057_848), (20, 3, 39_029_188_884)] {
        let count = |column| Solver::new(marked(size, &[(row, column)], &[])).count();
        assert_eq!((0..size).map(|it| count(it).unwrap()).sum::<u128>(), total);
    }
}

#[test]
fn a_solver_picks_the_split_only_where_it_is_faster() {
    let corner = Solver::new(marked(16, &[], &[(0, 0)]));
    assert!(corner.counter().unwrap().is_some());
    assert_eq!(corner.count().unwrap(), 14_336_284);

    let mut random = fastrand::Rng::with_seed(1);
    let mut mostly_blocked = |size: usize| {
        let squares = (0..size * size).map(|square| (square / size, square % size));
        let blocked = random.choose_multiple(squares, size * size * 6 / 10);
        Solver::new(marked(size, &[], &blocked))
    };
    let [small, large, too_large] = [16, 26, 33].map(&mut mostly_blocked);
    for solver in [&small, &large, &too_large] {
        assert!(solver.counter().unwrap().is_none());
    }
    assert!(small.require_counter().is_ok());
    assert!(matches!(
        large.require_counter(),
        Err(Error::BetterSearched)
    ));
    assert!(matches!(too_large.require_counter(), Err(Error::Size(_))));
}

#[test]
fn an_estimate_of_a_small_constrained_count_is_exact() {
    let solution = Vec::from_iter(construct(30).unwrap().unwrap().enumerate());
    for board in [marked(11, &[], &[(0, 1)]), marked(30, &solution[11..], &[])] {
        let solutions = split(&board).estimate(1).unwrap().solutions;
        assert_eq!(
            (solutions.value, solutions.error),
            (searched(&board) as f64, 0.0)
        );
    }
}

fn fixture_board() -> Board {
    marked(10, &[(4, 4)], &[(0, 1), (1, 0)])
}

fn finish(path: &std::path::Path, board: &Board) -> Result<Ledger, CountError> {
    let (mut file, mut ledger) = Checkpoint::open_for_board(path, board, Shard::WHOLE)?;
    split(board).resume(Shard::WHOLE, &mut ledger, |entries| file.append(entries))?;
    Ok(ledger)
}

#[test]
fn format_3_opens_and_resumes_from_a_cut_anywhere() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let board = fixture_board();
    for length in (0..400).chain([FORMAT_3.len()]) {
        fs::write(&file, &FORMAT_3[..length]).unwrap();
        let saved = Saved::read(file.path()).unwrap().map(|saved| saved.board);
        assert_eq!(saved.as_ref(), (length >= 292).then_some(&board));
        assert!(finish(file.path(), &board).unwrap().total().is_some());
        assert_eq!(fs::read(&file).unwrap(), FORMAT_3);
    }
    let ledger = Merged::read([&file]).unwrap().unwrap().ledger;
    assert_eq!(
        (ledger.board(), ledger.total()),
        (&board, Some(searched(&board)))
    );
}

#[test]
fn format_3_pieces_still_mean_the_same_with_every_symmetry() {
    let digest = |size: usize, blocked: &[(usize, usize)]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        let ledger = finish(file.path(), &marked(size, &[], blocked)).unwrap();
        let mixed = |entry: Entry| u128::from(entry.piece).pow(2) * entry.sum;
        ledger.entries().map(mixed).sum::<u128>()
    };
    let digests = [9, 10].map(|size| {
        let last = size - 1;
        let images = [(0, 1), (1, 0), (last, 1), (0, last - 1), (last, last - 1)];
        images.map(|image| digest(size, &[(0, 1), image]))
    });
    let when_the_format_was_made = [
        [1527228, 1277591, 1255004, 1327050, 1319006],
        [14168107, 13120371, 12846050, 13607208, 13314839],
    ];
    assert_eq!(digests, when_the_format_was_made);
}

#[test]
fn the_work_of_another_board_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ckpt");
    fs::write(&path, FORMAT_3).unwrap();
    let ledger = finish(&path, &fixture_board()).unwrap();
    for other in [
        marked(10, &[], &[]),
        marked(10, &[(4, 4)], &[(0, 1), (2, 0)]),
    ] {
        let refusal = finish(&path, &other).unwrap_err().to_string();
        assert!(
            refusal.ends_with("size 10 with 4,4 placed and 0,1 1,0 blocked"),
            "{refusal}"
        );
        assert_eq!(fs::read(&path).unwrap(), FORMAT_3);
        assert!(matches!(
            split(&other).total(&ledger),
            Err(CountError::OtherLedger(10))
        ));
        assert_ne!(split(&other).name(), split(&fixture_board()).name());

        let other_file = tempfile::NamedTempFile::new().unwrap();
        finish(other_file.path(), &other).unwrap();
        let merged = Merged::read([&path, other_file.path()]);
        assert!(matches!(merged, Err(MergeError::OtherSubject { .. })));
    }
}

#[test]
fn boards_with_the_same_description_are_told_apart_by_a_square() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let board = |last| marked(8, &[], &[(0, 0), (0, 1), (0, 2), (0, 3), last]);
    finish(file.path(), &board((5, 5))).unwrap();
    let refusal = finish(file.path(), &board((4, 4))).unwrap_err().to_string();
    assert!(refusal.ends_with("5 squares blocked (the boards differ at 4,4)"));
}

#[test]
fn only_an_empty_board_has_classes() {
    let mut board = Board::new(8).unwrap();
    board.block(Square { row: 0, column: 0 }).unwrap();
    let count = split(&board).unique().count();
    assert!(matches!(count, Err(CountError::NotEmpty(_))));
}
