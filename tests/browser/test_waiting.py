"""One request keeps all of a page up to date: the badge, the lobby, a room, a code."""

import re
import time
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.support import linking
from tests.support.friends import Friends
from tests.support.server import wait_for
from tests.support.visitor import Visitor

POLL = re.compile("/changes/")


def polls_of(tab):
    asked = []
    tab.page.on("request", lambda request: POLL.search(request.url) and asked.append(request))
    return asked


def with_a_clock(tab):
    tab.page.clock.install()
    return tab


def test_a_move_in_one_of_three_rooms_shows_in_a_lesson_and_in_the_lobby(new_browser, server):
    player = Visitor(server.url)
    names = {"Anna": "classic", "Ben": "ultimate", "Cem": "classic"}
    rooms = [
        Friends(partial(Visitor, server.url), nickname=name, variant=variant)
        for name, variant in names.items()
    ]
    for room in rooms:
        player.open(room.url).press("Join")
    lesson = states.lessons.question(new_browser().adopt(player), "fork")
    lobby = new_browser().adopt(player).open("/online/")
    lobby.page.locator(".past a").last.focus()
    lesson.page.locator("#badge a").focus()
    lesson.until("() => !document.querySelector('.unseen')")
    question = lesson.page.locator("main").inner_html()
    assert not lesson.page.locator("#waiting").count()

    rooms[1].x.play([55])
    for tab in (lesson, lobby):
        expect(tab.page.locator("#waiting b")).to_have_text("1")
    expect(lobby.page.locator(".past a").first).to_contain_text("Your turn You 0 : 0 Ben Ultimate")
    assert lesson.page.locator("main").inner_html() == question
    assert (lesson.focus, lobby.focus) == ("waiting", f"room-{rooms[0].code}")
    assert lesson.keys("Enter").page.url.endswith(rooms[1].url)


def held_by(tab):
    """The requests that are open."""
    held = set()
    tab.page.on("request", lambda request: POLL.search(request.url) and held.add(request))
    for event in ("requestfinished", "requestfailed"):
        tab.page.on(event, lambda request: held.discard(request))
    return held


@pytest.mark.parametrize("where", ["/", "/online/", "/learn/", "room", "code"])
def test_a_page_holds_one_request_and_sends_no_other(new_browser, friends, where):
    friends.o.press("Join")
    player, tab = friends.people["o"], with_a_clock(new_browser())
    address = {"room": friends.url, "code": str(linking.get_code(player).response.url)}
    asked, held = polls_of(tab), held_by(tab)
    with tab.page.expect_request(POLL):
        tab.adopt(player).open(address.get(where, where))
    tab.page.clock.run_for(30_000)
    tab.page.wait_for_timeout(500)
    assert (len(asked), len(held)) == (1, 1)
    friends.play(5)
    expect(tab.page.locator("#square-5[data-mark=X], #waiting")).to_be_visible()


@pytest.mark.parametrize("url", ["/", "/online/", "/learn/"])
def test_a_page_on_which_nothing_can_change_holds_none(new_browser, url):
    tab = with_a_clock(new_browser())
    loaded = []
    tab.page.on("request", lambda request: loaded.append(request.url))
    tab.open(url).page.clock.run_for(60_000)
    assert [each for each in loaded if "/changes/" in each or "/live/" in each] == []


def test_a_hidden_tab_asks_now_and_then_and_is_held_again_once_shown(new_browser, friends):
    tab = with_a_clock(new_browser()).adopt(friends.people["x"])
    with tab.page.expect_request(POLL):
        tab.open("/learn/")
    with tab.page.expect_response("**/changes/*wait=0"):
        tab.hide()
    friends.o.press("Join")
    asked = polls_of(tab)
    tab.page.clock.run_for(50_000)
    assert asked == []
    tab.page.clock.run_for(20_000)
    expect(tab.page.locator("#waiting")).to_be_visible()
    with tab.page.expect_request("**/changes/*wait=25"):
        tab.show()


