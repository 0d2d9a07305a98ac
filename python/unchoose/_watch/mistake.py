"""What `watch` finds wrong."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Mistake:
    """A classic mistake. `str` gives its `sentence`.

    `variable` is the state that wasn't restored, or was stored without a copy. `line` is the line of the
    source file that changed it, or stored it. `step` is where the page shows the harm.
    """

    kind: Literal["missing undo", "missing copy"]
    variable: str
    line: int
    sentence: str
    step: int

    def __str__(self) -> str:
        return self.sentence
