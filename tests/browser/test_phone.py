"""At 360 by 640, all of a game shows at once, and keeps its place."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.browser.tab import Tab
from tests.browser.test_every_state import SIDEWAYS
from tests.support import chromium, soak

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "reduced_motion": "reduce"}
BOARD = {"x": 20, "y": 136, "width": 320, "height": 320}
BUTTONS_TOP = 588
WITH_A_BOARD = [
    *["empty", "thinking", "won", "drawn", "lost", "lost_to_a_fork", "won_against_the_computer"],
    *["third_loss_with_a_win_passed_over", "put_aside", "continued_over_another_game", "practice"],
    *["practice_lost_with_a_game_put_aside", "out_of_date", "hints"],
    *[
        "past_position",
        "stepped_to_the_end",
        "review",
        "review_of_a_trap",
        "lesson",
        "lesson_wrong",
    ],
    *[
        "mistakes",
        "invitation",
        "invited",
        "waiting_for_a_move",
        "asked_for_a_takeback",
        "resigned",
    ],
    *["asked_to_resign", "asked_to_leave", "asked_to_free_the_seat", "offered_a_rematch"],
    *["left_alone", "invited_after_a_game", "back_after_a_missed_ending", "watching"],
    *["reconnecting", "last_step_of_that_practice", "offline_in_that_practice"],
    *["odd_names_offered_a_rematch", "joining_with_a_name_too_long"],
    *[name for name in states.STATES if name.startswith("ultimate_") and "rules" not in name],
]
LARGE_TEXT = [
    *["third_loss_with_a_win_passed_over", "practice_lost_with_a_game_put_aside", "invitation"],
    *["offered_a_rematch", "review", "lesson_rule", "lesson_wrong", "end_of_a_round"],
    *["history_unfolded", "explorer_start", "explorer_exercise", "help_unfolded"],
    *["ultimate_free_choice", "ultimate_lost", "ultimate_turning_point"],
    *["ultimate_invited", "ultimate_room_takeback", "odd_names_in_the_lobby"],
]
NEED_SCRIPTS = {
    "thinking",
    "ultimate_thinking",
    "ultimate_analysing",
    "reconnecting",
    "offline_in_that_practice",
}
# What there is to read or press, but for the squares, with its box. A link in a sentence is not.
PARTS = """() => [...document.querySelectorAll(`header a, #languages button, select,
        #show-rules, #status, .player, #message > span, #notice,
        :is(.top, #offers, #sending, #joining, #controls) :is(a, button)`)]
    .filter((part) => part.checkVisibility({ visibilityProperty: true }) && part.innerText)
    .map((part) => {
        const range = new Range();
        range.selectNodeContents(part);
        const box = (part.matches("#status") ? range : part).getBoundingClientRect();
        return [part.id || part.innerText, box.left, box.top, box.right, box.bottom];
    })"""
LABELS = """() => [...document.querySelectorAll("#offers .button, #controls .button")]
    .filter((one) => one.checkVisibility()).map((one) => one.innerText.slice(0, 2))"""


def overlapping(parts):
    return [
        (a[0], b[0])
        for number, a in enumerate(parts)
        for b in parts[:number]
        if min(a[3], b[3]) - max(a[1], b[1]) > 1 and min(a[4], b[4]) - max(a[2], b[2]) > 1
    ]


def assert_calm(page):
    page.evaluate("() => { scrollTo(0, 0); document.querySelector('#status .spoken')?.remove(); }")
    in_the_boards_place = page.locator("#game > *").first.bounding_box()
    if page.locator("#game .invitation").count():
        in_the_boards_place |= {
            "x": BOARD["x"],
            "width": BOARD["width"],
        }  # it is as wide as the page
    assert in_the_boards_place == pytest.approx(BOARD, abs=0.5)
    assert page.locator("#controls").bounding_box()["y"] == pytest.approx(BUTTONS_TOP, abs=0.5)
    parts = page.evaluate(PARTS)
    assert [part for part in parts if part[4] > 640 or part[3] > 360] == []
    assert overlapping([*parts, ["board", 20, 136, 340, 456]]) == []


def cases():
    every = [
        (name, language, scripts)
        for name in WITH_A_BOARD
        for language in ("de", "en")
        for scripts in (True, False)
        if scripts or name not in NEED_SCRIPTS
    ]
    return soak.count([each for each in every if each[1:] == ("de", True)], every)


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize(("name", "language", "scripts"), cases())
def test_every_state_of_a_game_fits_with_its_parts_in_place(new_browser, name, language, scripts):
    tabs = []

    def new(**options):
        tabs.append(new_browser(scripts, locale=language, **PHONE, **options))
        return tabs[-1]

    page = states.STATES[name](new).page
    assert_calm(page)
    if language == "de":
        beginnings = page.evaluate(LABELS)
        assert len(set(beginnings)) == len(beginnings)
    for tab in tabs:
        tab.forget_failed_requests()


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.slow
def test_a_lost_game_fits(new_browser, language, scripts):
    page = states.lost(partial(new_browser, scripts, locale=language, **PHONE)).page
    assert_calm(page)


def test_the_list_shows_all_nine_moves(phone):
    page = states.drawn(phone).page
    page.locator("#step-9").evaluate("step => step.scrollIntoView(false)")
    for step in range(10):
        expect(page.locator(f"#step-{step}")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.75)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("reach", [states.history_full, states.history_of_both_games])
@pytest.mark.slow
def test_the_history_opens_on_the_first_row_of_games(phone, reach, language):
    page = reach(partial(phone, locale=language)).page
    for selector in ("#score", ".summary .button", "#game-1", "#game-2", "#game-3"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("reach", [states.lost, states.asked_for_a_takeback, states.put_aside])
def test_a_square_that_cannot_be_played_is_nudged_and_nothing_is_hidden(phone, reach):
    tab = reach(phone)
    tab = tab.play(5) if reach is states.put_aside else tab
    said, posts = tab.page.locator("#message").text_content(), []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    nudged = "square => (square.click(), square.matches('.nudged'))"
    assert tab.square(5).evaluate(nudged)
    reason = "This game is over" if reach is states.lost else "That square is taken"
    expect(tab.page.locator("#status .spoken")).to_contain_text(reason)
    assert (tab.page.locator("#message").text_content(), tab.notice.text_content()) == (said, "")
    assert posts == []


@pytest.mark.parametrize("reach", [states.lost, states.asked_for_a_takeback])
def test_without_javascript_the_refusal_hides_neither_result_nor_request(phone, reach):
    tab = reach(partial(phone, False, locale="de")).play(5)
    expect(tab.notice).not_to_be_empty()
    assert_calm(tab.page)


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 32])
def test_with_a_large_browser_font_the_parts_reflow(browser_type, server, size):
    large = [f"--blink-settings=defaultFontSize={size}"]
    with browser_type.launch(executable_path=chromium.fastest(), args=large) as browser:

        def new():
            return Tab(browser.new_context(base_url=server.url, locale="de", **PHONE).new_page())

        for name in LARGE_TEXT:
            page = states.STATES[name](new).page
            page.evaluate("() => document.querySelector('#status .spoken')?.remove()")
            assert page.evaluate(SIDEWAYS) <= 0, name
            boards = [each.bounding_box() for each in page.locator(".board").all()]
            boxes = [
                ["board", b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"]] for b in boards
            ]
            assert overlapping(page.evaluate(PARTS) + boxes) == [], name
