"""What a move to another device does to seats, and to the scores of rooms."""

import pytest

from games.online.models import Room
from tests.support.friends import Friends
from tests.support.moving import bring, get_code

MOVED = "Your seat has moved to your other device."


def test_pressing_again_does_not_take_back_a_seat_that_has_moved_on(db, arrive):
    room, new = Friends(arrive), arrive()
    preview = new.open(get_code(room.people["x"]).response.url.path)
    preview.press("Bring it here")
    bring(room.people["x"], get_code(new).text("#code"))
    preview.press("Bring it here")
    assert room.x.has("#ask-leave")


@pytest.mark.parametrize("moves", [None, 15, 14253], ids=["alone", "playing", "over"])
def test_a_room_tells_each_old_device_that_its_seat_has_moved(db, arrive, moves):
    room, second, third = Friends(arrive), arrive(), arrive()
    if moves:
        room.o.press("Join")
        room.play(moves)
    before = room.x
    bring(second, get_code(room.people["x"]).text("#code"))
    bring(third, get_code(second).text("#code"))
    assert before.play(9).notice == MOVED
    pages = [room.x, second.open(room.url), third.open(room.url), room.watcher]
    assert [MOVED in page.text("#message") for page in pages] == [True, True, False, False]
    bring(room.people["x"], get_code(third).text("#code"))
    assert MOVED not in room.x.text("#message")
    room.x.press("Leave room").press("Yes, leave")
    assert MOVED not in room.x.text("#message") + third.open(room.url).text("#message")


def test_no_device_ends_up_playing_both_sides(db, arrive):
    room = Friends(arrive)
    room.o.press("Join")
    seats = Room.objects.values("x_seat", "o_seat").get()
    code = get_code(room.people["x"])
    bring(room.people["o"], code.text("#code"))
    assert Room.objects.values("x_seat", "o_seat").get() == seats
    assert "still has 1 seat" in room.people["x"].open(code.response.url.path).text()


@pytest.mark.parametrize("someone_else", [False, True])
def test_the_score_of_a_room_that_was_left_moves_along(db, arrive, someone_else):
    room, new = Friends(arrive), arrive()
    room.o.press("Join")
    room.play(14253).x.press("Leave room").press("Yes, leave")
    if someone_else:
        room.watcher.press("Join").press("Leave room").press("Yes, leave")
    bring(new, get_code(room.people["x"]).text("#code"))
    assert new.open(room.url).press("Join").texts("#score dd") == ["1", "0", "0"]


def test_the_scores_of_two_devices_against_one_friend_become_one(db, arrive):
    room = Friends(arrive)
    room.o.press("Join")
    room.play(14253).x.press("Leave room").press("Yes, leave")
    before = room.watcher.press("Join")
    bring(room.people["watcher"], get_code(room.people["x"]).text("#code"))
    assert room.watcher.texts("#score dd") == ["1", "0", "0"]
    assert room.o.revision != before.revision


def test_a_friend_inherits_no_score_from_games_between_your_own_two_devices(db, arrive):
    room = Friends(arrive)
    room.o.press("Join")
    room.play(14253).o.press("Leave room").press("Yes, leave")
    bring(room.people["o"], get_code(room.people["x"]).text("#code"))
    assert room.watcher.press("Join").texts("#score dd") == ["0", "0", "0"]
