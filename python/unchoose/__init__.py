"""A backtracking toolkit: choose, explore, un-choose.

`watch` shows your own recursive function at work, and names its classic mistakes. `Search` runs a
problem that you describe by four methods. The rest solve the classic problems, in Rust.

Long calls take these keywords, and end at Ctrl-C:

- `threads`: how many to use. The default is one for each core.
- `timeout`: the seconds after which `TimeoutError` is raised.
- `progress`: `True` to show how far it is, or a function that is given the share that is done.
"""

from . import queens, sudoku, words
from ._animation import Animation
from ._best import Best, Unproved
from ._cover import Cover, cover
from ._native import VERSION as __version__
from ._search import Problem, Search, UndoMistake
from ._selections import Selections, combinations, permutations, subsets
from ._watch.mistake import Mistake
from ._watch.run import Run, watch

__all__ = [
    "Animation",
    "Best",
    "Cover",
    "Mistake",
    "Problem",
    "Run",
    "Search",
    "Selections",
    "UndoMistake",
    "Unproved",
    "__version__",
    "combinations",
    "cover",
    "permutations",
    "queens",
    "subsets",
    "sudoku",
    "watch",
    "words",
]
