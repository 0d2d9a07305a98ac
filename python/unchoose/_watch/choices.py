"""Tells a choice, which must be taken back, from a change that is meant to last.

Right code leaves much behind: results, counters, memo tables, the marks of a flood fill, and entries that
the next branch overwrites. A run can't tell those from a missing undo, but the way the source uses the
variable can. Where that too is unclear, the change counts as meant.
"""

import ast
import re
from dataclasses import dataclass
from functools import cached_property

from .body import Body, Loop
from .changes import How
from .syntax import callee, dotted, names
from .uses import Read, Reading, Uses, Write

_MEMO_NAME = re.compile(r"memo|cache|(^|\W)dp$|fail|dead", re.IGNORECASE)
_ANSWER_NAME = re.compile(r"(path|route|trail|sol|solution|board)$", re.IGNORECASE)
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


@dataclass(frozen=True)
class Observed:
    """What the run has shown of a write."""

    how: How
    # Whether it assigns a number or a text, rather than changing a container.
    is_rebinding: bool
    # Whether the calls below see the same variable.
    is_shared: bool
    returned_false: bool
    # The other variables that the function changes before a call, and then restores.
    restored: frozenset[str]
    # The parameters that hold a list, a tuple or a text.
    sequences: frozenset[str]


class Site:
    """One write of a variable, which some call hasn't taken back."""

    def __init__(
        self, name: str, write: Write, uses: Uses, elsewhere: list[Uses], observed: Observed
    ) -> None:
        self.name = name
        self.write = write
        self.body = uses.body
        self._uses = uses
        self._reads = [(it.body, read) for it in (uses, *elsewhere) for read in it.reads]
        self.observed = observed
        self._anchor = anchor(self.body, write)
        self.calls = calls_after(self.body, write)
        loops = (it for it in self.body.around(self._anchor) if isinstance(it, Loop))
        self.loop = next(loops, None)
        # Set by `is_a_choice` for marks such as `visited`, which do harm only where one is met again.
        self.is_a_visit = False

    def is_a_choice(self) -> bool:
        observed = self.observed
        if not self.calls or _MEMO_NAME.search(self.name) or self._stores_the_state():
            return False
        if not observed.is_shared:
            return self._piles_up_in_a_parameter()
        if observed.is_rebinding or (self.write.value and self.write.key and not names(*self.write.key)):
            return self._is_a_running_value()
        if observed.how is How.REORDERED:
            return self.loop is not None and not self._follows_a_call(self.loop)
        if observed.how is How.SHRANK and (self.loop is None or self._is_consumed()):
            return False
        if self.is_overwritten:
            return any(self._reaches_deeper_entries(body, read) for body, read in self._reads)
        if self._has(Reading.GUARD) or observed.how is How.SHRANK:
            return self._is_a_mark_of_the_path()
        return self._is_a_partial_solution()

    @cached_property
    def is_overwritten(self) -> bool:
        """Whether each turn of the loop assigns the same entry, as in `queens[row] = column`."""
        is_plain = self.write.value is not None and not self.write.piles_up
        return is_plain and self.loop is not None and not self._is_chosen(*self.write.key)

    @cached_property
    def progress(self) -> set[str]:
        """The parameters that say how far the search is, beyond the place that the write marks."""
        keys = [it for write in self._uses.writes for it in write.key]
        if self.loop is None:
            return self.body.accumulating() - self.body.sources(*keys)
        marked = {ast.dump(it) for key in self.body.expansions(*keys) for it in ast.walk(key)}
        return {
            name
            for name in self.body.accumulating()
            if any(ast.dump(it) not in marked for it in self.body.given(name, self.calls))
        }

    def _has(self, how: Reading) -> bool:
        return any(read.how is how for _, read in self._reads)

    def _is_chosen(self, *nodes: ast.expr) -> bool:
        """Return whether any of these differs from one turn of the loop to the next."""
        if isinstance(self.loop, ast.For):
            return bool(self.body.sources(*nodes) & names(self.loop.target))
        return self.loop is not None and bool(self.body.sources(*nodes) & _assigned_in(self.loop))

    def _follows_a_call(self, statement: ast.AST) -> bool:
        block = self.body.block(statement)
        return any(self.body.calls(it) for it in block[: block.index(statement)])  # type: ignore[arg-type]

    def _is_consumed(self) -> bool:
        return isinstance(self.loop, ast.While) and self.name in names(self.loop.test)

    def _stores_the_state(self) -> bool:
        """Return whether it adds the whole path so far, as a list of results or a set of states does."""
        calls = self.body.calls(self.body.tree)
        extended = {
            name
            for name in self.observed.sequences
            for it in self.body.expansions(*self.body.given(name, calls))
            if isinstance(it, ast.BinOp) and name in (dotted(it.left), dotted(it.right))
        }
        state = (extended | self.observed.restored) - {self.name}
        added = (it for key in self.body.expansions(*self.write.key) for it in ast.walk(key))
        return any(dotted(it) in state and _is_taken_whole(self.body.parent(it), it) for it in added)

    def _piles_up_in_a_parameter(self) -> bool:
        """Return whether each turn adds its choice to a parameter, so that the next turn has both."""
        write = self.write
        is_added = write.piles_up or self.observed.how is How.GREW
        is_passed = self.name in names(*self.body.given(self.name, self.calls))
        return is_added and is_passed and self._is_chosen(*write.key, *filter(None, [write.value]))

    def _is_a_running_value(self) -> bool:
        """Return whether a shared number or text follows the path, unlike a counter, a best or a cursor."""
        write = self.write
        if write.operator is None or write.value is None:
            return False
        reads = [(body, it.node) for body, it in self._reads if body.is_tested(it.node) or _is_kept(body, it)]
        if any(isinstance(it, ast.Subscript) for body, node in reads for it in body.around(node)[:2]):
            return False
        if isinstance(write.value, ast.Constant) and isinstance(write.value.value, int):
            return self._counts_choices([body.parent(node) for body, node in reads])
        if isinstance(write.operator, ast.BitOr | ast.BitXor) and self._marks_a_place(write.value):
            return bool(reads) and self._depends_on_the_way()
        return bool(reads)

    def _counts_choices(self, tests: list[ast.AST]) -> bool:
        """Return whether a count rises with a choice, and is tested as more than a limit on the work."""
        comparisons = [it.ops[0] for it in tests if isinstance(it, ast.Compare)]
        beside = self.body.block(self._anchor)
        goes_with_a_choice = beside is not self.body.tree.body and self.observed.restored & names(*beside)
        is_limit = all(isinstance(it, ast.Gt | ast.GtE) for it in comparisons)
        return bool(goes_with_a_choice) and not is_limit

    def _reaches_deeper_entries(self, body: Body, read: Read) -> bool:
        """Return whether a read may meet an entry that an earlier branch has left below this level."""
        if not body.is_tested(read.node) or read.is_sliced or body.side_branch(read.node):
            return False
        if read.how is Reading.SIZE:
            return self.observed.how is How.GREW and not read.key
        own_key = list(map(ast.dump, self.write.key))
        if read.is_membership or list(map(ast.dump, read.key)) == own_key:
            return True
        statement = body.statement(read.node)
        if isinstance(statement, ast.If) and not body.calls(*statement.body) and _is_after_and(body, read):
            return False
        if read.how is Reading.WHOLE and not read.key:
            return not _is_cut_short(body, statement)
        scans = [it for it in body.scans(read.node) if names(it.target) & body.sources(*read.key)]
        return any(not self._stops_at_this_level(body, it) for it in scans)

    def _stops_at_this_level(self, body: Body, scan: ast.For | ast.comprehension) -> bool:
        level = names(*self.write.key)
        is_range = any(callee(it) == "range" and body.sources(it) & level for it in _calls_in(scan.iter))
        loop = body.parent(scan) if isinstance(scan, ast.comprehension) else scan
        orderings = (
            it for it in ast.walk(loop) if isinstance(it, ast.Compare) and isinstance(it.ops[0], _ORDERINGS)
        )
        return is_range or any(
            names(it) & names(scan.target) and body.sources(it) & level for it in orderings
        )

    def _is_a_mark_of_the_path(self) -> bool:
        """Return whether a mark holds only on this path, unlike that of a place that is done with."""
        if any(
            it.how is Reading.ENTRY and isinstance(body.parent(it.node), ast.Return)
            for body, it in self._reads
        ):
            return False
        if not self._marks_a_place(*self.write.key):
            return self.loop is not None or self._includes_and_excludes()
        if self._includes_and_excludes() or self._counts_prefixes():
            return True
        self.is_a_visit = True
        return self._depends_on_the_way()

    def _marks_a_place(self, *key: ast.expr) -> bool:
        """Return whether it marks where the call is, or where the next one goes."""
        if self.loop is None:
            return bool(self.body.sources(*key) & self.body.parameters - {"self"})
        given = [it for call in self.calls for it in (*call.args, *(word.value for word in call.keywords))]
        return self._is_chosen(*key) and self._is_chosen(*given)

    def _includes_and_excludes(self) -> bool:
        """Return whether two calls go on to the same place, with and without the write."""
        calls = self.body.calls(self.body.tree)
        moving = sorted(self.body.accumulating() & self.body.sources(*self.write.key))
        places = [
            tuple(ast.dump(it) for name in moving for it in self.body.given(name, [call])) for call in calls
        ]
        return self.loop is None and bool(moving) and len(calls) == 2 and places[0] == places[1]

    def _counts_prefixes(self) -> bool:
        """Return whether it counts a running total, and looks up other totals than that one."""
        own_key = list(map(ast.dump, self.write.key))
        is_running = any(dotted(it) in self.body.accumulating() for it in self.write.key)
        others = (it for _, it in self._reads if it.key and list(map(ast.dump, it.key)) != own_key)
        return self.write.piles_up and is_running and any(others)

    def _depends_on_the_way(self) -> bool:
        """Return whether coming to a place by another way could give something else."""
        body = self.body
        state = self.progress | (self.observed.restored - {self.name})
        for name in state:
            for read in Uses(body, name).reads:
                is_own_guard = read.how is Reading.GUARD and name not in self.progress
                if (not is_own_guard and self._is_tested_apart(read)) or _is_collected(body, read):
                    return True
        for read_in, read in self._reads:
            is_size = read.how is Reading.SIZE and self.observed.how is not How.REPLACED
            if (is_size and read_in.is_tested(read.node)) or (
                read.how is Reading.WHOLE and _is_kept(read_in, read)
            ):
                return True
        return self._counts_ways() or self._takes_the_best_way()

    def _is_tested_apart(self, read: Read) -> bool:
        """Return whether it is tested, in a comparison that isn't about the marks."""
        comparison = next(
            (it for it in self.body.around(read.node) if isinstance(it, ast.Compare)), read.node
        )
        return self.body.is_tested(read.node) and self.name not in names(comparison)

    def _counts_ways(self) -> bool:
        """Return whether arriving at a goal counts one more."""
        for branch in ast.walk(self.body.tree):
            if not isinstance(branch, ast.If) or self.body.calls(*branch.body):
                continue
            tests = list(ast.walk(branch.test))
            is_goal = any(isinstance(it, ast.Eq) for it in tests) and not any(
                isinstance(it, ast.Or) for it in tests
            )
            ones = (it for it in branch.body if isinstance(it, ast.Return | ast.AugAssign) and it.value)
            counts = any(it.value and ast.unparse(it.value) == "1" for it in ones)
            ends = isinstance(branch.body[-1], ast.Return)
            if is_goal and counts and ends and not any(isinstance(it, ast.Subscript) for it in tests):
                return True
        return False

    def _takes_the_best_way(self) -> bool:
        """Return whether it takes the `max` or `min` of the calls below, and has no table to keep that in."""
        nodes = list(ast.walk(self.body.tree))
        stored = {
            dotted(it.value)
            for it in nodes
            if isinstance(it, ast.Subscript) and isinstance(it.ctx, ast.Store)
        }
        extremes = [it for it in _calls_in(self.body.tree) if callee(it) in ("max", "min")]
        return stored <= {self.name, None} and any(
            self.body.calls(*self.body.expansions(it)) for it in extremes
        )

    def _is_a_partial_solution(self) -> bool:
        """Return whether the search builds its answers from it. Results are only added to."""
        observed = self.observed
        if self._counts_prefixes():
            return True
        if self.loop is None and observed.how is How.REPLACED and self._is_assigned_both_ways():
            return False
        for body, read in self._reads:
            if read.how is Reading.WHOLE and (self.loop is not None or not _is_only_shown(body, read)):
                return self.loop is not None or not self._moves_between_calls()
        is_measured = any(it.how is Reading.SIZE and body.is_tested(it.node) for body, it in self._reads)
        if is_measured and observed.how is How.GREW and self.loop is not None:
            return self._is_chosen(*self.write.key) and bool(observed.restored)
        # Only its name tells the path to a goal from a log of all that was tried.
        return observed.returned_false and _ANSWER_NAME.search(self.name) is not None

    def _is_assigned_both_ways(self) -> bool:
        return sum(bool(calls_after(self.body, it)) for it in self._uses.writes) > 1

    def _moves_between_calls(self) -> bool:
        """Return whether it moves an item from one list to another, as the towers of Hanoi do."""
        takes = any(callee(it) == "pop" for it in _calls_in(*self.body.expansions(*self.write.key)))
        return takes and self._follows_a_call(self._anchor)


