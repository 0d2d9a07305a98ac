"""Finds a result that was stored without a copy, and then changed."""

from collections import Counter
from collections.abc import Iterator

from .changes import How
from .mistake import Mistake
from .steps import Steps
from .stores import DEEPEST, Store, contents
from .tracer import Happening, Tracer
from .values import Kind


def _held(roots: list[object]) -> Counter[int]:
    """Count how often these hold each object."""
    held = Counter[int]()
    for _ in range(DEEPEST + 1):
        parts = [part for root in roots for part in contents(root) if not isinstance(part, int | str)]
        roots = list({id(part): part for part in parts if id(part) not in held}.values())
        held.update(map(id, parts))
    return held


class _Judge:
    def __init__(self, tracer: Tracer, steps: Steps) -> None:
        self._tracer = tracer
        self._steps = steps
        self._values = tracer.values
        self._held: dict[int, Counter[int]] = {}
        self._listed: dict[int, Counter[int]] = {}
        self._lines_after_calls = {
            (step.call.code, step.line)
            for step in steps.all
            if step.happening is Happening.RETURN and step.call.children
        }

    def mistake(self, store: Store) -> Mistake | None:
        last = self._values.snapshots.take(store.part)
        if not (self._is_spoilt(store, last) if last != store.value else self._is_searched_on(store)):
            return None
        store = self._origin(store)
        harm = self._first_change(store)
        if harm is None:
            return None
        name = store.name
        verb = "stores" if store.holder_name else "yields" if store.is_yield else "returns"
        what = (
            f"the rows of `{name}` themselves, not copies" if store.is_row else f"`{name}` itself, not a copy"
        )
        what += f", in `{store.holder_name}`" if store.holder_name else ""
        then, now = (self._values.text(it) for it in (store.value, last))
        changed, result = ("one of them", "row") if store.is_row else ("it", "result")
        harm_done = f"so a {result} that was `{then}` ends as `{now}`"
        sentence = (
            f"Line {store.line} {verb} {what}. Line {self._steps.all[harm].line} then changes {changed}, "
            f"{harm_done if last != store.value else 'and the stored result with it'}. "
            f"Use {self._copy_of(store)}."
        )
        return Mistake("missing copy", name, store.line, sentence, harm + 1)

    def _is_searched_on(self, store: Store) -> bool:
        """Return whether the only result is the very object that the calls below go on with.

        It has ended as it was stored, but a test such as `path not in found` has seen it change.
        """
        if not isinstance(store.holder, list) or [id(it) for it in store.holder] != [id(store.part)]:
            return False
        identity = self._values.snapshots.identity(store.part)
        below = (self._values.variables(call.entry) for call in store.call.children[:1])
        return store.is_older and any(it.identity == identity for scope in below for it in scope.values())

    def _origin(self, store: Store) -> Store:
        """Return where the object became a result, if that was by a `return [path]` further down."""
        first = next(it for it in self._tracer.stores.all if it.part is store.part)
        return first if first.is_wrapped and first.holder_name is None else store

    def _times_held(self, holder: object, part: object) -> int:
        if id(holder) not in self._held:
            self._held[id(holder)] = _held([[holder]])
        return self._held[id(holder)][id(part)]

    def _times_listed(self, store: Store) -> int:
        if id(store.holder) not in self._listed:
            self._listed[id(store.holder)] = Counter(map(id, contents(store.holder)))
        return self._listed[id(store.holder)][id(store.part)]

    def _is_spoilt(self, store: Store, last: int) -> bool:
        """Return whether it is still a result at the end, and has been changed by more than filling it."""
        if not store.is_older:
            has_shrunk = self._values[last].size < self._values[store.value].size
            return self._values[last].kind != Kind.OBJECT and self._times_listed(store) > (
                0 if has_shrunk else 1
            )
        if store.holder_name is None:
            holder = self._tracer.result
            # What is handed up after the calls below is a shared accumulator.
            is_handed_up = store.call.children or (store.call.code, store.line) in self._lines_after_calls
            if not store.is_yield and (is_handed_up or not self._is_undone(store, last, holder)):
                return False
        else:
            holder = self._tracer.stores.rebound.get(store.holder_name, store.holder)
        times = self._times_held(holder, store.part)
        is_repeated = times > 1 and isinstance(holder, list) and not store.is_row
        if self._values[store.value].kind == Kind.OBJECT:
            return is_repeated and self._is_undone(store, last, None)
        edits = self._tracer.changes.edits(store.value, last)
        is_filled = all(edit.how is How.GREW or edit.old is None for edit in edits)
        return times > 0 and (is_repeated or not is_filled)

    def _is_undone(self, store: Store, last: int, holder: object) -> bool:
        """Return whether it has ended as it began, or stands for several results."""
        if self._times_held(holder, store.part) > 1:
            return True
        first = store.call
        while first.caller and first.caller.is_recursive:
            first = first.caller
        began = self._values.variables(first.entry).get(store.name)
        return began is not None and last in (began.value, *self._values[began.value].children)

    def _first_change(self, store: Store) -> int | None:
        stored_at = self._steps.of_event[store.event]
        variable = self._values.variables(self._tracer.events[store.event][3]).get(store.name)
        identities = {self._values.snapshots.identity(store.part), variable.identity if variable else 0}
        for number in range(stored_at + 1, len(self._steps.all)):
            step = self._steps.all[number]
            for change in self._tracer.changes.between(step.before, step.after):
                is_its = change.identity in identities or change.name.startswith(f"{store.name}.")
                if is_its and not (change.is_rebound and change.name == store.name):
                    return number
        return None

    def _copy_of(self, store: Store) -> str:
        node = self._values[store.value]
        is_nested = any(
            self._values[child].kind in (Kind.LIST, Kind.SET, Kind.DICT) for child in node.children
        )
        if store.is_row or (is_nested and node.text != "array") or node.kind == Kind.OBJECT:
            return f"`copy.deepcopy({store.name})`"
        return f"`{store.name}.copy()`"


def missing_copies(tracer: Tracer, steps: Steps) -> Iterator[Mistake]:
    """Yield the first for each variable."""
    judge = _Judge(tracer, steps)
    found: set[int | str] = set()
    for store in tracer.stores.all:
        caller = store.call if store.call.is_shown else store.call.caller
        is_new = not {store.name, id(store.part)} & found
        if caller and caller.is_recursive and is_new and (mistake := judge.mistake(store)):
            found |= {store.name, id(store.part)}
            yield mistake
