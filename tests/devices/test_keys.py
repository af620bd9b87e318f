"""A recovery key brings a player back, on any browser, and never makes two pupils one."""

import math
import re
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from games.online import codes
from games.players import models
from games.players.models import Device, Player, RecoveryKey
from tests.devices.test_leaving import whole_database
from tests.support import games, store
from tests.support.friends import Friends
from tests.support.linking import (
    ask_to_sign_out,
    delete_everything,
    enter,
    get_code,
    link,
    make_key,
    use,
    withdraw_key,
)
from tictactoe.startup.tasks import delete_expired

LINKED = "This device is linked."
NO_SUCH_KEY = "There is no such key. Check its 20 signs. It may also be withdrawn or replaced."
AGAIN = "Something has changed since you were asked. Please check again."
FIELDS = [("/online/", "Open"), ("/history/move/", "Use the code")]


def with_games(visitor, count):
    return games.give(visitor, games.random_past(Random(count), count))


def count(visitor):
    return len(visitor.open("/history/").cards())


def rows(visitor):
    return [row["data-device"] for row in visitor.open("/history/move/").html.select("li.card")]


@pytest.fixture
def owner(arrive):
    return with_games(arrive(), 3)


@pytest.fixture
def key(owner):
    return make_key(owner)


def test_it_is_shown_once_as_a_code_a_link_and_a_qr_code_and_never_stored(owner, arrive, settings):
    settings.PUBLIC_URL = "http://localhost"
    form = owner.open("/history/move/")
    page = form.press("Make a recovery key")
    plain = page.text("#key").replace("-", "")
    assert len(plain) * math.log2(len(codes.ALPHABET)) >= 80
    assert page.has(".qr svg")
    assert "Whoever has this key has your games" in page.text()
    assert plain not in whole_database() + str(dict(owner.http.cookies))

    reloaded = form.press("Make a recovery key")
    assert (reloaded.text("h1"), reloaded.has("#key")) == ("Replace your key?", False)
    for _ in range(2):  # opening it uses nothing up, and signs nobody in
        preview = (new := arrive()).open(page.html.select_one("#link")["value"])
        assert (preview.texts("#theirs .facts li"), count(new)) == (["3 games"], 0)
        assert "replace your key, as a browser remembers links" in preview.text()
    assert (preview.press("Link this device").notice, count(new)) == (LINKED, 3)
    assert plain not in str(dict(new.http.cookies)) + str(preview.response.url)


def test_it_works_any_number_of_times_and_without_the_secret_key(key, owner, arrive, settings):
    settings.SECRET_KEY = "another key, as on a new machine: 0123456789"
    for _ in range(3):
        assert len(use(arrive(), key).cards()) == 3
    assert rows(owner) == ["this", "other", "other", "other", "key"]
    assert enter(owner, key).notice == "That key works. It is for the games on this device."


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda key: key.replace("-", ""),
        lambda key: f" {key.replace('-', ' ')}\n",
        lambda key: key.replace("-", " – "),
        lambda key: re.sub("(...)", r"\1 ", key.replace("-", "")),
        lambda key: "".join(chr(ord(sign) + 0xFEE0) for sign in key),
        lambda key: f"_{key}_",
        lambda key: f"what a neat key, that {key.replace('-', ' ')}. keep that!",
        lambda key: f"(http://x.test/history/key/{key.replace('-', '').lower()}/).",
    ],
)
def test_it_works_as_people_type_and_paste_it(key, visitor, typed):
    assert use(visitor, typed(key)).notice == LINKED


@pytest.mark.parametrize("stuck", [").", "%20is%20mine", ""])
def test_its_link_works_with_whatever_has_stuck_to_it(key, visitor, stuck):
    for address in (f"/history/key/{key.lower()}{stuck}", f"/history/key/{key}/{stuck}"):
        assert visitor.open(address).has("#theirs")


@pytest.mark.parametrize("fate", ["mistyped", "withdrawn", "replaced", "deleted"])
def test_a_key_that_is_no_good_links_nothing_and_counts(key, owner, visitor, settings, fate):
    preview = enter(visitor, key)
    match fate:
        case "mistyped":
            RecoveryKey.objects.update(digest="of another key")
        case "withdrawn":
            assert withdraw_key(owner).notice == "That key is withdrawn."
        case "replaced":
            make_key(owner)
        case "deleted":
            delete_everything(owner)
    settings.WRONG_CODES_PER_HOUR = 2
    for page in (preview.press("Link this device"), enter(visitor, key)):
        assert (page.code, page.notice, rows(visitor)) == (404, NO_SUCH_KEY, [])
        assert page.html.select_one("[name=code]")["value"].replace("-", "") == key.replace("-", "")
    assert enter(visitor, key).code == 429


