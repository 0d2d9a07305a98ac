"""Finds the step at which a later branch meets a leftover."""

import ast
from collections.abc import Iterator

from ..calls import Call
from ..tracer import Happening
from ..values import Kind
from .body import Loop
from .leftovers import Leftover
from .program import Program
from .sites import Site
from .syntax import dotted
from .uses import Reading

# Of one line's leftovers, only so many are followed through the rest of the run.
MOST_FOLLOWED = 12

Sighting = tuple[Leftover, int] | None


class Sightings:
    def __init__(self, program: Program, site: Site, leftovers: list[Leftover]) -> None:
        self._program = program
        self._site = site
        self._leftovers = leftovers

    def of_any(self) -> Sighting:
        """Return the first step that reads the variable while it has a leftover."""
        sightings = ((it, self._first_read(it)) for it in self._leftovers[:MOST_FOLLOWED])
        return next(((it, step) for it, step in sightings if step is not None), None)

    def of_a_place(self) -> Sighting:
        """Return the first test of just that place whose mark is left over. In a tree there is none."""
        site = self._site
        steps = self._program.steps
        guards = [it for it in site.uses.reads if it.how is Reading.GUARD]
        marks = {self._place(site.write.key, steps[it.step].before): it for it in reversed(self._leftovers)}
        if None in marks or not guards:
            return self.of_any()
        for number in range(min(it.step for it in self._leftovers), len(steps)):
            step = steps[number]
            if step.call.code is not self._leftovers[0].call.code or step.happening is Happening.CALL:
                continue
            statements = site.body.statements_at(step.line)
            for guard in (it for it in guards if site.body.statement(it.node) in statements):
                place = self._place(guard.key, step.before)
                if place is None:
                    return self.of_any()
                mark = marks.get(place)
                if mark and self._is_stale(mark, number) and not self._is_as_far(mark.call, step.call):
                    return mark, number
        return None

    def _later_branches(self, leftover: Leftover) -> Iterator[int]:
        """Yield the steps of recursive calls from where the search has turned to another choice."""
        site = self._site
        own = leftover.call
        has_turned = False
        for number in range(leftover.step + 1, len(self._program.steps)):
            step = self._program.steps[number]
            body = self._program.bodies.get(step.call.code)
            if body is None:
                continue
            is_call = step.happening is Happening.CALL
            if has_turned:
                pass
            elif number > own.steps[-1]:
                loops = (it for it in body.statements_at(step.line) if isinstance(it, Loop))
                has_turned = is_call or bool(body.calls(*loops))
            elif site.is_overwritten:
                pass
            elif is_call and step.call.caller is own:
                _, line, _ = step.detail
                has_turned = not any(it.lineno <= line <= (it.end_lineno or 0) for it in site.calls)
            elif step.call is own:
                has_turned = site.loop in body.statements_at(step.line)
            if has_turned:
                yield number

    def _first_read(self, leftover: Leftover) -> int | None:
        program = self._program
        site = self._site
        first_call = None
        for number in self._later_branches(leftover):
            step = program.steps[number]
            is_call = step.happening is Happening.CALL
            if not site.observed.is_shared:
                if is_call or number > leftover.call.steps[-1]:
                    return number if step.call.caller is leftover.call else None
                continue
            name = program.name_in(step.before, leftover.change)
            if name is None:
                continue
            value = program.values.variables(step.before)[name].value
            if not program.changes.persists(leftover.edit, leftover.start, value, site.write.piles_up):
                break
            uses = program.uses(step.call.code, name)
            statements = uses.body.statements_at(step.line)
            if not is_call and any(uses.body.statement(it.node) in statements for it in uses.reads):
                return number
            first_call = first_call or (number if is_call else None)
        # Where it is undone but for a success, the calls after that only return.
        return None if site.is_overwritten or site.is_undone_elsewhere else first_call

    def _is_stale(self, mark: Leftover, number: int) -> bool:
        """Return whether a step sees a mark from a branch that is over."""
        step = self._program.steps[number]
        later_calls = (it for it in mark.call.children if it.steps and it.steps[0] > mark.step)
        marked = next(later_calls, mark.call) if self._site.loop else mark.call
        return marked.steps[-1] < number and self._program.name_in(step.before, mark.change) is not None

    def _is_as_far(self, one: Call, other: Call) -> bool:
        """A place that is reached again just as far into the search has nothing new to give."""
        progress = self._site.progress
        then, now = (self._program.values.variables(it.entry) for it in (one, other))
        return (
            self._site.loop is None and bool(progress) and all(then.get(it) == now.get(it) for it in progress)
        )

    def _place(self, key: list[ast.expr], scope: int) -> tuple[int, ...] | None:
        """Return the value of a key that is made of plain variables."""
        values = self._program.values
        variables = values.variables(scope)
        place: list[int] = []
        for part in (part for it in key for part in (it.elts if isinstance(it, ast.Tuple) else [it])):
            variable = variables.get(dotted(part) or "")
            if variable is None:
                return None
            node = values[variable.value]
            place += node.children if node.kind == Kind.TUPLE else [-variable.identity or variable.value]
        return tuple(place) or None
