//! Reading the grids whose boxes are oblong, and telling all sizes apart.

use unchoose::sudoku::*;

use crate::forms::forms;
use crate::sudoku::random_puzzle;
use crate::sudoku_reading::{puzzles, rows};

fn layouts(puzzle: &Grid) -> Vec<String> {
    let (height, width) = puzzle.box_shape();
    let lines = |blank, between| rows(puzzle, blank, between).join("\n");
    let bands = |blank, between: &str, rule: &str| {
        let boxes = |row: &String| {
            let starts = (0..row.len()).step_by(width);
            Vec::from_iter(starts.map(|at| &row[at..at + width])).join(between)
        };
        let rows = Vec::from_iter(rows(puzzle, blank, "").iter().map(boxes));
        Vec::from_iter(rows.chunks(height).map(|band| band.join("\n"))).join(rule)
    };
    let numbers = |between| {
        let row = |row: &[u8]| Vec::from_iter(row.iter().map(u8::to_string)).join(between);
        Vec::from_iter(puzzle.digits().chunks(puzzle.side()).map(row))
    };
    vec![
        puzzle.to_string(),
        rows(puzzle, "0", "").concat() + " rated 1.9",
        format!("17,{puzzle},hard"),
        format!("{{\"puzzle\": \"{puzzle}\"}}"),
        rows(puzzle, ".", "").join(" "),
        rows(puzzle, ".", "").join("/"),
        numbers(",").join(","),
        numbers(" ").join("\n"),
        format!("[[{}]]", numbers(",").join("],[")),
        format!("[\"{}\"]", rows(puzzle, ".", "").join("\", \"")),
        lines(".", ""),
        lines("0", ""),
        lines("x", " "),
        lines("", ";"),
        rows(puzzle, "", ",").join(",,,\n") + ",,,",
        format!("Grid 01\n{}", lines("0", "")),
        puzzle.framed(),
        bands(".", "|", "\n---+---\n"),
        bands("0", " ", "\n\n") + "\n",
        format!("<opensudoku><game data='{puzzle}'/></opensudoku>"),
    ]
}

/// Each has clues on all four edges, so that a spreadsheet shows where it is.
fn generated(side: usize, count: usize) -> Vec<Grid> {
    let has_edges = |puzzle: &Grid| {
        let clues = (0..side * side).filter(|&cell| puzzle.digits()[cell] > 0);
        let rows = Vec::from_iter(clues.clone().map(|cell| cell / side));
        let columns = Vec::from_iter(clues.map(|cell| cell % side));
        let has_both_ends = |lines: &Vec<usize>| lines.contains(&0) && lines.contains(&(side - 1));
        [rows, columns].iter().all(has_both_ends)
    };
    let generator = Generator::new(side).unwrap();
    let all = (0..).flat_map(|seed| generator.generate(1, seed).unwrap());
    all.filter(has_edges).take(count).collect()
}

#[test]
fn any_number_of_grids_in_any_layout_keep_their_size() {
    for side in [4, 6, 8, 9, 12] {
        let expected = generated(side, 9);
        let layouts = Vec::from_iter(expected.iter().map(layouts));
        for kind in 0..layouts[0].len() {
            for (count, between) in [(1, ""), (2, "\n\n"), (3, "\n"), (4, "\n"), (9, "\n")] {
                let texts = Vec::from_iter(layouts[..count].iter().map(|all| &all[kind][..]));
                let text = texts.join(between);
                let expected = Vec::from_iter(expected[..count].iter().cloned().map(Ok));
                assert_eq!(puzzles(&text), expected, "{text}");
            }
        }
        for count in [4, 9] {
            let lines = Vec::from_iter(expected[..count].iter().map(Grid::to_string));
            let arrays = Vec::from_iter(layouts[..count].iter().map(|all| &all[8][..]));
            let expected = Vec::from_iter(expected[..count].iter().cloned().map(Ok));
            for text in [
                lines.join(" "),
                lines.join(","),
                format!("{lines:?}"),
                format!("[{}]", arrays.join(",")),
            ] {
                assert_eq!(puzzles(&text), expected, "{text}");
            }
        }
    }
}

