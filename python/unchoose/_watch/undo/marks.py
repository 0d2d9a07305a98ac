"""Marks such as `visited`. In a flood fill they last. In a search of paths they belong to the path."""

import ast
import re

from ..changes import How
from .sites import Site
from .syntax import callee, calls_in, dotted, names
from .uses import Read, Reading, Uses

_LOG_NAME = re.compile(r"visit|seen", re.IGNORECASE)


def marks_a_place(site: Site, *key: ast.expr) -> bool:
    """Return whether it marks where the call is, or where the next one goes."""
    if site.loop is None:
        # The variable itself may be a parameter, and so may `self`, but neither moves.
        return bool(site.body.sources(*key) & site.body.parameters - {"self", site.name})
    given = [it for call in site.calls for it in (*call.args, *(word.value for word in call.keywords))]
    return site.is_chosen(*key) and site.is_chosen(*given)


def includes_and_excludes(site: Site) -> bool:
    """Return whether two calls go on to the same place, with and without the write."""
    body = site.body
    moving = sorted(body.accumulating() & body.sources(*site.write.place))
    places = [
        [ast.dump(it) for name in moving for it in body.given(name, [call])] for call in body.calls(body.tree)
    ]
    return site.loop is None and bool(moving) and len(places) == 2 and places[0] == places[1]


def counts_prefixes(site: Site) -> bool:
    """Return whether it counts a running total, and looks up other totals than that one."""
    is_running = any(dotted(it) in site.body.accumulating() for it in site.write.key)
    return site.write.piles_up and is_running and any(it.key and not site.is_own_key(it) for it in site.reads)


def depends_on_the_way(site: Site) -> bool:
    """Return whether coming to a place by another way could give something else."""
    state = site.progress | site.observed.restored
    for name in state:
        for read in Uses(site.body, name).reads:
            is_another_mark = read.how is Reading.GUARD and name not in site.progress
            if (not is_another_mark and _is_tested_apart(site, read)) or _is_collected(read):
                return True
    is_measured = site.observed.how is not How.REPLACED and any(
        it.is_tested for it in site.reading(Reading.SIZE)
    )
    # With nothing else to follow the path, that only asks whether all places have been reached.
    if is_measured and (state or site.loop):
        return True
    is_an_answer = any(it.is_kept for it in site.reading(Reading.WHOLE)) and not _LOG_NAME.search(site.name)
    return is_an_answer or _counts_ways(site) or _takes_the_best(site)


def _is_tested_apart(site: Site, read: Read) -> bool:
    """Return whether it is tested, in a comparison that isn't about the marks."""
    comparison = next((it for it in read.around if isinstance(it, ast.Compare)), read.node)
    return read.is_tested and site.name not in names(comparison)


def _is_collected(read: Read) -> bool:
    """Return whether it goes into one of many answers, rather than into the first and last."""
    if any(callee(it) in ("max", "min") for it in read.around) and not read.is_tested:
        return True
    branch = read.side_branch
    if branch is None or read.how is not Reading.WHOLE:
        return False
    value = branch[-1].value if isinstance(branch[-1], ast.Return) else None
    goes_on = value is None or isinstance(value, ast.List) or ast.unparse(value) in ("None", "1")
    assigned = (it.targets[0] for it in read.around if isinstance(it, ast.Assign))
    return goes_on and not any(isinstance(it, ast.Subscript) for it in assigned)


def _counts_ways(site: Site) -> bool:
    """Return whether arriving at a goal counts one more."""

    def is_a_goal(test: ast.expr) -> bool:
        kinds = set(map(type, ast.walk(test)))
        return ast.Eq in kinds and not kinds & {ast.Or, ast.Subscript}

    def counts_one(branch: list[ast.stmt]) -> bool:
        values = (it.value for it in branch if isinstance(it, ast.Return | ast.AugAssign))
        return isinstance(branch[-1], ast.Return) and any(it and ast.unparse(it) == "1" for it in values)

    branches = (it for it in ast.walk(site.body.tree) if isinstance(it, ast.If))
    return any(
        is_a_goal(it.test) and counts_one(it.body) and not site.body.calls(*it.body) for it in branches
    )


def _takes_the_best(site: Site) -> bool:
    """Return whether it takes the `max` or `min` of the calls below, and has no table to keep that in."""
    body = site.body
    entries = (it for it in ast.walk(body.tree) if isinstance(it, ast.Subscript))
    tables = {dotted(it.value) for it in entries if isinstance(it.ctx, ast.Store)} - {site.name, None}
    extremes = (it for it in calls_in(body.tree) if callee(it) in ("max", "min"))
    return not tables and any(body.calls(*body.expansions(it)) for it in extremes)
