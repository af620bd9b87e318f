from datetime import timedelta
from random import Random
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games.online.models import Handover, delete_expired
from games.transfer import handovers
from tests.support import cookies, games
from tests.support.friends import Friends
from tests.support.moving import bring, get_code

POOL = games.random_past(Random(1), 180)
WHY_NOT = {
    "mistyped": "That code is mistyped, or older than 15 minutes.",
    "expired": "That code is mistyped, or older than 15 minutes.",
    "used": "That code has been used on another device.",
    "cleared": "That code was withdrawn",
    "replaced": "That code was withdrawn",
}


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
    assert sorted(history.texts(".games strong")) == ["Draw", "Won", "X won"]
    assert history.texts(".scores dd") == ["1", "1", "0", "1", "0", "0"]
    assert (new.open(room.url).has("#rematch"), room.x.has("#rematch")) == (True, False)
    assert len(old.open("/history/").texts(".games li")) == 2
    assert len(room.people["o"].open("/history/").texts(".games li")) == 1
    again = bring(new, f"the code is {get_code(old).text('#code').lower()}!")
    assert again.texts(".games strong, .scores dd") == history.texts(".games strong, .scores dd")


@pytest.mark.parametrize("fate", WHY_NOT)
def test_a_code_that_is_no_good_says_why_and_costs_neither_device_anything(db, arrive, fate):
    old, new = (games.give(arrive(), POOL[n : n + 3]) for n in (0, 5))
    code = get_code(old).text("#code")
    preview = new.open("/history/move/", params={"code": code})
    match fate:
        case "mistyped":
            Handover.objects.update(code="AAAAAAAAA")
        case "expired":
            Handover.objects.update(until=timezone.now() - timedelta(seconds=1))
        case "used":
            bring(arrive(), code)
        case "cleared":
            old.open("/history/clear/").press("Clear history")
            assert Handover.objects.get().contents == {}
        case "replaced":
            get_code(old)
    before = [each.cookie(cookies.NAME) for each in (old, new)]
    for page in (preview.press("Bring it here"), new.open("/history/move/", params={"code": code})):
        assert (page.code, page.notice[: len(WHY_NOT[fate])]) == (404, WHY_NOT[fate])
        assert page.has("input[name=code]")
    assert [each.cookie(cookies.NAME) for each in (old, new)] == before


def test_the_server_holds_the_games_for_15_minutes_used_or_not(db, arrive):
    bring(arrive(), get_code(arrive()).text("#code"))
    get_code(arrive())
    for left, count in [(1, 2), (-1, 0)]:
        Handover.objects.update(until=timezone.now() + timedelta(seconds=left))
        delete_expired()
        assert Handover.objects.count() == count


def test_both_devices_are_told_that_it_has_worked(db, arrive):
    old, new = games.give(arrive(), POOL[:3]), arrive()
    address = get_code(old).response.url.path
    assert old.open(address, htmx=True).code == 204
    preview = new.open(address)
    assert preview.press("Bring it here").notice == "Your games have arrived."
    asked = old.open(address, htmx=True).response.headers
    assert (asked["HX-Refresh"], "set-cookie" in asked) == ("true", False)
    assert old.open(address).text("h1") == "Your games have been fetched"
    assert new.open(address).text("h1") == "Your games have arrived"
    again = preview.press("Bring it here")
    assert (again.notice, len(again.texts(".games li"))) == ("Your games have arrived.", 3)


@pytest.mark.parametrize("meanwhile", ["nothing", "a new code", "clearing"])
def test_if_the_reply_is_lost_the_same_device_can_fetch_the_games_again(db, arrive, meanwhile):
    room, new = Friends(arrive), arrive()
    room.o.press("Join")
    old = games.give(room.play(14253).people["x"], POOL[:3])
    address = get_code(old).response.url.path
    new.open("/history/clear/").press("Clear history")
    kept = new.cookie(cookies.NAME)
    new.open(address).press("Bring it here")
    new.set_cookie(cookies.NAME, kept)
    if meanwhile == "a new code":
        get_code(old)
    elif meanwhile == "clearing":
        old.open("/history/clear/").press("Clear history")
    preview = new.open(address)
    assert preview.texts(".facts li")[0] == "4 games that are not here yet"
    assert len(preview.press("Bring it here").texts(".games li")) == 4