def anchor(body: Body, write: Write) -> ast.AST:
    """Return a write's statement or, if one choice writes several entries, the loop that does that."""
    found: ast.AST = body.statement(write.node)
    for outer in body.around(found):
        if isinstance(outer, Loop) and not body.calls(outer):
            found = outer
    while isinstance(body.parent(found), ast.Try | ast.With) and not body.calls(body.parent(found)):
        found = body.parent(found)
    return found


def calls_after(body: Body, write: Write) -> list[ast.Call]:
    """Return the recursive calls that are never made without this write before them."""
    statement = anchor(body, write)
    block = body.block(statement)
    later = block[block.index(statement) + 1 :]  # type: ignore[arg-type]
    if isinstance(statement, ast.If):
        return [] if body.calls(statement.test) else body.calls(*statement.body, *later)
    return [] if body.calls(statement) else body.calls(*later)


def _calls_in(*nodes: ast.AST) -> list[ast.Call]:
    return [it for node in nodes for it in ast.walk(node) if isinstance(it, ast.Call)]


def _assigned_in(loop: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(loop) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}


def _is_taken_whole(parent: ast.AST, node: ast.AST) -> bool:
    if isinstance(parent, ast.Subscript):
        return parent.value is node and ast.unparse(parent.slice) == ":"
    if isinstance(parent, ast.Attribute):
        return parent.attr == "copy"
    return callee(parent) != "len" and not isinstance(parent, ast.Compare)


