"""Tells a choice, which must be taken back, from a change that is meant to last.

Right code leaves much behind: results, counters, memo tables, the marks of a flood fill, and entries that
the next branch overwrites. A run can't tell those from a missing undo, but the way the source uses the
variable can. Where that too is unclear, the change counts as meant.
"""

import ast
import re
from enum import Enum, auto

from ..changes import How
from .marks import counts_prefixes, depends_on_the_way, includes_and_excludes, marks_a_place
from .overwrites import reads_stale_entries
from .sites import Site, calls_after
from .syntax import callee, calls_in, dotted, names
from .uses import Reading

_MEMO_NAME = re.compile(r"memo|cache|(^|\W)dp$|fail|dead", re.IGNORECASE)
_ANSWER_NAME = re.compile(r"(path|route|trail|sol|solution|board|cur|current|chosen|subset)$", re.IGNORECASE)
_OPEN_CALLS_NAME = re.compile(r"(visiting|\brec|stack|(on|in)_?path)$", re.IGNORECASE)


class Verdict(Enum):
    LASTING = auto()
    CHOICE = auto()
    # A mark such as `visited`, which does harm only where its place is met again.
    VISIT = auto()


def judge(site: Site) -> Verdict:
    observed = site.observed
    write = site.write
    if _is_plainly_meant(site):
        return Verdict.LASTING
    if not observed.is_shared:
        is_choice = _piles_up_in_a_parameter(site)
    elif observed.is_rebinding or (write.value and write.key and not names(*write.key)):
        is_choice = _is_a_running_value(site)
    elif observed.how is How.REORDERED:
        # Heap's algorithm swaps between its calls.
        is_choice = site.loop is not None and not site.follows_a_call(site.loop)
    elif observed.how is How.SHRANK and (site.loop is None or _is_consumed(site)):
        is_choice = observed.seeks_one_answer and bool(observed.restored) and not write.key
    elif site.is_overwritten:
        is_choice = reads_stale_entries(site)
    elif site.reading(Reading.GUARD) or observed.how is How.SHRANK:
        return _judge_a_mark(site)
    else:
        is_choice = _is_a_partial_solution(site)
    return Verdict.CHOICE if is_choice else Verdict.LASTING


def _is_plainly_meant(site: Site) -> bool:
    observed = site.observed
    write = site.write
    is_memo = _MEMO_NAME.search(site.name) and not write.piles_up
    is_sort = site.loop is None and observed.is_reordering
    # Copies of one item may be added in turn, to be taken back together.
    is_unfinished = observed.is_shared and not observed.is_at_return and not site.is_chosen(*write.operands)
    return (
        bool(is_memo or is_sort or is_unfinished)
        or _stores_the_state(site)
        or _toggles(site)
        or _is_trimmed(site)
    )


def _stores_the_state(site: Site) -> bool:
    """Return whether it adds the whole path so far, as a list of results or a set of states does."""
    body = site.body
    calls = body.calls(body.tree)
    extended = {
        name
        for name in site.observed.sequences
        for it in body.expansions(*body.given(name, calls))
        if isinstance(it, ast.BinOp) and name in (dotted(it.left), dotted(it.right))
    }
    if not site.observed.restored and _marks_an_edited_copy(site):
        return True
    state = (extended | site.observed.restored) - {site.name}
    added = (it for key in body.expansions(*site.write.key) for it in ast.walk(key))
    return any(dotted(it) in state and _is_taken_whole(body.parent(it), it) for it in added)


def _marks_an_edited_copy(site: Site) -> bool:
    """As in `seen.add(text[:i] + text[i + 1 :])`, where that text is also what the next call gets."""
    body = site.body
    marked = {ast.dump(it) for it in body.expansions(*site.write.key)}
    given = (it for name in site.observed.sequences for it in body.expansions(*body.given(name, site.calls)))
    joined = (it for it in given if isinstance(it, ast.BinOp) and ast.dump(it) in marked)
    return any(isinstance(part, ast.Slice) for it in joined for part in ast.walk(it))


def _is_taken_whole(parent: ast.AST, node: ast.AST) -> bool:
    if isinstance(parent, ast.Subscript):
        return parent.value is node and ast.unparse(parent.slice) == ":"
    if isinstance(parent, ast.Attribute):
        return parent.attr == "copy"
    return callee(parent) != "len" and not isinstance(parent, ast.Compare)


def _toggles(site: Site) -> bool:
    """Return whether it flips a value between two calls, which meets both values from either start."""
    write = site.write
    flips = isinstance(write.operator, ast.BitXor | ast.Mult) or (
        write.value is not None and not write.piles_up and site.name in names(write.value)
    )
    return flips and site.loop is None and site.follows_a_call(site.anchor)


