"""docs/library.md is true: its example runs, and the names that it promises are there."""

import doctest
import re
from importlib import import_module

from tests.support.server import ROOT

PAGE = ROOT / "docs/library.md"


def test_the_example_prints_what_the_page_shows():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 10) == (0, True)


def test_every_promised_name_can_be_imported():
    rows = re.findall(r"(?m)^\| `(games[\w.]+)` \| (.*) \|$", PAGE.read_text("utf-8"))
    promised = [(module, name) for module, names in rows for name in re.findall(r"\w+", names)]
    assert len(promised) > 20
    assert [each for each in promised if not hasattr(import_module(each[0]), each[1])] == []
