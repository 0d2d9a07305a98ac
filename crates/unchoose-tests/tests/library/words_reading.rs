use unchoose::InputFormat;
use unchoose::words::*;

use crate::forms::{forms, numbered_columns};

const BOARD: &str = "PERSLATGSINETERS";
const ROWS: &str = "PERS\nLATG\nSINE\nTERS";

fn grid(text: &str) -> Grid {
    Grid::read(text, Case::Ignored).unwrap()
}

fn boards(text: &str, format: InputFormat) -> Vec<Result<Grid, String>> {
    let entries = BoardReader::new(text.as_bytes(), Case::Ignored, format);
    entries
        .map(|entry| entry.unwrap().puzzle.map_err(|fault| fault.to_string()))
        .collect()
}

fn words(text: &str, format: InputFormat) -> Result<String, String> {
    let dictionary =
        Dictionary::read_as(text, Case::Ignored, format).map_err(|fault| fault.to_string())?;
    Ok(Vec::from_iter(dictionary.words()).join(" ").to_lowercase())
}

#[test]
fn every_shared_form_gives_the_same_grid_and_board() {
    for text in forms(BOARD)
        .into_iter()
        .chain([format!("4 4\n{ROWS}"), format!("Board 1\n{ROWS}")])
    {
        assert_eq!(Grid::read(&text, Case::Ignored), Ok(grid(ROWS)), "{text}");
        assert_eq!(boards(&text, InputFormat::Auto), [Ok(grid(ROWS))], "{text}");
    }
    let columns = numbered_columns(BOARD);
    assert!(
        Grid::read(&columns, Case::Ignored)
            .unwrap_err()
            .to_string()
            .contains("json-columns")
    );
    assert_eq!(
        Grid::read_as(&columns, Case::Ignored, InputFormat::JsonColumns),
        Ok(grid(ROWS))
    );
}

#[test]
fn a_file_of_boards_is_lines_or_rows() {
    let spaced = ROWS.replace('\n', " ");
    for (text, count) in [
        (format!("{BOARD}\n").repeat(16), 16),
        (format!("{spaced}\n").repeat(4), 4),
        (format!("4x4\n{ROWS}\n").repeat(3), 3),
        (format!("{ROWS}\n\n{BOARD}\n{}", ROWS.replace('\n', "/")), 3),
        (ROWS.replace("SINE", "SINE\n"), 1),
        (format!("Challenge 1\n{ROWS}"), 1),
        (format!("Boggle\n{ROWS}"), 1),
        (format!("1. {BOARD}\n{BOARD},3625\n{BOARD} # the best"), 3),
        (format!("board\n{BOARD}"), 1),
        (format!(",score,board\n0,3625,{BOARD}\n1,3625,{BOARD}"), 2),
    ] {
        assert_eq!(
            boards(&text, InputFormat::Auto),
            vec![Ok(grid(ROWS)); count],
            "{text}"
        );
    }
    assert_eq!(
        boards("2 3\nabc\ndef", InputFormat::Auto),
        [Ok(grid("abc/def"))]
    );
    assert_eq!(boards("abc\ndef", InputFormat::Grid), [Ok(grid("abc/def"))]);
    assert_eq!(boards(ROWS, InputFormat::Lines)[3], Ok(grid("te/rs")));
    for (text, cause) in [
        (
            &ROWS[5..],
            "a board each (--input-format lines) or the rows of one board (--input-format grid)",
        ),
        (&format!("4 4\n{}", &ROWS[5..]), "under the size 4×4"),
        (&spaced[5..], "a square number of letters"),
        (&format!("Best: {BOARD}"), "this is no board"),
        (&ROWS.replace("LATG", "LAT"), "has 3 letters"),
    ] {
        let read = boards(text, InputFormat::Auto);
        assert!(
            matches!(&read[..], [Err(fault)] if fault.contains(cause)),
            "{text} gave {read:?}"
        );
    }
}

#[test]
fn only_the_words_of_a_list_count() {
    for text in [
        "2\ntea/SM\near/MDS\tpo:noun",
        "TEA a drink\nEAR an organ",
        "tea: a drink\near: an organ",
        "tea\ta drink\near\tan organ, to hear",
        "tea 5012\near 311",
        "1. tea\n2. ear",
        "tea # a drink\near # an organ",
        "tea\n\u{feff}ear\n",
        "sep=,\ntea,,\near,,",
        ",word\n0,tea\n1,ear",
        "tea\near/MS\ntea",
        r#"{"tea": {"freq": 1}, "ear": ["an organ"]}"#,
        r#"[{"name": "tea"}, {"name": "ear"}]"#,
        "My,list\nword,count\ntea,5\near,3",
        ",0\n0,tea\n1,ear",
        "definition,Word\na drink,tea\nan organ,ear",
        r#"{"tea": 1, "ear": 1}"#,
        r#"{"name": "My list", "words": ["tea", "ear"]}"#,
        r#"{"word": {"0": "tea", "1": "ear"}, "part": {"0": "noun", "1": "noun"}}"#,
        r#"{"columns": ["part", "word"], "index": [0, 1], "data": [["noun", "tea"], ["noun", "ear"]]}"#,
        r#"[{"word": "tea", "part": "noun"}, {"word": "ear", "part": "noun"}]"#,
    ] {
        assert_eq!(
            words(text, InputFormat::Auto).as_deref(),
            Ok("ear tea"),
            "{text}"
        );
    }
    assert_eq!(
        words("word\ntea\near", InputFormat::Auto).as_deref(),
        Ok("ear tea word")
    );
    assert_eq!(
        words("cat,word,length,dog", InputFormat::Auto).as_deref(),
        Ok("cat dog length word")
    );
    assert_eq!(
        words("Find: tea, ear", InputFormat::Auto).as_deref(),
        Ok("ear find: tea")
    );
    assert_eq!(
        words(
            r#"{"2": 5, "word": "a sound, term", "ear": 1}"#,
            InputFormat::Auto
        )
        .as_deref(),
        Ok("ear word")
    );
    assert_eq!(
        words("cat, dog, sea cow", InputFormat::Auto).as_deref(),
        Ok("cat cow dog sea")
    );
}

