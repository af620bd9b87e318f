"""Who stands better in a position, and what each move of a game cost."""

from collections.abc import Container, Sequence
from enum import StrEnum
from functools import lru_cache
from math import tanh
from typing import NamedTuple, Self

from games.core.board import Mark, Outcome
from games.core.game import Move
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.opponent import HARD_POSITIONS

DEEP = HARD_POSITIONS  # the one search that stars a square or proves a result, on whichever page
THOROUGH = 5 * DEEP  # the second opinion, before a move is called a mistake
LINE_LENGTH = 4
STEEPNESS = 3.1  # from a score to an expected result; fitted to the results of self-play
CHANCE_IF_WON_BY = {Mark.X: 100, None: 50, Mark.O: 0}
WINNER_AT = {chance: winner for winner, chance in CHANCE_IF_WON_BY.items()}


class Grade(StrEnum):
    GOOD = "good"
    INEXACT = "inexact"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @staticmethod
    def of(loss: int) -> "Grade":
        return next((grade for grade, least in LEAST_LOSS.items() if loss >= least), Grade.GOOD)


LEAST_LOSS = {Grade.BLUNDER: 20, Grade.MISTAKE: 10, Grade.INEXACT: 5}


class Assessment(NamedTuple):
    chance: int  # X's expected result, a draw counting a half: 1 to 99 unless it is proven
    proven: Outcome | None  # the result of best play, where the search has proved it
    best: int | None  # None in a finished position
    sequel: tuple[int, ...] = ()  # the squares that the search expects after the best one

    @classmethod
    def of(cls, chance: int, line: Sequence[int] = (), *, is_proven: bool = False) -> Self:
        proven = Outcome(WINNER_AT[chance]) if is_proven else None
        return cls(chance, proven, line[0] if line else None, tuple(line[1:]))

    @property
    def line(self) -> tuple[int, ...]:
        return (self.best, *self.sequel) if self.best else ()

    def chance_of(self, mark: Mark) -> int:
        return self.chance if mark is Mark.X else 100 - self.chance

    def is_won_by(self, mark: Mark) -> bool:
        return self.proven == Outcome(mark)

    def guessed_at(self, chance: float) -> Self:
        return self._replace(chance=_short_of_proof(chance), proven=None)


class TurningPoint(NamedTuple):
    move: Move
    better: int
    before: Assessment
    after: Assessment

    @property
    def loss(self) -> int:
        return loss(self.move, self.before, self.after)

    @property
    def grade(self) -> Grade:
        return Grade.of(self.loss)


class Analysis(NamedTuple):
    assessments: tuple[Assessment, ...]  # of the empty board, and after each move
    turning_points: tuple[TurningPoint, ...]  # every move that is not good, the largest loss first


@lru_cache(maxsize=2048)  # the analysis board goes on to positions that it has just assessed
def assess(board: UltimateBoard, positions: int = DEEP) -> Assessment:
    from games.core.ultimate.search import search_line

    if board.outcome:
        return Assessment.of(CHANCE_IF_WON_BY[board.outcome.winner], is_proven=True)
    (_, score, proven), line = search_line(board, positions, LINE_LENGTH)
    chance = expected_result(score if board.turn is Mark.X else -score)
    return Assessment.of(
        round(chance) if proven else _short_of_proof(chance), line, is_proven=proven
    )


def expected_result(score: float) -> float:
    """Turn a search's score into that side's expected result, from 0 to 100."""
    return 50 + 50 * tanh(STEEPNESS * score)


def conclude(
    game: UltimateGame, assessments: Sequence[Assessment], firm: Container[int] = ()
) -> Analysis:
    """`assessments` are those of `game.boards()`. Each is corrected by its neighbours.

    Those at the indices in `firm` come from a deeper search, and give way only to a proof.
    """
    series = list(assessments)
    for move in game.moves:
        series[move.number] = _with_foresight(move, series[move.number - 1], series[move.number])
    for move in reversed(game.moves):
        before, after = series[move.number - 1 : move.number + 1]
        if move.number - 1 not in firm or after.is_won_by(move.mark):
            series[move.number - 1] = _with_hindsight(move, before, after)
    marked = [point for point in deviations(game, series) if point.grade is not Grade.GOOD]
    return Analysis(tuple(series), tuple(sorted(marked, key=lambda point: -point.loss)))


def deviations(game: UltimateGame, series: Sequence[Assessment]) -> list[TurningPoint]:
    """The moves that are not the search's own choice. Only they cost anything."""
    return [
        TurningPoint(move, before.best, before, after)
        for move, before, after in zip(game.moves, series[:-1], series[1:], strict=True)
        if before.best and before.best != move.square
    ]


def loss(move: Move, before: Assessment, after: Assessment) -> int:
    return before.chance_of(move.mark) - after.chance_of(move.mark)


def _with_foresight(move: Move, before: Assessment, after: Assessment) -> Assessment:
    """No move improves on a proof, and the best one keeps it.

    It stays an estimate, because `after.best` may not be the square that the proof needs.
    """
    if before.proven and not after.proven and _is_sound(move, before, after):
        return after.guessed_at(before.chance)
    return after


def _with_hindsight(move: Move, before: Assessment, after: Assessment) -> Assessment:
    """The search after a sound move saw further, so meet it half way. That also damps saw-teeth.

    A figure at the end of the scale stays, as it may stand for a proof.
    """
    if before.proven or before.chance in (1, 99) or not _is_sound(move, before, after):
        return before
    if after.is_won_by(move.mark):
        return before.guessed_at(after.chance)
    return before.guessed_at((before.chance + after.chance) / 2)


def _is_sound(move: Move, before: Assessment, after: Assessment) -> bool:
    return move.square == before.best or loss(move, before, after) < 0


def _short_of_proof(chance: float) -> int:
    return min(99, max(1, round(chance)))
