use std::io::Read;

use proptest::prelude::*;
use unchoose::Entry;
use unchoose::InputFormat;
use unchoose::sudoku::*;

use crate::forms::{forms, numbered_columns};
use crate::seeded;
use crate::sudoku::random_puzzle;

/// Gives its text a few bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        let len = self.1.min(out.len());
        self.0.read(&mut out[..len])
    }
}

fn entries(text: &str) -> Vec<Entry<Grid>> {
    let entries: Vec<Entry<Grid>> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(
        Vec::from_iter(Reader::new(Trickle(text.as_bytes(), 2)).map(Result::unwrap)),
        entries,
        "{text}"
    );
    entries
}

pub fn puzzles(text: &str) -> Vec<Result<Grid, String>> {
    entries(text)
        .into_iter()
        .map(|entry| entry.puzzle.map_err(|fault| fault.to_string()))
        .collect()
}

pub fn rows(puzzle: &Grid, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle
        .to_string()
        .chars()
        .map(|cell| cell.to_string().replace('.', blank))
        .collect();
    cells
        .chunks(puzzle.side())
        .map(|row| row.join(between))
        .collect()
}

fn framed(puzzle: &Grid, rule: &str) -> String {
    let row = |row: &String| format!("| {}| {}| {} |", &row[..6], &row[6..12], &row[12..]);
    let bands: Vec<String> = rows(puzzle, ".", " ")
        .chunks(3)
        .map(|band| band.iter().map(row).collect::<Vec<_>>().join("\n"))
        .collect();
    format!("{rule}\n{}\n{rule}", bands.join(&format!("\n{rule}\n")))
}

