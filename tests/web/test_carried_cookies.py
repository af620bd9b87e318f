"""Cookies from before the site's database was renamed."""

import time
from itertools import permutations

import pytest

from tests.support import cookies


@pytest.mark.parametrize("suffixes", list(permutations(["", "_00000000", "_ffffffff"])))
def test_after_several_renamings_the_newest_game_and_its_seat_go_on(
    db, arrive, monkeypatch, suffixes
):
    returning, started = arrive(), time.time()
    for minute, suffix in enumerate(suffixes, 1):
        monkeypatch.setattr(time, "time", lambda minute=minute: started + 60 * minute)
        then = arrive()
        then.open().choose(mode="local").play(minute)
        room = then.open("/online/").press("Create room").response.url.path
        for stem in (cookies.NAME, "tictactoe_seat"):
            returning.http.cookies.set(stem + suffix, then.cookie(stem), domain="localhost.local")
    assert returning.open().play(5).board == "..X.O...."
    assert returning.open(room).text(".player dt").startswith("X you")


def test_a_newer_session_of_another_site_is_passed_over(arrive):
    then, returning = arrive(), arrive()
    then.open().choose(mode="local").play(1)
    foreign = cookies.sign(cookies.read(then), key="another site's").replace(":1", ":z")
    for suffix, value in [("_00000000", foreign), ("_ffffffff", then.cookie(cookies.NAME))]:
        returning.http.cookies.set(cookies.NAME + suffix, value, domain="localhost.local")
    assert returning.open().board == "X........"
