"""Starting a group, finding it, and joining it."""

import unicodedata

import pytest

from games.groups import models
from games.groups.models import Group
from games.online import codes
from tests.support.friends import Friends
from tests.support.groups import Club, standings, start
from tictactoe.startup.tasks import delete_expired

MARKUP = '<b>"&amp;{{ 1 }}%s'


@pytest.mark.parametrize(("variant", "squares"), [("classic", 9), ("ultimate", 81)])
def test_a_group_has_a_name_a_code_and_one_of_the_games(arrive, variant, squares):
    club = Club(arrive, "Anna Ben", variant=variant, title="  The\tMillers ")
    page = club["watcher"]
    assert (page.text("h1"), page.text("#code")) == ("The Millers", codes.grouped(club.code))
    assert page.text(".summary") == f"{variant.title()} · 2 players"
    assert standings(page) == [("Anna", "0"), ("Ben", "0")]
    assert len(club.people["Anna"].open(club.pair("Anna", "Ben")).playable) == squares


def test_the_qr_code_and_the_link_lead_to_the_group(club, settings):
    settings.PUBLIC_URL = "https://play.example"
    page = club["watcher"]
    assert page.html.select_one("#copy")["data-copies"] == f"https://play.example{club.url}"
    assert page.has(".qr svg")
    assert "Enter this at play.example/online" in page.text(".invitation")


@pytest.mark.parametrize(
    ("title", "notice"),
    [
        (" \u200b", "Give the group a name."),
        ("a" * 41, "That name is too long. Use up to 40 characters."),
    ],
)
def test_a_bad_title_is_refused_and_kept(visitor, title, notice):
    page = start(visitor, title, variant="ultimate")
    assert (page.code, page.notice) == (422, notice)
    typed = page.form_of("Start a group")[1]
    assert (typed["title"], typed["variant"]) == (title, "ultimate")
    assert not Group.objects.exists()


def test_a_title_is_counted_as_it_reads(visitor):
    assert start(visitor, unicodedata.normalize("NFD", "한" * 40)).text("h1") == "한" * 40


@pytest.mark.parametrize(
    ("name", "notice"), [("\u3164", "Enter a name"), ("a" * 21, "That name is too long")]
)
def test_a_bad_name_is_refused_and_kept(club, name, notice):
    renaming = club["Anna"].follow("#rename")
    for page in (club.join("Eli", name), renaming.press("Save", nickname=name)):
        assert (page.code, page.html.select_one("#nickname")["value"]) == (422, name)
        assert page.notice.startswith(notice)
    assert [name for name, _ in standings(club["Eli"])] == ["Anna", "Ben", "Cem", "Dana"]


def test_names_stay_text_on_every_page(arrive):
    club = Club(arrive, "Ben", title=MARKUP)
    club.join("owner", MARKUP)
    room = club.game("owner", "Ben")
    pages = [club.find("Ben"), club["owner"].follow("#ask-leave"), club.ask_to_remove(MARKUP)]
    pages += [club.manage(), club.manage("#ask-clear"), club.manage("#ask-delete")]
    pages += [club.people["Ben"].open(url) for url in ("/online/", room)]
    for page in pages:
        assert MARKUP in page.text()
        assert "<b>&quot;" not in page.response.text
        assert '<b>"' not in page.response.text


def test_namesakes_are_told_apart_in_the_standings_and_in_their_room(club):
    for person, name in enumerate(["anna", "Ａｎｎａ", "Anna (2)", "W" * 20, "W" * 20]):
        club.join(person, name)
    names = [name for name, _ in standings(club["Anna"])][4:]
    assert names == ["anna (2)", "Ａｎｎａ (3)", "Anna (2) (2)", "W" * 20, "W" * 16 + " (2)"]
    assert club[0].texts("[data-member][aria-current]") == ["anna (2)"]
    assert "anna (2)" in club.people["Anna"].open(club.pair("Anna", 0)).text("#players")
    for typed, shown in [("Ben", "Ben (2)"), ("Anna B.", "Anna B."), ("Anna B.", "Anna B.")]:
        page = club[0].follow("#rename").press("Save", nickname=typed)
        assert page.texts("[data-member][aria-current]") == [shown]


