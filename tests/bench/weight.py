"""Bytes on the wire and the feel of a move, in Chromium against the real command."""

import tempfile

from playwright.sync_api import sync_playwright

from tests.bench.report import report
from tests.browser.tab import Tab
from tests.support import chromium
from tests.support.server import Server

BODIES = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, encodedBodySize }) => [name, encodedBodySize])"""
FRAMES_TO_MARK = """async () => {
    const square = document.querySelector("[data-plays]");
    square.click();
    for (let frames = 1; ; frames++) {
        await new Promise(requestAnimationFrame);
        if (square.dataset.mark) return frames;
    }
}"""
SHIFT = """() => {
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
}"""


# A page, and the budgets for its first load, its HTML and CSS, and the reply to a move.
BUDGETS = {"/": (30_000, 10_000, 1800), "/ultimate/": (36_000, None, 3000)}


def load(page, path, first_load, before_a_move=None):
    tab = Tab(page).open(path)
    # Browsers fetch the manifest when it suits them; count it regardless.
    page.evaluate("() => fetch(document.querySelector('[rel=manifest]').href).then(r => r.text())")
    bodies = dict(page.evaluate(BODIES))
    blocking = sum(size for name, size in bodies.items() if name.endswith(("/", ".css")))
    report(f"cold first load of {path}", sum(bodies.values()), "bytes", first_load)
    report("HTML and CSS", blocking, "bytes", before_a_move)
    return tab


def measure(page, path):
    *to_load, a_reply = BUDGETS[path]
    tab = load(page, path, *to_load)
    report("frames to own mark, at 400 ms", tab.slow_down(400).page.evaluate(FRAMES_TO_MARK), "", 1)
    while "am Zug" in tab.settle().status.text_content():
        tab.click(page.locator("[data-plays]").first)
    replies = [size for name, size in page.evaluate(BODIES)[1:] if name.endswith("/")]
    report("largest reply to a move in one game", max(replies), "bytes", a_reply)
    report("layout shift in that game", float(page.evaluate(SHIFT)), "", 0)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        browser = p.chromium.launch(executable_path=chromium.fastest())
        for path in BUDGETS:
            measure(browser.new_page(base_url=server.url, locale="de"), path)
        load(browser.new_page(base_url=server.url, locale="de"), "/puzzle/", 36_000)