def test_an_empty_lobby_shows_the_room_that_a_linked_device_joins(new_browser, server, friends):
    a, b = Visitor(server.url), Visitor(server.url)
    linking.link(a, b)
    lobby = new_browser().adopt(b).open("/online/")
    lobby.page.fill("#code", "ACD")
    friends.x.press("Leave room").press("Yes, leave")
    a.open(friends.url).press("Join")
    friends.o.press("Join")
    expect(lobby.page.locator("#rooms .has-news")).to_contain_text("Your turn")
    expect(lobby.page.locator("#waiting b")).to_have_text("1")
    expect(lobby.page.locator("#code")).to_have_value("ACD")


def test_an_open_lobby_does_not_undo_a_new_name(new_browser, friends):
    lobby = new_browser().adopt(friends.people["x"]).open("/online/")
    friends.x.press("Save", nickname="Annika")
    expect(lobby.page.get_by_label("Your name")).to_have_value("Annika")


def test_a_room_opens_although_the_lobby_is_redrawn_under_the_press(new_browser, friends):
    lobby = new_browser().adopt(friends.people["x"]).open("/online/")
    lobby.page.mouse.move(**lobby.point("#rooms a", across=0.1))
    lobby.page.mouse.down()
    friends.o.press("Join")
    expect(lobby.page.locator("#rooms")).to_contain_text("Your turn")
    lobby.page.mouse.up()
    expect(lobby.page).to_have_url(re.compile(friends.url))


def test_the_lobby_keeps_its_ages_true_without_asking(new_browser, friends):
    lobby = with_a_clock(new_browser()).adopt(friends.people["x"]).open("/online/")
    expect(lobby.page.locator("#rooms [data-age]")).to_have_text("just now")
    lobby.page.clock.run_for(200_000)
    expect(lobby.page.locator("#rooms [data-age]")).to_have_text("3 minutes ago")


def test_a_page_that_shows_a_code_loads_again_when_its_15_minutes_are_over(new_browser):
    tab = with_a_clock(new_browser()).open("/history/move/").press("Get a code")
    with tab.page.expect_navigation():
        tab.page.clock.fast_forward("15:01")


@pytest.mark.parametrize(
    "until", ["7", "Fri, 01 Jan 2100 00:00:00 GMT", "Mon, 01 Jan 2001 00:00:00 GMT", "soon", "0"]
)
def test_a_proxys_retry_after_never_makes_a_room_ask_in_a_loop(new_browser, friends, until):
    tab = new_browser().adopt(friends.people["x"])
    tab.page.route(POLL, lambda route: route.fulfill(status=503, headers={"Retry-After": until}))
    asked = polls_of(tab)
    with tab.page.expect_response(POLL):
        tab.open(friends.url)
    started = time.monotonic()
    tab.page.wait_for_timeout(1200)
    is_later = until == "7" or "2100" in until
    assert len(asked) <= (1 if is_later else 2 + 2 * (time.monotonic() - started))
    tab.forget_failed_requests()


def test_a_room_comes_alive_although_its_script_is_lost_at_first(new_browser, friends):
    tab = new_browser().adopt(friends.people["x"])
    tab.page.route("**/live/wait*", lambda route: route.abort(), times=1)
    tab.open(friends.url)
    friends.o.press("Join")
    expect(tab.status).to_contain_text("Next player: X", timeout=10_000)
    tab.forget_failed_requests()


def test_a_move_made_before_that_script_arrives_is_shown_once(new_browser, friends):
    friends.o.press("Join")
    tab, scripts, moves = new_browser().adopt(friends.people["x"]), [], []
    tab.page.route("**/live/wait*", lambda route: scripts.append(route))
    tab.page.goto(friends.url, wait_until="domcontentloaded")
    tab.page.route(f"**{friends.url}", lambda route: moves.append((route, route.fetch())))
    tab.page.evaluate("() => document.querySelector('#square-5').click()")
    wait_for(lambda: tab.page.wait_for_timeout(10) or (scripts and moves))
    scripts[0].continue_()
    expect(tab.page.locator(".frame.live")).to_be_attached()
    tab.page.wait_for_timeout(600)
    moves[0][0].fulfill(response=moves[0][1])
    friends.play(1)
    expect(tab.page.locator("#played li")).to_have_count(2)


