"""An entry that each turn overwrites, as in `queens[row] = column`, needs no undo if no test looks deeper."""

import ast

from ..changes import How
from .sites import Site
from .syntax import callee, calls_in, names
from .uses import Read, Reading

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def reads_stale_entries(site: Site) -> bool:
    """Return whether a test may meet an entry that an earlier branch has left below this level."""
    tests = (it for it in site.reads if it.is_tested and not it.is_sliced and it.side_branch is None)
    return any(_reaches_deeper(site, read) for read in tests)


def _reaches_deeper(site: Site, read: Read) -> bool:
    body = read.body
    if read.how is Reading.SIZE:
        return site.observed.how is How.GREW and not read.key
    statement = body.statement(read.node)
    if read.is_membership:
        return True
    if site.is_own_key(read):
        return statement.lineno <= site.anchor.lineno
    if _waits_for_the_last_level(read, statement):
        return False
    if read.how is Reading.WHOLE and not read.key:
        header = statement.test if isinstance(statement, ast.If) else statement
        stops = (
            isinstance(it, (ast.Break, *_ORDERINGS)) or callee(it) in ("zip", "islice")
            for it in ast.walk(header)
        )
        return not any(stops)
    scans = (it for it in body.scans(read.node) if names(it.target) & body.sources(*read.key))
    return any(not _stops_at_this_level(site, read, it) for it in scans)


def _waits_for_the_last_level(read: Read, statement: ast.stmt) -> bool:
    """As in `if row == n and is_valid(queens)`."""
    match statement:
        case ast.If(test=ast.BoolOp(op=ast.And(), values=[first, *_]), body=branch):
            return first not in read.around and not read.body.calls(*branch)
    return False


def _stops_at_this_level(site: Site, read: Read, scan: ast.For | ast.comprehension) -> bool:
    body = read.body
    level = names(*site.write.key)
    if any(callee(it) == "range" and body.sources(it) & level for it in calls_in(scan.iter)):
        return True
    loop = body.parent(scan) if isinstance(scan, ast.comprehension) else scan
    comparisons = (it for it in ast.walk(loop) if isinstance(it, ast.Compare))
    orderings = (it for it in comparisons if isinstance(it.ops[0], _ORDERINGS))
    return any(names(it) & names(scan.target) and body.sources(it) & level for it in orderings)
