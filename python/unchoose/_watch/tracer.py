"""Runs a function under `sys.settrace`, and notes its calls, its lines and their variables."""

import dis
import inspect
import sys
import time
from collections import Counter
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from types import CodeType, FrameType, GeneratorType
from typing import Any, TypeAlias

from .calls import Call
from .changes import Changes
from .effects import Effect, effects
from .functions import Functions, Shared
from .stores import Stores
from .values import Values

# The page stays small enough for a browser to open.
MOST_BYTES = 40_000_000
# The tracer's own frames, on top of the deepest call.
HEADROOM = 40
STEPS_BETWEEN_LOOKS = 1024

Trace: TypeAlias = Callable[[FrameType, str, Any], Any]


class Happening(Enum):
    CALL = auto()
    RESUME = auto()
    # A line has run.
    LINE = auto()
    # A line has run up to a call, or that call is back. The event's detail is that call.
    CALLING = auto()
    BACK = auto()
    # The detail of these is the value's node, or the exception's text.
    YIELD = auto()
    RETURN = auto()
    RAISE = auto()


# Looking a member up takes as long as recording a line.
_LINE = Happening.LINE
_NO_EFFECT = Effect.NONE

# What has happened, in which call and on which line, the scope after it, and a detail.
Event: TypeAlias = tuple[Happening, Call, int, int, Any]


class TimeUp(BaseException):
    """It is no `Exception`, so that the watched code doesn't catch it."""


