"""A run as the JSON that the player's `watched/` reads."""

import json
from collections import defaultdict
from types import CodeType

from .. import _native
from .calls import Call
from .labels import Labels
from .mistake import Mistake
from .solutions import solutions
from .source import source
from .steps import Step, Steps
from .tracer import Happening, Tracer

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


def page(
    title: str, tracer: Tracer, steps: Steps, mistakes: list[Mistake], notices: list[str]
) -> _native.Page:
    users = tracer.users_functions()
    listing = _Listing(users)
    labels = Labels(tracer, steps)
    functions = {code: number for number, code in enumerate(users)}

    def row(step: Step) -> tuple[object, ...]:
        kind = _KINDS[step.happening]
        if step.happening not in (Happening.CALL, Happening.RESUME):
            place = listing.place(step.call, step.line)
            return kind, functions[step.call.code], step.line, place, step.before, step.after, step.detail
        caller, line, _ = step.detail or (step.call, step.line, None)
        place = listing.place(caller, line)
        before = caller.entry if caller.code is step.call.code else step.after
        return kind, functions[step.call.code], line, place, before, step.after, labels.of(step.call)

    recursive = {call.code for call in tracer.calls if call.is_recursive}
    run = {
        "title": title,
        "lines": listing.lines,
        "functions": [
            {"name": code.co_name, "parameters": labels.varying(code), "isRecursive": code in recursive}
            for code in users
        ],
        "steps": list(map(row, steps.all)),
        "solutions": list(solutions(tracer, steps, {it.variable for it in mistakes}).items()),
        "mistakes": [{"sentence": it.sentence, "step": it.step} for it in mistakes],
        "notices": notices,
        "isCut": tracer.is_cut,
        "result": tracer.result_node,
    }
    text = json.dumps(run, separators=(",", ":"))
    return _native.Page.watched(f'{{"values":{tracer.values.snapshots.json()},{text[1:]}', tracer.is_cut)
