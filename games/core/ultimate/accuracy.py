"""How close a side's moves came to the computer's, on a scale from random play to its own.

Each legal square is valued with a small search. The squares played cost something against the best
ones, and so would squares picked at random. Accuracy is the share of that cost which was avoided.
Unlike an average of the moves' losses, it does not flatter a side whose game was decided early.
"""

from functools import lru_cache
from statistics import fmean

from games.core.board import Mark
from games.core.ultimate.analysis import expected_result
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.options import assess_checked
from games.core.ultimate.review import review

POSITIONS = 3_000  # for each square
LEAST_STAKE = 1  # points of chance that a random square would cost, for a choice to be a real one
FEWEST_CHOICES = 10


@lru_cache(maxsize=256)  # each step through a review asks for it
def accuracy(game: UltimateGame, side: Mark, loser: Mark | None) -> int | None:
    """A side's accuracy from 0 to 100, or None with too few real choices.

    `loser` names the review whose stars cost nothing.
    """
    lost, stakes = 0.0, []
    positions = zip(game.moves, game.boards(), review(game, loser).assessments, strict=False)
    for move, board, before in positions:
        if move.mark is not side or len(board.legal_moves) == 1 or before.is_won_by(side.other):
            continue
        chances = {square: _chance_after(board, square) for square in board.legal_moves}
        best = max(chances.values())
        if (stake := best - fmean(chances.values())) >= LEAST_STAKE:
            stakes.append(stake)
            cost = 0 if move.square == before.best else best - chances[move.square]
            if cost and move.square != assess_checked(board).best:  # the star of a hint
                lost += cost
    if len(stakes) < FEWEST_CHOICES:
        return None
    return max(0, round(100 * (1 - lost / sum(stakes))))


def _chance_after(board: UltimateBoard, square: int) -> float:
    """The mover's chance after this square."""
    from games.core.ultimate.search import search

    after = board.play(square)
    if after.outcome:
        return 100 if after.outcome.winner else 50
    return expected_result(-search(after, POSITIONS).score)
