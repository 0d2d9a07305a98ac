"""Exact cover, over any hashable items."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar, overload

from . import _native
from ._arguments import Progress, whole
from ._arguments import options as settings
from ._best import Best, proved
from ._texts import Text, text_of

Name = TypeVar("Name")
Option: TypeAlias = Iterable[Hashable]
Primary: TypeAlias = Iterable[Hashable] | Mapping[Any, int | tuple[int, int]]

MOST_COST = 2**64 - 1


class Cover(Generic[Name]):
    """An exact-cover problem, which `cover` makes. Iterate it for its solutions.

    A solution is a list of options: their names if they were given as a dict, and else their indices.
    `threads`, `timeout` and `progress` are as everywhere in `unchoose`.
    """

    def __init__(self, problem: _native.Cover, names: Sequence[Name]) -> None:
        self._problem = problem
        self._names = names

    def __iter__(self) -> Iterator[list[Name]]:
        return self.solutions()

    def solutions(
        self, *, threads: int | None = None, timeout: float | None = None, progress: Progress = None
    ) -> Iterator[list[Name]]:
        """Iterate over the solutions as they are found, in the same order on any threads."""
        return map(self._named, self._problem.solutions(settings(threads, timeout, progress)))

    def count(
        self, *, threads: int | None = None, timeout: float | None = None, progress: Progress = None
    ) -> int:
        """Return the number of solutions, without listing them."""
        return self._problem.count(settings(threads, timeout, progress))

    def find(
        self, *, threads: int | None = None, timeout: float | None = None, progress: Progress = None
    ) -> list[Name] | None:
        """Return some solution as soon as possible, or `None` if there is none."""
        found = self._problem.any(settings(threads, timeout, progress))
        return None if found is None else self._named(found)

    def cheapest(
        self, *, threads: int | None = None, timeout: float | None = None, progress: Progress = None
    ) -> Best[list[Name]] | None:
        """Return a solution of the least cost, or `None` if there is none. A timeout raises `Unproved`."""
        found, is_proved = self._problem.cheapest(settings(threads, timeout, progress))
        return proved(None if found is None else Best(found[0], self._named(found[1])), is_proved)

    def __deepcopy__(self, _: object) -> "Cover[Name]":
        return self

    def __repr__(self) -> str:
        return f"<Cover with {len(self._names):,} options>"

    def _named(self, numbers: list[int]) -> list[Name]:
        return [self._names[number] for number in numbers]


class _Numbers(dict[Hashable, int]):
    """Numbers values as they are first looked up."""

    def __missing__(self, value: Hashable) -> int:
        number = self[value] = len(self)
        return number


def _with_its_labels(given: Any) -> Any:
    """A series of pandas is a dict, although it iterates over its values."""
    if hasattr(given, "columns"):
        raise TypeError("a table could be read in several ways; give a dict or a list")
    return given.to_dict() if hasattr(given, "to_dict") else given


def _times(item: Hashable, times: int | tuple[int, int]) -> tuple[int, int]:
    fewest, most = times if isinstance(times, tuple | list) else (times, times)
    return whole(f"the bounds of {item!r}", fewest), whole(f"the bounds of {item!r}", most)


def _costs(names: Sequence[Any], costs: Iterable[int] | Mapping[Any, int] | None) -> list[int]:
    if costs is None:
        return [1] * len(names)
    listed = [costs[name] for name in names if name in costs] if isinstance(costs, Mapping) else list(costs)
    if len(listed) != len(names):
        raise ValueError(f"there are costs for {len(listed)} options, but {len(names)} options")
    return [whole("a cost", cost, most=MOST_COST) for cost in listed]


@overload
def cover(  # type: ignore[overload-overlap]  # A dict is also an iterable of its keys.
    options: Mapping[Name, Option],
    *,
    primary: Primary | None = None,
    secondary: Iterable[Hashable] = (),
    costs: Iterable[int] | Mapping[Name, int] | None = None,
) -> Cover[Name]: ...
@overload
def cover(
    options: Text | Iterable[Option],
    *,
    primary: Primary | None = None,
    secondary: Iterable[Hashable] = (),
    costs: Iterable[int] | None = None,
) -> Cover[int]: ...
def cover(
    options: Text | Iterable[Option] | Mapping[Any, Option],
    *,
    primary: Primary | None = None,
    secondary: Iterable[Hashable] = (),
    costs: Iterable[int] | Mapping[Any, int] | None = None,
) -> Cover[Any]:
    """State a problem: choose options so that each item is in exactly one of them.

    `options` is a list of options or a dict of named ones, or a file for the command: open, its `Path`, or
    its text. An option is a collection of items, or a dict from each item to its colour, or to `None`.

    `primary` lists the items to cover; by default those are all that aren't secondary. As a dict, it gives
    each the times that it is covered: a number, or `(fewest, most)`. A `secondary` item is covered at most
    once, or any number of times in one colour. `costs` has a whole number for each option, 1 by default.

    >>> list(cover([[1, 2], [3], [1], [2, 3]]))
    [[0, 1], [2, 3]]
    """
    secondary = list(secondary)
    if (text := text_of(options)) is not None:
        if primary is not None or secondary or costs is not None:
            raise TypeError("a text states its own items and costs")
        problem, count = _native.Cover.read(text)
        return Cover(problem, range(count))

    given = _with_its_labels(options)
    primary = _with_its_labels(primary)
    listed = list(given.values() if isinstance(given, Mapping) else given)
    names = list(given) if isinstance(given, Mapping) else range(len(listed))
    items = _Numbers()
    colours = _Numbers()
    numbered = []
    for name, option, cost in zip(names, listed, _costs(names, _with_its_labels(costs)), strict=True):
        pairs = list(option.items()) if isinstance(option, Mapping) else [(item, None) for item in option]
        plain = [items[item] for item, colour in pairs if colour is None]
        coloured = [(items[item], colours[colour]) for item, colour in pairs if colour is not None]
        numbered.append((name, (plain, coloured, cost)))

    if primary is None:
        others = set(secondary)
        primary = [item for item in items if item not in others]
    times = primary.items() if isinstance(primary, Mapping) else ((item, 1) for item in primary)
    bounds = [(items[item], *_times(item, often)) for item, often in times]
    secondary_numbers = [items[item] for item in secondary]
    return Cover(_native.Cover(list(items), bounds, secondary_numbers, numbered), names)
