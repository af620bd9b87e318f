"""What each legal square of a position leads to."""

from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import LINE_LENGTH, Assessment, assess
from games.core.ultimate.board import UltimateBoard


class Options(NamedTuple):
    standing: Assessment  # of the position itself, with the starred square
    squares: dict[int, Assessment]


def weigh(board: UltimateBoard) -> Options:
    """Assess every legal square. The star is the search's own, unless a proof overrules it."""
    standing, mover = assess(board), board.turn
    squares = {square: weigh_square(board, square) for square in board.legal_moves}
    if standing.proven or not any(after.proven for after in squares.values()):
        return Options(standing, squares)
    best = max(
        squares, key=lambda square: (squares[square].chance_of(mover), square == standing.best)
    )
    is_proven = squares[best].is_won_by(mover) or all(after.proven for after in squares.values())
    line = (best, *assess(board.play(best)).line)[:LINE_LENGTH]
    if squares[best].proven or best != standing.best:
        standing = Assessment.of(squares[best].chance, line, is_proven=is_proven)
    return Options(standing, squares)


def assess_checked(board: UltimateBoard) -> Assessment:
    """Assess a position, and agree with `weigh` where the search after the star proves a result."""
    first = assess(board)
    if first.proven or not assess(board.play(first.line[0])).proven:
        return first
    return weigh(board).standing


def weigh_square(board: UltimateBoard, square: int) -> Assessment:
    """The review's search of the position after it, and so the review's proof, if it has one.

    An estimate is set against the star's, which is shown with the figure of the position itself.
    """
    standing, mover = assess(board), board.turn
    if standing.is_won_by(mover.other) or (standing.proven and square == standing.best):
        return standing
    after, star = assess(board.play(square)), assess(board.play(standing.line[0]))
    if after.proven:
        return after
    if square == standing.best:
        return standing
    # Where the search one move later flatters the star, it flatters its neighbours too.
    most = standing.chance_of(mover)
    flattery = 0 if star.proven else max(0, star.chance_of(mover) - most)
    chance = min(most, after.chance_of(mover) - flattery)
    return after.guessed_at(chance if mover is Mark.X else 100 - chance)
