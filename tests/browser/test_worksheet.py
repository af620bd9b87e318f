"""The explorer as an exercise, on paper and at a projector."""

import re

import pytest
from playwright.sync_api import expect


def test_without_javascript_each_score_is_uncovered_alone(new_browser):
    tab = new_browser(scripts=False).open("/explore/159/").press("Worksheet")
    expect(tab.page.locator("main b:visible")).to_have_count(0)
    tab.click(tab.page.locator("[data-square='3'] summary"))
    expect(tab.page.locator("main b:visible")).to_have_text(["−3"])


@pytest.mark.parametrize("language", ["en", "de"])
def test_it_prints_on_one_a4_page_without_menu_or_buttons(new_browser, language):
    tab = new_browser(locale=language)
    tab.page.emulate_media(media="print")
    margin = dict.fromkeys(["top", "right", "bottom", "left"], "20mm")
    for moves in ["", "5/", "159/", "159287/", "914578/"]:
        for query in ["", "?scores=hidden", "?pruning=1"]:
            paper = tab.open(f"/explore/{moves}{query}").page.pdf(format="A4", margin=margin)
            assert len(re.findall(rb"/Type\s*/Page\b", paper)) == 1, (moves, query)
            expect(tab.page.locator("nav:visible, .button:visible")).to_have_count(0)


def test_the_boards_fill_a_projector(new_browser):
    tab = new_browser(viewport={"width": 1920, "height": 1080}).open("/explore/159/")
    first, *_, last = (each.bounding_box() for each in tab.page.locator("[data-square]").all())
    assert last["x"] + last["width"] - first["x"] > 0.9 * 1920
    assert last["y"] + last["height"] <= 1080


def test_the_cuts_print_with_their_reasons(tab):
    tab.open("/explore/914578/").press("Show pruning").page.emulate_media(media="print")
    expect(tab.page.locator("#cuts li:visible")).to_have_count(2)
    expect(tab.page.locator(".cut .picture").first).to_have_css("filter", "grayscale(1)")
