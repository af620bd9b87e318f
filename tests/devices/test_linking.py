from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.board.variants import ULTIMATE
from games.devices.models import LinkCode
from games.players.models import Player
from tests.support import games, store
from tests.support.friends import Friends
from tests.support.linking import ask_to_sign_out, delete_everything, get_code, link, use
from tictactoe.startup.tasks import delete_expired

LINKED = "This device is linked."
CAUTION = "can see and change everything, so use a code only for devices of your own"
WHY_NOT = {
    "mistyped": "There is no such code.",
    "expired": "That code is older than 15 minutes.",
    "used": "That code has been used already.",
    "replaced": "That code was withdrawn.",
    "a device was signed out": "That code was withdrawn.",
    "its player was deleted": "That code was withdrawn.",
    "its player linked elsewhere": "That code was withdrawn.",
}


def test_two_devices_are_then_used_in_turns(arrive):
    room, new = Friends(arrive), arrive()
    room.o.press("Join")
    old = room.people["x"]
    old.open().choose(mode="local").play(14253)
    new.open().choose(mode="local").play(123546879)
    offer = get_code(old)
    for _ in range(2):  # opening the link uses nothing up
        preview = new.open(offer.html.select_one("#link")["value"])
    assert CAUTION in offer.text()
    assert CAUTION in preview.text()
    history = preview.press("Link this device")
    assert (history.notice, history.texts(".games strong")) == (LINKED, ["Draw", "X won"])

    new.open().press("New game").play(1)
    assert old.open().play(5).board == "X...O...."
    assert (new.open().has("#waiting"), new.open(room.url).play(1).notice) == (True, "")
    room.o.play(5)
    assert room.x.play(9).board == new.open(room.url).board == "X...O...X"
    assert Player.objects.count() == 2


@pytest.mark.parametrize("gives_the_code", ["small", "large"])
def test_the_smaller_side_moves_and_the_codes_name_stays(arrive, gives_the_code):
    both = {"small": arrive(), "large": arrive()}
    for count, (name, visitor) in enumerate(both.items()):
        games.give(visitor, games.random_past(Random(1), 1 + 5 * count))
        visitor.open("/online/").press("Create room", nickname=name)
    large = store.player_id(both["large"])
    link(giver := both.pop(gives_the_code), *both.values())
    assert (store.player_id(giver), len(giver.open("/history/").cards())) == (large, 7)
    assert giver.open("/online/").has(f"[name=nickname][value={gives_the_code}]")


def test_eight_games_of_ultimate_and_nine_are_17(arrive):
    old, new = (games.give(arrive(), games.random_past(Random(n), n, ULTIMATE)) for n in (8, 9))
    link(old, new)
    assert [len(each.open("/history/").cards()) for each in (old, new)] == [17, 17]


@pytest.mark.parametrize("gives_the_code", [0, 1])
def test_of_two_running_games_the_later_stays_and_the_other_waits(arrive, gives_the_code):
    both = arrive(), arrive()
    both[0].open().choose(mode="local").play(1425)
    both[1].open().choose(difficulty="hard").play(1)
    link(both[gives_the_code], both[1 - gives_the_code])
    assert [each.open().board for each in both] == ["X...O...."] * 2
    page = both[0].open().press("Continue")
    assert (page.board, page.play(3).texts("#score dd")) == ("XX.OO....", ["1", "0", "0"])
    assert both[1].open("/history/").texts(".games strong") == ["X won", "Unfinished"]


def test_a_running_game_stays_on_the_board_before_a_later_empty_one(two_players, visitor, arrive):
    page, other = two_players.play(1425), arrive()
    other.open().choose(difficulty="easy")
    link(other, visitor)
    assert (page.play(3).status, other.open().status) == ("Winner: X", "Winner: X")


def test_the_one_that_links_is_shown_what_it_holds_and_the_way_to_sign_out(arrive):
    room, tablet = Friends(arrive), arrive()
    tablet.http.headers["User-Agent"] = "Mozilla/5.0 (Linux; Android 10; K)"
    own = room.people["x"]
    own.open().choose(mode="local").play(14253).press("New game").play(5)
    link(own, tablet)
    address = get_code(games.give(arrive(), games.random_past(Random(1), 3))).response.url.path
    preview = own.open(address)
    assert preview.texts("#theirs .facts li") == ["3 games"]
    assert preview.texts("#own .facts li, #own strong") == ["2 games", "1 online room", "Android"]
    preview.follow("#own a").press("Yes, sign out")
    assert not own.open(address).has("#own")
    assert len(own.open(address).press("Link this device").cards()) == 3
    assert tablet.open("/history/").texts(".games strong") == ["X won"]


