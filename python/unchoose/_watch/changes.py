"""How one snapshot differs from another."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from .values import Kind, Values

# Indices of lists, nodes of dicts' keys, and names of attributes.
Path: TypeAlias = tuple[int | str, ...]

# What an undo may leave where there was nothing.
_BLANKS = {"None", "False", "0", "''"}


class How(Enum):
    GREW = auto()
    SHRANK = auto()
    REPLACED = auto()
    REORDERED = auto()


class Edit(NamedTuple):
    how: How
    path: Path
    old: int | None
    new: int | None


class Change(NamedTuple):
    """A variable that a step has changed."""

    name: str
    identity: int
    # Whether the name now stands for another object, rather than the same one with other contents.
    is_rebound: bool
    old: int
    new: int
    edits: list[Edit]


class Changes:
    def __init__(self, values: Values) -> None:
        self._values = values
        self._of_variables: dict[tuple[int, int], list[Change]] = {}
        self._of_scopes: dict[tuple[int, int], list[Change]] = {}

    def between(self, before: int, after: int) -> list[Change]:
        """Return the changes from one scope to another. A new variable is none."""
        if before == after:
            return []
        if (before, after) not in self._of_scopes:
            values = self._values
            olds, news = set(values[before].children), set(values[after].children)
            named = {values[old].text: old for old in olds - news}
            pairs = [(named[values[new].text], new) for new in news - olds if values[new].text in named]
            self._of_scopes[before, after] = [it for pair in sorted(pairs) for it in self._of_variable(*pair)]
        return self._of_scopes[before, after]

    def edits(self, old: int | None, new: int | None, path: Path = ()) -> Iterator[Edit]:
        if self.are_alike(old, new):
            return
        nodes = [self._values[it] for it in (old, new) if it is not None]
        kinds = {node.kind for node in nodes}
        is_same_tuple = kinds == {Kind.TUPLE} and self.size(old) == self.size(new)
        if is_same_tuple or kinds in ({Kind.DICT}, {Kind.OBJECT}):
            yield from self._edits_of_parts(old, new, path)
        elif kinds not in ({Kind.LIST}, {Kind.SET}):
            yield Edit(How.REPLACED, path, old, new)
        elif self.size(old) != self.size(new):
            yield Edit(How.GREW if self.size(old) < self.size(new) else How.SHRANK, path, old, new)
        elif kinds == {Kind.SET}:
            yield Edit(How.REPLACED, path, old, new)
        elif self.are_reorderings(old, new):
            yield Edit(How.REORDERED, path, old, new)
        else:
            yield from self._edits_of_parts(old, new, path)

    def persists(self, edit: Edit, start: int, end: int, piles_up: bool) -> bool:
        """Return whether a variable, which was `start` at first, still has this edit when it is `end`.

        An edit that `piles_up`, such as `+=`, is still there under later ones.
        """
        first = self._at(start, edit.path)
        last = self._at(end, edit.path)
        match edit.how:
            case How.GREW:
                return self.size(last) > max(self.size(first), self.size(edit.old))
            case How.SHRANK:
                return self.size(last) < min(self.size(first), self.size(edit.old))
            case How.REORDERED:
                return last != first
            case How.REPLACED if piles_up:
                return not self.are_alike(last, edit.old) and not self.are_alike(last, first)
            case How.REPLACED:
                return self.are_alike(last, edit.new) and not self.are_alike(last, first)

    def entry(self, name: str, value: int, path: Path) -> tuple[str, int]:
        """Return a part of a variable, with a name such as `rows[3]`."""
        for key in path:
            part = self._parts(value).get(key)
            if part is None:
                break
            if isinstance(key, str):
                name += f".{key}"
            else:
                name += f"[{self._values.text(key) if self._values[value].kind == Kind.DICT else key}]"
            value = part
        return name, value

    def size(self, value: int | None) -> int:
        return 0 if value is None else self._values[value].size

    def are_alike(self, one: int | None, other: int | None) -> bool:
        if one is None or other is None:
            return self._is_blank(one) and self._is_blank(other)
        return one == other

    def are_reorderings(self, one: int | None, other: int | None) -> bool:
        if one is None or other is None or self._values[one].kind != Kind.LIST:
            return False
        return sorted(self._values[one].children) == sorted(self._values[other].children)

    def _is_blank(self, value: int | None) -> bool:
        if value is None:
            return True
        node = self._values[value]
        return node.text in _BLANKS if node.kind == Kind.ATOM else node.size == 0

    def _of_variable(self, old: int, new: int) -> list[Change]:
        if (old, new) not in self._of_variables:
            olds = self._values.named(old)
            self._of_variables[old, new] = [
                Change(
                    name,
                    now.identity,
                    now.identity == 0 or now.identity != was.identity,
                    was.value,
                    now.value,
                    list(self.edits(was.value, now.value)),
                )
                for name, now in self._values.named(new).items()
                # An object changes by its attributes, which have names of their own.
                if (was := olds.get(name, now)) != now and self._values[now.value].kind != Kind.OBJECT
            ]
        return self._of_variables[old, new]

    def _edits_of_parts(self, old: int | None, new: int | None, path: Path) -> Iterator[Edit]:
        olds, news = self._parts(old), self._parts(new)
        # What a snapshot has left out of a large value hasn't come or gone.
        is_whole = all(it is None or self._values[it].number == 0 for it in (old, new))
        for key in olds | news:
            if olds.get(key) != news.get(key) and (is_whole or (key in olds and key in news)):
                yield from self.edits(olds.get(key), news.get(key), (*path, key))

    def _parts(self, value: int | None) -> dict[int | str, int]:
        if value is None:
            return {}
        kind, _, hidden, children = self._values[value]
        if kind == Kind.DICT:
            return dict(zip(children[::2], children[1::2], strict=True))
        if kind == Kind.OBJECT:
            return {self._values[it].text: self._values[it].children[0] for it in children}
        return {hidden + index: child for index, child in enumerate(children)}

    def _at(self, value: int | None, path: Path) -> int | None:
        for key in path:
            value = self._parts(value).get(key)
        return value
