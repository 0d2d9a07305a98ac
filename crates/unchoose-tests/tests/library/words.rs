use proptest::prelude::*;
use unchoose::words::*;
use unchoose::{Search, Square, Stop, check_undo};

use crate::seeded;

fn grid(text: &str) -> Grid {
    Grid::read(text, Case::Ignored).unwrap()
}

fn paths(trace: Trace) -> Vec<Vec<Square>> {
    check_undo(trace.clone(), 50).unwrap();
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
        let mut listed = Vec::new();
        finder.for_each(&word, |path| listed.push(path.to_vec())).unwrap();
        prop_assert_eq!(finder.find(&word).unwrap(), listed.first().cloned());
        prop_assert_eq!(finder.count(&word), Ok(found.len() as u64));
        listed.sort();
        prop_assert_eq!(&listed, &found);
        for path in found {
            prop_assert_eq!(&path.iter().map(|&Square { row, column }| &rows[row][column..=column]).collect::<String>(), &word);
            for (at, &Square { row, column }) in path.iter().enumerate().skip(1) {
                let down = row.abs_diff(path[at - 1].row);
                let across = column.abs_diff(path[at - 1].column);
                let distance = if diagonal { down.max(across) } else { down + across };
                prop_assert!(distance == 1 && !path[..at].contains(&path[at]));
            }
        }
    }

    #[test]
    fn a_dictionary_finds_what_each_word_would(rows in grids("abéя", 20), words in prop::collection::btree_set("[abéяz]{1,6}", 0..60), threads in 1..3usize) {
        let grid = grid(&rows.join("/"));
        let finder = Finder::new(&grid, Neighbours::Four);
        let dictionary = Dictionary::read(Vec::from_iter(words.iter().rev().cloned()).join("\n"), Case::Ignored).unwrap();
        let expected: Vec<&String> = words.iter().filter(|word| finder.find(word).unwrap().is_some()).collect();
        prop_assert_eq!(finder.threads(threads).words(&dictionary).unwrap(), expected);
    }

    #[test]
    fn boggle_scores_what_each_word_would(
        boards in prop::collection::vec(grids("aequt7ж", 9), 3), words in prop::collection::btree_set("([aeqtuж]|qu){1,8}", 0..150), has_rare_letters: bool,
    ) {
        let common: String = ('α'..='ω').chain('б'..='е').flat_map(|letter| [letter; 150]).collect();
        let list = Vec::from_iter(words.iter().cloned().chain(has_rare_letters.then_some(common))).join("\n");
        let dictionary = Dictionary::read(list, Case::Ignored).unwrap();
        let boggle = Boggle::new(&dictionary);
        for board in boards.iter().map(|rows| grid(&rows.join("/"))) {
            let finder = Finder::new(&board, Neighbours::Eight);
            let is_there = |word: &&str| !word.replace("qu", "-").contains('q') && finder.find(&word.replace("qu", "q")).unwrap().is_some();
            let expected: Vec<&str> = words.iter().map(String::as_str).filter(|word| word.chars().count() >= 3).filter(is_there).collect();
            prop_assert_eq!(boggle.score(&board), Ok(Score::of(&expected)));
            prop_assert_eq!(boggle.words(&board).unwrap(), expected);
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
    let a = |count| "A".repeat(count);
    let all_a = ["AAAAAA"; 6].join("/");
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
        assert_eq!(
            Search::new(finder.trace(&word))
                .max_nodes(100)
                .first(|_| ()),
            Ok(is_there.then_some(())),
            "{word}"
        );
    }
}

#[test]
fn a_very_long_word_fits_a_small_stack() {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<String> = (0..1000)
        .map(|_| (0..1000).map(|_| random.lowercase()).collect())
        .collect();
    let snake = |(at, row): (usize, &String)| {
        if at % 2 == 0 {
            row.clone()
        } else {
            row.chars().rev().collect()
        }
    };
    let word: String = rows[..100].iter().enumerate().map(snake).collect();
    let search = move || {
        let grid = grid(&rows.join("\n"));
        assert_eq!(
            Finder::new(&grid, Neighbours::Four)
                .find(&word)
                .unwrap()
                .unwrap()
                .len(),
            100_000
        );
        let dictionary = Dictionary::read(word.clone(), Case::Ignored).unwrap();
        assert_eq!(
            Finder::new(&grid, Neighbours::Four)
                .threads(1)
                .words(&dictionary)
                .unwrap(),
            [word]
        );
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(search)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn a_grid_of_one_letter_does_not_try_every_path() {
    let list: String = (1..=40)
        .map(|length| format!("{0}\n{0}b\n", "a".repeat(length)))
        .collect();
    let dictionary = Dictionary::read(list, Case::Ignored).unwrap();
    let board = grid(&["aaaaaaaa"; 8].join("/"));
    assert_eq!(
        Finder::new(&board, Neighbours::Eight)
            .words(&dictionary)
            .unwrap()
            .len(),
        40
    );
    let boggle = Boggle::new(&dictionary);
    assert_eq!(boggle.score(&board).unwrap().words, 38);
    assert!(boggle.work().kernels.iter().eq(["trie"]));
}

#[test]
fn a_search_for_a_dictionary_stops_in_the_middle_when_it_is_cancelled() {
    let grid = grid(&(["aaaaaaaa"; 6].join("/") + "/cccccccc/cccccccb"));
    let dictionary = Dictionary::read("a".repeat(30) + "b", Case::Ignored).unwrap();
    for threads in [1, 3] {
        let found = Finder::new(&grid, Neighbours::Eight)
            .threads(threads)
            .control(&crate::cancelled_soon())
            .words(&dictionary);
        assert_eq!(found, Err(Error::Stopped(Stop::Cancelled)));
    }
}

#[test]
fn a_dictionary_and_a_grid_must_agree_on_letter_case() {
    for (of_words, of_grid) in [
        (Case::Ignored, Case::Sensitive),
        (Case::Sensitive, Case::Ignored),
    ] {
        let dictionary = Dictionary::read("TEA", of_words).unwrap();
        let board = Grid::read("TE/XA", of_grid).unwrap();
        let boggle = Boggle::new(&dictionary);
        assert_eq!(
            Finder::new(&board, Neighbours::Four).words(&dictionary),
            Err(Error::CaseDiffers)
        );
        assert_eq!(boggle.words(&board), Err(Error::CaseDiffers));
        assert_eq!(boggle.score(&board), Err(Error::CaseDiffers));
        assert_eq!(boggle.score_all(&[board]), Err(Error::CaseDiffers));
    }
}
