"""Finds the steps at which a search comes to a solution, for the page to mark."""

from collections import defaultdict

from .changes import How
from .steps import Steps
from .tracer import Happening, Tracer
from .values import Kind


def solutions(tracer: Tracer, steps: Steps, choices: set[str]) -> dict[int, int | None]:
    """Return those steps, each with its value if it has one. `choices` are variables that hold none."""
    return _yielded(steps) or _collected(tracer, steps, choices) or _succeeded(tracer, steps)


def _yielded(steps: Steps) -> dict[int, int | None]:
    return {
        number: step.detail
        for number, step in enumerate(steps.all)
        if step.happening is Happening.YIELD
        and step.call.is_recursive
        and not (step.call.caller and step.call.caller.is_recursive)
    }


def _collected(tracer: Tracer, steps: Steps, choices: set[str]) -> dict[int, int | None]:
    """Return the additions to one shared list or counter that only grows, by whole answers or at leaves."""
    values = tracer.values
    additions = defaultdict[str, dict[int, int | None]](dict)
    others = set(choices)
    is_counter: set[str] = set()
    for number, step in enumerate(steps.all):
        for change in tracer.changes.between(step.before, step.after) if step.call.is_recursive else ():
            old, new = values[change.old], values[change.new]
            is_own = step.call.owns(change.name) and (
                change.is_rebound or change.identity > step.call.last_older_identity
            )
            is_leaf = not step.call.children
            if is_own or change.name in others:
                continue
            if new.kind == Kind.LIST and new.size == old.size + 1 and new.children:
                item = new.children[-1]
                additions[change.name][number] = item
                if not is_leaf and values[item].kind == Kind.ATOM:
                    others.add(change.name)
            elif is_leaf and old.text.isdigit() and new.text == str(int(old.text) + 1):
                additions[change.name][number] = None
                is_counter.add(change.name)
            elif change.is_rebound or any(not it.path and it.how is not How.GREW for it in change.edits):
                others.add(change.name)
    names = sorted(additions.keys() - others, key=lambda name: (name in is_counter, name))
    return additions[names[0]] if len([it for it in names if it not in is_counter]) <= 1 and names else {}


def _succeeded(tracer: Tracer, steps: Steps) -> dict[int, int | None]:
    """Return the leaf that has returned `True`, if that has ended the search."""
    found = [
        number
        for number, step in enumerate(steps.all)
        if step.happening is Happening.RETURN
        and step.call.is_recursive
        and not step.call.children
        and tracer.values[step.detail].text == "True"
    ]
    return dict.fromkeys(found) if len(found) == 1 else {}
