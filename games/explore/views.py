"""Minimax, shown on any position. All it needs is in its address."""

from django.http import HttpRequest, HttpResponse

from games.board.links import of_linked_game
from games.board.variants.classic import CLASSIC
from games.core.game import Game
from games.explore import screens
from games.web.http import page, query_string
from games.web.i18n import language_query

HIDDEN, PRUNING = "scores=hidden", "pruning=1"


@of_linked_game(CLASSIC, "explore")
def explore(request: HttpRequest, game: Game) -> HttpResponse:
    hidden, language = request.GET.get("scores", "").startswith("hidden"), language_query(request)
    shows_pruning = "pruning" in request.GET and not hidden  # its reasons give scores away
    mode = HIDDEN if hidden else PRUNING if shows_pruning else ""
    context = {
        **screens.explored(game, shows_pruning=shows_pruning),
        "hidden": hidden,
        "shows_pruning": shows_pruning,
        "query": query_string(language, mode),
        "pruning_query": query_string(language, PRUNING),
        "scores_switch": request.path + query_string(language, "" if hidden else HIDDEN),
        "pruning_switch": request.path + query_string(language, "" if shows_pruning else PRUNING),
    }
    return page(request, "explore/explore.html", context)