def test_past_the_limit_a_right_key_looks_like_a_wrong_one(key, visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 1
    enter(visitor, "AAAA-AAAA-AAAA-AAAA-AAAA")
    refused = enter(visitor, key)
    assert (refused.code, refused.response.history) == (429, [])


def test_a_browser_with_games_is_shown_them_and_they_come_along(key, owner, visitor):
    preview = enter(with_games(visitor, 2), key)
    assert preview.texts("#own .facts li") == ["2 games"]
    visitor.open().choose(mode="local").play(5)
    again = preview.press("Link this device")
    assert (again.notice, again.texts("#own .facts li"), count(owner)) == (AGAIN, ["3 games"], 3)
    assert (again.press("Link this device").notice, count(owner)) == (LINKED, 5)
    assert (owner.open().board, Player.objects.count()) == ("....X....", 1)


def test_someone_elses_games_can_be_deleted_first(key, owner, visitor):
    question = enter(with_games(visitor, 2), key).press("Sign out first")
    assert "What your code or key brings is safe" in question.text()
    assert question.press("Yes, delete").press("Link this device").notice == LINKED
    assert (count(visitor), count(owner)) == (3, 3)


@pytest.mark.parametrize("has", ["a key", "another device"])
def test_two_pupils_on_one_computer_never_become_one(key, owner, arrive, has):
    computer, home, copy = with_games(arrive(), 2), arrive(), arrive()
    first = make_key(computer) if has == "a key" else link(computer, home)
    copy.open()
    copy.set_cookie(store.TOKEN, computer.cookie(store.TOKEN))
    code = get_code(computer).text("#code")

    preview = enter(computer, key)
    assert preview.text("#own").startswith("Whoever played here before will be signed out.")
    assert preview.press("Link this device").notice == LINKED
    assert (count(computer), count(owner), count(copy)) == (3, 3, 0)
    assert "withdrawn" in enter(arrive(), code).notice
    if has == "a key":
        use(home, first)
    assert (count(home), rows(home)[:1]) == (2, ["this"])


def test_a_yes_to_leaving_a_player_does_not_agree_to_bringing_them_along(key, owner, visitor):
    make_key(with_games(visitor, 2))
    preview = enter(visitor, key)
    withdraw_key(visitor)
    assert (preview.press("Link this device").notice, count(owner)) == (AGAIN, 3)


def test_a_yes_is_for_the_key_that_was_shown(key, arrive, visitor):
    preview = enter(visitor, key)
    enter(visitor, make_key(with_games(arrive(), 5)))
    assert len(preview.press("Link this device").cards()) == 3


@pytest.mark.parametrize("has_a_key", [True, False])
def test_a_second_press_after_a_lost_reply_finds_the_same_success(key, owner, visitor, has_a_key):
    if has_a_key:
        make_key(visitor)
    preview, token = enter(visitor, key), visitor.cookie(store.TOKEN)
    for _ in range(2):
        visitor.set_cookie(store.TOKEN, token)
        assert (preview.press("Link this device").notice, count(visitor)) == (LINKED, 3)
    assert rows(owner) == ["this", "other", "key"]


@pytest.mark.parametrize(("path", "button"), FIELDS)
@pytest.mark.parametrize("slip", ["{0}", "{0}O", "{0}AA", "{1}"])
def test_a_mistyped_key_is_called_one_and_can_be_mended(key, visitor, path, button, slip):
    typed = slip.format(key[:-1], key.replace("-", "")[1:])
    page = visitor.open(path).press(button, code=typed)
    assert (page.notice, page.html.select_one("[name=code]")["value"]) == (NO_SUCH_KEY, typed)


def test_at_20_devices_the_one_unused_for_longest_is_signed_out(key, owner, arrive):
    others, early = [arrive() for _ in range(19)], enter(arrive(), key)
    for other in others:
        preview = enter(other, key)
        assert "unused for longest" not in preview.text()
        preview.press("Link this device")
    unused = Device.objects.order_by("id")[7]
    Device.objects.filter(id=unused.id).update(last_used=timezone.localdate() - timedelta(days=3))
    preview = early.press("Link this device")
    assert (preview.notice, "the one unused for longest" in preview.text()) == (AGAIN, True)
    assert (preview.press("Link this device").notice, len(rows(owner))) == (LINKED, 21)
    assert [number for number, other in enumerate(others) if not count(other)] == [6]


def test_games_that_do_not_fit_are_refused_and_nothing_changes(key, owner, visitor, monkeypatch):
    with_games(visitor, 2)
    monkeypatch.setattr(models, "MAX_GAMES", 4)
    assert "more games than a history holds" in use(visitor, key).notice
    assert (count(owner), count(visitor)) == (3, 2)


def test_after_linking_both_keys_work_until_a_new_one_replaces_them(key, owner, arrive):
    second = make_key(other := with_games(arrive(), 4))
    link(owner, other)
    assert [len(use(arrive(), each).cards()) for each in (key, second)] == [7, 7]
    question = owner.open("/history/move/").press("Make a recovery key")
    assert len(question.texts("main li")) == 2
    newest = make_key(other)
    assert question.press("Make a recovery key").text("h1") == "Replace your key?"
    assert [enter(arrive(), each).code for each in (key, second, newest)] == [404, 404, 200]


def test_nobody_withdraws_or_sees_another_players_key(key, owner, visitor):
    address, _ = owner.open("/history/move/").form_of("Withdraw")
    _, data = visitor.open().form_of("#new")
    for page in (visitor.open(address), visitor.request("POST", address, data=data)):
        assert page.notice == "That key is not among yours, or is withdrawn already."
    assert rows(owner) == ["this", "key"]


def test_with_a_key_the_last_device_signs_out_and_deletes_nothing(key, owner, arrive):
    room = Friends(arrive)
    owner.open(room.url).press("Join")
    question = ask_to_sign_out(owner)
    assert "only your recovery key leads back to your games" in question.text()
    assert (question.press("Yes, sign out").notice, count(owner)) == (
        "This device is signed out.",
        0,
    )
    delete_expired()
    assert len(use(owner, key).cards()) == 3
    assert owner.open(room.url).has("#ask-leave")


def test_a_yes_to_signing_out_holds_only_while_the_way_back_that_it_named_does(key, owner, arrive):
    use(other := arrive(), key)
    question = ask_to_sign_out(owner)
    ask_to_sign_out(other).press("Yes, sign out")
    again = question.press("Yes, sign out")
    assert (again.notice, "only your recovery key" in again.text()) == (AGAIN, True)
    withdraw_key(owner)
    assert (again.press("Yes, sign out").text("h1"), count(owner)) == ("Delete everything?", 3)


@pytest.mark.parametrize(("days", "is_kept"), [(365, True), (367, False)])
def test_a_player_with_only_a_key_is_deleted_a_year_after_the_last_visit(
    key, owner, arrive, monkeypatch, days, is_kept
):
    use(arrive(), key)
    long_ago = timezone.localdate() - timedelta(days=300)
    RecoveryKey.objects.update(last_visit=long_ago)
    Device.objects.update(last_used=long_ago)  # the second stays behind, and expires first
    ask_to_sign_out(owner).press("Yes, sign out")
    later = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: later)
    delete_expired()
    assert (Device.objects.count(), Player.objects.exists()) == (0, is_kept)


