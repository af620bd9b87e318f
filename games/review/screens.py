"""A game and its judgements, as the review's template shows them."""

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import coach, sketches, wording
from games.board.cached_parts import Control
from games.board.screen import Screen
from games.board.viewpoint import Viewpoint
from games.core import notation
from games.core.game import Game
from games.core.kinds import kind_of
from games.core.review import Judgement, Verdict, deciding_move, judge


class Action(TextChoices):
    RETRY = "retry", gettext_lazy("Play from here")  # posted to the game page


def judged(game: Game, step: int | None, viewpoint: Viewpoint, language: str) -> dict[str, object]:
    """`language` is the part of the query that names one, if any does."""
    judgements = judge(game)
    deciding = deciding_move(judgements)
    if step is None:
        step = deciding.move.number if deciding else game.length
    current = judgements[step - 1] if step else None
    if current:
        explanation = coach.explanation(current, viewpoint.side)
        sketch = sketches.of_move(game.truncate(step - 1).board, current)
    else:
        explanation, sketch = _("X starts, and any square is safe."), None
    erred = current and current.verdict is not Verdict.BEST
    kind = kind_of(game.truncate(step - 1).board) if erred else None
    retry = _retry_position(game, step, current, deciding)
    screen = Screen(
        game,
        status=wording.progress(step, game),
        step=step,
        spoken=" ".join([wording.announcement(game.truncate(step).moves[-1:]), explanation]),
        news=str(coach.VERDICTS[current.verdict]) if current else "",
        starred=current.better if current else (),
        sketch=sketch,
        branch_position=notation.write(retry),
        controls=(Control(Action.RETRY, primary=True),),
        step_query="".join(f"{part}&" for part in (viewpoint.query, language) if part),
    )
    return {
        "screen": screen,
        "viewpoint": viewpoint,
        "headline": coach.headline(game, deciding, viewpoint.side, viewpoint.resigned),
        "explanation": explanation,
        "retry": retry,
        "lesson": kind and (kind, wording.KINDS[kind]),
        "shown_moves": notation.write(screen.shown),
        "moves": [
            (link, each.verdict, coach.VERDICTS[each.verdict])
            for link, each in zip(screen.steps, judgements, strict=True)
        ],
    }


def _retry_position(
    game: Game, step: int, current: Judgement | None, deciding: Judgement | None
) -> Game:
    """Where Play from here starts: before a mistake that is shown, else at the position shown."""
    if current and current.verdict is not Verdict.BEST:
        return game.truncate(step - 1)
    if game.truncate(step).board.outcome:
        return game.truncate(deciding.move.number - 1 if deciding else 0)
    return game.truncate(step)
