"""What 0708f9c stored must open whole. Never change its folder.

The cookies and the database come from five days of play on that commit's server, and `shown.json`
is what its pages then showed, in that order. The devices:

phone    linked with the laptop; both games running, put aside and finished; an unseen ending
laptop   solved yesterday's puzzle, as the phone did today's
former   was signed out by the phone, and has not been back
veteran  had format 3's cookie imported, with a score beyond its games
learner  lessons of both games in mid-round, mistakes of both kinds, and a rematch on offer
solver   four days in a row, one of them finished a day late, and two puzzles under way
friend   sits in five rooms, and has asked for a takeback
rival    has a score that waits in a room
sender   has an open code, one that it withdrew, and a room that nobody has joined
german   has only chosen a language
"""

import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from django.utils import timezone

from tests.support import linking
from tests.support.ultimate import study
from tests.support.visitor import Visitor
from tests.upgrade import recorded, shown

V4 = recorded.STORED / "v4"
STORED, SHOWN = (
    json.loads((V4 / f"{name}.json").read_text("utf-8")) for name in ("cookies", "shown")
)
ROOMS, CODES, KEY = STORED["rooms"], STORED["codes"], STORED["secret_key"]


def as_if_made_today():
    later = f"'+{(timezone.localdate() - date.fromisoformat(STORED['made_on'])).days} days'"
    return [
        "UPDATE online_room SET touched_at = datetime('now', '-1 hours')",
        "UPDATE devices_linkcode SET until = datetime('now', '+15 minutes')",
        "UPDATE players_revokedtoken SET revoked_at = datetime('now')",
        f"UPDATE players_device SET last_used = date(last_used, {later})",
        f"UPDATE players_puzzleattempt SET day = date(day, {later}),"
        f" finished_on = date(finished_on, {later})",
    ]


def devices_at(server):
    """With their cookies' own names, as the database has another name than when it was recorded."""
    jars = STORED["devices"]
    return {name: recorded.become(Visitor(server.url), jars[name]) for name in jars}


def shown_to(devices):
    return {
        name: shown.device_since_format_4(visitor, SHOWN[name]["lessons"], SHOWN[name]["puzzles"])
        for name, visitor in devices.items()
    }


@pytest.fixture
def devices(upgrade):
    server = upgrade(V4, KEY, *as_if_made_today())
    yield devices_at(server)
    assert server.log == ""


def test_every_device_of_format_4_shows_what_it_showed(devices):
    assert shown_to(devices) == SHOWN


def test_a_puzzle_that_was_begun_and_solved_a_day_late_now_counts(upgrade, tmp_path):
    """The phone's player gets three more: a day late, two days late, and a day late once more."""
    copy = """INSERT INTO players_puzzleattempt
        SELECT NULL, {0}, '{1}', 0, played, ahead, tried, wrong, 0, 0, 0, 0, '{1}', player_id
        FROM players_puzzleattempt WHERE id = 9"""
    late = [(4, "2027-01-01"), (2, "2026-12-31"), (5, "2027-01-02")]
    upgrade(V4, KEY, *(copy.format(*each) for each in late))
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite3")) as database:
        added = "SELECT number, day, is_daily FROM players_puzzleattempt WHERE id > 9 ORDER BY id"
        assert database.execute(added).fetchall() == [
            (4, "2026-12-31", 1),
            (2, "2026-12-31", 0),
            (5, "2027-01-02", 0),
        ]


def test_its_table_of_assessments_is_dropped(upgrade, tmp_path):
    def mentions(file):
        with closing(sqlite3.connect(file)) as database:
            return sum("assessments_" in line for line in database.iterdump())

    (before := tmp_path / "before").mkdir()
    recorded.restore_database(V4, before)
    upgrade(V4, KEY)
    assert mentions(before / "rooms.sqlite3") > 0 == mentions(tmp_path / "rooms.sqlite3")


def test_its_games_lessons_and_rooms_go_on(devices):
    phone, friend, rival = (devices[name] for name in ("phone", "friend", "rival"))
    for path in ("/", "/ultimate/"):
        page = phone.open(path)
        assert page.play(page.playable[:1]).notice == ""
    assert phone.open("/history/").press("Continue").notice == ""
    assert phone.open(ROOMS["match"]).play(3).board == "O.O.X...X"
    assert rival.open(ROOMS["takeback"]).press("Accept").board == "X........"
    assert friend.open(ROOMS["takeback"]).playable
    devices["solver"].open(ROOMS["shared"]).press("Leave room").press("Yes, leave")
    assert rival.open(ROOMS["shared"]).press("Join").texts("#score dd") == ["0", "1", "0"]
    learner = devices["learner"]
    assert study.entries(study.reviewed(learner, STORED["reviewed"], "as=X"))
    assert learner.open("/learn/").has("[data-lesson=ultimate-mistakes][data-done='1']")


def test_its_open_code_links_and_its_imported_score_comes_along(devices):
    veteran = devices["veteran"]
    assert "withdrawn" in veteran.open(CODES["withdrawn"]).notice
    assert veteran.open(CODES["open"]).press("Link this device").notice == "This device is linked."
    scores = shown.scores(devices["sender"].open("/history/"))
    assert set(scores) - set(SHOWN["veteran"]["record"]["scores"]) == {
        "vs Player X won 11 Drawn 1 O won 8"
    }
    assert linking.delete_everything(devices["phone"]).notice == "Everything is deleted."
