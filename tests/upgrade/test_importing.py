"""What becomes of a legacy cookie besides its import."""

import time

import pytest
from django.conf import settings as site_settings

from games.players.models import PastGame, Player
from tests.support import linking
from tests.support.friends import Friends
from tests.upgrade import recorded, shown
from tests.upgrade.test_format_3 import KEY, SHOWN, STORED, TOLD

OWN = recorded.SESSION + site_settings.COOKIE_SUFFIX
[VETERAN] = (recorded.contents_of(value, KEY) for value in STORED["devices"]["veteran"].values())


@pytest.fixture
def holding(arrive):
    def with_cookies(**jar):
        visitor = arrive()
        for name, value in jar.items():
            visitor.http.cookies.set(name, value, domain="localhost.local")
        return visitor

    return with_cookies


def is_whole(visitor):
    return shown.record(visitor) == SHOWN["veteran"]["record"]


@pytest.mark.parametrize(
    "name",
    [OWN, recorded.SESSION, recorded.SESSION + "_00000000"],
    ids=["own", "format 1", "moved"],
)
def test_its_owner_is_told_once_and_shown_how_to_delete(holding, name):
    visitor = holding(**{name: recorded.sign(VETERAN)})
    assert visitor.open("/online/waiting/", htmx=True).response.headers.get("set-cookie") is None
    page = visitor.open("/learn/")
    assert (page.notice, visitor.open().notice) == (TOLD, "")
    assert "“Clear history” deletes your games" in page.follow("#notice a").text()
    assert (name in visitor.http.cookies) == name.endswith("_00000000")  # it may be another site's
    assert is_whole(visitor)


def test_a_cookie_outlasts_a_wrong_key_and_what_was_played_meanwhile_stays(holding, settings):
    visitor = holding(**{OWN: (value := recorded.sign(VETERAN, KEY))})
    visitor.open().choose(mode="local").play(14253)
    assert (len(visitor.open("/history/").cards()), visitor.http.cookies[OWN]) == (1, value)
    settings.SECRET_KEY_FALLBACKS = [KEY]
    assert "vs Player X won 11 Drawn 1 O won 8" in shown.record(visitor)["scores"]
    assert shown.csv(visitor)[2:] == SHOWN["veteran"]["record"]["classic games"]


@pytest.mark.parametrize(
    "damage",
    [
        *[{"version": version} for version in (99, 2, [3])],
        *[{"record": 5}, {"record": ["", "junk", "", 0]}, {"progress": [1, {}]}, {"ultimate": 5}],
        {"play": [0, "55", *VETERAN["play"][2:]]},
        {"play": [0, 10**9, *VETERAN["play"][2:]]},
    ],
)
def test_one_that_cannot_be_read_is_left_untouched(holding, damage):
    visitor = holding(**{OWN: (value := recorded.sign(VETERAN | damage))})
    assert (visitor.open().board, Player.objects.count()) == (".........", 0)
    assert (visitor.open().play(5).notice, visitor.http.cookies[OWN]) == ("", value)


@pytest.mark.parametrize("how", ["deleted", "signed out"])
@pytest.mark.parametrize("token", [{}, {site_settings.SESSION_COOKIE_NAME: "a" * 32}])
def test_no_older_cookie_brings_back_the_player_or_the_access(holding, arrive, how, token):
    jar = {OWN: recorded.sign(VETERAN), f"tictactoe_name{site_settings.COOKIE_SUFFIX}": "Anna"}
    visitor, other = holding(**jar, **token), arrive()
    assert visitor.open("/online/").has("[name=nickname][value=Anna]")
    if how == "deleted":
        linking.delete_everything(visitor)
    else:
        linking.link(visitor, other)
        linking.ask_to_sign_out(other, "other").press("Yes, sign out")
    kept = PastGame.objects.count()
    for session in (jar[OWN], recorded.sign(VETERAN | {"day": 1})):
        for copy in (holding(**jar | {OWN: session}, **token), holding(**{OWN: session})):
            lobby = copy.open("/online/")
            assert lobby.notice in ("", "This device was signed out. Link it again")
            assert not lobby.has("[name=nickname][value]")
            assert not copy.open("/history/").has(".games, #score")
    assert (PastGame.objects.count(), is_whole(other)) == (kept, how == "signed out")


