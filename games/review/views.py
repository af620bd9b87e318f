"""Reviews and the analysis board. What they judge follows from their address alone."""

from django.http import HttpResponse

from games.board.classic import CLASSIC
from games.board.linked_views import of_linked_game
from games.board.ultimate.variant import ULTIMATE
from games.core.game import Game
from games.core.ultimate.board import UltimateGame
from games.players.saving import PlayerRequest, retry_on_conflict
from games.review import forms, screens
from games.review.ultimate import analyses, analysis_board, own_mistakes, reviewed_game
from games.review.ultimate.analyses import Unfinished
from games.web.htmx import HtmxRequest
from games.web.responses import Context, fragment, page, with_forms
from games.web.thinking import may_analyse


@of_linked_game(CLASSIC, "review")
def review(request: HtmxRequest, game: Game) -> HttpResponse:
    return _show(request, "review/review.html", screens.judged(game, forms.asked(request, game)))


@may_analyse
@retry_on_conflict
@of_linked_game(ULTIMATE, "ultimate_review")
def ultimate_review(request: PlayerRequest, game: UltimateGame) -> HttpResponse:
    """It shows at once, and with the analysis only if the address asks for that."""
    asked = forms.asked(request, game)
    is_wanted = "analyse" in request.GET
    found = analyses.of_game(request, game, asked.viewpoint.resigned) if is_wanted else Unfinished()
    if not isinstance(found, Unfinished):
        own_mistakes.keep(request, game, found)
    if "progress" in request.GET:
        return _progress(request, found)
    context = reviewed_game.context(game, asked, found)
    if not isinstance(found, Unfinished):
        context["can_practise"] = own_mistakes.are_kept(request.session.player, game, found)
    return _show_analysed(request, "review/ultimate/review.html", context, found)


@may_analyse
@of_linked_game(ULTIMATE, "ultimate_explore")
def ultimate_explore(request: HtmxRequest, game: UltimateGame) -> HttpResponse:
    found = analyses.of_position(request, game.board)
    if "progress" in request.GET:
        return _progress(request, found)
    context = analysis_board.context(game, forms.explored(request), found)
    return _show_analysed(request, "review/ultimate/explore.html", context, found)


def _progress(request: HtmxRequest, found: object) -> HttpResponse:
    """For analysis.js, which asks until there is no more to wait for."""
    if isinstance(found, Unfinished) and found.is_running:
        return with_forms(request, "review/ultimate/layout.html#meter", {"unfinished": found}, 202)
    return HttpResponse(status=204)


def _show_analysed(
    request: HtmxRequest, template: str, context: Context, found: object
) -> HttpResponse:
    if not isinstance(found, Unfinished):
        return _show(request, template, context)
    status = 200 if not found.refusal else 422 if request.htmx else 429
    return _show(
        request, template, {**context, "unfinished": found, "notice": found.refusal}, status
    )


def _show(request: HtmxRequest, template: str, context: Context, status: int = 200) -> HttpResponse:
    if request.htmx:
        return fragment(request, f"{template}#update", context, status)
    return page(request, template, context, status)
