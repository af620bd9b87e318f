"""Who gets whom, and the room that they get."""

import pytest

from games.groups.pairing import pair_those_left_waiting
from games.online.models import Room
from games.players import models
from tests.support.groups import DRAW, Club, standings


def players(page):
    """X's name and O's, of the room that the page shows."""
    room = Room.objects.get(code=page.response.url.path.split("/")[2])
    return room.x_name, room.o_name


def test_the_second_press_opens_a_room_and_the_waiting_page_is_led_there_once(club):
    waiting = club.find("Anna")
    assert waiting.text("#panel strong") == "Waiting for an opponent…"
    assert waiting.changes("panel").code == 204
    room = club.find("Ben")
    assert (players(room), room.message) == (("Anna", "Ben"), "Waiting for Anna")
    assert waiting.changes("panel").code == 205
    assert club["Anna"].response.url == room.response.url
    assert club["Anna"].texts("#panel li")[0].startswith("Your turn against Ben")


def test_whoever_waits_on_another_page_is_told_by_the_badge_even_as_o(club):
    club.game("Anna", "Cem")
    club.find("Anna")
    room = club.find("Ben")
    assert players(room) == ("Ben", "Anna")
    assert club.people["Anna"].open("/learn/").follow("#waiting").response.url == room.response.url


def test_the_last_opponent_is_passed_over_and_then_the_longest_wait_ends_first(club):
    club.game("Cem", "Dana")
    room = club.game("Anna", "Ben")
    club.find("Ben")
    page = club.find("Anna")
    assert page.has("#stop")
    assert "Two who have just played each other wait for someone new." in page.text()
    assert page.form_of("Rematch with Ben")[0] == room
    assert "Ben" in players(club.find("Cem"))
    assert "Anna" in players(club.find("Dana"))


def test_two_who_are_alone_get_each_other_and_take_turns_as_x(club):
    for first in ("Anna", "Ben", "Anna", "Ben"):
        room = club.game("Anna", "Ben")
        assert players(club.people["Anna"].open(room))[0] == first


@pytest.mark.parametrize(
    ("activity", "minutes"),
    [
        (lambda club, room: club.play(room, "Cem", "Dana", 5), 10),
        (lambda club, room: club.find("Cem").press("Stop waiting"), 10),
        (lambda club, room: club.find("Cem"), 15),
    ],
    ids=["moved", "stopped waiting", "waited in vain"],
)
def test_a_third_member_counts_for_ten_minutes(club, skip, activity, minutes):
    others = club.pair("Cem", "Dana")
    club.game("Anna", "Ben")
    skip(hours=1)
    activity(club, others)
    skip(minutes=minutes - 1)
    club.find("Anna")
    assert club.find("Ben").has("#stop")
    pair_those_left_waiting()
    assert club["Anna"].has("#stop")
    skip(minutes=1)
    pair_those_left_waiting()
    assert players(club["Anna"]) == players(club["Ben"]) == ("Ben", "Anna")


def test_waiting_ends_with_the_button_or_after_five_minutes(club, skip):
    assert club.find("Anna").press("Stop waiting").has("#find")
    waiting = club.find("Ben")
    skip(minutes=4, seconds=55)
    assert waiting.changes("panel", "standings").code == 204
    skip(seconds=5)
    update = waiting.changes("panel", "standings")
    assert "No opponent was found in five minutes." in update.text("body")
    assert (update.has("#find"), update.has(".waits")) == (True, False)
    assert club.find("Cem").has("#stop")
    assert not Room.objects.exists()


def test_stopping_too_late_leads_to_the_room(club):
    waiting = club.find("Anna")
    club.find("Ben")
    assert players(waiting.press("Stop waiting")) == ("Anna", "Ben")


def test_a_double_tap_is_one_wait(club):
    anna, ben = club["Anna"], club["Ben"]
    assert all(anna.press("#find").has("#stop") for _ in range(2))
    assert ben.press("#find").response.url == ben.press("#find").response.url
    assert players(anna.press("#find")) == ("Anna", "Ben")
    assert (Room.objects.count(), club["Cem"].has(".waits")) == (1, False)


def test_nobody_is_stuck_behind_someone_who_has_left_and_that_game_counts_later(club, skip):
    first = club.pair("Anna", "Ben")
    anna = club.play(first, "Anna", "Ben", 1)[0]
    assert anna.follow("#message #group").press("Find an opponent").has("#stop")
    club.play(club.find("Cem").response.url.path, "Anna", "Cem", DRAW)
    skip(days=3)
    club.play(first, "Anna", "Ben", 4253)
    assert standings(club["Ben"])[:2] == [("Anna", "1.5"), ("Cem", "0.5")]