def test_neither_it_nor_an_earlier_one_undoes_clear_history(holding):
    earlier = {recorded.SESSION + "_00000000": recorded.sign(VETERAN | {"day": 1})}
    visitor = holding(**{OWN: (value := recorded.sign(VETERAN))}, **earlier)
    visitor.open("/history/clear/").press("Clear history")
    assert not visitor.open("/history/").has(".games, #score")
    for copy in (value, *(recorded.sign(VETERAN | {"day": day}) for day in (2, 3))):
        visitor.http.cookies.set(OWN, copy, domain="localhost.local")
        assert not visitor.open("/history/").has(".games, #score")


def test_a_copy_that_is_refused_is_left_untouched_and_not_said_to_be_kept(holding, arrive):
    visitor = holding(**{OWN: recorded.sign(VETERAN)})
    linking.delete_everything(visitor)
    copy = holding(**{OWN: (value := recorded.sign(VETERAN | {"day": 1}))})
    assert (copy.open().play(5).notice, copy.http.cookies[OWN]) == ("", value)


def test_deleting_everything_also_deletes_a_cookie_that_cannot_be_read_yet(holding, settings):
    visitor = holding(**{OWN: recorded.sign(VETERAN, KEY)})
    visitor.open().play(5)
    linking.delete_everything(visitor)
    settings.SECRET_KEY_FALLBACKS = [KEY]
    assert not visitor.open("/history/").has(".games, #score")


def test_what_only_a_copy_had_cleared_stays(holding, arrive):
    room = Friends(arrive)
    room.o.press("Join")
    room.play(14253)
    visitor, online = room.people["x"], "/history/?opponent=online"
    for cleared_at in (0, time.time() + 1):
        record = [*VETERAN["record"][:3], cleared_at]
        copy = recorded.sign(VETERAN | {"record": record})
        visitor.http.cookies.set(OWN, copy, domain="localhost.local")
        assert visitor.open(online).texts(".games strong") == ["Won"]


def test_a_migrated_device_gets_its_kind(visitor):
    visitor.open().play(5)
    visitor.http.cookies.set(OWN, recorded.sign(VETERAN), domain="localhost.local")
    page = visitor.open("/history/move/", headers={"User-Agent": "Mozilla/5.0 (iPad)"})
    assert page.text("[data-device] strong") == "iPad"


@pytest.mark.parametrize("revision", ["seen", "first"])
def test_a_page_from_before_the_import_is_out_of_date_and_costs_nothing(holding, arrive, revision):
    stored = VETERAN | {"play": [0, "15", None, 0, 1, 0, 7, 1_790_000_000, "seen", ""]}
    visitor, other = holding(**{OWN: recorded.sign(stored)}), arrive()
    url, form = other.open().form_of("#square-9")
    recorded.become(visitor, {other.full_name("tictactoe_csrf"): other.cookie("tictactoe_csrf")})
    page = visitor.request("POST", url, data=form | {"revision": revision})
    assert (page.board, page.notice[:22]) == ("X...O....", "The game had moved on.")


def test_past_the_limit_of_new_players_it_is_imported_but_its_copies_wait(
    holding, arrive, settings
):
    settings.PLAYERS_PER_HOUR, value = 1, recorded.sign(VETERAN)
    arrive().open().play(5)
    assert is_whole(holding(**{OWN: value}))
    copy = holding(**{OWN: value, settings.SESSION_COOKIE_NAME: "a" * 32})
    assert (copy.open("/history/").has(".games"), copy.http.cookies[OWN]) == (False, value)
