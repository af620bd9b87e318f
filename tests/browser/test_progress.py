"""An ending's findings, and History's list, in a real browser."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.states.registry import click
from tests.browser.states.rooms import room
from tests.browser.states.ultimate import ultimate
from tests.browser.test_look import RECORD_SHIFTS
from tests.support import games
from tests.support.ultimate import examples


@pytest.fixture
def ending(phone):
    """A game against Hard that has just been lost, and the requests for findings, held back."""
    tab, held = (
        ultimate(partial(phone, locale="de"), examples.LOST_BY_SMALL_STEPS[:-4], difficulty="hard"),
        [],
    )
    tab.page.route("**/findings/**", lambda route: held.append(route))
    tab.play([examples.LOST_BY_SMALL_STEPS[-4:-2]])
    expect(tab.page.locator("[data-review][aria-busy]")).to_be_attached()
    tab.page.wait_for_timeout(100)
    return tab, held


def test_one_further_request_brings_the_findings_and_nothing_moves(ending):
    tab, held = ending
    tab.page.wait_for_timeout(600)  # a shift so soon after a tap would be the ending's own
    tab.page.evaluate(RECORD_SHIFTS)
    before = tab.page.evaluate("() => shifts.length")
    held[0].continue_()
    expect(tab.page.locator("#findings")).to_have_text("In Zug 17 kippte es. Genauigkeit 0 %.")
    tab.page.wait_for_timeout(100)
    assert tab.page.evaluate("() => shifts.length") == before
    expect(click(tab, "#again").page.locator("#message")).to_contain_text("17")
    assert (tab.page.locator("#findings").inner_text(), len(held)) == ("", 1)


@pytest.mark.parametrize(("button", "figures"), [("#new", 1), ("#undo", 0)])
def test_no_button_waits_for_them_and_a_late_answer_shows_nothing(ending, button, figures):
    tab, held = ending
    expect(click(tab, button).status).to_contain_text("X ist am Zug")
    with tab.page.expect_response("**/findings/**"):
        held[0].continue_()
    tab.page.wait_for_timeout(100)
    assert tab.page.locator("#findings").inner_text() == ""
    assert tab.open("/history/").page.locator("#trend").count() == figures


def test_they_are_asked_for_again_when_the_connection_is_back(ending):
    tab, held = ending
    held[0].abort()
    expect(tab.page.locator("[data-review]:not([aria-busy])")).to_be_attached()
    tab.page.unroute("**/findings/**")
    tab.page.evaluate("() => dispatchEvent(new Event('online'))")
    expect(tab.page.locator("#findings")).to_contain_text("Genauigkeit")
    tab.forget_failed_requests()


def test_the_other_language_keeps_the_games_that_were_loaded(tab):
    tab.adopt(games.give(tab.as_visitor(), games.random_past(Random(1), 45))).open("/history/")
    expect(tab.press("More games").page.locator(".games .card")).to_have_count(40)
    expect(tab.press("Deutsch").page.locator("html")).to_have_attribute("lang", "de")
    expect(tab.page.locator(".games .card")).to_have_count(40)


def test_a_short_name_is_shown_whole(phone):
    host, _ = room(phone, names=("Ada", "Ben"))
    click(click(host.play(5), "#ask-resign"), "#resign")
    click(click(host.open("/history/"), "#by-opponent a"), "#opponent summary")
    is_cut = "(names) => names.map((name) => name.scrollWidth > name.clientWidth)"
    assert set(host.page.locator("main bdi").evaluate_all(is_cut)) == {False}
