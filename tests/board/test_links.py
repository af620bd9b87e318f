"""A review's or the explorer's link shows the position that was meant, or says why not."""

import pytest

from tests.support.visitor import Visitor

both_pages = pytest.mark.parametrize("route", ["review", "explore"])


@both_pages
@pytest.mark.parametrize(
    "typed",
    [
        *["1,5,9/", "1,5,9", "1, 5, 9/", "1 5 9/", "1-5-9/", "1.5.9./", "1/5/9/", "15 9"],
        *["159.", "159/.", "1,5,9/.", "1,5,9/).", "(159)", " 159 /", "[1,5,9]"],
        *["(1) (5) (9)", "1) 5) 9", "1/ 5/ 9", "159_", "1,5,9 is a trap"],
        *["159, have a look", "159. See you at 5", "159/ at 5"],
    ],
)
def test_the_position_that_was_meant(visitor, route, typed):
    for address in (f"/{route}/{typed}?lang=de", f"/{route.upper()}/{typed}?lang=de"):
        shown = visitor.open(address)
        assert (shown.code, shown.response.url.raw_path) == (200, f"/{route}/159/?lang=de".encode())


@both_pages
@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,x,9/", "digits from 1 to 9"),
        ("1, 5 and 9", "digits from 1 to 9"),
        ("159, 2 ways to win", "digits from 1 to 9"),
        ("159. 3 moves in", "digits from 1 to 9"),
        ("1,5,10/", "digits from 1 to 9"),
        ("1,5,1.", "plays square 1 twice"),
        ("1 4 2 5 3 6", "goes on after the game has ended"),
    ],
)
def test_or_why_not(visitor, route, typed, cause):
    shown = visitor.open(f"/{route}/{typed}")
    assert (shown.code, cause in shown.text()) == (404, True)


@pytest.mark.parametrize("typed", ["1→5→9", "１５９/"])
def test_arrows_and_wide_digits(server, typed):
    assert Visitor(server.url).open(f"/explore/{typed}").response.url.path == "/explore/159/"


def test_a_full_stop_alone_is_the_empty_board_and_no_game(visitor):
    assert visitor.open("/explore/).").response.url.path == "/explore/"
    assert visitor.open("/review/).").code == 404
