"""What the query of a review or of the analysis board asks for."""

import re
from typing import NamedTuple

from django.http import HttpRequest, QueryDict
from django.urls import reverse

from games.board.links import parse_moves, parse_step
from games.board.variants import ULTIMATE, Versus, Viewpoint, variant_of
from games.core.board import Mark
from games.core.game import AnyGame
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
