"""The context of a classic game's review: the verdict on one move, and the list of all."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.board import drawing, explanations
from games.board.components import Link, Step
from games.board.diagram import Annotations, Diagram, looking_back
from games.core import notation
from games.core.board import Mark
from games.core.game import Game
from games.core.kinds import Kind, kind_of
from games.core.review import Judgement, Verdict, deciding_move, judge
from games.review import shared
from games.review.shared import ReviewParams


class VerdictLabel(NamedTuple):
    name: str  # for the styles
    label: object


class ClassicReviewContext(shared.StepContext):
    headline: str
    description: str  # for a link's preview
    verdict: VerdictLabel | None
    moves: list[tuple[Step, VerdictLabel]]
    shown_moves: str


def classic_review_context(game: Game, params: ReviewParams) -> ClassicReviewContext:
    judgements, step, viewpoint = judge(game), params.step, params.viewpoint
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
    navigation = shared.step_links(game, step, params)
    mistakes = [
        each.move.number
        for each in judgements
        if each.verdict is not Verdict.BEST and viewpoint.side in (None, each.move.mark)
    ]
    diagram = Diagram(game.truncate(step), looking_back(), annotations)
    links = (_lesson(kind),) if kind else ()
    verdicts = [
        VerdictLabel(each.verdict, explanations.VERDICTS[each.verdict]) for each in judgements
    ]
    return ClassicReviewContext(
        **shared.step_context(
            navigation,
            params,
            diagram,
            detail=explanation,
            links=links,
            retry=retry,
            mistakes=mistakes,
        ),
        headline=explanations.review_headline(game, deciding, viewpoint.side, viewpoint.resigned),
        description=explanations.review_headline(game, deciding, None, viewpoint.resigned),
        verdict=verdicts[step - 1] if step else None,
        moves=list(zip(navigation.steps, verdicts, strict=True)),
        shown_moves=notation.write(game, step),
    )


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
    return shared.retry_position(game.truncate(step), side)
