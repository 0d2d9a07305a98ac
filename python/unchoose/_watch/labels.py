"""What the tree of calls writes on each node."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from types import CodeType

from .calls import Call
from .functions import parameters
from .steps import Steps
from .tracer import Tracer
from .values import Kind

LONGEST = 24
MOST_PARTS = 2


def _differing(
    groups: Iterable[list[Call]], variables: Callable[[Call], dict[str, int]]
) -> set[tuple[CodeType, str]]:
    """Return the variables that differ between the calls of a function within some group."""
    found = set()
    for group in groups:
        first: dict[tuple[CodeType, str], int] = {}
        for call in group:
            for name, value in variables(call).items():
                if first.setdefault((call.code, name), value) != value:
                    found.add((call.code, name))
    return found


class Labels:
    """A label tells a call from its siblings: by its arguments, or else by its caller's loop variable."""

    def __init__(self, tracer: Tracer, steps: Steps) -> None:
        self._values = tracer.values
        self._steps = steps.all
        calls = [call for call in tracer.calls if call.is_recursive]
        siblings = defaultdict[Call | None, list[Call]](list)
        for call in calls:
            siblings[call.caller].append(call)
        self._varying = _differing([calls], self._arguments)
        self._telling_arguments = _differing(siblings.values(), self._arguments)
        self._telling_choices = _differing(siblings.values(), self._callers_own)
        self._has_several_functions = len({call.code for call in calls}) > 1

    def varying(self, code: CodeType) -> list[str]:
        """Return the parameters that aren't the same in every call."""
        return [name for name in parameters(code) if (code, name) in self._varying]

    def of(self, call: Call) -> str:
        if not call.is_recursive:
            return call.code.co_name

        def among(variables: dict[str, int], wanted: set[tuple[CodeType, str]]) -> list[int]:
            shown = (self._shown(value) for name, value in variables.items() if (call.code, name) in wanted)
            return [it for it in shown if self._values[it].kind in (Kind.ATOM, Kind.TUPLE)]

        arguments = self._arguments(call)
        parts = (
            among(arguments, self._telling_arguments)
            or among(self._callers_own(call), self._telling_choices)
            or among(arguments, self._varying)
        )
        label = ",".join(self._values.text(it, LONGEST) for it in parts[:MOST_PARTS])
        return f"{call.code.co_name}({label})" if self._has_several_functions or not label else label

    def _shown(self, value: int) -> int:
        """A node of a tree goes by its first attribute."""
        node = self._values[value]
        return (
            self._values[node.children[0]].children[0]
            if node.kind == Kind.OBJECT and node.children
            else value
        )

    def _own(self, scope: int, names: Iterable[str]) -> dict[str, int]:
        variables = map(self._values.__getitem__, self._values[scope].children)
        return {it.text: it.children[0] for it in variables if it.text in names and it.text != "self"}

    def _arguments(self, call: Call) -> dict[str, int]:
        return self._own(call.entry, parameters(call.code))

    def _callers_own(self, call: Call) -> dict[str, int]:
        if not call.caller or not call.caller.is_recursive:
            return {}
        _, _, scope = self._steps[call.steps[0]].detail
        code = call.caller.code
        return self._own(scope, code.co_varnames + code.co_cellvars)
