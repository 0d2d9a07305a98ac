"""Word search. A path is a list of (row, column) pairs, counted from 0, and uses no cell twice.

A grid is a list of rows, each a string or a list of letters, or a text in any form that the command reads.
`moves` says where a path may go on: to the four `"sides"`, also `"diagonal"`, or only `"straight"` ahead in
any of the eight directions. Letter case is ignored unless `case_sensitive`. `threads`, `timeout` and
`progress` are as everywhere in `unchoose`.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from . import _native
from ._arguments import Progress, options

__all__ = ["count", "find", "find_all", "paths"]

Grid: TypeAlias = str | Iterable[Iterable[str]]
Moves: TypeAlias = Literal["sides", "diagonal", "straight"]
Path: TypeAlias = list[tuple[int, int]]


def _texts(name: str, values: Iterable[Any]) -> list[str]:
    texts = list(values)
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    return texts


def _letters(grid: Grid, moves: Moves, case_sensitive: bool) -> _native.Letters:
    if isinstance(grid, str):
        return _native.Letters(grid, moves, bool(case_sensitive))
    rows: list[Any] = list(grid.to_numpy() if hasattr(grid, "to_numpy") else grid)
    if all(isinstance(row, str) for row in rows):
        return _native.Letters([row.rstrip("\r\n") for row in rows], moves, bool(case_sensitive))
    return _native.Letters([_texts("a cell", row) for row in rows], moves, bool(case_sensitive))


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
    return _letters(grid, moves, case_sensitive).find(word, options(threads, timeout, progress))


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
    return _letters(grid, moves, case_sensitive).count(word, options(threads, timeout, progress))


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
    found = _letters(grid, moves, case_sensitive).paths(word, options(threads, timeout, progress))
    return (list(zip(flat[::2], flat[1::2], strict=True)) for flat in found)


def find_all(
    grid: Grid,
    words: str | Iterable[str],
    *,
    moves: Moves = "sides",
    case_sensitive: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> dict[str, Path]:
    """Return those of the words that the grid holds, in alphabetical order, each with one path.

    The words are a list, or an open dictionary file or its text.

    >>> list(find_all(["ABCE", "SFCS", "ADEE"], ["see", "sea", "fed"], moves="diagonal"))
    ['fed', 'see']
    """
    if hasattr(words, "read"):
        words = words.read()
    listed = words if isinstance(words, str) else [word.rstrip("\r\n") for word in _texts("a word", words)]
    return dict(_letters(grid, moves, case_sensitive).find_all(listed, options(threads, timeout, progress)))
