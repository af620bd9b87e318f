"""A game of Ultimate and its analysis, if there is one yet, as the review's template shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Step
from games.board.diagram import Annotations
from games.board.ultimate.grid import LargeThumbnail
from games.board.ultimate.variant import ULTIMATE
from games.core.board import Mark
from games.core.ultimate.analysis import Analysis, Assessment, TurningPoint
from games.core.ultimate.board import UltimateGame
from games.review import estimate_words, frame
from games.review.forms import Asked

WIDTH, HEIGHT = 300, 100  # of the plot, so that a chance is a height


class Entry(NamedTuple):
    """In the list of moves."""

    step: Step
    after: Assessment | None = None
    turns: bool = False

    @property
    def proven(self) -> str:
        outcome = self.after and self.after.proven
        return (outcome.winner or "draw") if outcome else ""

    @property
    def standing(self) -> str:
        return estimate_words.in_brief(self.after) if self.after else ""


class Card(NamedTuple):
    number: int
    title: str
    cost: str
    better: str
    picture: LargeThumbnail
    retry: frame.Retry


def estimated(game: UltimateGame, asked: Asked, analysis: Analysis | None) -> dict[str, object]:
    step = game.length if asked.step is None else asked.step
    points = analysis.turning_points if analysis else ()
    turning = next((each for each in points if each.move.number == step), None)
    main = _main_turn(game, points)
    retry = _retry_position(game.truncate(step), turning, main, asked.viewpoint.side)
    shared = {
        "headline": estimate_words.result(game, asked.viewpoint.side, asked.viewpoint.resigned),
        "description": estimate_words.result(game, None, asked.viewpoint.resigned),
    }
    if analysis is None:
        steps = frame.navigation(game, step, asked)
        return {
            **frame.context(steps, asked, retry, "", Annotations()),
            **shared,
            "entries": list(map(Entry, steps.steps)),
            "address": ULTIMATE.review_url(game),
            "kept": QueryDict(f"{steps.query}step={step}").dict(),
        }
    if turning:
        message = estimate_words.turn(turning)
    elif game.truncate(step).board.outcome:
        message = estimate_words.summary(main)
    else:
        message = estimate_words.standing(analysis.assessments[step])
    steps = frame.navigation(game, step, asked, "analyse=1")
    annotations = Annotations(starred=(turning.better,) if turning else ())
    return {
        **frame.context(steps, asked, retry, message, annotations),
        **shared,
        "grade": turning and frame.Grade("turning", _("Turning point")),
        "main_turn": main and main.move.number,
        "entries": [
            Entry(link, after, any(each.move == link.move for each in points))
            for link, after in zip(steps.steps, analysis.assessments[1:], strict=True)
        ],
        "plot": _plot(analysis, step),
        "cards": [_card(game, each) for each in sorted(points, key=lambda each: each.move)],
    }


def _main_turn(game: UltimateGame, points: Sequence[TurningPoint]) -> TurningPoint | None:
    """The largest, but for the winner's: those did not decide the game."""
    winner = game.board.outcome and game.board.outcome.winner
    return min(points, key=lambda each: each.move.mark is winner, default=None)


def _retry_position(
    shown: UltimateGame, turning: TurningPoint | None, main: TurningPoint | None, side: Mark | None
) -> UltimateGame:
    """Where Play from here starts. After the end, that is where it turned, or the last own move."""
    if turning:
        return shown.truncate(shown.length - 1)
    if not shown.board.outcome:
        return shown
    if main and side in (None, main.move.mark):
        return shown.truncate(main.move.number - 1)
    return shown.before_last_move_by(side or shown.board.turn)


def _card(game: UltimateGame, point: TurningPoint) -> Card:
    number, _mark, square = point.move
    return Card(
        number,
        title=wording.list_entry(point.move),
        cost=estimate_words.cost(point),
        better=_("Instead: %(place)s") % {"place": wording.place(point.better)},
        picture=LargeThumbnail(game.truncate(number).board, square, starred=point.better),
        retry=frame.retry_from(game.truncate(number - 1)),
    )


def _plot(analysis: Analysis, step: int) -> dict[str, object]:
    """X's chances are up, and O's down."""
    last = len(analysis.assessments) - 1
    points = [
        (WIDTH * number // last, HEIGHT - each.chance)
        for number, each in enumerate(analysis.assessments)
    ]
    line = "L".join(f"{x} {y}" for x, y in points)
    return {
        "line": f"M{line}",
        "area": f"M0 {HEIGHT // 2}L{line}V{HEIGHT // 2}z",
        "now": points[step][0],
        "turns": [points[each.move.number] for each in analysis.turning_points],
    }
