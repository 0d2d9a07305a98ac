import copy
import dataclasses
import io
import itertools
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from unchoose import cover, queens, sudoku, words

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
DIGITS = np.array([int(it) for it in PUZZLE.replace(".", "0")]).reshape(9, 9)
LINES = [PUZZLE[start : start + 9] for start in range(0, 81, 9)]
GRID = ["ABCE", "SFCS", "ADEE"]
SQUARES = st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5)), max_size=3)


def drawn(svg, tag):
    return [
        it.attrib | {"text": it.text} for it in ElementTree.fromstring(svg).iter() if it.tag.endswith(tag)
    ]


@given(SQUARES, SQUARES)
def test_queens_agree_with_trying_every_order(placed, blocked):
    blocked -= placed
    expected = [
        columns
        for columns in itertools.permutations(range(6))
        if len({r + c for r, c in enumerate(columns)}) == len({r - c for r, c in enumerate(columns)}) == 6
        and placed <= set(enumerate(columns))
        and not blocked & set(enumerate(columns))
    ]
    board = queens.Board(6, placed, blocked)
    assert list(queens.solutions(board)) == expected
    assert [it.columns for it in queens.solve(6, placed=placed, blocked=blocked)] == expected
    assert queens.count(board) == len(expected)
    assert queens.find(board) in (expected or [None])


def test_queens_of_known_boards():
    assert queens.count(14) == 365_596
    assert queens.count(np.int64(8), unique=True) == 12
    assert queens.count(".Q..\n....\n....\nX...") == 1
    assert len(queens.solve(20, limit=2)) == 2
    assert len(set(queens.find(100_000))) == 100_000


def test_boards_show_as_pictures():
    def marks(thing, name):
        return [(int(it["y"]), int(it["x"])) for it in drawn(thing._repr_svg_(), "use") if it["href"] == name]

    board = queens.Board(4, placed=[(0, 1)], blocked=[(3, 3)])
    assert (marks(board, "#queen"), marks(board, "#blocked")) == ([(0, 1)], [(3, 3)])
    assert marks(queens.solve(board)[0], "#queen") == [(0, 1), (1, 3), (2, 0), (3, 2)]
    assert len(marks(queens.solve(6), "#queen")) == 24


@pytest.mark.parametrize(
    "puzzle",
    [
        PUZZLE,
        "A title\n" + "\r\n".join(" ".join(line) for line in LINES),
        LINES,
        [" ".join(line) + "\n" for line in LINES],
        list(PUZZLE),
        [list(line) for line in LINES],
        [[int(it) if it != "." else None for it in line] for line in LINES],
        [[it.strip(".") for it in line] for line in LINES],
        DIGITS,
        DIGITS.ravel(),
        DIGITS.tolist(),
        list(DIGITS),
        DIGITS.astype("uint8").T.copy().T,
        np.where(DIGITS, DIGITS, np.nan),
        np.array([list(line) for line in LINES]),
    ],
)
def test_every_form_of_a_sudoku_has_the_same_answer(puzzle):
    for result in (sudoku.solve(puzzle), sudoku.solve_all([puzzle])[0]):
        assert (result.status, str(result.solution)) == ("unique", SOLUTION)
        assert result.solution[0] == [5, 3, 4, 6, 7, 8, 9, 1, 2]


@pytest.mark.parametrize(
    "many",
    [
        lambda all: all,
        lambda all: iter(all),
        lambda all: [f"{all[0]}\n", *all[1:]],
        lambda all: [f"{line}\n" for line in ["puzzle", "", *all]],
        lambda all: "\n".join(["puzzle", *all]),
        lambda all: io.StringIO("\n\n".join(all)),
        lambda all: np.array(all),
        lambda all: [[*sudoku.read(it)] for it in all],
        lambda all: np.array([sudoku.read(it) for it in all]),
        lambda all: np.array([sudoku.read(it) for it in all]).reshape(-1, 81),
    ],
)
def test_many_sudokus_at_once(many):
    results = sudoku.solve_all(many([PUZZLE, "." * 81, "11" + "." * 79]))
    assert [it.status for it in results] == ["unique", "multiple", "none"]
    assert [bool(it) for it in results[1:]] == [True, False]
    assert "1" in results[-1].clash