def test_a_double_tap_starts_one_group_and_joins_it_once(visitor):
    lobby = visitor.open("/online/")
    first, second = (lobby.press("Start a group", title="7b") for _ in range(2))
    assert (first.response.url, Group.objects.count()) == (second.response.url, 1)
    joined = [first.press("Join", nickname="Anna") for _ in range(2)][1]
    assert (joined.notice, standings(joined)) == ("", [("Anna", "0")])


@pytest.mark.parametrize(
    "typed",
    [
        "acd-347-xyw",
        "  Acd 347 xyW\n",
        "ＡＣＤ３４７ＸＹＷ",
        "Join us: <https://play.example/GROUP/acd347xyw/?utm_source=chat>, see you",
        "*ACD–347–XYW*",
    ],
)
def test_a_code_works_however_and_wherever_it_is_typed(club, visitor, typed):
    Group.objects.create(code="ACD347XYW", variant_name="classic", owner=Group.objects.get().owner)
    for path in ("/online/", "/history/move/"):
        assert visitor.open(path, params={"code": typed}).response.url.path == "/group/ACD347XYW/"


@pytest.mark.parametrize("link", ["/group/{}", "/Group/{}/", "/group/{}/).", "/de/group/{}/"])
def test_a_link_works_as_it_is_passed_on(club, visitor, link):
    page = visitor.open(link.format(codes.grouped(club.code).lower()))
    assert (page.code, page.response.url.path) == (200, club.url)


def test_after_too_many_wrong_codes_only_its_own_people_get_in(club, visitor, settings):
    settings.WRONG_CODES_PER_HOUR = 2
    guesses = ["/group/AAAAAAAAA/", "/group/CCCCCCCCC/manage/", "/group/DDDDDDDDD/"]
    assert [visitor.open(url).code for url in guesses] == [404, 404, 429]
    assert [club[name].code for name in ("watcher", "Anna", "owner")] == [429, 200, 200]


def test_starting_counts_against_the_limit_on_rooms_and_pairing_does_not(arrive, settings):
    settings.ROOMS_PER_HOUR = 2
    club = Club(arrive, "Anna Ben")
    club.game("Anna", "Ben")
    assert arrive().open("/online/").press("Create room").code == 200
    assert start(arrive()).code == 429
    club.game("Anna", "Ben")
    assert Group.objects.count() == 1


@pytest.mark.slow
def test_a_full_group_says_so_also_on_a_page_that_is_open(arrive):
    club = Club(arrive, " ".join(f"P{number}" for number in range(99)))
    assert models.MAX_MEMBERS == 100
    late = club["late"]
    club.join("Anna")
    assert "This group is full" in late.changes("panel").text("body")
    refused = late.press("Join", nickname="Ben")
    assert (refused.notice, refused.has("#join")) == (
        "This group is full, but you can watch.",
        False,
    )
    assert refused.text(".summary") == "Classic · 100 players · full"


def test_the_lobby_lists_your_turn_then_groups_then_rooms(club, arrive):
    anna, waiting, own_turn = club.people["Anna"], Friends(arrive), Friends(arrive, side="O")
    for room in (own_turn, waiting):
        anna.open(room.url).press("Join")
    links = [card["href"] for card in anna.open("/online/").html.select("#rooms a")]
    assert links == [own_turn.url, club.url, waiting.url]
    assert club.people["owner"].open("/online/").texts("#rooms a") == ["Class 7b Group · Classic"]
    assert not club["watcher"].visitor.open("/online/").has("#rooms")


def test_a_group_is_deleted_a_year_after_its_last_use(club, skip):
    room = club.pair("Anna", "Ben")
    skip(days=20)
    club.play(room, "Anna", "Ben", 5)
    skip(days=364)
    club["Anna"].visitor.open("/online/")
    delete_expired()
    assert club["Anna"].code == 200
    skip(days=2)
    delete_expired()
    assert club["Anna"].code == 404
    assert not models.Member.objects.exists()
