"""Checks of the arguments that many functions share."""

import operator
import os
import sys
from collections.abc import Callable
from numbers import Real
from typing import NamedTuple, SupportsIndex, TypeAlias

Progress: TypeAlias = bool | Callable[[float], object] | None

MOST_THREADS = 4096


class Options(NamedTuple):
    """What the native side takes for a long call."""

    threads: int
    timeout: float | None
    progress: Callable[[float], object] | None


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = sys.maxsize) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}")
    if number > most:
        raise ValueError(f"{name} may be up to {most:,}")
    return number


def seconds(timeout: float | None) -> float | None:
    if timeout is None:
        return None
    if not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
    if not float(timeout) >= 0:
        raise ValueError("timeout must be 0 or more seconds")
    return float(timeout)


def seed_or_any(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "big") if seed is None else whole("seed", seed, most=2**64 - 1)


def options(threads: int | None, timeout: float | None, progress: Progress) -> Options:
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise TypeError("progress must be True, or a function that takes the share that is done")
    return Options(
        threads=whole("threads", 0 if threads is None else threads, most=MOST_THREADS),
        timeout=seconds(timeout),
        progress=_print_progress if progress is True else progress or None,
    )


def _print_progress(share: float) -> None:
    print(f"\r{share:6.1%}", end="\n" if share == 1 else "", file=sys.stderr, flush=True)
