use crate::{answer, run, run_on};

#[test]
fn every_reader_names_and_takes_an_encoding() {
    for (command, text, expected) in [
        ("permutations", &b"caf\xe9"[..], "café\n"),
        ("words --file - é --count", b"\xe9t\xe9", "2\n"),
        ("words --grid été --dictionary -", b"\xe9t\xe9", "été\n"),
        ("queens --board - --count", b"\xd7\xb7\n\xb7\xb7", "0\n"),
        (
            "sudoku --count",
            b"1\xb7\xb7\xb7\n\xb7\xb72\xb7\n\xb73\xb7\xb7\n\xb7\xb7\xb74",
            "1\n",
        ),
    ] {
        let refused = run_on(command, text);
        assert!(
            refused.code == Some(2) && refused.err.contains("--encoding"),
            "{command}: {}",
            refused.err
        );
        assert_eq!(
            run_on(&format!("{command} --encoding windows-1252"), text).answer(),
            expected,
            "{command}"
        );
    }
}

#[test]
fn a_byte_order_mark_overrides_the_encoding_and_utf_8_stays_strict() {
    assert_eq!(
        run_on("permutations --encoding latin1", "\u{feff}é").answer(),
        "é\n"
    );
    assert_eq!(
        run_on("permutations --encoding utf-16le", b"\xe9\0").answer(),
        "é\n"
    );
    run_on("permutations --encoding utf-8", b"caf\xe9").fails(2, "line 1");
    run("permutations --encoding klingon").fails(2, "such as");
}

#[test]
fn an_input_format_must_fit_a_file() {
    run("sudoku --input-format first-word").fails(2, "is for a --dictionary");
    run("sudoku --input-format grid --input-format table").fails(2, "both grid and table");
    let command = "words --grid tea --dictionary - --input-format grid --input-format first-word";
    assert_eq!(
        run_on(command, "tea a drink\near an organ").answer(),
        "tea\n"
    );
}

#[test]
fn every_format_of_queens_reads_back() {
    for size in [0, 1, 4, 6] {
        for format in ["board", "columns", "json", "jsonl", "pretty", "svg"] {
            let written = answer(&format!("queens {size} --format {format}"));
            let read = run_on(
                &format!("queens {size} --board - --format columns"),
                written,
            )
            .answer();
            assert_eq!(
                read,
                answer(&format!("queens {size} --format columns")),
                "{size} as {format}"
            );
        }
    }
    assert_eq!(
        run_on("queens --board - --format jsonl", "[]\n").answer(),
        "[]\n"
    );
}

#[test]
fn every_format_of_sudoku_reads_back() {
    let puzzles = "1.....2..3.....4\n1...............";
    let solutions = run_on("sudoku", puzzles)
        .answer()
        .replace("multiple", "unique");
    for format in ["line", "grid", "json", "jsonl"] {
        let written = run_on(&format!("sudoku --format {format}"), puzzles).answer();
        assert_eq!(run_on("sudoku", &written).answer(), solutions, "{written}");
    }
}
