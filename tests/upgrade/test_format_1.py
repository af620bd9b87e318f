"""What a4a3644 stored must open whole. Never change its folder."""

import json
import time

from tests.support.visitor import Visitor
from tests.upgrade import recorded

V1 = recorded.STORED / "v1"
STORED = json.loads((V1 / "cookies.json").read_text())


def test_a_version_1_session_cookie(visitor, settings, monkeypatch):
    settings.SECRET_KEY = STORED["secret_key"]
    monkeypatch.setattr(time, "time", lambda: STORED["made_at"] + 4 * 3600)
    visitor.set_cookie("tictactoe_session", STORED["session"])

    page = visitor.open()
    assert (page.board, page.notice) == (
        "X...O...X",
        "The site keeps your games now. How to delete them",
    )
    assert page.texts("option[selected]") == ["vs Computer", "Hard", "O"]
    assert [name for name in visitor.http.cookies if "session" in name] == []
    assert page.has("#hints[aria-pressed=true]")
    assert page.text("#current") == "Practice"
    history = visitor.open("/history/")
    assert history.cards() == [
        "Unfinished Hard",
        "Draw vs Player",
        "X won vs Player",
    ]
    assert history.scores()[-1] == "vs Player X won 1 Drawn 1 O won 0"
    assert page.play(2).notice == ""
    continued = visitor.open("/history/").press("Continue")
    assert (continued.notice, continued.has("#current")) == ("", False)
    assert continued.texts("option[selected]")[1] == "Hard"
    assert continued.play(continued.playable[0]).notice == ""


def test_one_unreadable_game_does_not_cost_the_others(visitor, settings, monkeypatch):
    settings.SECRET_KEY = STORED["secret_key"]
    monkeypatch.setattr(time, "time", lambda: STORED["made_at"])
    stored = recorded.contents_of(STORED["session"], STORED["secret_key"])
    damaged = recorded.sign(stored | {"past": "11pX5 junk " + stored["past"]})
    visitor.set_cookie(recorded.SESSION, damaged)
    assert len(visitor.open("/history/").texts(".games strong")) == 3


def test_a_version_1_database_and_its_cookies(upgrade):
    key = STORED["secret_key"]
    server = upgrade(V1, key, "UPDATE online_room SET touched_at = datetime('now')")
    jar = {"tictactoe_seat": STORED["x_seat"], recorded.SESSION: STORED["session"]}
    x = recorded.become(Visitor(server.url), recorded.signed_anew(jar, key))
    o = recorded.become(Visitor(server.url), {"tictactoe_seat": STORED["o_seat"]})
    page = x.open(STORED["room"])
    assert (page.board, page.texts("#score dd")) == ("X...O....", ["0", "0", "1"])
    assert page.message == "Allow a takeback? Your friend asks to take back: O centre."
    assert page.press("Accept").board == "X........"
    assert o.open(STORED["room"]).play(9).board == "X.......O"
    history = o.open("/history/")
    assert history.text(".games strong") == "Won"
    assert history.html.select_one(".games a")["href"].startswith("/review/14253/")
    assert sorted(x.open("/history/").texts(".games strong")) == [
        "Draw",
        "Lost",
        "Unfinished",
        "X won",
    ]
    assert x.open().board == "X...O...X"
