"""The game page: play against the computer or a person on this device."""

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_http_methods

from games.board import typed_links
from games.board.classic import CLASSIC
from games.board.variant import AnyVariant
from games.local import actions, screens, session
from games.local.forms import PlayForm, SetupForm
from games.web.htmx import HtmxRequest
from games.web.refusals import OUT_OF_DATE, RefusalError, valid_or_refuse
from games.web.responses import fragment, page, see_other


@require_http_methods(["GET", "HEAD", "POST"])
def game(
    request: HtmxRequest, variant: AnyVariant = CLASSIC, template: str = "local/game.html"
) -> HttpResponse:
    return _act(request, variant) if request.method == "POST" else _show(request, variant, template)


def _show(request: HtmxRequest, variant: AnyVariant, template: str) -> HttpResponse:
    """The game in the session, or with ?step=3 an earlier position of it."""
    table = session.visitor_of(request).table(variant)
    session.renew(request)
    step = typed_links.step(request.GET, table.play.game)
    if typed_links.means_another_game(request.GET, table.play.game):
        messages.error(request, OUT_OF_DATE)
        step = None

    context = screens.context(table, step=step)
    if request.htmx:
        return fragment(request, "local/game.html#update", context)
    form = SetupForm(initial=vars(table.play.setup), label_suffix="")
    return page(request, template, {**context, "form": form})


def _act(request: HtmxRequest, variant: AnyVariant) -> HttpResponse:
    """A move or a button. htmx gets the new board, and a plain form a redirect to it."""
    visitor = session.visitor_of(request)
    table = visitor.table(variant)
    before = table.play.game
    try:
        posted = valid_or_refuse(PlayForm(request.POST, variant))
        table, spoken = actions.perform(table, posted)
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        status, spoken, listed = 422, "", 0
    else:
        session.keep(request, visitor.with_table(table))
        status, listed = 200, before.length if posted["do"] is actions.Action.MOVE else 0

    if not request.htmx:
        return see_other(request.path)
    context = screens.context(table, spoken=spoken, listed=listed)
    return fragment(request, "local/game.html#update", context, status)
