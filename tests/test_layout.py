"""What keeps the code easy to find one's way in."""

import ast
import re
from collections import defaultdict

from django.conf import settings

from tests.support.server import ROOT

SOURCES = [
    path
    for package in ("games", "tictactoe")
    for path in (ROOT / package).rglob("*.py")
    if "migrations" not in path.parts
]


def test_outside_the_core_no_two_classes_have_one_name():
    modules = defaultdict(list)
    for path in SOURCES:
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                modules[node.name].append(path.relative_to(ROOT).as_posix())
    del modules["Command"]  # Django's name for each management command
    shared = {name: paths for name, paths in modules.items() if len(paths) > 1}
    assert shared  # the core has some
    assert [name for name, paths in shared.items() if any("/core/" not in p for p in paths)] == []


def test_there_are_sixteen_middlewares_at_most():
    assert len(settings.MIDDLEWARE) <= 16


def test_every_file_that_the_docs_or_a_comment_name_is_there():
    files = [
        f"/{path.relative_to(ROOT).as_posix()}"
        for folder in ("games", "tictactoe", "templates", "tests")
        for path in (ROOT / folder).rglob("*.*")
    ]
    texts = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *SOURCES]
    named = {
        name
        for path in texts
        for name in re.findall(
            r"(?<![\w/.-])[\w/-]+\.(?:py|js)\b(?![/.]\w)", path.read_text("utf-8")
        )
    }
    assert len(named) > 50
    missing = {name for name in named if not any(each.endswith(f"/{name}") for each in files)}
    assert missing == {"manage.py", "htmx-2.js", "django-htmx.js"}  # which are elsewhere
