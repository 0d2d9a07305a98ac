"""One write of a variable that some call hasn't taken back, and where it stands in its function."""

import ast
from dataclasses import dataclass
from functools import cached_property

from ..changes import How
from .body import Body, Loop
from .syntax import callee, dotted, names
from .uses import Read, Reading, Uses, Write


@dataclass(frozen=True)
class Observed:
    """What the run has shown of a write."""

    how: How
    # Whether it assigns a number or a text, rather than changing a container.
    is_rebinding: bool
    # Whether other calls see the same variable.
    is_shared: bool
    # Whether it was left at a call's return, and not only at its next choice.
    is_at_return: bool
    # Whether its calls end with the same items in another order, as those of a sort do.
    is_reordering: bool
    # Whether its calls end with `True`, `False` or an exception.
    seeks_one_answer: bool
    # The other variables that the function changes before a call, and then restores.
    restored: frozenset[str]
    # The variables that hold more than a number.
    sequences: frozenset[str]


def _anchor(body: Body, write: Write) -> ast.stmt:
    """Return a write's statement or, if one choice writes several entries, the loop that does that."""
    found = body.statement(write.node)
    for outer in body.around(found):
        is_wrapper = isinstance(outer, ast.Try | ast.With) and outer is body.parent(found)
        if isinstance(outer, ast.stmt) and (isinstance(outer, Loop) or is_wrapper) and not body.calls(outer):
            found = outer
    return found


def _changing_in(loop: Loop) -> set[str]:
    """Return the variables that hold a loop's choice: its own, and any that gets it, as in `a[k] = c`."""
    stores = [it for it in ast.walk(loop) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
    own = names(loop.target) if isinstance(loop, ast.For) else names(*stores)
    copies = (it.targets[0] for it in loop.body if isinstance(it, ast.Assign) and dotted(it.value) in own)
    return own | names(*(it.value for it in copies if isinstance(it, ast.Subscript)))


def calls_after(body: Body, write: Write) -> list[ast.Call]:
    """Return the recursive calls that are never made without this write before them."""
    statement = _anchor(body, write)
    block = body.block(statement)
    later = block[block.index(statement) + 1 :]
    if isinstance(statement, ast.If):
        return [] if body.calls(statement.test) else body.calls(*statement.body, *later)
    return [] if body.calls(statement) else body.calls(*later)


class Site:
    def __init__(self, name: str, write: Write, all_uses: list[Uses], observed: Observed) -> None:
        self.name = name
        self.write = write
        self.observed = observed
        # In its own function.
        self.uses = all_uses[0]
        self.body = self.uses.body
        # In all recursive functions.
        self.reads = [read for uses in all_uses for read in uses.reads]
        # One statement may assign several entries.
        self._keys = [key for it in self.uses.writes if it.node is write.node for key in it.key]
        self.anchor = _anchor(self.body, write)
        self.calls = calls_after(self.body, write)
        # The loop over the choices, if it stands in one.
        self.loop = next((it for it in self.body.around(self.anchor) if isinstance(it, Loop)), None)
        # Marking the call's own place anew in each turn is the same as doing that once.
        is_a_mark = callee(write.node) == "add" or (write.value is not None and not write.piles_up)
        if is_a_mark and not self.is_chosen(*self._keys, *write.operands):
            self.loop = None

    @cached_property
    def is_overwritten(self) -> bool:
        """Whether each turn of the loop assigns the same entry, as in `queens[row] = column`."""
        is_plain = self.write.value is not None and not self.write.piles_up
        return is_plain and self.loop is not None and not self.is_chosen(*self._keys)

    @cached_property
    def is_undone_elsewhere(self) -> bool:
        """Whether the function writes the variable after its recursive calls too."""
        later = (it for it in self.uses.writes if not calls_after(self.body, it))
        return any(self.follows_a_call(self.body.statement(it.node)) for it in later)

    @cached_property
    def progress(self) -> set[str]:
        """The parameters that say how far the search is, beyond the place that is marked."""
        body = self.body
        in_loops = [it for it in self.uses.writes if self.loop in body.around(it.node)]
        own_place = body.sources(*(key for it in self.uses.writes if it not in in_loops for key in it.key))
        moving = body.accumulating() - own_place
        if self.loop is None:
            return moving
        keys = body.expansions(*(key for it in in_loops for key in it.key))
        marked = {ast.dump(it) for key in keys for it in ast.walk(key)}
        return {it for it in moving if not marked.issuperset(map(ast.dump, body.given(it, self.calls)))}

    def reading(self, how: Reading) -> list[Read]:
        return [read for read in self.reads if read.how is how]

    def is_own_key(self, read: Read) -> bool:
        return list(map(ast.dump, read.key)) == list(map(ast.dump, self.write.key))

    def is_chosen(self, *nodes: ast.expr) -> bool:
        """Return whether any of these differs from one turn of the loop to the next."""
        if self.loop is None:
            return False
        scans = (
            it for it in self.body.scans(self.write.node) if names(it.target) & self.body.sources(*nodes)
        )
        nodes += tuple(it.iter for it in scans)
        return bool(self.body.sources(*nodes) & _changing_in(self.loop) - {self.name})

    def follows_a_call(self, statement: ast.stmt) -> bool:
        return any(call.lineno < statement.lineno for call in self.body.calls(self.body.tree))
