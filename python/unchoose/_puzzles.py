"""A Sudoku's cells, however Python holds them, as the text or the digits that the library takes."""

import sys
from collections.abc import Iterable
from itertools import chain
from typing import Any, TypeAlias

from ._texts import Text, text_of

Puzzle: TypeAlias = Text | Iterable[Any]

LARGEST_DIGIT = 25
SMALLEST_SIDE = 4
_MISSING = {"None", "nan", "<NA>"}


def written(puzzle: Puzzle) -> str | bytes:
    """Return a puzzle's text, or its digits as bytes."""
    if (text := text_of(puzzle)) is not None:
        return text
    if isinstance(puzzle, bytes) or not isinstance(puzzle, Iterable):
        raise TypeError(f"a puzzle is a text, a list or an array, not {type(puzzle).__name__}")
    rows = _listed(puzzle)
    if all(isinstance(row, str) for row in rows) and any(len(row.strip()) >= SMALLEST_SIDE for row in rows):
        return "\n".join(row.rstrip("\r\n") for row in rows)
    cells = _cells(rows)
    try:
        return bytes(cells)
    except (TypeError, ValueError):
        return _in_any_form(cells)


def lines_of(puzzles: Any) -> bytes | None:
    """Return an array of 9×9 puzzles as lines of text, if it holds only digits."""
    is_of_digits = type(puzzles).__name__ == "ndarray" and puzzles.dtype.kind in "iu" and puzzles.size > 0
    if (
        not is_of_digits
        or puzzles.shape[1:] not in ((81,), (9, 9))
        or not 0 <= puzzles.min() <= puzzles.max() <= 9
    ):
        return None
    numpy = sys.modules["numpy"]
    lines = numpy.full((len(puzzles), 82), ord("\n"), dtype="uint8")
    numpy.add(puzzles.reshape(-1, 81), ord("0"), out=lines[:, :81], casting="unsafe")
    return bytes(lines.data)


def _listed(values: Any) -> list[Any]:
    values = values.to_numpy() if hasattr(values, "to_numpy") else values
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _cells(rows: list[Any]) -> list[Any]:
    if not any(isinstance(row, Iterable) and not isinstance(row, str) for row in rows):
        return rows
    for number, row in enumerate(rows):
        if not hasattr(row, "__len__") or len(row) != len(rows):
            raise ValueError(f"a puzzle of {len(rows)} rows needs as many cells in each, unlike row {number}")
    return list(chain.from_iterable(rows))


def _in_any_form(cells: list[Any]) -> str:
    """The library knows the alphabets, and which signs stand for an empty cell."""
    symbols = []
    for cell in cells:
        if str(cell) in _MISSING:
            cell = "."
        symbol = str(cell).strip().removesuffix(".0") or "."
        if len(symbol) > 1 and not (symbol.isdecimal() and int(symbol) <= LARGEST_DIGIT):
            raise ValueError(f"a cell holds {cell!r:.90}, which is no digit")
        symbols.append(symbol)
    return " ".join(symbols)