#[test]
fn sizes_may_be_mixed_in_one_file() {
    let expected = [6, 9, 4, 12, 8, 6, 6, 9, 8].map(|side| generated(side, 1).remove(0));
    let layouts = expected.each_ref().map(layouts);
    for kind in 0..layouts[0].len() {
        let text = layouts.each_ref().map(|all| &all[kind][..]).join("\n\n");
        assert_eq!(puzzles(&text), expected.clone().map(Ok), "{text}");
    }
}

#[test]
fn every_shared_form_takes_every_size() {
    for side in [6, 8, 12] {
        let puzzle = random_puzzle(side, 50, 0, 1);
        for blank in [".", "0"] {
            for text in forms(&rows(&puzzle, blank, "").concat()) {
                assert_eq!(puzzles(&text), [Ok(puzzle.clone())], "{text}");
            }
        }
    }
}

#[test]
fn pencilmarks_fit_the_size() {
    let puzzle: Grid = (["16 25 . | 3 . ."].iter().chain(&[". . . . . ."; 5]))
        .fold(String::new(), |text, row| text + row + "\n")
        .parse()
        .unwrap();
    assert_eq!([0, 1, 2].map(|cell| puzzle.allowed(cell)), [33, 18, 63]);
    let puzzle: Grid = ("1....6".to_owned() + &"123456".repeat(35))
        .parse()
        .unwrap();
    assert_eq!([0, 1].map(|cell| puzzle.allowed(cell)), [33, 63]);
}

#[test]
fn what_would_pass_for_another_shape_is_refused() {
    let small = generated(6, 4);
    let halves = small.iter().map(|puzzle| rows(puzzle, ".", ""));
    let [a, b, c, d] = &Vec::from_iter(halves)[..] else {
        panic!()
    };
    let beside = |left: &[String], right: &[String]| {
        String::from_iter((0..6).map(|row| format!("{}   {}\n", left[row], right[row])))
    };
    let upright = |row: &String| format!("{} | {} | {}\n", &row[..2], &row[2..4], &row[4..]);
    for (text, cause) in [
        (beside(a, b) + &beside(c, d), "several grids of 6×6"),
        (a.iter().map(upright).collect(), "3 rows and 2 columns"),
    ] {
        let fault = text.parse::<Grid>().unwrap_err();
        assert!(fault.cause.contains(cause), "{text} gave {fault}");
    }
}

/// Each grid has so many empty rows above it, and empty columns on its left.
fn sheet(grids: &[Grid], above: usize, left: usize) -> String {
    let block = |puzzle: &Grid| {
        let spacer = ",".repeat(puzzle.side() + left - 1) + "\n";
        let indented = |row: &String| ",".repeat(left) + row + "\n";
        spacer.repeat(above) + &String::from_iter(rows(puzzle, "", ",").iter().map(indented))
    };
    grids.iter().map(block).collect()
}

/// Unlike those that are `generated`, these have empty rows and columns at their edges too.
#[test]
#[ignore = "slow; CI runs it on the release build"]
fn grids_anywhere_in_a_sheet_are_read_rightly_or_refused() {
    for side in [6, 8, 9] {
        let all = Generator::new(side).unwrap().generate(40, 5).unwrap();
        let mut right = 0;
        let mut total = 0;
        for count in [1, 2, side + 1] {
            for (above, left) in [(0, 0), (1, 0), (1, 1), (2, 2), (3, 3)] {
                for grids in all.chunks_exact(count) {
                    let text = sheet(grids, above, left);
                    let read = puzzles(&text);
                    assert!(
                        read.len() == count || read.iter().all(Result::is_err),
                        "{text}"
                    );
                    for (read, grid) in read.iter().zip(grids) {
                        match read {
                            Ok(read) => assert_eq!(read, grid, "{text}"),
                            Err(fault) => assert!(fault.contains("write 0"), "{text}{fault}"),
                        }
                    }
                    right += read.iter().flatten().count();
                    total += count;
                }
            }
        }
        assert!(100 * right > 97 * total, "{side}: {right} of {total}");
    }
}