@pytest.mark.parametrize("fate", WHY_NOT)
def test_a_code_that_is_no_good_says_why_and_links_nothing(arrive, fate):
    old, new, third = games.give(arrive(), games.random_past(Random(1), 3)), arrive(), arrive()
    link(old, third)
    code = get_code(old).text("#code")
    preview = new.open("/history/move/", params={"code": code})
    match fate:
        case "mistyped":
            LinkCode.objects.filter(is_used=False).update(code="AAAAAAAAA")
        case "expired":
            LinkCode.objects.update(until=timezone.now() - timedelta(seconds=1))
            delete_expired()
        case "used":
            use(arrive(), code)
        case "replaced":
            get_code(old)
        case "a device was signed out":
            ask_to_sign_out(third).press("Yes, sign out")
        case "its player was deleted":
            delete_everything(third)
        case "its player linked elsewhere":
            link(arrive(), third)
    for page in (preview.press("Link this device"), new.open(f"/history/move/?code={code}")):
        assert (page.code, page.notice[: len(WHY_NOT[fate])]) == (404, WHY_NOT[fate])
        assert page.has("input[name=code]")
    assert not new.open("/history/move/").has("[data-device]")


def test_both_devices_are_told_and_pressing_again_finds_the_same_success(arrive):
    old, new = games.give(arrive(), games.random_past(Random(1), 3)), arrive()
    showing = get_code(old)
    address = showing.response.url
    assert showing.changes().code == 204
    preview = new.open(address)
    assert not preview.has("#code")
    for _ in range(2):
        history = preview.press("Link this device")
        assert (history.notice, len(history.cards())) == (LINKED, 3)
    asked = showing.changes("code")
    assert (asked.code, "set-cookie" in asked.response.headers) == (205, False)
    assert [each.open(address).text("h1") for each in (old, new)] == ["Your devices are linked"] * 2
    ask_to_sign_out(old, "other").press("Yes, sign out")
    assert preview.press("Link this device").notice.startswith(WHY_NOT["used"])


def test_a_copy_of_the_cookies_is_one_player_already(arrive):
    old, copy = arrive(), arrive()
    code = get_code(old).text("#code")
    copy.http.cookies.update(old.http.cookies)
    page = copy.open("/history/move/", params={"code": code})
    assert "are one player already" in page.text()
    assert use(arrive(), code).notice == LINKED


@pytest.mark.parametrize(
    "typed", ["{}", "the code is {}!", "_{}_", "http://x.test/history/move/{}/"]
)
def test_a_code_works_as_people_pass_it_on(arrive, typed):
    assert use(arrive(), typed.format(get_code(arrive()).text("#code").lower())).notice == LINKED


@pytest.mark.parametrize("scanned", [False, True])
def test_someone_at_their_own_room_links_there_and_comes_back(arrive, scanned):
    room, new = Friends(arrive), arrive()
    room.o.press("Join")
    typing, offer = new.open(room.url).follow("#own-room"), get_code(room.people["x"])
    if scanned:
        preview = new.open(offer.html.select_one("#link")["value"])
    else:
        preview = typing.press("Use the code", code=offer.text("#code"))
    page = preview.press("Link this device")
    assert (page.response.url.path, page.notice, bool(page.playable)) == (room.url, LINKED, True)
    assert link(arrive(), new).response.url.path == "/history/"


def test_a_player_has_20_devices_at_most(arrive):
    first, pair = arrive(), arrive()
    link(pair, arrive())
    for _ in range(18):
        link(first, arrive())
    too_many = "One player can have 20 devices. Sign one out first."
    assert link(first, pair).notice == too_many
    assert link(first, arrive()).notice == LINKED
    refused = get_code(first)
    assert (refused.notice, len(refused.texts("[data-device]"))) == (too_many, 20)
    assert len(pair.open("/history/move/").texts("[data-device]")) == 2
    assert store.player_id(pair) != store.player_id(first)


def test_wrong_codes_are_limited_as_those_of_rooms_are(visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 2
    tries = ["/g/AAAAAAAAA/", "/history/move/?code=<b>", "/history/move/AAAAAAAAA/"]
    assert [visitor.open(url).code for url in tries] == [404, 404, 429]


def test_games_that_arrive_make_no_run_of_a_single_loss(arrive):
    old, new = arrive(), arrive()
    old.open().choose(mode="local").play(14253)
    new.open().choose(difficulty="hard").play(124)
    link(old, new)
    assert new.open().message == "You lost The diagonal needed a block."


@pytest.mark.parametrize("yes", ["Yes, sign out", "Yes, delete"])
def test_signing_out_first_comes_back_to_the_code(arrive, yes):
    own, borrowed = arrive(), arrive()
    games.give(borrowed, games.random_past(Random(1), 3))
    if yes == "Yes, sign out":
        link(borrowed, arrive())
    preview = borrowed.open("/history/move/", params={"code": get_code(own).text("#code")})
    question = borrowed.open(preview.html.select_one("#own a")["href"])

    declined = borrowed.open(question.html.select_one(".answers a")["href"])
    assert "3 games" in declined.text("#own")

    back = question.press(yes)
    assert back.has("#theirs")
    assert not back.has("#own")
    assert back.press("Link this device").notice == LINKED
    assert not Player.objects.get(id=store.player_id(own)).games.exists()
