"""`watch`, and the run that it gives."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Generator
from functools import cached_property
from typing import Any, Generic, TypeVar, cast, overload

from .. import _native
from .._animation import Animation
from .._arguments import seconds, whole
from .calls import mark_recursion
from .copies import missing_copies
from .mistake import Mistake
from .page import page
from .source import source
from .steps import Steps
from .tracer import TimeUp, Tracer
from .undo import missing_undos

T = TypeVar("T")

MOST_STEPS = 5_000_000


class Run(Animation, Generic[T]):
    """One watched call. In Jupyter it shows its player.

    `result` is what the call returned, or `None` if it didn't: `error` then has its exception. `mistakes`
    lists the classic mistakes that it made, and `calls` counts the recorded calls of recursive functions.
    `notices` says if anything kept the run from being recorded or checked in full.
    """

    def __init__(self, title: str, tracer: Tracer, notices: list[str]) -> None:
        self._title = title
        self._tracer = tracer
        self._steps = Steps(tracer.events)
        found = [*missing_undos(tracer, self._steps), *missing_copies(tracer, self._steps)]
        self.result = cast(T | None, tracer.result)
        self.error = TimeoutError(notices[0]) if isinstance(tracer.error, TimeUp) else tracer.error
        self.mistakes: list[Mistake] = sorted(found, key=lambda mistake: mistake.step)
        self.calls = sum(call.is_recursive for call in tracer.calls)
        self.notices = notices

    @property
    def is_cut(self) -> bool:
        """Whether the call went on past the limit on steps. The page says so too."""
        return self._tracer.is_cut

    def __repr__(self) -> str:
        mistakes = "1 mistake" if len(self.mistakes) == 1 else f"{len(self.mistakes)} mistakes"
        head = f"<Run of {self._title}: {self.calls:,} recursive calls, {mistakes} found>"
        return "\n".join([head, *self.notices, *map(str, self.mistakes)])

    @cached_property
    def _page(self) -> _native.Page:  # type: ignore[override]
        return page(self._title, self._tracer, self._steps, self.mistakes, self.notices)


def _notices(tracer: Tracer, max_steps: int, timeout: float | None) -> list[str]:
    notices = []
    if isinstance(tracer.error, TimeUp):
        notices.append(
            f"The call was stopped after {timeout:g} s, and may be endless. `timeout=` allows more."
        )
    elif tracer.error:
        frames = traceback.walk_tb(tracer.error.__traceback__)
        lines = [line for frame, line in frames if tracer.is_followed.get(frame.f_code) is not None]
        error = type(tracer.error).__name__ + (f": {tracer.error}" if tracer.error.args else "")
        if isinstance(tracer.error, RecursionError):
            error = "RecursionError: the recursion may be endless, so look at its base case"
        notices.append(f"The call ended{f' on line {lines[-1]}' if lines else ''} with {error}")
    if tracer.was_dropped:
        notices.append(
            "The recording ended early, at a RecursionError or a timeout that the code has caught."
        )
    if tracer.is_full:
        notices.append("The recording was cut, since its values have filled the page. Try a smaller input.")
    elif tracer.is_cut:
        notices.append(
            f"The recording was cut at the limit of {max_steps:,} steps. `max_steps=` allows more."
        )
    if not all(source(code) for code in {call.code for call in tracer.calls if call.is_recursive}):
        notices.append(
            "Python has kept no source of this code, so no missing undo can be found. Put it in a file."
        )
    return notices


@overload
def watch(
    function: Callable[..., Generator[T, Any, Any]],
    /,
    *args: object,
    max_steps: int = ...,
    timeout: float | None = ...,
    **kwargs: object,
) -> Run[list[T]]: ...
@overload
def watch(
    function: Callable[..., T],
    /,
    *args: object,
    max_steps: int = ...,
    timeout: float | None = ...,
    **kwargs: object,
) -> Run[T]: ...
def watch(
    function: Callable[..., Any],
    /,
    *args: object,
    max_steps: int = 500_000,
    timeout: float | None = 10,
    **kwargs: object,
) -> Run[Any]:
    """Call `function(*args, **kwargs)` once, and record its recursion line by line.

    The code needs no change. A generator is run to its end, and its values are the result. After `max_steps`
    steps the call goes on unrecorded, and after `timeout` seconds it is stopped. Either gives a warning, as
    does an exception, and the run has all steps until then.
    """
    if not callable(function):
        raise TypeError(
            f"watch takes a function and its arguments, as in watch(solve, 4), not {function!r:.40}"
        )
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("watch can't follow an async function")
    max_steps = whole("max_steps", max_steps, least=1, most=MOST_STEPS)
    timeout = seconds(timeout)
    tracer = Tracer(function, max_steps, timeout)
    tracer.run(args, kwargs)
    if not tracer.calls and not tracer.error and hasattr(function, "cache_clear"):
        raise ValueError("the answer was cached, so nothing ran; call the function's cache_clear() first")
    if not tracer.calls:
        raise tracer.error or TypeError(f"{function!r} runs no Python code of yours to watch")
    mark_recursion(tracer.calls)
    notices = _notices(tracer, max_steps, timeout)
    for notice in notices:
        warnings.warn(notice, RuntimeWarning, stacklevel=2)
    return Run(getattr(function, "__name__", tracer.calls[0].code.co_name), tracer, notices)
