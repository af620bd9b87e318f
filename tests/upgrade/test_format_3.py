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
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.players.session import token_digest
from tests.support import linking
from tests.support.visitor import Visitor
from tests.upgrade import recorded, shown

V3 = recorded.STORED / "v3"
STORED, SHOWN = (
    json.loads((V3 / f"{name}.json").read_text("utf-8")) for name in ("cookies", "shown")
)
ROOMS, CODES, KEY = STORED["rooms"], STORED["codes"], STORED["secret_key"]
TOLD = "The site keeps your games now. How to delete them"
for each in SHOWN.values():
    each["record"]["scores"].sort()
    for room in each.get("rooms", {}).values():
        room["buttons"] = shown.answers(room["buttons"])
# During practice, the lists now show its settings. The player's own come back with New game.
OWN_SETTINGS = SHOWN["learner"]["classic"]["settings"]
SHOWN["learner"]["classic"]["settings"] = ["computer", "hard", "O"]
# The cookie still held this game, though the one finished on the board had pushed it off the page.
OLDEST = "2026-12-29T18:26:37+00:00,574682193,easy,X,drawn,false"
SHOWN["veteran"]["record"]["classic games"].append(OLDEST)
SHOWN["veteran"]["record"]["skills"] |= {"block": "11 of 44", "defend": "18 of 64"}


@pytest.fixture
def device(upgrade):
    """Opens the stored devices on the real server. Each call gives the cookies as they were."""
    server = upgrade(
        V3,
        KEY,
        "UPDATE online_room SET touched_at = datetime('now', '-1 days')",
        "UPDATE online_handover SET until = datetime('now', '+15 minutes')",
    )
    jars = {name: recorded.signed_anew(jar, KEY) for name, jar in STORED["devices"].items()}
    suffix = recorded.suffix_of(server)
    yield lambda name=None: recorded.become(Visitor(server.url), jars.get(name, {}), suffix)
    assert server.log == ""


def test_every_device_shows_what_it_showed_and_still_does_once_saved_anew(device):
    for name in STORED["devices"]:
        visitor = device(name)
        assert shown.device(visitor, SHOWN[name]["lessons"]) == SHOWN[name], name
        for action in ("hints", "hints-off")[:: -1 if SHOWN[name]["classic"]["hints"] else 1]:
            visitor.open().press("#new", do=action)
        assert shown.device(visitor, SHOWN[name]["lessons"]) == SHOWN[name], name


def test_the_settings_that_practice_hides_are_kept(device):
    assert shown.game(device("learner").open().press("New game"))["settings"] == OWN_SETTINGS


def test_games_that_were_put_aside_come_back(device):
    long_game = device("veteran").open("/ultimate/").press("Continue")
    assert (long_game.board.count("X"), long_game.board.count("O")) == (20, 20)
    page = device("learner").open().press("Continue")
    assert (page.board, page.play(3).texts("#score dd")) == ("XX.OO....", ["1", "0", "0"])


@pytest.mark.parametrize("names", [("phone", "laptop"), ("laptop", "phone")])
def test_two_devices_that_had_merged_count_nothing_twice(device, names):
    both = list(map(device, names))
    linking.link(*both)
    assert both[0].open("/ultimate/").press("New game").has("#continue")  # as a merge had listed it
    for each in both:
        assert shown.record(each) == SHOWN["phone and laptop, merged again"]["record"]
    assert both[0].open("/online/").texts("#rooms li") == both[1].open("/online/").texts(
        "#rooms li"
    )
    assert len(both[0].open("/online/").texts("#rooms li")) == 3


@pytest.mark.parametrize("name", ["veteran", "phone"], ids=["without a seat", "with one"])
def test_a_lost_reply_and_tabs_that_arrive_at_once_make_one_player(device, name):
    tabs = [device(name) for _ in range(4)]
    with ThreadPoolExecutor(4) as threads:
        pages = list(threads.map(Visitor.open, tabs))
    again = device(name)  # as if all those replies were lost
    assert {page.notice for page in [*pages, again.open()]} == {TOLD}
    assert len({each.cookie("tictactoe_seat") for each in [*tabs, again]}) == 1
    assert shown.device(again, SHOWN[name]["lessons"]) == SHOWN[name]
    assert (again.open().notice, again.cookie(recorded.SESSION)) == ("", None)


def test_two_friends_of_one_name_are_now_two(device):
    titles = device("phone").open("/history/").score_titles()
    assert {"vs Alex", "vs Alex (2)"} <= set(titles)
    titles = device("friend").open("/history/").score_titles()
    assert [title for title in titles if "Zoë" in title] == ["vs Zoë", "vs Zoë · Ultimate"]


@pytest.mark.parametrize("has_renamed", [False, True])
def test_a_name_in_games_that_its_owner_had_cleared_can_be_deleted(upgrade, has_renamed):
    """Moving after "Clear history" took the seat off those games."""
    jar = recorded.signed_anew(STORED["devices"]["rival"], KEY)
    [seat] = (token_digest(value) for name, value in jar.items() if "seat" in name)
    updates = ["UPDATE online_room SET touched_at = datetime('now')"]
    for mark in "xo":
        theirs = f"WHERE {mark}_seat = '{seat}'"
        name = "Rex" if has_renamed else "Rival"
        updates.append(f"UPDATE online_room SET {mark}_name = '{name}' {theirs}")
        updates.append(
            f"UPDATE online_finishedgame SET {mark}_seat = '', {mark}_name = 'Rival' {theirs}"
        )
    server = upgrade(V3, KEY, *updates)
    rival, phone = (
        recorded.become(Visitor(server.url), each, recorded.suffix_of(server))
        for each in (jar, recorded.signed_anew(STORED["devices"]["phone"], KEY))
    )
    assert ("vs Rival" in phone.open("/history/").text()) != has_renamed
    linking.delete_everything(rival)
    assert "Rival" not in phone.open("/history/").text()


def test_rooms_go_on_where_they_were(device):
    laptop, friend = device("laptop"), device("friend")
    assert laptop.open(ROOMS["match"]).press("Accept").board == "........."
    large = friend.open(ROOMS["ultimate"])
    assert large.play(large.playable[:1]).board.count("O") == 5
    assert device("phone").open(ROOMS["later"]).press("#rematch").status == "Next player: X"
    device("newcomer").open(ROOMS["shared"]).press("Leave room").press("Yes, leave")
    assert device("rival").open(ROOMS["shared"]).press("Join").texts("#score dd") == ["2", "0", "1"]


def test_a_code_that_promised_only_a_copy_is_withdrawn(device):
    new = device()
    assert "used already" in new.open(CODES["used"]).notice
    assert "withdrawn" in new.open(CODES["withdrawn"]).notice
    assert "withdrawn" in new.open(CODES["pending"]).notice