def test_an_old_key_lasts_as_long_as_its_player_comes(key, arrive):
    RecoveryKey.objects.update(last_visit=timezone.localdate() - timedelta(days=999))
    delete_expired()
    assert use(arrive(), key).notice == LINKED


def test_history_suggests_it_with_ten_games_one_device_and_no_key(arrive):
    def suggests(visitor):
        return visitor.open("/history/").has("#only-here")

    nine, ten, linked = (with_games(arrive(), number) for number in (9, 10, 11))
    link(linked, arrive())
    assert [suggests(each) for each in (nine, ten, linked)] == [False, True, False]
    assert ten.open("/history/").follow("#only-here a").press("Make a recovery key").has("#key")
    assert not suggests(ten)


@pytest.mark.parametrize(("path", "button"), FIELDS)
def test_any_code_in_either_field_leads_to_the_right_place(
    key, owner, arrive, settings, path, button
):
    settings.WRONG_CODES_PER_HOUR = 1  # none of them is a wrong one
    room, code = Friends(arrive), get_code(owner)
    for typed, place in [
        (room.code, room.url),
        (f"http://x.test{room.url}", room.url),
        (code.text("#code"), code.response.url.path),
        (key, "/history/key/"),
    ]:
        page = arrive().open(path).press(button, code=typed)
        assert (page.code, page.response.url.path) == (200, place)


@pytest.mark.parametrize(
    "elsewhere", ["//example.org/history/", "https://example.org", "\\history"]
)
def test_signing_out_leads_to_no_other_site(key, owner, elsewhere):
    address, _ = owner.open("/history/move/").form_of("[data-device=this] button")
    page = owner.open(address, params={"next": elsewhere}).press("Yes, sign out")
    assert page.response.url == "http://localhost/history/move/"
