"""The large board in a real browser."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.browser.checks import PLACES, assert_accessible, assert_fits
from tests.support import soak
from tests.support.ultimate import examples

PLAYABLE = "() => [...document.querySelectorAll('[data-plays]')].map(({ id }) => id.slice(-2))"
AIMED_AT = """() => [...document.querySelectorAll("[data-board] rect")]
    .filter((frame) => getComputedStyle(frame).stroke !== "none")
    .map((frame) => frame.parentNode.dataset.board).join("")"""
SMALLEST = """() => Math.min(...[...document.querySelectorAll("#board td > *")]
    .map((square) => square.getBoundingClientRect()).flatMap((box) => [box.width, box.height]))"""
SHOWN_AFTER_TAPS = """(squares) => {
    squares.forEach((number) => document.getElementById(`square-${number}`).click());
    return [...document.querySelectorAll(".queued")].map(({ id }) => id);
}"""
FREE = examples.X_WINS_THE_CENTRE + "35"


def by_touch(tab, square, _choices):
    tab.tap(tab.point(f"#square-{square}"))


def by_keyboard(tab, square, choices):
    is_free = len({each[0] for each in choices}) > 1
    tab.keys(*square[not is_free :])


def without_javascript(tab, square, _choices):
    tab.play([square])


@pytest.mark.soak
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("play", [by_touch, by_keyboard, without_javascript])
def test_a_whole_game_and_its_review(phone, play, language):
    tab, rng = phone(play is not without_javascript, locale=language).open("/ultimate/"), Random(1)
    if play is by_keyboard:
        while tab.keys("Tab").focus != "square-55":
            assert tab.focus != "undo"
    while choices := tab.page.evaluate(PLAYABLE):
        square = rng.choice(choices)
        play(tab, square, choices)
        expect(tab.square(square)).to_have_attribute("data-mark", "X")
        assert_fits(tab.page, soak.count([(360, 560)], PLACES))
    moves = 81 - tab.board.count(".")
    listed = tab.page.locator("#moves a").evaluate_all("links => links.map(({ id }) => id)")
    assert listed == [f"step-{number}" for number in range(moves + 1)]
    tab.click(tab.page.locator("#review"))
    expect(tab.page.locator("[data-move][data-chance]")).to_have_count(moves)
    if tab.scripts:
        assert_accessible(tab.settle().page, looks := [("light", 360)], looks)


def test_arrows_cross_the_boards_and_the_focus_follows_the_move(new_browser):
    tab = states.ultimate.ultimate(new_browser, mode="local")
    tab.square(55).focus()
    for keys, square in [
        (["ArrowRight"] * 2, 64),
        (["ArrowUp"] * 2, 37),
        (["Home", "ArrowLeft"], 17),
        (["End", "ArrowRight"], 39),
        (["Enter"], 95),
        (["1"], 15),
    ]:
        assert tab.keys(*keys).focus == f"square-{square}"
    assert tab.keys("Tab", "Shift+Tab").focus == "square-15"
    expect(tab.square(91)).to_have_attribute("data-mark", "O")


def test_with_a_free_choice_a_digit_picks_the_board_first(new_browser):
    tab = states.ultimate.ultimate(new_browser, FREE, mode="local")
    before = tab.board
    tab.square(99).focus()
    tab.keys("5")
    expect(tab.notice).to_contain_text("Choose an")
    assert tab.keys("7", "Escape", "2").board == before
    assert (tab.focus[-2], tab.page.locator(".chosen").get_attribute("data-board")) == ("2", "2")
    expect(tab.keys("9").square(29)).to_have_attribute("data-mark", "X")


def test_two_players_may_type_faster_than_the_network(new_browser):
    tab = states.ultimate.ultimate(new_browser, "55", mode="local").slow_down(200)
    tab.square(51).focus()
    tab.page.keyboard.type("19")
    expect(tab.square(19)).to_have_attribute("data-mark", "X")
    assert 81 - tab.settle().board.count(".") == 3


def test_a_stray_tap_neither_shows_nor_costs_the_other_player_their_quick_one(new_browser):
    tab = states.ultimate.ultimate(new_browser, "52", mode="local").slow_down(300)
    assert tab.page.evaluate(SHOWN_AFTER_TAPS, [21, 88, 25, 14]) == ["square-14"]
    expect(tab.square(14)).to_have_attribute("data-mark", "X")
    assert 81 - tab.settle().board.count(".") == 3


@pytest.mark.parametrize("scripts", [True, False])
def test_a_tap_beside_the_rules_closes_them_and_presses_nothing(phone, scripts):
    tab = states.ultimate.ultimate(partial(phone, scripts), "5551")
    beside = tab.point("nav > a:first-child")
    tab.press("Rules").page.wait_for_timeout(450)
    assert tab.tap(beside).page.url.endswith("/ultimate/")
    expect(tab.page.locator("#rules")).to_be_hidden()
    assert tab.open("/ultimate/").board.count(".") == 79


def test_pointing_shows_where_a_square_sends_and_so_does_a_move_under_way(new_browser):
    tab = states.ultimate.ultimate(new_browser, examples.X_WINS_THE_CENTRE, mode="local")
    for square, boards in [(37, "7"), (35, "12346789"), (99, "")]:
        tab.square(square).hover(force=True)
        assert tab.page.evaluate(AIMED_AT) == boards
    tab.slow_down(600_000).square(38).click()
    tab.page.mouse.move(0, 0)
    assert tab.page.evaluate(AIMED_AT) == "8"


def test_on_a_short_phone_squares_keep_their_size_and_the_rules_are_one_tap_away(new_browser):
    tab = new_browser(False, viewport={"width": 360, "height": 560}, has_touch=True)
    assert tab.open("/ultimate/").page.evaluate(SMALLEST) >= 34
    tab.press("Rules")
    for picture in tab.page.locator("#rules .picture").all():
        expect(picture).to_be_in_viewport(ratio=1)
    assert tab.page.locator("#rules .picture").count() == 3
    expect(tab.press("Close").page.locator("#rules")).to_be_hidden()


def test_choosing_from_the_long_list_brings_the_board_back(phone):
    tab = states.ultimate.ultimate_drawn(phone)
    tab.tap(tab.point("#step-55"))
    expect(tab.status).to_contain_text("Move 55")
    expect(tab.page.locator("#board")).to_be_in_viewport(ratio=1)


def test_on_a_dead_connection_the_computer_seems_to_think_for_under_ten_seconds(new_browser):
    tab = new_browser().open("/ultimate/")
    tab.page.route("**/ultimate/", lambda route: None)
    assert 0 < tab.page.evaluate("htmx.config.timeout") < 10_000
    tab.square(53).click()
    expect(tab.notice).not_to_be_empty(timeout=60_000)
    expect(tab.status).not_to_contain_text("thinking")
    tab.errors.clear()