/// The ways to write one 9×9 puzzle.
pub fn layouts(puzzle: &Grid) -> Vec<String> {
    let lines = |blank, between| rows(puzzle, blank, between).join("\n");
    let json = |quote: &str, blank| {
        format!(
            "[[{quote}{}{quote}]]",
            rows(puzzle, blank, &format!("{quote},{quote}")).join(&format!("{quote}],\n [{quote}"))
        )
    };
    vec![
        puzzle.to_string(),
        rows(puzzle, "0", "").concat() + " rated 11.9, from 2011",
        format!("17,{puzzle},hard"),
        format!("\"{puzzle}\""),
        rows(puzzle, ".", "").join(" "),
        rows(puzzle, ".", "").join("/"),
        rows(puzzle, "0", ",").join(","),
        lines(".", ""),
        lines("0", " "),
        lines("X", ""),
        lines("-", ""),
        lines("_", " "),
        lines("0", ", "),
        format!("Grid 01\n{}\n", lines("0", "")),
        format!("#A 123456789\n[Puzzle]\n{}", lines(".", "")),
        rows(puzzle, ".", "").join("\n\n") + "\n",
        framed(puzzle, "+-------+-------+-------+"),
        framed(puzzle, "---------"),
        framed(puzzle, ""),
        framed(puzzle, "├───────┼───────┼───────┤").replace('|', "│"),
        format!("Sheet 1;;;;;;;;\n{}", lines("", ";")),
        format!("Sheet 1\n{}", lines("", "\t")),
        format!("A,B,C,D,E,F,G,H,I\n{}", lines("", ",")),
        format!("7\n{}", lines(".", "")),
        format!("<!-- easy -->\n{puzzle}"),
        format!("Table\n| {} |", rows(puzzle, " ", " | ").join(" |\n| ")),
        format!("board = {}", json("'", ".")),
        format!(
            "{{\"meta\": {{\"level\": 1}}, \"tags\": [\"easy\", \"daily\"], \"puzzles\": [\"{puzzle}\"]}}"
        ),
        json("\"", "."),
        json("", "0"),
        json("", "null"),
        format!("[\"{}\"]", rows(puzzle, ".", "").join("\", \"")),
        format!("[\"{puzzle}\"]"),
        format!(
            "{{\"id\": 7, \"puzzle\": \"{puzzle}\", \"solution\": \"{}\"}}",
            "1".repeat(81)
        ),
        format!("{{\n\"board\": {}}}", json("", "0")),
        format!(
            "<?xml version=\"1.0\"?>\n<opensudoku><name>4 &amp; 5</name>\n<game data='{}'/></opensudoku>",
            rows(puzzle, "0", "").concat()
        ),
    ]
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    #[ignore = "slow; CI runs it on the release build"]
    fn every_layout_gives_the_same_puzzles(seed: u64, kept in 15..60u32) {
        let expected = [seed, !seed, seed / 2, seed / 3, seed / 5].map(|seed| random_puzzle(9, kept, 0, seed));
        // Without a 9, a sparse sheet may be one of 8×8.
        prop_assume!(expected.iter().all(|puzzle| puzzle.digits().contains(&9)));
        let layouts = expected.each_ref().map(layouts);
        for kind in 0..layouts[0].len() {
            for count in [1, 5] {
                let text = layouts[..count].iter().map(|all| all[kind].as_str()).collect::<Vec<_>>().join("\n");
                let saved = [
                    format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n")),
                    format!("\n\nMy 5 puzzles of 2026\n\n{text}\n"),
                    format!("2026-12-31\n{text}"),
                    text.clone(),
                ];
                for text in saved {
                    prop_assert_eq!(puzzles(&text), Vec::from_iter(expected[..count].iter().cloned().map(Ok)), "{}", text);
                }
            }
        }
    }

    #[test]
    fn a_bad_entry_costs_no_other(seed: u64, bad in 0..6usize) {
        let expected: Vec<Grid> = (0..6).map(|number| random_puzzle(9, 35, 0, seed.wrapping_add(number << 20))).collect();
        let grid = |puzzle: &Grid| rows(puzzle, ".", "").join("\n");
        type Write<'a> = &'a dyn Fn(&Grid) -> String;
        let cases: [(Write, Write, &str); 9] = [
            (&Grid::to_string, &|puzzle| puzzle.to_string()[1..].into(), "\n"),
            (&Grid::to_string, &|puzzle| puzzle.to_string() + "1", "\n"),
            (&Grid::to_string, &|puzzle| format!("é{}", &puzzle.to_string()[1..]), "\r\n"),
            (&Grid::to_string, &|_| "1".repeat(300_000), "\n"),
            (&|puzzle| format!("[\"{puzzle}\"]"), &|_| "[\"".to_owned() + &"1".repeat(80) + "\"]", "\n"),
            (&grid, &|puzzle| grid(puzzle)[10..].into(), "\n\n"),
            (&grid, &|puzzle| grid(puzzle) + "\n.........", "\n\n"),
            (&grid, &|puzzle| grid(puzzle)[1..].into(), "\n"),
            (&grid, &|puzzle| format!("l{}", &grid(puzzle)[1..]), "\n"),
        ];
        for (good, broken, between) in cases {
            let texts = expected.iter().enumerate().map(|(at, puzzle)| if at == bad { broken(puzzle) } else { good(puzzle) });
            let text = texts.collect::<Vec<_>>().join(between);
            let wanted = expected.iter().enumerate().map(|(at, puzzle)| (at != bad).then(|| puzzle.clone()));
            prop_assert!(puzzles(&text).into_iter().map(Result::ok).eq(wanted), "{:.700}", text);
        }
    }
}

#[test]
fn every_shared_form_gives_the_same_puzzle() {
    let puzzle = random_puzzle(9, 40, 0, 1);
    for text in [".", "0"]
        .into_iter()
        .flat_map(|blank| forms(&rows(&puzzle, blank, "").concat()))
    {
        assert_eq!(puzzles(&text), [Ok(puzzle.clone())], "{text}");
    }
    let columns = numbered_columns(&puzzle.to_string());
    assert!(
        columns
            .parse::<Grid>()
            .unwrap_err()
            .cause
            .contains("--input-format json-columns")
    );
    let mut entries = Reader::with_format(columns.as_bytes(), InputFormat::JsonColumns);
    assert_eq!(entries.next().unwrap().unwrap().puzzle, Ok(puzzle));
}

