//! What the fields take, and that a page opens with the input that it was made for.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use unchoose::animation::Page;
use unchoose::playground::{self, Input, Run};
use unchoose::{combinatorics, sudoku, words};

use super::{input, open};

/// The search of each input that a page offers.
fn runs(page: &Page) -> Vec<Run> {
    let html = page.html();
    let (_, data) = html.rsplit_once(r#"type="application/json">"#).unwrap();
    let live =
        &serde_json::from_str::<Value>(data.split_once("</script>").unwrap().0).unwrap()["live"];
    let run = |example: &Value| {
        let start = Input::default().with("problem", live["problem"].as_str().unwrap());
        let fields = example["input"].as_object().unwrap().iter();
        let input = fields.fold(start, |input, (key, text)| {
            input.with(key, text.as_str().unwrap())
        });
        playground::open(&input, None).unwrap()
    };
    live["examples"]
        .as_array()
        .unwrap()
        .iter()
        .map(run)
        .collect()
}

fn solutions(mut run: Run) -> usize {
    while !run.is_over() {
        run.advance(1000);
    }
    run.solutions()
}

#[test]
fn a_refusal_names_its_field() {
    let too_many = Vec::from_iter((0..101).map(|it| it.to_string())).join(" ");
    for (link, field, message) in [
        ("problem=chess", "problem", "expected queens, "),
        ("n=33", "n", "up to 32 rows"),
        ("n=99999999999999999999999", "n", "up to 32 rows"),
        ("n=-1", "n", "whole number"),
        ("n=4&method=magic", "method", "brute, sets or bitmask"),
        ("n=4&method=sets&mistake=mask", "mistake", "only bitmask"),
        ("n=4&place=1,2 3", "place", "a row and a column"),
        ("n=4&place=4,0", "place", "off the 4×4 board"),
        ("n=4&place=1,1&block=1,1", "block", "holds a queen"),
        (
            &format!("problem=permutations&items={too_many}"),
            "items",
            "up to 100 items",
        ),
        (
            "problem=permutations&items=a&repeat=yes&k=101",
            "k",
            "up to 100 items",
        ),
        ("problem=combinations&items=a b", "k", "number of items"),
        ("problem=subsets&items=[\"a\"", "items", "line 1"),
        ("problem=sudoku&puzzle=", "puzzle", "no puzzle"),
        ("problem=words&grid=ab/c&word=a", "grid", "has 1 letter,"),
        (
            &format!("problem=words&grid={}&word=a", "a".repeat(2501)),
            "grid",
            "2500 cells",
        ),
        (
            &format!("problem=words&grid=a&word={}", "a".repeat(2501)),
            "word",
            "2500 letters",
        ),
        ("problem=words&grid=ab&word= ", "word", "give a word"),
        (
            "problem=cover&cover=[[\"a\"],[[1,1]],[[[7,null]]]]",
            "cover",
            "unknown item",
        ),
    ] {
        let fields = Vec::from_iter(link.split('&').filter_map(|it| it.split_once('=')));
        let error = playground::open(&input(&fields), None).err().unwrap();
        assert!(
            error.field == field && error.message.contains(message),
            "{link}: {error}"
        );
    }
}

#[test]
fn input_as_people_type_it() {
    for place in ["3,3 4,1", "3,3;4,1", "(3, 3), (4, 1)", " 3 3\n4 1 "] {
        assert_eq!(
            solutions(open(&[
                ("n", " 8"),
                ("method", "Bitmask"),
                ("place", place)
            ])),
            2
        );
    }
    for items in [
        "a b c",
        "a,b,c,",
        " a ; b b ; c",
        "a\n\nb\nc",
        "['a', 'b', 'c']",
        "[1, 2, 3]",
        "{1,2,3}",
        "\"a b\" c d",
        "a，b，c",
    ] {
        assert_eq!(
            solutions(open(&[("problem", "permutations"), ("items", items)])),
            6,
            "{items}"
        );
    }
}

#[test]
fn a_page_keeps_its_selections() {
    let alike = combinatorics::permutations(["a", "a", "b, c"]);
    for selections in [
        alike.clone(),
        alike.clone().distinct(),
        alike.clone().repeating().length(2),
        alike.length(4),
    ] {
        let run = runs(&combinatorics::animate(&selections, 1000).unwrap()).remove(0);
        assert_eq!(selections.count(), solutions(run).into());
    }
    let subsets = combinatorics::subsets("abbc".chars())
        .distinct()
        .sizes(1..=2);
    let run = runs(&combinatorics::animate_subsets(&subsets, 1000).unwrap()).remove(0);
    assert_eq!(subsets.count(), solutions(run).into());
}

#[test]
fn a_page_keeps_its_pencilmarks_and_alphabets() {
    let marked = "12 1234 34 1234\n1234 1 1234 1234\n1234 1234 24 1234\n1234 1234 1234 13";
    let texts = [
        marked.into(),
        format!("1.......9.2.......{}", "123456789".repeat(79)),
        format!("{:.<256}", "0123F"),
        format!("{:.<256}", "ABP"),
        format!("{:.<36}", "1.....1"),
    ];
    let mut puzzles = Vec::from_iter(
        texts
            .iter()
            .map(|it: &String| it.parse::<sudoku::Grid>().unwrap()),
    );
    // Its text alone would be read in another alphabet.
    puzzles.push(sudoku::Grid::new(&[&[10, 11][..], &[0; 254]].concat()).unwrap());
    let runs = runs(&sudoku::animate(&puzzles, 10).unwrap());
    for (number, run) in runs.iter().enumerate() {
        let shown = run.frame(0).unwrap();
        match texts.get(number) {
            Some(text) => assert_eq!(
                Some(shown),
                open(&[("problem", "sudoku"), ("puzzle", text)]).frame(0)
            ),
            None => assert_eq!(shown.picture["candidates"][2], 0xffff ^ 0b11 << 9),
        }
    }
}

#[test]
fn a_page_keeps_its_letters() {
    for rows in [
        json!([["T", "é"], ["ß", "Ж"]]),
        json!([["/", "a"], ["#", "1"]]),
        json!([["a"], ["B"]]),
        json!([["A", "b", "C"]]),
    ] {
        let grid = words::Grid::read(&rows.to_string(), words::Case::Ignored).unwrap();
        let setup =
            runs(&words::animate(&grid, words::Neighbours::Four, &["a"], 100).unwrap())[0].setup();
        let letters = rows
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|row| row.as_array().unwrap());
        assert_eq!(
            setup.scenery,
            json!({ "letters": Vec::from_iter(letters), "width": grid.width() })
        );
    }
}

