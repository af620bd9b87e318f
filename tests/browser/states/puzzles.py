"""States of a puzzle."""

from types import SimpleNamespace

from tests.browser.states.registry import click, state
from tests.support import puzzles
from tests.support.visitor import Page


def as_page(tab):
    """To be read as a visitor reads it."""
    return Page(None, SimpleNamespace(status_code=200, text=tab.page.content()))


def solve(tab):
    while not tab.page.locator("[data-solved]").count():
        tab.play(puzzles.right_squares(as_page(tab))[:1])
    return tab


@state
def puzzle(new):
    return new().open("/puzzle/")


@state
def puzzle_wrong(new):
    tab = puzzle(new)
    return tab.play(puzzles.wrong_squares(as_page(tab))[:1])


@state
def puzzle_hint(new):
    return click(puzzle(new), "#hint")


@state
def puzzle_answer(new):
    return click(new().open("/puzzle/1105/"), "#show")


@state
def puzzle_solved(new):
    return solve(puzzle(new))


@state
def another_puzzle_solved(new):
    return solve(new().open("/puzzle/1100/"))


@state
def course_after_the_puzzle(new):
    return puzzle_solved(new).open("/learn/")


@state
def no_such_puzzle(new):
    return new().open("/puzzle/0/")
