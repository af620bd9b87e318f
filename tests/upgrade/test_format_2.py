"""What 96f284a stored must open whole. Never change its folder.

The cookies and the database come from playing on that commit's server. `shown.json` is what its
pages then showed, and `lessons.json` has its lessons' positions in their order.
"""

import json
import re
import time

import pytest
from django.conf import settings as site_settings

from games.core.kinds import Kind
from games.learn.classic import lesson_of
from tests.support import linking
from tests.support.visitor import Visitor
from tests.upgrade import recorded
from tests.upgrade import shown as pages

V2 = recorded.STORED / "v2"
STORED, SHOWN, LESSONS = (
    json.loads((V2 / f"{name}.json").read_text()) for name in ("cookies", "shown", "lessons")
)


@pytest.fixture
def device(arrive, settings, monkeypatch):
    settings.SECRET_KEY = STORED["secret_key"]
    monkeypatch.setattr(time, "time", lambda: STORED["made_at"] + 3600)

    def returning(name, suffix=site_settings.COOKIE_SUFFIX, **changes):
        jar = {
            cookie: recorded.sign(recorded.contents_of(value, STORED["secret_key"]) | changes)
            if cookie.startswith(recorded.SESSION) and changes
            else value
            for cookie, value in STORED["devices"][name].items()
        }
        return recorded.become(arrive(), jar, suffix)

    return returning


def scores_on(history):
    """As that release worded them."""
    return [re.sub("([XO]) won", r"\1", card) for card in history.scores()]


def assert_whole(visitor, shown):
    game = visitor.open()
    assert game.board == shown["board"]
    if not game.has("#current"):  # practice now shows its own
        assert game.texts("option[selected]") == shown["settings"]
    practice = ["Practice"] * shown["current"].startswith("Practice")
    assert (game.texts("#current"), game.texts("#score dd")) == (practice, shown["score"])
    assert game.has("#hints[aria-pressed=true]") == shown["hints"]
    assert scores_on(visitor.open("/history/")) == shown["scores"]
    assert pages.csv(visitor) == shown["csv"]


@pytest.mark.parametrize("suffix", [site_settings.COOKIE_SUFFIX, None], ids=["here", "moved"])
@pytest.mark.parametrize("name", ["learner", "veteran"])
def test_a_session_shows_what_it_showed_and_still_does_once_saved_anew(device, name, suffix):
    visitor = device(name, suffix)
    assert_whole(visitor, SHOWN[name])
    for action in ("hints", "hints-off")[:: -1 if SHOWN[name]["hints"] else 1]:
        visitor.open().press("#new", do=action)
    assert_whole(visitor, SHOWN[name])
    assert visitor.open().press("New game").texts("option[selected]") == SHOWN[name]["settings"]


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
    entry = recorded.contents_of(learner.cookie(recorded.SESSION), STORED["secret_key"])["game"][3]
    refused = learner.open("/history/").press("Continue", game=entry)
    assert refused.notice == "That page was out of date, so nothing was changed."
    assert learner.open("/history/").press("Continue").board == "XX.OO...."


def test_undo_takes_back_the_result_of_a_finished_game_on_the_board(device):
    page = device("sender").open()
    assert page.texts("#score dd") == ["0", "0", "1"]
    page = page.press("Undo")
    assert (page.has("#current"), page.texts("#score dd")) == (False, ["0", "0", "0"])
    assert page.play(4).texts("#score dd") == ["0", "0", "1"]


def test_mistakes_that_a_later_game_had_wiped_are_learnt_again(device):
    lost = {"moves": "52719", "side": "O", "practice": False, "touched": True, "mode": "computer"}
    learner = device("learner", game=[1, 0, 0, "", None], **lost)
    row = learner.open("/learn/").html.select_one("[data-lesson=mistakes]")
    assert int(row["data-done"]) == 2 < int(row["data-total"])


def test_two_devices_with_the_same_games_and_no_ids_count_nothing_twice(device):
    one, other = device("veteran"), device("veteran", day=0)
    assert linking.link(one, other).notice == "This device is linked."
    assert_whole(other, SHOWN["veteran"])


def test_the_chosen_language_holds(device):
    learner = device("learner")
    learner.http.headers["Accept-Language"] = "de"
    assert learner.open().html.html["lang"] == "en"


@pytest.mark.parametrize("kind", Kind)
def test_a_lessons_positions_keep_the_order_that_saved_progress_relies_on(kind):
    assert list(lesson_of(kind).positions.values()) == LESSONS[kind].split(" ")


@pytest.fixture
def upgraded(upgrade):
    """Opens the stored devices on the real server, which has migrated the stored database."""
    server = upgrade(
        V2,
        STORED["secret_key"],
        "UPDATE online_room SET touched_at = datetime('now', '-29 days')",
        # The upgrade must not take these for expired.
        "UPDATE online_room SET touched_at = datetime('now', '-90 days') WHERE moves != ''",
        "UPDATE online_handover SET until = datetime('now', '+15 minutes')",
    )
    return lambda name=None: recorded.become(
        Visitor(server.url),
        recorded.signed_anew(STORED["devices"].get(name, {}), STORED["secret_key"]),
    )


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
    assert "withdrawn" in new.open(STORED["code"]).notice
    linking.link(sender, new)
    assert_whole(new, SHOWN["sender"])
    assert new.open("/learn/").text("[data-lesson=fork]").endswith("1 of 26")
    friend.open(rooms["match"]).play(2)
    assert new.open(rooms["match"]).play(3).board == "XXO.O...."
