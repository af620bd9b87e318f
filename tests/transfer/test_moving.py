from datetime import timedelta
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from games.online import rooms
from games.online.models import Handover, Room
from tests.support import cookies, games
from tests.support.friends import Friends

POOL = games.random_past(Random(1), 150)
NO_CODE = "That code is mistyped, already used, or older than 15 minutes."


def get_code(visitor):
    return visitor.open("/history/move/").press("Get a code")


def bring(visitor, code):
    return visitor.open("/history/move/", params={"code": code}).press("Bring it here")


def test_games_and_seats_move_and_the_old_device_keeps_its_games(db, arrive):
    room, new = Friends(arrive), arrive()
    room.o.press("Join")
    old = room.play(14253).people["x"]
    old.open().choose(mode="local").play(14253)
    new.open().choose(mode="local").play(123546879)
    offer = get_code(old)
    assert old.cookie("tictactoe_seat") not in str(Handover.objects.values().get())
    for _ in range(2):  # opening the link uses nothing up
        preview = new.open(offer.html.select_one("#link")["value"])
    assert "2 games that are not here yet" in preview.text()
    assert "1 seat" in preview.text()
    history = preview.press("Bring it here")
    assert sorted(history.texts(".past strong")) == ["It's a draw!", "Winner: X", "You won as X"]
    assert history.texts(".scores dd") == ["1", "1", "0", "1", "0", "0"]
    assert (new.open(room.url).has("#rematch"), room.x.has("#rematch")) == (True, False)
    assert len(old.open("/history/").texts(".past li")) == 2
    assert len(room.people["o"].open("/history/").texts(".past li")) == 1
    assert not Handover.objects.exists()
    again = bring(new, f"the code is {get_code(old).text('#code').lower()}!")
    assert again.texts(".past strong, .scores dd") == history.texts(".past strong, .scores dd")


@pytest.mark.parametrize("fate", ["used", "expired"])
def test_a_code_that_is_no_longer_good_costs_neither_device_anything(db, arrive, fate):
    old, new = (games.give(arrive(), POOL[n : n + 3]) for n in (0, 5))
    code = get_code(old).text("#code")
    preview = new.open("/history/move/", params={"code": code})
    if fate == "used":
        bring(arrive(), code)
    else:
        Handover.objects.update(until=timezone.now() - timedelta(seconds=1))
        rooms.delete_expired()
    assert not Handover.objects.exists()
    before = [each.cookie(cookies.NAME) for each in (old, new)]
    assert preview.press("Bring it here").notice.startswith(NO_CODE)
    assert [each.cookie(cookies.NAME) for each in (old, new)] == before


def test_wrong_codes_are_limited_as_those_of_rooms_are(db, visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 2
    tries = ["/g/AAAAAAAAA/", "/history/move/?code=<b>", "/history/move/AAAAAAAAA/"]
    assert [visitor.open(url).code for url in tries] == [404, 404, 429]


def test_no_device_ends_up_playing_both_sides(db, arrive):
    room = Friends(arrive)
    room.o.press("Join")
    seats = Room.objects.values("x_seat", "o_seat").get()
    bring(room.people["o"], get_code(room.people["x"]).text("#code"))
    assert Room.objects.values("x_seat", "o_seat").get() == seats


def test_the_preview_says_if_games_would_go(db, arrive):
    code = get_code(games.give(arrive(), POOL[:60])).text("#code")
    preview = games.give(arrive(), POOL[60:105]).open("/history/move/", params={"code": code})
    assert "5 old games will go" in preview.text()


def test_without_the_database_the_page_says_so_and_the_history_works(db, visitor):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE online_handover RENAME TO gone")
    assert games.give(visitor, POOL[:3]).open("/history/").has(".past")
    page = visitor.open("/history/move/")
    assert (page.code, page.text("h1")) == (503, "Moving is unavailable")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda old, new: new.open("/history/").press("Continue").play(3),
        lambda old, new: new.open("/history/").press("Continue").play(3).press("New game"),
        lambda old, new: old.open().play(3),
    ],
)
def test_a_game_that_has_gone_on_since_the_last_move_is_still_one_game(db, arrive, meanwhile):
    old, new = arrive(), arrive()
    old.open().choose(mode="local").play(1425)
    bring(new, get_code(old).text("#code"))
    meanwhile(old, new)
    history = bring(new, get_code(old).text("#code"))
    assert history.texts(".past strong, .scores dd") == ["Winner: X", "1", "0", "0"]


def test_the_score_of_a_room_that_was_left_moves_along(db, arrive):
    room, new = Friends(arrive), arrive()
    room.o.press("Join")
    room.play(14253).x.press("Leave room").press("Yes, leave")
    bring(new, get_code(room.people["x"]).text("#code"))
    assert new.open(room.url).press("Join").texts("#score dd") == ["1", "0", "0"]