class Tracer:
    def __init__(self, function: Callable[..., object], most_steps: int, timeout: float | None) -> None:
        self.values = Values()
        self.changes = Changes(self.values)
        self.stores = Stores(self.values, self.changes)
        self.events: list[Event] = []
        self.calls: list[Call] = []
        # For each function that has run, whether its lines are recorded. `None` if it isn't the user's.
        self.is_followed: dict[CodeType, bool | None] = {}
        self.is_cut = False
        # Whether it was cut by its size, and not by its steps.
        self.is_full = False
        self.was_dropped = False
        self.result: object = None
        self.result_node: int | None = None
        self.error: BaseException | None = None
        self._function = function
        self._functions = Functions(function)
        self._steps_left = most_steps
        self._deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        self._running: list[Call] = []
        self._frames: dict[Call, tuple[FrameType, Shared]] = {}
        self._helpers_running = Counter[CodeType]()
        self._effects = cache(effects)
        # Whether any other code has run since the latest snapshot.
        self._has_called = False

    def run(self, args: tuple[object, ...], kwargs: dict[str, object]) -> None:
        previous = sys.gettrace()
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + HEADROOM)
        sys.settrace(self._on_call)
        try:
            result = self._function(*args, **kwargs)
            self.result = list(result) if isinstance(result, GeneratorType) else result
        except (Exception, SystemExit, TimeUp) as error:
            self.error = error
        finally:
            # Python drops a tracer that has raised, as this one may at the limit of recursion.
            self.was_dropped = sys.gettrace() is None and self.error is None
            sys.settrace(previous)
            if sys.getrecursionlimit() == limit + HEADROOM:
                sys.setrecursionlimit(limit)
            # A generator that is still alive must add nothing.
            self._steps_left = -1
            self._deadline = float("inf")
            self._frames.clear()
        self.result_node = None if self.error else self.values.snapshots.take(self.result)

    def users_functions(self) -> list[CodeType]:
        return [code for code, is_followed in self.is_followed.items() if is_followed is not None]

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Trace | None:
        code = frame.f_code
        self._has_called = True
        if code not in self.is_followed:
            is_users = self._functions.is_users(code)
            self.is_followed[code] = (
                self._functions.may_recurse(frame) or not self.calls if is_users else None
            )
        if self.is_followed[code] is None:
            return self._on_unrecorded if code.co_name.startswith("<") else None
        if self._steps_left < 0:
            return self._on_unrecorded(frame, event, argument)
        # The names may have hidden a recursion.
        if not self.is_followed[code] and not self._helpers_running[code]:
            self._helpers_running[code] += 1
            return self._on_helper
        self.is_followed[code] = True
        self._count_a_step()
        return self._enter(frame)

    def _on_unrecorded(self, frame: FrameType, _: str, __: object) -> Trace:
        if time.monotonic() > self._deadline:
            raise TimeUp
        return self._on_unrecorded

    def _on_helper(self, frame: FrameType, event: str, _: object) -> None:
        if event == "return":
            self._helpers_running[frame.f_code] -= 1
        elif time.monotonic() > self._deadline:
            raise TimeUp

    def _enter(self, frame: FrameType) -> Trace:
        caller = self._running[-1] if self._running else None
        follower = frame.f_trace
        resumed: Call | None = getattr(follower, "call", None)
        call = resumed or Call(frame.f_code, caller)
        self._frames[call] = frame, self._functions.shared(frame)
        if caller:
            self._note(Happening.CALLING, caller, call)
        self._note(Happening.RESUME if resumed else Happening.CALL, call, caller)
        self._running.append(call)
        if follower and resumed:
            return follower
        call.entry = call.scope
        call.last_older_identity = self.values.snapshots.last_identity()
        self.calls.append(call)
        return self._follower(call)

    def _follower(self, call: Call) -> Trace:
        exception: str | None = None
        # Of the line that is running. Before the first there is none.
        effect: Effect | None = None
        effects = self._effects(call.code)

        def follow(frame: FrameType, event: str, argument: Any) -> None:
            nonlocal exception, effect
            if self._steps_left < 0:
                frame.f_trace = self._on_unrecorded
            elif event == "line":
                if effect is not None:
                    self._note_line(call, effect)
                exception = None
                call.line = frame.f_lineno
                effect = effects.get(call.line, Effect.ANY)
            elif event == "return":
                self._leave(call, frame, argument, exception)
            elif argument[0] is not StopIteration:
                exception = argument[0].__name__

        follow.call = call  # type: ignore[attr-defined]
        return follow

    def _note_line(self, call: Call, effect: Effect) -> None:
        if self._has_called or effect is not _NO_EFFECT:
            self._note(_LINE, call, None, only_rebinds=not self._has_called and effect is Effect.REBINDS)
            self._has_called = False
        else:
            self.events.append((_LINE, call, call.line, call.scope, None))
        self._count_a_step()

    def _count_a_step(self) -> None:
        self._steps_left -= 1
        if time.monotonic() > self._deadline:
            raise TimeUp
        if self._steps_left < 0:
            self.is_cut = True
        elif self._steps_left % STEPS_BETWEEN_LOOKS == 0 and self.values.snapshots.bytes() > MOST_BYTES:
            self._steps_left = -1
            self.is_cut = self.is_full = True

    def _note(self, happening: Happening, call: Call, detail: object, only_rebinds: bool = False) -> None:
        frame, shared = self._frames[call]
        variables = shared.beside(frame.f_locals)
        scope = self.values.snapshots.scope(variables, only_rebinds)
        if scope != call.scope and not only_rebinds and happening in (_LINE, Happening.CALLING):
            self.stores.notice_line(len(self.events), call, variables, scope)
        call.scope = scope
        self.events.append((happening, call, call.line, scope, detail))

    def _leave(self, call: Call, frame: FrameType, value: object, exception: str | None) -> None:
        self._note(Happening.LINE, call, None)
        operation = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR
        if operation.startswith("RETURN"):
            happening = Happening.RETURN
        elif is_generator and exception is None and "RAISE" not in operation:
            happening = Happening.YIELD
        else:
            happening = Happening.RAISE
        detail = exception if happening is Happening.RAISE else self.values.snapshots.take(value)
        variables = self._frames[call][1].beside(frame.f_locals)
        self.stores.notice_value(len(self.events), call, variables, value, happening is Happening.YIELD)
        self.events.append((happening, call, call.line, call.scope, detail))
        del self._frames[self._running.pop()]
        self._has_called = True
        if self._running:
            self._note(Happening.BACK, self._running[-1], call)
