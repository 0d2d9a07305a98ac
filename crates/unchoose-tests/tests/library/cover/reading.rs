use proptest::prelude::*;
use unchoose::cover::{Solver, read};

/// The solutions, and the least cost.
fn answers(text: &str) -> (Vec<Vec<usize>>, Option<u128>) {
    let solver = super::solver(text);
    (
        super::listed(&solver).0,
        solver.cheapest().so_far().map(|best| best.cost),
    )
}

#[test]
fn a_file_as_people_save_it_means_the_same() {
    let clean = "a 1:2|b | x\na x:red |2 |3\nb x:red\nb x:blue\nx\nb |1";
    let expected = (vec![vec![0, 1, 4], vec![0, 1], vec![0, 4]], Some(5));
    let rows = |separator| clean.replace(' ', separator);
    for text in [
        clean.into(),
        format!(
            "\u{feff}\n| title\n/ more\n# and more\n{clean}\n| 5 a\n|5 are left\n// end\n#end\n"
        ),
        clean.replace('\n', " \r\n\r\n  "),
        clean.replace('\n', "\r"),
        clean.replace("| x", "|x"),
        rows("\t"),
        rows("\u{a0}"),
        rows(", "),
        format!(",,,\n{}\n,,,", rows(",").replace('\n', ",,\n")),
        format!("sep=;\n{}", rows(" ;")),
    ] {
        assert_eq!(answers(&text), expected, "{text:?}");
    }
}

#[test]
fn names_may_look_like_separators_and_comments() {
    for (text, solutions) in [
        ("0,0 0,1\n0,0\n0,1\n0,1 0,0", vec![vec![0, 1], vec![2]]),
        ("#a /b\n#a\n/b\n// c\n# d", vec![vec![0, 1]]),
        ("a #\n# a", vec![vec![0]]),
        ("a|x\na x", vec![vec![0]]),
        ("a A\nA\na", vec![vec![0, 1]]),
        ("0:99999999999|a\na", vec![vec![0], vec![]]),
        ("99999999999|a\na", vec![]),
    ] {
        assert_eq!(answers(text).0, solutions, "{text:?}");
    }
}

#[test]
fn a_fault_has_its_line_and_cause() {
    for (text, line, cause) in [
        ("| only a comment", 1, "no line that names the items"),
        (
            "\na b\n\na c",
            4,
            "unknown item \"c\"; line 2 names the items",
        ),
        ("2|a\na 2", 2, "unknown item \"2\"; line 1 names"),
        ("a\n|5 a", 2, "a cost goes after"),
        ("a b|2", 1, "bounds go before the name"),
        ("#a\n#b", 2, "unknown item \"#b\""),
        ("a b\na b|5", 2, "a cost needs a blank"),
        ("a | x\na x:red,", 2, "only blanks separate"),
        ("a b\nA", 2, "line 1 has \"a\", and letter case counts"),
        ("My puzzle\na b\na b", 2, "start a title with a bar"),
        ("a b\nb a b", 2, "\"b\" is twice in this option"),
        ("a | x\na x x:1", 2, "\"x\" is twice in this option"),
        ("a b | a", 1, "\"a\" is declared twice"),
        ("a | x | y", 1, "a second bar"),
        ("a\na:red", 2, "\"a\" is a primary item"),
        ("a | x\na x:", 2, "a colour looks like"),
        ("a | x:red", 1, "a name can't have a colon"),
        ("3:2|a", 1, "the wrong way round"),
        ("0|a", 1, "upper bound of \"a\" is 0"),
        ("1:|a", 1, "no whole number"),
        ("-1|a", 1, "no whole number"),
        ("2| a", 1, "without a blank"),
        ("a | 2|x", 1, "only primary items take bounds"),
        ("a\na |18446744073709551616", 2, "the cost overflows"),
        ("a\na |18446744073709551615 |1", 2, "the cost overflows"),
        ("a\na |-1", 2, "is no cost"),
        ("a\na |1.5", 2, "is no cost"),
        ("a\na | 5", 2, "is no cost"),
        ("a | x\na x:red|5", 2, "a cost needs a blank"),
    ] {
        let error = read(text).unwrap_err();
        assert!(
            error.line == line && error.cause.contains(cause),
            "{text:?}: {error}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn no_text_causes_a_panic(text in "[ab12é :|,#/\n]{0,24}") {
        if let Ok(file) = read(&text) {
            prop_assert_eq!(file.options().len(), file.cover().options());
            prop_assert!(Solver::new(file.cover()).threads(1).count().is_ok());
        }
    }
}
