//! Counts of constrained boards on one thread: against the empty board, and against ordinary
//! search.

use std::time::{Duration, Instant};

use unchoose::queens::count::Counter;
use unchoose::queens::{Board, Completer, Solver};

const ROUNDS: usize = 3;
/// A rival that takes longer is stopped.
const PATIENCE: Duration = Duration::from_secs(5);

/// The count and its best time. A long one runs only once.
fn timed(count: impl Fn() -> Option<u128>) -> Option<(u128, f64)> {
    let mut best = (0, f64::INFINITY);
    for _ in 0..ROUNDS {
        let started = Instant::now();
        best = (count()?, best.1.min(started.elapsed().as_secs_f64()));
        if best.1 > 1.0 {
            break;
        }
    }
    Some(best)
}

fn marked(size: usize, placed: &[(usize, usize)], blocked: &[(usize, usize)]) -> Board {
    let mut board = Board::new(size).unwrap();
    placed.iter().for_each(|&queen| board.place(queen).unwrap());
    blocked.iter().for_each(|&it| board.block(it).unwrap());
    board
}

fn against_the_empty_board() {
    println!("Times the empty board: 0,0 blocked; 3 blocked; 1 placed; 3 placed");
    for size in 16..=20 {
        let seconds = |board: Board| {
            let count = || Solver::new(&board).threads(1).count().ok();
            timed(count).unwrap().1
        };
        let empty = seconds(marked(size, &[], &[]));
        let boards = [
            marked(size, &[], &[(0, 0)]),
            marked(size, &[], &[(0, 0), (3, 7), (9, 2)]),
            marked(size, &[(0, 3)], &[]),
            marked(size, &[(0, 3), (5, 1), (12, 9)], &[]),
        ];
        let ratios = boards.map(|board| seconds(board) / empty);
        println!("  {size}: {empty:.3} s, {ratios:.1?}");
    }
}

fn against_both_ways(title: &str, board: &Board) {
    let solver = || Solver::new(board).threads(1).timeout(PATIENCE);
    let completer = || Completer::new(board).threads(1).timeout(PATIENCE);
    let counter = || {
        Counter::for_board(board)
            .unwrap()
            .threads(1)
            .timeout(PATIENCE)
    };
    let outcomes = [
        timed(|| solver().count().ok()),
        timed(|| completer().count().ok().map(u128::from)),
        timed(|| counter().count().ok()),
    ];
    let counts = Vec::from_iter(outcomes.iter().flatten().map(|outcome| outcome.0));
    assert!(counts.iter().all(|&count| count == counts[0]), "{counts:?}");
    let text = |(_, seconds): (u128, f64)| format!("{:.2}", 1000.0 * seconds);
    let [picked, search, split] = outcomes.map(|outcome| outcome.map_or("-".into(), text));
    println!("  {title:<18} {picked:>9} {search:>9} {split:>9}");
}

fn main() {
    against_the_empty_board();

    println!("Milliseconds: as picked, by ordinary search, and by the colour split");
    let mut random = fastrand::Rng::with_seed(1);
    for (size, tenths) in [
        (12, 1..5),
        (14, 1..6),
        (16, 1..8),
        (18, 1..8),
        (20, 3..10),
        (24, 6..10),
        (32, 8..10),
    ] {
        for tenths in tenths {
            let squares = (0..size * size).map(|square| (square / size, square % size));
            let blocked = random.choose_multiple(squares, size * size * tenths / 10);
            against_both_ways(
                &format!("{size}, {tenths}0% blocked"),
                &marked(size, &[], &blocked),
            );
        }
    }
    for (size, queens) in [
        (16, 2),
        (16, 4),
        (20, 3),
        (20, 6),
        (24, 7),
        (24, 10),
        (28, 10),
        (28, 13),
        (32, 14),
        (32, 17),
    ] {
        let mut board = Board::new(size).unwrap();
        while board.placed().count() < queens {
            let queen = (random.usize(..size), random.usize(..size));
            if board.attack_on(queen.into()).is_none() {
                board.place(queen).unwrap();
            }
        }
        against_both_ways(&format!("{size}, {queens} placed"), &board);
    }
}
