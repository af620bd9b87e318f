"""The review of a game. All it needs is in its address, so it never reads the session."""

from django.http import Http404, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.board.classic import CLASSIC
from games.board.typed_links import linked_game, step
from games.board.viewpoint import Viewpoint
from games.core import notation
from games.review import forms, screens
from games.web import error_pages
from games.web.htmx import HtmxRequest
from games.web.language import link_query
from games.web.links import reachable_link
from games.web.refusals import RefusalError
from games.web.responses import fragment, page, see_other, with_query


@require_safe
def review(request: HtmxRequest, moves: str) -> HttpResponse:
    try:
        game = linked_game(moves, CLASSIC)
    except RefusalError as refusal:
        return error_pages.show(request, 404, _("No such game"), str(refusal))
    if not game.squares:
        raise Http404
    address = reverse("review", args=[notation.write(game)])
    if request.path != address:
        return see_other(with_query(address, request.GET))
    viewpoint = forms.viewpoint(request.GET, game)
    context = screens.judged(game, step(request.GET, game), viewpoint, link_query(request))
    context["link"] = reachable_link(request, f"{request.path}?{context['shared_query']}").link
    context["back"] = _back(viewpoint)
    if request.htmx:
        return fragment(request, "review/review.html#update", context)
    return page(request, "review/review.html", context)


def _back(viewpoint: Viewpoint) -> dict[str, str]:
    if viewpoint.came_from.startswith(reverse("history")):
        place = "" if "#" in viewpoint.came_from else "#games"
        return {"url": viewpoint.came_from + place, "label": _("Back to the history")}
    if viewpoint.came_from:
        return {"url": viewpoint.came_from, "label": _("Back to the room")}
    return {"url": reverse("play"), "label": _("Back to the game")}
