from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from games.core import notation
from games.core.board import Board, Mark
from games.core.opponent import Difficulty, choose_move, trickiest_moves
from games.core.solver import best_moves, move_value


def test_every_move_has_the_result_and_distance_of_plain_minimax(scores):
    for board, by_square in scores.items():
        for square, score in by_square.items():
            value = move_value(board, square)
            assert value.result == (score > 0) - (score < 0)
            assert value.distance == ((10 - abs(score)) // 2 + 1 if score else 0)


def test_hard_takes_the_fastest_win_and_the_slowest_loss(scores):
    rng = Random(1)
    for board, by_square in scores.items():
        best = [square for square, score in by_square.items() if score == max(by_square.values())]
        assert list(best_moves(board)) == best
        assert choose_move(board, Difficulty.HARD, rng) in best


@pytest.mark.parametrize("computer", Mark)
def test_hard_never_loses_against_any_line_of_play(computer):
    def winners(board):
        if board.outcome:
            return {board.outcome.winner}
        squares = best_moves(board) if board.turn is computer else board.legal_moves
        return set().union(*(winners(board.play(square)) for square in squares))

    assert winners(Board()) == {computer, None}


def test_hard_wins_now_although_other_squares_win_later():
    board = notation.parse("13258").board
    assert {choose_move(board, Difficulty.HARD, Random(seed)) for seed in range(50)} == {7}


@pytest.mark.parametrize(
    ("difficulty", "share"), [("beginner", 1), ("easy", 0.6), ("medium", 0.2), ("hard", 0)]
)
def test_levels_play_their_share_of_uniformly_random_moves(difficulty, share):
    board, only_good_move, rng, tries = notation.parse("1").board, 5, Random(7), 40_000
    counts = Counter(choose_move(board, Difficulty(difficulty), rng) for _ in range(tries))
    for square in board.legal_moves:
        expected = share / 8 + (1 - share) * (square == only_good_move)
        assert counts[square] / tries == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize(
    ("computer", "share"), [(Mark.O, Fraction(866, 945)), (Mark.X, Fraction(191, 192))]
)
def test_hard_sets_traps_for_a_random_player(computer, share):
    @cache
    def wins(board):
        if board.outcome:
            assert board.outcome.winner is not computer.other
            return Fraction(board.outcome.winner is computer)
        squares = trickiest_moves(board) if board.turn is computer else board.legal_moves
        return sum(wins(board.play(square)) for square in squares) / len(squares)

    assert wins(Board()) == share


@pytest.mark.parametrize(("level", "percent"), [("easy", 37), ("beginner", 12)])
def test_a_child_who_only_sees_its_own_wins_seldom_loses_to_beginner(level, percent):
    rng, losses = Random(3), 0
    for _ in range(10_000):
        board = Board()
        while not board.outcome:
            wins = [square for square in board.legal_moves if board.play(square).outcome]
            if board.turn is Mark.X:
                board = board.play(rng.choice(wins or board.legal_moves))
            else:
                board = board.play(choose_move(board, Difficulty(level), rng))
        losses += board.outcome.winner is Mark.O
    assert losses / 100 == pytest.approx(percent, abs=1.5)


def test_hard_picks_at_random_among_the_trickiest_moves():
    openings = {choose_move(Board(), Difficulty.HARD, Random(seed)) for seed in range(50)}
    assert openings == {1, 3, 7, 9}
