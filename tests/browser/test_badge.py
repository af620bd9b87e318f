"""The badge and the lobby keep themselves up to date."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.support.friends import Friends
from tests.support.server import wait_for
from tests.support.visitor import Visitor

POLL = re.compile("/online/(waiting|rooms)/")


def polls_of(tab):
    asked = []
    tab.page.on("request", lambda request: POLL.search(request.url) and asked.append(request))
    return asked


def with_a_clock(tab):
    tab.page.clock.install()
    return tab


@pytest.mark.slow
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
        expect(tab.page.locator("#waiting b")).to_have_text("1", timeout=30_000)
    expect(lobby.page.locator(".past a").first).to_contain_text("Your turn You 0 : 0 Ben Ultimate")
    assert lesson.page.locator("main").inner_html() == question
    assert (lesson.focus, lobby.focus) == ("waiting", f"room-{rooms[0].code}")
    assert lesson.keys("Enter").page.url.endswith(rooms[1].url)


@pytest.mark.parametrize("url", ["/online/", "/learn/"])
def test_only_a_visible_tab_with_a_seat_asks(new_browser, friends, url):
    friends.watcher.visitor.open("/online/")
    seated, seatless = (
        with_a_clock(new_browser()).adopt(friends.people[who]).open(url) for who in ("x", "watcher")
    )
    asked, never = polls_of(seated), polls_of(seatless)
    seated.hide()
    for tab in (seated, seatless):
        tab.page.clock.run_for(60_000)
    friends.o.press("Join")
    assert asked == never == []

    seated.show()
    expect(seated.page.locator("#waiting")).to_be_visible()
    seated.until("() => !document.querySelector('.htmx-request')")
    friends.play(5)
    seated.page.clock.run_for(14_000)
    expect(seated.page.locator("#waiting")).to_have_count(0, timeout=3000)
    assert never == []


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
    first = with_a_clock(new_browser()).open(friends.url).press("Join")
    expect(first.page.locator("#badge input")).to_be_attached()
    first.another().open(second.url).press("Join")
    second.play(5)
    first.page.clock.run_for(14_000)
    expect(first.page.locator("#waiting b")).to_have_text("1")


def test_an_ending_in_a_hidden_tab_is_seen_only_when_that_is_shown(new_browser, friends):
    friends.o.press("Join")
    player = friends.people["o"]
    tab = new_browser().adopt(player).open(friends.url)
    tab.hide()
    friends.x.press("Resign").press("Yes, resign")
    expect(tab.status).to_have_text("Winner: O")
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
    tab.until("() => !document.querySelector('.htmx-request')")
    assert tab.page.locator("body").inner_text() == before
    assert tab.play(5).board[4] == "X"
    tab.forget_failed_requests()


def test_a_slow_badge_holds_up_no_move(new_browser, friends):
    tab = new_browser().adopt(friends.people["x"]).open()
    tab.page.route(POLL, lambda route: None)
    with tab.page.expect_request(POLL):
        tab.show()
    assert tab.play(5).board.count(".") == 7