def test_after_one_lost_connection_the_waits_grow_long_again(new_browser, friends):
    tab, asked = new_browser().adopt(friends.people["x"]), []

    def answer(route):
        asked.append(int(route.request.url.rpartition("wait=")[2]))
        if len(asked) == 1:
            tab.page.wait_for_timeout(2200)
            route.abort()
        elif len(asked) < 140:
            route.fulfill(status=204, headers={"Retry-After": "0"})

    tab.page.route(POLL, answer)
    tab.open(friends.url)
    wait_for(lambda: tab.page.wait_for_timeout(50) or len(asked) == 140)
    assert (asked[0], asked[2] < 10, asked[-1]) == (25, True, 25)
    tab.forget_failed_requests()


def test_signing_out_on_a_waiting_page_is_not_cut_short_by_its_own_news(new_browser, friends):
    linking.make_key(friends.people["x"])
    tab = new_browser().adopt(friends.people["x"]).open("/history/move/")
    tab.click(tab.page.locator("[data-device=this] button"))

    def slowly(route):
        answer = route.fetch(max_redirects=0)
        tab.page.wait_for_timeout(1000)
        route.fulfill(response=answer)

    tab.page.route("**/sign-out/**", slowly, times=1)
    loaded = []
    tab.page.on("request", lambda request: loaded.append((request.method, request.url)))
    tab.press("Yes, sign out")
    expect(tab.notice).to_have_text("This device is signed out.")
    assert [method for method, url in loaded if "sign-out" in url] == ["POST"]


def test_a_tab_from_before_the_first_seat_asks_once_when_it_becomes_visible(new_browser, friends):
    early = with_a_clock(new_browser()).open("/learn/")
    asked = polls_of(early)
    with early.page.expect_response(POLL):
        early.show()
    early.page.clock.run_for(60_000)
    assert len(asked) == 1

    early.another().open(friends.url).press("Join")
    friends.play(5)
    early.show()
    expect(early.page.locator("#waiting b")).to_have_text("1")


def test_the_badge_starts_when_you_join(new_browser, server, friends):
    second = Friends(partial(Visitor, server.url))
    first = new_browser().open(friends.url).press("Join")
    expect(first.page.locator("#badge [data-every]")).to_be_attached()
    first.another().open(second.url).press("Join")
    second.play(5)
    expect(first.page.locator("#waiting b")).to_have_text("1")


def test_an_ending_in_a_hidden_tab_is_seen_only_when_that_is_shown(new_browser, friends):
    friends.o.press("Join")
    player = friends.people["o"]
    tab = new_browser().adopt(player).open(friends.url)
    tab.hide()
    friends.x.press("Resign").press("Yes, resign")
    expect(tab.status).to_have_text("Winner: O", timeout=10_000)
    assert player.open("/learn/").has("#waiting")
    tab.show()
    wait_for(lambda: not player.open("/learn/").has("#waiting"), seconds=10)


@pytest.mark.parametrize(
    "answer",
    [
        {"status": 503, "headers": {"X-Fragment": "1", "HX-Retarget": "#notice"}, "body": "Down"},
        {"status": 200, "body": "<h1>Log in to our Wi-Fi</h1>"},
    ],
    ids=["database", "wi-fi"],
)
def test_a_badge_that_gets_no_good_answer_leaves_the_game_alone(new_browser, friends, answer):
    friends.o.press("Join")
    tab = new_browser().adopt(friends.people["x"]).open()
    tab.page.route(POLL, lambda route: route.fulfill(**answer))
    before = tab.page.locator("body").inner_text()
    with tab.page.expect_response(POLL):
        tab.show()
    assert tab.page.locator("body").inner_text() == before
    assert tab.play(5).board[4] == "X"
    tab.forget_failed_requests()


def test_a_slow_badge_holds_up_no_move(new_browser, friends):
    tab = new_browser().adopt(friends.people["x"]).open()
    tab.page.route(POLL, lambda route: None)
    with tab.page.expect_request(POLL):
        tab.show()
    assert tab.play(5).board.count(".") == 7
