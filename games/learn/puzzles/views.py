"""Today's puzzle, and any puzzle at its lasting address."""

import re

from django import forms
from django.forms import model_to_dict
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import replace_url

from games.board.forms import BoardForm, action_field
from games.board.variants import ULTIMATE
from games.learn.puzzles import attempts
from games.learn.puzzles.attempts import PuzzleState
from games.learn.puzzles.collection import Puzzle, by_number, todays_puzzle
from games.learn.puzzles.context import puzzle_context
from games.players.saving import PlayerRequest, report_refusal, retry_on_conflict, saving
from games.players.session import ConflictError
from games.web.error_pages import NotFoundError
from games.web.http import render_page, require_get_or_post, searches, see_other
from games.web.links import canonical_redirect, normalize_characters
from games.web.refusals import RefusalError, valid_or_refuse

# Of "12", "#12", "1,100" or "12). Look!"
NUMBER = re.compile(r"[\s(#]*(\d[.,]\d{3}|\d{1,9})(?![.,]?\d|[^\W_])")


class PuzzleForm(BoardForm):
    do = action_field(attempts.PuzzleAction)
    revision = forms.CharField(required=False)


@searches
@require_get_or_post
@retry_on_conflict
def daily(request: PlayerRequest) -> HttpResponse:
    return _solve(request, todays_puzzle())


@searches
@require_get_or_post
@retry_on_conflict
def numbered(request: PlayerRequest, typed: str) -> HttpResponse:
    digits = NUMBER.match(normalize_characters(typed))
    puzzle = by_number().get(int(re.sub("[.,]", "", digits[1]))) if digits else None
    if puzzle is None:
        message = _("The puzzles have the numbers 1 to %(last)d.") % {"last": max(by_number())}
        next_link = (reverse("puzzle"), _("Today’s puzzle"))
        raise NotFoundError(_("No such puzzle"), message, next_link)
    return canonical_redirect(request, puzzle.url) or _solve(request, puzzle)


def _solve(request: PlayerRequest, puzzle: Puzzle) -> HttpResponse:
    """Show the puzzle, after taking the move or the button that was posted."""
    if request.method != "POST":
        return _render(request, puzzle)
    state = PuzzleState.of(request.session.player, puzzle)
    before = model_to_dict(state.attempt)
    try:
        posted = valid_or_refuse(PuzzleForm(request.POST, ULTIMATE))
        state.perform(posted["do"], posted["square"], posted["revision"])
    except RefusalError as refusal:
        report_refusal(request, refusal)
        return _render(request, puzzle, 422)

    with saving(request, remember_post=True) as player:
        if model_to_dict(PuzzleState.of(player, puzzle).attempt) != before:
            raise ConflictError  # another tab or device has acted during the search
        state.attempt.save()
    return _render(request, puzzle)


def _render(request: PlayerRequest, puzzle: Puzzle, status: int = 200) -> HttpResponse:
    state = PuzzleState.of(request.session.player, puzzle)
    if request.method == "POST" and not request.htmx:
        return see_other(state.url)
    context = puzzle_context(request, state)
    if not request.htmx:
        return render_page(request, "learn/puzzle.html", context)
    return replace_url(render_page(request, "learn/puzzle.html#update", context, status), state.url)
