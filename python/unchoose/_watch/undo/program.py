"""A run's steps, together with the source of its recursive functions."""

from functools import cache
from types import CodeType

from ..changes import Change
from ..steps import Steps
from ..tracer import Tracer
from .body import Body
from .syntax import definition, written_out
from .uses import Uses


class Program:
    def __init__(self, tracer: Tracer, steps: Steps) -> None:
        self.values = tracer.values
        self.changes = tracer.changes
        self.steps = steps.all
        self.calls = [call for call in tracer.calls if call.is_recursive and call.steps]
        self._first_calls = {call.code: call for call in reversed(self.calls)}
        recursive = {code.co_name for code in self._first_calls}
        others = (code for code in tracer.users_functions() if code.co_name not in recursive)
        helpers = {code.co_name: tree for code in others if (tree := definition(code))}
        trees = {code: definition(code) for code in self._first_calls}
        self.bodies = {code: Body(written_out(it, helpers), recursive) for code, it in trees.items() if it}
        self.uses = cache(self._uses)

    def name_in(self, scope: int, change: Change) -> str | None:
        """Return what a scope calls the changed variable, if it has it."""
        variables = self.values.variables(scope)
        if change.is_rebound:
            return change.name if change.name in variables else None
        named = [name for name, it in variables.items() if it.identity == change.identity]
        return change.name if change.name in named else next(iter(named), None)

    def uses_in_others(self, code: CodeType, change: Change) -> list[Uses]:
        """Return how the other recursive functions use the changed variable."""
        others = (it for it in self.bodies if it is not code)
        named = ((it, self.name_in(self._first_calls[it].entry, change)) for it in others)
        return [self.uses(other, name) for other, name in named if name]

    def _uses(self, code: CodeType, name: str) -> Uses:
        return Uses(self.bodies[code], name)