#[test]
fn two_numbers_in_a_sparse_row_stay_two() {
    let mut lines = vec![",".repeat(13); 12];
    lines[0] = ",,12,,,,,,,,,,,10".into();
    lines[1] = ",,,,,,,,1,,,,,".into();
    let puzzle: Grid = lines.join("\n").parse().unwrap();
    assert_eq!([0, 11].map(|cell| puzzle.digits()[cell]), [12, 10]);
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn a_long_sheet_is_cut_between_its_grids() {
    let grids = Generator::new(9).unwrap().generate(1100, 5).unwrap();
    let text = sheet(&grids, 1, 0);
    let read = Vec::from_iter(Reader::new(text.as_bytes()).map(|it| it.unwrap().puzzle));
    assert_eq!(read.len(), grids.len());
    assert!(read.iter().flatten().count() > 1090);
    assert!((read.iter().zip(&grids)).all(|(read, grid)| read.iter().all(|it| it == grid)));
}

#[test]
#[ignore = "slow; CI runs it on the release build"]
fn grids_do_not_slide_over_a_missing_row() {
    let grids = Generator::new(9).unwrap().generate(2500, 1).unwrap();
    let text = sheet(&grids, 0, 0);
    for (rows, missing) in [(9000, 39), (22_500, 39), (22_500, 5000), (22_500, 14_000)] {
        let mut lines = Vec::from_iter(text.lines().take(rows));
        lines.remove(missing);
        let text = lines.join("\n");
        let read = Vec::from_iter(Reader::new(text.as_bytes()).map(|it| it.unwrap().puzzle));
        assert!(read.iter().any(Result::is_err));
        assert!(read.iter().flatten().all(|grid| grids.contains(grid)));
    }
}

#[test]
fn a_sheet_that_fits_two_sizes_is_refused_unless_one_is_a_proper_puzzle() {
    let slip = "................................6.......4........2.3...6.87..2.....64......7..6.1";
    let slip: Grid = slip.parse().unwrap();
    let text = sheet(std::slice::from_ref(&slip), 0, 0);
    assert!(
        text.parse::<Grid>()
            .unwrap_err()
            .cause
            .contains("8×8 or 9×9")
    );
    let mut as_it_is = Reader::with_format(text.as_bytes(), unchoose::InputFormat::Grid);
    assert_eq!(as_it_is.next().unwrap().unwrap().puzzle, Ok(slip));
}

#[test]
fn joined_sheets_may_differ_in_size() {
    let expected = [6, 9, 9, 4, 6, 8].map(|side| generated(side, 1).remove(0));
    assert_eq!(puzzles(&sheet(&expected, 0, 0)), expected.clone().map(Ok));
    // With margins they are refused, but none is taken for a title.
    assert!(
        puzzles(&sheet(&expected[..2], 0, 2))
            .iter()
            .any(Result::is_err)
    );
}

#[test]
fn a_title_beside_the_margin_picks_no_column() {
    let puzzle: Grid = ".5.6.3...........21...3..6.41.5.....".parse().unwrap();
    for title in ["Puzzle 1", "Puzzle"] {
        let text = format!(",{title},,,,,\n") + &sheet(std::slice::from_ref(&puzzle), 0, 1);
        assert_eq!(text.parse().as_ref(), Ok(&puzzle));
    }
}

#[test]
fn large_grids_take_pencilmarks_too() {
    let first = "12 1AC B 456789ABC".to_owned() + &" 123456789ABC".repeat(8) + "\n";
    let text = first + &(["123456789ABC"; 12].join(" ") + "\n").repeat(11);
    let puzzle: Grid = text.parse().unwrap();
    assert_eq!([0, 1].map(|cell| puzzle.allowed(cell)), [0b11, 0xA01]);
    assert_eq!(puzzle.digits()[..3], [0, 0, 11]);
    let line = "1........A.C".to_owned() + &"123456789ABC".repeat(143);
    assert_eq!(line.parse::<Grid>().unwrap().allowed(0), 0xA01);

    let slip = "12 123".to_owned() + &" 0".repeat(142);
    assert!(slip.parse::<Grid>().unwrap_err().cause.contains("123"));
}
