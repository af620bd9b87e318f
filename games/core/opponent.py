"""The computer: perfect play, with a share of random moves that sets its level."""

from enum import StrEnum
from fractions import Fraction
from functools import cache
from random import Random

from games.core.board import Board
from games.core.solver import best_moves


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    TRICKY = "tricky"
    TOUGH = "tough"
    HARD = "hard"
    MASTER = "master"
    BEGINNER = "beginner"


RANDOM_SHARE = {
    Difficulty.BEGINNER: 1.0,
    Difficulty.EASY: 0.6,
    Difficulty.MEDIUM: 0.2,
    Difficulty.TRICKY: 0.1,  # the site offers this level, the next and Master only in Ultimate
    Difficulty.TOUGH: 0.05,
    Difficulty.HARD: 0.0,
    Difficulty.MASTER: 0.0,
}


def choose_move(board: Board, difficulty: Difficulty, rng: Random) -> int:
    """The computer's square in an unfinished position."""
    at_random = rng.random() < RANDOM_SHARE[difficulty]
    return rng.choice(board.legal_moves if at_random else trickiest_moves(board))


@cache
def trickiest_moves(board: Board) -> tuple[int, ...]:
    """Of the best moves, those that win most often against someone who plays at random."""
    chances = {square: _win_chance(board.play(square)) for square in best_moves(board)}
    return tuple(square for square, chance in chances.items() if chance == max(chances.values()))


@cache
def _win_chance(board: Board) -> Fraction:
    """The chance of the side that has just moved. It is a fraction, because ties must be exact."""
    if board.outcome:
        return Fraction(board.outcome.winner is not None)
    replies = [board.play(square) for square in board.legal_moves]
    chances = (_win_chance(b.play(trickiest_moves(b)[0])) for b in replies if not b.outcome)
    return Fraction(sum(chances), len(replies))
