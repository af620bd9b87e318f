"""What the reviews of both games show alike."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import Commentary, Link, Navigation
from games.board.variants import variant_of
from games.board.variants.base import Versus, Viewpoint
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, GameT
from games.review.forms import Asked


class Retry(NamedTuple):
    """The button that begins practice. It posts to the game page."""

    position: str
    mark: Mark  # if it is not their turn, the computer moves first
    label: str


def navigation(game: AnyGame, step: int, asked: Asked) -> Navigation:
    """Links to the other steps, which keep the viewpoint and the language."""
    kept = (asked.viewpoint.query, asked.language)
    return Navigation(game, step, "".join(f"{part}&" for part in kept if part))


def context(
    steps: Navigation, asked: Asked, retry: AnyGame, mistakes: Sequence[int]
) -> dict[str, object]:
    """Describe the current step, but for its diagram and its commentary.

    `retry` is where practice starts, and `mistakes` are the moves that Next mistake goes through.
    """
    game, step, variant = steps.game, steps.current or 0, variant_of(steps.game)
    # A copied link is for someone else. Whoever knows a room's code can take a free seat in it.
    shared = asked.viewpoint._replace(side=None, came_from="")
    button = retry_from(retry, retry.board.turn, asked.viewpoint)
    is_own_again = retry.length < step and asked.viewpoint.side in (None, retry.board.turn)
    others = [n for n in mistakes if n > step] + [n for n in mistakes if n < step]
    return {
        "variant": variant,
        "viewpoint": asked.viewpoint,
        "navigation": steps,
        "retry": button._replace(label=_("Try it again")) if is_own_again else button,
        "next_mistake": others[0] if others else None,
        "reviewed": notation.write(game),
        "link": f"{asked.address}?{shared.query_for(step)}",
        "back": way_back(asked.viewpoint, variant.play_url),
    }


def commentary(steps: Navigation, detail: str, *links: Link) -> Commentary:
    """The templates add the large line."""
    game, step = steps.game, steps.current or 0
    move = variant_of(game).coach.announcement(game.truncate(step), max(step - 1, 0))
    return Commentary(wording.progress(step, game), "", detail, links, announcement=move)


def retry_position(shown: GameT, side: Mark | None) -> GameT:
    """The latest position in which the viewer was to move, so that they keep their side."""
    mover = side or shown.board.turn
    is_to_move = mover is shown.board.turn and not shown.board.outcome
    return shown if is_to_move or not shown.has_move_by(mover) else shown.before_last_move_by(mover)


def retry_from(position: AnyGame, mark: Mark, viewpoint: Viewpoint) -> Retry:
    label = _("Play both sides") if viewpoint.versus is Versus.LOCAL else _("Play as %(mark)s")
    return Retry(notation.write(position), mark, label % {"mark": mark})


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
