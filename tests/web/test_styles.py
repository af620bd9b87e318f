"""What the stylesheets promise, read from their source."""

import re
from itertools import product

import pytest

from tests.support.server import ROOT

SHEETS = {path.name: path.read_text() for path in (ROOT / "games/static").rglob("*.css")}
GROUNDS = ["paper", "card", "tint", "x-wash", "o-wash", "win-wash"]
# The first Safari that has each, by MDN. Without what is left out here, a page still works.
SAFARI = {
    r":has\(": 15.4,
    r"\dsvh": 15.4,
    r"\dcqw|@container": 16,
    r"overflow: clip": 16,
    r"color-mix\(": 16.2,
    r"@media[^{]*[<>]": 16.4,
    r"&": 16.5,
    r'content: "[^"]*" /': 17.4,
}


def colours(scheme):
    light, dark = SHEETS["tokens.css"].split("@media")[:2]
    return dict(re.findall(r"--([\w-]+): #(\w{6})", {"light": light, "dark": dark}[scheme]))


def contrast(*pair):
    """As WCAG 2.2 defines it."""

    def luminance(colour):
        shares = [byte / 255 for byte in bytes.fromhex(colour)]
        linear = [s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares]
        return sum(w * part for w, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_edges_and_words_stand_out_from_every_ground(scheme):
    token = colours(scheme)
    least = {"edge": 3, "ink": 4.5, "muted": 4.5, "x": 4.5, "o": 4.5, "win": 4.5}
    ratios = {(a, b): contrast(token[a], token[b]) for a, b in product(least, GROUNDS)}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < least[pair[0]]} == {}


def test_the_docs_name_the_safari_that_the_styles_need():
    source = re.sub(r"(?s)/\*.*?\*/", "", "".join(SHEETS.values()))
    needed = max(version for pattern, version in SAFARI.items() if re.search(pattern, source))
    assert f"and Safari {needed}." in (ROOT / "docs/architecture.md").read_text()


def test_each_declaration_has_a_line_of_its_own():
    lines = [re.sub(r"/\*.*", "", line) for sheet in SHEETS.values() for line in sheet.split("\n")]
    assert len(lines) > 1000
    assert [line for line in lines if re.search(r"[{;]\s*\S", line)] == []
