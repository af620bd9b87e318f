"""Who becomes a player, and that tabs and devices never undo each other."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.db.models import QuerySet
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.local import actions
from games.online.models import Room
from games.players import models
from games.players.models import Device, Player
from tests.online.test_badge import PAGES
from tests.support import lessons, linking, store
from tests.support.friends import Friends

STALE = "The game had moved on. This is the current board."


def writes_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return [each["sql"].split()[0] for each in queries if not each["sql"].startswith("SELECT")]


def meanwhile(other_request):
    """Runs it once, after the next action has read the session and before that saves."""
    perform = actions.perform

    def interrupted(*arguments):
        result = perform(*arguments)
        patch.stop()
        other_request()
        return result

    patch = mock.patch.object(actions, "perform", interrupted)
    patch.start()


def test_looking_at_pages_makes_no_player_and_writes_nothing(arrive, visitor):
    room = Friends(arrive)
    assert writes_of(lambda: [visitor.open(url) for url in [*PAGES, room.url]]) == []
    assert visitor.open(room.url).play(5).notice != ""
    assert visitor.open().press("Undo").notice != ""
    assert Player.objects.count() == 1


def test_the_session_is_readable_and_holds_no_token(two_players, visitor):
    two_players.play(159)
    assert store.session(visitor)["classic"]["moves"] == [1, 5, 9]
    assert visitor.cookie(store.TOKEN) not in str(
        [*Player.objects.values(), *Device.objects.values()]
    )


def test_a_first_move_whose_reply_is_lost_makes_one_player(visitor):
    page, jar = visitor.open(), dict(visitor.http.cookies)
    page.press("#square-5", htmx=True)
    assert dict(visitor.http.cookies)[visitor.full_name(store.TOKEN)] in jar.values()
    assert (page.play(1).notice, Player.objects.count()) == (STALE, 1)


@pytest.mark.parametrize("token", ["", "junk", "A" * 32, "a" * 33, "a" * 32])
def test_a_missing_damaged_or_unknown_token_is_a_new_visitor(arrive, token):
    arrive().open().choose(mode="local").play(14253)
    visitor = arrive()
    visitor.open()
    visitor.set_cookie(store.TOKEN, token)
    assert not visitor.open("/history/").has(".games")
    assert visitor.open().play(5).board.count("X") == 1
    assert Player.objects.count() == 2


def test_a_post_from_another_site_replaces_no_token(visitor):
    """It comes without our cookies, and the browser would accept new ones."""
    for url in ("/", "/online/", "/nowhere/", "/language/"):
        reply = visitor.request("POST", url, follow_redirects=False).response
        assert store.TOKEN not in reply.headers.get("set-cookie", "")
        visitor.http.cookies.clear()


def test_any_visit_counts_as_use_and_is_written_down_once_a_day(visitor):
    visitor.open().play(5)
    Device.objects.update(last_used=timezone.localdate() - timedelta(days=300))
    assert [writes_of(lambda: visitor.open("/explore/")) for _ in "12"] == [["UPDATE"], []]
    assert Device.objects.get().last_used == timezone.localdate()


def test_of_two_moves_in_one_game_one_counts_and_the_other_is_told(two_players):
    meanwhile(lambda: two_players.play(1))
    page = two_players.play(9)
    assert (page.board, page.notice) == ("X........", STALE)


def test_a_win_and_a_lesson_stand_beside_a_move_that_waited_for_the_computer(visitor):
    small = visitor.open().choose(mode="local").play(1425)
    large = visitor.open("/ultimate/").choose(difficulty="easy")
    meanwhile(lambda: (small.play(3), lessons.work_through(visitor, "fork", 1, right=True)))
    page = large.play([55])
    assert (page.notice, page.board.count("X"), page.board.count("O")) == ("", 1, 1)
    assert (visitor.open().status, visitor.open().texts("#score dd")) == (
        "Winner: X",
        ["1", "0", "0"],
    )
    assert visitor.open("/learn/").has("[data-lesson=fork][data-done='1']")


def test_hints_switched_on_during_a_move_and_the_move_both_stand(two_players):
    meanwhile(lambda: two_players.press("Hints"))
    page = two_players.play(5)
    assert (page.board, page.notice, page.has("#hints[aria-pressed=true]")) == (
        "....X....",
        "",
        True,
    )


def test_a_new_game_during_a_winning_move_loses_neither(two_players, visitor):
    page = two_players.play(1425)
    meanwhile(lambda: page.play(3))
    assert page.press("New game").board == "........."
    assert visitor.open("/history/").texts(".games strong") == ["X won"]


def test_a_winning_move_does_not_outlast_the_clearing_that_overtook_it(two_players, visitor):
    page = two_players.play(1425)
    meanwhile(lambda: visitor.open("/history/clear/").press("Clear history"))
    assert page.play(3).notice == STALE
    assert not visitor.open("/history/").has(".games, #score")


def test_a_move_follows_its_player_through_linking(two_players, visitor, arrive):
    page, other = two_players.play(1425), arrive()
    meanwhile(lambda: linking.link(other, visitor))
    assert page.play(3).status == "Winner: X"
    assert other.open("/history/").texts(".games strong") == ["X won"]


def test_a_move_does_not_outlast_the_signing_out_that_overtook_it(two_players, visitor, arrive):
    page, other = two_players.play(1425), arrive()
    linking.link(visitor, other)
    meanwhile(lambda: linking.ask_to_sign_out(other, "other").press("Yes, sign out"))
    assert (page.play(3).board, other.open().board) == (".........", "XX.OO....")


def test_a_device_whose_player_was_deleted_by_hand_plays_as_a_new_one(two_players, visitor):
    store.execute(visitor, "DELETE FROM players_player", [])
    assert visitor.open().choose(mode="local").play(159).board == "X...O...X"


@pytest.mark.parametrize("model", [Player, Room])
def test_a_write_that_misses_every_time_ends_in_an_error(arrive, monkeypatch, model):
    page, update = Friends(arrive).o, QuerySet.update
    monkeypatch.setattr(
        QuerySet, "update", lambda rows, **new: 0 if rows.model is model else update(rows, **new)
    )
    assert page.press("Join").code == 500
    monkeypatch.undo()
    assert page.press("Join").notice == ""


def test_past_the_limit_of_new_players_those_who_have_played_play_on(arrive, settings):
    settings.PLAYERS_PER_HOUR = 2
    room, known, new = Friends(arrive), arrive(), arrive()
    known.open().play(5)
    for page in (
        new.open().play(5),
        new.open("/learn/win/").press("#begin"),
        new.open(room.url).press("Join"),
        new.open("/online/").press("Create room"),
    ):
        assert (page.code, "Too many new players" in page.text()) == (429, True)
        assert 3500 < int(page.response.headers["Retry-After"]) <= 3600
    assert (Player.objects.count(), room.x.status) == (2, "Waiting for a friend…")
    assert known.open(room.url).press("Join").notice == ""
    assert linking.link(known, new).notice == "This device is linked."


def test_a_full_history_says_how_to_make_room_and_drops_nothing(arrive, two_players, monkeypatch):
    visitor, room = two_players.visitor, Friends(arrive)
    running = two_players.play(14253).press("New game").play(1425)
    monkeypatch.setattr(models, "MAX_GAMES", 1)
    page = running.play(3).press("New game")
    for refused in (
        page.play(5),
        visitor.open("/online/").press("Create room"),
        visitor.open(room.url).press("Join"),
    ):
        assert refused.notice.startswith("Your history is full. To play on, download it and clear")
    assert "more games than a history holds" in linking.link(visitor, arrive()).notice
    assert visitor.open("/history/").texts(".games strong") == ["X won"] * 2
    visitor.open("/history/clear/").press("Clear history")
    assert visitor.open().play(5).notice == ""


def test_nobody_continues_another_players_game(two_players, visitor, arrive):
    two_players.play(15).press("New game")
    _, theirs = visitor.open("/history/").form_of("Continue")
    page = arrive().open().press("#new", do="continue", game=theirs["game"])
    assert (page.board, page.notice[:30]) == (".........", "That game is no longer waiting")
    assert visitor.open("/ultimate/").press("#new", do="continue", game=theirs["game"]).notice != ""
    assert visitor.open().press("Continue").board == "X...O...."


def test_every_page_links_to_what_is_kept_and_that_to_deleting_it(visitor):
    for url in PAGES:
        assert visitor.open(url).html.select_one("footer a")["href"] == "/privacy/", url
    visitor.open().play(5)
    assert visitor.open("/privacy/").follow("main [href*=move]").has("[action*=delete]")
