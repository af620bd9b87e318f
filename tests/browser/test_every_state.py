"""What must hold on every page and in every state."""

import re
from urllib.parse import urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.browser.states import PASSING, STATES
from tests.support import soak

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


def check(page, looks):
    page.evaluate(Axe().axe_script)
    for scheme, width in looks:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(RUN_AXE) == []
        assert page.evaluate(SIDEWAYS) <= 0
        assert page.evaluate(TOO_SMALL_OR_CLIPPED) == []
    assert not NOTHING.search(page.locator("main").inner_text())
    page.keyboard.press("Tab")  # focus rings are for those who use the keyboard
    assert page.evaluate(WITHOUT_FOCUS_RING) == []


def reload_in_english(page):
    english = {"name": settings.LANGUAGE_COOKIE_NAME, "value": "en", "url": urljoin(page.url, "/")}
    page.context.add_cookies([english])
    page.reload()
    assert page.locator("html").get_attribute("lang") == "en"
    return page


@pytest.mark.slow
@pytest.mark.soak
@pytest.mark.parametrize("language", soak.count(["de"], ["de", "en"]))
@pytest.mark.parametrize("name", STATES)
def test_state_is_accessible(new_browser, name, language):
    """Reached once, in German, whose words are longer; then reloaded in English if it lasts."""
    tabs = []

    def new(**options):
        tabs.append(new_browser(locale=language, reduced_motion="reduce", **options))
        return tabs[-1]

    page = STATES[name](new).page
    check(page, [("light", 1280), ("dark", 320)])
    if name not in PASSING:
        check(reload_in_english(page), [("light", 320)])

    for tab in tabs:
        tab.forget_failed_requests()
