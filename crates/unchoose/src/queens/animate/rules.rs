//! What the lessons of all three methods share: the board, and the truth about its squares.

use serde_json::{Value, json};

use super::Mistake;
use super::remark::{Remark, attacker, name_of};
use crate::Square;
use crate::animation::live::phrases::{capitalised, mistaken_verdict, place, verdict};
use crate::animation::live::{Event, Frame, Look, Row, Setup, Tally, Tile};
use crate::queens::{Attack, Bitmask, Board};

pub const SEARCH: &str = "search(row):";
pub const REPORT: &str = "  if row = n: report a solution";
pub const RECURSE: &str = "    search(row + 1)";
pub const SKIP_RULED_OUT: &str = "    if it isn't allowed: skip it";

pub struct Rules {
    pub board: Board,
    pub mistake: Option<Mistake>,
    /// For each row, the columns that the placed queens and blocked squares leave.
    pub allowed: Vec<u128>,
}

impl Rules {
    pub fn new(board: &Board, mistake: Option<Mistake>) -> Self {
        Self {
            board: board.clone(),
            mistake,
            allowed: board.allowed(),
        }
    }

    pub fn size(&self) -> usize {
        self.board.size()
    }

    pub fn is_constrained(&self) -> bool {
        !self.board.is_empty()
    }

    pub fn allows(&self, Square { row, column }: Square) -> bool {
        self.allowed[row] >> column & 1 == 1
    }

    /// `code` loses its test of what is allowed on a board that allows everything.
    pub fn setup(&self, method: &str, mut code: Vec<&'static str>) -> Setup {
        code.retain(|&line| line != SKIP_RULED_OUT || self.is_constrained());
        Setup {
            code,
            depth: self.size(),
            view: "chessboard",
            scenery: json!({
                "size": self.size(),
                "method": method,
                "hasSpareColumn": self.mistake == Some(Mistake::WideMask),
                "placed": Vec::from_iter(self.board.placed().map(pair)),
                "blocked": Vec::from_iter(self.board.blocked().map(pair)),
            }),
        }
    }

    pub fn obstacle(&self) -> Option<Frame> {
        let Attack {
            first,
            second,
            line,
        } = self.board.clash()?;
        let sentence = format!(
            "The given queens in {} and {} attack each other along {}, so there is no solution.",
            place(first),
            place(second),
            name_of(line)
        );
        let remark = Remark::about(second, sentence).by(first);
        Some(self.frame(remark, &[], &[], Vec::new()))
    }

    pub fn start(&self) -> Remark {
        let task = match self.size() {
            0 => return Remark::plain("The board has no rows."),
            1 => "Place 1 queen.".into(),
            size => format!("Place {size} queens so that none attacks another, one in each row."),
        };
        Remark::plain(format!(
            "{task} Press Play, or tap a square to put a queen there."
        ))
    }

    /// Why the board itself doesn't allow a square.
    pub fn ruling(&self, square: Square) -> Remark {
        let name = capitalised(place(square));
        let by_placed = self.board.attack_on(square);
        let Some(attack) = by_placed.filter(|_| self.board.blocked().all(|it| it != square)) else {
            return Remark::about(square, format!("{name} isn't allowed: it is blocked."));
        };
        let queen = attacker(attack, square);
        let sentence = format!(
            "{name} isn't allowed: the given queen in {} attacks it along {}.",
            place(queen),
            name_of(attack.line)
        );
        Remark::about(square, sentence).by(queen)
    }

    /// The bits of a row, on a board that doesn't allow everything.
    pub fn allowed_row(&self, row: usize, event: Event) -> Option<Row> {
        let bit = |column| {
            let is_allowed = self.allows(Square { row, column });
            let look = match event {
                _ if is_allowed => Look::Set,
                _ => Look::Bad.when(event == Event::Reject(column)),
            };
            Tile::new(u8::from(is_allowed), look)
        };
        (self.is_constrained() && row < self.size())
            .then(|| Row::new(format!("allowed in row {row}"), (0..self.size()).map(bit)))
    }

    pub fn conclusion(&self, tally: &Tally) -> Remark {
        let right = Bitmask::<u32>::new(&self.board).expect("an animation's board is small");
        Remark::plain(match self.mistake {
            None => verdict(tally.solutions()),
            Some(_) => mistaken_verdict(tally, right),
        })
    }

    pub fn frame(
        &self,
        remark: Remark,
        columns: &[usize],
        lit: &[&'static str],
        state: Vec<Row>,
    ) -> Frame {
        let squares_of = |row| (0..self.size()).map(move |column| Square { row, column });
        let is_attacked = |&square: &Square| {
            attack_on(columns, square)
                .or(self.board.attack_on(square))
                .is_some()
        };
        let attacked = (columns.len()..self.size())
            .flat_map(squares_of)
            .filter(is_attacked);
        Frame {
            sentence: remark.sentence,
            lit: lit.into(),
            state,
            picture: json!({
                "queens": columns,
                "attacked": Vec::from_iter(attacked.map(pair)),
                "square": remark.square.map(pair),
                "attacker": remark.attacker.map(pair),
            }),
        }
    }
}

/// The square of this column in the first row without a queen.
pub fn next_square(columns: &[usize], column: usize) -> Square {
    let row = columns.len();
    Square { row, column }
}

/// The square of the latest queen.
pub fn last_square(columns: &[usize]) -> Square {
    let row = columns.len() - 1;
    let column = columns[row];
    Square { row, column }
}

pub fn queens(columns: &[usize]) -> impl Iterator<Item = Square> {
    columns.iter().copied().enumerate().map(Square::from)
}

/// An attack by the rules of chess, whatever a method thinks.
pub fn attack_on(columns: &[usize], square: Square) -> Option<Attack> {
    queens(columns).find_map(|queen| Attack::between(queen, square))
}

fn pair(Square { row, column }: Square) -> Value {
    json!([row, column])
}
