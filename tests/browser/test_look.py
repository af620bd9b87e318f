from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

BOXES = """() => ["#status", "#board", "#undo", "#new", "#setup", "#score", ".help"]
    .map((selector) => document.querySelector(selector).getBoundingClientRect().toJSON())"""
# Shifts after a click count too, although the usual metric forgives them.
RECORD_SHIFTS = """() => {
    window.shifts = [];
    new PerformanceObserver((list) => shifts.push(...list.getEntries().map(({ value }) => value)))
        .observe({ type: "layout-shift", buffered: true });
}"""
STOP_THE_CLOCK = "() => document.getAnimations().forEach((animation) => animation.pause())"
CUT_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), cut = [];
    while (texts.nextNode()) {
        if (getComputedStyle(texts.currentNode.parentElement).clipPath === "inset(50%)") continue;
        if (texts.currentNode.parentElement.closest(".visually-hidden")) continue;
        for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
            range.setStart(texts.currentNode, index);
            range.setEnd(texts.currentNode, index + word.length);
            if (range.getClientRects().length > 1) cut.push(word);
        }
    }
    return cut;
}"""


@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 640), (640, 360), (844, 390)])
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_game_fits_a_small_phone_without_scrolling(new_browser, language, width, height):
    tab = new_browser(viewport={"width": width, "height": height}, locale=language).open()
    for box in tab.page.evaluate(BOXES)[:4]:
        assert 0 <= box["top"] < box["bottom"] <= height


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 360), (844, 390)])
def test_a_lesson_fits_a_small_phone_and_one_on_its_side(new_browser, width, height):
    tab = new_browser(viewport={"width": width, "height": height}, locale="de")
    expect(tab.open("/learn/defend/").page.locator("#begin")).to_be_in_viewport(ratio=1)
    tab.click(tab.page.locator("#begin"))
    for part in ("#board", "#next"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=1)
    expect(tab.click(tab.page.locator("#show-rule")).page.locator(".rule p")).to_be_in_viewport()


@pytest.mark.parametrize("width", [320, 360, 1280])
def test_nothing_shifts_during_a_game(new_browser, width):
    tab = new_browser(viewport={"width": width, "height": 900}, locale="de").open()
    tab.page.evaluate(RECORD_SHIFTS)
    boxes = tab.page.evaluate(BOXES)
    tab.press("Tipps")
    while "am Zug" in tab.status.text_content():
        assert tab.play(tab.board.index(".") + 1).page.evaluate(BOXES) == boxes
    assert tab.press("Rückgängig").press("Neues Spiel").page.evaluate(BOXES) == boxes
    assert tab.page.evaluate("() => shifts") == []


@pytest.mark.parametrize("size", [(360, 560), (390, 844), (1280, 900)])
def test_nothing_shifts_when_the_scripts_come_late(new_browser, friends, size):
    viewport = dict(zip(("width", "height"), size, strict=True))
    page = new_browser(viewport=viewport, locale="de").open(friends.url).press("Beitreten").page
    held = []
    page.route("**/*.js", lambda route: held.append(route))
    for url in ("/", friends.url):
        page.goto(url, wait_until="commit")
        expect(page.locator("[data-hx-disable] #controls")).to_be_visible()
        page.evaluate(STOP_THE_CLOCK)
        page.evaluate(RECORD_SHIFTS)
        while page.locator("[data-hx-disable]").count() or held:
            held.pop().continue_() if held else page.wait_for_timeout(20)
        page.wait_for_timeout(100)
        assert page.evaluate("() => shifts") == []


def test_the_own_mark_is_on_its_way_in_the_next_frame_of_a_slow_network(tab):
    mark, opacity = tab.slow_down(400).page.evaluate("""async () => {
        const square = document.querySelector("#square-5");
        square.click();
        await new Promise(requestAnimationFrame);
        return [square.dataset.mark, getComputedStyle(square.querySelector("svg")).opacity];
    }""")
    assert (mark, opacity) == ("X", "1")


def test_your_own_win_celebrates_for_a_second_and_a_loss_does_not(tab):
    confetti = (
        "() => getComputedStyle(document.querySelector('.board'), '::after').animationDuration"
    )
    assert tab.choose(difficulty="hard").play(124).page.evaluate(confetti) == "0s"
    assert tab.choose(mode="local").play(14253).page.evaluate(confetti) == "1s, 1s"
    assert tab.open().page.evaluate(confetti) == "0s"


def test_only_the_new_mark_is_animated(two_players):
    animated = """() => [...document.querySelectorAll("#board svg")]
        .filter((mark) => getComputedStyle(mark).animationName !== "none")
        .map((mark) => mark.parentElement.id)"""
    assert two_players.play(159).page.evaluate(animated) == ["square-9"]
    assert two_players.press("Undo").page.evaluate(animated) == []
    two_players.page.emulate_media(reduced_motion="reduce")
    assert two_players.play(3).page.evaluate(animated) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_marks_and_winning_lines_stay_visible_in_forced_colours(new_browser, scheme):
    tab = new_browser(forced_colors="active", color_scheme=scheme, reduced_motion="reduce")
    tab.open().choose(mode="local").play(14253).page.mouse.move(0, 0)
    board = Image.open(BytesIO(tab.page.locator("#board").screenshot())).convert("L")

    def stands_out(x, y):
        """At these hundredths of the board, against the middle of an empty square."""
        shade, paper = (
            board.getpixel((board.width * a / 100, board.height * b / 100))
            for a, b in [(x, y), (83, 83)]
        )
        return abs(shade - paper) > 100

    assert stands_out(10, 9.7)  # an arm of the X at the top left
    assert stands_out(50, 41.5)  # the top of the O in the centre
    assert stands_out(30, 16.7)  # the line, between two marks
    assert not stands_out(30, 50)  # the same place in a row that did not win


@pytest.mark.parametrize("width", [360, 1280])
@pytest.mark.parametrize("scripts", [True, False])
def test_a_notice_is_in_sight_and_covers_no_control(new_browser, scripts, width):
    tab = new_browser(scripts, viewport={"width": width, "height": 640}, locale="de").open()
    tab.another().open().play(5)
    tab.play(1)
    notice = tab.notice.bounding_box()
    top, bottom = notice["y"], notice["y"] + notice["height"]
    assert 0 <= top < bottom <= 641
    for control in tab.page.locator("header nav a, #stage button:visible").all():
        box = control.bounding_box()
        is_beside = box["x"] + box["width"] <= notice["x"]
        assert is_beside or box["y"] + box["height"] <= top or bottom <= box["y"]


@pytest.mark.parametrize("width", [320, 360, 1280])
def test_no_german_word_is_cut_in_two(new_browser, width):
    tab = new_browser(viewport={"width": width, "height": 640}, locale="de")
    tab.open().press("Tipps").play(1)
    for url in (
        "/",
        "/history/",
        "/online/",
        "/review/12539/",
        "/learn/",
        "/learn/defend/",
        "/explore/",
    ):
        assert tab.open(url).page.evaluate(CUT_WORDS) == []
