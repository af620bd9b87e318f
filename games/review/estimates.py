"""A game of Ultimate and its analysis, if there is one yet, as the review's template shows them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.board import wording
from games.board.cached_parts import Step
from games.board.ultimate.grid import LargeThumbnail
from games.board.ultimate.variant import ULTIMATE
from games.core import notation
from games.core.ultimate.analysis import Analysis, Assessment, TurningPoint
from games.core.ultimate.board import UltimateGame
from games.review import estimate_words, frame
from games.review.forms import Asked

WIDTH, HEIGHT = 300, 100  # of the plot, so that a chance is a height


class Entry(NamedTuple):
    """In the list of moves."""

    step: Step
    after: Assessment | None = None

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
    position: str  # to play from


def estimated(game: UltimateGame, asked: Asked, analysis: Analysis | None) -> dict[str, object]:
    step = game.length if asked.step is None else asked.step
    points = analysis.turning_points if analysis else ()
    turning = next((each for each in points if each.move.number == step), None)
    # Before a move that is called a mistake, or that ended the game.
    retry = game.truncate(step - bool(turning or game.truncate(step).board.outcome))
    screen = frame.screen(game, step, retry, asked)
    result = estimate_words.result(game, asked.viewpoint.side, asked.viewpoint.resigned)
    shared = {"description": estimate_words.result(game, None, asked.viewpoint.resigned)}
    if analysis is None:
        return {
            **frame.context(screen, asked),
            **shared,
            "headline": result,
            "entries": list(map(Entry, screen.steps)),
            "address": ULTIMATE.review_url(game),
            "kept": QueryDict(f"{screen.step_query}step={step}").dict(),
        }
    main = _main_turn(game, points)
    screen = replace(
        screen,
        message=estimate_words.turn(turning)
        if turning
        else estimate_words.standing(game, step, analysis),
        news=_("Turning point") if turning else "",
        starred=(turning.better,) if turning else (),
        step_query=f"{screen.step_query}analyse=1&",
    )
    return {
        **frame.context(screen, asked),
        **shared,
        "headline": estimate_words.headline(main),
        "main_turn": main and main.move.number,
        "entries": list(map(Entry, screen.steps, analysis.assessments[1:])),
        "plot": _plot(analysis, step),
        "cards": [_card(game, each) for each in sorted(points, key=lambda each: each.move)],
    }


def _main_turn(game: UltimateGame, points: Sequence[TurningPoint]) -> TurningPoint | None:
    """The largest, but for the winner's: those did not decide the game."""
    winner = game.board.outcome and game.board.outcome.winner
    return min(points, key=lambda each: each.move.mark is winner, default=None)


def _card(game: UltimateGame, point: TurningPoint) -> Card:
    number, _mark, square = point.move
    return Card(
        number,
        title=wording.list_entry(point.move),
        cost=estimate_words.cost(point),
        better=_("Instead: %(place)s") % {"place": wording.place(point.better)},
        picture=LargeThumbnail(game.truncate(number).board, square, starred=point.better),
        position=notation.write(game, number - 1),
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
