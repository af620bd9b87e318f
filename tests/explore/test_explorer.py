from collections import Counter
from functools import cache
from random import Random
from urllib.robotparser import RobotFileParser

import pytest

from games.core import notation, tree
from games.core.symmetry import distinct_positions
from games.explore.views import tree_context
from tests.core import reference
from tests.support import games, soak
from tests.web.test_weight import weight


@cache
def minimax(cells):
    """The score, and the games that can follow by their winner."""
    winner, moves = reference.winner(cells), 9 - cells.count(".")
    if winner or moves == 9:
        return {"O": 10 - moves, "X": moves - 10, None: 0}[winner], Counter([winner])
    mark = reference.mover(cells)
    scores, counts = zip(
        *(minimax(reference.place(cells, s, mark)) for s in reference.empty(cells)), strict=True
    )
    return (max if mark == "O" else min)(scores), sum(counts, Counter())


def options(page):
    found = page.html.select("[data-square]")
    return {int(o["data-square"]): (int(o["data-score"]), int(o["data-games"])) for o in found}


def scores(page, selector):
    return [text.split()[0] for text in page.texts(f"{selector} b")]


def test_every_score_and_count_is_that_of_plain_minimax():
    positions = reference.all_positions()
    assert len(positions) == 5478
    for board in positions:
        score, counts = minimax(reference.text(board))
        assert tree.score(board) == score
        assert tree.endings(board) == (counts["X"], counts[None], counts["O"])


@pytest.mark.soak
def test_the_pages_show_them_within_8_kb(arrive):
    rng, visitor = Random(1), arrive(language="de")
    for number in range(soak.count(30, 3000)):
        game = games.random_game(rng, number % 10)
        page = visitor.open(f"/explore/{notation.write(game)}/".replace("//", "/"))
        after = {s: minimax(reference.text(game.board.play(s))) for s in game.board.legal_moves}
        assert options(page) == {s: (score, counts.total()) for s, (score, counts) in after.items()}
        best = [s for s in after if after[s][0] == minimax(reference.text(game.board))[0]]
        assert [int(each["data-square"]) for each in page.html.select(".options .best")] == best
        assert weight(page.response) <= 8000


def test_after_159_a_corner_scores_minus_3_and_the_way_leads_down_up_and_into_a_game(visitor):
    page = visitor.open("/explore/159/")
    assert {square: score for square, (score, _) in options(page).items()} == {
        2: 0,
        3: -3,
        4: 0,
        6: 0,
        7: -3,
        8: 0,
    }
    assert len(page.html.select(".best-line li")) == 6
    assert page.follow("[data-square='3'] a").follow("#up").response.url == page.response.url
    assert page.press("Play as O").board == "X...O...X"


def test_with_three_empty_squares_the_whole_tree_is_a_nested_list(visitor):
    page = visitor.open("/explore/159287/")
    levels = [scores(page, ".tree > li" + " > ul > li" * depth + " > div") for depth in range(4)]
    assert levels[:3] == [["0"], ["0", "+2", "+2"], ["−1", "0", "+2", "0", "+2", "−1"]]
    assert page.texts(".tree small")[:3] == ["MIN", "MAX", "MIN"]


def test_an_impossible_game_is_a_translated_404_with_a_way_back(arrive):
    page = arrive(language="de").open("/explore/11/")
    assert (page.code, page.text("h1")) == (404, "Dieses Spiel gibt es nicht")
    assert len(options(page.follow("main a"))) == 9


def test_crawlers_get_the_first_page_alone(visitor):
    robots = RobotFileParser()
    robots.parse(visitor.open("/robots.txt").response.text.splitlines())
    assert [robots.can_fetch("*", url) for url in ("/", "/explore/", "/explore/5/")] == [
        True,
        True,
        False,
    ]
    assert [visitor.open(url).has("[name=robots]") for url in ("/explore/", "/explore/5/")] == [
        False,
        True,
    ]


def test_the_line_of_best_play_keeps_the_score_and_the_losing_side_blocks(site):
    for game in distinct_positions():
        cells = reference.text(game.board)
        for node in tree_context(game)["best_line"]:
            mark, after = reference.mover(cells), reference.play(cells, int(node.moves[-1]))
            urgent = reference.wins_at(cells, mark) or reference.wins_at(
                cells, reference.other(mark)
            )
            assert int(node.moves[-1]) in (urgent or reference.empty(cells))
            assert minimax(after)[0] == minimax(cells)[0]
            cells = after


def test_it_opens_with_the_worked_tree_that_its_caption_describes(visitor):
    page = visitor.open("/explore/")
    boards = [
        reference.play("." * 9, *map(int, a["href"][9:-1])) for a in page.html.select(".worked a")
    ]
    assert (reference.mover(boards[0]), boards[0].count(".")) == ("O", 2)
    assert [minimax(cells)[0] for cells in boards] == [0, 0, 0, -1, -1]
    assert scores(page, ".worked") == ["0", "0", "0", "−1", "−1"]
    assert "include every blunder, and minimax ignores them" in page.text()


@pytest.mark.parametrize("moves", ["", "159/", "159287/"])
def test_with_scores_hidden_nothing_shows_the_answer_until_it_is_uncovered(visitor, moves):
    shown = visitor.open(f"/explore/{moves}")
    page = shown.follow("#scores")
    assert scores(page, ".options details:not([open])") == scores(shown, ".options")
    assert not page.has("main :is(b, #reason, .star):not(details *), .best, .split, .best-line")
    assert page.follow(".options a").has(".exercise")
    assert page.follow("#scores").response.url == shown.response.url
