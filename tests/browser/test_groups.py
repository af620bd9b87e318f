"""A class on its phones, and a projector."""

import re
import time
from functools import partial
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.browser.checks import box
from tests.browser.test_online import take_turns
from tests.support.groups import DRAW, X_WINS, Club
from tests.support.visitor import Visitor

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
IN_A_ROOM = re.compile("/g/")
NOTE_REDRAWS = """() => {
    window.redraws = [];
    new MutationObserver(() => redraws.push(performance.now()))
        .observe(document.querySelector("#boards"), { childList: true });
}"""


def gather(new_browser, phone, names, without_scripts=()):
    projector = new_browser(**PROJECTOR).open("/online/")
    projector.page.fill("[name=title]", "Class 7b")
    projector.press("Start a group").page.evaluate("() => (window.neverReloaded = true)")
    pupils = [phone(name not in without_scripts).open("/online/") for name in names]
    for tab, name in zip(pupils, names, strict=True):
        tab.page.fill("[name=code]", projector.page.inner_text("#code").lower())
        tab.press("Open").page.fill("[name=nickname]", name)
        tab.press("Join")
    return projector, pupils


def pair(waiter, seeker):
    """Gives X's tab and O's."""
    expect(waiter.press("Find an opponent").page.locator("#stop")).to_be_visible()
    seeker.press("Find an opponent")
    expect(waiter.refresh().page).to_have_url(IN_A_ROOM)
    assert waiter.settle().page.url == seeker.page.url
    return (waiter, seeker) if waiter.page.locator("[data-plays]").count() else (seeker, waiter)


def play(waiter, seeker, squares):
    x, o = pair(waiter, seeker)
    take_turns(x, o, squares)
    for tab in (x, o):
        expect(tab.refresh().page.locator("#rematch")).to_be_visible()
        tab.press("To the group")


def expect_points(projector, **points):
    for name, value in points.items():
        row = projector.page.locator(f"[data-member={name}]")
        expect(row).to_have_attribute("data-points", str(value))
    assert projector.page.evaluate("() => window.neverReloaded")


def test_five_pupils_play_two_games_each_and_one_walks_away(new_browser, phone):
    names = ["Anna", "Ben", "Cem", "Dana", "Eli"]
    projector, (anna, ben, cem, dana, eli) = gather(new_browser, phone, names, ["Cem"])
    expect(projector.page.locator("[data-member]")).to_have_text(names)
    play(anna, ben, X_WINS)
    play(cem, dana, DRAW)
    play(eli, anna, X_WINS)
    play(ben, cem, X_WINS)
    play(dana, eli, DRAW)
    expect_points(projector, Anna=1, Ben=1, Cem=0.5, Dana=1, Eli=1.5)

    take_turns(*pair(anna, dana), 519)
    dana.page.close()
    left = projector.page.locator("#boards a", has_text="Dana")
    expect(left.locator("use.X, use.O")).to_have_count(3)
    play(anna.press("To the group"), cem, X_WINS)
    expect_points(projector, Anna=1, Cem=1.5, Dana=1)
    expect(projector.page.locator("#boards h2")).to_have_text("1 game under way")
    expect(anna.page.locator("#panel li")).to_contain_text("Waiting for Dana")
    assert "You are watching" in projector.click(left).page.inner_text("#message")


@pytest.mark.parametrize("without_scripts", [[], ["Anna"]])
def test_two_play_each_other_again_and_again(new_browser, phone, without_scripts):
    projector, (anna, ben) = gather(new_browser, phone, ["Anna", "Ben"], without_scripts)
    play(anna, ben, X_WINS)
    play(anna, ben, X_WINS)
    expect_points(projector, Anna=1, Ben=1)


@pytest.fixture
def club(server):
    return Club(partial(Visitor, server.url), "Anna Ben Cem Dana", variant="ultimate")


def test_the_boards_are_redrawn_once_a_second_and_hold_up_no_pairing(club, phone):
    room, tab = club.pair("Anna", "Ben"), phone().adopt(club.people["Cem"]).open(club.url)
    tab.press("Find an opponent").page.evaluate(NOTE_REDRAWS)
    for square in [55, 51, 15, 52, 25, 59, 95, 58, 85, 56]:
        club.play(room, "Anna", "Ben", [square])
        time.sleep(0.25)
    expect(tab.page.locator("#boards path.O")).to_have_attribute("d", re.compile("^(M[^M]*){5}$"))
    redraws = tab.page.evaluate("() => redraws")
    assert len(redraws) > 1
    assert min(later - earlier for earlier, later in pairwise(redraws)) > 990
    club.find("Dana")
    expect(tab.page).to_have_url(IN_A_ROOM)
    tab.settle().page.go_back()
    expect(tab.page.locator("#panel li")).to_contain_text("against Dana")


def test_typing_a_name_outlasts_the_news_and_a_closed_or_deleted_group_says_so(club, phone):
    tab = phone().open(club.url)
    tab.page.fill("#nickname", "El")
    club.play(club.pair("Anna", "Ben"), "Anna", "Ben", [55])
    expect(tab.page.locator("#boards li")).to_be_attached()
    assert (tab.focus, tab.page.input_value("#nickname")) == ("nickname", "El")
    club.manage().press("Close to newcomers")
    expect(tab.page.locator("#panel")).to_contain_text("closed to newcomers")
    club.manage("#ask-delete").press("Yes, delete")
    expect(tab.page.locator("main")).to_contain_text("This group has been deleted")
    tab.forget_failed_requests()


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("gap", [0.15, 0.6])
def test_a_double_tap_on_find_an_opponent_is_one_wait(club, phone, scripts, gap):
    tab = phone(scripts).adopt(club.people["Anna"]).open(club.url)
    tab.double_tap("#find", gap, across=0.85)
    assert club["Anna"].has("#stop")


def test_whatever_asks_is_in_the_right_half_and_its_yes_in_the_left(club, phone):
    club.join("owner")
    tab = phone(locale="de").adopt(club.people["owner"])
    for path, asks in [
        ("", "#ask-leave"),
        *(("manage/", c) for c in ("li a", "#ask-clear", "#ask-delete")),
    ]:
        assert box(tab.open(club.url + path).page, asks)[1] > 180
        assert box(states.click(tab, asks).page, ".answers .primary")[3] < 180


def test_a_class_fits_a_projector(new_browser):
    page = states.groups.group_of_a_class(partial(new_browser, locale="de", **PROJECTOR)).page
    expect(page.locator("#boards li")).to_have_count(12)
    for width, height in [(1280, 720), (1024, 768), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        for part in (".qr", "#code", ".table ol", "#boards ol"):
            _, _, _, right, bottom = box(page, part)
            assert (right <= width, bottom <= height) == (True, True), (part, width)
    small = box(page, ".qr")
    page.click("#enlarge")
    assert (box(page, ".qr")[4] > 2 * small[4], page.is_visible("#boards")) == (True, False)
    page.click("#shrink")
    assert box(page, ".qr") == small


def test_a_tap_on_its_way_to_stop_waiting_plays_no_move(club, phone):
    tab = phone().adopt(club.people["Anna"]).open(club.url).press("Find an opponent")
    point = tab.point("#stop")
    club.find("Ben")
    expect(tab.page).to_have_url(IN_A_ROOM)
    after_half_a_second = """() => {
        const [guard] = document.body.getAnimations();
        guard.pause();
        guard.currentTime = 500;
    }"""
    tab.settle().page.evaluate(after_half_a_second)
    assert tab.tap(point).board == "." * 81
