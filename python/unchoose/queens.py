"""N-Queens: place a queen in each row, so that none attacks another. Rows and columns count from 0.

Each function takes a board as its size, as a `Board`, or as a text of `Q`, `X` and `.`. `threads`,
`timeout` and `progress` are as everywhere in `unchoose`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from . import _native
from ._arguments import Progress, options, whole
from ._texts import Text, text_of

__all__ = ["Board", "Drawing", "Drawings", "count", "draw", "find", "solutions", "solve"]

# The boards of size 16 would fill several gigabytes.
_LARGEST_LISTED = 15
_MOST_LISTED = 3_000_000
_MOST_IN_A_PICTURE = 100


def _squares(name: str, squares: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    try:
        pairs = [(row, column) for row, column in squares]
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a list of (row, column) pairs") from None
    return tuple(sorted({(whole("a row", row), whole("a column", column)) for row, column in pairs}))


@dataclass(frozen=True, init=False)
class Board:
    """A board on which some queens are `placed` already, and some squares are `blocked`.

    Queens still attack across a blocked square. In Jupyter it shows as a picture.
    """

    size: int
    placed: tuple[tuple[int, int], ...]
    blocked: tuple[tuple[int, int], ...]

    def __init__(
        self, size: int, placed: Iterable[tuple[int, int]] = (), blocked: Iterable[tuple[int, int]] = ()
    ) -> None:
        object.__setattr__(self, "size", whole("the size", size))
        object.__setattr__(self, "placed", _squares("placed", placed))
        object.__setattr__(self, "blocked", _squares("blocked", blocked))
        self._checked()

    @classmethod
    def read(cls, file: Text) -> "Board":
        """Read a file that the command's `--board` takes: open, its `Path`, or its text."""
        text = text_of(file)
        if text is None:
            raise TypeError(f"a board is read from a text or a file, not from {type(file).__name__}")
        return cls(*_native.Board.read(text))

    def _checked(self) -> _native.Board:
        return _native.Board(self.size, self.placed, self.blocked)

    def _repr_svg_(self) -> str:
        return self._checked().svg()


class Drawing(list[str]):
    """A solution as rows of `Q` and `.`. In Jupyter it shows as a picture."""

    __slots__ = ("_board",)

    def __init__(self, columns: Sequence[int], board: Board) -> None:
        super().__init__(map(_rows(board.size).__getitem__, columns))
        self._board = board

    @property
    def columns(self) -> tuple[int, ...]:
        """The column of each row's queen."""
        return tuple(row.index("Q") for row in self)

    def _repr_svg_(self) -> str:
        return self._board._checked().svg_of([self.columns])


class Drawings(list[Drawing]):
    """A list of solutions. In Jupyter, up to 100 show as a picture."""

    def _repr_svg_(self) -> str | None:
        if not 0 < len(self) <= _MOST_IN_A_PICTURE:
            return None
        return self[0]._board._checked().svg_of([drawing.columns for drawing in self])


@cache
def _rows(size: int) -> list[str]:
    return ["." * column + "Q" + "." * (size - 1 - column) for column in range(size)]


def _marked(
    board: int | Board | str, placed: Iterable[tuple[int, int]], blocked: Iterable[tuple[int, int]]
) -> int | Board:
    """An empty board stays a size, since that may be larger than any `Board`."""
    placed = _squares("placed", placed)
    blocked = _squares("blocked", blocked)
    if isinstance(board, str):
        board = Board.read(board)
    if isinstance(board, Board):
        return Board(board.size, board.placed + placed, board.blocked + blocked)
    return Board(board, placed, blocked) if placed or blocked else whole("the size", board)


def _question(board: int | Board, unique: bool) -> _native.Queens:
    return _native.Queens(board._checked() if isinstance(board, Board) else board, bool(unique))


def solve(
    board: int | Board | str,
    *,
    placed: Iterable[tuple[int, int]] = (),
    blocked: Iterable[tuple[int, int]] = (),
    unique: bool = False,
    limit: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> Drawings:
    """Return every solution, or the first `limit`, each as its rows.

    `unique` keeps one of each class of rotations and mirror images.

    >>> solve(4)
    [['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]
    """
    marked = _marked(board, placed, blocked)
    board = marked if isinstance(marked, Board) else Board(marked)
    too_many = ValueError(
        f"a list may have up to {_MOST_LISTED:,} boards; use limit=, solutions() or count()"
    )
    if limit is None and board.size > _LARGEST_LISTED and not board.placed and not board.blocked:
        raise too_many
    most = _MOST_LISTED + 1 if limit is None else whole("limit", limit, most=_MOST_LISTED)
    found = islice(_question(board, unique).solutions(options(threads, timeout, progress)), most)
    drawings = Drawings(Drawing(columns, board) for columns in found)
    if len(drawings) > _MOST_LISTED:
        raise too_many
    return drawings


def solutions(
    board: int | Board | str,
    *,
    placed: Iterable[tuple[int, int]] = (),
    blocked: Iterable[tuple[int, int]] = (),
    unique: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> Iterator[tuple[int, ...]]:
    """Iterate over the solutions as they are found, each as the column of each row's queen.

    >>> next(solutions(8))
    (0, 4, 7, 5, 2, 6, 1, 3)
    """
    question = _question(_marked(board, placed, blocked), unique)
    return map(tuple, question.solutions(options(threads, timeout, progress)))


def count(
    board: int | Board | str,
    *,
    placed: Iterable[tuple[int, int]] = (),
    blocked: Iterable[tuple[int, int]] = (),
    unique: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> int:
    """Return the number of solutions, without listing them.

    >>> count(8), count(8, placed=[(0, 0)]), count(8, unique=True)
    (92, 4, 12)
    """
    return _question(_marked(board, placed, blocked), unique).count(options(threads, timeout, progress))


def find(
    board: int | Board | str,
    *,
    placed: Iterable[tuple[int, int]] = (),
    blocked: Iterable[tuple[int, int]] = (),
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress = None,
) -> tuple[int, ...] | None:
    """Return the columns of some solution as soon as possible, or `None` if there is none.

    >>> len(find(1000)), find(3)
    (1000, None)
    """
    columns = _question(_marked(board, placed, blocked), False).any(options(threads, timeout, progress))
    return None if columns is None else tuple(columns)


def draw(columns: Sequence[int]) -> Drawing:
    """Return the rows of a board that has a queen in each of these columns.

    >>> draw((1, 3, 0, 2))
    ['.Q..', '...Q', 'Q...', '..Q.']
    """
    board = Board(len(columns))
    return Drawing([whole("a column", column, most=board.size - 1) for column in columns], board)
