//! Sentences about squares.

use crate::Square;
use crate::animation::live::phrases::place;
use crate::queens::{Attack, Flaw, Line, check};

/// A sentence, and the squares that it speaks of.
#[derive(Default)]
pub struct Remark {
    pub sentence: String,
    pub square: Option<Square>,
    pub attacker: Option<Square>,
}

impl Remark {
    pub fn plain(sentence: impl Into<String>) -> Self {
        Self {
            sentence: sentence.into(),
            ..Self::default()
        }
    }

    pub fn about(square: Square, sentence: String) -> Self {
        Self {
            square: Some(square),
            ..Self::plain(sentence)
        }
    }

    pub fn by(self, attacker: Square) -> Self {
        let attacker = Some(attacker);
        Self { attacker, ..self }
    }

    /// A full board that a method reports.
    pub fn reported(columns: &[usize]) -> Self {
        match check(columns) {
            Ok(()) => Self::plain("Every row has a queen, and none attacks another."),
            Err(flaw) => Self::flawed("This is reported as a solution, but", flaw),
        }
    }

    pub fn flawed(opening: &str, flaw: Flaw) -> Self {
        match flaw {
            Flaw::OffBoard(queen) => {
                let sentence = format!("{opening} the queen in {} is off the board.", place(queen));
                Self::about(queen, sentence)
            }
            Flaw::Attack(attack) => {
                let attacked = is_attacked(attack, attack.second);
                let sentence = format!("{opening} the queen in {attacked}.");
                Self::about(attack.second, sentence).by(attack.first)
            }
        }
    }
}

pub fn attacker(attack: Attack, square: Square) -> Square {
    if attack.first == square {
        attack.second
    } else {
        attack.first
    }
}

pub fn is_attacked(attack: Attack, square: Square) -> String {
    format!(
        "{} is attacked by the queen in {}, along {}",
        place(square),
        place(attacker(attack, square)),
        name_of(attack.line)
    )
}

pub fn taken_back(square: Square) -> String {
    format!(
        "Nothing more follows from the queen in {}, so it is taken back.",
        place(square)
    )
}

pub fn name_of(line: Line) -> &'static str {
    match line {
        Line::Row => "their row",
        Line::Column => "their column",
        Line::Falling => "the falling diagonal ╲",
        Line::Rising => "the rising diagonal ╱",
    }
}
