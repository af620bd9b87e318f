"""The review of a game. All it needs is in its address, so it never reads the session."""

from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.board.classic import CLASSIC
from games.board.typed_links import linked_game
from games.board.ultimate.variant import ULTIMATE
from games.board.variant import AnyVariant
from games.core.game import Game
from games.core.ultimate.board import UltimateGame
from games.review import analyses, estimates, forms, screens
from games.web import error_pages
from games.web.htmx import HtmxRequest
from games.web.refusals import RefusalError
from games.web.responses import Context, fragment, page, see_other, with_query
from games.web.thinking import View, may_think


def _of_a_game(variant: AnyVariant) -> Callable[[View], View]:
    """Call the view with the game that the link means, and only under its proper address."""

    def decorate(view: View) -> View:
        @require_safe
        def wrapper(request: HtmxRequest, moves: str) -> HttpResponse:
            try:
                game = linked_game(moves, variant)
            except RefusalError as refusal:
                way_on = (variant.play_url, _("Back to the game"))
                return error_pages.show(request, 404, _("No such game"), str(refusal), way_on)
            if not game.squares:
                raise Http404
            if request.path != variant.review_url(game):
                return see_other(with_query(variant.review_url(game), request.GET))
            return view(request, game)

        return wrapper

    return decorate


@_of_a_game(CLASSIC)
def review(request: HtmxRequest, game: Game) -> HttpResponse:
    return _show(request, "review/review.html", screens.judged(game, forms.asked(request, game)))


@may_think
@_of_a_game(ULTIMATE)
def ultimate_review(request: HtmxRequest, game: UltimateGame) -> HttpResponse:
    """It shows at once, and with the analysis only if the address asks for that."""
    analysis, notice, status = None, "", 200
    try:
        if "analyse" in request.GET:
            analysis = analyses.of(game)
    except RefusalError as refusal:
        notice, status = str(refusal), 422 if request.htmx else 429
    context = estimates.estimated(game, forms.asked(request, game), analysis)
    # With a notice of its own, a request in the background uses up no message.
    return _show(request, "review/ultimate.html", {**context, "notice": notice}, status)


def _show(request: HtmxRequest, template: str, context: Context, status: int = 200) -> HttpResponse:
    if request.htmx:
        return fragment(request, f"{template}#update", context, status)
    return page(request, template, context, status)
