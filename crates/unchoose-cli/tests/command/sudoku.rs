use crate::{answer, run, run_on};

const SMALL: &str = "1.....2..3.....4";

#[test]
fn each_entry_gets_one_line_in_order() {
    let lines = [
        &".".repeat(81),
        &format!("11{}", ".".repeat(79)),
        &".".repeat(80),
        SMALL,
    ];
    let outcome = run_on("sudoku -", lines.join("\n"));
    let statuses: Vec<&str> = outcome
        .out
        .lines()
        .map(|line| line.split_once('\t').unwrap().1)
        .collect();
    assert_eq!(
        (statuses, outcome.code),
        (vec!["multiple", "none", "invalid", "unique"], Some(2))
    );
    assert!(
        outcome
            .err
            .contains("line 2: no solution: the cells 0,0 and 0,1")
            && outcome.err.contains("line 3: the puzzle has 80")
    );
    assert_eq!(
        run_on("sudoku --count --limit 7", lines.join("\n")).out,
        "7\n0\n-\tinvalid\n1\n"
    );

    let json: serde_json::Value =
        serde_json::from_str(&run_on("sudoku --format json", lines.join("\n")).out).unwrap();
    assert_eq!(
        json[3],
        serde_json::json!({ "line": 4, "solution": "1243342143122134", "status": "unique" })
    );
}

#[test]
fn threads_change_no_result() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut cell = |at: usize| {
        if random.u8(..3) > 0 {
            '.'
        } else {
            char::from(b'1' + ((at + at / 9 * 3 + at / 27) % 9) as u8)
        }
    };
    let file: String = (0..3000)
        .map(|_| (0..81).map(&mut cell).collect::<String>() + "\n")
        .collect();
    let [one, five] =
        [1, 5].map(|threads| run_on(&format!("sudoku --threads {threads}"), &file).answer());
    assert!(one == five && one.lines().count() == 3000);
}

#[test]
fn a_puzzle_can_be_the_argument() {
    assert_eq!(
        answer(&format!("sudoku {SMALL}")),
        "1243342143122134\tunique\n"
    );
    assert!(
        answer(&format!("sudoku {SMALL} --format grid"))
            .starts_with("┌─────┬─────┐\n│ 1 2 │ 4 3 │\n")
    );
    assert_eq!(
        answer("sudoku ................ --all")
            .lines()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        288
    );
    assert_eq!(
        answer("sudoku ................ --all --limit 3 --format jsonl")
            .lines()
            .count(),
        3
    );
    assert!(answer("sudoku ................ --estimate").starts_with("solutions: 2"));
    run(&format!("sudoku {} --count --timeout 50ms", ".".repeat(81)))
        .fails(3, "stopped by --timeout");
    run("sudoku 2026-12-31-0001.txt").fails(1, "can't read");
    run_on("sudoku -", "just words\n").fails(2, "no puzzle");
}

#[test]
fn stats_name_the_solver_that_ran() {
    let stats = |side: usize| run(&format!("sudoku {} --stats", ".".repeat(side * side))).err;
    assert!(stats(16).contains("kernel: learning\n") && !stats(9).contains("learning"));
}

#[test]
fn a_timeout_keeps_the_answers_before_the_slow_puzzle() {
    let solved = answer(&format!("sudoku {}", ".".repeat(81)));
    for side in [9, 16] {
        let puzzles = format!(
            "{SMALL}\n{solved}{SMALL}\n{}\n{solved}",
            ".".repeat(side * side)
        );
        let stopped = run_on("sudoku --count --timeout 500ms", puzzles);
        assert_eq!((stopped.code, stopped.out.as_str()), (Some(3), "1\n1\n1\n"));
        assert!(
            stopped.err.contains("line 4: stopped by --timeout"),
            "{}",
            stopped.err
        );
    }
}

#[test]
fn generated_puzzles_read_back_as_unique_in_every_format() {
    for size in [6, 9, 12] {
        let generate = format!("sudoku --generate 3 --seed 1 --size {size}");
        let lines = answer(&generate);
        let solved = run_on("sudoku", &lines).answer();
        assert!(lines.lines().map(str::len).eq([size * size; 3]));
        assert_eq!(solved.matches("\tunique\n").count(), 3);
        for format in ["grid", "json", "jsonl"] {
            let puzzles = answer(&format!("{generate} --format {format}"));
            assert_eq!(run_on("sudoku", puzzles).answer(), solved);
        }
    }
    assert_ne!(answer("sudoku --generate 1"), answer("sudoku --generate 1"));
    run("sudoku --generate 1 --size 7").fails(2, "4, 6, 8, 9, 12, 16 or 25");
    run("sudoku --generate 1 --size 25 --timeout 50ms").fails(3, "--timeout");
    run("sudoku --symmetric").fails(2, "--generate");
    run("sudoku --size 6 1.....2..3.....4").fails(2, "--size");
}
