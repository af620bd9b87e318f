"""What must hold on any page: it is accessible, and its parts fit a phone and keep their place."""

import re
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

NOTHING = re.compile(r"\b0 (days|Tage)|(draws|unentschieden)\n0\b")
SIDEWAYS = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
CONTROLS = "a[href], button, select, input:not([type=hidden]), summary"
TOO_SMALL_OR_CLIPPED = f"""() => [...document.querySelectorAll("{CONTROLS}")]
    .filter((control) => control.checkVisibility({{ visibilityProperty: true }}))
    .filter((control) => !control.closest("#notice, [data-board] ~ #board, .plot"))
    .filter((control) => {{
        const {{ width, height }} = control.getBoundingClientRect();
        const mayOverflow = control.matches("input, .says .link, #waiting");
        const clipped = !mayOverflow && control.scrollWidth > width + 1;
        // Links in a sentence, and with a mouse the list of moves, have the size that WCAG asks.
        const least = control.matches(".says .link, .moves a") ? 24 : 44;
        return Math.min(width, height) < least - 0.1 || clipped;
    }})
    .map((control) => control.outerHTML)"""
ON_TOP = ":popover-open, #fold[open]"
WITHOUT_FOCUS_RING = f"""() => [...(document.querySelector("{ON_TOP}") ?? document)
    .querySelectorAll("{CONTROLS}")]
    .filter((control) => control.checkVisibility({{ visibilityProperty: true }}))
    .filter((control) => {{
        control.focus();
        const {{ outlineStyle, outlineWidth }} = getComputedStyle(control);
        return outlineStyle !== "solid" || parseFloat(outlineWidth) < 2;
    }})
    .map((control) => control.outerHTML)"""


RUN_AXE = """() => axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
    violations.map(({ id, nodes }) => [id, nodes.map(({ failureSummary, html }) =>
        [html, failureSummary])]))"""


PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "reduced_motion": "reduce"}
SMALL_SCREENS = [(360, 560), (320, 568), (568, 320)]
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


def assert_accessible(page, looks, axe_looks):
    if axe_looks:
        page.evaluate(Axe().axe_script)
    for scheme, width in looks:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        assert (scheme, width) not in axe_looks or page.evaluate(RUN_AXE) == []
        assert page.evaluate(SIDEWAYS) <= 0
        assert page.evaluate(TOO_SMALL_OR_CLIPPED) == []
    assert not NOTHING.search(page.locator("main").inner_text())
    page.keyboard.press("Tab")  # focus rings are for those who use the keyboard
    assert page.evaluate(WITHOUT_FOCUS_RING) == []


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


def layout_faults(page, width, height):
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


def assert_fits(page, screens=PLACES):
    found = [fault for size in screens for fault in layout_faults(page, *size)]
    assert not found, "; ".join(found)


def assert_reflows_with_large_text(page):
    """As the browser's own setting for the size of text makes it."""
    page.set_viewport_size(PHONE["viewport"])
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.enable")
    for size in (20, 32):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        assert (
            page.evaluate("() => getComputedStyle(document.documentElement).fontSize")
            == f"{size}px"
        )
        assert page.evaluate(SIDEWAYS) <= 0
        boards = [box(page, ".board")] if page.locator("#board").is_visible() else []
        assert overlapping(page.evaluate(PARTS) + boards) == []
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})


def assert_sheet_shows_whole(page):
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        parts = page.locator(":is(:popover-open, .menu) :is(label, figure, .button):visible").all()
        assert len(parts) > 3
        for part in parts:
            expect(part).to_be_in_viewport(ratio=1)


@contextmanager
def with_a_mouse(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": False})
    yield
    devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
