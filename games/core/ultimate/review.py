"""Judging every move of a game: a quick search everywhere, and a deep one wherever it blames."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.core.board import Mark
from games.core.game import Move
from games.core.ultimate.analysis import (
    DEEP,
    LEAST_LOSS,
    QUICK,
    Assessment,
    Assessor,
    Grade,
    TurningPoint,
    assess_each,
    conclude,
    deviations,
    loss,
)
from games.core.ultimate.board import UltimateGame
from games.core.ultimate.reasons import Reason, forced_reason, visible_reason

STILL_IN_THE_GAME = 45


class Review(NamedTuple):
    assessments: tuple[Assessment, ...]  # of the empty board, and after each move
    # By move number, in order: every move that is not good, and the deciding one.
    points: Mapping[int, TurningPoint]
    reasons: Mapping[int, Reason | None]
    loser: Mark | None
    deciding: int | None


def review(game: UltimateGame, loser: Mark | None, assessor: Assessor = assess_each) -> Review:
    boards = list(game.boards())
    # A quick search stars nothing, but a deep one would only repeat its proof.
    found = [one if one.proven else Assessment.of(one.chance) for one in assessor(boards, QUICK)]
    while True:  # a second look changes the figures, so other moves may then need one
        series = conclude(game, found).assessments
        suspects = [move for move in game.moves if _cost(move, series) >= LEAST_LOSS[Grade.INEXACT]]
        deciding = deciding_move(game, series, loser) if loser else None
        blamed = {move.number for move in (*suspects, deciding) if move}
        unsure = [n for n in sorted(_to_look_at(blamed, found)) if not _is_final(found[n])]
        if not unsure:
            break
        for number, deep in zip(unsure, assessor([boards[n] for n in unsure], DEEP), strict=True):
            found[number] = deep

    points = {p.move.number: p for p in deviations(game, series) if p.move.number in blamed}
    losing = [n for n, point in points.items() if point.after.is_won_by(point.move.mark.other)]
    alternatives = assessor([boards[n - 1].play(points[n].better) for n in losing], DEEP)
    instead = dict(zip(losing, alternatives, strict=True))
    reasons = {
        number: forced_reason(point, instead.get(number))
        or visible_reason(boards[number - 1], point.move.square, point.better)
        for number, point in points.items()
    }
    return Review(series, points, reasons, loser, deciding.number if deciding else None)


def deciding_move(game: UltimateGame, series: Sequence[Assessment], loser: Mark) -> Move | None:
    """The loser's costliest since they were last in the game, and the latest of equals.

    If they have played only starred squares since then, it is their costliest before.
    """
    in_the_game = [n for n, one in enumerate(series) if one.chance_of(loser) >= STILL_IN_THE_GAME]
    since = max(in_the_game, default=0)
    own = [move for move in game.moves if move.mark is loser and not _is_starred(move, series)]
    return max(
        own, key=lambda move: (move.number > since, _cost(move, series), move.number), default=None
    )


def _cost(move: Move, series: Sequence[Assessment]) -> int:
    return (
        0 if _is_starred(move, series) else loss(move, *series[move.number - 1 : move.number + 1])
    )


def _is_starred(move: Move, series: Sequence[Assessment]) -> bool:
    return move.square == series[move.number - 1].best


def _to_look_at(blamed: set[int], found: Sequence[Assessment]) -> set[int]:
    """The position before a blamed move, which may star it, and only then the one after.

    And the one after a proof, which a quick search may fail to repeat.
    """
    after_proofs = {number for number in range(1, len(found)) if found[number - 1].proven}
    return after_proofs | {n if _is_final(found[n - 1]) else n - 1 for n in blamed}


def _is_final(assessment: Assessment) -> bool:
    return bool(assessment.proven or assessment.best)
