use crate::{answer, run, run_on};

#[test]
fn one_word_at_a_time() {
    assert_eq!(
        answer("words --grid ABCE/SFCS/ADEE see ABCB"),
        "see\ttrue\t1,3 2,3 2,2\nABCB\tfalse\n"
    );
    assert_eq!(
        answer("words --grid AB/CD AD ab --diagonal --case-sensitive"),
        "AD\ttrue\t0,0 1,1\nab\tfalse\n"
    );
    assert_eq!(
        answer("words --grid AAB AA --all"),
        "AA\ttrue\t0,0 0,1\nAA\ttrue\t0,1 0,0\n"
    );
    assert_eq!(answer("words --grid AA/AA AAAA B --count"), "8\n0\n");
    assert_eq!(
        answer("words --grid AB BA --format json"),
        "[{\"found\":true,\"path\":[[0,1],[0,0]],\"word\":\"BA\"}]\n"
    );
    run_on("words --file - A", "AB\nC").fails(2, "row 1");
}

#[test]
fn a_long_search_uses_threads_and_can_time_out() {
    let grid = ["AAAAAA"; 6].join("/");
    let count = |threads| {
        answer(&format!(
            "words --grid {grid} AAAAAAAAAAAA --count --threads {threads}"
        ))
    };
    assert!(count(1) == count(3) && count(1).trim().parse::<u32>().unwrap() > 200_000);
    run(&format!(
        "words --grid {grid} {} --diagonal --count --timeout 50ms",
        "A".repeat(30)
    ))
    .fails(3, "A\": stopped by --timeout");
}

#[test]
fn a_dictionary_and_boggle() {
    let words = "quite\r\ntie\r\nit\r\nquit\r\nTIE\r\nzoo\r\n";
    assert_eq!(
        run_on("words --grid TI/XE --dictionary -", words).answer(),
        "it\ntie\n"
    );
    assert_eq!(
        run_on("boggle --grid qite --dictionary - --words", words).answer(),
        "4\t3\tquit quite tie\n"
    );

    let dictionary = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&dictionary, words).unwrap();
    let command = format!(
        "boggle --dictionary '{}' --file - --input-format lines",
        dictionary.path().display()
    );
    let scored = run_on(&command, "QI/TE\r\n\r\nabc\rzoox\r\n".repeat(500));
    assert!(scored.out == "4\t3\n-\tinvalid\n1\t1\n".repeat(500) && scored.code == Some(2));
    assert!(scored.err.contains("line 3: a board needs a square number"));
}

#[test]
fn a_timeout_keeps_the_scores_before_the_slow_board() {
    let dictionary = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&dictionary, format!("tie\n{}b", "a".repeat(30))).unwrap();
    let command = format!(
        "boggle --dictionary '{}' --file - --timeout 500ms",
        dictionary.path().display()
    );
    let stopped = run_on(
        &command,
        format!(
            "ti/ex\nti/xx\n{}cccccccb\nti/ex\n",
            "a".repeat(48) + "cccccccc"
        ),
    );
    assert_eq!(
        (stopped.code, stopped.out.as_str()),
        (Some(3), "1\t1\n0\t0\n")
    );
    assert!(
        stopped.err.contains("line 3: stopped by --timeout"),
        "{}",
        stopped.err
    );
}

#[test]
fn straight_words_with_their_cells() {
    let words = |more: &str| {
        run_on(
            &format!("words --grid CAT/XOX/DOG {more}"),
            "cog\ncot\ngod\n",
        )
    };
    assert_eq!(
        words("--straight cog cot --format grid").answer(),
        "cog\ttrue\t0,0 1,1 2,2\ncot\tfalse\n\nC · ·\n· O ·\n· · G\n"
    );
    assert_eq!(
        words("--straight --dictionary - --paths").answer(),
        "cog\t0,0 1,1 2,2\ngod\t2,2 2,1 2,0\n"
    );
    assert_eq!(
        words("--diagonal --dictionary - --paths --format jsonl --limit 1").answer(),
        "{\"path\":[[0,0],[1,1],[2,2]],\"word\":\"cog\"}\n"
    );
    words("cat --count --format grid").fails(2, "--format grid");
}

#[test]
fn boggle_with_tiles_and_a_least_length() {
    let boggle = |more: &str| {
        let command = format!("boggle --grid ThE/XN --dictionary - --words {more}");
        run_on(&command, "the then ten en").answer()
    };
    assert_eq!(boggle(""), "2\t2\tthe then\n");
    assert_eq!(boggle("--min-length 4"), "1\t1\tthen\n");
}
