"""Signing out, clearing and deleting."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from games.players.models import Device, Player, RecoveryKey
from tests.support import lessons, store
from tests.support.friends import Friends
from tests.support.linking import ask_to_sign_out, delete_everything, get_code, link, make_key
from tictactoe.startup.tasks import delete_expired

TOLD = "This device was signed out. Link it again"
NOTHING_TO_DELETE = "This device is signed out, so it has nothing to delete."


@pytest.fixture
def both(arrive):
    """One player's two devices, with a game won."""
    phone, laptop = arrive(), arrive()
    phone.http.headers["User-Agent"] = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)"
    phone.open().choose(mode="local").play(14253)
    link(phone, laptop)
    return phone, laptop


def has_games(visitor):
    return visitor.open("/history/").has(".games")


def whole_database():
    return str([list(model.objects.values()) for model in apps.get_models()])


def test_the_page_lists_the_devices_with_their_dates(both):
    Device.objects.update(added_at="2026-03-04T12:00Z")
    Device.objects.filter(system="iPhone").update(last_used="2026-05-06")
    page = both[1].open("/history/move/")
    assert page.text("[data-device=other]") == (
        "iPhone Added Mar 4, 2026, 12:00 PM UTC Last used May 6, 2026 Sign out"
    )
    assert page.text("[data-device=this]").startswith("Browser this device Added Mar 4, 2026")


def test_devices_that_are_linked_in_one_minute_can_be_told_apart(arrive):
    webkit = "AppleWebKit/537.36 (KHTML, like Gecko)"
    iphone = f"(iPhone; CPU iPhone OS 18_0 like Mac OS X) {webkit}"
    chrome = f"{webkit} Chrome/140.0.0.0 Safari/537.36"
    agents = {
        "Safari on iPhone": f"{iphone} Version/18.0 Mobile/15E148 Safari/604.1",
        "Safari on iPhone (2)": f"{iphone} Version/18.1 Mobile/15E148 Safari/604.1",
        "Chrome on iPhone": f"{iphone} CriOS/140.0 Mobile/15E148 Safari/604.1",
        "Firefox on Mac": "(Macintosh; Intel Mac OS X 10.15; rv:140.0) Gecko Firefox/140.0",
        "Edge on Windows": f"(Windows NT 10.0; Win64; x64) {chrome} Edg/140.0.0.0",
        "Samsung Internet on Android": f"(Linux; Android 10; K) SamsungBrowser/28.0 {chrome}",
        "Chrome on Chromebook": f"(X11; CrOS x86_64 14541.0.0) {chrome}",
    }
    first, *others = devices = [arrive() for _ in agents]
    for device, agent in zip(devices, agents.values(), strict=True):
        device.http.headers["User-Agent"] = f"Mozilla/5.0 {agent}"
    for other in others:
        link(first, other)
    assert first.open("/history/move/").texts("[data-device] strong") == list(agents)
    own = others[0].open("/history/move/").text("[data-device=this] strong")
    assert ask_to_sign_out(first, "other").text("main li strong") == own == "Safari on iPhone (2)"


@pytest.mark.parametrize("which", ["this", "other"])
def test_signing_out_asks_then_ends_the_access_for_good_and_deletes_nothing(both, arrive, which):
    gone, stays = both
    room = Friends(arrive)
    gone.open(room.url).press("Join")
    token, open_page = gone.cookie(store.TOKEN), gone.open()
    question = ask_to_sign_out(gone if which == "this" else stays, which)
    assert has_games(gone)
    assert question.press("Yes, sign out").notice.endswith("device is signed out.")
    assert (gone.cookie(store.TOKEN) != token) == (which == "this")
    gone.set_cookie(store.TOKEN, token)
    assert open_page.press("Undo").board == "........."
    assert gone.open().play(5).notice == ""  # as a new player
    assert (has_games(gone), gone.open(room.url).has("#ask-leave")) == (False, False)
    assert (stays.open().status, stays.open(room.url).has("#ask-leave")) == ("Winner: X", True)


@pytest.mark.parametrize("how", ["signed out", "deleted"])
def test_a_copy_of_its_token_does_not_follow_a_browser_that_plays_or_links_again(both, arrive, how):
    (phone, laptop), copy = both, arrive()
    token = phone.cookie(store.TOKEN)
    if how == "deleted":
        delete_everything(laptop)
    else:
        ask_to_sign_out(laptop, "other").press("Yes, sign out")
    phone.open().choose(mode="local").play(14253)
    link(laptop, phone)
    copy.open()
    copy.set_cookie(store.TOKEN, token)
    assert [has_games(each) for each in (phone, laptop, copy)] == [True, True, False]


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("where", ["a game", "an empty board", "a room", "History"])
def test_a_device_that_was_signed_out_from_elsewhere_is_told_so_once(both, arrive, where, htmx):
    (gone, stays), room = both, Friends(arrive, side="O")
    gone.open(room.url).press("Join")
    pages = {"a game": gone.open().press("New game"), "an empty board": gone.open("/ultimate/")}
    page = pages.get(where) or gone.open(room.url)
    ask_to_sign_out(stays, "other").press("Yes, sign out")
    assert page.changes().code == 205
    if where == "History":
        told = gone.open("/history/")
    else:
        told = page.press(f"#square-{page.playable[0]}", htmx=htmx)
    assert told.notice == TOLD
    assert told.follow("#notice a").has("input[name=code]")
    assert gone.open().notice == ""


def test_a_room_goes_with_the_last_of_its_players(arrive):
    room = Friends(arrive)
    room.o.press("Join")
    room.play(14253)
    for seat, status in [("x", 200), ("o", 404)]:
        delete_everything(room.people[seat])
        assert room.watcher.code == status


