"""A file's text, in whichever way it is given."""

import os
import re
from pathlib import Path
from typing import Protocol, TypeAlias, runtime_checkable

_FILE_NAME = re.compile(r".*\.(csv|dic|dlx|json|param|sdk|ss|tsv|txt|xml)", re.IGNORECASE)


@runtime_checkable
class OpenFile(Protocol):
    def read(self) -> str: ...


Text: TypeAlias = str | os.PathLike[str] | OpenFile


def text_of(given: object) -> str | None:
    """Return a text, or that of a path or an open file. Anything else has none."""
    if isinstance(given, os.PathLike):
        return Path(given).read_text(encoding="utf-8")
    if isinstance(given, str):
        if len(given) < 1000 and _FILE_NAME.fullmatch(given):
            raise ValueError(f"a str is the text itself; to read the file, give Path({given!r})")
        return given
    if not isinstance(given, list) and isinstance(given, OpenFile):
        text = given.read()
        if not isinstance(text, str):
            raise TypeError("a file must be opened as text, not as bytes")
        return text
    return None
