from collections import Counter

import pytest

from games.core.board import Mark, Outcome
from games.core.ultimate.analysis import DEEP, Assessment, Grade, assess, conclude
from games.core.ultimate.notation import parse
from games.core.ultimate.options import weigh
from tests.core.ultimate.reference import value_after
from tests.core.ultimate.samples import free_squares, random_game
from tests.support import soak
from tests.support.ultimate import reference

QUICK = 5_000
VALUES = {Mark.X: 1, None: 0, Mark.O: -1}


def confirm(squares, assessment):
    """Both the result and the square that is said to keep it."""
    value = VALUES[assessment.proven.winner]
    assert value_after(squares) == value, squares
    assert assessment.chance == 50 + 50 * value
    if assessment.best:
        assert value_after((*squares, assessment.best)) == value, squares


def late_positions(games):
    most_free = soak.count(11, 13)
    for game in map(random_game, range(games)):
        for length, board in enumerate(game.boards()):
            if free_squares(board) <= most_free and not board.outcome:
                yield game.squares[:length], board


@pytest.mark.soak
@pytest.mark.parametrize("positions", [10, 200, QUICK, DEEP])
def test_an_exhaustive_search_confirms_every_proof(positions):
    winners = Counter()
    for squares, board in late_positions(soak.count(40, 300)):
        if (found := assess(board, positions)).proven:
            confirm(squares, found)
            winners[found.proven.winner] += 1
    assert all(winners[winner] >= 5 for winner in VALUES), winners


@pytest.mark.soak
def test_it_confirms_what_each_square_is_proved_to_lead_to():
    results = Counter()
    for squares, board in late_positions(soak.count(20, 300)):
        for square, after in weigh(board).squares.items():
            if after.proven:
                assert value_after((*squares, square)) == VALUES[after.proven.winner], squares
                results[after.proven.winner] += 1
    assert all(results[winner] >= 5 for winner in VALUES), results


def stars_win(moves, winner):
    """Against every defence, by the reference's rules. The product only names the star."""
    if not (legal := reference.legal(moves)):
        return reference.winner(moves) == winner
    if "XO"[len(moves) // 2 % 2] != winner:
        return all(stars_win(moves + square, winner) for square in legal)
    star = str(assess(parse(moves).board).best)
    return star in legal and stars_win(moves + star, winner)


@pytest.mark.slow
@pytest.mark.soak
def test_from_a_games_earliest_proved_win_the_stars_beat_every_defence():
    followed = 0
    for game in map(random_game, range(soak.count(3, 60))):
        late = [(n, b) for n, b in enumerate(game.boards()) if free_squares(b) <= 50]
        proofs = ((length, assess(board).proven) for length, board in late)
        length, proven = next(each for each in proofs if each[1])
        if proven.winner:
            moves = "".join(map(str, game.squares[:length]))
            assert stars_win(moves, proven.winner), moves
            assert not stars_win(moves, proven.winner.other)
            followed += 1
    assert followed >= soak.count(2, 30)


def test_the_exhaustive_search_rejects_a_false_proof():
    game = random_game(0)
    for winner in set(VALUES) - {game.board.outcome.winner}:
        with pytest.raises(AssertionError):
            confirm(game.squares, Assessment(50 + 50 * VALUES[winner], Outcome(winner), None))


def test_an_assessment_is_repeatable_and_its_line_can_be_played():
    for length in range(0, 40, 8):
        game = random_game(0).truncate(length)
        found = assess(game.board, QUICK)
        assert found == assess.__wrapped__(game.board, QUICK)
        assert type(game)(game.squares + found.line).length == length + 4


@pytest.mark.parametrize(
    ("cost", "grade"),
    [(4, None), (5, "inexact"), (9, "inexact"), (10, "mistake"), (19, "mistake"), (20, "blunder")],
)
def test_a_move_is_graded_by_what_its_players_figure_falls_by(cost, grade):
    found = [Assessment(50, None, 11), Assessment(50 - cost, None, 59), Assessment(50, None, 12)]
    points = conclude(parse("5551"), found).turning_points
    expected = [(1, 11, Grade(grade)), (2, 59, Grade(grade))] if grade else []
    assert [(each.move.number, each.better, each.grade) for each in points] == expected


def test_the_starred_square_costs_nothing():
    found = [Assessment(90, None, 55), Assessment(10, None, 51)]
    assert conclude(parse("55"), found).turning_points == ()


def test_hindsight_moves_neither_a_star_nor_a_proof():
    found = [Assessment(60, None, 11), Assessment(100, Outcome(Mark.X), 51)]
    assert conclude(parse("55"), found).assessments[0] == Assessment(99, None, 11)


def test_a_proof_steadies_the_estimate_after_it():
    found = [Assessment(100, Outcome(Mark.X), 55), Assessment(70, None, 51)]
    assert conclude(parse("55"), found).assessments[1] == Assessment(99, None, 51)


def test_no_square_is_shown_to_be_better_than_the_star_even_if_only_its_own_search_proves_that():
    overruled = 0
    for game in map(random_game, range(12)):
        for board in game.boards():
            if 20 < free_squares(board) < 45 and not board.outcome:
                standing, squares = weigh(board)
                chances = [after.chance_of(board.turn) for after in squares.values()]
                assert max(chances) == squares[standing.best].chance_of(board.turn)
                assert standing.chance == squares[standing.best].chance
                assert standing.proven in (None, squares[standing.best].proven)
                overruled += standing.best != assess(board).best
    assert overruled
