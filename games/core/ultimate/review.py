"""Reviewing a game: how each position stands, which moves were mistakes, and which decided it.

A position's star is the move that the search recommends. A move is judged by how far its player's
chances fall, and a grave one is searched again more deeply before it is blamed.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.core.board import Mark
from games.core.ultimate.analysis import (
    LEAST_LOSS,
    THOROUGH,
    Assessment,
    Grade,
    TurningPoint,
    assess,
    conclude,
    deviations,
)
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.options import assess_checked
from games.core.ultimate.reasons import Reason, reason_for

# A player's chances.
STILL_IN_THE_GAME = 45
COULD_BE_SAVED = 30


class Review(NamedTuple):
    assessments: tuple[Assessment, ...]  # of the empty board, and after each move
    # By move number, in order: every move that is not good, and the deciding one.
    points: Mapping[int, TurningPoint]
    reasons: Mapping[int, Reason | None]
    loser: Mark | None  # None too if someone resigned a game that was not lost
    deciding: int | None


@lru_cache(maxsize=128)  # each step through a review asks for it
def review(game: UltimateGame, loser: Mark | None) -> Review:
    """Assess every position of a game, and find its mistakes and the move that decided it."""
    boards = list(game.boards())
    series = _confirmed_series(game, boards, loser)
    points = _turning_points(game, series, loser)
    reasons = {number: reason_for(boards[number - 1], point) for number, point in points.items()}
    has_lost = _has_lost(game, series, loser)
    deciding = deciding_move(game, series, loser)
    return Review(series, points, reasons, loser if has_lost else None, deciding)


def deciding_move(
    game: UltimateGame, series: Sequence[Assessment], loser: Mark | None
) -> int | None:
    """The number of the loser's costliest move; the latest of equals. A star is never blamed.

    It is looked for among those since they were last in the game and from which it could be saved,
    then among all since then, and then among the earlier ones.
    """
    if not loser or not _has_lost(game, series, loser):
        return None
    in_the_game = [n for n, one in enumerate(series) if one.chance_of(loser) >= STILL_IN_THE_GAME]

    def rank(point: TurningPoint) -> tuple[bool, bool, int, int]:
        is_since = point.move.number > max(in_the_game, default=0)
        could_be_saved = is_since and point.before.chance_of(loser) >= COULD_BE_SAVED
        return could_be_saved, is_since, point.loss, point.move.number

    own = [point for point in deviations(game, series) if point.move.mark is loser]
    return max(own, key=rank).move.number if own else None


def _has_lost(game: UltimateGame, series: Sequence[Assessment], mark: Mark | None) -> bool:
    return bool(mark and game.has_move_by(mark) and series[-1].chance_of(mark) < STILL_IN_THE_GAME)


def _turning_points(
    game: UltimateGame, series: Sequence[Assessment], loser: Mark | None
) -> dict[int, TurningPoint]:
    deciding = deciding_move(game, series, loser)
    return {
        point.move.number: point
        for point in deviations(game, series)
        if point.grade is not Grade.GOOD or point.move.number == deciding
    }


def _confirmed_series(
    game: UltimateGame, boards: list[UltimateBoard], loser: Mark | None
) -> tuple[Assessment, ...]:
    """Assess every position, and search again around each move that will be criticised.

    A new assessment changes what the neighbouring moves cost, so this repeats until none is left.
    """
    found, checked, confirmed = [assess(board) for board in boards], set[int](), set[int]()
    while True:
        series = conclude(game, found, firm=confirmed).assessments
        points = _turning_points(game, series, loser)
        grave = {number for number, point in points.items() if _is_grave(point)}
        before_grave = {number - 1 for number in grave}
        if unchecked := {number - 1 for number in points} - checked - confirmed:
            for index in unchecked:
                found[index] = _first_opinion(boards[index])
            checked |= unchecked
        # The position before a move comes first: it may show that the move was fine.
        elif unconfirmed := (before_grave - confirmed) or (grave - confirmed):
            for index in unconfirmed:
                found[index] = _second_opinion(boards[index], game.squares[index : index + 1])
            confirmed |= unconfirmed
        else:
            return series


def _is_grave(point: TurningPoint) -> bool:
    """Whether a move is worth a deeper search: it is costly, or seems to give up a win."""
    return point.loss >= LEAST_LOSS[Grade.MISTAKE] or point.before.is_won_by(point.move.mark)


def _first_opinion(board: UltimateBoard) -> Assessment:
    """The usual assessment, with its star checked by searching the position after it.

    It counts as proved only where plain `assess` proves it, so that the analysis board agrees.
    """
    first = assess_checked(board)
    return first if assess(board).proven else first.guessed_at(first.chance)


def _second_opinion(board: UltimateBoard, played: tuple[int, ...]) -> Assessment:
    """A deeper search, for a position before or after a grave move.

    Its chances count. Its star counts only if it is the move played, which was then no mistake.
    """
    first = _first_opinion(board)
    if first.proven or first != assess(board):  # then it rests on a proof
        return first
    second = assess(board, THOROUGH)
    return (second if second.line[:1] == played else first).guessed_at(second.chance)
