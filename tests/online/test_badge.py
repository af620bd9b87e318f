"""The badge and the lobby's list, and what they ask in the background."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.online.models import Room
from tests.support.friends import Friends
from tictactoe.startup.tasks import delete_expired

PAGES = [
    *["/", "/ultimate/", "/online/", "/history/", "/history/move/", "/history/clear/", "/learn/"],
    *["/learn/fork/", "/explore/", "/review/14253/", "/ultimate/review/5551/", "/nowhere/"],
    "/privacy/",
]
PARTS = pytest.mark.parametrize("part", ["badge", "lobby"])


def test_the_badge_is_on_every_page(room):
    for url in PAGES:
        page = room.people["x"].open(url)
        assert page.text("#waiting") == "Online 1 A friend is waiting for you in 1 room", url
        assert page.has("#badge [data-every]"), url


def test_without_a_seat_only_a_room_and_a_players_lobby_wait(room):
    room.o.press("Leave room").press("Yes, leave")
    for who, expected in [("watcher", [room.url]), ("o", [room.url, "/online/"])]:
        visit = room.people[who].open
        assert [url for url in [room.url, *PAGES] if visit(url).has("[data-every]")] == expected


def test_the_badge_leads_to_the_only_room_unless_that_would_hide_the_lobby(room, arrive):
    player, other = room.people["x"], Friends(arrive, side="O")

    def link(url):
        badge = player.open(url).html.select_one("#waiting")
        return badge and (badge.b.string, badge["href"])

    assert (link("/"), link("/online/"), link(room.url)) == (
        ("1", room.url),
        ("1", "/online/"),
        None,
    )
    player.open(other.url).press("Join")
    assert (link("/"), link(room.url)) == (("2", "/online/"), ("1", "/online/"))


@PARTS
def test_there_is_an_answer_only_when_there_is_news(room, part):
    page = room.people["o"].open("/online/")
    assert page.changes(part).code == 204
    room.play(5)
    news = page.changes(part)
    assert (news.code, news.has("#waiting[aria-current=page], .has-news")) == (200, True)


@PARTS
def test_a_room_that_has_expired_is_news_only_once(room, arrive, part):
    other = Friends(arrive, side="O")
    room.people["o"].open(other.url).press("Join")
    page = room.people["o"].open("/online/")
    Room.objects.filter(code=other.code).update(touched_at=timezone.now() - timedelta(days=31))
    delete_expired()
    assert page.changes(part).code == 200
    assert room.people["o"].open("/online/").changes(part).code == 204


@PARTS
def test_asking_sets_no_cookie_and_uses_up_no_message(room, part):
    player = room.people["o"]
    page = player.open("/?lang=de").play(5).visitor.open("/online/")
    in_room = room.o
    url, data = player.open("/history/clear/").form_of(".primary")
    player.http.post(url, data=data, follow_redirects=False)
    room.x.play(5)
    for reply in (page.changes(part), in_room.changes()):
        assert (reply.code, reply.response.headers.get("Set-Cookie")) == (200, None)
    assert player.open("/history/").notice != ""


@PARTS
@pytest.mark.parametrize(
    "loss", [lambda player: Room.objects.all().delete(), lambda player: player.http.cookies.clear()]
)
def test_once_there_is_no_seat_the_asking_ends(room, arrive, part, loss):
    Friends(arrive)  # whose free seat is not that of a visitor without a cookie
    page = room.people["x"].open("/online/")
    loss(page.visitor)
    last = page.changes(part)
    assert (last.code, last.has("#rooms, #waiting")) == (200, False)
    assert not (part == "badge" and last.has("[data-every]"))


@pytest.mark.parametrize(
    ("moves", "press", "reminds"),
    [("", "", "o"), ("5", "", "x"), ("14253", "", ""), ("14253", "Rematch", "x")],
)
def test_whoever_waits_can_remind_the_other(room, moves, press, reminds):
    room.play(moves)
    if press:
        room.x.press(press)
    can = [who for who in room.people if getattr(room, who).texts("#share") == ["Remind"]]
    assert "".join(can) == reminds


def test_whoever_has_no_seat_in_a_room_is_told_how_to_link(invited):
    assert not invited.x.has("#own-room")
    told = invited.o.follow("#own-room")
    assert "under “History”, “Your devices”" in told.text()
    assert told.texts("main button") == ["Use the code"]
    assert not invited.o.press("Join").has("#own-room")
    assert invited.watcher.follow("#own-room").response.url.path == "/history/move/"


def test_among_1000_rooms_a_page_replays_only_the_games_that_it_shows(room, monkeypatch):
    player, replayed = room.people["x"], set()
    same = Room.objects.values("x_seat", "o_seat", "variant_name", "moves", "awaited").get()
    Room.objects.bulk_create(Room(**same) for _ in range(999))
    game = Room.game.fget
    monkeypatch.setattr(Room, "game", property(lambda row: replayed.add(row.code) or game(row)))
    for url in {*PAGES, "/history/delete/"} - {"/online/"}:
        assert (player.open(url).texts("#waiting b"), replayed) == (["1000"], set()), url
    assert (len(player.open("/online/").texts(".has-news")), len(replayed)) == (100, 100)


def count(player):
    return player.open("/learn/").texts("#waiting b")


def test_whoever_asks_to_take_back_on_their_own_turn_waits_for_the_answer(room):
    room.play(51).x.press("Ask to take back")
    assert (count(room.people["x"]), count(room.people["o"])) == ([], ["1"])
    lobby = room.people["x"].open("/online/")
    assert (lobby.text("#rooms strong"), lobby.has(".has-news")) == (
        "Waiting for your friend",
        False,
    )


@pytest.mark.parametrize(
    "end",
    [
        lambda x: x.press("Resign").press("Yes, resign"),
        lambda x: x.press("Leave room").press("Yes, leave"),
        lambda x: x.play(3),
    ],
    ids=["resigning", "leaving", "winning"],
)
def test_a_game_that_ended_while_you_were_elsewhere_counts_until_you_have_seen_it(room, end):
    player, hidden = room.people["o"], room.o
    end(room.play(1425).x)
    elsewhere = player.open("/online/")
    assert elsewhere.text("#waiting") == "Online 1 There is news in 1 room"
    assert (elsewhere.has(".has-news"), count(room.people["x"])) == (True, [])

    hidden.changes(hidden=1)
    assert (room.watcher.code, count(player)) == (200, ["1"])
    assert (room.o.code, count(player)) == (200, [])
    assert [elsewhere.changes(part).code for part in ("badge", "lobby")] == [200, 200]


def test_our_games_are_those_with_this_friend(room, arrive):
    other = Friends(arrive)
    room.people["x"].open(other.url).press("Join")
    other.x.press("Resign").press("Yes, resign")
    assert not room.x.has("#our-games")
    room.play(14253)
    seated = room.x
    room.o.press("Leave room").press("Yes, leave")
    for page in (seated, room.x):
        assert page.follow("#our-games").texts(".games strong") == ["Won"]
        assert page.follow("#our-games").texts("#score dd") == ["1", "0", "0"]
