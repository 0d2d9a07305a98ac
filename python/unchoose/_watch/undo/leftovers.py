"""Finds the changes that calls have made before a recursive call, and not taken back."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType

from ..calls import Call
from ..changes import Change, Edit, How
from ..tracer import Happening
from ..values import Kind
from .program import Program
from .sites import Observed, Site, calls_after
from .syntax import names
from .uses import Write

# A decorator's wrapper, or another function of the recursion, may stand between two calls.
NEAREST_RELATIVES = 3


@dataclass(frozen=True)
class Leftover:
    """An edit that was still there when its call returned, or went on to its next choice."""

    call: Call
    step: int
    change: Change
    edit: Edit
    # The variable before the call's first change of it, and at that later time.
    start: int
    end: int
    is_at_return: bool


class Leftovers:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._writes_at = cache(self._find_writes)
        self._all = defaultdict[tuple[CodeType, str, int], list[Leftover]](list)
        self._restored = defaultdict[CodeType, set[str]](set)
        for call in sorted(program.calls, key=lambda it: it.steps[-1]):
            if call.code in program.bodies:
                self._gather(call)

    def by_site(self) -> Iterator[tuple[Site, list[Leftover]]]:
        """Yield them for each line and variable, from the earliest on."""
        program = self._program
        for (code, name, line), leftovers in self._all.items():
            uses = [program.uses(code, name), *program.uses_in_others(code, leftovers[0].change)]
            yield Site(name, self._writes_at(code, line)[name], uses, self._observed(leftovers)), leftovers

    def _find_writes(self, code: CodeType, line: int) -> dict[str, Write]:
        """Return a line's writes that lead on to a recursive call, but for those that replace a variable."""
        body = self._program.bodies[code]
        statements = body.statements_at(line)
        return {
            name: write
            for name in names(*statements)
            for write in reversed(self._program.uses(code, name).writes)
            if body.statement(write.node) in statements
            and not write.replaces_all
            and calls_after(body, write)
        }

    def _gather(self, call: Call) -> None:
        program = self._program
        changes = defaultdict[str, list[tuple[int, Change]]](list)
        for number in call.steps:
            step = program.steps[number]
            if writes := self._writes_at(call.code, step.line):
                for change in program.changes.between(step.before, step.after):
                    if change.name in writes:
                        changes[change.name].append((number, change))
        for made in changes.values():
            self._gather_variable(call, made)

    def _gather_variable(self, call: Call, made: list[tuple[int, Change]]) -> None:
        program = self._program
        last = program.steps[call.steps[-1]]
        must_restore = self._must_restore(call)
        first = made[0][1]
        final = program.values.variables(last.after).get(first.name)
        # What a call's own variable holds at its return does no harm.
        is_own = first.is_rebound and call.owns(first.name)
        if final and final.value == first.old and not is_own:
            self._restored[call.code].add(first.name)

        following = [change for _, change in made[1:]]
        for (number, change), next_change in zip(made, [*following, None], strict=True):
            line = program.steps[number].line
            has_failed_again = last.happening is Happening.RAISE and last.line == line
            is_at_return = (must_restore or has_failed_again) and not is_own
            later = [(next_change.identity, next_change.old)] if next_change else []
            later += [final] if final and is_at_return else []
            if not later or not all(change.is_rebound or it == change.identity for it, _ in later):
                continue
            piles_up = self._writes_at(call.code, line)[change.name].piles_up
            for edit in change.edits:
                if all(program.changes.persists(edit, first.old, value, piles_up) for _, value in later):
                    leftover = Leftover(call, number, change, edit, first.old, later[-1][1], is_at_return)
                    self._all[call.code, change.name, line].append(leftover)
                    break

    def _must_restore(self, call: Call) -> bool:
        """An early success may leave its last choice in place, and so may a call that never ended."""
        last = self._program.steps[call.steps[-1]]
        if last.happening is not Happening.RETURN:
            return False
        body = self._program.bodies[call.code]
        ending = body.tree.body[-1]
        is_plain_end = ending in body.statements_at(last.line) and ast.unparse(ending) == "return True"
        return is_plain_end or self._program.values[last.detail].text != "True"

    def _observed(self, leftovers: list[Leftover]) -> Observed:
        program = self._program
        first = leftovers[0]
        entry = program.values.variables(first.call.entry)
        nodes = {name: program.values[variable.value] for name, variable in entry.items()}
        # An entry that has come or gone has changed the size of its dict.
        how = How.GREW if first.edit.old is None else How.SHRANK if first.edit.new is None else first.edit.how
        return Observed(
            how=how,
            is_rebinding=first.change.is_rebound,
            is_shared=any(map(self._is_shared, leftovers)),
            is_at_return=any(it.is_at_return for it in leftovers),
            is_reordering=all(program.changes.are_reorderings(it.start, it.end) for it in leftovers),
            seeks_one_answer=any(self._seeks_one_answer(it.call) for it in leftovers),
            restored=frozenset(self._restored[first.call.code] - {first.change.name}),
            sequences=frozenset(
                name for name, it in nodes.items() if it.kind != Kind.ATOM or it.text[0] in "'\""
            ),
        )

    def _seeks_one_answer(self, call: Call) -> bool:
        last = self._program.steps[call.steps[-1]]
        if last.happening is Happening.RETURN:
            return self._program.values[last.detail].text in ("True", "False")
        return last.happening is Happening.RAISE

    def _is_shared(self, leftover: Leftover) -> bool:
        change = leftover.change
        if change.is_rebound:
            return not leftover.call.owns(change.name)
        scopes = []
        above = below = leftover.call
        for _ in range(NEAREST_RELATIVES):
            if below.children:
                below = below.children[0]
                scopes.append(below.entry)
            if above.caller and above.caller.is_recursive:
                above = above.caller
                scopes.append(above.scope)
        return any(self._program.name_in(scope, change) for scope in scopes)
