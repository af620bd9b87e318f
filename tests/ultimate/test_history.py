"""Both games in one History."""

import csv
from random import Random

from games.board.ultimate.variant import ULTIMATE
from games.core import notation
from tests.support import games, moving
from tests.ultimate import examples

KEPT = 15


def listed(visitor, query=""):
    rows = csv.DictReader(visitor.open(f"/history/games.csv{query}").response.text.splitlines())
    return [row["moves"] for row in rows]


def with_both(visitor, classic=100, ultimate=KEPT):
    small, large = (
        games.random_past(Random(1), classic),
        games.random_past(Random(2), ultimate, ULTIMATE),
    )
    games.give(games.give(visitor, small), large, ULTIMATE)
    return [[notation.write(past.game) for past in each] for each in (small, large)]


def test_each_game_has_a_list_of_its_own_and_the_page_says_how_long(visitor, table):
    small, large = with_both(visitor)
    assert (listed(visitor), listed(visitor, "?variant=ultimate")) == (small, large)
    table(examples.X_WINS).press("New game")
    after = listed(visitor, "?variant=Ultimate")
    assert (listed(visitor), len(after), after[0]) == (small, KEPT, examples.X_WINS)
    assert f"100 classic games, {KEPT} of Ultimate" in visitor.open("/history/").text()


def test_the_list_is_filtered_and_each_download_holds_what_it_names(visitor):
    small, large = with_both(visitor, 3, 4)
    page = visitor.open("/history/")
    assert len(page.texts(".games .card")) == 7
    assert page.texts("[download]") == ["Download as CSV", "Download as CSV · Ultimate"]
    only = page.follow(".filters [href='?variant=ultimate']")
    links = [card["href"].split("/")[1:4] for card in only.html.select(".games .card")]
    assert links == [["ultimate", "review", moves] for moves in large]
    assert all(moves in only.follow("[download]").response.text for moves in large)
    assert only.follow(".games .card").follow("#back").response.url.query == b"variant=ultimate"
    assert len(page.follow(".filters [href='?variant=classic']").texts(".games .card")) == len(
        small
    )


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
    assert page.has(".summary[hidden]")
    assert "rated" not in page.text("#games")
    assert all(title.endswith("· Ultimate") for title in page.texts(".scores h2"))
    assert visitor.open("/learn/mistakes/").text("h1") == "No mistakes to practise"


def test_an_unfinished_game_is_continued_on_its_own_page(visitor, table):
    small = visitor.open().play(5).board
    before = table("555119").board
    visitor.open("/ultimate/").press("New game").play([11])
    history = visitor.open("/history/")
    assert history.texts(".overview > .fold summary") == ["This game", "This game · Ultimate"]
    assert history.follow(".overview > :last-child a").board == "X" + "." * 80
    assert (history.press("Continue").board, visitor.open().board) == (before, small)


def test_clearing_clears_both(visitor, table):
    with_both(visitor, 3, 4)
    table("55", mode="computer", side="O").play([51])
    history = visitor.open("/history/clear/").press("Clear history")
    assert not history.has(".games, #score")
    assert visitor.open("/ultimate/").board.replace(".", "") == "X"


def test_the_preview_of_a_move_names_the_list_that_is_full(db, arrive):
    old, new = arrive(), arrive()
    with_both(old, 2)
    games.give(new, games.random_past(Random(3), 2, ULTIMATE), ULTIMATE)
    preview = new.open(moving.get_code(old).response.url.path)
    assert preview.text("#going").startswith(f"The list “Ultimate” holds {KEPT} games.")
    preview.press("Bring it here")
    assert (len(listed(new)), len(listed(new, "?variant=ultimate"))) == (2, KEPT)
