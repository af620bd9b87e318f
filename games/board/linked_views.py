"""Views of the game that their address names."""

from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.board.typed_links import linked_game
from games.board.variant import AnyVariant
from games.core import notation
from games.web import error_pages
from games.web.http import HtmxRequest, View, see_other, with_query
from games.web.refusals import RefusalError


def of_linked_game(variant: AnyVariant, route: str) -> Callable[[View], View]:
    """Call the view with the game that the link means, and only under its proper address."""
    is_review = route == variant.review_route  # any other also has a page for the empty board

    def decorate(view: View) -> View:
        @require_safe
        def wrapper(request: HtmxRequest, moves: str = "") -> HttpResponse:
            try:
                game = linked_game(moves, variant)
            except RefusalError as refusal:
                return error_pages.show(request, 404, _("No such game"), str(refusal), way_on())
            if is_review and not game.squares:
                raise Http404
            address = reverse(route, args=[notation.write(game)] if game.squares else [])
            if request.path != address:
                return see_other(with_query(address, request.GET))
            return view(request, game)

        return wrapper

    def way_on() -> tuple[str, str]:
        if is_review:
            return variant.play_url, _("Back to the game")
        return reverse(route), _("Start from the empty board")

    return decorate
