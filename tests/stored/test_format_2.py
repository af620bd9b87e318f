"""What 96f284a stored must open whole. Never change its folder.

The cookies and the database come from playing on that commit's server. `shown.json` is what its
pages then showed, and `lessons.json` has its lessons' positions in their order.
"""

import json
import re
import time
from pathlib import Path

import pytest
from django.conf import settings as site_settings

from games.core import notation
from games.core.kinds import Kind
from games.learn.lessons import lesson_of
from tests.stored import recorded
from tests.support import cookies
from tests.support.server import Server

V2 = Path(__file__).parent / "v2"
STORED, SHOWN, LESSONS = (
    json.loads((V2 / f"{name}.json").read_text()) for name in ("cookies", "shown", "lessons")
)


def become(visitor, device, suffix=None):
    """With the cookies' own suffix, the site has moved since. With this site's, it has not."""
    for name, value in STORED["devices"][device].items():
        visitor.set_cookie(name.rpartition("_")[0] + suffix if suffix else name, value)
    return visitor


@pytest.fixture
def device(arrive, settings, monkeypatch):
    settings.SECRET_KEY = STORED["secret_key"]
    monkeypatch.setattr(time, "time", lambda: STORED["made_at"] + 3600)
    return lambda name, suffix=site_settings.COOKIE_SUFFIX: become(arrive(), name, suffix)


def csv_of(visitor):
    return visitor.open("/history/games.csv").response.text.splitlines()


def scores_on(history):
    """As that release worded them."""
    return [re.sub("([XO]) won", r"\1", card) for card in history.texts(".scores .card")]


def assert_whole(visitor, shown):
    game = visitor.open()
    assert (game.notice, game.board) == ("", shown["board"])
    assert game.texts("option[selected]") == shown["settings"]
    practice = [shown["current"].replace(" ", ": ")] * shown["current"].startswith("Practice")
    assert (game.texts("#current"), game.texts("#score dd")) == (practice, shown["score"])
    assert game.has("#hints[aria-pressed=true]") == shown["hints"]
    assert scores_on(visitor.open("/history/")) == shown["scores"]
    assert csv_of(visitor) == shown["csv"]


@pytest.mark.parametrize("suffix", [site_settings.COOKIE_SUFFIX, None], ids=["here", "moved"])
@pytest.mark.parametrize("name", ["learner", "veteran"])
def test_a_session_shows_what_it_showed_and_still_does_once_saved_anew(device, name, suffix):
    visitor = device(name, suffix)
    assert_whole(visitor, SHOWN[name])
    visitor.open().press("Hints").press("Hints")
    assert_whole(visitor, SHOWN[name])


def test_lessons_and_practised_mistakes_go_on_where_they_were(device):
    learner = device("learner")
    for _ in range(2):  # as it was stored, and as it is stored now
        for name, shown in SHOWN["learner"]["lessons"].items():
            page = learner.open(f"/learn/{name}/")
            row = learner.open("/learn/").html.select_one(f"[data-lesson={name}]")
            assert (int(row["data-done"]), int(row["data-total"])) == (
                shown["done"],
                shown["total"],
            )
            if shown["done"] == shown["total"]:
                assert page.status == "Lesson finished!"
            else:
                assert (page.board, page.has("[data-answer]")) == (
                    shown["board"],
                    shown["answered"],
                )
        learner.open().press("Hints")


def test_the_game_that_was_put_aside_comes_back_and_counts(device):
    page = device("learner").open().press("Continue")
    assert page.board == "XX.OO...."
    assert page.play(3).texts("#score dd") == ["2", "0", "0"]


def test_a_history_that_was_open_during_the_upgrade_is_told_so_and_loses_nothing(device):
    learner = device("learner")
    entry = cookies.read(learner)["game"][3]
    refused = learner.open("/history/").press("Continue", game=entry)
    assert refused.notice == "That page was out of date, so nothing was changed."
    assert learner.open("/history/").press("Continue").board == "XX.OO...."


def test_a_finished_game_on_the_board_counts_once_however_it_is_undone(db, device):
    page = device("sender").open().press("Undo").play(4)
    assert (page.text("#current"), page.texts("#score dd")) == ("Practice: Hard", ["0", "0", "1"])


def test_mistakes_that_a_later_game_had_wiped_are_learnt_again(device):
    learner = device("learner")
    cookies.rewrite(learner, moves="52719", side="O", practice=False, touched=True, mode="computer")
    cookies.rewrite(learner, game=[1, 0, 0, "", None])
    row = learner.open("/learn/").html.select_one("[data-lesson=mistakes]")
    assert int(row["data-done"]) == 2 < int(row["data-total"])


def test_the_chosen_language_holds(device):
    learner = device("learner")
    learner.http.headers["Accept-Language"] = "de"
    assert learner.open().html.html["lang"] == "en"


@pytest.mark.parametrize("kind", Kind)
def test_a_lessons_positions_keep_the_order_that_saved_progress_relies_on(kind):
    assert list(map(notation.write, lesson_of(kind).positions)) == LESSONS[kind].split(" ")


@pytest.fixture
def upgraded(tmp_path):
    """Opens the stored devices on the real server, which has migrated the stored database."""
    recorded.restore_database(
        V2,
        tmp_path,
        "UPDATE online_room SET touched_at = datetime('now', '-29 days')",
        # The upgrade must not take these for expired.
        "UPDATE online_room SET touched_at = datetime('now', '-90 days') WHERE moves != ''",
        "UPDATE online_handover SET until = datetime('now', '+15 minutes')",
    )
    key = STORED["secret_key"]
    with Server(tmp_path, TICTACTOE_SECRET_KEY=key) as server:
        yield lambda name=None: recorded.returning(server, STORED["devices"].get(name, {}), key)


def test_rooms_seats_and_a_pending_code(upgraded):
    sender, friend, rooms = upgraded("sender"), upgraded("friend"), STORED["rooms"]
    assert_whole(sender, SHOWN["sender"])
    page = friend.open(rooms["match"])
    assert (page.board, page.texts("#score dd")) == ("X...O....", ["0", "0", "1"])
    assert upgraded("inviter").open(rooms["unplayed"]).status == "Waiting for a friend…"
    assert upgraded("stayer").open(rooms["left"]).status == "Winner: X"
    rejoined = upgraded("leaver").open(rooms["left"]).press("Join")
    assert rejoined.texts("#score dd") == ["1", "0", "0"]

    new = upgraded()
    history = new.open(STORED["code"]).press("Bring it here")
    assert scores_on(history) == SHOWN["sender"]["scores"]
    assert csv_of(new) == SHOWN["sender"]["csv"]
    assert new.open("/learn/").text("[data-lesson=fork]").endswith("1 of 26")
    friend.open(rooms["match"]).play(2)
    assert new.open(rooms["match"]).play(3).board == "XXO.O...."