def _is_kept(body: Body, read: Read) -> bool:
    """Return whether it is read where the search has come to an answer, or is yielded or stored."""
    is_stored = any(isinstance(it, ast.Yield) or callee(it) == "append" for it in body.around(read.node))
    return body.side_branch(read.node) is not None or (
        is_stored and read.how is Reading.WHOLE and not read.key
    )


def _is_collected(body: Body, read: Read) -> bool:
    """Return whether it goes into one of many answers, rather than into the first and last."""
    around = body.around(read.node)
    if any(callee(it) in ("max", "min") for it in around) and not body.is_tested(read.node):
        return True
    branch = body.side_branch(read.node)
    if branch is None or read.how is not Reading.WHOLE:
        return False
    value = branch[-1].value if isinstance(branch[-1], ast.Return) else None
    is_last = (
        value is not None and not isinstance(value, ast.List) and ast.unparse(value) not in ("None", "1")
    )
    is_entered = any(isinstance(it, ast.Assign) and isinstance(it.targets[0], ast.Subscript) for it in around)
    return not is_last and not is_entered


def _is_only_shown(body: Body, read: Read) -> bool:
    is_shown = any(callee(it) == "print" or isinstance(it, ast.Return) for it in body.around(read.node))
    return is_shown and body.side_branch(read.node) is None and not body.is_tested(read.node)


def _is_after_and(body: Body, read: Read) -> bool:
    """Return whether it is read only once a first test has passed, as in `row == n and is_valid(queens)`."""
    statement = body.statement(read.node)
    test = statement.test if isinstance(statement, ast.If) else None
    is_and = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
    return is_and and isinstance(test, ast.BoolOp) and test.values[0] not in body.around(read.node)


def _is_cut_short(body: Body, statement: ast.stmt) -> bool:
    header = statement.test if isinstance(statement, ast.If) else statement
    return any(
        isinstance(it, (ast.Break, *_ORDERINGS)) or callee(it) in ("zip", "islice") for it in ast.walk(header)
    )
