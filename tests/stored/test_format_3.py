"""What 4468fad stored must open whole. Never change its folder.

The cookies and the database come from playing on that commit's server, and `shown.json` is what its
pages then showed. Its lessons have the positions of `v2/lessons.json`. The devices:

veteran   full lists of both games, scores beyond them, and a long game of Ultimate put aside
learner   lessons in mid-round, undone mistakes, hints, and a game put aside during practice
phone     has merged with the laptop both ways and gone on; its seats went to the laptop
laptop    has copies of the phone's online games, and finished a game that still waits there
friend    sits in rooms of both games, and has asked for a takeback
rival     has the friend's name and a score that waits in a room, and cleared the history
newcomer  took the rival's seat, left a game, and has a room that nobody has joined
sender    has a pending code, and one that it withdrew
german    has only chosen a language
"""

import json
from pathlib import Path

import pytest

from tests.stored import recorded, shown
from tests.support import moving
from tests.support.server import Server
from tests.support.visitor import Visitor

V3 = Path(__file__).parent / "v3"
STORED, SHOWN = (
    json.loads((V3 / f"{name}.json").read_text("utf-8")) for name in ("cookies", "shown")
)
ROOMS, CODES = STORED["rooms"], STORED["codes"]


@pytest.fixture
def device(tmp_path):
    """Opens the stored devices on the real server, which has the stored database."""
    recorded.restore_database(
        V3,
        tmp_path,
        "UPDATE online_room SET touched_at = datetime('now', '-1 days')",
        "UPDATE online_handover SET until = datetime('now', '+15 minutes')",
    )
    with Server(tmp_path, TICTACTOE_SECRET_KEY=STORED["secret_key"]) as server:
        csrf_cookie = Visitor(server.url).open().visitor.full_name("tictactoe_csrf")
        suffix = csrf_cookie.removeprefix("tictactoe_csrf")
        yield lambda name=None: recorded.returning(
            server, STORED["devices"].get(name, {}), STORED["secret_key"], suffix
        )
        assert server.log == ""


def test_every_device_shows_what_it_showed_and_still_does_once_saved_anew(device):
    for name in STORED["devices"]:
        visitor = device(name)
        assert shown.device(visitor, SHOWN[name]["lessons"]) == SHOWN[name], name
        visitor.open().press("#hints").press("#hints")
        assert shown.device(visitor, SHOWN[name]["lessons"]) == SHOWN[name], name


def test_games_that_were_put_aside_come_back(device):
    long_game = device("veteran").open("/ultimate/").press("Continue")
    assert (long_game.board.count("X"), long_game.board.count("O")) == (20, 20)
    page = device("learner").open().press("Continue")
    assert (page.board, page.play(3).texts("#score dd")) == ("XX.OO....", ["1", "0", "0"])


def test_two_devices_that_had_merged_count_nothing_twice(device):
    laptop = device("laptop")
    moving.move(device("phone"), laptop)
    assert shown.record(laptop) == SHOWN["phone and laptop, merged again"]["record"]


def test_rooms_go_on_where_they_were(device):
    laptop, friend = device("laptop"), device("friend")
    assert laptop.open(ROOMS["match"]).press("Accept").board == "........."
    large = friend.open(ROOMS["ultimate"])
    assert large.play(large.playable[:1]).board.count("O") == 5
    assert device("phone").open(ROOMS["later"]).press("#rematch").status == "Next player: X"
    assert "seat has moved" in device("phone").open(ROOMS["match"]).text("#message")
    device("newcomer").open(ROOMS["shared"]).press("Leave room").press("Yes, leave")
    assert device("rival").open(ROOMS["shared"]).press("Join").texts("#score dd") == ["2", "0", "1"]


def test_a_pending_code_brings_everything_and_the_others_nothing(device):
    new = device()
    assert "used on another device" in new.open(CODES["used"]).notice
    assert "withdrawn" in new.open(CODES["withdrawn"]).notice
    new.open(CODES["pending"]).press("Bring it here")
    assert shown.record(new) == SHOWN["sender"]["record"]
    assert shown.room(new.open(ROOMS["sent"])) == SHOWN["sender"]["rooms"][ROOMS["sent"]]
