"""Permutations, combinations and subsets of any objects."""

import operator
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Generic, SupportsIndex, TypeVar, overload

from . import _native
from ._arguments import seed_or_any, whole

T = TypeVar("T")

MOST_ITEMS = 1_000_000


class _Firsts:
    """For each item, the place of the first one that equals it."""

    def __init__(self, items: list[T]) -> None:
        self._hashable: dict[object, int] = {}
        self._others: list[tuple[object, int]] = []
        self.places = [self._add(item, place) for place, item in enumerate(items)]

    def find(self, item: object) -> int | None:
        try:
            return self._hashable.get(item)
        except TypeError:
            return next((place for other, place in self._others if other is item or other == item), None)

    def _add(self, item: object, place: int) -> int:
        if (first := self.find(item)) is not None:
            return first
        try:
            self._hashable[item] = place
        except TypeError:
            self._others.append((item, place))
        return place


class Selections(Generic[T]):
    """Tuples of your items, in lexicographic order of their places. Each is made only when it is asked for.

    Iterate it, index or slice it, or ask for its `count`, a `rank` or a `sample`. None of those lists the
    results that come before.
    """

    def __init__(self, items: list[T], question: _native.Selections) -> None:
        self._items = items
        self._question = question

    def count(self) -> int:
        """Return the exact number of results. Unlike `len`, it may be of any size."""
        return self._count

    def rank(self, result: Iterable[T]) -> int:
        """Return the index of the first result that equals this one, or raise `ValueError`."""
        rank = self._rank(result)
        if rank is None:
            raise ValueError("this is none of the results")
        return rank

    def sample(self, k: int, *, seed: int | None = None, replace: bool = False) -> list[tuple[T, ...]]:
        """Return `k` results at random, each as likely as any other, and none twice unless `replace`.

        A seed fixes them, on every platform.
        """
        k = whole("k", k)
        if not self._can_draw(k, replace):
            raise ValueError(f"a sample of {k} needs more results than the {self.count()} that there are")
        draws = self._question.sample(k, seed_or_any(seed), bool(replace))
        return [self._result(places) for places in draws]

    def __iter__(self) -> Iterator[tuple[T, ...]]:
        return chain.from_iterable(self._question.batches(self._items))

    def __len__(self) -> int:
        if self._count > sys.maxsize:
            raise OverflowError("there are too many results for len() or a list; use .count(), or iterate")
        return self._count

    def __bool__(self) -> bool:
        return not self._question.is_empty()

    def __contains__(self, result: object) -> bool:
        return isinstance(result, Iterable) and self._rank(result) is not None

    def __reversed__(self) -> Iterator[tuple[T, ...]]:
        return (self[rank] for rank in reversed(range(self._count)))

    @overload
    def __getitem__(self, index: SupportsIndex) -> tuple[T, ...]: ...
    @overload
    def __getitem__(self, index: slice) -> list[tuple[T, ...]]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> tuple[T, ...] | list[tuple[T, ...]]:
        if isinstance(index, slice):
            return [self[rank] for rank in list(range(self._count)[index])]
        rank = operator.index(index)
        if rank < 0:
            rank += self._count
        places = self._question.get(rank) if rank >= 0 else None
        if places is None:
            raise IndexError("there is no result with this index")
        return self._result(places)

    def __deepcopy__(self, _: object) -> "Selections[T]":
        return self

    def __repr__(self) -> str:
        first = [repr(result) for result in islice(self, 4)]
        return f"<Selections: {', '.join(first[:3]) or 'none'}{', ...' if first[3:] else ''}>"

    @cached_property
    def _count(self) -> int:
        return self._question.count()

    @cached_property
    def _firsts(self) -> _Firsts:
        return _Firsts(self._items)

    def _can_draw(self, k: int, replace: bool) -> bool:
        return k == 0 or (bool(self) and (replace or k == 1 or k <= self._count))

    def _result(self, places: list[int]) -> tuple[T, ...]:
        return tuple(self._items[place] for place in places)

    def _rank(self, result: Iterable[object]) -> int | None:
        found = [self._firsts.find(item) for item in result]
        places = [place for place in found if place is not None]
        return self._question.rank(self._firsts.places, places) if places == found else None


def _listed(items: Iterable[T], distinct: bool) -> tuple[list[T], list[int]]:
    listed = list(islice(items, MOST_ITEMS + 1))
    if len(listed) > MOST_ITEMS:
        raise ValueError(f"there may be up to {MOST_ITEMS:,} items")
    return listed, _Firsts(listed).places if distinct else list(range(len(listed)))


def _of_length(
    items: Iterable[T], k: int | None, is_ordered: bool, distinct: bool, repeat: bool
) -> Selections[T]:
    listed, places = _listed(items, distinct)
    k = len(listed) if k is None else whole("k", k, most=MOST_ITEMS)
    return Selections(listed, _native.Selections.of_length(places, k, is_ordered, bool(repeat)))


def permutations(
    items: Iterable[T], k: int | None = None, *, distinct: bool = False, repeat: bool = False
) -> Selections[T]:
    """Return the orders of the items, or of any `k` of them, as `itertools.permutations` lists them.

    With `distinct`, equal items are copies of the first of them, so no result comes twice. With `repeat`, an
    item may be used again, as in `itertools.product`.

    >>> list(permutations("aab", distinct=True))
    [('a', 'a', 'b'), ('a', 'b', 'a'), ('b', 'a', 'a')]
    """
    return _of_length(items, k, True, distinct, repeat)


def combinations(
    items: Iterable[T], k: int, *, distinct: bool = False, repeat: bool = False
) -> Selections[T]:
    """Return the ways to choose `k` of the items. `distinct` and `repeat` are as for `permutations`.

    >>> combinations(range(100), 50).count()
    100891344545564193334812497256
    """
    return _of_length(items, whole("k", k), False, distinct, repeat)


def subsets(
    items: Iterable[T], *, min_size: int = 0, max_size: int | None = None, distinct: bool = False
) -> Selections[T]:
    """Return the subsets of the items. Each comes just before those that extend it.

    >>> list(subsets("ab"))
    [(), ('a',), ('a', 'b'), ('b',)]
    """
    fewest = whole("min_size", min_size)
    most = sys.maxsize if max_size is None else whole("max_size", max_size, least=fewest)
    listed, places = _listed(items, distinct)
    return Selections(listed, _native.Selections.subsets(places, fewest, most))
