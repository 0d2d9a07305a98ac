"""An object's state as text, which is the same just if the state is."""

import dataclasses
import types
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Set
from typing import Any

_NO_DATA = (type, types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType)


def attributes(value: object) -> dict[str, Any]:
    """Return what an object holds, in its `__dict__` or in slots."""
    found = dict(getattr(value, "__dict__", {}))
    for owner in type(value).__mro__[:-1]:
        for name, slot in vars(owner).items():
            if isinstance(slot, types.MemberDescriptorType) and hasattr(value, name):
                found[name] = getattr(value, name)
    return found


def state(problem: object) -> dict[str, Any]:
    """Return the attributes, but for a dataclass's fields with `compare=False`."""
    fields = dataclasses.fields(problem) if dataclasses.is_dataclass(problem) else ()
    ignored = {field.name for field in fields if not field.compare}
    found = {name: value for name, value in attributes(problem).items() if name not in ignored}
    for kind in (list, set, dict):
        if isinstance(problem, kind):
            found["items"] = kind(problem)
    return found


def describe(value: Any, within: tuple[int, ...] = ()) -> str:
    """Return a `repr` that has no address, and no order that an undo needn't restore."""
    if id(value) in within:
        return "..."

    def inner(part: object) -> str:
        return describe(part, (*within, id(value)))

    if isinstance(value, _NO_DATA):
        return str(getattr(value, "__name__", ""))
    if isinstance(value, str | bytes | int | float):
        return repr(value)
    if within and isinstance(value, Mapping):
        # These gain an empty entry wherever they are read, or are counted up and down.
        drops_empty = isinstance(value, Counter | defaultdict)
        entries = (f"{inner(key)}: {inner(it)}" for key, it in value.items() if not drops_empty or it)
        return f"{{{', '.join(sorted(entries))}}}"
    if within and isinstance(value, Set):
        return f"{{{', '.join(sorted(map(inner, value)))}}}" if value else "set()"
    if within and isinstance(value, list | deque):
        return f"[{', '.join(map(inner, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(inner, value))})"
    if hasattr(value, "tolist"):
        return inner(value.tolist())
    if parts := state(value):
        return f"{type(value).__name__}({', '.join(f'{name}={inner(it)}' for name, it in parts.items())})"
    return type(value).__name__ if repr(value) == object.__repr__(value) else repr(value)
