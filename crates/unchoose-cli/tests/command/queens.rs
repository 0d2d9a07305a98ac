use crate::{answer, run, run_on};

#[test]
fn the_four_formats() {
    assert_eq!(
        answer("queens 4"),
        ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"
    );
    let boards = [
        r#"[".Q..","...Q","Q...","..Q."]"#,
        r#"["..Q.","Q...","...Q",".Q.."]"#,
    ];
    assert_eq!(
        answer("queens 4 --format json"),
        format!("[{}]\n", boards.join(","))
    );
    assert_eq!(answer("queens 4 --format jsonl"), boards.join("\n") + "\n");
    assert_eq!(answer("queens 4 --format columns"), "1 3 0 2\n2 0 3 1\n");
    assert_eq!(answer("queens 0 --format json"), "[[]]\n");
    assert_eq!(answer("queens 3 --format json"), "[]\n");
    assert_eq!(
        answer("queens 4 --format json --limit 1"),
        format!("[{}]\n", boards[0])
    );
}

#[test]
fn methods_and_threads_change_no_result() {
    for way in [
        "",
        "--method brute",
        "--method sets --threads 1",
        "--method bitmask --threads 5",
    ] {
        for (size, count) in [1, 1, 0, 0, 2, 10, 4].into_iter().enumerate() {
            assert_eq!(
                answer(&format!("queens {size} --count {way}")),
                format!("{count}\n")
            );
        }
        assert_eq!(answer(&format!("queens 8 {way}")), answer("queens 8"));
        assert_eq!(answer(&format!("queens 8 --unique --count {way}")), "12\n");
        assert_eq!(
            answer(&format!(
                "queens 8 --place 3,3 --place 4,1 --format columns {way}"
            )),
            "4 0 7 3 1 6 2 5\n4 6 0 3 1 7 5 2\n"
        );
        assert_eq!(
            answer(&format!("queens 8 --count --limit 5 --block 0,0 {way}")),
            "5\n"
        );
        assert_eq!(answer(&format!("queens 8 --limit 0 --block 0,0 {way}")), "");
    }
    assert_eq!(
        answer("queens 12 --threads 3"),
        answer("queens 12 --method bitmask --threads 1")
    );
    assert_eq!(
        answer("queens 12 --unique --format columns")
            .lines()
            .count(),
        1787
    );
}

#[test]
fn stats_go_to_standard_error() {
    let outcome = run("queens 8 --count --method bitmask --stats");
    assert!(
        outcome
            .err
            .contains("nodes: 2057\nplacements: 2056\nbacktracks: 2056\n")
    );
    assert_eq!(outcome.answer(), "92\n");
    assert!(
        run("queens 8 --count --kernel portable --stats")
            .err
            .contains("kernel: portable")
    );
}

#[test]
fn bad_numbers_get_one_line_with_the_range() {
    for (arguments, range) in [
        ("-1", "0 to 128"),
        ("2.5", "0 to 128"),
        ("129", "0 to 128"),
        ("99999999999999999999999", "0 to 128"),
        ("33 --count", "0 to 32"),
        ("33 --count --method sets", "0 to 32"),
        ("100000001 --any", "100000000"),
        ("8 --threads 0", "1 to 4096"),
    ] {
        let outcome = run(&format!("queens {arguments}"));
        outcome.fails(2, range);
        assert_eq!(outcome.err.lines().count(), 1);
    }
}

#[test]
fn impossible_requests_name_their_cause() {
    run("queens 8 --place 8,0").fails(2, "8,0 is off the 8×8 board");
    run("queens 8 --place 1,1 --block 1,1").fails(2, "1,1 is blocked");
    run("queens 8 --unique --block 1,1").fails(2, "empty board");
    run("queens 8 --checkpoint x").fails(2, "need --count");
    run("queens 1000000 --any").fails(2, "--format columns");
    run("queens 13 --format svg").fails(2, "--limit");
    run("queens --board no-such-file").fails(1, "no-such-file");
    run_on("queens --board -", "Q..\n..\n...").fails(2, "standard input: line 2");
    run_on("queens 5 --board -", "1 3 0 2").fails(2, "4, not 5");
    run("queens 8 --place 0,0 --place 3,3").fails(0, "0,0 and 3,3 attack each other");
    run_on("queens --board -", "1 3 2 0").fails(0, "1,3 and 2,2 attack each other");
}

#[test]
fn its_own_output_reads_back() {
    for format in ["board", "json", "jsonl", "columns"] {
        for question in ["6", "1", "200 --any"] {
            let written = answer(&format!("queens {question} --format {format}"));
            assert_eq!(
                run_on("queens --board -", written).answer(),
                answer(&format!("queens {question}"))
            );
        }
    }
    assert_eq!(
        run_on(
            "queens --board - --count",
            answer("queens 300000 --any --format columns")
        )
        .answer(),
        "1\n"
    );
    let utf16: Vec<u8> = "\u{feff}.Q..\r\n....\r\n....\r\n...."
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        run_on("queens --board - --format columns", utf16).answer(),
        "1 3 0 2\n"
    );
}

#[test]
fn pictures_show_every_queen_and_mark() {
    let svg = answer("queens 6 --block 0,0 --format svg");
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let uses = |shape| {
        picture
            .descendants()
            .filter(|node| node.attribute("href") == Some(shape))
            .count()
    };
    assert_eq!(
        [uses("#board"), uses("#queen"), uses("#blocked")],
        [4, 24, 1]
    );

    let pretty = answer("queens 4 --place 0,1 --block 0,0 --format pretty");
    assert!(pretty.starts_with(" × [♛]   ░░░\n") && pretty.matches('♛').count() == 4);
}

#[test]
fn estimates_come_as_text_and_json() {
    assert!(answer("queens 10 --estimate").starts_with("solutions: 724\ntime: about "));
    for (question, solutions) in [
        ("12", 14_200.0),
        ("10 --method bitmask", 724.0),
        ("10 --block 0,0", 660.0),
    ] {
        let json = answer(&format!("queens {question} --estimate --format json"));
        let estimate: serde_json::Value = serde_json::from_str(&json).unwrap();
        assert!(
            (estimate["solutions"].as_f64().unwrap() / solutions - 1.0).abs() < 0.15,
            "{json}"
        );
        assert!(estimate["seconds"].as_f64().unwrap() > 0.0);
    }
}
