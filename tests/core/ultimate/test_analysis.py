from collections import Counter

import pytest

from games.core.board import Mark, Outcome
from games.core.ultimate import analysis
from games.core.ultimate.analysis import Assessment, assess, conclude
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.notation import parse
from tests.core.ultimate.reference import value_after
from tests.core.ultimate.samples import free_squares, random_game
from tests.support import soak

VALUES = {Mark.X: 1, None: 0, Mark.O: -1}
UNKNOWN = Assessment(50, None, None)


@pytest.fixture
def quick_search(monkeypatch):
    monkeypatch.setattr(analysis, "POSITIONS", 200)


def analyse(game):
    return conclude(game, [assess(board) for board in game.boards()])


def confirm(squares, assessment):
    """Both the result and the square that is said to keep it."""
    value = VALUES[assessment.proven.winner]
    assert value_after(squares) == value, squares
    assert assessment.chance == 50 + 50 * value
    if assessment.best:
        assert value_after((*squares, assessment.best)) == value, squares


@pytest.mark.soak
@pytest.mark.parametrize("positions", [10, 200, analysis.POSITIONS])
def test_an_exhaustive_search_confirms_every_proof(positions, monkeypatch):
    monkeypatch.setattr(analysis, "POSITIONS", positions)
    most_free, winners, by_hindsight = soak.count(11, 13), Counter(), 0
    for game in map(random_game, range(soak.count(40, 300))):
        found = [assess(b) if free_squares(b) <= most_free else UNKNOWN for b in game.boards()]
        concluded = conclude(game, found).assessments
        for length, (first, second) in enumerate(zip(found, concluded, strict=True)):
            if first.proven:
                assert second == first
            if second.proven and first is not UNKNOWN:
                confirm(game.squares[:length], second)
                winners[second.proven.winner] += length < game.length
                by_hindsight += not first.proven
    assert all(winners[winner] >= 5 for winner in VALUES), winners
    assert by_hindsight or positions > 10


def test_the_exhaustive_search_rejects_a_false_proof():
    game = random_game(0)
    for winner in set(VALUES) - {game.board.outcome.winner}:
        with pytest.raises(AssertionError):
            confirm(game.squares, Assessment(50 + 50 * VALUES[winner], Outcome(winner), None))


def test_an_assessment_is_repeatable():
    board = random_game(0).truncate(20).board
    assert assess(board) == assess(board)


@pytest.mark.soak
def test_the_series_is_in_range_and_turning_points_are_legal(quick_search):
    points_seen = 0
    for game in map(random_game, range(soak.count(4, 200))):
        (series, points), boards = analyse(game), list(game.boards())
        for board, (chance, proven, best) in zip(boards, series, strict=True):
            assert chance == 50 + 50 * VALUES[proven.winner] if proven else 1 <= chance <= 99
            assert best is None if board.outcome else best in board.legal_moves
        for move, better, before, after in points:
            assert move in game.moves
            assert better in set(boards[move.number - 1].legal_moves) - {move.square}
            assert (before, after) == series[move.number - 1 : move.number + 1]
            assert (before.chance > after.chance) == (move.mark is Mark.X)
        losses = [abs(point.before.chance - point.after.chance) for point in points]
        assert losses == sorted(losses, reverse=True)[:3]
        points_seen += len(points)
    assert points_seen >= 4


def play_on(game):
    """To the end, with the squares that the search prefers."""
    while not game.board.outcome:
        game = game.play(assess(game.board).best)
    return game


def test_a_game_of_preferred_moves_has_no_turning_point(quick_search):
    assert analyse(play_on(UltimateGame())).turning_points == ()


def test_a_planted_blunder_is_the_turning_point(quick_search):
    good, blunder = first_chance_to_blunder(play_on(UltimateGame()))
    [point] = analyse(play_on(good.play(blunder))).turning_points
    assert point.move == good.play(blunder).last_move
    assert point.better == assess(good.board).best


def first_chance_to_blunder(game):
    """The game so far, and a square that lets the other side win a game that was open."""
    for length, board in enumerate(game.boards()):
        if length > 30 and 25 < assess(board).chance < 75:
            for square in board.legal_moves:
                if assess(board.play(square)).proven == Outcome(board.turn.other):
                    return game.truncate(length), square
    raise LookupError(game)


def test_a_win_is_carried_back_only_over_the_winners_move():
    won = Assessment(100, Outcome(Mark.X), 91)
    found = [Assessment(50, None, 55), Assessment(50, None, 52), Assessment(60, None, 12), won]
    series, [point] = conclude(parse("555119"), found)
    assert series[2] == won._replace(best=19)
    assert [assessment.proven for assessment in series[:2]] == [None, None]
    assert (point.move.square, point.better) == (51, 52)


def test_a_proof_steadies_the_estimate_after_it():
    found = [Assessment(100, Outcome(Mark.X), 55), Assessment(70, None, 51)]
    assert conclude(parse("55"), found).assessments[1] == Assessment(99, None, 51)
