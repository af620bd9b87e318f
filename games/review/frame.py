"""What the reviews of both games show alike."""

from typing import NamedTuple

from django.db.models import TextChoices
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.board import wording
from games.board.cached_parts import Control
from games.board.commentary import Commentary, Link
from games.board.navigation import Navigation
from games.board.variants import variant_of
from games.board.viewpoint import Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, GameT
from games.review.forms import Asked


class Action(TextChoices):
    RETRY = "retry", gettext_lazy("Play from here")  # posted to the game page


class Again(TextChoices):
    RETRY = "retry", gettext_lazy("Try it again")  # the same, at a move of one's own that is marked


class Retry(NamedTuple):
    """What Play from here will do."""

    position: str
    number: int  # of the move to try
    mark: Mark


def navigation(game: AnyGame, step: int, asked: Asked) -> Navigation:
    """Links to the other steps, which keep the viewpoint and the language."""
    kept = (asked.viewpoint.query, asked.language)
    return Navigation(game, step, "".join(f"{part}&" for part in kept if part))


def context(
    steps: Navigation, asked: Asked, retry: AnyGame, message: str = ""
) -> dict[str, object]:
    """Describe the current step, but for its diagram. `retry` is where Play from here starts."""
    game, step, variant = steps.game, steps.current or 0, variant_of(steps.game)
    shown = game.truncate(step)
    # A copied link is for someone else. Whoever knows a room's code can take a free seat in it.
    shared = asked.viewpoint._replace(side=None, came_from="")
    return {
        "variant": variant,
        "viewpoint": asked.viewpoint,
        "commentary": Commentary(
            wording.progress(step, game),
            message,
            announcement=variant.coach.announcement(shown, max(step - 1, 0)),
        ),
        "navigation": steps,
        "controls": (Control(Action.RETRY, primary=True),),
        "retry": retry_from(retry),
        "reviewed": notation.write(game),
        "link": f"{asked.address}?{shared.query_for(step)}",
        "back": way_back(asked.viewpoint, variant.play_url),
    }


def retry_position(shown: GameT, side: Mark | None) -> GameT:
    """The latest position in which the viewer was to move, so that they keep their side."""
    mover = side or shown.board.turn
    is_to_move = mover is shown.board.turn and not shown.board.outcome
    return shown if is_to_move or not shown.has_move_by(mover) else shown.before_last_move_by(mover)


def retry_from(position: AnyGame, side: Mark | None = None) -> Retry:
    """If it is not the turn of `side`, the computer moves first."""
    mark = side or position.board.turn
    number = position.length + (1 if mark is position.board.turn else 2)
    return Retry(notation.write(position), number, mark)


def way_back(viewpoint: Viewpoint, play_url: str) -> Link:
    if viewpoint.came_from.startswith(reverse("history")):
        place = "" if "#" in viewpoint.came_from else "#games"
        return Link("back", viewpoint.came_from + place, _("Back to the history"))
    if viewpoint.came_from.startswith(reverse("puzzle")):
        return Link("back", viewpoint.came_from, _("Back to the puzzle"))
    if viewpoint.came_from.startswith(reverse("learn")):
        return Link("back", viewpoint.came_from, _("Back to the lesson"))
    if viewpoint.came_from:
        return Link("back", viewpoint.came_from, _("Back to the room"))
    return Link("back", play_url, _("Back to the game"))
