"""What the reviews of both games and the analysis board share: their query and their buttons."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import wording
from games.board.components import BoardContext, Commentary, Link, Navigation
from games.board.diagram import Diagram
from games.board.links import parse_moves, parse_step
from games.board.variants import ULTIMATE, Versus, Viewpoint, variant_of
from games.core import notation
from games.core.board import Mark
from games.core.game import AnyGame, GameT
from games.core.ultimate.board import UltimateGame
from games.web.i18n import language_query
from games.web.links import parse_choice, shareable_url
from games.web.refusals import RefusalError

ORIGINS = r"history/(\?[a-z0-9=&-]*)?(#game-[0-9]+)?|g/[A-Z0-9]+/|puzzle/[0-9]+/|learn/[a-z-]+/"


class ReviewParams(NamedTuple):
    """What a review's address says besides the game."""

    step: int | None
    viewpoint: Viewpoint
    language: str  # the part of the query that names one, if any does
    address: str  # without the query, as another device can reach it


class AnalysisParams(NamedTuple):
    """What the analysis board's address says besides the position."""

    reviewed: UltimateGame  # whose review led here; it has no moves if none did
    review: ReviewParams
    furthest: UltimateGame  # the position from which the player has stepped back, if they have
    shows_line: bool = False
    shows_all: bool = False  # every square's figure, and not only the best three


def analysis_params(request: HttpRequest) -> AnalysisParams:
    query = request.GET
    reviewed, furthest = (_game_or_empty(query.get(name, "")) for name in ("review", "to"))
    return AnalysisParams(
        reviewed, review_params(request, reviewed), furthest, "line" in query, "all" in query
    )


def _game_or_empty(moves: str) -> UltimateGame:
    try:
        return parse_moves(moves, ULTIMATE)
    except RefusalError:
        return ULTIMATE.empty_game


def review_params(request: HttpRequest, game: AnyGame) -> ReviewParams:
    address = shareable_url(request, request.path).link
    return ReviewParams(
        parse_step(request.GET, game),
        _viewpoint(request.GET, game),
        language_query(request),
        address,
    )


def _viewpoint(data: QueryDict, game: AnyGame) -> Viewpoint:
    """Read the viewpoint from the query. A damaged part is left out."""
    versus = parse_choice(data.get("vs"), variant_of(game).opponents)
    side = None if versus is Versus.LOCAL else parse_choice(data.get("as"), Mark)
    resigned = None if game.board.outcome else parse_choice(data.get("resigned"), Mark)
    came_from = data.get("from", "")
    is_ours = re.fullmatch(f"{re.escape(reverse('play'))}({ORIGINS})", came_from)
    return Viewpoint(side, versus, resigned, came_from if is_ours else "")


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
