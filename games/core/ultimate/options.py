"""What each legal square of a position leads to."""

from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import DEEP, Assessment, Assessor, assess_each
from games.core.ultimate.board import UltimateBoard

POSITIONS = 40_000  # shared among the legal squares


class Options(NamedTuple):
    standing: Assessment  # of the position itself, with the starred square
    squares: dict[int, Assessment]


def weigh(board: UltimateBoard, assessor: Assessor = assess_each) -> Options:
    """The deep search gives the star its figure. Smaller ones say how far the others fall short."""
    [standing] = assessor([board], DEEP)
    mover, legal = board.turn, board.legal_moves
    if not standing.best or standing.is_won_by(mover.other):
        return Options(standing, dict.fromkeys(legal, standing))
    found = assessor([board.play(square) for square in legal], POSITIONS // len(legal))
    squares = dict(zip(legal, found, strict=True))
    most, star = standing.chance_of(mover), squares[standing.best]
    # Where the small searches flatter the star, they flatter its neighbours too.
    flattery = 0 if star.proven else max(0, star.chance_of(mover) - most)

    def corrected(after: Assessment) -> Assessment:
        chance = min(most, after.chance_of(mover) - flattery)
        return (
            after if after.proven else after.guessed_at(chance if mover is Mark.X else 100 - chance)
        )

    others = {square: corrected(after) for square, after in squares.items()}
    return Options(standing, others | {standing.best: standing})
