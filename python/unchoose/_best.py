"""What a search for the best solution gives."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Best(Generic[T]):
    """A solution with its cost."""

    cost: Any
    solution: T


class Unproved(TimeoutError):
    """The time ran out before the best solution was certain. `so_far` has the best one found, if any."""

    so_far: Best[Any] | None = None


def proved(best: Best[T] | None, is_proved: bool) -> Best[T] | None:
    if is_proved:
        return best
    error = Unproved("stopped at the time limit; this error's `so_far` has the best solution found")
    error.so_far = best
    raise error
