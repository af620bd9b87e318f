"""Ordinary fingers on a phone. test_slip_sweep.py covers the whole kind."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SIDEWAYS
from tests.support import chromium

WRAP_ALL_TEXT = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((one) => one.data.trim())) {
        const outer = document.createElement("font");
        text.replaceWith(outer);
        outer.appendChild(document.createElement("font")).append(text);
    }
}"""
both_ways = pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "no-javascript"])


def seated(tab, friends, who="o"):
    return tab.adopt(getattr(friends, who).visitor).open(friends.url)


@both_ways
def test_a_double_tap_on_join_or_rematch_begins_the_game(phone, friends, scripts):
    tab = seated(phone(scripts), friends)
    expect(tab.page.locator("#join")).to_be_in_viewport(ratio=1)
    expect(tab.double_tap("#join", 0.6, 0.9).status).to_have_text("Next player: X")
    friends.play(14253).x.press("Rematch")
    tab.refresh().shows("XXXOO....")
    expect(tab.page.locator("#decline-rematch")).to_be_visible()
    assert tab.double_tap("#rematch", 0.45, 0.9).board == "........."
    assert (friends.x.status, tab.page.locator("#resign").count()) == ("Next player: X", 0)


def test_without_javascript_a_notice_moves_nothing(phone, friends):
    friends.o.press("Join")
    tab = seated(phone(False), friends.play(12))
    places = [tab.point(each) for each in ("#refresh", "#takeback", "#unfold")]
    expect(tab.play(5).notice).to_have_text("It is not your turn.")
    assert [tab.point(each) for each in ("#refresh", "#takeback", "#unfold")] == places


@pytest.mark.parametrize(
    ("aimed_at", "friend"), [("#takeback", "Ask to take back"), ("#ask-resign", "#square-3")]
)
def test_a_tap_just_after_the_friend_acted_agrees_to_nothing(phone, friends, aimed_at, friend):
    friends.o.press("Join")
    tab = seated(phone(), friends.play(1425))
    point, revision = tab.point(aimed_at), friends.x.press(friend).revision
    expect(tab.page.locator("[name=revision]")).to_have_value(revision)
    tab.tap(point)
    assert friends.x.revision == revision


def test_a_tap_on_copy_link_just_as_the_friend_joins_plays_no_move(phone, friends):
    tab = seated(phone(), friends, "x")
    point = tab.point("#copy")
    friends.o.press("Join")
    expect(tab.status).to_have_text("Next player: X")
    assert tab.tap(point).board == "........."


def test_a_question_stays_open_while_the_friend_moves(phone, friends):
    friends.o.press("Join")
    tab = seated(phone(), friends).press("Leave room")
    expect(tab.page.locator("#message")).not_to_contain_text("You lose")
    friends.play(5)
    expect(tab.page.locator("#message")).to_contain_text("You lose this game")
    expect(tab.press("Yes, leave").page.locator("h1")).to_have_text("Play a friend online")
    assert friends.x.status == "Winner: X"


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_yes_just_after_the_friends_first_move_does_not_resign(phone, friends, by):
    friends.o.press("Join")
    tab = seated(phone(), friends).press("Leave room")
    point = tab.point("#free-seat")
    tab.page.locator("#free-seat").focus()
    revision = friends.play(5).x.revision
    expect(tab.page.locator("#message")).to_contain_text("You lose this game")
    tab.tap(point) if by == "touch" else tab.keys("Enter")
    assert friends.x.revision == revision
    expect(tab.page.locator("#leave")).to_be_visible()


def test_double_taps_in_the_move_list_and_into_a_review_are_one_action_each(phone):
    tab = phone().open().choose(mode="local").play(15479)
    assert tab.double_tap("#step-2", 0.25).board == "X...O...."
    tab.press("Back to the game").play(3).double_tap("#review", 0.2)
    assert tab.page.url.partition("?")[0].endswith("/review/154793/")
    assert tab.double_tap("#retry", 0.2).board == "X..XO.O.."


def test_without_javascript_a_double_tap_on_back_to_the_game_loses_nothing(phone):
    tab = phone(False).open().choose(mode="local").play(159).open("/?step=1")
    tab.double_tap("#resume", 0.6, 0.1)
    assert tab.board == "X...O...X" or tab.press("Continue").board == "X...O...X"


