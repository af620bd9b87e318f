"""Minimax, shown on any position. All it needs is in its address."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.board.classic import CLASSIC
from games.board.typed_links import linked_game
from games.core import notation
from games.core.board import SQUARES
from games.explore import screens
from games.web import error_pages
from games.web.htmx import HtmxRequest
from games.web.language import link_query
from games.web.refusals import RefusalError
from games.web.responses import page, see_other, with_query


@require_safe
def explore(request: HtmxRequest, moves: str = "") -> HttpResponse:
    try:
        game = linked_game(moves, CLASSIC)
    except RefusalError as refusal:
        way_on = (reverse("explore"), _("Start from the empty board"))
        return error_pages.show(request, 404, _("No such game"), str(refusal), way_on)
    address = reverse("explore", args=[notation.write(game)] if game.squares else [])
    if request.path != address:
        return see_other(with_query(address, request.GET))
    hidden, language = request.GET.get("scores", "").startswith("hidden"), link_query(request)
    context = {
        **screens.explored(game),
        "hidden": hidden,
        "query": _query(language, hidden=hidden),
        "switched": address + _query(language, hidden=not hidden),
    }
    return page(request, "explore/explore.html", context)


def _query(language: str, *, hidden: bool) -> str:
    kept = "&".join(filter(None, [language, "scores=hidden" if hidden else ""]))
    return kept and f"?{kept}"


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """The explorer has half a million addresses, and only the first is worth a crawler's time."""
    rules = [f"Disallow: {reverse('explore')}{square}\n" for square in SQUARES]
    return HttpResponse(["User-agent: *\n", *rules], content_type="text/plain")
