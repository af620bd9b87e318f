"""Today's puzzle, and any puzzle at its lasting address."""

import re
from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import replace_url

from games.board.variants.ultimate import ULTIMATE
from games.learn.forms import PuzzleForm
from games.learn.puzzles import screens
from games.learn.puzzles.attempts import Solving
from games.learn.puzzles.collection import Puzzle, by_number, todays_puzzle
from games.players import repeated_posts
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.players.session import ConflictError
from games.web import error_pages
from games.web.http import fragment, page, searches, see_other, with_query
from games.web.links import normalize_characters
from games.web.refusals import RefusalError, valid_or_refuse

# Of "12", "#12", "1,100" or "12). Look!"
NUMBER = re.compile(r"[\s(#]*(\d[.,]\d{3}|\d{1,9})(?![.,]?\d|[^\W_])")


@searches
@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def daily(request: PlayerRequest) -> HttpResponse:
    return _solve(request, todays_puzzle())


@searches
@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def numbered(request: PlayerRequest, typed: str) -> HttpResponse:
    digits = NUMBER.match(normalize_characters(typed))
    puzzle = by_number().get(int(re.sub("[.,]", "", digits[1]))) if digits else None
    if puzzle is None:
        message = _("The puzzles have the numbers 1 to %(last)d.") % {"last": max(by_number())}
        way_on = (reverse("puzzle"), _("Today’s puzzle"))
        return error_pages.show(request, 404, _("No such puzzle"), message, way_on)
    if request.path != puzzle.url:
        return see_other(with_query(puzzle.url, request.GET))
    return _solve(request, puzzle)


def _solve(request: PlayerRequest, puzzle: Puzzle) -> HttpResponse:
    status = 200
    if request.method == "POST":
        try:
            _act(request, puzzle, valid_or_refuse(PuzzleForm(request.POST, ULTIMATE)))
        except RefusalError as refusal:
            repeated_posts.report_unless_repeated(request, refusal)
            status = 422
    solving = Solving.of(request.session.player, puzzle)
    if request.method == "POST" and not request.htmx:
        return see_other(solving.url)
    context = screens.puzzle_page(request, request.session.player, solving)
    if request.htmx:
        response = fragment(request, "learn/puzzle.html#update", context, status)
        return replace_url(response, solving.url)
    return page(request, "learn/puzzle.html", context)


def _act(request: PlayerRequest, puzzle: Puzzle, posted: dict[str, Any]) -> None:
    solving = Solving.of(request.session.player, puzzle)
    before = model_to_dict(solving.attempt)
    solving.perform(posted["do"], posted["square"], posted["revision"])
    repeated_posts.remember(request)
    with saving(request) as player:
        if model_to_dict(Solving.of(player, puzzle).attempt) != before:
            raise ConflictError  # another tab or device has acted during the search
        solving.attempt.save()
