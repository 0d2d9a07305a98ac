use proptest::prelude::*;
use unchoose::words::*;
use unchoose::{Control, Search};

use crate::seeded;

fn grid(text: &str) -> Grid {
    Grid::read(text, Case::Ignored).unwrap()
}

fn paths(trace: Trace) -> Vec<Vec<(usize, usize)>> {
    let mut paths = Vec::from_iter(Search::new(trace).solutions(Trace::path));
    paths.sort();
    paths
}

fn grids(letters: &'static str, most: usize) -> impl Strategy<Value = Vec<String>> {
    let row = move |width| prop::string::string_regex(&format!("[{letters}]{{{width}}}")).unwrap();
    (1..=most).prop_flat_map(move |width| prop::collection::vec(row(width), 1..=most))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_pruning_changes_the_paths(rows in grids("aabc", 4), word in "[abc]{1,7}", diagonal: bool) {
        let grid = grid(&rows.join("/"));
        let finder = Finder::new(&grid, if diagonal { Neighbours::Eight } else { Neighbours::Four });
        let found = paths(finder.trace(&word));
        prop_assert_eq!(&found, &paths(finder.plain_trace(&word)));
        for path in found {
            prop_assert_eq!(&path.iter().map(|&(row, column)| &rows[row][column..=column]).collect::<String>(), &word);
            for (at, &(row, column)) in path.iter().enumerate().skip(1) {
                let (down, across) = (row.abs_diff(path[at - 1].0), column.abs_diff(path[at - 1].1));
                let distance = if diagonal { down.max(across) } else { down + across };
                prop_assert!(distance == 1 && !path[..at].contains(&(row, column)));
            }
        }
    }

    #[test]
    fn a_dictionary_finds_what_each_word_would(rows in grids("abéя", 20), words in prop::collection::btree_set("[abéяz]{1,6}", 0..60), threads in 1..3usize) {
        let grid = grid(&rows.join("/"));
        let finder = Finder::new(&grid, Neighbours::Four);
        let dictionary = Dictionary::read(Vec::from_iter(words.iter().rev().cloned()).join("\n"), Case::Ignored).unwrap();
        let expected: Vec<&String> = words.iter().filter(|word| finder.find(word).is_some()).collect();
        prop_assert_eq!(dictionary.find_in(&grid, Neighbours::Four, threads, &Control::new()).unwrap(), expected);
    }

    #[test]
    fn boggle_scores_what_each_word_would(
        boards in prop::collection::vec(grids("aequt7ж", 9), 3), words in prop::collection::btree_set("([aeqtuж]|qu){1,8}", 0..150), has_rare_letters: bool,
    ) {
        let common: String = ('α'..='ω').chain('б'..='е').flat_map(|letter| [letter; 150]).collect();
        let list = Vec::from_iter(words.iter().cloned().chain(has_rare_letters.then_some(common))).join("\n");
        let dictionary = Dictionary::read(list, Case::Ignored).unwrap();
        let boggle = Boggle::new(&dictionary);
        let mut scorer = boggle.scorer();
        for board in boards.iter().map(|rows| grid(&rows.join("/"))) {
            let finder = Finder::new(&board, Neighbours::Eight);
            let is_there = |word: &&str| !word.replace("qu", "-").contains('q') && finder.find(&word.replace("qu", "q")).is_some();
            let expected: Vec<&str> = words.iter().map(String::as_str).filter(|word| word.chars().count() >= 3).filter(is_there).collect();
            prop_assert_eq!(scorer.score(&board, &Control::new()), Ok(Score::of(&expected)));
            prop_assert_eq!(boggle.words(&board, &Control::new()).unwrap(), expected);
        }
    }

    #[test]
    fn any_text_gives_a_grid_or_an_error(text in r#"([abQß/ ,\n\t\[\]"\\]|\u{301}|qu){0,16}"#) {
        for grid in [Grid::read(&text, Case::Ignored), Grid::read_boggle(&text, Case::Sensitive)].into_iter().flatten() {
            prop_assert!(grid.height() > 0 && grid.letters().count() == grid.width() * grid.height());
        }
    }
}

#[test]
fn known_cases_take_few_nodes() {
    let (a, all_a) = (|count| "A".repeat(count), ["AAAAAA"; 6].join("/"));
    let two_b = ["AAAAAA"; 4].join("/") + "/AAAAAB/AAAABA";
    for (rows, word, is_there) in [
        ("ABCE/SFCS/ADEE", "ABCCED".into(), true),
        ("ABCE/SFCS/ADEE", "SEE".into(), true),
        ("ABCE/SFCS/ADEE", "ABCB".into(), false),
        ("A", a(1), true),
        ("A", a(2), false),
        ("LLABLD/GABALL/ABCBJA/LEDHIL", "GABALJIHDCBA".into(), true),
        (&all_a, a(37), false),
        (&all_a, a(14) + "B", false),
        (&all_a, a(12) + "BAA", false),
        (&two_b, a(13) + "BB", false),
        (&two_b, a(7) + "BB" + &a(6), false),
        (&two_b, a(20) + "B", true),
    ] {
        let grid = grid(rows);
        let finder = Finder::new(&grid, Neighbours::Four);
        assert_eq!(Search::new(finder.trace(&word)).max_nodes(100).first(|_| ()), Ok(is_there.then_some(())), "{word}");
    }
}

#[test]
fn a_very_long_word_fits_a_small_stack() {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<String> = (0..1000).map(|_| (0..1000).map(|_| random.lowercase()).collect()).collect();
    let snake = |(at, row): (usize, &String)| if at % 2 == 0 { row.clone() } else { row.chars().rev().collect() };
    let word: String = rows[..100].iter().enumerate().map(snake).collect();
    let search = move || {
        let grid = grid(&rows.join("\n"));
        assert_eq!(Finder::new(&grid, Neighbours::Four).find(&word).unwrap().len(), 100_000);
        let dictionary = Dictionary::read(word.clone(), Case::Ignored).unwrap();
        assert_eq!(dictionary.find_in(&grid, Neighbours::Four, 1, &Control::new()).unwrap(), [word]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn a_grid_of_one_letter_does_not_try_every_path() {
    let list: String = (1..=40).map(|length| format!("{0}\n{0}b\n", "a".repeat(length))).collect();
    let (dictionary, board) = (Dictionary::read(list, Case::Ignored).unwrap(), grid(&["aaaaaaaa"; 8].join("/")));
    assert_eq!(dictionary.find_in(&board, Neighbours::Eight, 1, &Control::new()).unwrap().len(), 40);
    assert_eq!(Boggle::new(&dictionary).scorer().score(&board, &Control::new()).unwrap().words, 38);
}

#[test]
fn a_hunt_for_a_dictionary_stops_in_the_middle_when_it_is_cancelled() {
    let grid = grid(&(["aaaaaaaa"; 6].join("/") + "/cccccccc/cccccccb"));
    let dictionary = Dictionary::read("a".repeat(30) + "b", Case::Ignored).unwrap();
    for threads in [1, 3] {
        let found = dictionary.find_in(&grid, Neighbours::Eight, threads, &crate::cancelled_soon());
        assert_eq!(found, Err(unchoose::Stop::Cancelled));
    }
}
