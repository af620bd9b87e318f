"""Ultimate's review and analysis board in a real browser."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.browser.tab import REPEAT
from tests.support.ultimate import examples, reference

LOST = examples.LOST_BY_SMALL_STEPS
BEFORE_THE_DECIDING_MOVE = LOST[:32]


def by_touch(tab, selector):
    tab.page.wait_for_timeout(1000 * REPEAT)
    tab.tap(tab.point(selector))


def by_keyboard(tab, selector):
    """The board is one Tab stop, in which a digit takes a square."""
    is_square = selector.startswith("#square-")
    for _ in range(150):
        if tab.focus.startswith("square-") if is_square else f"#{tab.focus}" == selector:
            tab.page.wait_for_timeout(1000 * REPEAT)
            tab.keys(selector[-1] if is_square else "Enter")
            return
        tab.keys("Tab")
    pytest.fail(f"Tab does not reach {selector}")


def without_javascript(tab, selector):
    tab.click(tab.page.locator(selector))


def shows(tab, selector):
    expect(tab.page.locator(selector).first).to_be_attached()
    return tab.settle()


@pytest.mark.parametrize("use", [by_touch, by_keyboard, without_javascript])
def test_lose_see_why_try_another_square_come_back_and_play_on(phone, use):
    new = partial(phone, use is not without_javascript)
    tab = states.ultimate.ultimate(new, LOST[:-4], difficulty="tough")
    tab.play([LOST[-4:-2]])  # and the computer takes the win
    use(tab, "#review")
    shows(tab, "[data-deciding] [aria-current]")
    expect(tab.page.locator("#message")).to_contain_text("O to win the bottom right board")
    for part in (".plot", "#board", "#message", "#retry"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    star = tab.page.locator("[data-star]").get_attribute("id")

    use(tab, "#explore")
    expect(shows(tab, "[data-square]").page.locator("[data-star]")).to_have_id(star)
    other = reference.legal(BEFORE_THE_DECIDING_MOVE)[0]
    use(tab, f"#square-{other}")
    shows(tab, f"#square-{other}.last")
    expect(tab.page.locator("[data-square]")).to_have_count(
        len(reference.legal(BEFORE_THE_DECIDING_MOVE + other))
    )
    assert f"/ultimate/explore/{BEFORE_THE_DECIDING_MOVE}{other}/" in tab.page.url

    use(tab, "#back")
    shows(tab, "[data-deciding] [aria-current]")
    use(tab, "#retry")
    expect(tab.page.locator("#message")).to_contain_text("Try move 17 again.")
    use(tab, f"#{star}")
    expect(tab.page.locator("#board [data-mark=O]")).to_have_count(9)


def test_a_tap_on_any_dot_of_the_plot_goes_to_its_move(phone):
    tab = states.ultimate.analysed(phone, f"review/{examples.BLUNDERS_BY_BOTH}/?as=X")
    numbers = tab.page.locator("[data-better]").evaluate_all(
        "all => all.map(li => li.dataset.move)"
    )
    assert len(numbers) > 10
    for number in numbers:
        by_touch(tab, f"#plot-{number} circle")
        expect(tab.status).to_contain_text(f"Move {number} of")


def test_arrows_step_through_a_review_and_on_its_board_they_move_to_a_square(new_browser):
    tab = states.ultimate.analysed(new_browser, "review/55511995/?step=4")
    expect(tab.keys("ArrowLeft").status).to_contain_text("Move 3 of 4")
    tab.square(95).focus()
    tab.keys("ArrowLeft", "Enter")
    expect(shows(tab, "[data-square]").square(94)).to_have_attribute("data-mark", "O")


def test_in_a_hurry_the_analysis_board_takes_one_move_and_one_step_back_each(new_browser):
    tab = states.ultimate.analysed(new_browser, "explore/55/").slow_down(200)
    tab.click_at_once("#square-51", "#square-52").settle()
    assert tab.page.url.endswith("/explore/5551/")
    tab.click_at_once("#step-back", "#step-back").settle()
    assert tab.board == "." * 81