def _is_trimmed(site: Site) -> bool:
    """Return whether each call begins by cutting off what the last branch left, as in `del path[depth:]`."""
    cuts = (it.node for it in site.uses.writes if isinstance(it.node, ast.Delete) or callee(it.node) == "pop")
    first = (it for it in map(site.body.statement, cuts) if not site.follows_a_call(it))
    return site.observed.how is How.GREW and any(it.lineno < site.anchor.lineno for it in first)


def _is_consumed(site: Site) -> bool:
    return isinstance(site.loop, ast.While) and site.name in names(site.loop.test)


def _piles_up_in_a_parameter(site: Site) -> bool:
    """Return whether it adds a choice to its own parameter, so that the call's next choice has both."""
    write = site.write
    is_added = write.piles_up or site.observed.how is How.GREW
    is_passed = site.name in names(*site.body.given(site.name, site.calls))
    if site.loop is None:
        is_one_of_several = isinstance(site.body.parent(site.anchor), ast.If)
        return is_added and is_passed and is_one_of_several and site.name in site.observed.sequences
    return is_added and is_passed and site.is_chosen(*write.operands)


def _is_a_running_value(site: Site) -> bool:
    """Return whether a shared number or text follows the path, unlike a counter, a best or a cursor."""
    write = site.write
    if write.value is None or not isinstance(write.operator, ast.Add | ast.Sub | ast.BitOr | ast.BitXor):
        return False
    reads = [
        it for it in site.reads if (it.is_tested or it.is_kept) and (not write.key or site.is_own_key(it))
    ]
    if any(isinstance(it, ast.Subscript) for read in reads for it in read.around[:2]):
        return False
    if isinstance(write.value, ast.Constant) and isinstance(write.value.value, int):
        return _counts_choices(site, [read.around[0] for read in reads])
    if isinstance(write.operator, ast.BitOr | ast.BitXor) and marks_a_place(site, write.value):
        return bool(reads) and depends_on_the_way(site)
    return bool(reads)


def _counts_choices(site: Site, tests: list[ast.AST]) -> bool:
    """Return whether a count rises with a choice, and is tested as more than a limit on the work."""
    comparisons = [it.ops[0] for it in tests if isinstance(it, ast.Compare)]
    beside = site.body.block(site.anchor)
    place = beside.index(site.anchor)
    # At the top of a function, a count of the calls may stand anywhere.
    near = beside[max(0, place - 1) : place + 2] if beside is site.body.tree.body else beside
    goes_with_a_choice = site.observed.restored & names(*near)
    is_limit = all(isinstance(it, ast.Gt | ast.GtE) for it in comparisons)
    return bool(goes_with_a_choice) and not is_limit


def _judge_a_mark(site: Site) -> Verdict:
    """A mark may hold only on this path, or say that a place is done with."""
    is_an_answer = any(isinstance(it.around[0], ast.Return) for it in site.reading(Reading.ENTRY))
    if is_an_answer:
        return Verdict.LASTING
    if includes_and_excludes(site) or counts_prefixes(site):
        return Verdict.CHOICE
    if not marks_a_place(site, *site.write.place):
        return Verdict.CHOICE if site.loop or site.is_undone_elsewhere else Verdict.LASTING
    # A search for a cycle keeps the open calls in a second set, which only its name tells from the first.
    has_open_calls = _OPEN_CALLS_NAME.search(site.name) and len(site.uses.writes) == 1
    if not has_open_calls and not depends_on_the_way(site):
        return Verdict.LASTING
    # What has been taken out of a list is missed, rather than met again.
    is_taken = site.observed.how is How.SHRANK and site.observed.restored
    return Verdict.CHOICE if is_taken else Verdict.VISIT


def _is_a_partial_solution(site: Site) -> bool:
    """Return whether the search builds its answers from it. Results are only added to."""
    observed = site.observed
    assignments = (it for it in site.uses.writes if not it.piles_up)
    is_assigned_both_ways = sum(bool(calls_after(site.body, it)) for it in assignments) > 1
    if counts_prefixes(site):
        return True
    if site.loop is None and observed.how is How.REPLACED and is_assigned_both_ways:
        return False
    if any(site.loop is not None or not it.is_only_shown for it in site.reading(Reading.WHOLE)):
        return site.loop is not None or not _moves_between_calls(site)
    if any(it.is_tested for it in site.reading(Reading.SIZE)) and observed.how is How.GREW and site.loop:
        return site.is_chosen(*site.write.key) and (bool(observed.restored) or observed.seeks_one_answer)
    # Only its name tells the path to a goal from a log of all that was tried.
    return observed.seeks_one_answer and _ANSWER_NAME.search(site.name) is not None


def _moves_between_calls(site: Site) -> bool:
    """Return whether it moves an item from one list to another, as the towers of Hanoi do."""
    takes = any(callee(it) == "pop" for it in calls_in(*site.body.expansions(*site.write.key)))
    return takes and site.follows_a_call(site.anchor)
