"""The values of variables, as they were at some step. Each is a numbered node of a native table."""

import array
import inspect
import types
from collections import deque
from enum import Enum, IntEnum
from functools import cache
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from .. import _native
from .._describe import attributes
from .functions import is_users_class

LONGEST_TEXT = 300
MOST_UNFOLDED = 1100

_NO_DATA = (type, types.ModuleType, staticmethod, classmethod, property, types.MemberDescriptorType)
# Their `repr` runs none of the user's code, and has no address.
_PLAIN_MODULES = {"builtins", "datetime", "decimal", "fractions", "numpy", "pathlib"}

Unfolded: TypeAlias = str | tuple[str, list[Any] | dict[str, Any]] | None


class Kind(IntEnum):
    """The same as `Kind` in `watch/table.rs`."""

    ATOM = 0
    LIST = 1
    TUPLE = 2
    SET = 3
    DICT = 4
    OBJECT = 5
    VARIABLE = 6


class Node(NamedTuple):
    kind: int
    text: str
    # The items beyond its children, or the identity of a variable's value.
    number: int
    children: list[int]

    @property
    def size(self) -> int:
        return self.number + len(self.children) // (2 if self.kind == Kind.DICT else 1)


class Variable(NamedTuple):
    # 0 for an immutable value.
    identity: int
    value: int


def unfold(value: object) -> Unfolded:
    """Return an atom's text, a name with a list's items or an object's attributes, or `None` for no data."""
    try:
        return _unfold(value)
    except RecursionError:
        raise
    except Exception:  # It would reach the watched code as if it were its own.
        return f"<{type(value).__name__}>"


def _unfold(value: Any) -> Unfolded:
    kind: Any = type(value)
    if kind is int and value.bit_length() > 3 * LONGEST_TEXT:
        return f"<a number of {value.bit_length():,} bits, ending in {abs(value) % 10**9:09}>"
    if kind in (int, float, bool, types.NoneType):
        return repr(value)
    if kind in (str, bytes):
        return repr(value[:LONGEST_TEXT]) + (f"… ({len(value):,} long)" if len(value) > LONGEST_TEXT else "")
    if issubclass(kind, Enum):
        return f"{kind.__name__}.{value.name}"
    if issubclass(kind, _NO_DATA):
        return None
    if issubclass(kind, deque | bytearray | array.array):
        return kind.__name__, list(islice(value, MOST_UNFOLDED))
    if is_users_class(kind):
        return kind.__name__, _class_data(kind) | attributes(value)
    if callable(value):
        return None
    return _unfold_foreign(value)


def _unfold_foreign(value: Any) -> Unfolded:
    kind = type(value)
    if kind is types.SimpleNamespace:
        return kind.__name__, dict(vars(value))
    if kind.__name__ == "ndarray" and value.ndim > 0 and value.size <= 100 * MOST_UNFOLDED:
        return "array", value.tolist()
    is_plain = kind.__module__ in _PLAIN_MODULES and not hasattr(kind, "__iter__") and kind is not object
    return str(value) if is_plain or kind is range or kind.__name__ == "str_" else f"<{kind.__name__}>"


def _class_data(kind: type) -> dict[str, Any]:
    return {name: vars(owner)[name] for owner, name in _class_data_names(kind) if name in vars(owner)}


@cache
def _class_data_names(kind: type) -> list[tuple[type, str]]:
    return [
        (owner, name)
        for owner in reversed(kind.__mro__)
        if is_users_class(owner)
        for name, value in vars(owner).items()
        if not name.startswith(("__", "_abc")) and not inspect.isroutine(value)
    ]


class Values:
    def __init__(self) -> None:
        self.snapshots = _native.Snapshots(unfold)
        self._nodes: dict[int, Node] = {}
        self._variables: dict[int, dict[str, Variable]] = {}

    def __getitem__(self, number: int) -> Node:
        if number not in self._nodes:
            self._nodes[number] = Node._make(self.snapshots.node(number))
        return self._nodes[number]

    def named(self, variable: int) -> dict[str, Variable]:
        """Return a variable by its name, and an object's attributes by names such as `self.path`."""
        if variable not in self._variables:
            _, name, identity, (value,) = self[variable]
            found = {name: Variable(identity, value)}
            if self[value].kind == Kind.OBJECT:
                found |= {f"{name}.{inner}": it for inner, it in self.variables(value).items()}
            self._variables[variable] = found
        return self._variables[variable]

    def variables(self, scope: int) -> dict[str, Variable]:
        found: dict[str, Variable] = {}
        for variable in self[scope].children:
            found |= self.named(variable)
        return found

    def text(self, number: int, room: int = 60) -> str:
        """Return the value as Python writes it, cut to so many characters."""
        text = self._written(number, room)
        return text if len(text) <= room else f"{text[: room - 1]}…"

    def _written(self, number: int, room: int) -> str:
        kind, text, hidden, children = self[number]
        if kind == Kind.ATOM:
            return text
        parts: list[str] = []
        for child in children:
            if room > 0 or (kind == Kind.DICT and len(parts) % 2):
                parts.append(self._written(child, room))
                room -= len(parts[-1])
        if kind == Kind.VARIABLE:
            return f"{text}={''.join(parts)}"
        if kind == Kind.DICT:
            parts = [f"{key}: {value}" for key, value in zip(parts[::2], parts[1::2], strict=True)]
        if kind == Kind.SET:
            parts.sort(key=lambda part: (len(part), part))
        if hidden:
            parts.insert(0 if kind == Kind.LIST else len(parts), "…")
        inside = ", ".join(parts)
        if kind in (Kind.TUPLE, Kind.OBJECT):
            return f"{text}({inside})"
        return (
            f"[{inside}]" if kind == Kind.LIST else f"{{{inside}}}" if parts or kind == Kind.DICT else "set()"
        )
