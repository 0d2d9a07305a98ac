"""Turns the tracer's events into the steps of a tree of calls."""

from itertools import chain, islice
from typing import Any, NamedTuple

from .calls import Call
from .tracer import Event, Happening


class Step(NamedTuple):
    """A call, a line, a yield, or a call's end. `BACK` stands for a generator that is left unfinished."""

    happening: Happening
    call: Call
    line: int
    # Its call's scope before and after it.
    before: int
    after: int
    # For a call: its caller, with the line and the scope there. Otherwise the event's detail.
    detail: Any


class Steps:
    """What a helper does counts as done by the line that calls it."""

    def __init__(self, events: list[Event]) -> None:
        self.all: list[Step] = []
        # For each event, the step that shows it, or else the next one.
        self.of_event: list[int] = []
        self._path: list[Call] = []
        self._on_path: set[Call] = set()
        self._scopes: dict[Call, int] = {}
        # The calls whose line has been shown already, since it made a call or yielded.
        self._midway: set[Call] = set()
        self._calling_line = 0
        following = chain((event[0] for event in islice(events, 1, None)), [None])
        for (happening, call, line, scope, detail), next_happening in zip(events, following, strict=False):
            self.of_event.append(len(self.all))
            if not call.is_shown:
                continue
            if happening is not Happening.LINE:
                self._other(happening, call, line, scope, detail)
            elif next_happening in _ENDS or call in self._midway:
                self._add_if_changed(call, line, scope)
                self._midway.discard(call)
            else:
                self._add(happening, call, line, scope)

    def _add(self, happening: Happening, call: Call, line: int, scope: int, detail: object = None) -> None:
        call.steps.append(len(self.all))
        self.all.append(Step(happening, call, line, self._scopes.get(call, scope), scope, detail))
        self._scopes[call] = scope

    def _add_if_changed(self, call: Call, line: int, scope: int) -> None:
        """For a line that another step shows anyway."""
        if scope != self._scopes[call]:
            self._add(Happening.LINE, call, line, scope)

    def _other(self, happening: Happening, call: Call, line: int, scope: int, detail: Any) -> None:
        match happening:
            case Happening.CALLING if detail.is_shown:
                self._add_if_changed(call, line, scope)
                self._calling_line = line
            case Happening.BACK if detail.is_shown:
                self._scopes[call] = scope
                self._midway.add(call)
            case Happening.CALL | Happening.RESUME:
                self._scopes[call] = scope
                if call not in self._on_path:
                    self._leave_all_below(detail)
                    self._path.append(call)
                    self._on_path.add(call)
                    origin = (detail, self._calling_line, self._scopes[detail]) if detail else None
                    self._add(happening, call, line, scope, origin)
            case Happening.YIELD:
                self._add(happening, call, line, scope, detail)
                self._midway.add(call)
            case Happening.RETURN | Happening.RAISE:
                self._leave_all_below(call)
                self._add(happening, call, line, scope, detail)
                if self._path:
                    self._on_path.discard(self._path.pop())

    def _leave_all_below(self, call: Call | None) -> None:
        while self._path and self._path[-1] is not call:
            paused = self._path.pop()
            self._on_path.discard(paused)
            self._add(Happening.BACK, paused, self.all[paused.steps[-1]].line, self._scopes[paused])


_ENDS = (Happening.RETURN, Happening.YIELD, Happening.RAISE)
