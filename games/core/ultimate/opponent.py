"""The computer at Ultimate: a search, and the mistakes that set its level."""

from math import isclose
from random import Random
from typing import NamedTuple

from games.core.opponent import Difficulty
from games.core.ultimate.board import UltimateBoard

LEVELS = tuple(level for level in Difficulty if level is not Difficulty.BEGINNER)
HARD_POSITIONS = 30_000
MASTER_POSITIONS = 1_500_000
OPENINGS = (55, 51, 53, 57, 59, 11, 33, 77, 99)
VARIED_MOVES = 3  # after X's opening, in which Hard and Master pick among nearly equal squares
OPENING_ERROR = 0.008

EASY_ATTENTION = 0.12  # the share of moves in which it looks at the small board at all


class Weakness(NamedTuple):
    haste: float  # the share of moves in which it forgets where it sends the other player
    positions: int  # that it searches for the other moves
    error: float  # by about which it misjudges each score


WEAKNESSES = {
    Difficulty.MEDIUM: Weakness(haste=0.35, positions=0, error=0.08),
    Difficulty.TRICKY: Weakness(haste=0.06, positions=0, error=0.025),
    Difficulty.TOUGH: Weakness(haste=0.04, positions=2_000, error=0.025),
}


def choose_move(board: UltimateBoard, difficulty: Difficulty, rng: Random) -> int:
    """The computer's square in an unfinished position."""
    if difficulty is Difficulty.BEGINNER:
        return rng.choice(board.legal_moves)
    moves_made = sum(9 - small.cells.count(None) for small in board.boards)
    if not moves_made:
        return rng.choice(OPENINGS)
    if len(board.legal_moves) == 1:
        return board.legal_moves[0]
    from games.core.ultimate.search import search, winning_square

    if square := winning_square(board):
        return square
    if difficulty is Difficulty.EASY:
        attentive = rng.random() < EASY_ATTENTION
        return _hasty_move(board, rng) if attentive else rng.choice(board.legal_moves)
    if weakness := WEAKNESSES.get(difficulty):
        if rng.random() < weakness.haste:
            return _hasty_move(board, rng)
        return _misjudged_move(board, weakness.positions, weakness.error, rng)
    positions = MASTER_POSITIONS if difficulty is Difficulty.MASTER else HARD_POSITIONS
    if moves_made <= VARIED_MOVES:
        return _misjudged_move(board, positions, OPENING_ERROR, rng)
    return search(board, positions).square


def _hasty_move(board: UltimateBoard, rng: Random) -> int:
    """The beginner's mistake: what is best in one small board, wherever it sends the other side."""
    from games.core.ultimate.estimate import gain

    gains = {square: gain(board, square) for square in board.legal_moves}
    most = max(gains.values())
    return rng.choice([square for square in gains if isclose(gains[square], most)])


def _misjudged_move(board: UltimateBoard, positions: int, error: float, rng: Random) -> int:
    """The square that seems best when each score is off by about `error`."""
    from games.core.ultimate.search import search

    positions_each = positions // len(board.legal_moves)

    def apparent_score(square: int) -> float:
        after = board.play(square)
        score = 0.0 if after.outcome else -search(after, positions_each).score
        return rng.gauss(score, error)

    return max(board.legal_moves, key=apparent_score)