def test_sudokus_are_made_counted_and_listed():
    puzzles = sudoku.generate(3, side=6, seed=1)
    assert puzzles == sudoku.generate(3, side=6, seed=1, threads=1)
    assert [sudoku.count(it) for it in puzzles] == [1, 1, 1]
    assert len({str(it) for it in sudoku.solutions([[0] * 4] * 4)}) == 288


def test_a_grid_follows_its_rows():
    grid = sudoku.read(PUZZLE)
    assert pickle.loads(pickle.dumps(grid)) == copy.deepcopy(grid) == grid
    assert dataclasses.asdict(sudoku.solve(grid))["solution"][0][2] == 4
    grid[0][2] = 1
    assert str(grid).startswith("531")
    assert sudoku.solve(grid).status == "none"


def test_a_copy_of_a_grid_keeps_its_pencilmarks():
    marks = "".join(
        "123456789" if given == "." else "." * (int(given) - 1) + given + "." * (9 - int(given))
        for given in PUZZLE
    )
    # The third cell is a 4, which these marks rule out.
    grid = sudoku.read(marks[:18] + "12......." + marks[27:])
    copies = [grid, sudoku.read(grid), copy.deepcopy(grid), pickle.loads(pickle.dumps(grid))]
    assert [sudoku.solve(it).status for it in copies] == ["none"] * 4


def test_a_sudokus_picture_tells_givens_from_the_rest():
    cells = drawn(sudoku.solve(PUZZLE).solution._repr_svg_(), "text")
    assert "".join(it["text"] for it in cells) == SOLUTION
    assert "".join(it["text"] if "font-weight" in it else "." for it in cells) == PUZZLE


@pytest.mark.parametrize(
    "grid", [GRID, "/".join(GRID), [list(it) for it in GRID], np.array(list(map(list, GRID)))]
)
def test_words_are_traced(grid):
    assert words.find(grid, "abcced") == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1)]
    assert words.find(grid, "abcced", case_sensitive=True) is None
    assert words.find(grid, "ABCB") is None
    assert list(words.paths(grid, "AFE", moves="straight")) == [[(0, 0), (1, 1), (2, 2)]]
    assert words.count(grid, "SE", moves="diagonal") == 3
    assert list(words.find_all(grid, ["See", "sea", "word"])) == ["See"]


def test_no_row_of_a_list_is_taken_for_a_heading():
    assert words.find([["1", "2", "3"], ["#", " ", "/"]], "1# /") == [(0, 0), (1, 0), (1, 1), (1, 2)]
    assert list(words.find_all(["wo", "dr"], ["word"])) == ["word"]


@given(st.lists(st.frozensets(st.sampled_from([1, "a", None, (2, 3)]), min_size=1), max_size=7), st.data())
def test_covers_agree_with_trying_every_subset(options, data):
    costs = [data.draw(st.integers(0, 9)) for _ in options]
    items = frozenset().union(*options)
    subsets = (it for size in range(8) for it in itertools.combinations(range(len(options)), size))
    expected = [
        list(chosen)
        for chosen in subsets
        if sum(len(options[it]) for it in chosen)
        == len(items)
        == len({x for it in chosen for x in options[it]})
    ]
    problem = cover(options, costs=costs)
    assert sorted(problem) == sorted(expected)
    assert problem.count() == len(expected)
    assert problem.find() in (expected or [None])
    best = problem.cheapest()
    assert (best and best.cost) == min((sum(costs[it] for it in chosen) for chosen in expected), default=None)