#[test]
fn a_limit_cuts_only_a_search_that_has_more_steps() {
    let four = input(&[("n", "4")]);
    let whole = super::steps(open(&[("n", "4")])).len();
    for most in 0..whole + 1 {
        let mut run = playground::open(&four, Some(most)).unwrap();
        run.advance(1000);
        // The step that says "done" is not counted.
        assert_eq!(run.is_cut(), most < whole - 1);
        assert_eq!(run.steps(), if run.is_cut() { most } else { whole });
    }
}

#[test]
fn long_searches_come_in_short_parts() {
    let deep = json!([["a"], [[0, 3000]], vec![json!([[0, null]]); 3000]]).to_string();
    for fields in [
        &[
            ("problem", "permutations"),
            ("items", "a b c d e f g h"),
            ("repeat", "yes"),
            ("mistake", "undo"),
        ][..],
        &[("problem", "cover"), ("cover", &deep)],
    ] {
        let mut run = open(fields);
        while run.steps() < 7000 {
            assert!(run.advance(1).codes.len() < 2000);
        }
        assert!(run.frame(7000).is_some_and(|it| !it.lit.is_empty()));
    }
}

#[test]
fn no_text_panics() {
    let number = "[0-4]?";
    let squares = "([0-3],[0-3] ){0,2}";
    let items = r#"[ab0 ,.é\n]{0,9}|[a ,\[\]"{}]{0,6}"#;
    let cover = r#"\[\["a","b"\],\[(\[[01],[0-2]\])?\],\[(\[\[[0-2],(null|"c")\]\],){0,3}\[\]\]\]"#;
    let forms: [(&str, &[(&str, &str)]); 7] = [
        (
            "queens",
            &[
                ("n", "[0-6]"),
                ("place", squares),
                ("block", squares),
                ("method", "brute|sets|bitmask"),
                ("mistake", "|||undo|diagonals|mask"),
            ],
        ),
        (
            "permutations",
            &[
                ("items", items),
                ("k", number),
                ("repeat", "|yes"),
                ("mistake", "|undo"),
            ],
        ),
        (
            "combinations",
            &[("items", items), ("k", number), ("repeat", "|yes")],
        ),
        (
            "subsets",
            &[("items", items), ("min", number), ("max", number)],
        ),
        (
            "sudoku",
            &[(
                "puzzle",
                r"([1-4]|\.|\.|\.|0){15,16}|(([1-4]{1,2} ){4}\n){4}",
            )],
        ),
        (
            "words",
            &[
                ("grid", "([aAß]{2}/){1,3}|[aé/ ,]{0,6}"),
                ("word", "[aAßé -]{0,3}"),
                ("moves", "|diagonal|straight"),
                ("case", "|sensitive"),
                ("mistake", "|undo"),
            ],
        ),
        ("cover", &[("cover", cover)]),
    ];
    let runner = &mut TestRunner::deterministic();
    for (problem, fields) in forms {
        let mut opened = 0;
        for _ in 0..80 {
            let mut input = input(&[("problem", problem)]);
            for (key, pattern) in fields {
                input = input.with(key, pattern.new_tree(runner).unwrap().current());
            }
            if let Ok(mut run) = playground::open(&input, Some(60)) {
                opened += 1;
                run.advance(100);
                assert!((0..=run.steps()).all(|step| run.frame(step).is_some()));
            }
        }
        assert!(opened >= 10, "{problem}: {opened}");
    }
}
