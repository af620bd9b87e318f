"""A phone and a desktop link once, and are then used in turns."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.states.lessons import answer, question
from tests.support import linking
from tests.support.visitor import Visitor

TOLD = "This device was signed out. Link it again"
both_ways = pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "no-javascript"])


def get_code(tab):
    return tab.open("/history/move/").press("Get a code").page.locator("#code").text_content()


@both_ways
def test_they_take_turns_against_the_computer_and_in_a_room(phone, new_browser, friends, scripts):
    small, large = phone(scripts), new_browser(scripts)
    small.open(friends.url).press("Join")
    answer(question(small, "fork"), True).open().choose(difficulty="hard").play(1)

    code = get_code(small)
    large.open(friends.url).click(large.page.locator("#own-room"))
    large.page.fill("input[name=code]", code.lower())
    large.press("Use the code").press("Link this device")
    expect(large.notice).to_have_text("This device is linked.")
    expect((small if scripts else small.press("Refresh")).page.locator("h1")).to_have_text(
        "Your devices are linked"
    )

    small.open(friends.url)
    for theirs, tab, own, board in [(1, large, 5, "X...O...."), (2, small, 3, "XXO.O....")]:
        friends.x.play(theirs)
        expect(tab.refresh().square(theirs)).to_have_attribute("data-mark", "X")
        tab.play(own)
        for each in (small, large):
            each.refresh().shows(board)

    assert large.open().play(2).board == "XXO.O...."
    assert small.open().play(7).board == "XXOOO.X.."
    expect(large.play(9).notice).to_contain_text("The game had moved on")
    expect(large.play(9).status).to_contain_text("Winner: O")
    for tab in (small, large):
        expect(tab.open().page.locator("#score dd")).to_have_text(["0", "0", "1"])
        expect(tab.open("/history/").page.locator(".games li")).to_have_count(1)
        fork = tab.open("/learn/").page.locator("[data-lesson=fork]")
        expect(fork).to_have_attribute("data-done", "1")

    small.open("about:blank")  # an open page would reload itself, in the way of the next one
    large.open("/history/move/").click(large.page.locator("[data-device=other] button"))
    large.press("Yes, sign out")
    expect(small.open("/history/").page.locator(".games li")).to_have_count(0)


def test_without_javascript_a_double_tap_on_link_this_device_links_it(phone):
    old, new, posts = phone(False), phone(False), []
    code = get_code(old.open().choose(mode="local").play(14253))
    new.open(f"/history/move/?code={code}")

    def lose_the_first_reply(route):
        """As a browser does when the second tap comes before it. The server has acted on it."""
        posts.append(route.request)
        if len(posts) > 1:
            return route.continue_()
        twin.request("POST", route.request.url, data=route.request.post_data_json)
        return route.fulfill(status=204)

    twin = new.as_visitor()
    new.page.route("**/history/move/*/", lose_the_first_reply)
    new.double_tap(".primary", 0.3)
    expect(new.page.locator(".games strong")).to_have_text(["X won"])
    assert len(posts) == 2


@pytest.mark.parametrize("button", ["[data-device=other] button", ".asks button"])
def test_no_double_tap_signs_out_or_deletes(phone, button):
    old, new = phone(False), phone(False)
    new.open(f"/history/move/?code={get_code(old)}").press("Link this device")
    for across in (0.05, 0.95):
        old.open("/history/move/").double_tap(button, 0.6, across)
        expect(new.open("/history/move/").page.locator("[data-device]")).to_have_count(2)


@pytest.mark.parametrize("locale", ["en-GB", "de-DE"])
@pytest.mark.parametrize("origin", ["clearing", "linking"])
def test_a_link_to_signing_out_is_never_where_its_yes_will_be(new_browser, locale, origin):
    code = get_code(new_browser())
    tab = new_browser(locale=locale, viewport={"width": 360, "height": 560}).open().play(5)
    tab.open("/history/clear/" if origin == "clearing" else f"/history/move/?code={code}")
    link = tab.page.locator("main a[href*=sign-out]")
    left_edge = link.bounding_box()["x"]

    yes = tab.click(link).page.locator(".answers button")
    box = yes.bounding_box()
    assert box["x"] + box["width"] < left_edge
    expect(yes).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("by", ["this", "other"])
def test_other_tabs_forget_a_player_who_has_signed_out(new_browser, friends, by):
    room, other = new_browser().open(friends.url), new_browser()
    room.page.fill("#join-as", "Anna")
    lobby = room.press("Join").another().open("/online/")
    linking.link(room.as_visitor(), other.open().as_visitor())
    for tab in (room, lobby):
        tab.page.evaluate("() => (window.stayed = true)")
        tab.hide()
        with tab.page.expect_response(
            lambda answer: answer.url.count("topic=") and "wait=" not in answer.url
        ):
            tab.show()
        assert tab.page.evaluate("() => window.stayed")
        assert "Anna" in tab.page.content()
        tab.page.clock.install()  # so that it does not ask while it is hidden
        tab.page.clock.pause_at(time.time() + 1)
        with tab.page.expect_response("**/changes/*hidden=1*"):
            tab.hide()

    signer = (room.another() if by == "this" else other).open("/history/move/")
    signer.click(signer.page.locator(f"[data-device={by}] button")).press("Yes, sign out")
    for tab in (lobby, room):
        with tab.page.expect_navigation():
            tab.show()
    expect(lobby.page.locator("[name=nickname]")).to_have_value("")
    expect(lobby.page.locator("#rooms")).to_have_count(0)
    expect(lobby.notice).to_have_text("" if by == "this" else TOLD)
    expect(room.page.locator("#nickname, #ask-leave")).to_have_count(0)


@both_ways
def test_a_key_brings_a_seat_back_after_all_cookies_are_lost(phone, friends, scripts):
    tab = phone(scripts).open(friends.url).press("Join")
    friends.x.play(5)
    key = tab.open("/history/move/").press("Make a recovery key").page.locator("#key").inner_text()
    tab.page.emulate_media(media="print")
    expect(tab.page.locator("#key")).to_be_visible()
    expect(tab.page.locator("nav:visible, button:visible")).to_have_count(0)
    tab.page.emulate_media(media="screen")

    tab.page.context.clear_cookies()
    visited = []
    tab.page.on("request", lambda request: visited.append(request.url.upper()))
    expect(tab.open(friends.url).page.locator("#own-room")).to_contain_text("A recovery key")
    tab.click(tab.page.locator("#own-room")).page.fill("input[name=code]", key.lower())
    tab.press("Use the code").press("Link this device").play(1).shows("O...X....")
    assert friends.x.board == "O...X...."
    assert [url for url in visited if key[:4] + key[5:9] in url.replace("-", "")] == []


@both_ways
@pytest.mark.parametrize("signs_in", [True, False], ids=["signed in and out", "walked away"])
def test_going_back_shows_the_next_pupil_no_key_and_no_way_in(new_browser, scripts, signs_in):
    tab = new_browser(scripts).open("/history/move/")
    key = linking.make_key(Visitor(tab.page.url.removesuffix("/history/move/")))
    for typed in (key[:-1], key):
        tab.page.fill("input[name=code]", typed)
        tab.press("Use the code")
    if signs_in:
        tab.press("Link this device").press("Your devices")
        tab.click(tab.page.locator("[data-device=this] button")).press("Yes, sign out")
    else:
        tab.press("Classic")
    steps = tab.page.evaluate("() => history.length") - 2
    for _ in range(steps):
        tab.page.go_back()
        tab.page.reload()
        assert key[:4] + key[5:9] not in tab.page.content().replace("-", "")
    assert (steps > 2, tab.page.locator("[data-device]").count()) == (True, 0)
    tab.forget_failed_requests()
