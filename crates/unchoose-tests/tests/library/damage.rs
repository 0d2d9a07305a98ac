//! Whatever happens to one line, no other entry changes or disappears without a message.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::Index;
use unchoose::queens::{self, Given};
use unchoose::words::{BoardReader, Case};
use unchoose::{InputFormat, sudoku};

use crate::forms::forms;
use crate::seeded;
use crate::sudoku::random_puzzle;
use crate::sudoku_reading::layouts;

const ENTRIES: usize = 4;

#[derive(Debug, Clone)]
enum Harm {
    Drop,
    Repeat,
    CutAt(Index),
    Remove(Index),
    Insert(Index, char),
    Replace(Index, char),
}

fn harms() -> impl Strategy<Value = Harm> {
    let symbols = || prop::sample::select(Vec::from_iter("07Olz. ,;#\"[]{}é".chars()));
    prop_oneof![
        Just(Harm::Drop),
        Just(Harm::Repeat),
        any::<Index>().prop_map(Harm::CutAt),
        any::<Index>().prop_map(Harm::Remove),
        (any::<Index>(), symbols()).prop_map(|(at, symbol)| Harm::Insert(at, symbol)),
        (any::<Index>(), symbols()).prop_map(|(at, symbol)| Harm::Replace(at, symbol)),
    ]
}

fn harmed(text: &str, line: Index, harm: &Harm) -> String {
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let line = line.index(lines.len());
    let mut symbols = Vec::from_iter(lines[line].chars());
    let len = symbols.len().max(1);
    match harm {
        Harm::Drop => symbols.clear(),
        Harm::Repeat => symbols.extend(format!("\n{}", lines[line]).chars()),
        Harm::CutAt(at) => symbols.truncate(at.index(len)),
        Harm::Remove(at) => {
            _ = symbols.drain(at.index(len)..(at.index(len) + 1).min(symbols.len()))
        }
        Harm::Insert(at, symbol) => symbols.insert(at.index(len), *symbol),
        Harm::Replace(at, symbol) => symbols
            .iter_mut()
            .skip(at.index(len))
            .take(1)
            .for_each(|it| *it = *symbol),
    }
    lines[line] = String::from_iter(symbols);
    lines.retain(|line| !line.is_empty() || !matches!(harm, Harm::Drop));
    lines.join("\n")
}

/// `read` gives `None` for a message. The entries are `texts`, of which one is harmed.
fn check<T: PartialEq + Debug>(
    read: impl Fn(&str) -> Vec<Option<T>>,
    mut texts: Vec<String>,
    (victim, line, harm): &(usize, Index, Harm),
) -> Result<(), TestCaseError> {
    let expected = read(&texts.join("\n\n"));
    prop_assert!(
        expected.len() == ENTRIES && expected.iter().all(Option::is_some),
        "{}",
        texts.join("\n\n")
    );
    texts[*victim] = harmed(&texts[*victim], *line, harm);
    let text = texts.join("\n\n");
    let got = read(&text);

    let mut others = expected
        .iter()
        .enumerate()
        .filter(|(at, _)| at != victim)
        .map(|(_, entry)| entry);
    let mut rest = got.iter();
    let are_others_there = others.all(|other| rest.any(|entry| entry == other));
    let has_message = got.contains(&None);
    prop_assert!(
        are_others_there || has_message,
        "an entry vanished from\n{}",
        text
    );

    let may_be_gone = texts[*victim].lines().count() <= 1 || texts[*victim].starts_with('#');
    prop_assert!(
        got.len() >= ENTRIES || has_message || may_be_gone,
        "the harmed entry vanished from\n{}",
        text
    );
    let strangers = got
        .iter()
        .filter(|entry| entry.is_some() && !expected.contains(entry))
        .count();
    prop_assert!(
        strangers <= 1 || are_others_there && has_message,
        "entries changed in\n{}",
        text
    );
    Ok(())
}

fn damage() -> impl Strategy<Value = (usize, Index, Harm)> {
    (0..ENTRIES, any::<Index>(), harms())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn sudokus(form: Index, damage in damage()) {
        let puzzles = (0..ENTRIES as u64).map(|seed| random_puzzle(9, 40, 0, seed << 20));
        let write = |puzzle: sudoku::Grid| {
            form.get(&[layouts(&puzzle), forms(&puzzle.to_string().replace('.', "0"))].concat()).clone()
        };
        let read = |text: &str| sudoku::Reader::new(text.as_bytes()).map(|entry| entry.unwrap().puzzle.ok()).collect();
        check(read, puzzles.map(write).collect(), &damage)?;
    }

    #[test]
    fn boggle_boards(form: Index, boards in prop::collection::vec("[a-pr-w]{16}", ENTRIES), damage in damage()) {
        let write = |board: &String| {
            let rows = [0, 4, 8, 12].map(|at| &board[at..at + 4]);
            let own = vec![board.clone(), rows.join("/"), format!("4 4\n{}", rows.join("\n"))];
            form.get(&[own, forms(board)].concat()).clone()
        };
        let read = |text: &str| {
            let entries = BoardReader::new(text.as_bytes(), Case::Ignored, InputFormat::Auto);
            entries.map(|entry| entry.unwrap().puzzle.ok()).collect()
        };
        check(read, boards.iter().map(write).collect(), &damage)?;
    }

    #[test]
    fn queens_boards(form: Index, damage in damage()) {
        let write = |rows: &Vec<String>| {
            let columns = Vec::from_iter(rows.iter().filter_map(|row| row.find('Q')));
            let own = vec![format!("{columns:?}"), format!("{columns:?}").replace(['[', ']', ','], "")];
            form.get(&[own, forms(&rows.concat())].concat()).clone()
        };
        let read = |text: &str| match queens::read(text) {
            Ok(Given::Full(boards)) if boards.iter().all(|board| board.len() == 6) => boards.into_iter().map(Some).collect(),
            Ok(Given::Board(_)) => Vec::new(),
            // The command refuses boards of two sizes.
            _ => vec![None],
        };
        check(read, queens::solve(6).unwrap().iter().map(write).collect(), &damage)?;
    }
}
