"""Judging every move of a game: a quick search everywhere, and a deep one wherever it blames."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.core.board import Mark
from games.core.game import Move
from games.core.ultimate.analysis import (
    DEEP,
    QUICK,
    THOROUGH,
    Assessment,
    Assessor,
    Grade,
    TurningPoint,
    assess_each,
    conclude,
    deviations,
    loss,
)
from games.core.ultimate.board import UltimateBoard, UltimateGame
from games.core.ultimate.reasons import Reason, forced_reason, visible_reason

STILL_IN_THE_GAME = 45


class Review(NamedTuple):
    assessments: tuple[Assessment, ...]  # of the empty board, and after each move
    # By move number, in order: every move that is not good, and the deciding one.
    points: Mapping[int, TurningPoint]
    reasons: Mapping[int, Reason | None]
    loser: Mark | None  # None too if someone resigned a game that was not lost
    deciding: int | None


def review(game: UltimateGame, loser: Mark | None, assessor: Assessor = assess_each) -> Review:
    boards = list(game.boards())

    def thoroughly(board: UltimateBoard) -> Assessment:
        return assessor([board], THOROUGH)[0]

    # A quick search stars nothing, but a deep one would only repeat its proof.
    found = [one if one.proven else Assessment.of(one.chance) for one in assessor(boards, QUICK)]
    _look_again(game, loser, found, assessor)
    for move, _, before, after in conclude(game, found).turning_points:
        may_have_kept_the_win = before.is_won_by(move.mark) and not after.proven
        if may_have_kept_the_win and thoroughly(boards[move.number]).is_won_by(move.mark):
            found[move.number] = found[move.number].guessed_at(before.chance)
    _look_again(game, loser, found, assessor)

    series = conclude(game, found).assessments
    blamed, deciding = _blamed(game, series, loser), deciding_move(game, series, loser)
    points = {p.move.number: p for p in deviations(game, series) if p.move.number in blamed}
    reasons = {
        n: forced_reason(boards[n - 1], point, thoroughly) or visible_reason(boards[n - 1], point)
        for n, point in points.items()
    }
    return Review(
        series, points, reasons, loser if _has_lost(game, series, loser) else None, deciding
    )


def deciding_move(
    game: UltimateGame, series: Sequence[Assessment], loser: Mark | None
) -> int | None:
    """The number of the loser's costliest since they were last in the game; the latest of equals.

    If they have played only starred squares since then, it is their costliest before.
    """
    if not loser or not _has_lost(game, series, loser):
        return None
    in_the_game = [n for n, one in enumerate(series) if one.chance_of(loser) >= STILL_IN_THE_GAME]
    since = max(in_the_game, default=0)
    own = [move for move in game.moves if move.mark is loser and not _is_starred(move, series)]
    ranked = [(move.number > since, _cost(move, series), move.number) for move in own]
    return max(ranked)[-1] if ranked else None


def _has_lost(game: UltimateGame, series: Sequence[Assessment], mark: Mark | None) -> bool:
    return bool(mark and game.has_move_by(mark) and series[-1].chance_of(mark) < STILL_IN_THE_GAME)


def _look_again(
    game: UltimateGame, loser: Mark | None, found: list[Assessment], assessor: Assessor
) -> None:
    """Put deep searches in the place of quick ones. That changes figures, so others may follow."""
    boards = list(game.boards())
    while unsure := _unsure(_blamed(game, conclude(game, found).assessments, loser), found):
        for number, deep in zip(unsure, assessor([boards[n] for n in unsure], DEEP), strict=True):
            found[number] = deep


def _blamed(game: UltimateGame, series: Sequence[Assessment], loser: Mark | None) -> set[int]:
    deciding = deciding_move(game, series, loser)
    return {
        move.number
        for move in game.moves
        if Grade.of(_cost(move, series)) is not Grade.GOOD or move.number == deciding
    }


def _cost(move: Move, series: Sequence[Assessment]) -> int:
    return (
        0 if _is_starred(move, series) else loss(move, *series[move.number - 1 : move.number + 1])
    )


def _is_starred(move: Move, series: Sequence[Assessment]) -> bool:
    return move.square == series[move.number - 1].best


def _unsure(blamed: set[int], found: Sequence[Assessment]) -> list[int]:
    """The position before a blamed move, which may star it, and only then the one after.

    And the one after a proof, which a quick search may fail to repeat.
    """
    after_proofs = {number for number in range(1, len(found)) if found[number - 1].proven}
    wanted = after_proofs | {n if _is_final(found[n - 1]) else n - 1 for n in blamed}
    return [number for number in sorted(wanted) if not _is_final(found[number])]


def _is_final(assessment: Assessment) -> bool:
    return bool(assessment.proven or assessment.best)
