"""A game and its judgements, as the review's template shows them."""

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import coach, sketches, wording
from games.board.cached_parts import Control
from games.board.screen import Role, Screen
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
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
        explanation = coach.explanation(current)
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
        spoken=wording.announcement(game.truncate(step).moves[-1:]),
        message=explanation,
        halted=True,
        roles=_roles(viewpoint),
        label=viewpoint.versus.in_full if viewpoint.versus else "",
        news=str(coach.VERDICTS[current.verdict]) if current else "",
        starred=current.better if current else (),
        sketch=sketch,
        branch_position=notation.write(retry),
        controls=(Control(Action.RETRY, primary=True),),
        step_query="".join(f"{part}&" for part in (viewpoint.query, language) if part),
    )
    return {
        "screen": screen,
        # A copied link is for someone else. Whoever knows a room's code can take a free seat in it.
        "shared_query": viewpoint._replace(side=None, came_from="").query_for(step),
        "viewpoint": viewpoint,
        "headline": coach.headline(game, deciding, viewpoint.side, viewpoint.resigned),
        "description": coach.headline(game, deciding, None, viewpoint.resigned),
        "retry": retry,
        "lesson": kind and (kind, wording.KINDS[kind]),
        "shown_moves": notation.write(screen.shown),
        "moves": [
            (link, each.verdict, coach.VERDICTS[each.verdict])
            for link, each in zip(screen.steps, judgements, strict=True)
        ],
    }


def _roles(viewpoint: Viewpoint) -> dict[Mark, Role]:
    side, versus = viewpoint.side, viewpoint.versus
    if side and versus:
        return {
            side: Role.YOU,
            side.other: Role.FRIEND if versus is Versus.ONLINE else Role.COMPUTER,
        }
    return {side: Role.YOU} if side else {}


def _retry_position(
    game: Game, step: int, current: Judgement | None, deciding: Judgement | None
) -> Game:
    """Where Play from here starts: before a mistake that is shown, else at the position shown."""
    if current and current.verdict is not Verdict.BEST:
        return game.truncate(step - 1)
    if game.truncate(step).board.outcome:
        return game.truncate(deciding.move.number - 1 if deciding else 0)
    return game.truncate(step)
