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

HIDDEN, PRUNING = "scores=hidden", "pruning=1"


@of_linked_game(CLASSIC, "explore")
def explore(request: HttpRequest, game: Game) -> HttpResponse:
    hidden, language = request.GET.get("scores", "").startswith("hidden"), link_query(request)
    shows_pruning = "pruning" in request.GET and not hidden  # its reasons give scores away
    mode = HIDDEN if hidden else PRUNING if shows_pruning else ""
    context = {
        **screens.explored(game, shows_pruning=shows_pruning),
        "hidden": hidden,
        "shows_pruning": shows_pruning,
        "query": query_of(language, mode),
        "pruning_query": query_of(language, PRUNING),
        "scores_switch": request.path + query_of(language, "" if hidden else HIDDEN),
        "pruning_switch": request.path + query_of(language, "" if shows_pruning else PRUNING),
    }
    return page(request, "explore/explore.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    """Only the explorer's first address is worth a visit, and Ultimate's each cost a search."""
    paths = [f"{reverse('explore')}{square}" for square in SQUARES] + [reverse("ultimate_explore")]
    rules = [f"Disallow: {path}\n" for path in paths]
    return HttpResponse(["User-agent: *\n", *rules], content_type="text/plain")
