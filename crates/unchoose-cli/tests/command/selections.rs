use unchoose::combinatorics::permutations;

use crate::{answer, run, run_on};

#[test]
fn lists() {
    for (arguments, expected) in [
        ("permutations 1 1 3", "1 1 3|1 3 1|3 1 1|"),
        ("permutations b a b", "b b a|b a b|a b b|"),
        ("permutations 1 1 --keep-duplicates", "1 1|1 1|"),
        ("permutations --chars ab --repeat", "aa|ab|ba|bb|"),
        ("permutations 0 1 2 --skip 1 --limit 1", "0 2 1|"),
        ("permutations 0 1 2 --skip 99999999999999999999999", ""),
        ("permutations -1 -2 --separator ', '", "-1, -2|-2, -1|"),
        ("permutations --chars e\u{301}👩‍👩‍👧", "e\u{301}👩‍👩‍👧|👩‍👩‍👧e\u{301}|"),
        (
            "permutations --range 25 --skip 1000000000000000000000 --limit 1 -k 25 --separator ''",
            "12323164186101282192219255151724111420713|",
        ),
        ("combinations -k 2 1 2 3 4", "1 2|1 3|1 4|2 3|2 4|3 4|"),
        ("combinations -k 0 a b c", "|"),
        ("combinations -k 0 --format json", "[[]]|"),
        ("combinations -k 5 a b c --format json", "[]|"),
        (
            r#"combinations -k 1 '"' 'a,\' --format json"#,
            r#"[["\""],["a,\\"]]|"#,
        ),
    ] {
        assert_eq!(
            answer(arguments).replace('\n', "|"),
            expected,
            "{arguments}"
        );
    }
}

#[test]
fn counts() {
    for (arguments, expected) in [
        (
            "combinations -k 50 --range 100",
            "100891344545564193334812497256",
        ),
        (
            "combinations -k 2 --range 1000000000000",
            "499999999999500000000000",
        ),
        ("combinations -k 5 a b c --repeat", "21"),
        ("permutations --chars mississippi", "34650"),
        ("permutations --range 4 --skip 20", "4"),
        ("permutations --range 4 --limit 7", "7"),
    ] {
        assert_eq!(answer(&format!("{arguments} --count")).trim_end(), expected);
    }
    run("permutations --range 1000000000 --count").fails(2, "limit");
    run("permutations --range 1000000000").fails(2, "1000000 items");
    run("combinations a b").fails(2, "-k");
}

#[test]
fn the_fast_writer_agrees_with_joining_each_result() {
    for (width, items, length) in [
        (1, 7, 7),
        (6, 7, 7),
        (40, 6, 6),
        (3, 9, 5),
        (2, 40, 3),
        (1, 5, 4),
        (9000, 5, 5),
    ] {
        let items: Vec<String> = (0..items).map(|item| format!("{item:0width$}")).collect();
        let results = permutations(items.iter().map(String::as_str)).length(length);
        let expected: String = results
            .iter()
            .skip(5)
            .take(5000)
            .map(|result| result.join(" ") + "\n")
            .collect();
        let written = run_on(
            &format!("permutations --file - -k {length} --skip 5 --limit 5000"),
            items.join("\n"),
        );
        assert!(
            written.answer() == expected,
            "width {width}, length {length}"
        );
    }
}

#[test]
fn an_item_file_reads_the_same_however_it_is_saved() {
    for file in [
        "red\ndark blue\n",
        "\u{feff}red\r\n\r\ndark blue \r\n\r\n",
        "\nred\rdark blue",
        "red\n\u{feff}dark blue",
        ",colour\n0,red\n1,dark blue",
        "sep=;\nred;;\ndark blue;;",
        "['red' 'dark blue']",
        "[red, dark blue]",
        "[\n\"red\",\n\"dark\\u0020blue\"\n]",
    ] {
        assert_eq!(
            run_on("permutations --file -", file).answer(),
            "red dark blue\ndark blue red\n"
        );
    }
    run_on("permutations --file -", b"a\ncaf\xe9").fails(2, "line 2");
}

#[test]
fn piped_lines_are_the_items_when_none_is_given() {
    assert_eq!(
        run_on("combinations -k 2 --count", "1\n2\n3\n4\n5\n").answer(),
        "10\n"
    );
    assert_eq!(
        run_on("permutations", "# a, b\n[c, d]").answer(),
        "# a, b [c, d]\n[c, d] # a, b\n"
    );
    assert_eq!(run_on("permutations x", "a\nb").answer(), "x\n");
    assert_eq!(answer("permutations --count"), "1\n");
    run_on("permutations", ",name,age\n0,Ann,3").fails(2, "--input-format table");
}

#[test]
fn a_lone_item_that_looks_like_more_gets_a_hint() {
    for (item, hint) in [
        ("1,2,3", "an argument of its own"),
        ("items.txt", "--file"),
        ("1..5", "--range"),
    ] {
        let outcome = run(&format!("permutations {item}"));
        assert!(outcome.err.contains(hint), "{}", outcome.err);
        assert_eq!(outcome.answer(), format!("{item}\n"));
    }
    assert_eq!(
        run("permutations 1.5").err + &run("permutations 1,2 3").err,
        ""
    );
}

#[test]
fn a_sample_follows_its_seed() {
    let sample = |seed| {
        answer(&format!(
            "combinations -k 6 --range 49 --sample 3 --format json --seed {seed}"
        ))
    };
    assert_eq!(
        serde_json::from_str::<Vec<[String; 6]>>(&sample(1))
            .unwrap()
            .len(),
        3
    );
    assert!(sample(1) == sample(1) && sample(1) != sample(2));
}

#[test]
fn a_count_is_refused_by_its_own_length() {
    assert_eq!(
        answer("combinations --range 310000 -k 155000 --count")
            .trim()
            .len(),
        93_317
    );
    run("combinations --range 34000000 -k 17000000 --count").fails(2, "ten million digits");
}

#[test]
fn subsets() {
    for (arguments, expected) in [
        ("a b c", "|a|a b|a b c|a c|b|b c|c|"),
        ("--chars aab --min 1 --max 2", "a|aa|ab|b|"),
        ("--chars aa --keep-duplicates --skip 1", "a|aa|a|"),
        ("a --format json", r#"[[],["a"]]|"#),
        ("a --min 2", ""),
        ("--range 100 --min 2 --max 4 --count", "4087875|"),
        ("--range 9000000000 --max 1 --count", "9000000001|"),
    ] {
        let printed = answer(&format!("subsets {arguments}"));
        assert_eq!(printed.replace('\n', "|"), expected, "{arguments}");
    }
    run("subsets a --min 2 --max 1").fails(2, "--min must not be above --max");
    run("subsets --range 9000000000 --count").fails(2, "ten million digits");
}

#[test]
fn a_sample_without_replacement_has_no_result_twice() {
    for (question, results) in [
        ("permutations a b c", 6),
        ("combinations -k 2 a b c d", 6),
        ("subsets a b c", 8),
    ] {
        let sample = |draws| {
            run(&format!(
                "{question} --sample {draws} --without-replacement"
            ))
        };
        let sorted = |text: String| {
            let mut lines = Vec::from_iter(text.lines().map(String::from));
            lines.sort();
            lines
        };
        assert_eq!(sorted(sample(results).answer()), sorted(answer(question)));
        sample(results + 1).fails(2, &format!("number of results, {results}"));
    }
}
