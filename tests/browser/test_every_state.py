"""What must hold on every page and in every state."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.states import STATES

SIDEWAYS = "() => document.documentElement.scrollWidth - document.documentElement.clientWidth"
CONTROLS = "a[href], button, select, input:not([type=hidden]), summary"
TOO_SMALL_OR_CLIPPED = f"""() => [...document.querySelectorAll("{CONTROLS}")]
    .filter((control) => control.checkVisibility() && !control.closest("#notice"))
    .filter((control) => {{
        const {{ width, height }} = control.getBoundingClientRect();
        const clipped = !control.matches("input") && control.scrollWidth > width + 1;
        return Math.min(width, height) < 43.9 || clipped;
    }})
    .map((control) => control.outerHTML)"""
WITHOUT_FOCUS_RING = f"""() => [...document.querySelectorAll("{CONTROLS}")]
    .filter((control) => control.checkVisibility())
    .filter((control) => {{
        control.focus();
        const {{ outlineStyle, outlineWidth }} = getComputedStyle(control);
        return outlineStyle !== "solid" || parseFloat(outlineWidth) < 2;
    }})
    .map((control) => control.outerHTML)"""


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", STATES)
def test_state_is_accessible(new_browser, name, language):
    tabs = []

    def new(**options):
        tabs.append(new_browser(locale=language, reduced_motion="reduce", **options))
        return tabs[-1]

    page = STATES[name](new).page
    for scheme, width in [("light", 1280), ("dark", 320)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate(SIDEWAYS) <= 0
        assert page.evaluate(TOO_SMALL_OR_CLIPPED) == []
    page.keyboard.press("Tab")  # focus rings are for those who use the keyboard
    assert page.evaluate(WITHOUT_FOCUS_RING) == []

    for tab in tabs:  # error pages and a lost connection are logged, and are meant here
        tab.errors[:] = [error for error in tab.errors if "Failed to load resource" not in error]
