"""No alarm on right code, and the right one for each undo or copy that is taken out of it."""

import ast
import re
import runpy
import warnings
from pathlib import Path

import pytest
import unchoose

FILES = sorted(Path(__file__).parent.glob("learners/[a-z]*.py"))
MARK = re.compile(r"(?P<code>.*?) +# (?:undo: (?P<undone>\S+)|copy: (?P<copy>.*) -> (?P<original>.*))")


def solutions_in(file):
    return {name: it for name, it in runpy.run_path(str(file)).items() if hasattr(it, "answer")}


def marked_lines():
    for file in FILES:
        text = file.read_text()
        public = [it for it in ast.parse(text).body if getattr(it, "decorator_list", None)]
        for number, line in enumerate(text.splitlines(), 1):
            if MARK.fullmatch(line):
                name = next(it.name for it in public if it.end_lineno >= number)
                yield pytest.param(file, name, number, id=f"{name}:{number}")


def broken(mark):
    """Return the line with its mistake, and that mistake's kind and variable."""
    if mark["undone"]:
        return re.sub(r"\S.*", "pass", mark["code"]), "missing undo", mark["undone"]
    return mark["code"].replace(mark["copy"], mark["original"]), "missing copy", mark["original"].strip("[:]")


@pytest.mark.parametrize("solution", [it for file in FILES for it in solutions_in(file).values()])
def test_right_code_has_no_mistake(solution):
    run = unchoose.watch(solution)
    assert run.result == solution.answer
    assert run.calls > 1
    assert run.mistakes == []
    assert run.html().startswith("<!doctype html>")


@pytest.mark.parametrize(("file", "name", "number"), list(marked_lines()))
def test_broken_code_has_just_that_mistake(file, name, number, tmp_path):
    lines = file.read_text().splitlines()
    lines[number - 1], kind, variable = broken(MARK.fullmatch(lines[number - 1]))
    changed = tmp_path / file.name
    changed.write_text("\n".join(lines))
    with warnings.catch_warnings():
        # Some of them end in an exception, or never.
        warnings.simplefilter("ignore", RuntimeWarning)
        run = unchoose.watch(solutions_in(changed)[name], max_steps=20_000, timeout=0.5)

    assert [(it.kind, it.variable) for it in run.mistakes] == [(kind, variable)]
    (mistake,) = run.mistakes
    assert f"Line {mistake.line} " in mistake.sentence
    if kind == "missing copy":
        assert mistake.line == number
    else:
        assert re.search(
            rf"\b({variable.split('.')[-1]}|put|place|make_move|group)\b", lines[mistake.line - 1]
        )
    assert run.html().startswith("<!doctype html>")
