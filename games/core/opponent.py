"""The computer: perfect play, with a share of random moves that sets its level."""

from enum import StrEnum
from random import Random

from games.core.board import Board
from games.core.solver import best_moves


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


RANDOM_SHARE = {Difficulty.EASY: 0.6, Difficulty.MEDIUM: 0.2, Difficulty.HARD: 0.0}


def choose_move(board: Board, difficulty: Difficulty, rng: Random) -> int:
    """The computer's square in an unfinished position."""
    at_random = rng.random() < RANDOM_SHARE[difficulty]
    return rng.choice(board.legal_moves if at_random else best_moves(board))
