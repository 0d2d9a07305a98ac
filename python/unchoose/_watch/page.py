"""A run as the JSON that the player's `watched/` reads."""

import json
from collections import defaultdict
from types import CodeType

from .. import _native
from .calls import Call
from .functions import parameters
from .mistake import Mistake
from .solutions import solutions
from .steps import Step, Steps
from .syntax import source
from .tracer import Happening, Tracer
from .values import Kind

LONGEST_LABEL = 24

_KINDS = {
    Happening.CALL: "call",
    Happening.RESUME: "resume",
    Happening.LINE: "line",
    Happening.YIELD: "yield",
    Happening.RETURN: "return",
    Happening.RAISE: "raise",
    Happening.BACK: "pause",
}


class _Listing:
    """The source of all the user's functions that have run, each line once."""

    def __init__(self, codes: list[CodeType]) -> None:
        files = defaultdict[str, dict[int, str]](dict)
        for code in codes:
            first, lines = source(code) or (0, [])
            files[code.co_filename] |= dict(enumerate(lines, first))
        self.lines: list[tuple[int, str]] = []
        self.places: dict[tuple[str, int], int] = {}
        for name, lines_of_file in files.items():
            texts = {number: text.rstrip().expandtabs(4) for number, text in sorted(lines_of_file.items())}
            margin = min((len(text) - len(text.lstrip()) for text in texts.values() if text), default=0)
            for number, text in texts.items():
                if self.lines and (name, number - 1) not in self.places:
                    self.lines.append((0, ""))
                self.places[name, number] = len(self.lines)
                self.lines.append((number, text[margin:]))

    def place(self, call: Call, line: int) -> int:
        return self.places.get((call.code.co_filename, line), -1)


class _Labels:
    """A call's name in the tree: the arguments that differ between calls, or else the latest choice."""

    def __init__(self, tracer: Tracer, steps: Steps) -> None:
        self._tracer = tracer
        self._steps = steps.all
        seen = defaultdict[tuple[CodeType, str], set[int]](set)
        self._arguments = {call: self._arguments_of(call) for call in tracer.calls if call.is_recursive}
        for call, arguments in self._arguments.items():
            for name, value in arguments.items():
                seen[call.code, name].add(value)
        self._varying = {key for key, values in seen.items() if len(values) > 1 and key[1] != "self"}
        self._has_several_functions = len({call.code for call in self._arguments}) > 1

    def varying(self, code: CodeType) -> list[str]:
        return [name for name in parameters(code) if (code, name) in self._varying]

    def of(self, number: int) -> str:
        call = self._steps[number].call
        values = self._tracer.values
        if not call.is_recursive:
            return call.code.co_name
        arguments = [self._arguments[call][name] for name in self.varying(call.code) if name in self._arguments[call]]
        # A node of a tree goes by its first attribute.
        arguments = [self._first_attribute(it) if values[it].kind == Kind.OBJECT else it for it in arguments]
        shown = [it for it in arguments if values[it].kind == Kind.ATOM] or self._choice(number) or arguments
        label = ",".join(values.text(it, LONGEST_LABEL) for it in shown)
        return f"{call.code.co_name}({label})" if self._has_several_functions or not label else label

    def _arguments_of(self, call: Call) -> dict[str, int]:
        variables = map(self._tracer.values.__getitem__, self._tracer.values[call.entry].children)
        return {it.text: it.children[0] for it in variables if it.text in parameters(call.code)}

    def _first_attribute(self, value: int) -> int:
        values = self._tracer.values
        return values[values[value].children[0]].children[0] if values[value].children else value

    def _choice(self, number: int) -> list[int]:
        """Return what the lines just before a call have added to a list, or put in a cell."""
        values = self._tracer.values
        found: list[int] = []
        for step in self._steps[max(0, number - 4) : number][::-1]:
            if step.happening is not Happening.LINE:
                break
            changes = self._tracer.changes.between(step.before, step.after)
            edits = (edit for it in changes if not it.is_rebound for edit in it.edits if edit.new is not None)
            for new in (values[edit.new].children[-1:] or [edit.new] for edit in edits if edit.new is not None):
                found = found if values[new[0]].text in ("True", "False") else found or new
        return found


def page(title: str, tracer: Tracer, steps: Steps, mistakes: list[Mistake], notices: list[str]) -> _native.Page:
    users = [code for code, is_followed in tracer.is_followed.items() if is_followed is not None]
    listing = _Listing(users)
    labels = _Labels(tracer, steps)
    functions = {code: number for number, code in enumerate(users)}

    def row(number: int, step: Step) -> tuple[object, ...]:
        kind = _KINDS[step.happening]
        if step.happening not in (Happening.CALL, Happening.RESUME):
            place = listing.place(step.call, step.line)
            return kind, functions[step.call.code], step.line, place, step.before, step.after, step.detail
        caller, line = step.detail or (step.call, step.line)
        place = listing.place(caller, line)
        return kind, functions[step.call.code], line, place, caller.entry, step.after, labels.of(number)

    recursive = {call.code for call in tracer.calls if call.is_recursive}
    run = {
        "title": title,
        "lines": listing.lines,
        "functions": [
            {"name": code.co_name, "parameters": labels.varying(code), "isRecursive": code in recursive}
            for code in users
        ],
        "steps": [row(number, step) for number, step in enumerate(steps.all)],
        "solutions": list(solutions(tracer, steps, {it.variable for it in mistakes}).items()),
        "mistakes": [{"sentence": it.sentence, "step": it.step} for it in mistakes],
        "notices": notices,
        "isCut": tracer.is_cut,
        "result": None if tracer.error else tracer.values.snapshots.take(tracer.result),
    }
    text = json.dumps(run, separators=(",", ":"))
    return _native.Page.watched(f'{{"values":{tracer.values.snapshots.json()},{text[1:]}', tracer.is_cut)
