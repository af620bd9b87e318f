"""The game page: play against the computer or a person on this device."""

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from games.board import typed_links
from games.local import actions, screens, session
from games.local.forms import PlayForm, SetupForm
from games.web.htmx import HtmxRequest
from games.web.refusals import OUT_OF_DATE, RefusalError, valid_or_refuse
from games.web.responses import fragment, page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
def game(request: HtmxRequest) -> HttpResponse:
    return _act(request) if request.method == "POST" else _show(request)


def _show(request: HtmxRequest) -> HttpResponse:
    """The game in the session, or with ?step=3 an earlier position of it."""
    visitor = session.visitor_of(request)
    session.renew(request)
    step = typed_links.step(request.GET, visitor.play.game)
    if typed_links.means_another_game(request.GET, visitor.play.game):
        messages.error(request, OUT_OF_DATE)
        step = None

    context = screens.context(visitor, step=step)
    if request.htmx:
        return fragment(request, "local/game.html#update", context)
    form = SetupForm(initial=vars(visitor.play.setup), label_suffix="")
    return page(request, "local/game.html", {**context, "form": form})


def _act(request: HtmxRequest) -> HttpResponse:
    """A move or a button. htmx gets the new board, and a plain form a redirect to it."""
    visitor = session.visitor_of(request)
    try:
        posted = valid_or_refuse(PlayForm(request.POST))
        visitor, spoken = actions.perform(visitor, posted)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        status, spoken = 422, ""
    else:
        session.keep(request, visitor)
        status = 200

    if not request.htmx:
        return see_other(request.path)
    context = screens.context(visitor, spoken=spoken)
    return fragment(request, "local/game.html#update", context, status)