#[test]
fn programs_files_give_their_puzzles_in_order() {
    let a = random_puzzle(9, 40, 0, 1);
    let b = random_puzzle(9, 30, 0, 1 << 20);
    let full = random_puzzle(9, 100, 0, 1);
    let grid = |puzzle: &Grid| rows(puzzle, ".", "").join("\n");
    let placed = |puzzle: &Grid| puzzle.to_string().replace('5', "+5");
    let saved = |puzzle: &Grid| {
        let cell = |&digit: &u8| {
            if digit == 0 {
                "7|-|1|".into()
            } else {
                format!("{digit}|-|0|")
            }
        };
        format!(
            "<game data='version: 1&#10;{}'/>",
            String::from_iter(puzzle.digits().iter().map(cell))
        )
    };
    for text in [
        format!(
            "#HoDoKu\n:0000:3:{}:::341::\n:0901-2:2578:{}:711 712:831:",
            placed(&a),
            placed(&b)
        ),
        format!(
            "[Puzzle]\n{}\n[State]\n{}\n[Puzzle]\n{}",
            grid(&a),
            grid(&full),
            grid(&b)
        ),
        format!("<opensudoku>{}\n{}</opensudoku>", saved(&a), saved(&b)),
        format!("{a}\nNumber of Givens: 25\nDifficulty: Easy\n{b}\nNumber of Guesses: 0"),
        format!("https://example.org/solver.htm?bd={a}\nhttps://example.org/play/{b}"),
        format!("{a} {b}"),
        format!("Sudoku #1: {a}\nSudoku #2: {b}"),
        format!(
            "{}\n\nint[][] next = {{{{{}}}}};",
            grid(&a),
            rows(&b, "0", ",").join("},\n{")
        ),
        format!("puzzle_id,grid_solution,grid\n1,{full},{a}\n2,{full},{b}"),
        format!("sep=,\n,puzzle,,\n0,{a},,\n\u{feff},puzzle,,\n0,{b},,"),
        format!(r#"{{"z": "{a}", "a": "{b}"}}"#),
        format!(
            r#"{{"grid_solution": {{"0": "{full}", "1": "{full}"}}, "grid": {{"10": "{a}", "2": "{b}"}}}}"#
        ),
        format!(
            r#"{{"columns": ["solution", "quiz"], "index": [0, 1], "data": [["{full}", "{a}"], ["{full}", "{b}"]]}}"#
        ),
    ] {
        assert_eq!(puzzles(&text), [Ok(a.clone()), Ok(b.clone())], "{text}");
    }
}

#[test]
fn large_and_small_grids_keep_their_alphabets() {
    for (side, alphabet, blank) in [
        (4, "1234", "."),
        (12, "123456789ABC", "0"),
        (12, "0123456789AB", "."),
        (12, "ABCDEFGHIJKL", "."),
        (16, "123456789ABCDEFG", "0"),
        (16, "0123456789ABCDEF", "-"),
        (16, "0123456789abcdef", "."),
        (16, "0123456789ABCDEF", "x"),
        (16, "ABCDEFGHIJKLMNOP", "."),
        (25, "ABCDEFGHIJKLMNOPQRSTUVWXY", "."),
        (25, "123456789ABCDEFGHIJKLMNOP", "0"),
    ] {
        let puzzle = random_puzzle(side, 50, 0, 3);
        let symbol = |&digit: &u8| {
            if digit == 0 {
                blank
            } else {
                &alphabet[usize::from(digit) - 1..][..1]
            }
        };
        let cells: Vec<&str> = puzzle.digits().iter().map(symbol).collect();
        for (between, line_end) in [("", ""), ("", "\n"), (" ", "\n"), (",", "\n")] {
            let text = cells
                .chunks(side)
                .map(|row| row.join(between))
                .collect::<Vec<_>>()
                .join(line_end);
            let read: Grid = format!("Sudoku puzzle easy\n{text}").parse().unwrap();
            assert_eq!(
                (read.digits(), read.symbols()),
                (puzzle.digits(), alphabet.to_uppercase().as_bytes()),
                "{text}"
            );
        }
    }
    for side in [12, 16, 25] {
        let puzzle = random_puzzle(side, 50, 0, 3);
        let numbers = puzzle.digits().chunks(side).map(|row| {
            row.iter()
                .map(|digit| format!("{digit:3}"))
                .collect::<String>()
                + "\n"
        });
        assert_eq!(numbers.collect::<String>().parse(), Ok(puzzle));
        let empty = Grid::new(&vec![0; side * side]).unwrap();
        let (height, width) = empty.box_shape();
        let in_groups = vec!["0".repeat(width); height].join("|") + "\n";
        assert_eq!(in_groups.repeat(side).parse(), Ok(empty.clone()));
        assert_eq!(rows(&empty, ".", "").join("\n").parse(), Ok(empty));
    }
    let small: Vec<Grid> = (0..100)
        .map(|seed| random_puzzle(4, 50, 0, seed << 10))
        .collect();
    for count in [2, 16, 17, 100] {
        let text: String = small[..count]
            .iter()
            .map(|puzzle| format!("{puzzle}\n"))
            .collect();
        assert_eq!(
            puzzles(&text),
            Vec::from_iter(small[..count].iter().cloned().map(Ok))
        );
    }
}

#[test]
fn rows_of_nothing_but_blanks_are_no_frame() {
    for text in [
        "* *  * *\n* *  * *\n\n1 2  3 4\n* *  * *",
        "- - - -\n- - - -\n\n1 2 3 4\n- - - -",
    ] {
        assert_eq!(
            puzzles(text),
            [Ok("........1234....".parse().unwrap())],
            "{text}"
        );
    }
}

#[test]
fn candidates_become_constraints() {
    let puzzle: Grid = "| 12 u3 | 124 . |\n4 . . .\n. . . .\n. . . 1234"
        .parse()
        .unwrap();
    assert_eq!(
        [0, 1, 2, 3, 15].map(|cell| puzzle.allowed(cell)),
        [0b11, 0b100, 0b1011, 0b1111, 0b1111]
    );
}

#[test]
fn a_heading_picks_the_column() {
    let puzzle = random_puzzle(9, 40, 0, 1);
    let solution = random_puzzle(9, 100, 0, 1);
    let read = puzzles(&format!(
        "solution;Puzzle\n{solution};{puzzle}\n;;\n{solution};\n{solution};{puzzle}\n"
    ));
    assert_eq!(
        read,
        [
            Ok(puzzle.clone()),
            Err("line 4: a puzzle should be here, but this is none".into()),
            Ok(puzzle)
        ]
    );
}

#[test]
fn each_entry_of_a_list_keeps_its_place() {
    let puzzle = random_puzzle(9, 40, 0, 1);
    let solution = random_puzzle(9, 100, 0, 1);
    for (text, pattern) in [
        (
            format!("quizzes,solutions\n4.3E+78,8.6E+80\n{puzzle},"),
            "-+",
        ),
        (format!("{puzzle}\n{puzzle} 1{}\n", ".".repeat(50)), "++-"),
        (format!("id,puzzle\n1,\n2,{puzzle}"), "-+"),
        (
            format!("Solution,Clues\n{solution},{puzzle}\n{solution},{puzzle}"),
            "++",
        ),
        (
            format!("{}\n{puzzle}", puzzle.to_string().replace('.', "o")),
            "-+",
        ),
        (
            format!("{0}\n\n{0}", rows(&puzzle, "o", "").join("\n")),
            "--",
        ),
        (
            format!(r#"["oops", 7, "{puzzle}", "", null, "{puzzle}"]"#),
            "--+--+",
        ),
        (
            vec![rows(&puzzle, ".", "").join("\n"); 2500].join("\n---------\n"),
            &"+".repeat(2500),
        ),
    ] {
        let expected = pattern
            .chars()
            .map(|sign| (sign == '+').then(|| puzzle.clone()));
        assert!(
            puzzles(&text).into_iter().map(Result::ok).eq(expected),
            "{text:.300}"
        );
    }
}

#[test]
fn a_missing_row_in_a_very_long_run_of_grids_misreads_none() {
    let puzzle = random_puzzle(9, 40, 0, 1);
    let mut lines = vec![rows(&puzzle, ".", ""); 4000].concat();
    lines.remove(15_000);
    let read = puzzles(&lines.join("\n"));
    assert!(read.iter().flatten().all(|grid| *grid == puzzle) && read.len() > 2800);
    assert_eq!(read.iter().filter(|entry| entry.is_err()).count(), 1);
}

#[test]
fn an_empty_row_of_a_spreadsheet_is_told_from_a_spacer_where_it_can_be() {
    let without_row = |row: usize| {
        let mut digits = random_puzzle(9, 60, 0, 1).digits().to_vec();
        digits[9 * row..][..9].fill(0);
        Grid::new(&digits).unwrap()
    };
    let sheet = |puzzle: &Grid| format!(",,,,,,,,\n{}\n", rows(puzzle, "", ",").join("\n"));
    assert_eq!(
        puzzles(&sheet(&without_row(4)).repeat(2)),
        [Ok(without_row(4)), Ok(without_row(4))]
    );
    assert_eq!(
        rows(&without_row(0), "", ",").join("\n").parse(),
        Ok(without_row(0))
    );
    assert_eq!(sheet(&without_row(8)).parse(), Ok(without_row(8)));
    let mut sparse = without_row(8).digits().to_vec();
    sparse[9..63].fill(0);
    let fault = sheet(&Grid::new(&sparse).unwrap()).parse::<Grid>();
    assert!(fault.unwrap_err().cause.contains("which empty rows"));
}

#[test]
fn a_fault_names_its_line_and_cause() {
    let puzzle = random_puzzle(9, 40, 0, 1);
    let grid = rows(&puzzle, ".", "");
    for (text, fault) in [
        (
            format!("# one\n\n{}", &puzzle.to_string()[1..]),
            "line 3: the puzzle has 80 cells",
        ),
        (format!("{puzzle}\nhello"), "line 2: this is no puzzle"),
        (format!("{puzzle}\r\n123"), "line 2: the puzzle has 3 cells"),
        (
            grid[..8].join("\n"),
            "line 1: the grid that starts here has 8 rows",
        ),
        (grid.join("\n") + "5", "line 9: this row has 10 cells"),
        (format!("123456789\n{}", grid.join("\n")), "has 10 rows"),
        (
            format!("{}\n........z", grid[..8].join("\n")),
            "line 9: 'z' in cell 8,8",
        ),
        ("\n<game data='123'/>".into(), "line 2: this game's data"),
        ("[[1,2,".into(), "cut short"),
        (["1..4..."; 7].join("\n"), "line 1: this puzzle is 7×7"),
        (
            format!("{puzzle} {}", &puzzle.to_string()[..50]),
            "line 1: the puzzle has 50 cells",
        ),
        (
            format!(
                r#"{{"one": "{puzzle}", "two": "{}"}}"#,
                ".".repeat(19) + "1"
            ),
            "line 1: the puzzle has 20 cells",
        ),
        (format!("[\"{puzzle}\",\n\"{puzzle}\""), "cut short"),
        (format!("<opensudoku><game data='{puzzle}'/>"), "cut short"),
        (
            format!("{{\"puzzle\": \"{}\"}}", "1".repeat(5_000_000)),
            "limit of 1048576 bytes",
        ),
        (
            rows(&puzzle, "0", ",").join("\n") + "x",
            "line 9: \"0x\" is neither",
        ),
        (
            format!(
                "{}\n{}",
                grid[1..].join("\n"),
                vec![grid.join("\n"); 4].join("\n")
            ),
            "has 44 rows",
        ),
    ] {
        let read = puzzles(&text);
        assert!(
            read.last()
                .unwrap()
                .as_ref()
                .is_err_and(|it| it.contains(fault)),
            "{text:.200} gave {read:?}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_text_never_panics(kind: prop::sample::Index, edits in prop::collection::vec((any::<prop::sample::Index>(), 0..40usize, r#"([\[\]{}",;\n\r\t<>#.0-9A-G é-]|[.1-9]{16}){0,3}"#), 0..6)) {
        let layouts = layouts(&Grid::new(&std::array::from_fn::<u8, 81, _>(|cell| (cell * cell % 23 % 10) as u8)).unwrap());
        let mut text = format!("{0}\n{0}", kind.get(&layouts)).into_bytes();
        for (at, cut, new) in edits {
            let at = at.index(text.len() + 1);
            text.splice(at..text.len().min(at + cut), new.bytes());
        }
        for entry in Reader::new(&text[..]).take(10_000) {
            let Entry { line, puzzle } = entry.unwrap();
            prop_assert!(line <= text.len() + 1 && puzzle.iter().all(|it| Grid::new(it.digits()).is_ok()));
        }
    }
}