#[test]
fn a_list_that_could_be_read_in_two_ways_is_refused_until_one_is_chosen() {
    for (text, format, all) in [
        (
            "tea a drink\near an organ",
            InputFormat::FirstWord,
            "a an drink ear organ tea",
        ),
        ("tea,noun\near,noun", InputFormat::FirstWord, "ear noun tea"),
        (
            "word,part\ntea,noun\near,verb",
            InputFormat::WordTable,
            "ear noun part tea verb word",
        ),
        (
            "tea: milk\near: eye",
            InputFormat::FirstWord,
            "ear: eye milk tea:",
        ),
        (
            r#"{"tea": ["milk"], "ear": ["eye"]}"#,
            InputFormat::FirstWord,
            "eye milk",
        ),
        ("Word\ntea\near", InputFormat::WordTable, "ear tea word"),
    ] {
        let fault = words(text, InputFormat::Auto).unwrap_err();
        assert!(
            fault.contains(&format!("(--input-format {})", format.name())),
            "{fault}"
        );
        assert_eq!(words(text, format).as_deref(), Ok("ear tea"), "{text}");
        assert_eq!(
            words(text, InputFormat::Words).as_deref(),
            Ok(all),
            "{text}"
        );
    }
}

#[test]
fn a_grid_reads_the_same_however_it_is_written() {
    for text in [
        "ÉΣß\nABC\n",
        "\u{feff}e\u{301}ςß\r\n\r\nabc\r\n",
        "Puzzle 1\nÉ σ ß\na b c",
        "Letters\né,σ,ß,\n,,,\na,b,c,",
        "Grid:\néσß\nabc",
        "é\tσ\tß\na\tb\tc",
        "éσß abc",
        "board = [['é', 'σ', 'ß'], ['a', 'b', 'c']]",
        "é σ ß / a b c",
        r#"[["\u00c9","Σ","ß"],["A","B","C"]]"#,
        "A title\n[\n\"éσß\",\n\"abc\"]",
    ] {
        assert_eq!(
            Grid::read(text, Case::Ignored),
            Ok(grid("éσß/abc")),
            "{text:?}"
        );
    }
    for signs in [
        "CAT\n***\nDOG",
        "C,A,T\n-,-,-\nD,O,G",
        "123\nCAT\nDOG",
        "1 A B\n2 C D\n3 E F",
    ] {
        assert_eq!(grid(signs).letters().count(), 9, "{signs}");
    }
    let error = |text| Grid::read(text, Case::Ignored).unwrap_err().to_string();
    assert_eq!(
        error("abc\n\nab\nabc"),
        "row 1 (line 3) has 2 letters, but row 0 has 3"
    );
    assert_eq!(
        error("a b\nc de"),
        "row 1 (line 2) has \"de\" in the place of one letter"
    );
    for faulty in [
        "ab c\nabc\nabc",
        "a bc\na b c",
        "abc\nabc\na b c",
        "a,,c\nd,e,",
        "a,b,\n,c,d",
    ] {
        assert!(
            error(faulty).contains("in the place of one letter"),
            "{faulty:?}"
        );
    }
    assert_eq!(
        Grid::read_boggle("Boggle boards", Case::Ignored),
        Err(GridError::NotSquare(12))
    );
    for board in ["qite", "QI/TE", "Qu i t e", "quite", "qui/te"] {
        assert_eq!(
            Grid::read_boggle(board, Case::Ignored),
            Ok(grid("qi/te")),
            "{board}"
        );
    }
    assert_eq!(
        Grid::read_boggle("abcde", Case::Ignored),
        Err(GridError::NotSquare(5))
    );
}

#[test]
fn a_dictionary_reads_the_same_however_it_is_written() {
    for text in [
        "été\nOat\n",
        "\u{feff}# a, b\r\nOat\r\n\r\ne\u{301}te\u{301}\r\nOAT\r\nÉTÉ",
        "Oat été",
        "['Oat', 'été']",
        r#"["Oat", "été"]"#,
    ] {
        assert_eq!(
            Vec::from_iter(Dictionary::read(text, Case::Ignored).unwrap().words()),
            ["Oat", "été"],
            "{text:?}"
        );
    }
    assert_eq!(
        Dictionary::read("oat\nOat", Case::Sensitive)
            .unwrap()
            .words()
            .len(),
        2
    );
}
