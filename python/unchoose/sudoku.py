"""Sudoku, of 4×4 to 25×25.

A puzzle is a text in any form that the command reads, a `Path` or an open file, or its cells: as rows, as one
list, or as a NumPy array. An empty cell is 0, `None`, NaN, `""` or `"."`. `threads`, `timeout` and `progress`
are as everywhere in `unchoose`.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, overload

from . import _native
from ._arguments import Progress, options, seed_or_any, whole
from ._puzzles import Puzzle, lines_of, written
from ._texts import Text, text_of

__all__ = ["Grid", "Result", "Results", "count", "generate", "read", "solutions", "solve", "solve_all"]


class Grid(list[list[int]]):
    """Rows of digits, with 0 for an empty cell. `str` gives it as one line, and Jupyter as a picture."""

    def __init__(self, rows: Iterable[list[int]]) -> None:
        super().__init__(rows)
        self._grid: _native.Sudoku | None = None
        self._puzzle: _native.Sudoku | None = None
        # What it was read from. Only that has its pencilmarks.
        self._text: str | None = None

    @classmethod
    def _of(cls, grid: _native.Sudoku, puzzle: _native.Sudoku | None = None) -> "Grid":
        digits = grid.digits()
        side = math.isqrt(len(digits))
        rows = cls(list(digits[start : start + side]) for start in range(0, len(digits), side))
        rows._grid = grid
        rows._puzzle = puzzle
        return rows

    def _current(self) -> _native.Sudoku:
        """The grid as it was read, with its alphabet and pencilmarks, unless the rows have been changed."""
        digits = written(self)
        return self._grid if self._grid and digits == self._grid.digits() else _native.Sudoku(digits)

    def _as_text(self) -> str:
        return self._text if self._text and self._current() is self._grid else str(self)

    def __str__(self) -> str:
        return self._current().text()

    def __reduce__(self) -> tuple[object, ...]:
        return read, (self._as_text(),)

    def _repr_svg_(self) -> str:
        grid = self._current()
        return grid.svg(self._puzzle or grid)


@dataclass(frozen=True)
class Result:
    """What a puzzle turns out to have. In Jupyter it shows its solution.

    `status` is `"unique"`, `"multiple"` (and `solution` is one of them), or `"none"`. `clash` names two
    given digits that already break the rules, if any do.
    """

    status: Literal["unique", "multiple", "none"]
    solution: Grid | None
    clash: str | None = None

    def __bool__(self) -> bool:
        return self.solution is not None

    def _repr_html_(self) -> str | None:
        if self.solution is None:
            return None
        caption = "The only solution" if self.status == "unique" else "One of several solutions"
        return f"{self.solution._repr_svg_()}<p>{caption}</p>"


class Results(Sequence[Result]):
    """The `Result` of each puzzle, in order."""

    def __init__(self, answers: _native.Answers) -> None:
        self._answers = answers

    def __len__(self) -> int:
        return len(self._answers)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        numbers = range(len(self))
        if isinstance(index, slice):
            return [self[number] for number in numbers[index]]
        if not -len(self) <= index < len(self):
            raise IndexError("there is no puzzle with this index")
        puzzle, status, solution = self._answers.get(numbers[index])
        if solution is None:
            return Result(status, None, puzzle.clash())
        return Result(status, Grid._of(solution, puzzle))

    def __repr__(self) -> str:
        return f"<Results of {len(self):,} puzzles>"


def _grid(puzzle: Puzzle) -> _native.Sudoku:
    return puzzle._current() if isinstance(puzzle, Grid) else _native.Sudoku(written(puzzle))


def _numbered_grid(number: int, puzzle: Puzzle) -> _native.Sudoku:
    try:
        return _grid(puzzle)
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"puzzle {number}: {error}") from None


def _is_a_line(value: object) -> bool:
    return isinstance(value, str) and value.endswith("\n") and value.count("\n") == 1


def read(puzzle: Puzzle) -> Grid:
    """Return a puzzle as a `Grid`.

    >>> read("1.....2..3.....4")[0]
    [1, 0, 0, 0]
    """
    given = puzzle._as_text() if isinstance(puzzle, Grid) else written(puzzle)
    grid = Grid._of(_native.Sudoku(given))
    grid._text = given if isinstance(given, str) else None
    return grid


def solve(puzzle: Puzzle, *, threads: int | None = None, timeout: float | None = None) -> Result:
    """Solve a puzzle, and prove whether its solution is the only one.

    >>> result = solve("1.....2..3.....4")
    >>> result.status, str(result.solution)
    ('unique', '1243342143122134')
    """
    return Results(_native.Answers.of_each([_grid(puzzle)], options(threads, timeout, None)))[0]


def solve_all(
    puzzles: Text | Iterable[Puzzle],
    *,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> Results:
    """Solve many puzzles, far faster than one at a time.

    They are a list, an array with one more axis, or a file: open, its `Path`, its lines or its text.
    """
    settings = options(threads, timeout, progress)
    many: Any = puzzles.to_numpy() if hasattr(puzzles, "to_numpy") else puzzles
    if isinstance(many, list) and many and _is_a_line(many[0]):
        many = "\n".join(str.rstrip(line, "\r\n") for line in many)
    text = text_of(many)
    lines = lines_of(many) if text is None else text.encode(errors="replace")
    if lines is not None:
        return Results(_native.Answers.of_text(lines, settings))
    listed = list(many)
    answers = _native.Answers.of_plain(listed, settings)
    if answers is None:
        answers = _native.Answers.of_each(list(map(_numbered_grid, range(len(listed)), listed)), settings)
    return Results(answers)


def count(
    puzzle: Puzzle, *, threads: int | None = None, timeout: float | None = None, progress: Progress = None
) -> int:
    """Return the number of a puzzle's solutions.

    >>> count("." * 16)
    288
    """
    return _grid(puzzle).count(options(threads, timeout, progress))


def solutions(
    puzzle: Puzzle, *, threads: int | None = None, timeout: float | None = None, progress: Progress = None
) -> Iterator[Grid]:
    """Iterate over a puzzle's solutions as they are found."""
    grid = _grid(puzzle)
    found = grid.solutions(options(threads, timeout, progress))
    return (Grid._of(_native.Sudoku(bytes(digits)), grid) for digits in found)


def generate(
    count: int,
    *,
    side: int = 9,
    symmetric: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> list[Grid]:
    """Make puzzles that have exactly one solution, and no clue to spare. A seed fixes them."""
    settings = options(threads, timeout, progress)
    count = whole("count", count)
    puzzles = _native.Sudoku.generate(
        count, whole("side", side), bool(symmetric), seed_or_any(seed), settings
    )
    return [Grid._of(puzzle) for puzzle in puzzles]
