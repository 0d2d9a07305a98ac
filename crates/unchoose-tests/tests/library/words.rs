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
    fn straight_paths_are_those_of_the_plain_search(rows in grids("aaab", 9), word in "[aab]{1,6}", limit in 0..30usize) {
        let grid = grid(&rows.join("/"));
        let finder = Finder::new(&grid, Neighbours::Straight);
        let expected = Vec::from_iter(Search::new(finder.plain_trace(&word)).solutions(Trace::path));
        let is_straight = |path: &Vec<Square>| {
            path.windows(3).all(|it| it[0].row + it[2].row == 2 * it[1].row && it[0].column + it[2].column == 2 * it[1].column)
        };
        let mut bent = Search::new(Finder::new(&grid, Neighbours::Eight).plain_trace(&word[..word.len().min(3)])).solutions(Trace::path).collect::<Vec<_>>();
        bent.retain(is_straight);
        prop_assert!(expected.iter().all(is_straight) && (word.len() > 3 || bent == expected));
        prop_assert_eq!(paths(finder.trace(&word)), paths(finder.plain_trace(&word)));
        prop_assert_eq!(finder.count(&word), Ok(expected.len() as u64));
        prop_assert_eq!(finder.find(&word).unwrap(), expected.first().cloned());
        let mut listed = Vec::new();
        let outcome = finder.max_solutions(limit as u64).for_each(&word, |path| listed.push(path.to_vec()));
        prop_assert_eq!(&listed[..], &expected[..limit.min(expected.len())]);
        prop_assert_eq!(outcome.is_ok(), expected.len() < limit);
    }

    #[test]
    fn a_dictionary_gives_the_first_path_of_each_word(
        rows in grids("abeя", 20), words in prop::collection::btree_set("([abeяz]|b\u{301}|a\u{20d7}){1,5}", 0..60),
        neighbours in prop::sample::select(vec![Neighbours::Eight, Neighbours::Straight]), threads in 1..4usize,
    ) {
        let grid = grid(&rows.join("/").replace('e', "b\u{301}"));
        let finder = Finder::new(&grid, neighbours).threads(threads);
        let dictionary = Dictionary::read(Vec::from_iter(words).join("\n"), Case::Ignored).unwrap();
        let first_path = |word| Some((word, Search::new(finder.plain_trace(word)).first(Trace::path).unwrap()?));
        let expected = Vec::from_iter(dictionary.words().filter_map(first_path));
        prop_assert_eq!(&finder.paths(&dictionary).unwrap(), &expected);
        prop_assert!(finder.words(&dictionary).unwrap().iter().eq(expected.iter().map(|(word, _)| word)));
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
        min_length in 1..6usize,
    ) {
        let common: String = ('α'..='ω').chain('б'..='е').flat_map(|letter| [letter; 150]).collect();
        let list = Vec::from_iter(words.iter().cloned().chain(has_rare_letters.then_some(common))).join("\n");
        let dictionary = Dictionary::read(list, Case::Ignored).unwrap();
        let boggle = Boggle::new(&dictionary).min_length(min_length);
        for board in boards.iter().map(|rows| grid(&rows.join("/"))) {
            let finder = Finder::new(&board, Neighbours::Eight);
            let is_there = |word: &&str| !word.replace("qu", "-").contains('q') && finder.find(&word.replace("qu", "q")).unwrap().is_some();
            let expected: Vec<&str> = words.iter().map(String::as_str).filter(|word| word.chars().count() >= min_length).filter(is_there).collect();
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

#[test]
fn a_straight_word_may_overlap_itself() {
    let grid = grid(&vec!["a".repeat(400); 400].join("\n"));
    let finder = Finder::new(&grid, Neighbours::Straight);
    assert_eq!(
        finder.count(&"a".repeat(201)),
        Ok(4 * 200 * 400 + 4 * 200 * 200)
    );
    let list: String = (1..=500).map(|len| "a".repeat(len) + "\n").collect();
    let dictionary = Dictionary::read(list, Case::Ignored).unwrap();
    assert_eq!(finder.words(&dictionary).unwrap().len(), 400);
}

#[test]
fn letter_case_follows_unicode_s_folding() {
    for (cell, letter, are_equal) in [
        ("ı", "i", false),
        ("ı", "I", false),
        ("İ", "i", false),
        ("İ", "I\u{307}", true),
        ("ς", "Σ", true),
        ("ẞ", "ß", true),
        ("ß", "s", false),
        ("ſ", "S", true),
        ("ᾼ", "ᾳ", true),
    ] {
        let grid = grid(cell);
        let count = Finder::new(&grid, Neighbours::Four).count(letter);
        assert_eq!(count, Ok(are_equal.into()), "{cell} and {letter}");
    }
}

#[test]
fn a_tile_of_two_letters_is_one_cell_however_it_is_written() {
    let dictionary = Dictionary::read("the then ten he there quit", Case::Ignored).unwrap();
    let boggle = Boggle::new(&dictionary);
    for text in [
        "ThEXX/NErXX/XXQuI/XXTIn",
        "ThEXXNErXXXXQuIXXTIn",
        "ThEXX NErXX XXQuI XXTIn",
        "ThEXX\nNErXX\nXXQuI\nXXTIn",
        "My board\n\nTh E X X\nN Er X X\nX X Qu I\nX X T In",
        "4 4\nTh E X X\nN Er X X\nX X Qu I\nX X T In",
        "th e x x/n er x x/x x qu i/x x t in",
        "TH,E,X,X\nN,ER,X,X\nX,X,QU,I\nX,X,T,IN",
        "Th E X X N Er X X X X Qu I X X T In",
        r#"[["th","e","x","x"],["n","er","x","x"],["x","x","qu","i"],["x","x","t","in"]]"#,
    ] {
        let board =
            Grid::read_boggle(text, Case::Ignored).unwrap_or_else(|it| panic!("{text}: {it}"));
        let letters = Vec::from_iter(board.letters()).join(" ");
        assert_eq!(letters, "th e x x n er x x x x q i x x t in", "{text}");
        let words = ["quit", "the", "then", "there"];
        assert_eq!(boggle.words(&board).unwrap(), words);
        assert_eq!(boggle.score(&board), Ok(Score::of(&words)));
        let twice = format!("{text}\n\n{text}");
        let reader = BoardReader::new(twice.as_bytes(), Case::Ignored, Default::default());
        let read = Vec::from_iter(reader.map(|entry| entry.unwrap().puzzle));
        assert_eq!(read, [Ok(board.clone()), Ok(board)], "{text}");
    }
}

#[test]
fn a_marked_grid_keeps_its_columns_and_its_text() {
    let grid = grid("日ß\u{7}/ıbc");
    let path = [(0, 0), (0, 1), (0, 2), (1, 0), (7, 7)].map(Square::from);
    assert_eq!(grid.marked([path], false), "日 ß  \u{fffd}\nı  ·  ·");
    assert!(grid.marked([path], true).ends_with("\u{1b}[2mC\u{1b}[0m"));
}

#[test]
fn a_straight_phrase_is_printed_without_its_gaps() {
    let printed = grid("ICECREAM/TSHIRTXX");
    let finder = Finder::new(&printed, Neighbours::Straight);
    assert_eq!(finder.find("ice cream"), finder.find("icecream"));
    assert_eq!(["T-shirt", "-"].map(|it| finder.count(it)), [Ok(1), Ok(0)]);
    let list = "ice cream\nice-cream\nt shirt\nhot dog\n";
    let list = Dictionary::read_as(list, Case::Ignored, unchoose::InputFormat::Phrases).unwrap();
    let found = finder.words(&list).unwrap();
    assert_eq!(found, ["ice cream", "ice-cream", "t shirt"]);

    let with_hyphen = grid("ab-c");
    let finder = Finder::new(&with_hyphen, Neighbours::Straight);
    assert_eq!(["b-c", "a-b"].map(|it| finder.count(it)), [Ok(1), Ok(0)]);
}

#[test]
fn a_tile_in_every_row_is_no_column() {
    let with_gap = "Th,E,X,X\nN,Er,X,X\n\nX,X,Qu,I\nX,X,T,In".as_bytes();
    let boards = BoardReader::new(with_gap, Case::Ignored, Default::default());
    assert!(boards.map(|it| it.unwrap().puzzle.unwrap().width()).eq([4]));
    for (text, width) in [("ThEA/NErB/CInD/HeFG", 3), ("Then/Here", 4), ("He/In", 2)] {
        let board = Grid::read_boggle(text, Case::Ignored).unwrap();
        assert_eq!(board.width(), width, "{text}");
    }
}
