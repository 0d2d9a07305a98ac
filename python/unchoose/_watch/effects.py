"""What each line of a function can change, by its bytecode. Most lines then need no full snapshot."""

import dis
from collections import defaultdict
from enum import Enum, auto
from types import CodeType

_PURE_FUNCTIONS = {"abs", "enumerate", "int", "len", "max", "min", "range", "str", "sum", "zip"}


class Effect(Enum):
    NONE = auto()
    # It may assign its own variables, but changes no object.
    REBINDS = auto()
    ANY = auto()


def effects(code: CodeType) -> dict[int, Effect]:
    """Return the effect of each line, apart from that of any Python code that it runs."""
    starts = dict(dis.findlinestarts(code))
    lines = defaultdict[int, list[dis.Instruction]](list)
    line = code.co_firstlineno
    for instruction in dis.get_instructions(code):
        line = starts.get(instruction.offset) or line
        lines[line].append(instruction)
    return {line: _effect(instructions) for line, instructions in lines.items()}


def _effect(instructions: list[dis.Instruction]) -> Effect:
    operations = [it.opname for it in instructions]
    calls = sum(it.startswith("CALL") for it in operations)
    pure_calls = sum(it.opname == "LOAD_GLOBAL" and it.argval in _PURE_FUNCTIONS for it in instructions)
    stores = [it for it in operations if it.startswith(("STORE", "DELETE", "INPLACE"))]
    is_augmented = any(it.opname == "BINARY_OP" and it.argrepr.endswith("=") for it in instructions)
    if calls > pure_calls or is_augmented or not all(it.startswith("STORE_FAST") for it in stores):
        return Effect.ANY
    return Effect.REBINDS if stores else Effect.NONE
