"""Notices, while the program runs, where a mutable variable is stored itself rather than as a copy."""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .._describe import attributes
from .calls import Call
from .changes import Changes, Edit, How
from .values import Kind, Values

# Enough for a row of a board, in a copied list, in a pair with its cost.
DEEPEST = 3
WIDEST = 64


@dataclass(frozen=True)
class Store:
    event: int
    call: Call
    line: int
    # The variable that `part` is, or is a row of.
    name: str
    is_row: bool
    part: object
    # The node of `part` at that time.
    value: int
    # What holds it: a variable's name and its value. A returned or yielded value has neither.
    holder_name: str | None
    holder: object
    is_yield: bool
    # Whether it is within the value that is stored, returned or yielded, rather than that itself.
    is_wrapped: bool
    # Whether it was there before the call. What a call makes for itself, it may go on to fill.
    is_older: bool


def contents(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple | deque) else []


def _latest(value: Any) -> list[Any]:
    if isinstance(value, list | tuple | deque | dict):
        return list(islice(reversed(value.values() if isinstance(value, dict) else value), WIDEST))
    return []


def _parts(value: object, depth: int) -> Iterator[object]:
    yield value
    if depth > 1:
        for part in _latest(value):
            if not isinstance(part, int | str):
                yield from _parts(part, depth - 1)


def _look_up(variables: Mapping[str, Any], name: str) -> Any:
    first, *rest = name.split(".")
    value = variables.get(first)
    for attribute in rest:
        value = attributes(value).get(attribute, getattr(type(value), attribute, None))
    return value


class Stores:
    def __init__(self, values: Values, changes: Changes) -> None:
        self.all: list[Store] = []
        self._values = values
        self._changes = changes
        # The variables that stores have rebound, with what they have held since.
        self.rebound: dict[str, object] = {}

    def notice_line(self, event: int, call: Call, variables: Mapping[str, Any], scope: int) -> None:
        for change in self._changes.between(call.scope, scope):
            if change.is_rebound and not call.owns(change.name):
                holder = self.rebound[change.name] = _look_up(variables, change.name)
                self._notice(event, call, variables, [holder], change.name, holder)
            elif not change.is_rebound:
                for edit in filter(self._adds_a_container, change.edits):
                    holder = _look_up(variables, change.name)
                    self._notice(event, call, variables, self._added(holder, edit), change.name, holder)

    def notice_value(
        self, event: int, call: Call, variables: Mapping[str, Any], value: object, is_yield: bool
    ) -> None:
        if isinstance(value, list | tuple | dict | set) or self._values.snapshots.identity(value):
            self._notice(event, call, variables, [value], None, None, is_yield)

    def _adds_a_container(self, edit: Edit) -> bool:
        if edit.new is None or edit.how not in (How.GREW, How.REPLACED):
            return False
        is_appended = edit.how is How.GREW and edit.old is not None
        added = self._values[edit.new].children[-1:] if is_appended else [edit.new]
        return any(self._values[it].kind != Kind.ATOM for it in added)

    def _added(self, holder: Any, edit: Edit) -> list[object]:
        """Return the objects that an edit has put into a list or a dict."""
        snapshots = self._values.snapshots
        for key in edit.path:
            if isinstance(holder, dict):
                keys = islice(reversed(holder), WIDEST)
                holder = next((holder[it] for it in keys if snapshots.take(it) == key), None)
            elif isinstance(holder, list) and isinstance(key, int):
                holder = holder[key]
            else:
                return []
        # A dict's new entry counts as grown from nothing.
        if edit.how is How.REPLACED or edit.old is None:
            return [holder]
        return _latest(holder)[: self._changes.size(edit.new) - self._changes.size(edit.old)]

    def _notice(
        self,
        event: int,
        call: Call,
        variables: Mapping[str, Any],
        stored: list[object],
        holder_name: str | None,
        holder: object,
        is_yield: bool = False,
    ) -> None:
        snapshots = self._values.snapshots
        parts = [part for it in stored for part in _parts(it, DEEPEST)]
        older = {id(it) for it in parts if 0 < snapshots.identity(it) <= call.last_older_identity}
        own = {id(it) for it in stored if isinstance(holder, list) and snapshots.identity(it)}
        wanted = older | own
        if not wanted:
            return
        names = self._names(call, variables, holder_name, holder)
        for part in parts:
            if id(part) in names and id(part) in wanted:
                name, is_row = names[id(part)]
                store = Store(
                    event=event,
                    call=call,
                    line=call.line,
                    name=name,
                    is_row=is_row,
                    part=part,
                    value=snapshots.take(part),
                    holder_name=holder_name,
                    holder=holder,
                    is_yield=is_yield,
                    is_wrapped=all(part is not it for it in stored),
                    is_older=id(part) in older,
                )
                self.all.append(store)

    def _names(
        self, call: Call, variables: Mapping[str, Any], holder_name: str | None, holder: object
    ) -> dict[int, tuple[str, bool]]:
        """Return for each mutable variable, and each of its rows, its name and whether it is a row."""
        names: dict[int, tuple[str, bool]] = {}
        at_entry = self._values.variables(call.entry)
        mutable = (name for name, it in self._values.variables(call.scope).items() if it.identity)
        # Of two names for one object, the one that the call began with comes last, and stays.
        for name in sorted(mutable, key=at_entry.__contains__):
            value = _look_up(variables, name)
            if name != holder_name and (value is not holder or holder_name in self.rebound):
                rows = _latest(value) if isinstance(value, list) else []
                names |= {id(row): (name, True) for row in rows if names.get(id(row), (name, True))[1]}
                names[id(value)] = name, False
        return names