def test_a_rematch_counts_ends_a_wait_and_is_a_turn_as_x(club):
    room = club.game("Anna", "Ben")
    club.find("Anna")
    club.people["Ben"].open(room).press("Rematch")
    club["Anna"].follow("#panel li a").press("Rematch")
    assert club["Anna"].has("#find")
    club.play(room, "Anna", "Ben", 14253)
    assert standings(club["Anna"])[:2] == [("Anna", "1"), ("Ben", "1")]
    assert players(club.people["Ben"].open(club.pair("Ben", "Cem"))) == ("Cem", "Ben")


def test_an_ending_leads_back_and_leaves_each_lobby_once_it_is_seen(club):
    room = club.pair("Anna", "Ben")
    anna, ben = club.people["Anna"], club.people["Ben"]
    ending = club.play(room, "Anna", "Ben", 1425)[0].play(3)
    assert ending.follow("#controls #group").response.url.path == club.url
    listed = f'#rooms [href="{room}"]'
    assert [each.open("/online/").has(listed) for each in (anna, ben)] == [False, True]
    ben.open(room).press("Rematch")
    assert [each.open("/online/").has(listed) for each in (anna, ben)] == [True, True]
    anna.open(room).press("Decline")
    assert not Room.objects.listed().exists()
    assert [each.open("/online/").has(listed) for each in (anna, ben)] == [False, False]


@pytest.mark.parametrize(
    ("moves", "told", "points"),
    [("", "This game is over Anna left the room.", "0"), (1, "You won! Anna resigned", "1")],
)
def test_nobody_takes_a_seat_that_was_left(club, moves, told, points):
    room = club.pair("Anna", "Ben")
    anna, _ = club.play(room, "Anna", "Ben", moves)
    assert anna.press("Leave room").press("Yes, leave").response.url.path == club.url
    assert club.people["Ben"].open(room).message.startswith(told)
    assert dict(standings(club["Ben"]))["Ben"] == points
    for name in ("Anna", "Ben", "Cem", "stranger"):
        page = club.people[name].open(room)
        assert not page.has("#join, #join-as, #copy, .invitation, #rematch")
        assert page.press("#square-9", do="join").notice
    assert Room.objects.get().x_seat == ""


def test_a_room_does_not_tell_a_watcher_the_groups_code(club):
    room = club.game("Anna", "Ben")
    assert club.code in club.people["Anna"].open(room).response.text
    assert club.code not in club.people["stranger"].open(room).response.text
    from_the_group = club.people["owner"].open(
        room, headers={"Referer": f"http://localhost{club.url}"}
    )
    assert from_the_group.follow("#came-from").has("#manage")


def test_only_a_member_with_room_in_their_history_looks_for_an_opponent(arrive, monkeypatch):
    club = Club(arrive, "Anna Ben")
    assert club["watcher"].press("#join", do="find").notice == "You are not in this group."
    assert club["Anna"].press("#find", do="fly").notice.startswith("There is no such action")
    club.game("Anna", "Ben")
    monkeypatch.setattr(models, "MAX_GAMES", 1)
    assert club.find("Anna").notice.startswith("Your history is full")


def test_offering_a_rematch_ends_a_wait(club):
    club.game("Anna", "Ben")
    assert "You offered a rematch." in club.find("Anna").press("Rematch with Ben").message
    assert (club["Anna"].has("#find"), club.find("Cem").has("#stop")) == (True, True)


@pytest.mark.parametrize(
    ("paired", "other", "told"),
    [("Anna", "Ben", "Anna withdrew the offer."), ("Ben", "Anna", "Ben declined the rematch.")],
)
def test_a_new_opponent_ends_an_offer_of_a_rematch(club, paired, other, told):
    room = club.game("Anna", "Ben")
    club.people["Anna"].open(room).press("Rematch")
    club.pair(paired, "Cem")
    assert told in club.people[other].open(room).message
    assert not club[other].has("#waiting, #panel li")


def test_no_rematch_is_offered_with_someone_who_was_removed(club):
    club.game("Anna", "Ben")
    club.ask_to_remove("Ben").press("Yes, remove")
    assert not club.find("Anna").has("#rematch")


def test_a_member_has_one_name_in_the_group_its_rooms_and_their_opponents_histories(club):
    finished, running = club.game("Anna", "Ben"), club.pair("Anna", "Ben")
    anna, ben = club.people["Anna"], club.people["Ben"]
    page = anna.open(running)
    own = ben.open(running)
    assert own.press("#square-1", do="rename", nickname="Cem").notice.startswith("Change your name")
    assert not own.has("#nickname")
    club["Ben"].follow("#rename").press("Save", nickname="Benno")
    assert "Benno" in page.changes("game").text("#message")
    assert "Benno" in anna.open(finished).text("#players")
    assert "Benno" in anna.open("/history/").cards()[0]
    assert own.play(5).notice == ""
