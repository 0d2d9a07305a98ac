"""Finds state that a call changed and didn't restore, and that a later branch then saw.

program ─▶ leftovers ─▶ choices (with marks and overwrites) ─▶ sightings ─▶ a sentence
"""

import ast
from collections.abc import Iterator

from ..mistake import Mistake
from ..steps import Steps
from ..tracer import Happening, Tracer
from .choices import Verdict, judge
from .leftovers import Leftover, Leftovers
from .program import Program
from .sightings import Sightings
from .sites import Site

LONGEST_SHOWN_WHOLE = 60


def missing_undos(tracer: Tracer, steps: Steps) -> Iterator[Mistake]:
    """Yield the first for each variable. It is the cause of those after it."""
    program = Program(tracer, steps)
    found: set[int | str] = set()
    for site, leftovers in Leftovers(program).by_site():
        change = leftovers[0].change
        keys = {site.name, site.name if change.is_rebound else change.identity}
        verdict = Verdict.LASTING if keys & found else judge(site)
        if verdict is Verdict.LASTING:
            continue
        sightings = Sightings(program, site, leftovers)
        if sighting := sightings.of_a_place() if verdict is Verdict.VISIT else sightings.of_any():
            found |= keys
            yield _mistake(program, site, *sighting)


def _mistake(program: Program, site: Site, leftover: Leftover, number: int) -> Mistake:
    line = program.steps[leftover.step].line
    seen = program.steps[number]
    name = program.name_in(seen.before, leftover.change) or site.name
    variable = program.values.variables(seen.before).get(name)
    value = variable.value if variable else leftover.end
    if len(program.values.text(value, LONGEST_SHOWN_WHOLE + 1)) > LONGEST_SHOWN_WHOLE:
        name, value = program.changes.entry(name, value, leftover.edit.path)

    last = program.steps[leftover.call.steps[-1]]
    returns = (it for it in site.body.statements_at(last.line) if isinstance(it, ast.Return))
    statements = site.body.tree.body
    last_writes = (site.body.statement(it.node) for it in site.uses.writes)
    is_undone_at_the_end = any(it in statements and it.lineno > last.line for it in last_writes)
    fault = "the call doesn't change it back"
    if is_undone_at_the_end and any(returns):
        fault = f"its call returns on line {last.line} without changing it back"
        advice = "Undo the change before that return too."
    elif len(site.calls) > 1:
        advice = "Undo the change once the recursive calls that need it are done."
    else:
        advice = "Undo the change after the recursive call."
    place = "starts" if seen.happening is Happening.CALL else f"comes to line {seen.line}"
    sentence = (
        f"Line {line} changes `{site.name}`, and {fault}. "
        f"So a later branch {place} with `{name}` as `{program.values.text(value)}`. {advice}"
    )
    return Mistake("missing undo", site.name, line, sentence, number + 1)
