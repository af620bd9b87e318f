"""What the reviews of both games show alike."""

from django.db.models import TextChoices
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.cached_parts import Control
from games.board.screen import Role, Screen
from games.board.variants import variant_of
from games.board.viewpoint import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame
from games.review.forms import Asked


class Action(TextChoices):
    RETRY = "retry", gettext_lazy("Play from here")  # posted to the game page


def screen(game: AnyGame, step: int, retry: AnyGame, asked: Asked) -> Screen:
    """`retry` is where Play from here starts."""
    viewpoint = asked.viewpoint
    return Screen(
        game,
        status=wording.progress(step, game),
        step=step,
        spoken=variant_of(game).coach.announcement(game.truncate(step), max(step - 1, 0)),
        halted=True,
        roles=_roles(viewpoint),
        label=viewpoint.versus.in_full if viewpoint.versus else "",
        branch_position=notation.write(retry),
        controls=(Control(Action.RETRY, primary=True),),
        step_query="".join(f"{part}&" for part in (viewpoint.query, asked.language) if part),
    )


def context(shown: Screen, asked: Asked) -> dict[str, object]:
    # A copied link is for someone else. Whoever knows a room's code can take a free seat in it.
    shared = asked.viewpoint._replace(side=None, came_from="")
    return {
        "screen": shown,
        "viewpoint": asked.viewpoint,
        "link": f"{asked.address}?{shared.query_for(shown.shown.length)}",
        "back": _back(asked.viewpoint, shown.variant.play_url),
    }


def _roles(viewpoint: Viewpoint) -> dict[Mark, Role]:
    side, versus = viewpoint.side, viewpoint.versus
    if side and versus:
        return {
            side: Role.YOU,
            side.other: Role.FRIEND if versus is Versus.ONLINE else Role.COMPUTER,
        }
    return {side: Role.YOU} if side else {}


def _back(viewpoint: Viewpoint, play_url: str) -> dict[str, str]:
    if viewpoint.came_from.startswith(reverse("history")):
        place = "" if "#" in viewpoint.came_from else "#games"
        return {"url": viewpoint.came_from + place, "label": _("Back to the history")}
    if viewpoint.came_from:
        return {"url": viewpoint.came_from, "label": _("Back to the room")}
    return {"url": play_url, "label": _("Back to the game")}
