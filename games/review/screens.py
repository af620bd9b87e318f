"""A classic game and its judgements, as the review's template shows them."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import drawing, explanations
from games.board.components import Link
from games.board.diagram import Annotations, Diagram, looking_back
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.kinds import Kind, kind_of
from games.core.review import Judgement, Verdict, deciding_move, judge
from games.review import frame
from games.review.forms import Asked


class Grade(NamedTuple):
    name: str  # for the styles
    label: object


def judged(game: Game, asked: Asked) -> dict[str, object]:
    judgements, step, viewpoint = judge(game), asked.step, asked.viewpoint
    deciding = deciding_move(judgements)
    if step is None:
        step = deciding.move.number if deciding else game.length
    current = judgements[step - 1] if step else None
    if current:
        explanation = explanations.explain_move(current)
        sketch = drawing.sketch_move(game.truncate(step - 1).board, current)
    else:
        explanation, sketch = _("X starts, and any square is safe."), None
    erred = current and current.verdict is not Verdict.BEST
    kind = kind_of(game.truncate(step - 1).board) if erred else None
    retry = _retry_position(game, step, current, deciding, viewpoint.side)
    annotations = Annotations(starred=current.better if current else (), sketch=sketch)
    steps = frame.navigation(game, step, asked)
    mistakes = [
        each.move.number
        for each in judgements
        if each.verdict is not Verdict.BEST and viewpoint.side in (None, each.move.mark)
    ]
    return {
        **frame.context(steps, asked, retry, mistakes),
        "commentary": frame.commentary(steps, explanation, *([_lesson(kind)] if kind else [])),
        "diagram": Diagram(game.truncate(step), looking_back(), annotations),
        "headline": explanations.review_headline(
            game, deciding, viewpoint.side, viewpoint.resigned
        ),
        "description": explanations.review_headline(game, deciding, None, viewpoint.resigned),
        "grade": current and Grade(current.verdict, explanations.VERDICTS[current.verdict]),
        "shown_moves": notation.write(game, step),
        "moves": [
            (link, Grade(each.verdict, explanations.VERDICTS[each.verdict]))
            for link, each in zip(steps.steps, judgements, strict=True)
        ],
    }


def _lesson(kind: Kind) -> Link:
    return Link("lesson", reverse("lesson", args=[kind]), pgettext("a link after a loss", "Lesson"))


def _retry_position(
    game: Game, step: int, current: Judgement | None, deciding: Judgement | None, side: Mark | None
) -> Game:
    """Where practice starts: before a mistake that is shown, else at the viewer's turn."""
    if current and current.verdict is not Verdict.BEST:
        return game.truncate(step - 1)
    if game.truncate(step).board.outcome:
        return game.truncate(deciding.move.number - 1 if deciding else 0)
    return frame.retry_position(game.truncate(step), side)
