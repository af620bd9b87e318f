"""Who stood better after each move of a game, and where it turned."""

from collections.abc import Sequence
from math import tanh
from typing import NamedTuple

from games.core.board import Mark, Outcome
from games.core.game import Move
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.search import search

POSITIONS = 10_000
STEEPNESS = 3.1  # from a score to an expected result; fitted to the results of self-play
CLEAR_LOSS = 15
MOST_TURNING_POINTS = 3
CHANCE_IF_WON_BY = {Mark.X: 100, None: 50, Mark.O: 0}


class Assessment(NamedTuple):
    chance: int  # X's expected result, a draw counting a half: 1 to 99 unless it is proven
    proven: Outcome | None  # the result of best play, where the search has proved it
    best: int | None  # None in a finished position


class TurningPoint(NamedTuple):
    move: Move
    better: int
    before: Assessment
    after: Assessment

    @property
    def loss(self) -> int:
        return -_gain(self.move, self.before, self.after)


class Analysis(NamedTuple):
    assessments: tuple[Assessment, ...]  # of the empty board, and after each move
    turning_points: tuple[TurningPoint, ...]  # the largest loss first


def assess(board: UltimateBoard) -> Assessment:
    if board.outcome:
        return _proof(board.outcome.winner, best=None)
    square, score, proven = search(board, POSITIONS)
    for_x = score if board.turn is Mark.X else -score
    if proven:
        return _proof(Mark.X if for_x > 0 else Mark.O if for_x < 0 else None, square)
    return _estimate(50 + 50 * tanh(STEEPNESS * for_x), square)


def conclude(game: UltimateGame, assessments: Sequence[Assessment]) -> Analysis:
    """`assessments` are those of `game.boards()`. Each is corrected by its neighbours."""
    series = list(assessments)
    for move in game.moves:
        series[move.number] = _with_foresight(move, series[move.number - 1], series[move.number])
    for move in reversed(game.moves):
        series[move.number - 1] = _with_hindsight(move, *series[move.number - 1 : move.number + 1])
    deviations = [
        TurningPoint(move, before.best, before, after)
        for move, before, after in zip(game.moves, series[:-1], series[1:], strict=True)
        if before.best and before.best != move.square
    ]
    mistakes = [point for point in deviations if point.loss >= CLEAR_LOSS]
    mistakes.sort(key=lambda point: point.loss, reverse=True)
    return Analysis(tuple(series), tuple(mistakes[:MOST_TURNING_POINTS]))


def _with_foresight(move: Move, before: Assessment, after: Assessment) -> Assessment:
    """No move improves on a proof, and the best one keeps it.

    It stays an estimate, because `after.best` may not be the square that the proof needs.
    """
    kept = move.square == before.best or _gain(move, before, after) > 0
    if before.proven and kept and not after.proven:
        return _estimate(before.chance, after.best)
    return after


def _with_hindsight(move: Move, before: Assessment, after: Assessment) -> Assessment:
    """The search after a good move saw further, so meet it half way. That also damps saw-teeth."""
    if before.proven:
        return before
    if after.proven and after.proven.winner is move.mark:
        return _proof(move.mark, move.square)
    if move.square == before.best or _gain(move, before, after) > 0:
        return _estimate((before.chance + after.chance) / 2, before.best)
    return before


def _gain(move: Move, before: Assessment, after: Assessment) -> int:
    rise = after.chance - before.chance
    return rise if move.mark is Mark.X else -rise


def _proof(winner: Mark | None, best: int | None) -> Assessment:
    return Assessment(CHANCE_IF_WON_BY[winner], Outcome(winner), best)


def _estimate(chance: float, best: int | None) -> Assessment:
    return Assessment(min(99, max(1, round(chance))), None, best)