def test_a_finished_game_that_has_gone_into_a_code_is_undone_as_practice(db, two_players, visitor):
    two_players.play(14253)
    get_code(visitor)
    page = visitor.open().press("Undo")
    assert (page.board, page.text("#current")) == ("XX.OO....", "Practice: vs Player")
    assert "That result is final" in page.text("#message")
    assert page.play(96).texts("#score dd") == ["1", "0", "0"]
    assert visitor.open("/history/").texts(".games strong") == ["O won", "X won"]


@pytest.mark.parametrize(("ending", "score"), [(3, ["2", "0", "0"]), (96, ["1", "0", "1"])])
def test_a_game_finished_on_two_devices_is_two_games(db, arrive, ending, score):
    old, new = arrive(), arrive()
    running = old.open().choose(mode="local").play(1425)
    bring(new, get_code(old).text("#code")).press("Continue").play(3)
    running.play(ending)
    for to, source in [(new, old), (old, new), (new, old)]:
        history = bring(to, get_code(source).text("#code"))
        assert (len(history.texts(".games li")), history.texts(".scores dd")) == (2, score)


def test_a_game_finished_elsewhere_is_finished_here_too(db, arrive):
    old, new = arrive(), arrive()
    running = old.open().choose(mode="local").play(14)
    bring(new, get_code(old).text("#code")).press("Continue").play(253)
    preview = old.open(get_code(new).response.url.path)
    assert preview.texts(".facts li") == [
        "The later moves of 1 game that is unfinished here",
        "1 result for the score",
    ]
    assert preview.press("Bring it here").texts(".games strong") == ["X won"]
    page = running.play(2)
    assert (page.board, page.texts("#score dd")) == ("XXXOO....", ["1", "0", "0"])


def test_what_was_cleared_comes_back_from_another_device_and_new_results_add_to_it(db, arrive):
    room, other = Friends(arrive), arrive()
    room.o.press("Join")
    own = room.play(14253).people["x"]
    own.open().choose(mode="local").play(14253)
    bring(other, get_code(own).text("#code"))
    own.open("/history/clear/").press("Clear history")
    own.open().play(14253)
    history = bring(own, get_code(other).text("#code"))
    assert history.texts(".scores dd") == ["2", "0", "0", "1", "0", "0"]


def test_wrong_codes_are_limited_as_those_of_rooms_are(db, visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 2
    tries = ["/g/AAAAAAAAA/", "/history/move/?code=<b>", "/history/move/AAAAAAAAA/"]
    assert [visitor.open(url).code for url in tries] == [404, 404, 429]


def test_the_preview_names_a_mistake_that_comes_with_no_game(db, arrive):
    old = arrive()
    old.open().choose(difficulty="hard").play(124).press("Undo").press("Undo").press("Undo")
    preview = arrive().open(get_code(old).response.url.path)
    assert preview.texts(".facts li") == ["No games", "Mistakes to practise"]


def test_the_preview_says_what_would_go_and_is_shown_anew_if_more_would(db, arrive):
    finished = [past for past in POOL if past.result is not None]
    old = games.give(arrive(), finished[:60] + finished[110:112])
    new = games.give(arrive(), finished[60:105])
    preview = new.open(get_code(old).response.url.path)
    assert preview.texts(".facts li")[0] == "60 games that are not here yet"
    assert preview.text("#going") == (
        "The list “Classic” holds 100 games. 2 games from the other device will not fit. "
        "5 old games will go from this device. The score keeps every result."
    )
    new.open().choose(mode="local").play(14253)
    again = preview.press("Bring it here")
    assert again.notice.startswith("More games would go")
    assert "6 old games will go" in again.text()
    assert again.press("Bring it here").notice == "Your games have arrived."


def test_clearing_says_so_if_it_cannot_withdraw_a_code(db, visitor, monkeypatch):
    get_code(games.give(visitor, POOL[:3]))
    monkeypatch.setattr(handovers, "withdraw", Mock(side_effect=OperationalError))
    page = visitor.open("/history/clear/").press("Clear history")
    assert ("could not be withdrawn" in page.notice, page.has(".games")) == (True, False)


def test_without_the_database_the_page_says_so_and_the_history_works(db, visitor):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE online_handover RENAME TO gone")
    assert games.give(visitor, POOL[:3]).open("/history/").has(".games")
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
    assert history.texts(".games strong, .scores dd") == ["X won", "1", "0", "0"]


def test_games_that_arrive_make_no_run_of_a_single_loss(db, arrive):
    old, new = arrive(), arrive()
    new.open().choose(difficulty="hard").play(124)
    old.open().choose(mode="local").play(14253)
    bring(new, get_code(old).text("#code"))
    assert "in a row" not in new.open().text("#message")
