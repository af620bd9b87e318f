"""Puzzles and Ultimate's lessons: by finger, by keyboard, and without JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.browser.states import puzzles as states
from tests.browser.states.lessons import question
from tests.support import puzzles
from tests.support.ultimate import reference


def tab_to(tab, control):
    for _ in range(120):  # without scripts, each square is a stop
        if tab.focus.startswith(control):
            return tab
        tab.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def key_in(tab, square):
    if not tab.scripts:
        with tab_to(tab, f"square-{square}").page.expect_navigation():
            return tab.keys("Enter")
    has_a_choice = tab.page.locator("[data-board].open").count() > 1
    return tab_to(tab, "square-").keys(*square[not has_a_choice :])


@pytest.mark.parametrize("scripts", [True, False])
def test_a_puzzle_by_keyboard_in_german(new_browser, scripts):
    tab = new_browser(scripts, locale="de").open("/puzzle/3/")
    key_in(tab, puzzles.wrong_squares(states.as_page(tab))[0])
    expect(tab.status).to_contain_text("Das gewinnt nicht in 3 Zügen.")
    while not tab.page.locator("[data-solved]").count():
        key_in(tab, puzzles.right_squares(states.as_page(tab))[0])
        expect(tab.page.locator("[data-answer=right]")).to_be_visible()
    expect(tab.status).to_contain_text("Gelöst!")
    with tab_to(tab, "up-next").page.expect_navigation():
        tab.page.wait_for_timeout(400)  # or it would be the last move's key, pressed twice
        tab.page.keyboard.press("Enter")
    expect(tab.status).to_contain_text("Gewinne in")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_lesson_by_keyboard_in_german(new_browser, scripts):
    tab = question(new_browser(scripts, locale="de"), "send")
    moves = tab.page.locator("[data-moves]").get_attribute("data-moves")
    key_in(tab, reference.obedient("send", moves)[0])
    expect(tab.status).to_contain_text("Richtig!")
    tab_to(tab, "next").page.wait_for_timeout(400)
    expect(tab.keys("Enter").status).to_contain_text("kein Brett")


def test_a_double_tap_on_a_square_is_one_move(phone):
    tab = phone().open("/puzzle/3/")
    page = states.as_page(tab)
    tab.double_tap(f"#square-{puzzles.wrong_squares(page)[0]}", 0.6)
    tab.double_tap(f"#square-{puzzles.right_squares(page)[0]}", 0.15)
    expect(tab.status).to_contain_text("Right! Now win in 2 moves.")
    expect(states.solve(tab).page.locator("#line")).to_contain_text("1 wrong try.")


@pytest.mark.parametrize("across", [0.05, 0.95])
def test_a_second_tap_on_another_puzzle_does_not_show_its_answer(phone, across):
    tab = states.another_puzzle_solved(phone)
    tab.double_tap("#up-next", 0.7, across)
    expect(tab.status).to_contain_text("Win in")
    expect(tab.page.locator("[data-star]")).to_have_count(0)


def test_share_copies_the_line(new_browser):
    tab = states.another_puzzle_solved(
        lambda: new_browser(permissions=["clipboard-read", "clipboard-write"])
    )
    expect(tab.press("Share").page.locator("#share")).to_contain_text("Copied.")
    copied = tab.page.evaluate("() => navigator.clipboard.readText()")
    assert copied == tab.page.locator("#line").inner_text()
