"""The computer at Ultimate: a search, and the lapses that set its level."""

from random import Random

from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateBoard
from games.core.ultimate.search import search

POSITIONS = {Difficulty.EASY: 20, Difficulty.MEDIUM: 300, Difficulty.HARD: 20_000}
RANDOM_SHARE = {Difficulty.EASY: 0.7, Difficulty.MEDIUM: 0.1, Difficulty.HARD: 0.0}
OPENINGS = (55, 51, 53, 57, 59, 11, 33, 77, 99)


def choose_move(board: UltimateBoard, difficulty: Difficulty, rng: Random) -> int:
    """The computer's square in an unfinished position."""
    if board == UltimateBoard():
        return rng.choice(OPENINGS)
    squares = list(board.legal_moves)
    rng.shuffle(squares)
    for square in squares:
        if (outcome := board.play(square).outcome) and outcome.winner:
            return square
    if rng.random() < RANDOM_SHARE[difficulty]:
        return squares[0]
    return search(board, squares, POSITIONS[difficulty]).square
