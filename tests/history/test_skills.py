from collections import Counter
from random import Random

import pytest

from games.core import notation
from games.core.board import Mark
from games.core.opponent import Difficulty
from tests.core import reference
from tests.support import games
from tests.support.friends import Friends


def bars(page):
    rows = page.html.select("[data-kind]")
    return {row["data-kind"]: (int(row["data-right"]), int(row["data-asked"])) for row in rows}


@pytest.mark.parametrize("seed", range(3))
def test_the_counts_equal_those_worked_out_apart(visitor, seed):
    past, right, asked = games.random_past(Random(seed), 100), Counter(), Counter()
    for each in past:
        if each.game.board.outcome and each.opponent and not (each.practice or each.assisted):
            cells = "." * 9
            for square in each.game.squares:
                if reference.mover(cells) == each.side:
                    asked[reference.kind(cells)] += 1
                    right[reference.kind(cells)] += square in reference.right(cells)
                cells = reference.place(cells, square, reference.mover(cells))
    page = games.give(visitor, past).open("/history/")
    assert bars(page) == {
        k: (right[k], asked[k]) for k in ["win", "block", "fork", "trap", "defend"]
    }
    assert "," not in page.press("Deutsch").html.select_one(".plot .dots")["d"]


@pytest.mark.parametrize(("count", "advice"), [(7, ["You missed 7 of 7 blocks."]), (4, [])])
def test_it_opens_with_what_costs_you_most(visitor, count, advice):
    lost = [games.Played(notation.parse("15243"), Difficulty.EASY, Mark.O)] * count
    page = games.give(visitor, lost).open("/history/")
    assert page.texts("#advice p") == advice
    assert [link["href"] for link in page.html.select("#practise")] == ["/learn/block/"] * len(
        advice
    )


def test_it_says_so_when_hints_keep_games_from_being_rated(visitor):
    visitor.open().choose(difficulty="hard").press("Hints").play(124)
    assert visitor.open("/history/").text("#progress p").startswith("Hints are on.")
    visitor.open().press("New game").press("Hints")
    assert visitor.open("/history/").text("#progress p").startswith("Finish a game")


@pytest.mark.parametrize(
    "with_help",
    [lambda page: page.play(1).press("Undo"), lambda page: page.press("Hints").press("Hints")],
    ids=["undo", "a look at the hints"],
)
def test_a_game_with_help_does_not_count(visitor, with_help):
    with_help(visitor.open().choose(difficulty="hard")).play(124).press("New game")
    assert bars(visitor.open("/history/"))["block"] == (0, 0)
    visitor.open().play(124)
    assert bars(visitor.open("/history/"))["block"] == (0, 1)


def test_games_with_help_are_marked_as_not_rated(visitor):
    helped = games.Played(notation.parse("15243"), Difficulty.EASY, Mark.O, assisted=True)
    page = games.give(visitor, [helped] * 6).open("/history/")
    assert page.texts(".games em") == ["With hints or Undo"] * 6
    assert not page.has("#trend, #advice")


def test_games_resigned_before_moving_lead_to_no_conclusion(db, arrive):
    room = Friends(arrive)
    room.o.press("Join")
    for _ in range(6):
        room.o.press("Resign").press("Yes, resign")
        room.x.press("Rematch")
        room.o.press("Rematch")
    for player in "xo":
        page = room.people[player].open("/history/")
        assert not page.has("#trend, #advice")


def test_unmet_skills_are_hidden(visitor):
    lost = [games.Played(notation.parse("15243"), Difficulty.EASY, Mark.O)] * 12
    page = games.give(visitor, lost).open("/history/")
    shown = page.html.select("[data-kind]:not([hidden])")
    assert [row["data-kind"] for row in shown] == ["block", "defend"]


def test_skills_count_the_latest_100_games_that_qualify_and_say_so(visitor):
    def played(moves, at, **more):
        return games.Played(notation.parse(moves), Difficulty.EASY, Mark.O, played_at=at, **more)

    helped, missed, blocked = (
        played("15243", 3, assisted=True),
        played("15243", 2),
        played("152347", 1),
    )
    page = games.give(visitor, [helped] * 30 + [missed] * 90 + [blocked] * 30).open("/history/")
    assert bars(page)["block"] == (10, 100)
    assert "100 of your latest games" in page.text("#skills")
