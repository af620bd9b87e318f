"""The history: what costs you most, past games, the current one and the score."""

import csv
from random import Random

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import replace_url

from games.board.classic import CLASSIC
from games.board.variants import VARIANTS
from games.history import cards, forms, screens
from games.history.totals import Totals
from games.local.play import Play
from games.players.saving import PlayerRequest, retry_on_conflict, saving
from games.web.responses import page, see_other, with_forms

COLUMNS = ("played_at", "moves", "opponent", "side", "result", "practice", "resigned")


@require_safe
def history(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    totals = Totals(player)
    chosen = forms.game_filter(request.GET, totals.friends.values())
    context = cards.page_of(player, totals.friends, chosen, request.GET)
    if request.htmx:
        more = with_forms(request, "history/history.html#cards", context)
        return replace_url(more, str(context["loaded"]))  # so that Back finds them all again
    return page(request, "history/history.html", context | screens.overview(player, totals, chosen))


@require_safe
def export(request: PlayerRequest) -> HttpResponse:
    player = request.session.player
    chosen = forms.game_filter(request.GET, Totals(player).friends.values())
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    name = f"{chosen.variant}-games" if chosen.variant else "games"
    response["Content-Disposition"] = f'attachment; filename="{name}.csv"'
    semicolons = request.GET.get("separator") == "semicolon"
    rows = csv.writer(response, delimiter=";" if semicolons else ",")
    rows.writerow(COLUMNS)
    variant = chosen.variant or CLASSIC
    games = chosen._replace(variant=variant).apply(player.games.all())
    fields = ("played_at", "moves", "versus", "side", "ending", "practice", "resigned")
    for played_at, moves, *words, practice, resigned in games.values_list(*fields).iterator():
        written = moves if variant is CLASSIC else _spaced(moves)
        flags = ("true" if flag else "false" for flag in (practice, resigned))
        rows.writerow([played_at.isoformat(timespec="seconds"), written, *words, *flags])
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@retry_on_conflict
def clear(request: PlayerRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "history/clear.html", {})
    if not request.session.has_player:
        messages.error(request, _("This device is signed out, so it has nothing to delete."))
        return see_other(reverse("history"))
    with saving(request) as player:
        player.games.all().delete()
        player.mistakes.all().delete()
        player.legacy_scores.all().delete()
        player.unlisted_results = {}
        player.save(update_fields=["unlisted_results"])
        for play in (Play.of(player, variant) for variant in VARIANTS):
            request.session[play.variant.name] = play.new_game(play.setup, Random()).as_json()
    messages.success(request, _("Your history is cleared."))
    return see_other(reverse("history"))


def _spaced(moves: str) -> str:
    """Ultimate's, as a spreadsheet would round one long number."""
    return " ".join(moves[start : start + 2] for start in range(0, len(moves), 2))
