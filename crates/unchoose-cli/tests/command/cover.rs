use std::fs;

use crate::long_counts::run_in;
use crate::{Outcome, run_on};

const TEA: &str =
    "| tea\ntea 2|cake | cup\ntea  cup:red |5\ncake\ncup\ncake cup:red\ntea cake |9\n";

fn cover(flags: &str) -> Outcome {
    run_on(&format!("cover - {flags}"), TEA)
}

/// So many items with three options each: 3ⁿ solutions.
pub fn powers_of_three(items: usize) -> String {
    let names = Vec::from_iter((0..items).map(|item| format!("i{item}\n")));
    format!(
        "{}\n{}",
        names.concat().replace('\n', " "),
        names.concat().repeat(3)
    )
}

#[test]
fn each_question_has_its_formats() {
    for (flags, expected) in [
        ("", "0 1 3\n1 4\n3 4\n"),
        (
            "--limit 2 --format options",
            "tea  cup:red |5\ncake\ncake cup:red\n\ncake\ntea cake |9\n",
        ),
        ("--format json", "[[0,1,3],[1,4],[3,4]]\n"),
        ("--format jsonl --limit 1", "[0,1,3]\n"),
        ("--format json --limit 0", "[]\n"),
        ("--any --format json", "[[0,1,3]]\n"),
        ("--count", "3\n"),
        ("--count --limit 2", "2\n"),
        ("--cheapest", "5\t0 1 3\n"),
        (
            "--cheapest --format options",
            "5\ttea  cup:red |5\n\tcake\n\tcake cup:red\n",
        ),
        (
            "--cheapest --format json",
            "{\"cost\":5,\"options\":[0,1,3]}\n",
        ),
    ] {
        let outcome = cover(flags);
        assert!(outcome.err.contains("line 5: option 2 is ignored"));
        assert_eq!(outcome.answer(), expected, "{flags}");
    }
    assert!(cover("--estimate").answer().starts_with("solutions: 3"));
    assert!(cover("--stats").err.contains("solutions: 3\nnodes: 7\n"));
}

#[test]
fn no_solution_is_an_answer_with_its_reason() {
    for (text, reason) in [
        ("a b\na", "no solution: no option covers the item \"b\"\n"),
        (
            "2|a\na",
            "no solution: too few options cover the item \"a\": only 1\n",
        ),
        ("a b c\na b\nb c", "no solution\n"),
    ] {
        for flags in ["", "--any", "--cheapest"] {
            let outcome = run_on(&format!("cover - {flags}"), text);
            assert_eq!(outcome.err, reason);
            assert_eq!(outcome.answer(), "");
        }
        assert_eq!(run_on("cover - --count", text).answer(), "0\n");
    }
    assert!(
        run_on("cover -", "a b c d e f g h")
            .err
            .ends_with("3 more items lack options\n")
    );
}

#[test]
fn bad_input_and_flags_are_refused() {
    run_on("cover -", "a\n\nb").fails(2, "standard input: line 3: unknown item \"b\"");
    run_on("cover -", b"a\n\xe9").fails(2, "line 2: this is not UTF-8");
    assert_eq!(
        run_on("cover - --encoding latin1", b"\xe9\n\xe9").answer(),
        "0\n"
    );
    cover("--checkpoint x").fails(2, "--count");
    cover("--count --shard 0/2").fails(2, "--checkpoint");
    cover("--cheapest --count").fails(2, "cannot be used with");
    run_on(
        "cover - --count --memory 0 --timeout 100ms",
        powers_of_three(90),
    )
    .fails(3, "--timeout");
}

#[test]
#[ignore = "planning so large a tree is slow without a release build"]
fn shards_merge_to_a_count_of_any_size() {
    let folder = tempfile::tempdir().unwrap();
    let text = powers_of_three(90);
    fs::write(folder.path().join("p.dlx"), text).unwrap();
    let run = |arguments: &str| run_in(&folder, arguments);
    let shard = |index| {
        run(&format!(
            "cover p.dlx --count --shard {index}/2 --checkpoint {index}.ckpt"
        ))
    };
    assert_eq!(shard(0).answer(), "");
    // Checkpoints depend on this number of pieces.
    run("merge 0.ckpt").fails(1, "of 263682 pieces); missing or unfinished shards: 1 of 2");
    assert_eq!(shard(1).answer(), "");
    assert_eq!(
        run("merge .").answer(),
        "8727963568087712425891397479476727340041449\n"
    );
}
