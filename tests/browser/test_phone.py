"""On a phone with its browser's bars, all of a game shows at once, and keeps its place."""

from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser import states
from tests.browser.conftest import OWN_NAME, TO_LOOPBACK
from tests.browser.tab import Tab
from tests.browser.test_every_state import SIDEWAYS, reload_in_english
from tests.support import chromium, games, soak

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "reduced_motion": "reduce"}
# For each screen, the board's top and width, and the top of the buttons.
PLACES = {
    (360, 560): (94, 319.6, 510),
    (320, 568): None,
    (568, 320): (46, 272, 274),
    (568, 300): (46, 252, 254),
    (360, 640): (105.6, 336, 546),
    (390, 844): (132, 364, 661),
    (1440, 900): None,
}
WITH_A_BOARD = [
    *["empty", "thinking", "won", "drawn", "lost", "won_against_the_computer", "hints"],
    *["lost_on_the_first_move", "lost_on_the_second_move", "third_loss_with_a_win_passed_over"],
    *["put_aside", "continued_over_another_game", "practice", "retry_with_a_game_put_aside"],
    *["practice_lost_with_a_game_put_aside", "last_step_of_that_practice", "out_of_date"],
    *["offline_in_that_practice", "past_position", "stepped_to_the_end", "two_players_under_way"],
    *["nothing_to_undo", "review", "review_of_a_trap", "review_of_a_resignation", "mistakes"],
    *["lesson", "lesson_wrong", "lesson_rule", "end_of_a_round", "lesson_finished"],
    *["invitation", "invitation_with_qr_code", "invited", "waiting_for_a_move", "resigned"],
    *["asked_for_a_takeback", "asked_to_resign", "asked_to_leave", "asked_to_free_the_seat"],
    *["offered_a_rematch", "offering_a_rematch", "odd_names_offered_a_rematch", "left_alone"],
    *["invited_after_a_game", "back_after_a_missed_ending", "watching", "reconnecting"],
    *["joining_with_a_name_too_long", "names_that_begin_alike"],
    *["puzzle", "puzzle_wrong", "puzzle_hint", "puzzle_answer", "puzzle_solved"],
    "another_puzzle_solved",
    *[name for name in states.STATES if name.startswith("group_room_")],
    *[name for name in states.STATES if name.startswith("ultimate_") and "rules" not in name],
]
LARGE_TEXT = [
    *["third_loss_with_a_win_passed_over", "practice_lost_with_a_game_put_aside", "invitation"],
    *["offered_a_rematch", "review", "lesson_rule", "lesson_wrong", "end_of_a_round"],
    *["history_unfolded", "history_with_a_trend", "ultimate_room_lost"],
    *["explorer_start", "explorer_exercise", "help_unfolded"],
    *["ultimate_free_choice", "ultimate_lost", "ultimate_deciding_move", "ultimate_analysis_board"],
    *["ultimate_invited", "ultimate_room_takeback", "odd_names_in_the_lobby"],
    *["puzzle_wrong", "puzzle_solved", "course_after_the_puzzle", "explorer_pruning"],
    *["group_with_odd_names", "group_of_two", "group_managed", "group_removing", "group_room_lost"],
]
NEED_SCRIPTS = {
    "thinking",
    "ultimate_thinking",
    "reconnecting",
    "offline_in_that_practice",
}
# What there is to read or press, but for the squares, with its box. Text has the box of its lines.
PARTS = """() => [...document.querySelectorAll(`header a, #languages button, select, h1,
        #status, .player dt, #score dd, .draws > *, #current, #message > *, #notice, #caption,
        #findings, #notify, #join-as, [data-streak], .plot, #balance > *, .last-played,
        #game > .rule, :is(#controls, .more) > :is(a, button), #unfold`)]
    .filter((part) => part.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .filter((part) => getComputedStyle(part).clipPath === "none")
    .map((part) => {
        const range = new Range();
        range.selectNodeContents(part);
        const isText = part.matches("h1, #status, dd, #current, #caption, #findings");
        const { left, top, right, bottom } = (isText ? range : part).getBoundingClientRect();
        const leading = !isText ? 0 : part.querySelector(".link") ? 6 : 2;
        return [part.id || part.innerText, left, top + leading, right, bottom - leading];
    })
    .filter(([, left, top, right, bottom]) => right > left && bottom > top)"""
SPILLING = """() => [...document.querySelectorAll("#controls .button, .player dt")]
    .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight + 2)
    .map((one) => one.id || one.innerText)"""
ROW = """() => [...document.querySelectorAll("#controls .button:not(.arrow), #unfold")]
    .filter((one) => one.checkVisibility())
    .map((one) => [one.innerText, one.getBoundingClientRect().top, one.offsetHeight])"""


