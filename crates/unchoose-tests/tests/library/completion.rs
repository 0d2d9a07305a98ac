use proptest::prelude::*;
use unchoose::queens::*;
use unchoose::{Search, Square, Stop, check_undo};

use crate::queens::list;
use crate::seeded;

pub fn random_board(size: usize, queens: usize, blocked_percent: u32, seed: u64) -> Board {
    let mut board = Board::new(size).unwrap();
    let mut random = fastrand::Rng::with_seed(seed);
    for _ in 0..queens.min(size) {
        board
            .place((random.usize(..size), random.usize(..size)))
            .unwrap();
    }
    for square in (0..size * size).filter(|_| random.u32(..100) < blocked_percent) {
        // A square with a queen stays open.
        board.block((square / size, square % size)).ok();
    }
    board
}

pub fn fits(board: &Board, columns: &[usize]) -> bool {
    let holds_queen = |square: Square| columns[square.row] == square.column;
    check(columns).is_ok() && board.placed().all(holds_queen) && !board.blocked().any(holds_queen)
}

fn listed(completer: &Completer, most: usize) -> Vec<Vec<usize>> {
    let mut boards = Vec::new();
    let outcome = completer.for_each(|columns| {
        boards.push(columns.to_vec());
        if boards.len() < most {
            Ok(())
        } else {
            Err(Stop::Solutions)
        }
    });
    assert_eq!(outcome.is_ok(), boards.len() < most);
    boards
}

fn sorted(search: Completion) -> Vec<Vec<usize>> {
    let mut boards = Vec::from_iter(Search::new(search).solutions(Completion::columns));
    boards.sort();
    boards
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn everything_agrees_with_filtering_the_plain_list(
        size in 0..=10usize, queens in 0..3usize, blocked in 0..50u32, seed: u64, threads in 1..4usize,
    ) {
        let board = random_board(size, queens, blocked, seed);
        let expected = Vec::from_iter(solutions(size).unwrap().filter(|columns| fits(&board, columns)));
        let completer = Completer::new(&board).threads(threads);
        prop_assert_eq!(&listed(&completer, usize::MAX), &expected);
        prop_assert_eq!(completer.count(), Ok(expected.len() as u64));
        prop_assert!(completer.any().unwrap().map_or(expected.is_empty(), |any| expected.contains(&any)));
        prop_assert_eq!(&sorted(Completion::new(&board)), &expected);
        prop_assert_eq!(check_undo(Completion::new(&board), 200), Ok(()));
        prop_assert_eq!(&list(Sets::new(&board), threads), &expected);
        prop_assert_eq!(&list(Bitmask::<u16>::new(&board).unwrap(), threads), &expected);
        prop_assert!(size > 7 || list(Brute::new(&board), threads) == expected);
        prop_assert!(board.clash().is_none() || expected.is_empty());
    }
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn large_trees_are_listed_in_order_too() {
    for (size, blocked, most) in [(12, 3, usize::MAX), (22, 62, usize::MAX), (24, 10, 300)] {
        let board = random_board(size, 0, blocked, 1);
        let plain =
            Search::new(Bitmask::<u32>::new(&board).unwrap()).solutions(|it| it.columns().to_vec());
        let expected = Vec::from_iter(plain.take(most));
        assert!(expected.len() > 10);
        assert_eq!(listed(&Completer::new(&board), most), expected);
    }
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn nearly_empty_boards_never_get_stuck() {
    for seed in 0..100 {
        let mut board = Board::new(100).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        while board.placed().count() < seed as usize % 51 {
            let square = Square {
                row: random.usize(..100),
                column: random.usize(..100),
            };
            if board.attack_on(square).is_none() {
                board.place(square).unwrap();
            }
        }
        let completer = Completer::new(&board).threads(1);
        assert!(fits(&board, &completer.any().unwrap().unwrap()));
        assert!(
            completer.work().nodes < 500_000,
            "seed {seed} took {} nodes",
            completer.work().nodes
        );
    }
}

#[test]
fn any_solution_is_the_same_on_any_threads() {
    for (size, blocked) in [(48, 82), (128, 85), (128, 1)] {
        let board = random_board(size, 0, blocked, 2);
        let [one, four] =
            [1, 4].map(|threads| Completer::new(&board).threads(threads).any().unwrap());
        assert!(one.as_ref().is_some_and(|columns| fits(&board, columns)));
        assert_eq!(one, four);
    }
}

#[test]
fn a_board_refuses_squares_that_cannot_be() {
    let mut board = Board::new(4).unwrap();
    assert_eq!(
        board.place((0, 4)),
        Err(BoardError::OffBoard((0, 4).into(), 4))
    );
    board.block((1, 2)).unwrap();
    assert_eq!(
        board.place((1, 2)),
        Err(BoardError::QueenOnBlock((1, 2).into()))
    );
}

#[test]
fn a_completer_stops_in_the_middle_when_it_is_cancelled() {
    let mut board = Board::new(40).unwrap();
    board.block((1, 1)).unwrap();
    for threads in [1, 3] {
        let control = crate::cancelled_soon();
        let completer = Completer::new(&board).threads(threads).control(&control);
        assert_eq!(completer.count(), Err(Stop::Cancelled));
        assert_eq!(completer.any(), Err(Stop::Cancelled));
        let completer = completer.control(&crate::cancelled_soon());
        assert_eq!(completer.for_each(|_| Ok(())), Err(Stop::Cancelled));
    }
}
