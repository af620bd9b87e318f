"""Your own mistakes: those that the reviews of your games have found."""

import re

import pytest

from games.board.variants import ULTIMATE
from games.core.board import Mark
from games.core.opponent import Difficulty
from games.players.models import Mistake, Player
from tests.review.test_reasons import NUMBERS, REASONS, visible_faults
from tests.support import games, linking
from tests.support.lessons import moves_asked, question
from tests.support.puzzles import answer
from tests.support.ultimate import examples, reference, study

PAGE = "/learn/ultimate-mistakes/"
LOST = examples.WIN_THROWN_AWAY  # by O


def with_game(visitor, opponent=Difficulty.MEDIUM, **details):
    return games.give(visitor, [games.Played(ULTIMATE.parse(LOST), opponent, Mark.O, **details)])


def grave(review):
    """The numbers of the moves that it calls mistakes or blunders."""
    graded = study.entries(review).items()
    return [number for number, entry in graded if entry["data-grade"] in ("mistake", "blunder")]


def counts(visitor):
    row = visitor.open("/learn/").html.select_one("[data-lesson=ultimate-mistakes]")
    return int(row["data-done"]), int(row["data-total"])


def chances(visitor, moves):
    """For O, as the analysis board has them."""
    squares = study.explored(visitor, moves).html.select("[data-square]")
    return {each["data-square"]: 100 - int(each["data-chance"]) for each in squares}


def best_square(page):
    return study.stars(study.explored(page.visitor, moves_asked(page)))


@pytest.fixture
def student(visitor):
    study.reviewed(with_game(visitor), LOST, "as=O")
    return visitor


def test_it_leads_to_a_game_then_to_the_review_and_then_sets_what_that_found(visitor):
    assert visitor.open(PAGE).follow("main .button").response.url.path == "/ultimate/"
    review = with_game(visitor).open(PAGE).follow("main .button")
    own = {LOST[: 2 * number - 2] for number in grave(review) if number % 2 == 0}
    assert counts(visitor) == (0, len(own))
    assert len(own) > 1
    page, asked = review.follow("#practise"), []
    while page.status != "Lesson finished!":
        asked.append(moves_asked(page := question(page)))
        page = page.play(best_square(page)).press("#next")
    assert sorted(asked) == sorted(own)
    study.reviewed(visitor, LOST)
    assert counts(visitor) == (len(own), len(own))
    assert visitor.open("/learn/mistakes/").text("h1") == "No classic mistakes to practise"


@pytest.mark.slow
def test_a_square_is_right_if_it_costs_under_5_points_and_is_not_the_one_that_was_played(student):
    verdicts = set()
    for row in list(Mistake.objects.all()):
        Mistake.objects.all().delete()
        row.save()
        figures, played = chances(student, row.moves), LOST[len(row.moves) :][:2]
        for square, chance in figures.items():
            Player.objects.update(session={})
            page = student.open(PAGE).play([square])
            is_right = max(figures.values()) - chance < 5 and square != played
            assert answer(page) == ("right" if is_right else "wrong")
            verdicts.add(is_right)
            check_words(page, row.moves, square, played, figures)
    assert verdicts == {True, False}


def check_words(page, moves, square, played, figures):
    said, [best] = page.message, best_square(page)
    if square == best:
        assert said == "That is the computer’s own choice."
        return
    assert study.stars(page) == [best]
    if square == played:
        plain, said = "★ was better.", said.removeprefix("You played that in the game. ")
    else:
        plain = f"That leaves you a chance of {figures[square]}%. With ★ it is {figures[best]}%."
    if said != plain:
        [(kind, found)] = [(k, m) for k, r in REASONS.items() if (m := re.fullmatch(r, said))]
        faults = [
            visible_faults(moves, square, best, "X", r) for r in reference.legal(moves + square)
        ]
        assert any(each.get(kind) == NUMBERS[found["board"]] for each in faults)


def test_only_your_own_games_and_moves_count(arrive):
    stranger, pair, practising = arrive(), with_game(arrive(), None), arrive()
    found = grave(review := study.reviewed(stranger, LOST, "as=O"))
    assert not review.has("#practise")
    with_game(practising, practice=True, start=min(n for n in found if n % 2 == 0))
    for visitor in (pair, practising):
        study.reviewed(visitor, LOST)
    own = sum(number % 2 == 0 for number in found)
    assert [counts(each)[1] for each in (stranger, pair, practising)] == [0, len(found), own - 1]
    assert Player.objects.count() == 2


def test_they_survive_linking_and_go_with_the_history(student, arrive):
    page = student.open(PAGE)
    page.play(best_square(page))
    before, laptop = counts(student), arrive()
    linking.link(laptop, student)
    assert counts(laptop) == before == (1, Mistake.objects.count())
    laptop.open("/history/clear/").press("Clear history")
    assert page.play(page.playable[:1]).text("h1") == "No mistakes found yet"
