use proptest::prelude::*;
use unchoose::InputFormat;
use unchoose::queens::{Board, Given, read, read_as};

use crate::forms::{forms, numbered_columns};
use crate::seeded;

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    let mut board = Board::new(4).unwrap();
    board.place((0, 1)).unwrap();
    board.block((2, 3)).unwrap();
    for text in [
        ".Q..\n....\n...X\n....\n",
        "\u{feff}.q..\r\n....\r\n\r\n...x\r\n....",
        "Puzzle 7: queens\n# a comment\n\n. Q . .\n. . . .\n. . . X\n. . . .\n\n",
        "4\n.Q..\r....\r...X\r....",
        ".,Q,.,.\n,,,\n.,.,.,.\n.,.,.,X\n.,.,.,.",
        ",,,,\n,.,Q,.,.\n,.,.,.,.\n,.,.,.,X\n,.,.,.,.",
        ";Q;;\n;;;\n;;;X\n;;;",
        "\tQ\t\t\n\t\t\t\n\t\t\tX\n\t\t\t\n",
        r#"[".Q..", "....", "...X", "...."]"#,
        r#"[[".","Q",".","."],[".",".",".","."],[".",".",".","X"],[".",".",".","."]]"#,
        "letting n = 4\nletting init = [[0,1]]\nletting blocks = [[3,4]]",
        "language ESSENCE' 1.0\n$ 9 queens\nLETTING blocks be [[3, 4; int(1..2)]; int(1..1)]\nletting init=[[0,1]] letting n=4",
    ] {
        assert_eq!(read(text), Ok(Given::Board(board.clone())), "{text:?}");
    }
}

#[test]
fn every_shared_form_gives_the_same_board() {
    let full = Ok(Given::Full(vec![vec![1, 3, 0, 2]]));
    let unfinished = read(".Q..\n....\n...X\n....");
    for (cells, expected) in [
        (".Q.....QQ.....Q.", &full),
        ("0100000110000010", &full),
        (".Q.........X....", &unfinished),
    ] {
        for text in forms(cells) {
            assert_eq!(&read(&text), expected, "{text}");
        }
        assert_eq!(
            &read_as(&numbered_columns(cells), InputFormat::JsonColumns),
            expected
        );
    }
    assert_eq!(read_as("0,1,2,3\n1,3,0,2", InputFormat::Table), full);
}

#[test]
fn every_output_reads_back() {
    for text in [
        ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
        "1 3 0 2\n2 0 3 1\n",
        "Solutions\n1,3,0,2\n\n2,0,3,1",
        r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#,
        "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]\n[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]\n",
        "[[1,3,0,2],[2,0,3,1]]",
        ",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1",
        "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3, 1]",
        "1,3,0,2,,\n2,0,3,1,,\n,,,,,",
    ] {
        assert_eq!(
            read(text),
            Ok(Given::Full(vec![vec![1, 3, 0, 2], vec![2, 0, 3, 1]])),
            "{text:?}"
        );
    }
    assert_eq!(
        read("0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0"),
        Ok(Given::Full(vec![vec![1, 3, 0, 2]]))
    );
    assert_eq!(read(r#"[["Q"]]"#), Ok(Given::Full(vec![vec![0]])));
    assert_eq!(
        read("[[false, true], [True, False]]"),
        Ok(Given::Full(vec![vec![1, 0]]))
    );
    assert_eq!(read("[[]]"), Ok(Given::Full(vec![vec![]])));
}

#[test]
fn an_error_says_where_and_why() {
    for (text, line, cause) in [
        ("", 1, "no board"),
        (".Q..\n\n...\n....\n....", 3, "has 3 squares"),
        (".Q..\n..K.\n....\n....", 2, "'K' is no square"),
        ("title\n.Q..\n....", 2, "2 rows of 4"),
        ("2\n1 3 0 2", 1, "off the 1×1 board"),
        ("#N/A,3,0,2\n2,0,3,1", 1, "not a column"),
        ("2 4 1 3", 1, "count from 0"),
        ("1 3 0 2\n1 -3 0 2", 2, "\"-3\""),
        ("\n[\".Q\",\n", 2, "cut short"),
        ("1 3 O 2\n2 0 3 1", 1, "\"O\" is not a column"),
        (
            "#Q##\n####\n####\n####",
            1,
            "'#' could be an open square or a blocked one",
        ),
        (
            "0,1,2,3\n1,3,0,2",
            1,
            "a heading (--input-format table) or the first board (--input-format lines)",
        ),
        (
            "letting n = 4\nletting blocks = [[1,1],\n[0,2]]",
            3,
            "count from 1",
        ),
        (
            "letting n = 4\nletting init = [[4,0]]",
            2,
            "off the 4×4 board",
        ),
        (
            "letting n = 4\nletting init = [[0,0]]\nletting blocks = [[1,1]]",
            3,
            "holds a queen",
        ),
        (
            "letting n = 4\nletting blocks = [[1,1],[2,2]",
            2,
            "its own ]",
        ),
        (
            "letting n = 4\nletting block = [[1,1]]",
            2,
            "none of n, init and blocks",
        ),
        ("letting init = []", 1, "the size"),
        ("letting n = 129", 1, "0 to 128"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.line == line && error.cause.contains(cause),
            "{text:?} gave {error}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_a_board_or_an_error(text in r#"([QX.0-3\[\]",; \n\té]|letting |n=|init|blocks|""){0,24}"#) {
        match read(&text) {
            Ok(Given::Full(boards)) => prop_assert!(!boards.is_empty() && boards.iter().all(|it| it.iter().all(|&at| at < it.len()))),
            Ok(Given::Board(_)) => (),
            Err(error) => prop_assert!((1..=text.lines().count() + 1).contains(&error.line)),
        }
    }
}
