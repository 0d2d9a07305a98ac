"""Word search. A path is a list of (row, column) pairs, counted from 0, and uses no cell twice.

A grid is a list of rows, each a string or a list of letters, or a file that the command reads: open, its
`Path`, or its text.
`moves` says where a path may go on: to the four `"sides"`, also `"diagonal"`, or only `"straight"` ahead in
any of the eight directions. Letter case is ignored unless `case_sensitive`. `threads`, `timeout` and
`progress` are as everywhere in `unchoose`.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Progress, options
from ._texts import Text, text_of

__all__ = ["count", "find", "find_all", "paths"]

Grid: TypeAlias = Text | Iterable[Iterable[str]]
Moves: TypeAlias = Literal["sides", "diagonal", "straight"]
Path: TypeAlias = list[tuple[int, int]]


def _texts(name: str, values: Any) -> list[str]:
    texts = list(values)
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    return texts


def _word(word: str) -> str:
    return _texts("the word", [word])[0]


def _letters(grid: Any, moves: Moves, case_sensitive: bool) -> _native.Letters:
    if (text := text_of(grid)) is not None:
        return _native.Letters(text, str(moves), bool(case_sensitive))
    rows: list[Any] = list(grid.to_numpy() if hasattr(grid, "to_numpy") else grid)
    if all(isinstance(row, str) for row in rows):
        return _native.Letters([row.rstrip("\r\n") for row in rows], str(moves), bool(case_sensitive))
    return _native.Letters([_texts("a cell", row) for row in rows], str(moves), bool(case_sensitive))


def find(
    grid: Grid,
    word: str,
    *,
    moves: Moves = "sides",
    case_sensitive: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> Path | None:
    """Return one path of a word, or `None` if the grid doesn't hold it.

    >>> find(["ABCE", "SFCS", "ADEE"], "SEE")
    [(1, 3), (2, 3), (2, 2)]
    """
    return _letters(grid, moves, case_sensitive).find(_word(word), options(threads, timeout, progress))


def count(
    grid: Grid,
    word: str,
    *,
    moves: Moves = "sides",
    case_sensitive: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> int:
    """Return the number of a word's paths."""
    return _letters(grid, moves, case_sensitive).count(_word(word), options(threads, timeout, progress))


def paths(
    grid: Grid,
    word: str,
    *,
    moves: Moves = "sides",
    case_sensitive: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> Iterator[Path]:
    """Iterate over a word's paths as they are found."""
    found = _letters(grid, moves, case_sensitive).paths(_word(word), options(threads, timeout, progress))
    return (list(zip(flat[::2], flat[1::2], strict=True)) for flat in found)


def find_all(
    grid: Grid,
    words: Text | Iterable[str],
    *,
    moves: Moves = "sides",
    case_sensitive: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> dict[str, Path]:
    """Return those of the words that the grid holds, in alphabetical order, each with one path.

    The words are a list, or a dictionary file: open, its `Path`, or its text.

    >>> list(find_all(["ABCE", "SFCS", "ADEE"], ["see", "sea", "fed"], moves="diagonal"))
    ['fed', 'see']
    """
    text = text_of(words)
    listed = [word.rstrip("\r\n") for word in _texts("a word", words)] if text is None else text
    return dict(_letters(grid, moves, case_sensitive).find_all(listed, options(threads, timeout, progress)))
