"""A browser tab, in a player's words."""

import re
import time
from contextlib import suppress

from playwright.sync_api import Error, expect
from playwright.sync_api import TimeoutError as NoAnswerError

from tests.support.visitor import Visitor

BOARD = """() => [...document.querySelectorAll("#board td > *")]
    .map((square) => square.dataset.mark || ".").join("")"""

# The page says when an action begins and when the last one has been shown.
TRACK_ACTIONS = """
    document.addEventListener("game:busy", () => (window.busy = true));
    document.addEventListener("game:idle", () => (window.busy = false));
"""

# Ends the moment for which a page that has just loaded takes no tap, rather than sit it out.
WHEN_SEEN = """(control) => {
    document.body.getAnimations().forEach((animation) => animation.finish());
    control.classList.remove("unseen");
    document.body.classList.remove("unseen");
    return control.id || control.outerHTML;
}"""
OPENER = """(control) => {
    document.getAnimations().forEach((each) => each.animationName === "unseen" && each.finish());
    if (control.checkVisibility()) return null;
    return control.closest("#fold") ? "#unfold" : control.closest("#settings") && "#show-settings";
}"""
SET_HIDDEN = """([hidden, focused]) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    if (focused) dispatchEvent(new Event("focus"));
}"""
REPEAT = 0.36  # seconds within which a second press of one control counts as the first


class Tab:
    def __init__(self, page, scripts=True, errors=None):
        self.page = page
        self.scripts = scripts
        self.last_click = None, 0
        self.errors = [] if errors is None else errors
        page.add_init_script(TRACK_ACTIONS)
        page.on("console", lambda entry: entry.type == "error" and self.errors.append(entry.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.status = page.locator("#status")
        self.notice = page.locator("#notice")

    def open(self, url="/"):
        self.page.goto(url)
        return self

    def forget_failed_requests(self):
        """Chromium and htmx log error pages and lost connections, which some states are about."""
        meant = ("Failed to load resource", "htmx:afterRequest", "htmx:sendError")
        self.errors[:] = [error for error in self.errors if not error.startswith(meant)]

    def another(self):
        """A second tab of the same browser. Its console errors count as this one's."""
        return Tab(self.page.context.new_page(), self.scripts, self.errors)

    def until(self, function):
        # Not wait_for_function, which needs the eval that the pages forbid.
        for _ in range(1000):
            with suppress(Error):  # the page is being replaced
                if self.page.evaluate(function):
                    return
            self.page.wait_for_timeout(10)
        raise AssertionError(f"Never became true: {function}")

    def settle(self):
        self.page.wait_for_load_state()
        if self.scripts:
            self.until("() => !window.busy && document.readyState === 'complete'")
        return self

    @property
    def board(self):
        return self.page.evaluate(BOARD)

    @property
    def focus(self):
        return self.page.evaluate("() => document.activeElement.id")

    def shows(self, board):
        for number, mark in enumerate(board, start=1):
            expect(self.square(number)).to_have_attribute("data-mark", mark.strip("."))

    def square(self, number):
        return self.page.locator(f"#square-{number}")

    def play(self, squares):
        for number in squares if isinstance(squares, list) else str(squares):
            self.click(self.square(number), force=True)  # a taken square can be pressed too
        return self

    def press(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        link = self.page.get_by_role("link", name=name, exact=True)
        folded = self.page.locator(
            "#fold button", has_text=re.compile(rf"^\s*{re.escape(name)}\s*$")
        )
        return self.click(button.or_(link).or_(folded).first)

    def click(self, control, **options):
        """As someone who looks first, and does not double-click."""
        self.unfold(control)
        name, when = self.last_click
        self.last_click = control.evaluate(WHEN_SEEN), None
        if name == self.last_click[0]:
            time.sleep(max(0, when + REPEAT - time.monotonic()))
        control.click(**options)
        self.last_click = self.last_click[0], time.monotonic()
        return self.settle()

    def unfold(self, control):
        """Open a room's fold or the settings, if the control is hidden in them."""
        if opener := control.evaluate(OPENER):
            self.click(self.page.locator(opener))
        return control

    def refresh(self):
        """Catch up with a room, which with JavaScript happens by itself."""
        return self if self.scripts else self.click(self.page.locator("#refresh"))

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def choose(self, **settings):
        for name, value in settings.items():
            self.unfold(self.page.locator(f"select[name={name}]")).select_option(value)
            self.settle()
        if not self.scripts:
            self.click(self.page.locator("#setup button"))
        elif self.page.locator("#settings:popover-open").count():
            self.click(self.page.locator("#settings .close"))
        return self.settle()

    def hide(self):
        self.page.evaluate(SET_HIDDEN, [True, False])

    def show(self, focused=False):
        self.page.evaluate(SET_HIDDEN, [False, focused])

    def slow_down(self, round_trip):
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", {"latency": round_trip, **unlimited})
        return self

    def click_at_once(self, *selectors):
        """Click each in turn, with no time for a reply in between."""
        self.page.evaluate("all => all.forEach(s => document.querySelector(s).click())", selectors)
        return self

    def adopt(self, visitor):
        """Become this visitor, who has reached some state faster than a browser could."""
        url = str(visitor.http.base_url)
        jar = [
            {"name": name, "value": value, "url": url}
            for name, value in visitor.http.cookies.items()
        ]
        self.page.context.add_cookies(jar)
        return self

    def as_visitor(self):
        visitor = Visitor(self.page.evaluate("() => location.origin"))
        for cookie in self.page.context.cookies():
            visitor.set_cookie(cookie["name"], cookie["value"])
        return visitor

    def point(self, selector, across=0.5):
        """Where on the screen a control is, once it can take a tap."""
        control = self.unfold(self.page.locator(selector))
        control.scroll_into_view_if_needed()
        control.evaluate(WHEN_SEEN)
        box = control.bounding_box()
        return {"x": box["x"] + box["width"] * across, "y": box["y"] + box["height"] / 2}

    def touch(self, *points, gap=0):
        """With a finger. The taps bear their times, however slow this machine is."""
        finger, start = self.page.context.new_cdp_session(self.page), time.time()
        for number, point in enumerate(points):
            moment = start + number * gap
            time.sleep(max(0, moment - time.time()))
            for kind, touches in [("touchStart", [point]), ("touchEnd", [])]:
                touch = {"type": kind, "touchPoints": touches, "timestamp": moment}
                with suppress(NoAnswerError):  # a page that is leaving may never confirm a touch
                    finger.send("Input.dispatchTouchEvent", touch, timeout=5000)

    def tap(self, *points, gap=0):
        self.touch(*points, gap=gap)
        self.page.wait_for_timeout(50)  # a tap that does nothing gives no sign to wait for
        self.until("() => document.readyState === 'complete'")
        return self.settle()

    def double_tap(self, selector, gap, across=0.5):
        point = self.point(selector, across)
        return self.tap(point, point, gap=gap)
