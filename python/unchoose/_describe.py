"""An object's state as text, which is the same just if the state is."""

import contextlib
import dataclasses
import types
import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Set
from typing import Any

# Objects that link to each other have no end.
DEEPEST = 12
# An object within another that takes more is written as a checksum.
LONGEST_INNER = 200

_NO_DATA = (type, types.FunctionType, types.BuiltinFunctionType, types.MethodType, types.ModuleType)


def attributes(value: object) -> dict[str, Any]:
    """Return what an object holds, in its `__dict__` or in slots, without running its `__getattr__`."""
    found: dict[str, Any] = {}
    for owner in type(value).__mro__[:-1]:
        for name, slot in vars(owner).items():
            if type(slot) is types.MemberDescriptorType:
                with contextlib.suppress(AttributeError):
                    found[name] = slot.__get__(value)
    with contextlib.suppress(AttributeError):
        found |= object.__getattribute__(value, "__dict__")
    return found


def _state(value: object) -> dict[str, Any]:
    """Return the attributes, but for a dataclass's fields with `compare=False`."""
    fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
    ignored = {field.name for field in fields if not field.compare}
    found = {name: it for name, it in attributes(value).items() if name not in ignored}
    for kind in (list, set, dict):
        if isinstance(value, kind):
            found["items"] = kind(value)
    return found


def describe(problem: object) -> dict[str, str]:
    """Return each attribute as a `repr` that has no address, and no order that an undo needn't restore."""
    known: dict[tuple[int, int], tuple[object, str]] = {}

    def text(value: object, depth: int) -> str:
        if isinstance(value, str | bytes | int | float):
            return repr(value)
        if value is problem or depth == DEEPEST:
            return "..."
        if (id(value), depth) not in known:
            known[id(value), depth] = value, compound(value, depth + 1)
        return known[id(value), depth][1]

    def compound(value: Any, depth: int) -> str:
        if isinstance(value, _NO_DATA):
            return str(getattr(value, "__name__", ""))
        if isinstance(value, Mapping):
            # These gain an empty entry wherever they are read, or are counted up and down.
            drops_empty = isinstance(value, Counter | defaultdict)
            entries = ((key, it) for key, it in value.items() if not drops_empty or it)
            return shortened(
                "{}", sorted(f"{text(key, depth)}: {text(it, depth)}" for key, it in entries), depth
            )
        if isinstance(value, Set):
            return shortened("{}", sorted(text(it, depth) for it in value), depth) if value else "set()"
        if isinstance(value, list | deque | tuple):
            return shortened(
                "()" if isinstance(value, tuple) else "[]", [text(it, depth) for it in value], depth
            )
        if hasattr(value, "tolist"):
            return text(value.tolist(), depth - 1)
        if parts := _state(value):
            written = [f"{name}={text(it, depth)}" for name, it in parts.items()]
            return type(value).__name__ + shortened("()", written, depth)
        return type(value).__name__ if repr(value) == object.__repr__(value) else repr(value)

    def shortened(brackets: str, parts: list[str], depth: int) -> str:
        inside = ", ".join(parts)
        if depth > 1 and len(inside) > LONGEST_INNER:
            inside = f"{inside[:40]}... #{zlib.crc32(inside.encode(errors='replace')):08x}"
        return brackets[0] + inside + brackets[1]

    return {name: text(value, 0) for name, value in sorted(_state(problem).items())}
