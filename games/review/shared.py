"""What the reviews of both games, and the analysis board, have in common."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import BoardContext, Commentary, Link, Navigation
from games.board.diagram import Diagram
from games.board.variants import Versus, Viewpoint, variant_of
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, GameT
from games.review.params import ReviewParams


class Retry(NamedTuple):
    """The button that begins practice. It posts to the game page."""

    position: str
    mark: Mark  # if it is not their turn, the computer moves first
    label: str


def step_links(game: AnyGame, step: int, params: ReviewParams) -> Navigation:
    """Links to the other steps, which keep the viewpoint and the language."""
    kept = (params.viewpoint.query, params.language)
    return Navigation(game, step, "".join(f"{part}&" for part in kept if part))


class StudyContext(BoardContext):
    """What review/layout.html needs, for both reviews and the analysis board."""

    viewpoint: Viewpoint
    retry: Retry | None
    reviewed: str  # the game's moves
    link: str  # to copy
    back: Link


class StepContext(StudyContext):
    """What a review of either game adds."""

    navigation: Navigation
    next_mistake: int | None


def step_context(
    navigation: Navigation,
    params: ReviewParams,
    diagram: Diagram,
    *,
    detail: str,
    links: tuple[Link, ...],
    retry: AnyGame,
    mistakes: Sequence[int],
) -> StepContext:
    """The current step, with `detail` and `links` under the board. Templates add the large line.

    `retry` is where practice starts, and `mistakes` are the moves that Next mistake goes through.
    """
    game, step, variant = navigation.game, navigation.current or 0, variant_of(navigation.game)
    move = variant.coach.announcement(game.truncate(step), max(step - 1, 0))
    # A copied link is for someone else. Whoever knows a room's code can take a free seat in it.
    public = params.viewpoint._replace(side=None, came_from="")
    button = retry_from(retry, retry.board.turn, params.viewpoint)
    is_own_again = retry.length < step and params.viewpoint.side in (None, retry.board.turn)
    others = [n for n in mistakes if n > step] + [n for n in mistakes if n < step]
    return StepContext(
        variant=variant,
        diagram=diagram,
        commentary=Commentary(wording.progress(step, game), "", detail, links, announcement=move),
        viewpoint=params.viewpoint,
        retry=button._replace(label=_("Try it again")) if is_own_again else button,
        reviewed=notation.write(game),
        link=f"{params.address}?{public.query_for(step)}",
        back=back_link(params.viewpoint, variant.play_url),
        navigation=navigation,
        next_mistake=others[0] if others else None,
    )


def retry_position(shown: GameT, side: Mark | None) -> GameT:
    """The latest position in which the viewer was to move, so that they keep their side."""
    mover = side or shown.board.turn
    is_to_move = mover is shown.board.turn and not shown.board.outcome
    return shown if is_to_move or not shown.has_move_by(mover) else shown.before_last_move_by(mover)


def retry_from(position: AnyGame, mark: Mark, viewpoint: Viewpoint) -> Retry:
    label = _("Play both sides") if viewpoint.versus is Versus.LOCAL else _("Play as %(mark)s")
    return Retry(notation.write(position), mark, label % {"mark": mark})


def back_link(viewpoint: Viewpoint, play_url: str) -> Link:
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
