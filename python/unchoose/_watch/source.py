"""A function's source."""

import inspect
from types import CodeType


def source(code: CodeType) -> tuple[int, list[str]] | None:
    """Return the number of its first line, and its lines. Python keeps none of piped or `exec`'d code."""
    try:
        lines, first = inspect.getsourcelines(code)
    except (OSError, SyntaxError, TypeError):
        return None
    return first, lines