def test_a_file_is_given_by_its_path_or_open(tmp_path):
    file = tmp_path / "saved.txt"
    for text, answer in {
        "\n".join(LINES): lambda it: (
            sudoku.solve(it).status == sudoku.solve_all([file])[0].status == "unique"
        ),
        ".Q..\n....\n....\n....": lambda it: queens.Board.read(it).placed == ((0, 1),),
        "\n".join(GRID): lambda it: words.count(it, "SEE") == 1,
        "see\nsea": lambda it: list(words.find_all(GRID, it)) == ["see"],
        "a b\na\nb": lambda it: cover(it).count() == 1,
    }.items():
        file.write_text(text, encoding="utf-8-sig", newline="\r\n")
        with file.open(encoding="utf-8") as opened:
            assert answer(file) and answer(opened)
        with pytest.raises(ValueError, match="Path"):
            answer("saved.txt")


def test_covers_with_names_bounds_and_colours():
    assert list(cover({"A": "ab", "B": "c", "C": "bc"})) == [["A", "B"]]
    assert cover(["a", "a", "a"], primary={"a": (1, 2)}).count() == 6
    assert cover(["a"], primary="ab").count() == 0
    coloured = [{"p": None, "x": "red"}, {"q": None, "x": "red"}, {"q": None, "x": "blue"}]
    assert list(cover(coloured, secondary="x")) == [[0, 1]]
    assert list(cover("a b\na\nb\na b")) == [[0, 1], [2]]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: queens.count(33), ValueError, "32"),
        (lambda: queens.count(-1), ValueError, "at least 0"),
        (lambda: queens.count(8.0), TypeError, "whole number"),
        (lambda: queens.solve(16), ValueError, "solutions"),
        (lambda: queens.count(8, placed=[(8, 0)]), ValueError, "off the 8×8 board"),
        (lambda: queens.count(8, placed=(1, 2)), TypeError, "pairs"),
        (lambda: queens.count(8, blocked=[(0, 0)], unique=True), ValueError, "empty board"),
        (lambda: list(queens.solutions(500)), ValueError, "128"),
        (lambda: queens.count(8, timeout=float("nan")), ValueError, "timeout"),
        (lambda: queens.count(8, progress="yes"), TypeError, "progress"),
        (lambda: sudoku.solve(PUZZLE[1:]), ValueError, "80"),
        (lambda: sudoku.solve(None), TypeError, "NoneType"),
        (lambda: sudoku.solve([[1, 2, 3, 4]] * 3 + [[1]]), ValueError, "row 3"),
        (lambda: sudoku.solve(DIGITS + 256), ValueError, "261"),
        (lambda: sudoku.solve(DIGITS * 1.5), ValueError, "7.5"),
        (lambda: sudoku.solve([PUZZLE, PUZZLE]), ValueError, "second puzzle"),
        (lambda: sudoku.solve_all([PUZZLE, PUZZLE[1:]]), ValueError, "puzzle 1: "),
        (lambda: sudoku.solve_all(np.array([DIGITS, DIGITS + 256])), ValueError, "puzzle 1: "),
        (lambda: sudoku.solve_all(DIGITS), ValueError, "9 cells"),
        (lambda: sudoku.generate(1, side=5), ValueError, "5"),
        (lambda: words.find(["ab", "c"], "a"), ValueError, "row 1"),
        (lambda: words.find([[1]], "a"), TypeError, "str"),
        (lambda: words.find(GRID, "a", moves="up"), ValueError, "diagonal"),
        (lambda: cover([[1, 1]]), ValueError, "option 0: the item 1 is twice"),
        (lambda: cover({"A": ["x"]}, primary=["y"]), ValueError, "option 'A': unknown item 'x'"),
        (lambda: cover([[[1]]]), TypeError, "unhashable"),
        (lambda: cover([[1]], costs=[1, 2]), ValueError, "costs"),
        (lambda: cover([[1]], costs=[0.5]), TypeError, "whole number"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
