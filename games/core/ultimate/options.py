"""What each legal square of a position leads to."""

from typing import NamedTuple

from games.core.ultimate.analysis import DEEP, Assessment, Assessor, assess_each
from games.core.ultimate.board import UltimateBoard

POSITIONS = 40_000  # shared among the squares that are not starred


class Options(NamedTuple):
    standing: Assessment  # of the position itself, with the starred square
    squares: dict[int, Assessment]


def weigh(board: UltimateBoard, assessor: Assessor = assess_each) -> Options:
    [standing] = assessor([board], DEEP)
    squares = dict.fromkeys(board.legal_moves, standing)
    others = [square for square in squares if square != standing.best]
    if others and not standing.is_won_by(board.turn.other):
        found = assessor([board.play(square) for square in others], POSITIONS // len(squares))
        for square, after in zip(others, found, strict=True):
            # The deep search has weighed this square too, and found it no better than its own.
            flatters = after.chance_of(board.turn) > standing.chance_of(board.turn)
            overruled = flatters and not after.proven
            squares[square] = after.guessed_at(standing.chance) if overruled else after
    return Options(standing, squares)
