"""The calls of a run, and which of them make its recursion."""

from collections import defaultdict
from types import CodeType


class Call:
    """One call of a function. A generator's lasts from its first line to its end."""

    def __init__(self, code: CodeType, caller: "Call | None") -> None:
        self.code = code
        self.caller = caller
        # While it runs: its line, and its latest variables.
        self.line = code.co_firstlineno
        self.scope = -1
        # Its variables at the start. Mutable values up to this identity existed before it.
        self.entry = -1
        self.last_older_identity = 0
        # Known after the run:
        self.is_recursive = False
        self.is_shown = False
        self.children: list[Call] = []
        self.steps: list[int] = []

    def owns(self, name: str) -> bool:
        """Return whether a name is its own variable, which no other call can rebind."""
        return name in self.code.co_varnames or name in self.code.co_cellvars


def mark_recursion(calls: list[Call]) -> None:
    """Show the calls of recursive functions, and those that lead to them. The rest are helpers."""
    callees = defaultdict[CodeType, set[CodeType]](set)
    for call in calls:
        if call.caller:
            callees[call.caller.code].add(call.code)

    def reaches_itself(code: CodeType) -> bool:
        reached: set[CodeType] = set()
        waiting = set(callees[code])
        while waiting:
            reached |= waiting
            waiting = {callee for it in waiting for callee in callees[it]} - reached
        return code in reached

    recursive = set(filter(reaches_itself, list(callees)))
    for call in reversed(calls):
        call.is_recursive = call.code in recursive
        call.is_shown |= call.is_recursive or not call.caller or not recursive
        if call.is_shown and call.caller:
            call.caller.is_shown = True
    for call in calls:
        if call.is_shown and call.caller:
            call.caller.children.append(call)
