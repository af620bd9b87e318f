"""Minimax, shown on any position. All it needs is in its address."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.board.classic import CLASSIC
from games.board.linked_views import of_linked_game
from games.core.board import SQUARES
from games.core.game import Game
from games.explore import screens
from games.web.language import link_query
from games.web.responses import page, query_of


@of_linked_game(CLASSIC, "explore")
def explore(request: HttpRequest, game: Game) -> HttpResponse:
    hidden, language = request.GET.get("scores", "").startswith("hidden"), link_query(request)
    context = {
        **screens.explored(game),
        "hidden": hidden,
        "query": _query(language, hidden=hidden),
        "switched": request.path + _query(language, hidden=not hidden),
    }
    return page(request, "explore/explore.html", context)


def _query(language: str, *, hidden: bool) -> str:
    return query_of(language, "scores=hidden" if hidden else "")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Only the explorer's first address is worth a visit, and Ultimate's each cost a search."""
    paths = [f"{reverse('explore')}{square}" for square in SQUARES] + [reverse("ultimate_explore")]
    rules = [f"Disallow: {path}\n" for path in paths]
    return HttpResponse(["User-agent: *\n", *rules], content_type="text/plain")
