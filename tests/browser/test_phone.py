"""On a phone with its browser's bars, all of a game shows at once, and keeps its place."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.browser.checks import PHONE, SIDEWAYS, assert_fits, box
from tests.support import games


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_lost_game_fits_without_javascript(new_browser, language):
    assert_fits(states.classic.lost(partial(new_browser, False, locale=language, **PHONE)).page)


@pytest.mark.parametrize("reach", [states.classic.empty, states.ultimate.ultimate_empty])
def test_on_a_desktop_the_board_is_the_largest_thing_by_far(new_browser, reach):
    page = reach(partial(new_browser, viewport={"width": 1440, "height": 900})).page
    assert page.locator("#board").bounding_box()["height"] > 760
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("height", [560, 844])
def test_on_a_phone_the_opponents_name_opens_the_settings(new_browser, height):
    tab = new_browser(viewport={"width": 390, "height": height}).open()
    expect(tab.page.locator("#setup")).to_be_hidden()
    name = tab.page.locator(".player bdi")
    expect(name).to_have_text("Medium")
    tab.tap(tab.point(".player bdi")).choose(difficulty="hard")
    expect(name).to_have_text("Hard")
    tab.page.set_viewport_size({"width": 1440, "height": 900})
    expect(tab.page.locator("[name=difficulty]")).to_be_in_viewport()
    expect(tab.page.locator("#show-settings")).to_be_hidden()


@pytest.mark.parametrize(("scripts", "taps"), [(True, 2), (False, 1)])
def test_a_tap_beside_a_sheet_closes_it_and_plays_no_move(new_browser, scripts, taps):
    tab = new_browser(scripts, **PHONE).open()
    on_a_square = tab.point("#square-1")
    tab.click(tab.page.locator("#show-settings")).point("#settings .close")
    assert tab.tap(*[on_a_square] * taps, gap=0.15).board == "........."
    expect(tab.page.locator("#setup")).to_be_hidden()


def test_a_button_that_is_unavailable_says_why(phone):
    expect(states.classic.nothing_to_undo(phone).notice).to_have_text("You have no move to undo.")


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "reach", [states.history.history_full, states.history.history_with_a_trend]
)
def test_the_history_opens_on_the_progress_and_on_a_taller_phone_a_game(phone, reach, language):
    page = reach(partial(phone, locale=language)).page
    for width, height, selectors in [
        (360, 560, ["#trend", "#practise", "#ladder ol"]),
        (390, 844, ["#score", ".games li:first-child"]),
    ]:
        page.set_viewport_size({"width": width, "height": height})
        for selector in selectors:
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_the_filters_are_one_row_that_fits_with_a_long_name(phone):
    new = partial(phone, locale="de")
    host, _ = states.rooms.room(new, names=states.rooms.LONG_NAMES[::-1])
    states.click(states.click(host.play(5), "#ask-resign"), "#resign")
    games.give(host.as_visitor(), games.random_past(Random(1), 9))
    states.click(
        states.click(host.open("/history/"), "#opponent summary"), "#opponent a:last-child"
    )
    states.click(states.click(host, "#result summary"), "#result [href*=lost]")
    for name in ("opponent", "result", "order"):
        page = states.click(host, f"#{name} summary").page
        left, right = box(page, f"#{name} p")[1::2]
        assert (left >= 0, right <= 360, page.evaluate(SIDEWAYS)) == (True, True, 0)
        assert box(page, f"#{name} summary")[2] == box(page, "#opponent summary")[2]


@pytest.mark.parametrize(
    "reach", [states.classic.lost, states.rooms.asked_for_a_takeback, states.classic.put_aside]
)
def test_a_square_that_cannot_be_played_says_why_and_hides_nothing(phone, reach):
    tab = reach(phone)
    tab = tab.play(5) if reach is states.classic.put_aside else tab
    said, posts = tab.page.locator("#message").text_content(), []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    nudged = "square => (square.click(), square.matches('.nudged'))"
    assert tab.square(5).evaluate(nudged)
    reason = "This game is over" if reach is states.classic.lost else "That square is taken"
    expect(tab.notice).to_contain_text(reason)
    assert (tab.page.locator("#message").text_content(), posts) == (said, [])
    assert_fits(tab.page)


@pytest.mark.parametrize("reach", [states.classic.lost, states.rooms.asked_for_a_takeback])
def test_without_javascript_the_refusal_hides_neither_result_nor_request(phone, reach):
    tab = reach(partial(phone, False, locale="de")).play(5)
    expect(tab.notice).not_to_be_empty()
    assert_fits(tab.page)
