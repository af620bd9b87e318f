"""The history: what costs you most, past games, the current one and the score."""

import csv
from datetime import UTC, datetime
from random import Random

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from games.board.classic import CLASSIC
from games.core import notation
from games.history import forms, listing, screens
from games.local import session
from games.online.aside import PATIENTLY, ask_aside
from games.transfer import handovers
from games.web.htmx import HtmxRequest
from games.web.responses import page, see_other, with_forms


@require_safe
def history(request: HtmxRequest) -> HttpResponse:
    visitor, chosen = session.visitor_of(request), forms.game_filter(request.GET)
    games, complete = listing.all_games(request, visitor)
    context = screens.page_of(visitor, games, chosen, request.GET)
    if request.htmx:
        more = with_forms(request, "history/history.html#cards", context)
        return replace_url(more, str(context["loaded"]))  # so that Back finds them all again
    session.renew(request)
    context |= screens.overview(visitor, games, chosen)
    return page(request, "history/history.html", {**context, "online_unavailable": not complete})


@require_safe
def export(request: HttpRequest) -> HttpResponse:
    games, complete = listing.all_games(request, session.visitor_of(request))
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    chosen = forms.game_filter(request.GET)
    name = f"{chosen.variant}-games" if chosen.variant else "games"
    name += "" if complete else "-without-online"  # the database is down
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    semicolons = request.GET.get("separator") == "semicolon"
    rows = csv.writer(response, delimiter=";" if semicolons else ",")
    rows.writerow(["played_at", "moves", "opponent", "side", "result", "practice"])
    for game in chosen._replace(variant=chosen.variant or CLASSIC).apply(games):
        played_at = datetime.fromtimestamp(int(game.played_at), UTC).isoformat()
        moves, practice = notation.write(game.game), str(game.practice).lower()
        rows.writerow([played_at, moves, game.versus, game.side, game.ending, practice])
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def clear(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "history/clear.html", {})
    visitor = session.visitor_of(request)
    session.keep(request, visitor.with_each_table(lambda table: table.without_history(Random())))
    if ask_aside(request, lambda seat: [handovers.withdraw(seat)], PATIENTLY) is None:
        warning = _(
            "Your history is cleared. If you have just got a code for moving, "
            "it could not be withdrawn, and works until its 15 minutes are up."
        )
        messages.warning(request, warning)
    else:
        messages.success(request, _("Your history is cleared."))
    return see_other(reverse("history"))
