"""Solving a puzzle by its own form, with the tests' own search."""

from tests.learn import exhaustive
from tests.support.ultimate import reference


def number(page):
    return int(page.html.select_one("[data-puzzle]")["data-puzzle"])


def streak(page):
    return int(page.html.select_one("[data-streak]")["data-streak"])


def answer(page):
    found = page.html.select_one("[data-answer]")
    return found and found["data-answer"]


def state(page):
    """The game on the board, and how many moves are left."""
    heading, played = page.html.select_one("[data-puzzle]"), page.revision.split("-")[1]
    return heading["data-moves"] + played, int(heading["data-within"]) - len(played) // 4


def right_squares(page):
    return exhaustive.winning_squares(*state(page))


def wrong_squares(page):
    return sorted(set(reference.legal(state(page)[0])) - set(right_squares(page)))


def solve(page):
    while not page.has("[data-solved]"):
        page = page.play(right_squares(page)[-1:])
        assert answer(page) == "right"
    return page