def overlapping(parts):
    return [
        (a[0], b[0])
        for number, a in enumerate(parts)
        for b in parts[:number]
        if min(a[3], b[3]) - max(a[1], b[1]) > 1 and min(a[4], b[4]) - max(a[2], b[2]) > 1
    ]


def box(page, selector):
    x, y, width, height = page.locator(selector).first.bounding_box().values()
    return [selector, x, y, x + width, y + height]


def faults(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "() => { scrollTo(0, 0); document.querySelector('#status .visually-hidden')?.remove(); }"
    )
    is_a_rule = page.locator("#game > .rule").count()
    board = box(page, "#game > *")
    parts = [*page.evaluate(PARTS), *([] if is_a_rule else [board])]
    is_low = height < 480  # there the settings and the rest are a scroll away
    found = {
        "cut off": [p[0] for p in parts if p[1] < 0 or p[3] > width + 0.5 or p[4] > height + 0.5],
        "overlapping": overlapping(parts),
        "spilling": page.evaluate(SPILLING),
        "sideways": page.evaluate(SIDEWAYS) > 0,
    }
    if expected := PLACES[width, height]:
        places = (board[2], board[3] - board[1], box(page, "#controls")[2])
        is_board = page.locator("#board").is_visible()
        if places[-1] != pytest.approx(expected[-1], abs=1) or (
            is_board and places != pytest.approx(expected, abs=1)
        ):
            found["moved"] = places
    if page.locator("#square-55").is_visible() and not is_low:
        found["small squares"] = page.locator("#square-55").bounding_box()["width"] < 33.9
    row = page.evaluate(ROW)
    if len(row) > 3 or len({(round(top), height) for _, top, height in row}) > 1:
        found["not one row of three at most"] = row
    return [f"{width}x{height} {name}: {fault}" for name, fault in found.items() if fault]


def assert_calm(page, screens=PLACES):
    found = [fault for size in screens for fault in faults(page, *size)]
    assert not found, "; ".join(found)


def cases():
    """German, and where a reload keeps the state English too. A soak reaches each in every way."""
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
    for tab in tabs:
        tab.forget_failed_requests()
    assert_calm(page)
    if language == "de" and name not in states.PASSING:
        assert_calm(reload_in_english(page), [(360, 560), (320, 568), (568, 320)])
    for tab in tabs:
        tab.forget_failed_requests()


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.slow
def test_a_lost_game_fits_without_javascript(new_browser, language):
    assert_calm(states.classic.lost(partial(new_browser, False, locale=language, **PHONE)).page)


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


@pytest.mark.parametrize("size", [(360, 560), (320, 568), (568, 320)])
@pytest.mark.parametrize("name", ["settings_unfolded", "ultimate_rules", "room_unfolded"])
@pytest.mark.slow
def test_a_sheet_or_a_fold_shows_whole(new_browser, name, size):
    page = states.STATES[name](partial(new_browser, locale="de", **PHONE)).page
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    parts = page.locator(":is(:popover-open, .menu) :is(label, figure, .button):visible").all()
    assert len(parts) > 3
    for part in parts:
        expect(part).to_be_in_viewport(ratio=1)


def test_a_button_that_is_unavailable_says_why(phone):
    expect(states.classic.nothing_to_undo(phone).notice).to_have_text("You have no move to undo.")


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "reach", [states.history.history_full, states.history.history_with_a_trend]
)
@pytest.mark.slow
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
    assert_calm(tab.page)


@pytest.mark.parametrize("reach", [states.classic.lost, states.rooms.asked_for_a_takeback])
def test_without_javascript_the_refusal_hides_neither_result_nor_request(phone, reach):
    tab = reach(partial(phone, False, locale="de")).play(5)
    expect(tab.notice).not_to_be_empty()
    assert_calm(tab.page)


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 32])
def test_with_a_large_browser_font_the_parts_reflow(browser_type, server, size):
    large = [f"--blink-settings=defaultFontSize={size}", TO_LOOPBACK]
    with browser_type.launch(executable_path=chromium.fastest(), args=large) as browser:

        def new(by_name=False):
            url = f"http://{OWN_NAME}:{server.port}" if by_name else server.url
            return Tab(browser.new_context(base_url=url, locale="de", **PHONE).new_page())

        for name in LARGE_TEXT:
            page = states.STATES[name](new).page
            page.evaluate("() => document.querySelector('#status .visually-hidden')?.remove()")
            assert page.evaluate(SIDEWAYS) <= 0, name
            boards = [box(page, ".board")] if page.locator("#board").is_visible() else []
            assert overlapping(page.evaluate(PARTS) + boards) == [], name
