import math
from datetime import timedelta

import pytest
from django.utils import timezone

from games.online import codes
from games.online.models import Room
from tictactoe.startup.tasks import delete_expired


def age(days):
    Room.objects.update(touched_at=timezone.now() - timedelta(days=days))


def test_opening_the_link_takes_no_seat(invited, arrive):
    preview = arrive().open(invited.url)
    assert preview.status == "You are invited to play"
    assert invited.x.status == "Waiting for a friend…"
    joined = invited.o.press("Join")
    assert joined.texts(".player dt") == ["O You", "X Friend"]
    assert not invited.x.has("#link")


def test_later_visitors_watch(invited):
    late = invited.watcher
    invited.o.press("Join")
    page = late.press("Join")
    assert page.notice == "Both seats are taken, but you can watch."
    assert not page.has("[data-plays], #join, #ask-leave")


def test_nobody_holds_both_seats(invited):
    assert (
        invited.x.press("#ask-leave", do="join").notice == "You already have a seat in this room."
    )


def test_no_page_or_link_carries_a_seat(room):
    stored = Room.objects.get()
    tokens = [room.people[name].cookie("tictactoe_seat") for name in "xo"]
    pages = [room.x, room.o, room.watcher, room.people["x"].open("/online/")]
    for secret in [*tokens, stored.x_seat, stored.o_seat]:
        assert not any(secret in page.response.text for page in pages)
    room.people["watcher"].set_cookie("tictactoe_seat", stored.x_seat)
    assert "You are watching" in room.watcher.play(5).notice


def test_codes_have_40_bits_and_no_look_alikes():
    assert codes.LENGTH * math.log2(len(set(codes.ALPHABET))) >= 40
    assert not set(codes.ALPHABET) & set("0O1IL2Z5S8BUV")


def test_a_link_typed_by_hand_works(invited, visitor):
    typed = codes.grouped(invited.code).lower()
    assert visitor.open(f"/g/{typed}").response.url.path == invited.url


@pytest.mark.parametrize(("moves", "days"), [("", 30), (1, 365), (14253, 365)])
def test_a_room_is_kept_for_30_days_or_with_a_move_for_a_year_and_its_games_longer(
    room, moves, days
):
    room.play(moves)
    age(days - 0.1)
    delete_expired()
    assert room.x.code == 200
    assert room.people["x"].open("/online/").has(".past")
    age(days + 0.1)
    delete_expired()
    assert room.x.code == 404
    lobby = room.people["x"].open("/online/")
    assert not lobby.has(".past")
    assert not Room.objects.exists()
    assert room.people["x"].open("/history/").has(".games") == (moves == 14253)


@pytest.mark.parametrize(
    ("browsed", "listening", "origin"),
    [
        ("localhost", ["192.0.2.7"], "http://192.0.2.7:80"),
        ("0.0.0.0", ["192.0.2.7"], "http://192.0.2.7:80"),
        ("192.0.2.8:8000", ["192.0.2.7", "192.0.2.8"], "http://192.0.2.8:8000"),
    ],
)
def test_the_link_is_one_that_a_friend_can_reach(db, arrive, settings, browsed, listening, origin):
    settings.NETWORK_ADDRESSES = listening
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *listening]
    page = arrive(url=f"http://{browsed}").open("/online/").press("Create room")
    assert page.html.select_one("#link")["value"] == origin + page.response.url.path
    assert page.has(".qr svg")
    assert not page.has(".warning")


def test_without_such_an_address_the_page_says_how_to_get_one(invited):
    assert "tictactoe --host 0.0.0.0" in invited.x.text(".warning")
    assert invited.x.text("#code") == codes.grouped(invited.code)


def test_the_history_lists_online_games_outside_the_score_until_cleared(room):
    x = room.people["x"]
    room.play(15).o.press("Resign").press("Yes, resign")
    history = x.open("/history/")
    assert history.cards() == ["Won Your friend resigned. Online"]
    assert history.follow(".games a").response.url.path == "/review/15/"
    assert history.scores() == ["vs Friend (online) Won 1 Drawn 0 Lost 0"]
    assert history.follow(".games a").text("h1").startswith("Your friend resigned.")
    assert x.open().texts("#score dd") == ["0", "0", "0"]
    assert not x.open("/history/clear/").press("Clear history").has(".games")
    assert room.x.text(".player dt").startswith("X You")
    assert room.people["o"].open("/history/").text(".games strong") == "Lost"
