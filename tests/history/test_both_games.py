"""Both games in one History."""

import csv
from random import Random

from games.board.variants import ULTIMATE
from games.core import notation
from tests.support import games
from tests.support.ultimate import examples


def listed(visitor, query=""):
    rows = csv.DictReader(visitor.open(f"/history/games.csv{query}").response.text.splitlines())
    return [row["moves"].replace(" ", "") for row in rows]


def with_both(visitor, classic=110, ultimate=22):
    small, large = (
        games.random_past(Random(1), classic),
        games.random_past(Random(2), ultimate, ULTIMATE),
    )
    games.give(visitor, small + large)
    return [[notation.write(past.game) for past in each] for each in (small, large)]


def test_each_game_has_a_list_of_its_own_and_nothing_is_dropped(visitor, table):
    small, large = with_both(visitor)
    assert (listed(visitor), listed(visitor, "?variant=ultimate")) == (small, large)
    page = table(examples.X_WINS[:80]).press("New game")
    for _ in range(6):
        page = page.play([55]).press("New game")
    after = listed(visitor, "?variant=Ultimate")
    assert (listed(visitor), after) == (small, [*["55"] * 6, examples.X_WINS[:80], *large])


def test_the_csv_has_spaces_between_the_moves_so_that_no_spreadsheet_rounds_them(visitor, table):
    table("555119").press("New game")
    assert ",55 51 19," in visitor.open("/history/games.csv?variant=ultimate").response.text


def test_the_list_is_filtered_and_each_download_holds_what_it_names(visitor):
    small, large = with_both(visitor, 3, 4)
    page = visitor.open("/history/")
    assert len(page.texts(".games .card")) == 7
    assert page.texts("[download]") == [
        "Download as CSV: Classic · 3 games",
        "Download as CSV: Ultimate · 4 games",
    ]
    only = page.follow(".tabs [href='?variant=ultimate']")
    links = [card["href"].split("/")[1:4] for card in only.html.select(".games .card")]
    assert links == [["ultimate", "review", moves] for moves in large]
    assert all(moves in only.follow("[download]").response.text.replace(" ", "") for moves in large)
    assert only.follow(".games .card").follow("#back").response.url.query == b"variant=ultimate"
    assert len(page.follow(".tabs [href='?variant=classic']").texts(".games .card")) == len(small)


def test_the_score_follows_the_filter(visitor):
    with_both(visitor, 9, 9)
    both, small, large = (
        list(map(int, visitor.open(f"/history/?variant={name}").texts("#score dd")))
        for name in ("", "classic", "ultimate")
    )
    assert both == [a + b for a, b in zip(small, large, strict=True)] != small


def test_skills_and_mistakes_stay_classic(visitor):
    with_both(visitor, 0)
    page = visitor.open("/history/")
    assert page.has("#skills[hidden]")
    assert all(title.endswith("· Ultimate") for title in page.score_titles())
    assert visitor.open("/learn/mistakes/").text("h1") == "No classic mistakes to practise"


def test_an_unfinished_game_is_continued_on_its_own_page(visitor, table):
    small = visitor.open().play(5).board
    before = table("555119").board
    visitor.open("/ultimate/").press("New game").play([11])
    history = visitor.open("/history/")
    assert history.texts(".running summary") == [
        "On the board now: Classic",
        "On the board now: Ultimate",
    ]
    assert history.follow(".running + .running a").board == "X" + "." * 80
    assert (history.press("Continue").board, visitor.open().board) == (before, small)


def test_clearing_clears_both(visitor, table):
    with_both(visitor, 3, 4)
    table("55", mode="computer", side="O").play([51])
    history = visitor.open("/history/clear/").press("Clear history")
    assert not history.has(".games, #score")
    assert visitor.open("/ultimate/").board.replace(".", "") == "X"
