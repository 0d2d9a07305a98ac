"""Finds state that a call changed and didn't restore, and that a later branch then saw."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import CodeType

from .body import Body, Loop
from .calls import Call
from .changes import Change, Edit, How
from .choices import Observed, Site, calls_after
from .mistake import Mistake
from .steps import Steps
from .syntax import definition, dotted, names, written_out
from .tracer import Happening, Tracer
from .uses import Reading, Uses, Write
from .values import Kind, Variable

# Of one line's leftovers, only so many are followed through the rest of the run.
MOST_FOLLOWED = 12


@dataclass(frozen=True)
class Leftover:
    """An edit that was still there when the call that made it returned."""

    call: Call
    step: int
    change: Change
    edit: Edit
    # The variable before the call's first change of it, and at its return.
    start: int
    end: int


class UndoFinder:
    def __init__(self, tracer: Tracer, steps: Steps) -> None:
        self._values = tracer.values
        self._changes = tracer.changes
        self._steps = steps.all
        self._first_calls = {call.code: call for call in reversed(tracer.calls) if call.is_recursive}
        recursive = {code.co_name for code in self._first_calls}
        others = (
            code
            for code, it in tracer.is_followed.items()
            if it is not None and code.co_name not in recursive
        )
        helpers = {code.co_name: tree for code in others if (tree := definition(code))}
        self._bodies = {
            code: Body(written_out(tree, helpers), recursive)
            for code in self._first_calls
            if (tree := definition(code))
        }
        self._uses = cache(lambda code, name: Uses(self._bodies[code], name))
        self._writes_at = cache(self._find_writes)
        self._leftovers = defaultdict[tuple[CodeType, str, int], list[Leftover]](list)
        self._restored = defaultdict[CodeType, set[str]](set)

    def mistakes(self) -> Iterator[Mistake]:
        """Yield the first for each variable. It is the cause of those after it."""
        for step in self._steps:
            if step.happening is Happening.RETURN and step.call.code in self._bodies:
                self._gather(step.call, has_succeeded=self._values[step.detail].text == "True")
        found: set[int | str] = set()
        for (code, name, line), leftovers in self._leftovers.items():
            first = leftovers[0].change
            key = name if first.is_rebound else first.identity
            if not {name, key} & found and (mistake := self._judge(code, name, line, leftovers)):
                found |= {name, key}
                yield mistake

    def _find_writes(self, code: CodeType, line: int) -> dict[str, Write]:
        """Return a line's writes that lead on to a recursive call, but for those that replace a variable."""
        body = self._bodies[code]
        statement = body.statement_at(line)
        return {
            name: write
            for name in (names(statement) if statement else ())
            for write in reversed(self._uses(code, name).writes)
            if body.statement(write.node) is statement and not write.replaces_all and calls_after(body, write)
        }

    def _gather(self, call: Call, has_succeeded: bool) -> None:
        """Note which of a call's writes it has restored by its return, and which not."""
        steps = ((number, self._steps[number]) for number in call.steps)
        writing = [(number, step) for number, step in steps if self._writes_at(call.code, step.line)]
        ends = self._values.variables(self._steps[call.steps[-1]].after) if writing else {}
        starts: dict[str, int] = {}
        for number, step in writing:
            for change in self._changes.between(step.before, step.after):
                write = self._writes_at(call.code, step.line).get(change.name)
                end = ends.get(change.name)
                if write is None or end is None or not (change.is_rebound or end.identity == change.identity):
                    continue
                start = starts.setdefault(change.name, change.old)
                left = (
                    it for it in change.edits if self._changes.persists(it, start, end.value, write.piles_up)
                )
                edit = next(left, None)
                if edit is None and start == end.value and not (change.is_rebound and call.owns(change.name)):
                    self._restored[call.code].add(change.name)
                elif edit and not has_succeeded:
                    leftover = Leftover(call, number, change, edit, start, end.value)
                    self._leftovers[call.code, change.name, step.line].append(leftover)

    def _judge(self, code: CodeType, name: str, line: int, leftovers: list[Leftover]) -> Mistake | None:
        write = self._writes_at(code, line)[name]
        first = leftovers[0]
        elsewhere = [
            self._uses(other, alias)
            for other, call in self._first_calls.items()
            if other is not code
            and other in self._bodies
            and (alias := self._name_in(call.entry, first.change))
        ]
        site = Site(name, write, self._uses(code, name), elsewhere, self._observed(name, leftovers))
        # A sort leaves its items in another order.
        is_sort = site.loop is None and all(
            self._changes.are_reorderings(it.start, it.end) for it in leftovers
        )
        if is_sort or not site.is_a_choice():
            return None
        sighting = (
            self._met_again(site, leftovers) if site.is_a_visit else self._first_sighting(site, leftovers)
        )
        if sighting is None:
            return None
        leftover, number = sighting
        seen = self._steps[number]
        alias = self._name_in(seen.before, leftover.change) or name
        value = self._values.variables(seen.before).get(alias, Variable(0, leftover.end)).value
        place = "starts" if seen.happening is Happening.CALL else f"comes to line {seen.line}"
        sentence = (
            f"Line {line} changes `{name}`, and the call doesn't change it back. So a later branch {place} "
            f"with `{alias}` as {self._values.text(value)}. Undo the change after the recursive call."
        )
        return Mistake("missing undo", name, line, sentence, number + 1)

    def _observed(self, name: str, leftovers: list[Leftover]) -> Observed:
        first = leftovers[0]
        call = first.call
        if first.change.is_rebound:
            is_shared = not call.owns(name)
        else:
            relatives = (
                (it, other) for it in leftovers for other in (*it.call.children[:1], it.call.caller) if other
            )
            is_shared = any(
                other.is_recursive
                and self._name_in(other.entry if other is not it.call.caller else other.scope, it.change)
                for it, other in relatives
            )
        entry = self._values.variables(call.entry)
        nodes = {it: self._values[variable.value] for it, variable in entry.items()}
        is_new_key = first.edit.how is How.REPLACED and first.edit.old is None
        return Observed(
            how=How.GREW if is_new_key else first.edit.how,
            is_rebinding=first.change.is_rebound,
            is_shared=is_shared,
            returned_false=any(
                self._values[self._steps[it.call.steps[-1]].detail].text == "False" for it in leftovers
            ),
            restored=frozenset(self._restored[call.code] - {name}),
            sequences=frozenset(
                it for it, node in nodes.items() if node.kind != Kind.ATOM or node.text[0] in "'\""
            ),
        )

    def _name_in(self, scope: int, change: Change) -> str | None:
        """Return what a scope calls the changed variable, if it has it."""
        variables = self._values.variables(scope)
        if change.is_rebound:
            return change.name if change.name in variables else None
        named = [name for name, it in variables.items() if it.identity == change.identity]
        return change.name if change.name in named else next(iter(named), None)

    def _first_sighting(self, site: Site, leftovers: list[Leftover]) -> tuple[Leftover, int] | None:
        sightings = ((it, self._sighting(site, it)) for it in leftovers[:MOST_FOLLOWED])
        return next(((it, step) for it, step in sightings if step is not None), None)

    def _later_branches(self, site: Site, leftover: Leftover) -> Iterator[int]:
        """Yield the steps of recursive calls from where the search has turned to another choice."""
        own = leftover.call
        has_turned = False
        for number in range(leftover.step + 1, len(self._steps)):
            step = self._steps[number]
            body = self._bodies.get(step.call.code)
            if body is None:
                continue
            statement = body.statement_at(step.line)
            if number > own.steps[-1]:
                is_loop = isinstance(statement, Loop) and bool(body.calls(statement))
                has_turned |= is_loop or step.happening is Happening.CALL
            elif step.call is own and statement and not site.is_overwritten:
                has_turned |= statement is site.loop
            elif step.happening is Happening.CALL and step.call.caller is own and not site.is_overwritten:
                _, line, _ = step.detail
                has_turned |= not any(it.lineno <= line <= (it.end_lineno or 0) for it in site.calls)
            if has_turned:
                yield number

    def _sighting(self, site: Site, leftover: Leftover) -> int | None:
        """Return the first step of a later branch that reads the variable while it still has the edit."""
        own = leftover.call
        first_call = None
        for number in self._later_branches(site, leftover):
            step = self._steps[number]
            is_call = step.happening is Happening.CALL
            if not site.observed.is_shared:
                if is_call or number > own.steps[-1]:
                    return number if step.call.caller is own else None
                continue
            name = self._name_in(step.before, leftover.change)
            if name is None:
                continue
            value = self._values.variables(step.before)[name].value
            if not self._changes.persists(leftover.edit, leftover.start, value, site.write.piles_up):
                break
            body = self._bodies[step.call.code]
            reads = self._uses(step.call.code, name).reads
            if not is_call and any(body.statement(it.node) is body.statement_at(step.line) for it in reads):
                return number
            first_call = first_call or (number if is_call else None)
        # Where it is restored but for a success, the calls after that only return.
        return None if site.is_overwritten or site.name in self._restored[own.code] else first_call

    def _met_again(self, site: Site, leftovers: list[Leftover]) -> tuple[Leftover, int] | None:
        """Return the first test of a place whose mark is left over. In a tree there is none."""
        guards = [it for it in self._uses(leftovers[0].call.code, site.name).reads if it.how is Reading.GUARD]
        marks = {self._place(site.write.key, self._steps[it.step].before): it for it in reversed(leftovers)}
        tests = defaultdict[ast.stmt, list[list[ast.expr]]](list)
        for guard in guards:
            tests[site.body.statement(guard.node)].append(guard.key)
        if None in marks or not guards:
            return self._first_sighting(site, leftovers)
        for number in range(leftovers[0].call.steps[-1], len(self._steps)):
            step = self._steps[number]
            if step.call.code is not leftovers[0].call.code or step.happening is Happening.CALL:
                continue
            statement = site.body.statement_at(step.line)
            for key in tests.get(statement, []) if statement else []:
                place = self._place(key, step.before)
                if place is None:
                    return self._first_sighting(site, leftovers)
                mark = marks.get(place)
                if (
                    mark
                    and mark.call.steps[-1] < number
                    and self._could_differ(site, mark, step.call, step.before)
                ):
                    return mark, number
        return None

    def _could_differ(self, site: Site, mark: Leftover, call: Call, scope: int) -> bool:
        """A place that is reached again just as far into the search has nothing new to give."""
        then, now = (self._values.variables(it.entry) for it in (mark.call, call))
        is_as_far = (
            site.loop is None and site.progress and all(then.get(it) == now.get(it) for it in site.progress)
        )
        return not is_as_far and self._name_in(scope, mark.change) is not None

    def _place(self, key: list[ast.expr], scope: int) -> tuple[int, ...] | None:
        """Return the value of a key that is made of plain variables."""
        variables = self._values.variables(scope)
        place: list[int] = []
        for part in (part for it in key for part in (it.elts if isinstance(it, ast.Tuple) else [it])):
            variable = variables.get(dotted(part) or "")
            if variable is None:
                return None
            node = self._values[variable.value]
            place += node.children if node.kind == Kind.TUPLE else [-variable.identity or variable.value]
        return tuple(place)
