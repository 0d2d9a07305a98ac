"""How a function writes and reads one variable."""

import ast
from dataclasses import dataclass
from enum import Enum, auto

from .body import Body
from .syntax import callee, dotted, names

_MUTATORS = {
    *("add", "append", "appendleft", "extend", "insert", "setdefault", "update", "write"),
    *("clear", "discard", "pop", "popitem", "popleft", "remove", "difference_update", "reverse", "sort"),
}
_HEAP_FUNCTIONS = {"heappush", "heappop", "insort"}


class Reading(Enum):
    # Its length, whether it is empty, or its last item.
    SIZE = auto()
    # One entry, to steer the search: `x in seen`, or `if board[r][c] == "."`.
    GUARD = auto()
    # One entry, for anything else.
    ENTRY = auto()
    # All of it: copied, joined, summed or looped over.
    WHOLE = auto()


@dataclass(frozen=True)
class Read:
    body: Body
    how: Reading
    node: ast.AST
    # The indices, or what is looked for.
    key: list[ast.expr]
    is_sliced: bool = False
    is_membership: bool = False

    @property
    def around(self) -> list[ast.AST]:
        return self.body.around(self.node)

    @property
    def is_tested(self) -> bool:
        return self.body.is_tested(self.node)

    @property
    def side_branch(self) -> list[ast.stmt] | None:
        return self.body.side_branch(self.node)

    @property
    def is_kept(self) -> bool:
        """Whether it is read where the search has come to an answer, or is yielded or stored whole."""
        is_stored = any(isinstance(it, ast.Yield) or callee(it) == "append" for it in self.around)
        return self.side_branch is not None or (is_stored and self.how is Reading.WHOLE and not self.key)

    @property
    def is_only_shown(self) -> bool:
        """Whether every call prints or returns it."""
        is_shown = any(callee(it) == "print" or isinstance(it, ast.Return) for it in self.around)
        return is_shown and self.side_branch is None and not self.is_tested


@dataclass(frozen=True)
class Write:
    node: ast.AST
    # The indices, and what is added or removed.
    key: list[ast.expr]
    # What is assigned, if that is how it writes.
    value: ast.expr | None = None
    operator: ast.operator | None = None

    @property
    def piles_up(self) -> bool:
        """Whether the new value builds on the old one, as with `+=`."""
        return self.operator is not None

    @property
    def place(self) -> list[ast.expr]:
        """What it marks: its key, or else what is added, as in `seen |= letters`."""
        return self.key or self.operands

    @property
    def operands(self) -> list[ast.expr]:
        return [*self.key, self.value] if self.value else self.key

    @property
    def replaces_all(self) -> bool:
        return self.value is not None and not self.key and not self.piles_up


