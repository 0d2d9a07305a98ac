"""The examples in the manual and in the docstrings."""

import doctest
import importlib
import re
import runpy

import pytest


def test_the_manuals_examples_run(repository, tmp_path):
    text = (repository / "docs/python.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert blocks
    (tmp_path / "examples.py").write_text("\n".join(blocks), encoding="utf-8")
    runpy.run_path("examples.py")


@pytest.mark.parametrize("module", ["_cover", "_selections", "queens", "sudoku", "words"])
def test_the_docstrings_are_right(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"unchoose.{module}"))
    assert failed == 0 < attempted
