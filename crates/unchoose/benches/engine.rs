//! The engine against hand-written recursion, and on two threads against one.

#[path = "support/lopsided.rs"]
mod lopsided;
mod support;

use std::hint::black_box;

use lopsided::Lopsided;
use support::race;
use unchoose::queens::{Bitmask, Board};
use unchoose::{Problem, Search};

/// The set bits of a mask, lowest first.
struct Bits(u32);

impl Iterator for Bits {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.0 & self.0.wrapping_neg())?;
        self.0 ^= lowest;
        Some(lowest)
    }
}

fn queens_by_hand(whole_row: u32, columns: u32, falling: u32, rising: u32) -> u64 {
    if columns == whole_row {
        return 1;
    }
    let mut open = whole_row & !(columns | falling | rising);
    let mut solutions = 0;
    while open != 0 {
        let queen = open & open.wrapping_neg();
        open ^= queen;
        solutions += queens_by_hand(
            whole_row,
            columns | queen,
            (falling | queen) << 1,
            (rising | queen) >> 1,
        );
    }
    solutions
}

/// Just what `queens_by_hand` does. The library's `Bitmask` also keeps the columns and the blocked
/// squares.
struct Queens {
    whole_row: u32,
    attacked: (u32, u32, u32),
}

impl Problem for Queens {
    type Choice = u32;
    type Choices = Bits;
    type Undo = (u32, u32, u32);

    fn is_solution(&self) -> bool {
        self.attacked.0 == self.whole_row
    }
    fn choices(&self) -> Bits {
        let (columns, falling, rising) = self.attacked;
        Bits(self.whole_row & !(columns | falling | rising))
    }
    fn choose(&mut self, queen: u32) -> Self::Undo {
        let (columns, falling, rising) = self.attacked;
        std::mem::replace(
            &mut self.attacked,
            (
                columns | queen,
                (falling | queen) << 1,
                (rising | queen) >> 1,
            ),
        )
    }
    fn unchoose(&mut self, attacked: Self::Undo) {
        self.attacked = attacked;
    }
}

/// The permutations of the bits of `unused`.
struct Arrangements {
    unused: u32,
    made: Vec<u32>,
}

impl Arrangements {
    fn of(items: u32) -> Self {
        Self {
            unused: (1 << black_box(items)) - 1,
            made: Vec::new(),
        }
    }

    fn checksum(&self) -> u64 {
        self.made
            .iter()
            .fold(0, |sum, &item| 3 * sum + u64::from(item))
    }

    fn by_hand(&mut self) -> u64 {
        if self.unused == 0 {
            return self.checksum();
        }
        let mut sum = 0;
        for item in Bits(self.unused) {
            self.unused ^= item;
            self.made.push(item);
            sum += self.by_hand();
            self.made.pop();
            self.unused ^= item;
        }
        sum
    }
}

impl Problem for Arrangements {
    type Choice = u32;
    type Choices = Bits;
    type Undo = u32;

    fn is_solution(&self) -> bool {
        self.unused == 0
    }
    fn choices(&self) -> Bits {
        Bits(self.unused)
    }
    fn choose(&mut self, item: u32) -> u32 {
        self.unused ^= item;
        self.made.push(item);
        item
    }
    fn unchoose(&mut self, item: u32) {
        self.made.pop();
        self.unused ^= item;
    }
}

fn race_threads<P: Problem<Choice: Clone + Send + Sync> + Clone + Send>(title: &str, problem: &P) {
    let one = || Search::new(black_box(problem.clone())).count().unwrap();
    let two = || {
        Search::new(black_box(problem.clone()))
            .threads(2)
            .count()
            .unwrap()
    };
    // What the machine allows at best: two whole searches side by side, in twice the time of two
    // threads.
    let apart = || {
        let own = problem.clone();
        let other = problem.clone();
        let count = |problem| Search::new(problem).count().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(move || black_box(count(other)));
            count(own)
        })
    };
    race(
        title,
        one(),
        &[
            ("two threads", &two),
            ("one thread", &one),
            ("two searches at once", &apart),
        ],
    );
}

/// The ways to see each solution, on two threads.
fn race_ways(queens: &Bitmask<u32>, solutions: u64) {
    let search = |threads| Search::new(queens.clone()).threads(threads);
    let for_each = |threads| {
        let mut seen = 0;
        search(threads).for_each(|_| seen += 1).unwrap();
        seen
    };
    let fold = || search(2).fold(|| 0, |seen, _| seen + 1, |one, other| one + other);
    race(
        "seeing each of 14 queens",
        solutions,
        &[
            ("for_each, one thread", &|| for_each(1)),
            ("for_each, two threads", &|| for_each(2)),
            ("solutions, two threads", &|| {
                search(2).solutions(|_| 1).sum()
            }),
            ("fold, two threads", &|| fold().unwrap()),
        ],
    );
}

fn main() {
    let queens = |size| Bitmask::<u32>::new(&Board::new(size).unwrap()).unwrap();
    let by_hand = || queens_by_hand(black_box((1 << 13) - 1), 0, 0, 0);
    let engine = || {
        Search::new(Queens {
            whole_row: black_box((1 << 13) - 1),
            attacked: (0, 0, 0),
        })
        .count()
        .unwrap()
    };
    let library = || Search::new(queens(black_box(13))).count().unwrap();
    race(
        "queens 13",
        73_712,
        &[
            ("hand-written recursion", &by_hand),
            ("engine", &engine),
            ("engine, with Bitmask", &library),
        ],
    );

    let by_hand = || Arrangements::of(10).by_hand();
    let engine = || {
        let mut sum = 0;
        Search::new(Arrangements::of(10))
            .for_each(|found| sum += found.checksum())
            .unwrap();
        sum
    };
    race(
        "permutations of 10",
        by_hand(),
        &[("hand-written recursion", &by_hand), ("engine", &engine)],
    );

    race_ways(&queens(14), 365_596);
    race_threads("queens 14", &queens(14));
    race_threads(
        "a tree that leans left",
        &Lopsided {
            size: 240,
            heavy_child: 0,
        },
    );
    race_threads(
        "a tree that leans right",
        &Lopsided {
            size: 240,
            heavy_child: 1,
        },
    );
}
