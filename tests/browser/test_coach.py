import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.core import reference
from tests.support import games

WORDS = {
    "en": ("Review", "You lost the game", "Try it again", "History", "Lost"),
    "de": ("Analyse", "dich das Spiel gekostet", "Zug neu versuchen", "Verlauf", "Verloren"),
}


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "no-javascript"])
@pytest.mark.parametrize("language", WORDS)
def test_lose_review_retry_and_find_the_game_in_the_history(new_browser, scripts, language):
    review, headline, retry, history, result = WORDS[language]
    tab = new_browser(scripts, locale=language).open().choose(difficulty="hard").play(1)
    while not reference.winner(board := tab.board):
        tab.play(min(reference.empty(board), key=lambda square: reference.score(board, square)))

    address = tab.press(review).page.url
    expect(tab.page.locator("h1")).to_contain_text(headline)
    mistake = int(tab.page.locator(".last").get_attribute("id")[-1])
    better = int(tab.page.locator("#board button:has(.star)").first.get_attribute("id")[-1])
    before = reference.place(tab.board, mistake, ".")
    assert tab.press(retry).board == before
    assert tab.play(better).board[better - 1] == "X"

    tab.press(history).page.get_by_role("link", name=result).click()
    expect(tab.page).to_have_url(re.compile(rf"{re.escape(address)}&from=/history/%23game-\d+$"))


def test_arrow_keys_step_through_a_review(tab):
    tab.open("/review/1593748/").keys("ArrowRight")
    assert tab.board == "X.O.O.X.X"
    expect(tab.page.locator("#message")).to_contain_text("A fork!")
    for _ in range(7):
        tab.page.keyboard.press("ArrowLeft")
    assert tab.settle().board == "........."
    assert tab.page.url.endswith("?step=0")


def test_clear_history_asks_first(two_players):
    tab = two_players.play(5).press("New game").press("History").press("Clear history")
    expect(tab.page.locator("h1")).to_have_text("Clear your history?")
    expect(tab.press("Keep it").page.locator(".games li")).to_have_count(1)
    tab.press("Clear history").press("Clear history")
    expect(tab.page.locator("h1")).to_have_text("History")
    expect(tab.page.locator(".games li")).to_have_count(0)


def test_in_a_review_the_arrow_keys_step_wherever_the_focus_is(tab):
    tab.open("/review/1593748/?as=O&vs=hard").play(1).keys("ArrowRight")
    expect(tab.page.locator("#message")).to_contain_text("O can block only one")
    assert tab.focus == "square-1"


def test_more_games_load_in_place_and_one_can_be_continued(tab):
    tab.adopt(games.give(tab.as_visitor(), games.random_past(Random(1), 45))).open("/history/")
    for count in (40, 45):
        expect(tab.press("More games").page.locator(".games .card")).to_have_count(count)
    expect(tab.page.locator(".games .card").nth(40)).to_be_focused()
    tab.click(tab.page.get_by_role("button", name="Continue").last)
    expect(tab.status).to_contain_text("Next player")
    assert tab.board.count(".") == 5


@pytest.mark.parametrize("way", ["the browser's Back", "the review's link"])
def test_back_from_a_review_finds_the_same_place_in_a_long_list(phone, way):
    tab = phone().open()
    tab.adopt(games.give(tab.as_visitor(), games.random_past(Random(1), 100))).open("/history/")
    for count in (40, 60, 80, 100):
        expect(tab.press("More games").page.locator(".games .card")).to_have_count(count)
    expect(
        tab.click(tab.page.locator(".games li:nth-child(71) a")).page.locator("#back")
    ).to_be_visible()
    tab.press("Back to the history") if "link" in way else tab.page.go_back()
    expect(tab.page.locator(".games li:nth-child(71)")).to_be_in_viewport()


def test_a_tab_keeps_its_language_when_another_switches(tab):
    tab.another().open().press("Deutsch")
    expect(tab.play(5).status).to_contain_text("Next player: X")
