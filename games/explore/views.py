"""Minimax, shown on any position. All it needs is in its address."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from games.board.links import game_url, get_game_or_404
from games.board.variants import CLASSIC
from games.explore.context import tree_context
from games.web.http import HtmxRequest, query_string, render_page
from games.web.i18n import language_query
from games.web.links import canonical_redirect

HIDDEN, PRUNING = "scores=hidden", "pruning=1"


@require_safe
def explore(request: HtmxRequest, moves: str = "") -> HttpResponse:
    game = get_game_or_404(moves, CLASSIC, "explore")
    if redirect := canonical_redirect(request, game_url("explore", game)):
        return redirect
    hidden, language = request.GET.get("scores", "").startswith("hidden"), language_query(request)
    shows_pruning = "pruning" in request.GET and not hidden  # pruning would give the scores away
    mode = HIDDEN if hidden else PRUNING if shows_pruning else ""
    context = {
        **tree_context(game, shows_pruning=shows_pruning),
        "hidden": hidden,
        "shows_pruning": shows_pruning,
        "query": query_string(language, mode),
        "pruning_query": query_string(language, PRUNING),
        "scores_switch": request.path + query_string(language, "" if hidden else HIDDEN),
        "pruning_switch": request.path + query_string(language, "" if shows_pruning else PRUNING),
    }
    return render_page(request, "explore/explore.html", context)