class Uses:
    """Handing it on, to a recursive call or by a plain `return`, is neither a read nor a write."""

    def __init__(self, body: Body, name: str) -> None:
        self.body = body
        self.reads: list[Read] = []
        self.writes: list[Write] = []
        for node in ast.walk(body.tree):
            if dotted(node) == name:
                self._classify(node)

    def _classify(self, node: ast.AST) -> None:
        indices: list[ast.expr] = []
        while isinstance(outer := self.body.parent(node), ast.Subscript) and outer.value is node:
            indices += outer.slice.elts if isinstance(outer.slice, ast.Tuple) else [outer.slice]
            node = outer
        key = [index for index in indices if not isinstance(index, ast.Slice)]
        spans = [it for it in indices if isinstance(it, ast.Slice) and it.lower and it.upper]
        if write := self._write(node, [*key, *spans]):
            self.writes.append(write)
        elif read := self._read(node, key, is_sliced=len(key) < len(indices)):
            self.reads.append(read)

    def _write(self, node: ast.AST, key: list[ast.expr]) -> Write | None:
        parent = self.body.parent(node)
        call = self.body.parent(parent)
        if isinstance(parent, ast.Attribute) and isinstance(call, ast.Call) and parent.attr in _MUTATORS:
            return Write(call, key + call.args)
        if isinstance(parent, ast.Call) and callee(parent) in _HEAP_FUNCTIONS and parent.args[0] is node:
            return Write(parent, key + parent.args[1:])
        if isinstance(parent, ast.AugAssign) and parent.target is node:
            return Write(parent, key, parent.value, parent.op)
        if isinstance(getattr(node, "ctx", None), ast.Del):
            return Write(parent, key)
        assignment = call if isinstance(parent, ast.Tuple) else parent
        if not isinstance(getattr(node, "ctx", None), ast.Store) or not isinstance(assignment, ast.Assign):
            return None
        value = assignment.value
        if isinstance(value, ast.BinOp) and _reads_the_same_entry(value.left, node):
            return Write(assignment, key, value.right, value.op)
        return Write(assignment, key, value)

    def _read(self, node: ast.AST, key: list[ast.expr], is_sliced: bool) -> Read | None:
        parent = self.body.parent(node)
        if isinstance(parent, ast.Attribute):
            call = self.body.parent(parent)
            if not isinstance(call, ast.Call) or call.func is not parent:
                return None
            key = key + call.args[:1] if parent.attr == "get" else key
            node, parent = call, self.body.parent(call)
        if callee(parent) == "len" or self._is_asked_if_empty(node, key) or _is_last(key):
            return Read(self.body, Reading.SIZE, node, key)
        if isinstance(parent, ast.Compare) and _looks_in(parent, node):
            return Read(self.body, Reading.GUARD, node, [*key, parent.left], is_sliced, is_membership=True)
        if key and not is_sliced:
            return Read(self.body, self._reading_of_entry(node, key), node, key)
        if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Sub | ast.BitAnd | ast.RShift):
            return Read(self.body, Reading.GUARD, node, [], is_membership=True)
        return None if self._is_handed_on(node) else Read(self.body, Reading.WHOLE, node, key, is_sliced)

    def _reading_of_entry(self, node: ast.AST, key: list[ast.expr]) -> Reading:
        is_scanned = names(*key) & names(*(scan.target for scan in self.body.scans(node)))
        is_for_an_answer = is_scanned and self.body.side_branch(node) is not None
        if self.body.is_tested(node) and not is_for_an_answer:
            return Reading.GUARD
        return Reading.WHOLE if is_scanned else Reading.ENTRY

    def _is_asked_if_empty(self, node: ast.AST, key: list[ast.expr]) -> bool:
        parent = self.body.parent(node)
        is_negated = isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not)
        return not key and (
            is_negated or isinstance(parent, ast.BoolOp) or node is getattr(parent, "test", None)
        )

    def _is_handed_on(self, node: ast.AST) -> bool:
        parent = self.body.parent(node)
        if isinstance(parent, ast.Tuple | ast.IfExp):
            parent = self.body.parent(parent)
        is_compared_with_none = isinstance(parent, ast.Compare) and isinstance(
            parent.ops[0], ast.Is | ast.IsNot
        )
        is_plain = dotted(node) and (isinstance(parent, ast.Return | ast.Assign) or is_compared_with_none)
        own_write = any(it is write.node for it in self.body.around(node) for write in self.writes)
        return bool(is_plain or own_write or any(map(self.body.recurses, self.body.around(node))))


def _is_last(key: list[ast.expr]) -> bool:
    return bool(key) and ast.unparse(key[0]) == "-1"


def _looks_in(comparison: ast.Compare, node: ast.AST) -> bool:
    return isinstance(comparison.ops[0], ast.In | ast.NotIn) and node is comparison.comparators[0]


def _reads_the_same_entry(value: ast.expr, target: ast.AST) -> bool:
    """As in `total = total + x`, or `counts[key] = counts.get(key, 0) + 1`."""
    match value, target:
        case ast.Call(ast.Attribute(table, "get"), [key, *_]), ast.Subscript():
            value = ast.Subscript(table, key)
    return ast.unparse(target) in map(ast.unparse, ast.walk(value))
