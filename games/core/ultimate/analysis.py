"""Who stood better after each move of a game, and where it turned."""

from collections.abc import Sequence
from math import tanh
from typing import NamedTuple

from games.core.board import Mark, Outcome
from games.core.game import Move
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.search import search

POSITIONS = 12_000
CLEAR_LOSS = 15
CERTAIN = {Mark.X: 100, None: 50, Mark.O: 0}


class Assessment(NamedTuple):
    chance: int  # X's expected result from 0 to 100, a draw counting a half
    proven: Outcome | None  # the result of best play, where the search has proved it
    best: int | None  # None in a finished position


class TurningPoint(NamedTuple):
    move: Move
    better: int
    before: Assessment
    after: Assessment


class Analysis(NamedTuple):
    assessments: tuple[Assessment, ...]  # of the empty board, and after each move
    turning_points: tuple[TurningPoint, ...]  # the largest loss first


def assess(board: UltimateBoard) -> Assessment:
    if board.outcome:
        return Assessment(CERTAIN[board.outcome.winner], Outcome(board.outcome.winner), None)
    square, score, proven = search(board, POSITIONS)
    for_x = score if board.turn is Mark.X else -score
    if proven:
        winner = None if for_x == 0 else Mark.X if for_x > 0 else Mark.O
        return Assessment(CERTAIN[winner], Outcome(winner), square)
    return Assessment(round(50 + 49 * tanh(1.5 * for_x)), None, square)


def conclude(game: UltimateGame, assessments: Sequence[Assessment]) -> Analysis:
    points = [
        TurningPoint(move, before.best, before, after)
        for move, before, after in zip(game.moves, assessments, assessments[1:], strict=False)
        if before.best and before.best != move.square
    ]
    clear = sorted((p for p in points if _loss(p) >= CLEAR_LOSS), key=_loss, reverse=True)
    return Analysis(tuple(assessments), tuple(clear[:3]))


def _loss(point: TurningPoint) -> int:
    fall = point.before.chance - point.after.chance
    return fall if point.move.mark is Mark.X else -fall
