"""A Sudoku's cells, however Python holds them, as the text or the digits that the library takes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from ._texts import Text, text_of

Puzzle: TypeAlias = Text | Iterable[Any]
T = TypeVar("T")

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


def each_written(puzzles: Any, convert: Callable[[Puzzle], T]) -> Iterator[str | bytes | T]:
    """Yield texts as they are, the rows of an array of digits as bytes, and the others converted."""
    array: Any = puzzles.to_numpy() if hasattr(puzzles, "to_numpy") else puzzles
    if _holds_only_digits(array):
        cells = array[0].size
        digits = array.astype("uint8").tobytes()
        yield from (digits[start : start + cells] for start in range(0, len(digits), cells))
        return
    for number, puzzle in enumerate(array):
        try:
            yield puzzle if isinstance(puzzle, str) else convert(puzzle)
        except (TypeError, ValueError) as error:
            raise type(error)(f"puzzle {number}: {error}") from None


def _holds_only_digits(array: Any) -> bool:
    if not hasattr(array, "dtype") or array.dtype.kind not in "iu" or array.size == 0:
        return False
    has_shape = array.ndim == 2 or (array.ndim == 3 and array.shape[1] == array.shape[2])
    return bool(has_shape and array.min() >= 0 and array.max() <= LARGEST_DIGIT)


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