@pytest.mark.parametrize("which", ["this", "other"])
def test_of_two_that_sign_out_together_one_stays(both, which):
    first, second = (ask_to_sign_out(each, which) for each in both)
    first.press("Yes, sign out")
    late = second.press("Yes, sign out")
    assert late.text("h1") == ("Delete everything?" if which == "this" else "Your devices")
    assert [has_games(each) for each in both] == [which == "other", which == "this"]


def test_the_last_device_offers_to_delete_instead(two_players, visitor):
    assert visitor.open("/history/move/").texts("[data-device] button") == ["Delete everything"]


def test_nobody_signs_out_or_sees_another_players_device(both, arrive):
    stranger, (address, _) = arrive(), ask_to_sign_out(both[0]).form_of("Yes, sign out")
    for _ in range(2):  # before and after becoming a player of two devices
        _, data = stranger.open().form_of("#new")
        for page in (stranger.open(address), stranger.request("POST", address, data=data)):
            assert (page.text("h1"), "iPhone" in page.text()) == ("Your devices", False)
        link(stranger, arrive())
    assert has_games(both[0])


def test_clearing_is_for_all_devices_and_says_what_stays_and_how_to_sign_out(both, arrive):
    phone, laptop = both
    room = Friends(arrive)
    phone.open(room.url).press("Join", nickname="Anna")
    phone.open().choose(mode="computer", difficulty="hard").play(124)
    lessons.work_through(phone, "fork", 1, right=True)
    question = laptop.open("/history/clear/")
    assert "Your rooms, name, lessons and puzzles stay" in question.text()
    assert question.follow("main a[href*=sign-out]").text("h1") == "Sign out this device?"
    question.press("Clear history")
    assert not phone.open("/history/").has(".games, #score")
    assert phone.open("/learn/").has("[data-lesson=mistakes][data-total='0']")
    assert phone.open("/learn/").has("[data-lesson=fork][data-done='1']")
    assert phone.open(room.url).text(".player dt") == "O You Anna"


@pytest.fixture
def everywhere(both, arrive):
    """Anna has games of every kind, and four rooms: playing, left, replaced in, and unjoined."""
    anna = both[0]
    rooms = [Friends(arrive, nickname="Ben") for _ in range(3)]
    for room in rooms:
        room.people["o"] = anna
        room.o.press("Join", nickname="Anna")
        room.play(14253)
    playing, *left = rooms
    playing.x.press("Rematch")
    playing.o.press("Rematch").play(5)
    for room in left:
        room.o.press("Leave room").press("Yes, leave")
    left[1].watcher.press("Join", nickname="Cleo")
    anna.open("/online/").press("Create room")
    anna.open().choose(mode="computer", difficulty="hard").play(124)
    lessons.work_through(anna, "fork", 1, right=True)
    get_code(anna)
    make_key(anna)
    return rooms


@pytest.mark.parametrize("how", ["asked", "a year away"])
def test_deleting_leaves_nothing_of_the_player_and_friends_their_results(both, everywhere, how):
    traces = ["Anna", "iPhone", store.player_id(both[0]), *both_digests(both)]
    traces.append(RecoveryKey.objects.get().digest)
    token = both[0].cookie(store.TOKEN)
    assert all(trace in whole_database() for trace in traces)
    if how == "asked":
        question = both[0].open("/history/move/").press("Delete everything")
        assert "You lose 1 online game that is under way." in question.text()
        assert "This signs out your 2 devices." in question.text()
        assert question.press("Yes, delete").notice == "Everything is deleted."
    else:
        away = timezone.localdate() - timedelta(days=367)
        Device.objects.filter(player=store.player_id(both[0])).update(last_used=away)
        RecoveryKey.objects.update(last_visit=away)
        delete_expired()
    assert [trace for trace in traces if trace in whole_database()] == []

    both[0].set_cookie(store.TOKEN, token)
    for device in both:
        lobby = device.open("/online/")
        assert (has_games(device), lobby.has("#rooms, [name=nickname][value]")) == (False, False)
    playing, left, _ = everywhere
    history = playing.people["x"].open("/history/")
    assert history.scores() == ["vs Friend (online) Won 2 Drawn 0 Lost 0"]
    assert playing.x.message == "You won! Your friend resigned and left the room."
    assert left.x.texts("#score dd") == ["1", "0", "0"]


def both_digests(both):
    return Device.objects.filter(player=store.player_id(both[0])).values_list("digest", flat=True)


def test_a_yes_to_deleting_does_not_agree_to_a_loss_that_has_come_since(
    two_players, visitor, arrive
):
    room = Friends(arrive)
    visitor.open(room.url).press("Join")
    question = visitor.open("/history/delete/")
    room.x.play(5)
    again = question.press("Yes, delete")
    assert (again.notice[:21], "You lose 1" in again.text()) == ("Something has changed", True)
    assert again.press("Yes, delete").notice == "Everything is deleted."
    assert again.press("Yes, delete").notice == NOTHING_TO_DELETE


@pytest.mark.parametrize("path", ["/history/clear/", "/history/delete/"])
def test_a_yes_from_a_device_that_was_signed_out_meanwhile_claims_no_deletion(both, path):
    question = both[0].open(path)
    ask_to_sign_out(both[1], "other").press("Yes, sign out")
    assert (question.press(".answers button").notice, has_games(both[1])) == (TOLD, True)


def test_a_player_is_kept_while_any_device_has_come_within_a_year(both):
    for days, system in [(367, "iPhone"), (365, "")]:
        Device.objects.filter(system=system).update(
            last_used=timezone.localdate() - timedelta(days)
        )
    delete_expired()
    assert [has_games(each) for each in both] == [False, True]
    delete_everything(both[1])
    assert not Player.objects.exists()