def test_a_double_tap_or_a_held_key_acts_once(phone):
    tab = phone().open().choose(mode="local").play(1593)
    assert tab.double_tap("#undo", 0.15).board == "X...O...X"
    expect(tab.double_tap("#hints", 0.15).page.locator("#hints")).to_have_attribute(
        "aria-pressed", "true"
    )
    tab.page.locator("#undo").focus()
    for _ in range(12):
        tab.page.keyboard.down("Enter")
        tab.settle().page.wait_for_timeout(40)  # the keyboard's rate of repeat
    assert tab.board == "X...O...."


def test_a_double_tap_on_create_room_makes_one(phone):
    tab = phone().open("/online/").slow_down(300).double_tap(".ways .primary", 0.1)
    expect(tab.status).to_have_text("Waiting for a friend…")
    expect(tab.open("/online/").page.locator(".past li")).to_have_count(1)


@pytest.mark.parametrize(
    ("round_trip", "moves", "board"), [(0, "123546879", "XOXXOOOXX"), (900, "15", "X...O....")]
)
def test_quick_players_lose_no_tap(phone, round_trip, moves, board):
    tab = phone().open().choose(mode="local").slow_down(round_trip)
    assert tab.tap(*(tab.point(f"#square-{each}") for each in moves), gap=0.15).board == board
    assert tab.slow_down(0).open().board == board


@pytest.mark.parametrize(
    ("before", "button", "board"),
    [(14253, "#new", "XO......."), (15, "#new", "XO......."), (591, "#undo", "XO..X...O")],
)
def test_nor_do_they_straight_after_a_button(phone, before, button, board):
    tab = phone().open().choose(mode="local").play(before).slow_down(700)
    points = [tab.point(each) for each in (button, "#square-1", "#square-2")]
    assert tab.tap(*points, gap=0.15).board == board


def test_between_two_players_the_status_changes_with_the_mark_and_waiting_shows(two_players):
    tab = two_players.slow_down(600_000)
    tab.click_at_once("#square-5", "#square-1")
    assert (tab.board, tab.status.text_content()) == ("O...X....", "Next player: O")
    tab.until("() => getComputedStyle(document.body, '::after').visibility === 'visible'")


def test_an_answer_that_is_not_ours_stays_out_of_the_page(tab):
    tab.page.route("**/", lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"), times=1)
    assert tab.play(5).board == "........."
    expect(tab.notice).to_contain_text("could not be reached")
    assert tab.play(5).board[4] == "X"
    tab.errors.clear()


def test_nor_does_it_enter_a_room(phone, friends):
    tab = phone()
    tab.page.route("**/changes/*", lambda route: route.fulfill(body="<h1>Hotel Wi-Fi</h1>"))
    expect(seated(tab, friends, "x").notice).to_contain_text("Reconnecting")
    assert tab.board == "........."


def test_the_site_works_after_a_translator_has_wrapped_its_text(phone, friends):
    tab = seated(phone(permissions=["clipboard-read", "clipboard-write"]), friends, "x")
    tab.page.evaluate(WRAP_ALL_TEXT)
    tab.page.locator("#copy font font").click()
    expect(tab.page.locator("#copied")).to_have_text("Link copied.")
    assert tab.page.evaluate("() => navigator.clipboard.readText()") == tab.page.url
    tab.open().page.evaluate(WRAP_ALL_TEXT)
    assert tab.play(5).press("Undo").board == "........."


def test_with_a_large_browser_font_everything_reflows(browser_type, server, friends):
    large = ["--blink-settings=defaultFontSize=32"]
    with browser_type.launch(executable_path=chromium.fastest(), args=large) as browser:
        phone = {"viewport": {"width": 360, "height": 640}, "locale": "de"}
        page = browser.new_page(base_url=server.url, **phone)
        for url in [
            "/",
            "/online/",
            friends.url,
            "/history/",
            "/review/12539/",
            "/learn/",
            "/learn/trap/",
            "/explore/159287/",
            "/history/move/",
        ]:
            page.goto(url)
            assert page.evaluate(SIDEWAYS) <= 0, url
            assert page.locator("nav a").evaluate_all(
                "all => all.every(a => a.scrollWidth <= a.clientWidth)"
            )
